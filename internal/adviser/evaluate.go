package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file chooses the evaluator, and has the two that need only the solver.
//
//	solved   at most one card is unknown, so there is one layout   a Count
//	lost     no card can be shown, so no layout can be won         a Count
//	counted  a few cards are unknown, and few are left to play     a Count
//	guarded  a few cards are unknown, and many are left to play    an Estimate
//	sampled  many cards are unknown                                an Estimate
//
// A Count is of the position, and goes only to plans that are proved to keep it. So it is
// true of a plan's opening too, and of the opening's first move: from either, the plan's end
// can still be reached, and nothing does better than the position.
//
// A Count lasts, because the evaluator is picked by what can only shrink as the game goes on, and so
// only ever moves up the table. The exception is a search that runs out of nodes. It has
// proved nothing, and leaves the plans to an evaluator that estimates: counted leaves them
// to guarded, and the solver to undecided.
//
// A hint never leads to a chance of 0 without showing a card. With many unknown cards every
// plan shows one, and with few every plan keeps a layout that can be won, if there is one.

// An evaluator returns the plans that are worth offering, with their chances and worths.
// Besides the candidates, or in their place, it may offer plans that its proof has found.
type evaluator func(ctx context.Context, p *Position, candidates []plan) []plan

// plansToWeigh returns the candidates, and the evaluator that weighs them.
func plansToWeigh(ctx context.Context, p *Position) (plans []plan, _ evaluator) {
	switch {
	case p.here.Home == cards.All:
		return nil, func(context.Context, *Position, []plan) []plan { return nil }
	case p.shows():
		plans = []plan{p.newPlan(nil)}
	case p.unknown() <= 1:
		return nil, solved
	default:
		plans = likelyPlans(p)
	}
	if plans == nil {
		// The player's search can miss a way to show a card, and the solver cannot.
		s, _ := p.newSolver(ctx, p.effort.nodes)
		s.SetGoal(solver.Goal{Home: cards.All.Len(), Quarry: cards.All &^ p.known})
		switch s.Decide(p.standpoint) {
		case solver.Lost:
			return nil, lost
		case solver.Unknown:
			return nil, undecided
		}
		plans = []plan{p.planToShow(p.game, p.standpoint, s.AppendWin(nil, p.standpoint))}
	}
	switch {
	case p.unknown() > fewUnknown:
		return plans, sampled
	case p.unknown() > 1 && p.game.LeftToPlay(&p.standpoint) > fewToPlay+perFewerUnknown*(fewUnknown-p.unknown()):
		return plans, guarded
	}
	return plans, counted
}

// newSolver returns a solver for sample 0, which may spend some nodes.
func (p *Position) newSolver(ctx context.Context, nodes int64) (*solver.Solver, *solver.Budget) {
	budget := solver.NewBudget(ctx, solver.Limits{Nodes: nodes, Memory: solverMemory})
	return solver.New(p.game, p.standpoint, budget), budget
}

// proved gives a count to some plans.
func proved(plans []plan, count Count) []plan {
	for i := range plans {
		plans[i].chance, plans[i].worth = count, plans[i].worth+share(count.won, count.layouts)
	}
	return plans
}

// solved returns a win of the one layout, and another for each exit that is quickly seen
// to keep the win, so that the shortest can be taken.
func solved(ctx context.Context, p *Position, _ []plan) []plan {
	s, budget := p.newSolver(ctx, p.effort.nodes)
	switch s.Decide(p.standpoint) {
	case solver.Lost:
		return lost(ctx, p, nil)
	case solver.Unknown:
		return undecided(ctx, p, nil)
	}
	hard, shortener := budget.Nodes() > p.effort.nodes/hardShare, optimal.NewShortener(p.game, &p.standpoint, budget)
	win := func(steps []reduced.Step, end reduced.Node) plan {
		steps = slices.Concat(steps, shortener.Quick(end, s.Win(end)))
		before, rest := p.game.SplitAtShow(p.standpoint, p.known, steps) // which spells out the draws to an unknown card
		return p.newPlan(slices.Concat(before, rest))
	}
	plans := []plan{win(nil, p.standpoint)}
	if hard && p.unknown() == 0 {
		// After a move the solver might not find the win again, so it is handed out whole.
		return proved([]plan{{opening: plans[0].steps, end: plans[0].end, whole: true}}, sureWin())
	}
	exits := p.game.EveryExit(p.standpoint)
	for _, steps := range exits[:min(len(exits), mostAlternatives)] {
		end := p.standpoint
		if _, legal := p.game.Replay(&end, steps...); legal && s.Try(end, alternativeNodes) == solver.Won {
			plans = append(plans, win(steps, end))
		}
	}
	return proved(plans, sureWin())
}

// undecided estimates whatever makes progress, since the solver has run out.
func undecided(ctx context.Context, p *Position, _ []plan) []plan {
	if plans := progressPlans(p); plans != nil {
		return sampled(ctx, p, plans)
	}
	return sampled(ctx, p, climb(p))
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
			// To show a card helps the next try, provided that it gives no card back.
			pl := &plans[i]
			home := p.standpointOf(pl.end).Home.Len()
			pl.worth, pl.idle = share(home, cards.All.Len()), p.shown(&pl.end) == 0 || home < p.standpoint.Home.Len()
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
	s, _ := p.newSolver(ctx, p.effort.nodes/hardShare)
	most := optimal.MostFrom(s, p.game, p.standpoint)
	n := p.standpoint
	for i, step := range most.Steps {
		if p.game.Move(&n, step); n.Home.Len() == most.Home && most.Home > p.standpoint.Home.Len() {
			return []plan{p.planToShow(p.game, p.standpoint, most.Steps[:i+1])}
		}
	}
	return nil
}
