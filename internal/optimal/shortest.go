// Package optimal finds the best way to play a position: the win in the fewest
// moves, or the most cards at home.
//
// Package reduced defines the words used here, and docs/solver.md the rules.
package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// A Result is the best sequence of steps found.
type Result struct {
	Verdict solver.Verdict
	Steps   []reduced.Step
	Proved  bool // there is no better one

	// What the search claims for the steps, for the caller to check by playing them.
	Home  int // cards at its end
	Moves int // real ones; 0 if they were not counted

	Err error // of reduced.Game.Err
}

// Every win lifts the same cards, one at a time, so the positions on the way
// fall into layers by how many are lifted. Shortest sweeps through the layers,
// keeping the fewest moves for each position, and only positions whose lower
// bound is under the best win so far.
//
// A sweep keeps a limited width of each layer, the most promising, and so finds
// a good win early. The next sweep is wider, and has a tighter limit. One that
// never had to drop a position has tried everything, and is the proof.

// These numbers affect speed, and never a proof.
const (
	firstWidth = 8
	widening   = 4 // how many times wider each sweep is than the last

	// Mending (mend.go).
	hardNodes = 1000 // that a deal must have cost the solver
	mendEvery = 4    // lifts between the points of a win that sweeps start from
	mendShare = 4    // how many times narrower those sweeps are
	vetShare  = 32   // how many times fewer positions a vetted sweep goes on from
	vetNodes  = 200  // for the solver to decide each

	// A position's rank is its lower bound, with allowances for what that leaves out.
	perMove         = 16
	perTalonCard    = 14 // at a draw above 1, where they are hard to get
	perStockCard    = -4 // of those, for each that is still to be drawn in this pass
	perTalonAtOne   = 4  // at draw 1, or in a reserve
	perReadyAnchor  = -4 // for each anchor that has somewhere to go
	perSquaredDepth = 2  // of the runs beneath each anchor
	middleRank      = maxRank / 2
)

// workBytes covers the lists of steps, and whatever else is not counted as it grows.
const workBytes = 24 << 10

// Shortest returns the win with the fewest moves that the budget allows it to find.
func Shortest(l *reduced.Layout, b *solver.Budget) Result {
	sv, g, start := solver.Load(l, b)
	if sv == nil {
		return Result{Home: l.Home.Len()}
	}
	if verdict := sv.Decide(start); verdict != solver.Won {
		return Result{Verdict: verdict, Proved: verdict == solver.Lost, Home: l.Home.Len(), Err: g.Err()}
	}
	best := Result{Verdict: solver.Won, Steps: sv.Win(start), Home: cards.All.Len()}
	if hard := b.Nodes() > hardNodes; b.Take(workBytes) {
		s, from := NewShortener(g, &start, b), startAt(g, start)
		best.Steps, best.Proved = s.shorten(from, best.Steps, sv, hard)
		best.Moves = int(from.after(g, best.Steps).moves)
	}
	best.Err = g.Err()
	return best
}

// A Shortener shortens the wins of one game.
type Shortener struct {
	game     *reduced.Game
	budget   *solver.Budget
	expander expander
	builder  builder
	layers   [2]layer
	links    list[link] // of all the entries that have been expanded
	vetter   vetter
	lifts    [52]int // room for liftsOf
}

// NewShortener returns a Shortener for the nodes that follow from start.
func NewShortener(g *reduced.Game, start *reduced.Node, b *solver.Budget) *Shortener {
	return &Shortener{game: g, budget: b, expander: expander{game: g, bounder: newBounder(g, start, b)}, builder: builder{game: g, budget: b}}
}

// Quick returns a win from n that is no longer than the one given, whose memory
// it reuses. It makes one narrow sweep.
func (s *Shortener) Quick(n reduced.Node, win []reduced.Step) []reduced.Step {
	win, _ = s.improve(position{node: n}, win, 0, firstWidth)
	return win
}

// shorten sweeps ever wider, until it has a proof or the budget ends. On a deal that
// was hard to solve, or while no sweep has won, it mends the win in between.
func (s *Shortener) shorten(start position, win []reduced.Step, sv *solver.Solver, hard bool) (_ []reduced.Step, proved bool) {
	swept := false
	for width := firstWidth; ; width *= widening {
		var o outcome
		before := start.after(s.game, win).moves
		if win, o = s.improve(start, win, 0, width); o != narrow {
			return win, o == complete
		}
		swept = swept || start.after(s.game, win).moves < before
		if hard || !swept {
			win = s.mend(start, win, sv, width)
		}
	}
}

// improve makes one sweep from the position after some steps of a win, and returns
// the win with any shorter ending that it finds.
func (s *Shortener) improve(start position, win []reduced.Step, kept, width int) ([]reduced.Step, outcome) {
	from := start.after(s.game, win[:kept])
	if from.node.Liftable() == 0 {
		win = win[:kept]
		from.settle(s.game, &win)
		return win, complete
	}
	s.expander.limit = int(from.after(s.game, win[kept:]).moves)
	last, o := s.sweep(from, width)
	if last != nil {
		win = s.appendSteps(win[:kept], from, last)
	}
	return win, o
}

type outcome uint8

const (
	complete outcome = iota // every position was tried
	narrow                  // a wider sweep may do better
	cutShort                // by the budget
)

// sweep returns the end of the shortest win that it finds under the limit, or nil.
func (s *Shortener) sweep(start position, width int) (last *entry, o outcome) {
	from, to := &s.layers[0], &s.layers[1]
	s.links.len = 0
	if !s.builder.begin(from, width) {
		return nil, cutShort
	}
	start.settle(s.game, nil)
	s.builder.add(&entry{position: start, link: link{parent: -1}})
	for dropped := from.dropped; ; from, to = to, from {
		if s.vetter.vet(from, s.budget); !s.advance(from, to, width) {
			return nil, cutShort
		}
		dropped = dropped || to.dropped
		if to.entries.len > 0 && to.entries.at(0).node.Liftable() != 0 {
			continue
		}
		for i := range to.entries.len {
			if e := to.entries.at(i); e.rank != covered && (last == nil || e.moves < last.moves) {
				last = e
			}
		}
		switch {
		case !dropped:
			return last, complete
		case s.builder.full:
			return last, cutShort
		}
		return last, narrow
	}
}

// advance fills a layer with the children of another, or reports false if the
// budget ends first.
func (s *Shortener) advance(from, to *layer, width int) bool {
	s.builder.begin(to, width)
	for i := range from.entries.len {
		e := from.entries.at(i)
		if e.rank == covered {
			continue
		}
		if !s.budget.Spend() || !s.links.push(&e.link, s.budget, linkBytes) {
			return false
		}
		children := s.expander.expand(&e.position)
		for k := range children {
			c := &children[k]
			s.builder.add(&entry{c.position, link{int32(s.links.len - 1), int32(k)}, s.rank(c)})
		}
	}
	return !s.expander.full && !s.budget.Exhausted()
}

func (s *Shortener) rank(c *child) int16 {
	n := &c.node
	rank := middleRank + perMove*(c.least-s.expander.limit)
	if talon := n.Talon.Len(); s.game.Draw > 1 {
		rank += perTalonCard*talon + perStockCard*(talon-int(n.Waste))
	} else {
		rank += perTalonAtOne * talon
	}
	rank += perReadyAnchor * ((n.Fits(n.Open()) | n.Home.Next()) & n.Anchors).Len()
	for set := n.Anchors; set != 0; set = set.Rest() {
		depth := int(s.game.Origins[set.First()].Depth)
		rank += perSquaredDepth * depth * depth
	}
	return int16(min(max(rank, 0), maxRank))
}

// appendSteps appends the steps that lead to an entry, by expanding each of its
// ancestors again. The limit must still be that of its sweep.
func (s *Shortener) appendSteps(steps []reduced.Step, p position, last *entry) []reduced.Step {
	choices := make([]int32, 0, 52)
	for l := last.link; l.parent >= 0; l = *s.links.at(int(l.parent)) {
		choices = append(choices, l.child)
	}
	p.settle(s.game, &steps)
	for i := len(choices) - 1; i >= 0; i-- {
		c := &s.expander.expand(&p)[choices[i]]
		steps = append(s.expander.appendPath(steps, c.from), c.step)
		p = s.expander.members[c.from].position
		p.play(s.game, c.step)
		p.settle(s.game, &steps)
	}
	return steps
}
