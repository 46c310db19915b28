package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// winningPlans returns plans that win, if nothing is hidden and the solver finds
// any within the effort. There is one for each exit that is quickly seen to
// keep the win, and the fewer moves it takes, the more it is worth.
func (a *adviser) winningPlans() []*plan {
	s, budget := a.solve(a.standpoint)
	if a.verdict != solver.Won {
		return nil
	}
	hard := budget.Nodes() > nodesFor(a.samples)/hardShare
	shortener := optimal.NewShortener(a.game, &a.standpoint, budget)
	first := a.winningPlan(shortener.Quick(a.standpoint, s.Line(a.standpoint)))
	if hard {
		first.whole = true
		return []*plan{first}
	}
	// Draws are counted, so a talon that is wild for winning is not for this.
	gen := &a.player.inOrder
	if a.game.Draw == 0 {
		gen = &a.player.gen
	}
	gen.Stacks.Reset(reduced.Mark{})
	gen.Expand(&a.standpoint, a.game.Reachable(&a.standpoint)&^gen.Wild)
	plans := []*plan{first}
	for i := range gen.Stacks.Exits[:min(len(gen.Stacks.Exits), mostAlternatives)] {
		e := &gen.Stacks.Exits[i]
		if s.Try(e.Node, alternativeNodes) == solver.Won {
			steps := slices.Concat(gen.AppendExit(nil, &a.standpoint, e), shortener.Quick(e.Node, s.Line(e.Node)))
			plans = append(plans, a.winningPlan(steps))
		}
	}
	return plans
}

// solve sets a.verdict for a node, if nothing is hidden.
func (a *adviser) solve(n reduced.Node) (*solver.Solver, *solver.Budget) {
	if a.seen != cards.All {
		return nil, nil
	}
	budget := solver.NewBudget(a.ctx, solver.Limits{Nodes: nodesFor(a.samples), Memory: solverMemory})
	s := solver.New(a.game, n, budget)
	a.verdict = s.Decide(n)
	return s, budget
}

func (a *adviser) winningPlan(steps []reduced.Step) *plan {
	moves := len(steps) + a.laterTurns(steps)
	return &plan{steps: steps, worth: network.Certain - network.Chance(moves)*a.manners.move}
}
