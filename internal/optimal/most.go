package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file finds the most cards that can get home. It climbs: it sets the solver
// a goal of one card more than the best result so far, until that is proved out of
// reach. A node that misses one goal misses every higher one, so each step of the
// climb keeps what the last has proved.

// quickNodes is spent on each goal before the solver is asked for a win.
const quickNodes = 50

// MostCards returns the steps to the most cards at home that the budget allows it to find.
func MostCards(l *reduced.Layout, b *solver.Budget) Result {
	s, g, start := solver.Load(l, b)
	if s == nil || !b.Take(workBytes) {
		return Result{Home: l.Home.Len()}
	}
	return MostFrom(s, g, start)
}

// MostFrom is MostCards for a node, with a solver for its game.
func MostFrom(s *solver.Solver, g *reduced.Game, start reduced.Node) Result {
	c := climber{solver: s, game: g, start: start, steps: make([]reduced.Step, 0, 256), home: start.Home.Len()}
	all := cards.All.Len()

	// A quick climb leaves something to show if the budget ends during the rest.
	verdict := c.climb(all, func(n reduced.Node) solver.Verdict { return s.Try(n, quickNodes) })
	proved := verdict != solver.Unknown
	if !proved {
		// It is far easier to rule out a win than one more card, and worth knowing.
		verdict = c.reach(all, s.Decide)
		proved = verdict == solver.Won || verdict == solver.Lost && c.climb(all-1, s.Decide) != solver.Unknown
	}
	return Result{Verdict: verdict, Steps: g.Tidy(start, c.steps), Proved: proved, Home: c.home, Err: g.Err()}
}

// A climber holds the best result so far.
type climber struct {
	solver *solver.Solver
	game   *reduced.Game
	start  reduced.Node
	steps  []reduced.Step
	home   int // cards, after the steps
}

// climb reaches for one card more, again and again, up to some number. It returns
// the last verdict: Won at the top, Lost if there is no more to be had.
func (c *climber) climb(top int, decide func(reduced.Node) solver.Verdict) solver.Verdict {
	v := solver.Won
	for v == solver.Won && c.home < top {
		v = c.reach(c.home+1, decide)
	}
	return v
}

// reach tries for some cards at home, and keeps the steps if they get there.
func (c *climber) reach(home int, decide func(reduced.Node) solver.Verdict) solver.Verdict {
	c.solver.SetGoal(solver.Goal{Home: home})
	v := decide(c.start)
	if v == solver.Won {
		c.steps = c.solver.AppendWin(c.steps[:0], c.start)
		end := c.start
		for _, step := range c.steps {
			c.game.Move(&end, step)
		}
		c.home = end.Home.Len()
	}
	return v
}
