// Package solver decides whether a position can be won.
//
// It searches the reduced game depth first, and remembers in a table each node
// that it has proved lost. Two kinds of easier game cut lost branches short: the
// outline, which is asked about every node, and games with more wild cards,
// which are asked about a node that has cost some work.
//
// A depth-first search can sink into one bad branch, so it is restarted on
// growing budgets with its moves in another order. No proof depends on how a
// node was reached, so what one attempt proves holds for the next.
//
// Package reduced defines the words used here, and docs/solver.md the rules.
package solver

import (
	"github.com/klondike/klondike/internal/reduced"
)

// A Verdict says whether a position can be won.
type Verdict uint8

// The verdicts.
const (
	Unknown Verdict = iota
	Won
	Lost
)

// These numbers affect speed, and never a verdict.
const (
	firstAttempt  = 100 // nodes
	attemptGrowth = 70  // per cent more for each further attempt
	restartNoise  = 300 // added to scores at random, so that attempts differ
	doubtAfter    = 48  // nodes beneath a node before an easier game is consulted
	doubtFactor   = 2   // how many times that many the easier game may spend

	// The cards that stay ordered in the middle game of the ladder. At larger
	// draws it is the first few that are hard to reach.
	middleAtDrawOne = 12
	middleOtherwise = 6
)

// baseBytes covers all that a search allocates besides its table, its stacks and
// its outline. A fixed figure makes a limit mean the same on every machine.
const baseBytes = 24 << 10

// A Solver decides nodes of one game, and keeps what it learns between them.
type Solver struct {
	game    *reduced.Game
	budget  *Budget
	stacks  reduced.Stacks
	table   table
	outline *Outline // nil until a node has proved hard
	real    *level   // the last game of the ladder
	start   reduced.Node
}

// New returns a solver for the nodes that follow from start, or nil if the
// budget has too little memory for one.
func New(g *reduced.Game, start reduced.Node, b *Budget) *Solver {
	if !b.need(baseBytes + chunkCost) {
		return nil
	}
	s := &Solver{game: g, budget: b, start: start}
	s.stacks.Allow, b.tend = b.need, s.tend
	for i, ordered := range ladder(g) {
		s.real = &level{solver: s, gen: reduced.NewGenerator(g, &s.stacks, ordered), easier: s.real, number: uint64(i)}
	}
	return s
}

// ladder lists ever harder games, the last being the real one, by the slots that
// keep their order. A node that is lost in one is lost in the next (rule 10).
func ladder(g *reduced.Game) []reduced.Slots {
	middle := reduced.Slots(1<<middleOtherwise - 1)
	if g.Draw == 1 {
		middle = 1<<middleAtDrawOne - 1
	}
	switch real := g.RealOrder(); {
	case real == 0:
		return []reduced.Slots{0}
	case real <= middle:
		return []reduced.Slots{0, real}
	default:
		return []reduced.Slots{0, middle, real}
	}
}

// Decide decides a node, or gives Unknown when the budget is exhausted.
func (s *Solver) Decide(n reduced.Node) Verdict {
	s.real.noise = 0
	for nodes := int64(firstAttempt); !s.budget.Exhausted(); nodes += nodes * attemptGrowth / 100 {
		s.stacks.Reset(reduced.Mark{})
		if v := s.real.attempt(n, nodes); v != Unknown {
			return v
		}
		// Most deals fall to the first attempt, which is quicker without these.
		if nodes > firstAttempt {
			s.real.noise = restartNoise
		} else if s.outline == nil {
			s.outline = NewOutline(s.game, s.start.Talon, s.budget)
		}
	}
	return Unknown
}

// Line returns the steps by which Decide has just won n, tidied.
func (s *Solver) Line(n reduced.Node) []reduced.Step {
	gen, at := &s.real.gen, n
	steps := gen.AppendSettle(make([]reduced.Step, 0, 128), &at)
	for _, i := range s.real.line {
		exit := &s.stacks.Exits[i]
		steps = gen.AppendExit(steps, &at, exit)
		at = exit.Node
		steps = gen.AppendSettle(steps, &at)
	}
	return s.game.Tidy(n, steps)
}

// Solve decides a layout, and returns a winning line if it finds one.
func Solve(l *reduced.Layout, b *Budget) (Verdict, []reduced.Step) {
	if b.Spare() < baseBytes {
		return Unknown, nil
	}
	g := new(reduced.Game)
	start := g.Load(l)
	s := New(g, start, b)
	if s == nil {
		return Unknown, nil
	}
	v := s.Decide(start)
	if v != Won {
		return v, nil
	}
	return Won, s.Line(start)
}

// tend keeps the table large enough while memory lasts.
func (s *Solver) tend() {
	t, b := &s.table, s.budget
	// Doubling must leave room for the stacks to grow.
	if t.crowded() && t.bytes()*3/2 <= b.Spare() && b.Take(t.bytes()) {
		t.grow(b.Interrupted)
	}
	if t.full() && !b.persist {
		b.end()
	}
}
