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
func counted(ctx context.Context, p *Position, candidates []plan) []plan {
	e := newEndgame(ctx, p, forWins)
	switch plans, score := e.bestPlans(candidates); {
	case plans != nil:
		return proved(plans, Count{score / cards.All.Len(), len(e.start.cases)})
	case e.budget.Exhausted():
		return guarded(ctx, p, candidates)
	}
	return lost(ctx, p, candidates)
}

// guarded is sampled, for just the plans after which some layout can still be won. Otherwise
// a hint could throw away the last win, and the count then call the game lost.
//
// If no layout can be won it tells the least estimate, not 0. That proof is bounded by
// nodes, so it might fail after the next move, and a certainty must last.
func guarded(ctx context.Context, p *Position, candidates []plan) []plan {
	budget := solver.NewBudget(ctx, solver.Limits{Nodes: p.effort.endgameNodes, Memory: solverMemory})
	start := everyLayout(p, budget)
	plans := slices.DeleteFunc(slices.Clone(candidates), func(pl plan) bool {
		_, verdict := start.at(pl.end).anyWin(budget, guardNodes)
		return verdict != solver.Won
	})
	// Advice keeps a layout that can be won until that layout is the only one, so it wins at least one.
	least, most := 1000/len(start.cases), 1000
	if len(plans) == 0 {
		switch won, verdict := start.anyWin(budget, p.effort.endgameNodes); verdict {
		case solver.Won:
			plans = []plan{p.planToShow(&won.game, won.node, won.solver.Win(won.node))}
		case solver.Lost:
			plans, least, most = candidates, 0, 0
		case solver.Unknown:
			plans, least = candidates, 0
		}
	}
	plans = sampled(ctx, p, plans)
	for i, pl := range plans {
		plans[i].chance = Estimate(min(max(pl.chance.thousandths(), least), most))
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
				open, i = slices.Delete(open, i, i+1), i-1
			}
		}
	}
	return layoutCase{}, solver.Lost
}
