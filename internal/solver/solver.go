// Package solver decides whether a position can be won.
//
// It searches the reduced game depth first, and remembers in a table each node
// that it has proved lost. Easier games cut lost branches short, since what is
// lost in one of them is lost: the outline (outline.go), which ignores the order
// of the talon; hope (hope.go), which keeps that order but lets a card be in
// several places; and the ladder of games with more wild cards.
//
// A depth-first search can sink into one bad branch, so it is restarted on
// growing budgets with its moves in another order. No proof depends on how a
// node was reached, so what one attempt proves holds for the next.
//
// Package reduced defines the words used here, and docs/solver.md the rules.
package solver

import (
	"math"

	"github.com/klondike/klondike/internal/cards"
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
	attemptGrowth = 30  // per cent more for each further attempt
	restartNoise  = 300 // added to scores at random, so that attempts differ

	// The nodes that must lie beneath a node before an easier game is asked about it.
	hopeAfter         = 2
	doubtAfter        = 16
	limitedDoubtAfter = 200 // with limited passes, where hope does most of the work
	doubtFactor       = 2   // how many times those nodes the easier game may spend

	// The slots that stay ordered in the middle game of the ladder. With unlimited
	// passes it is the first few cards that are hard to reach.
	middleOrder reduced.Slots = 1<<9 - 1
)

// baseBytes covers all that a search allocates besides its table, its stacks and
// its outline. A fixed figure makes a limit mean the same on every machine.
const baseBytes = 24 << 10

const allCards = 52

// A Solver decides nodes of one game, and keeps what it learns between them.
type Solver struct {
	game     *reduced.Game
	budget   *Budget
	stacks   reduced.Stacks
	notebook notebook
	table    table
	outline  *outline // nil until a node has proved hard
	real     *level   // the last game of the ladder
	start    reduced.Node
	goal     Goal

	verdictOnly bool // no steps are wanted, so the search may stop at a node that has won before
}

// A Goal is what counts as a win. The rules hold for any goal, since the changes
// that their proofs make to a win expose the same cards and leave no fewer at home.
type Goal struct {
	Home   int       // to have this many cards at home,
	Quarry cards.Set // or to expose any of these cards of the columns
}

func (g Goal) met(home, exposed cards.Set) bool {
	return home.Len() >= g.Home || (home|exposed)&g.Quarry != 0
}

// New returns a solver for the nodes that follow from start, or nil if the
// budget has too little memory for one.
func New(g *reduced.Game, start reduced.Node, b *Budget) *Solver {
	if !b.need(baseBytes + chunkCost) {
		return nil
	}
	s := &Solver{game: g, budget: b, start: start, goal: Goal{Home: allCards}}
	s.stacks.Allow = b.need
	for i, ordered := range ladder(g) {
		s.real = &level{solver: s, gen: reduced.NewGenerator(g, &s.stacks, ordered), easier: s.real, number: uint64(i)}
	}
	return s
}

// ladder lists ever harder games, the last being the real one, by the slots that
// keep their order. A node that is lost in one is lost in the next (rule 10).
func ladder(g *reduced.Game) []reduced.Slots {
	switch real := g.RealOrder(); {
	case real == 0:
		return []reduced.Slots{0}
	case real <= middleOrder || g.Limited:
		return []reduced.Slots{0, real}
	default:
		return []reduced.Slots{0, middleOrder, real}
	}
}

// Decide decides a node, or gives Unknown when the budget is exhausted.
func (s *Solver) Decide(n reduced.Node) Verdict { return s.DecideWithin(n, math.MaxInt64) }

// DecideWithin is Decide, but begins no further attempt once it has spent some nodes.
func (s *Solver) DecideWithin(n reduced.Node, most int64) Verdict {
	s.real.noise = 0
	for nodes, before := int64(firstAttempt), s.budget.nodes; !s.budget.Exhausted() && s.budget.nodes-before < most; nodes += nodes * attemptGrowth / 100 {
		if v := s.Try(n, nodes); v != Unknown {
			return v
		}
		// Most deals fall to the first attempt, which is quicker without these.
		if nodes > firstAttempt {
			s.real.noise = restartNoise
		} else if s.outline == nil {
			s.outline = newOutline(s.game, s.start.Talon, s.goal, s.budget)
		}
	}
	return Unknown
}

// Try makes one attempt to decide a node, of at most some nodes.
func (s *Solver) Try(n reduced.Node, nodes int64) Verdict {
	s.budget.solver = s
	s.stacks.Reset(reduced.Mark{})
	return s.real.attempt(n, nodes)
}

// Glance is Try for a caller who wants no steps. It remembers wins too, so it is
// much quicker for a node near one that it has decided. A win is remembered without
// its leeway, so Won is only likely, while Lost is still proved.
func (s *Solver) Glance(n reduced.Node, nodes int64) Verdict {
	s.verdictOnly = true
	defer func() { s.verdictOnly = false }()
	return s.Try(n, nodes)
}

// SetGoal changes what counts as a win, which at first is all the cards at home.
// What is lost stays lost with more cards to get home, so the table is then kept.
func (s *Solver) SetGoal(goal Goal) {
	if goal.Home < s.goal.Home || goal.Quarry != s.goal.Quarry {
		s.forget()
	}
	s.goal = goal
	s.outline.setGoal(goal)
	for l := s.real; l != nil; l = l.easier {
		l.gen.Goal = goal.Home % allCards // a whole win needs no help
	}
}

// AppendWin appends the steps by which n has just been won.
func (s *Solver) AppendWin(steps []reduced.Step, n reduced.Node) []reduced.Step {
	gen := &s.real.gen
	steps = gen.AppendSettle(steps, &n)
	for _, i := range s.real.trail {
		exit := &s.stacks.Exits[i]
		steps = gen.AppendExit(steps, &n, exit)
		n = exit.Node
		steps = gen.AppendSettle(steps, &n)
	}
	return steps
}

// Win returns the steps of AppendWin, tidied.
func (s *Solver) Win(n reduced.Node) []reduced.Step {
	return s.game.Tidy(n, s.AppendWin(make([]reduced.Step, 0, 128), n))
}

// Load returns a solver for a layout, with its game and its starting node. The
// solver is nil if the budget has too little memory for one.
func Load(l *reduced.Layout, b *Budget) (*Solver, *reduced.Game, reduced.Node) {
	if b.Spare() < baseBytes {
		return nil, nil, reduced.Node{}
	}
	g := new(reduced.Game)
	start := g.Load(l)
	return New(g, start, b), g, start
}

// Solve decides a layout, and returns the steps of a win if it finds one. The error
// is that of [reduced.Game.Err].
func Solve(l *reduced.Layout, b *Budget) (v Verdict, win []reduced.Step, err error) {
	s, g, start := Load(l, b)
	if s == nil {
		return Unknown, nil, nil
	}
	if v = s.Decide(start); v == Won {
		win = s.Win(start)
	}
	return v, win, g.Err()
}

// Decide is Solve without the steps.
func Decide(l *reduced.Layout, b *Budget) (Verdict, error) {
	s, g, start := Load(l, b)
	if s == nil {
		return Unknown, nil
	}
	return s.Decide(start), g.Err()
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
