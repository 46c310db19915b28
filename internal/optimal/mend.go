package optimal

import (
	"slices"

	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file shortens the wins of hard deals. There the positions that look most
// promising are lost, so a sweep that keeps only those dies out, however wide it is.
//
// Two kinds of sweep get past that. One starts part of the way along the best win,
// beyond its narrow passages. The other has the solver vet each layer, and goes on
// only from positions that can be won. Neither proves anything, but a shorter win
// tightens the limit for the sweep that does.

// mend returns a win that is no longer than the one given. It costs about as much
// as two sweeps of the width.
func (s *Shortener) mend(start position, win []reduced.Step, sv *solver.Solver, width int) []reduced.Step {
	// The last third of a win is seldom where its moves are wasted.
	for lifts := len(s.liftsOf(start.node, win)) * 2 / 3; lifts > 0 && !s.budget.Exhausted(); lifts -= mendEvery {
		kept := s.liftsOf(start.node, win)[lifts-1] + 1
		win, _ = s.improve(start, win, kept, max(width/mendShare, firstWidth))
	}
	if width >= vetShare {
		s.vetter.solver, s.vetter.keep = sv, width/vetShare
		win, _ = s.improve(start, win, 0, width)
		s.vetter.solver = nil
	}
	return win
}

// liftsOf returns the indexes of the steps of a win that lift a card.
func (s *Shortener) liftsOf(n reduced.Node, steps []reduced.Step) []int {
	lifts := s.lifts[:0]
	for i, step := range steps {
		if n.Liftable().Has(step.Card) {
			lifts = append(lifts, i)
		}
		s.game.Move(&n, step)
	}
	return lifts
}

// A vetter thins layers out. Without a solver it leaves them as they are.
type vetter struct {
	solver *solver.Solver
	keep   int
	byRank []int32
}

// vet drops all of a layer but its best few entries that the solver soon wins.
func (v *vetter) vet(l *layer, b *solver.Budget) {
	if v.solver == nil {
		return
	}
	if l.entries.len > cap(v.byRank) {
		if !b.Take(2 * int64(l.entries.len) * indexBytes) {
			return
		}
		v.byRank = make([]int32, 0, 2*l.entries.len)
	}
	v.byRank = v.byRank[:l.entries.len]
	for i := range v.byRank {
		v.byRank[i] = int32(i)
	}
	slices.SortStableFunc(v.byRank, func(i, j int32) int { return int(l.entries.at(int(i)).rank - l.entries.at(int(j)).rank) })
	kept := 0
	for _, i := range v.byRank {
		if e := l.entries.at(int(i)); kept < v.keep && e.rank != covered && v.solver.Glance(e.node, vetNodes) == solver.Won {
			kept++
		} else {
			e.rank = covered
		}
	}
}
