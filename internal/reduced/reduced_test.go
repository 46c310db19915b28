package reduced_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	. "github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

func load(r Rules, text string) (*Game, Node) {
	g, l := new(Game), reducedtest.Parse(r, text)
	return g, g.Load(&l)
}

func TestLoadCutsColumnsIntoRuns(t *testing.T) {
	g, n := load(Rules{Draw: 1}, "KSQH/KD:QCJH/QSJDKC/-/-/-/- - KHQD JCJSTHTD")
	set := reducedtest.Set
	if n.Anchors != set("QCKC") || n.Loose != set("KSQHJH") || g.Hiders != set("QC") || n.EmptyColumns() != 4 {
		t.Errorf("got %+v", n)
	}
	if got := n.Open(); got != set("QHQDJHJDKCKS") {
		t.Errorf("the open cards are %x", got)
	}
	g.Move(&n, Step{Card: set("KC").First(), Kind: ToColumn})
	if n.Anchors != set("QCQS") || n.Loose != set("KSQHJHKCJD") {
		t.Errorf("after KC has left: got %+v", n)
	}
}

func TestTurningAgreesWithARealStock(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		l, _ := Rules{Draw: 1 + rng.IntN(1+rng.IntN(MaxTalon)), Redeals: rng.IntN(3) - 1}.Deal(rng)
		l.Talon = l.Talon[:1+rng.IntN(MaxTalon)]
		l.Waste = rng.IntN(len(l.Talon) + 1)
		want, reachable := map[cards.Card]int{}, cards.Set(0)
		for turns, waste, redeals := 0, l.Waste, l.Redeals; turns < 60; turns++ {
			if waste > 0 && !reachable.Has(l.Talon[waste-1]) {
				want[l.Talon[waste-1]], reachable = turns, reachable|l.Talon[waste-1].Set()
			}
			if waste < len(l.Talon) {
				waste = min(waste+l.Draw, len(l.Talon))
			} else if redeals != 0 {
				waste, redeals = 0, redeals-1
			}
		}
		var g Game
		n := g.Load(&l)
		if g.Reachable(&n) != reachable {
			t.Fatalf("%+v: %x is in reach, want %x", l, g.Reachable(&n), reachable)
		}
		for _, c := range l.Talon {
			if turns, ok := g.TurnsTo(n, c); ok != reachable.Has(c) || turns != want[c] {
				t.Fatalf("%+v: %v takes %d turns, %v; want %d", l, c, turns, ok, want[c])
			}
		}
	}
}

// randomSteps follows exits at random, checking that the steps of each are legal and lead to its node.
func randomSteps(t *testing.T, g *Game, n Node, rng *rand.Rand) (steps []Step) {
	start, gen := n, NewGenerator(g, new(Stacks), g.RealOrder())
	for {
		steps = gen.AppendSettle(steps, &n)
		gen.Stacks.Reset(Mark{})
		gen.Expand(&n, gen.Offered(&n))
		if len(gen.Stacks.Exits) == 0 {
			return steps
		}
		exit := &gen.Stacks.Exits[rng.IntN(len(gen.Stacks.Exits))]
		steps = gen.AppendExit(steps, &n, exit)
		if end, _ := replay(g, start, steps); !g.Legal(start, steps) || end.Home != exit.Node.Home || end.Loose != exit.Node.Loose || exit.Node.Unlifted >= n.Unlifted {
			t.Fatalf("%v does not lead from %+v to %+v", steps, start, exit.Node)
		}
		n = exit.Node
	}
}

func replay(g *Game, n Node, steps []Step) (end Node, moves int) {
	for _, s := range steps {
		moves += g.Play(&n, s) + 1
	}
	return n, moves
}

func TestTidyKeepsALineLegalAndShortensIt(t *testing.T) {
	rng, saved := rand.New(rand.NewPCG(1, 2)), 0
	for name, rules := range reducedtest.Presets() {
		for range 200 {
			l, _ := rules.Deal(rng)
			var g Game
			start := g.Load(&l)
			steps := randomSteps(t, &g, start, rng)
			want, before := replay(&g, start, steps)
			tidied := g.Tidy(start, slices.Clone(steps))
			got, after := replay(&g, start, tidied)
			if !g.Legal(start, tidied) || got.Home != want.Home || got.Unlifted != want.Unlifted || after > before {
				t.Fatalf("%s: %v became %v", name, steps, tidied)
			}
			saved += before - after
		}
	}
	if saved < 1000 {
		t.Errorf("only %d moves were saved", saved)
	}
}

func TestEveryExitToAGoalIsALegalSequence(t *testing.T) {
	rng, wildLast := rand.New(rand.NewPCG(1, 2)), 0
	for range 2000 {
		l := reducedtest.Endgame(rng, 4+rng.IntN(6))
		var g Game
		start := g.Load(&l)
		gen := NewGenerator(&g, new(Stacks), g.RealOrder())
		gen.Goal = start.Home.Len() + 1 + rng.IntN(2)
		gen.Expand(&start, gen.Offered(&start))
		for _, exit := range gen.Stacks.Exits {
			end, steps := start, gen.AppendExit(nil, &start, &exit)
			if _, ok := g.Replay(&end, steps...); !ok || end.Home != exit.Node.Home {
				t.Fatalf("%+v: %v does not lead to %+v", l, steps, exit.Node)
			}
			if gen.Wild.Has(exit.Step.Card) {
				wildLast++
			}
		}
	}
	if wildLast < 100 {
		t.Errorf("only %d exits ended with a wild card", wildLast)
	}
}

func TestACardOutOfReachIsReported(t *testing.T) {
	g, n := load(Rules{Draw: 3, Redeals: Unlimited}, "KC/-/-/-/-/-/- - TCJCQC 9CKSKHKD")
	if g.Play(&n, Step{Card: reducedtest.Cards("TC")[0], Kind: ToHome}); g.Err() == nil {
		t.Error("the ten lies under the draw, but there is no error")
	}
}

// This is the position that docs/solver.md draws, and generate.go works through.
func TestExitsOfTheWorkedExample(t *testing.T) {
	g, n := load(Rules{}, "9S8H/KD:6D/KH:6C/-/-/-/- - 5C7C 4C7S7H4D")
	gen := NewGenerator(g, new(Stacks), 0)
	gen.Expand(&n, 0)
	var got []string
	for _, exit := range gen.Stacks.Exits {
		var words []string
		for _, s := range gen.AppendExit(nil, &n, &exit) {
			words = append(words, s.Card.String()+map[Kind]string{ToHome: " home"}[s.Kind])
		}
		got = append(got, strings.Join(words, ", "))
	}
	if want := []string{"5C home, 6C home", "7C, 6D", "7S, 6D"}; !slices.Equal(got, want) {
		t.Errorf("got the exits %q, want %q", got, want)
	}
}

func TestNearestFindsTheNearestMember(t *testing.T) {
	// The jack needs a red queen back, and she a black king.
	g, n := load(Rules{}, "2CJC/-/-/-/-/-/- - 3C4C5C6C7C8C9CTCQCKCKH ACKSQHKD")
	jack := Step{Card: reducedtest.Cards("JC")[0], Kind: ToColumn}
	gen := NewGenerator(g, new(Stacks), 0)
	_, steps, ok := gen.Nearest(n, func(at *Node) bool { return g.Allowed(at).Has(jack) })
	if !ok || len(steps) != 2 || !g.Legal(n, append(steps, jack)) {
		t.Errorf("got %v, %v", steps, ok)
	}
}

func TestProgress(t *testing.T) {
	l := reducedtest.Parse(Rules{Draw: 3, Redeals: Unlimited}, "KC/-/-/-/-/-/- - TCJCQC 9CKSKHKD")
	var g Game
	if steps := g.FindProgress(g.Load(&l)); len(steps) < 2 || !g.Legal(g.Load(&l), steps) || Stuck(&l) {
		t.Errorf("a red king can take the queen, but got %v", steps)
	}
	l.Locked = true
	if !Stuck(&l) {
		t.Error("with the kings locked away it is not stuck")
	}
}

func TestStacksAskBeforeTheyGrow(t *testing.T) {
	g, n := load(Rules{}, "QC/KH/KC/-/-/-/- - - JCKSQHKD")
	gen := NewGenerator(g, &Stacks{Allow: func(int64) bool { return false }}, 0)
	if allocs := testing.AllocsPerRun(1, func() { gen.Expand(&n, 0) }); allocs > 0 || len(gen.Stacks.Exits) > 0 {
		t.Errorf("made %v allocations and %d exits", allocs, len(gen.Stacks.Exits))
	}
}
