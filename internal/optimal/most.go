package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// quickNodes is spent on each goal before the solver is asked for a win.
const quickNodes = 50

// MostCards returns the line with the most cards at home that the budget allows
// it to find. It sets the solver a goal of one card more than the best so far,
// until that is proved out of reach.
func MostCards(l *reduced.Layout, b *solver.Budget) Result {
	s, g, start := solver.Load(l, b)
	if s == nil || !b.Take(workBytes) {
		return Result{}
	}
	best, most, all := Result{Steps: make([]reduced.Step, 0, 256)}, start.Home.Len(), cards.All.Len()
	// reach tries for a goal, and keeps the line if it gets there.
	reach := func(goal int, decide func(reduced.Node) solver.Verdict) solver.Verdict {
		s.SetGoal(goal)
		v := decide(start)
		if v == solver.Won {
			best.Steps = s.AppendLine(best.Steps[:0], start)
			end := start
			for _, step := range best.Steps {
				g.Move(&end, step)
			}
			most = end.Home.Len()
		}
		return v
	}
	climb := func(top int, decide func(reduced.Node) solver.Verdict) solver.Verdict {
		v := solver.Won
		for v == solver.Won && most < top {
			v = reach(most+1, decide)
		}
		return v
	}

	// A quick climb leaves something to show if the budget ends during the rest.
	switch climb(all, func(n reduced.Node) solver.Verdict { return s.Try(n, quickNodes) }) {
	case solver.Won:
		best.Verdict, best.Proved = solver.Won, true
	case solver.Lost:
		best.Verdict, best.Proved = solver.Lost, true
	default:
		// It is far easier to rule out a win than one more card, and worth knowing.
		best.Verdict = reach(all, s.Decide)
		best.Proved = best.Verdict == solver.Won || best.Verdict == solver.Lost && climb(all-1, s.Decide) != solver.Unknown
	}
	best.Steps = g.Tidy(start, best.Steps)
	return best
}
