package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/solver"
)

// This file has the two evaluators for a few unknown cards, which deal every layout. They
// ask different questions. How many layouts one way of playing wins takes the search of
// endgame.go, which is quick only if few cards are left to play. Whether any layout can
// be won takes just the solver, and mostly just the first layout.

// counted returns the plans that win the most layouts, with that count.
func counted(ctx context.Context, p *Position, candidates []plan) ([]plan, outcome) {
	e := newEndgame(ctx, p, forWins)
	plans, score := e.bestPlans(candidates)
	switch {
	case plans != nil:
		return proved(plans, Count{won: score / cards.All.Len(), layouts: len(e.start.cases)}), found
	case e.budget.Exhausted():
		return nil, ranOut
	}
	return nil, noWin
}

// guarded returns the plans after which some layout can still be won, and the limits of their
// chances. Without the guard a hint could throw away the last win, and a count then call the game lost.
//
// If no layout can be won, the chance is the least Estimate, and not a Count of 0. With a Count of 0
// the choices go for the most cards. That takes the search of endgame.go, which is too large here.
func guarded(ctx context.Context, p *Position, candidates []plan) ([]plan, chanceLimits) {
	budget := newBudget(ctx, p.effort.endgameNodes)
	start := everyLayout(p, budget)
	// Advice keeps a layout that can be won until that layout is the only one, so it wins at least one.
	winsOne := chanceLimits{least: 1000 / len(start.cases), most: 1000}
	plans := slices.DeleteFunc(slices.Clone(candidates), func(pl plan) bool {
		_, verdict := start.at(pl.end).anyWin(budget, guardNodes)
		return verdict != solver.Won
	})
	if len(plans) > 0 {
		return plans, winsOne
	}
	switch won, verdict := start.anyWin(budget, p.effort.endgameNodes); verdict {
	case solver.Won:
		return []plan{p.planToShow(&won.game, won.node, won.solver.Win(won.node))}, winsOne
	case solver.Lost:
		return candidates, chanceLimits{least: 0, most: 0}
	}
	return candidates, chanceLimits{least: 0, most: 1000}
}

// chanceLimits are what has been proved of a chance, in thousandths.
type chanceLimits struct{ least, most int }

func (l chanceLimits) apply(plans []plan) []plan {
	for i, pl := range plans {
		plans[i].chance = Estimate(min(max(pl.chance.thousandths(), l.least), l.most))
	}
	return plans
}

// anyWin returns a case that the solver wins within about some nodes for them all. The cases
// take turns, which grow longer, so that a hard case does not keep an easy one waiting. The
// first cases get the longest turns, since where one is hard to win, all mostly are.
func (b belief) anyWin(budget *solver.Budget, nodes int64) (layoutCase, solver.Verdict) {
	open, stop := slices.Clone(b.cases), budget.Nodes()+nodes
	for turn := int64(glanceNodes); len(open) > 0; turn *= 2 {
		for i := 0; i < len(open); i++ {
			if budget.Exhausted() || budget.Nodes() >= stop {
				return layoutCase{}, solver.Unknown
			}
			switch c := open[i]; c.solver.DecideWithin(c.node, turn/int64(i+1)) {
			case solver.Won:
				return c, solver.Won
			case solver.Lost:
				open = slices.Delete(open, i, i+1)
				i--
			}
		}
	}
	return layoutCase{}, solver.Lost
}
