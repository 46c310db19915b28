package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file lists plans when the search is not to be trusted with the answer:
// nothing is hidden, or it has found no way to a new card. The solver is asked for
// a win, or for a line that shows a card. Up to that card such a line uses only
// known ones, so the answer is the same on every sample. If there is neither, the
// game is lost whatever is hidden, and the plans go for the most cards instead.

func (a *Adviser) nothingHidden() bool { return a.known == cards.All }

func (a *Adviser) solvedPlans() []*plan {
	budget := solver.NewBudget(a.ctx, solver.Limits{Nodes: a.effort.nodes, Memory: solverMemory})
	s := solver.New(a.game, a.standpoint, budget)
	s.SetGoal(solver.Goal{Home: cards.All.Len(), Quarry: cards.All &^ a.known})
	switch verdict := s.Decide(a.standpoint); {
	case verdict == solver.Won && a.nothingHidden():
		return a.winningPlans(s, budget)
	case verdict == solver.Won:
		steps := a.upTo(s.AppendLine(nil, a.standpoint), func(n *reduced.Node) bool { return a.planner.shown(n) != 0 })
		return []*plan{a.showingPlan(steps)}
	case verdict == solver.Lost:
		return a.losingPlans()
	}
	return a.shortPlans(guessed)
}

// upTo cuts a line from the standpoint after the first step that meets a goal.
func (a *Adviser) upTo(steps []reduced.Step, goal func(*reduced.Node) bool) []reduced.Step {
	n := a.standpoint
	for i, s := range steps {
		if a.game.Play(&n, s); goal(&n) {
			return steps[:i+1]
		}
	}
	return steps
}

// winningPlans returns the win that s has just found, and one for each exit that
// is quickly seen to keep the win, so that the shortest can be taken.
func (a *Adviser) winningPlans(s *solver.Solver, budget *solver.Budget) []*plan {
	shortener := optimal.NewShortener(a.game, &a.standpoint, budget)
	hard := budget.Nodes() > a.effort.nodes/hardShare
	win := shortener.Quick(a.standpoint, s.Line(a.standpoint))
	if hard {
		return []*plan{a.solvedPlan(wholeWin, win)}
	}
	plans := []*plan{a.solvedPlan(winning, win)}
	gen, exits := a.everyExit()
	for i := range exits[:min(len(exits), mostAlternatives)] {
		if e := &exits[i]; s.Try(e.Node, alternativeNodes) == solver.Won {
			steps := slices.Concat(gen.AppendExit(nil, &a.standpoint, e), shortener.Quick(e.Node, s.Line(e.Node)))
			plans = append(plans, a.solvedPlan(winning, steps))
		}
	}
	return plans
}

// everyExit returns the exits of the standpoint, whose stock is known, and their
// generator. Draws take moves, so no card of a stock counts as wild.
func (a *Adviser) everyExit() (*reduced.Generator, []reduced.Exit) {
	gen := &a.planner.inOrder
	if a.game.Draw == 0 {
		gen = &a.planner.real
	}
	gen.Stacks.Reset(reduced.Mark{})
	gen.Expand(&a.standpoint, a.game.Reachable(&a.standpoint)&^gen.Wild)
	return gen, gen.Stacks.Exits
}

// losingPlans returns the plans for a game that is lost: one that gets the most
// cards home, or if there are no more to be had, whatever progress is left.
func (a *Adviser) losingPlans() []*plan {
	budget := solver.NewBudget(a.ctx, solver.Limits{Nodes: a.effort.nodes / hardShare, Memory: solverMemory})
	most := optimal.MostFrom(solver.New(a.game, a.standpoint, budget), a.game, a.standpoint)
	if most.Home > a.standpoint.Home.Len() {
		steps := a.upTo(most.Steps, func(n *reduced.Node) bool { return n.Home.Len() == most.Home })
		steps = a.withoutNeedless(a.standpoint, steps, func(s reduced.Step) bool { return s.Kind == reduced.ToHome })
		return []*plan{a.solvedPlan(scoring, steps)}
	}
	return a.shortPlans(idle)
}

// shortPlans returns plans that just make progress, if there is any to be made.
func (a *Adviser) shortPlans(k kind) (plans []*plan) {
	if steps := a.game.FindProgress(a.standpoint); steps != nil {
		plans = append(plans, a.solvedPlan(k, steps))
	}
	gen, exits := a.everyExit()
	for i := range exits {
		if steps := gen.AppendExit(nil, &a.standpoint, &exits[i]); a.toProgress(a.standpoint, steps) > 0 {
			plans = append(plans, a.solvedPlan(k, steps))
		}
	}
	// The way up to the standpoint gets more cards home. It is worth the least, since
	// advice goes on from there, and the way on may lead back through the real position.
	if lost := k == idle || plans == nil; lost && a.standpoint.Home.Len() > a.here.Home.Len() {
		up := a.newPlan(scoring, a.standpoint, nil)
		up.worth = -network.Certain
		plans = append(plans, up)
	}
	return plans
}

// solvedPlan returns a plan from the standpoint that needs no samples to be weighed.
func (a *Adviser) solvedPlan(k kind, steps []reduced.Step) *plan {
	p := a.newPlan(k, a.standpoint, steps)
	switch k {
	case winning, wholeWin:
		p.worth, p.chance = network.Certain, Proved
	case scoring, idle:
		p.worth = share(a.standpointOf(p.end).Home.Len(), cards.All.Len())
	case guessed:
		p.worth = a.planner.rate(&p.end).Chance()
		p.chance = a.estimate(p.worth)
	}
	return p
}

func share(part, whole int) network.Chance {
	return network.Certain * network.Chance(part) / network.Chance(whole)
}
