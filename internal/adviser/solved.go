package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file has the evaluators for a game whose result is certain: a win of the only layout, or a loss of all.

// proved gives a count to some plans.
func proved(plans []plan, count Count) []plan {
	for i := range plans {
		plans[i].chance = count
		plans[i].worth += share(count.won, count.layouts)
	}
	return plans
}

// solved returns a win of the one layout, and another for each exit that is quickly seen
// to keep the win, so that the shortest can be taken.
func solved(ctx context.Context, p *Position) ([]plan, outcome) {
	s, budget := p.newSolver(ctx, p.effort.nodes)
	if result := outcomeOf(s.Decide(p.standpoint)); result != found {
		return nil, result
	}
	hard := budget.Nodes() > p.effort.nodes/hardDivisor
	shortener := optimal.NewShortener(p.game, &p.standpoint, budget)
	win := func(steps []reduced.Step, end reduced.Node) plan {
		steps = slices.Concat(steps, shortener.Quick(end, s.Win(end)))
		// Splitting spells out the draws that lead to an unknown card.
		before, rest := p.game.SplitAtShow(p.standpoint, p.known, steps)
		return p.newPlan(slices.Concat(before, rest))
	}
	plans := []plan{win(nil, p.standpoint)}
	if hard && p.unknown() == 0 {
		// After a move the solver might not find the win again, so it is handed out whole.
		whole := plan{opening: plans[0].steps, end: plans[0].end, whole: true}
		return proved([]plan{whole}, sureWin()), found
	}
	exits := p.game.EveryExit(p.standpoint)
	for _, steps := range exits[:min(len(exits), mostAlternatives)] {
		end := p.standpoint
		_, legal := p.game.Replay(&end, steps...)
		if legal && s.Try(end, alternativeNodes) == solver.Won {
			plans = append(plans, win(steps, end))
		}
	}
	return proved(plans, sureWin()), found
}

// lost returns the plans for a game that no layout wins: those that get the most cards
// home, or if there are no more to be had, whatever progress is left. There are
// candidates if a card can still be shown.
func lost(ctx context.Context, p *Position, candidates []plan) []plan {
	plans := candidates
	if !p.shows() {
		plans = gainingPlans(ctx, p, candidates)
	}
	if plans == nil {
		plans = progressPlans(p)
		for i := range plans {
			pl := &plans[i]
			home := p.standpointOf(pl.end).Home.Len()
			pl.worth = share(home, cards.All.Len())
			// To show a card helps the next try, provided that the plan gives no card back.
			pl.idle = p.shown(&pl.end) == 0 || home < p.standpoint.Home.Len()
		}
		plans = append(plans, climb(p)...)
	}
	return proved(plans, sureLoss())
}

// gainingPlans returns the plans that get the most cards home in a lost game, or none if
// the standpoint has that many already.
func gainingPlans(ctx context.Context, p *Position, candidates []plan) []plan {
	if candidates != nil {
		e := newEndgame(ctx, p, forCards)
		if plans, _ := e.bestPlans(candidates); plans != nil || !e.budget.Exhausted() {
			return plans
		}
	}
	// Sample 0 stands for every layout, unless the endgame has just run out.
	s, _ := p.newSolver(ctx, p.effort.nodes/hardDivisor)
	most := optimal.MostFrom(s, p.game, p.standpoint)
	if most.Home <= p.standpoint.Home.Len() {
		return nil
	}
	n := p.standpoint
	for i, step := range most.Steps {
		p.game.Move(&n, step)
		if n.Home.Len() == most.Home {
			return []plan{p.planToShow(p.game, p.standpoint, most.Steps[:i+1])}
		}
	}
	return nil
}
