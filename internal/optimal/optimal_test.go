package optimal

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
	"github.com/klondike/klondike/internal/testsize"
)

func budget(nodes int64) *solver.Budget {
	return solver.NewBudget(context.Background(), solver.Limits{Nodes: nodes, Memory: 1 << 28})
}

// fewestMoves is Dijkstra's search over all steps, with none of the pruning rules.
// It only leaves out what has more cards to send home than moves to spare.
func fewestMoves(g *reduced.Game, start position, most int16) (moves int, ok bool) {
	visited, byMoves := map[position]bool{}, map[int16][]position{0: {start}}
	for at := int16(0); len(byMoves) > 0 && len(visited) < 10_000; at++ {
		for _, p := range byMoves[at] {
			key := position{node: p.node, pins: p.pins}
			if visited[key] || p.moves+int16(52-p.node.Home.Len()) > most {
				continue
			}
			visited[key] = true
			if p.node.Liftable()|p.node.Loose == 0 {
				return int(at), true
			}
			o := g.Allowed(&p.node)
			for set := o.Cards() & (^p.node.Talon | g.Reachable(&p.node)); set != 0; set = set.Rest() {
				for _, kind := range []reduced.Kind{reduced.ToColumn, reduced.ToHome} {
					if step, next := (reduced.Step{Card: set.First(), Kind: kind}), p; o.Has(step) {
						next.play(g, step)
						byMoves[next.moves] = append(byMoves[next.moves], next)
					}
				}
			}
		}
		delete(byMoves, at)
	}
	return 0, false
}

func TestShortestAgreesWithUnprunedSearch(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range testsize.Part(500) {
		l := reducedtest.Endgame(rng, 3+rng.IntN(3))
		var g reduced.Game
		end := startAt(&g, g.Load(&l))
		got := Shortest(&l, budget(0))
		if got.Verdict != solver.Won {
			continue
		}
		start := end
		for _, step := range got.Steps {
			end.play(&g, step)
		}
		want, ok := fewestMoves(&g, start, end.moves)
		if ok {
			compared++
		}
		if !got.Proved || ok && int(end.moves) != want {
			t.Fatalf("%+v: got %d moves, proved %v; want %d", l, end.moves, got.Proved, want)
		}
	}
	if compared < testsize.Part(200) {
		t.Errorf("only %d were compared", compared)
	}
}

// The bound is tight only near the end, so it is checked all along proved wins.
func TestBoundNeverExceedsWhatAWinTakes(t *testing.T) {
	rng, exact := rand.New(rand.NewPCG(1, 2)), 0
	for name, rules := range reducedtest.Presets() {
		for range 20 {
			l, _ := rules.Deal(rng)
			var g reduced.Game
			visited := []position{startAt(&g, g.Load(&l))}
			for _, step := range Shortest(&l, budget(5000)).Steps {
				visited = append(visited, visited[len(visited)-1])
				visited[len(visited)-1].play(&g, step)
			}
			b := newBounder(&g, &visited[0].node, budget(0))
			for _, p := range visited[1:] {
				bound, left := b.tableau(&p.node)+b.stock(&p.node), int(visited[len(visited)-1].moves-p.moves)
				if bound > left {
					t.Fatalf("%s: the bound is %d, but %d moves win %+v", name, bound, left, p)
				} else if bound == left && p.node.Liftable() != 0 {
					exact++
				}
			}
		}
	}
	if exact < 100 {
		t.Errorf("the bound was exact only %d times", exact)
	}
}

func TestAPinnedChildCostsAShift(t *testing.T) {
	for columns, want := range map[string]int16{"QCJH/QS/-": 2, "QC/QSJH/-": 1, "QC/QS/JH": 2} {
		var g reduced.Game
		l := reducedtest.Parse(reduced.Rules{}, columns+"/-/-/-/- - KCKSQHKH JCJSTHKD")
		p := startAt(&g, g.Load(&l))
		if jack := reducedtest.Cards("JH")[0]; p.node.Anchors.Has(jack) {
			p.play(&g, reduced.Step{Card: jack, Kind: reduced.ToColumn}) // on whichever proves right
		}
		p.play(&g, reduced.Step{Card: reducedtest.Cards("QC")[0], Kind: reduced.ToHome})
		if p.moves != want {
			t.Errorf("%s: %d moves, want %d", columns, p.moves, want)
		}
	}
}

// Rule 14 has an exception, and without it this takes a move more.
func TestALiftIsTriedAgainAfterARelatedCardMoves(t *testing.T) {
	var g reduced.Game
	l := reducedtest.Parse(reduced.Rules{}, "TDJD/TSKSKH/TCKC/QSQD/THKDQC/JHJCJSQH/- - - 9C9S9H9D")
	start := startAt(&g, g.Load(&l))
	end := start
	for _, step := range Shortest(&l, budget(0)).Steps {
		end.play(&g, step)
	}
	if want, ok := fewestMoves(&g, start, end.moves); !ok || int(end.moves) != want {
		t.Errorf("got %d moves, want %d", end.moves, want)
	}
}

// So has a child of the card that moves: lifted after it, it may lie on either twin.
// The length is what the search finds, and it is one more without that exception.
func TestALiftIsTriedAgainAfterItsParentMoves(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 3, Redeals: 2}, "9D7D/TS6DJS/6SKSJC/KHKDTHKCQSTD/8D8S/-/- 7SQDJDJH 9SQHQC5D TC5S9H4D")
	var g reduced.Game
	if got := Shortest(&l, budget(0)); got.Moves != 35 || !g.Legal(g.Load(&l), got.Steps) {
		t.Errorf("got %d moves, want 35", got.Moves)
	}
}

func TestMostCardsAgreesWithUnprunedSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 500 {
		l := reducedtest.Endgame(rng, 4+rng.IntN(3))
		var g reduced.Game
		start, got := g.Load(&l), MostCards(&l, budget(0))
		end := start
		for _, step := range got.Steps {
			g.Play(&end, step)
		}
		if want := reducedtest.Explore(&g, start).MostHome; !got.Proved || !g.Legal(start, got.Steps) || end.Home.Len() != want {
			t.Fatalf("%+v: got %d cards, proved %v; want %d", l, end.Home.Len(), got.Proved, want)
		}
	}
}

// Eight cards of this waste lie on a lower one of their suit, but a redeal and
// five draws free them all.
func TestBoundAllowsForARedeal(t *testing.T) {
	var g reduced.Game
	l := reducedtest.Parse(reduced.Rules{Draw: 2, Redeals: 1}, "-/-/-/-/-/-/- 9H9STHTSJHJSQHQSKHKS - KC8S8HKD")
	n := g.Load(&l)
	b := newBounder(&g, &n, budget(0))
	if got, want := b.tableau(&n)+b.stock(&n), 1+5+10; got != want {
		t.Errorf("the bound is %d, want %d", got, want)
	}
}

func TestCoveringPaysForTurnsAndKeepsRedeals(t *testing.T) {
	var g reduced.Game
	l := reducedtest.Parse(reduced.Rules{Draw: 3, Redeals: 2}, "-/-/-/-/-/-/- - JHJSQHQSKHKS KCTSTHKD")
	start := g.Load(&l)
	at := func(moves int16, waste, redeals uint8) *position {
		p := &position{node: start, moves: moves}
		p.node.Waste, p.node.Redeals = waste, redeals
		return p
	}
	for name, tt := range map[string]struct {
		p, q *position
		want bool
	}{
		"a draw behind, and a move ahead":       {at(0, 0, 2), at(1, 3, 2), true},
		"a draw behind, and level":              {at(1, 0, 2), at(1, 3, 2), false},
		"out of step with the draws":            {at(0, 0, 2), at(9, 2, 2), false},
		"with fewer redeals":                    {at(0, 3, 1), at(9, 3, 2), false},
		"past it, with a redeal to spare":       {at(0, 6, 2), at(2, 3, 1), true},
		"past it, without a redeal to spare":    {at(0, 6, 2), at(9, 3, 2), false},
		"a redeal behind, with one to spare":    {at(0, 6, 2), at(1, 0, 1), true},
		"a redeal behind, with none to spare":   {at(0, 6, 1), at(9, 0, 1), false},
		"a draw and a redeal behind, by a move": {at(0, 3, 2), at(1, 0, 1), false},
	} {
		if got := tt.p.covers(&g, tt.q); got != tt.want {
			t.Errorf("%s: covers is %v", name, got)
		}
	}
}

// Children that found no memory must not pass for children that do not exist.
func TestASweepWithoutMemoryForChildrenProvesNothing(t *testing.T) {
	var g reduced.Game
	l := reducedtest.Parse(reduced.Rules{}, "KSKH/-/-/-/-/-/- - - KCQSQHKD")
	start, b := g.Load(&l), budget(0)
	s := NewShortener(&g, &start, b)
	s.expander.limit = never
	if last, outcome := s.sweep(startAt(&g, start), firstWidth); last == nil || outcome != complete {
		t.Fatalf("with memory: got %v, outcome %d", last, outcome)
	}
	s.expander.children = nil
	b.Take(b.Spare())
	if _, outcome := s.sweep(startAt(&g, start), firstWidth); outcome != cutShort {
		t.Errorf("without memory: got outcome %d", outcome)
	}
}

// The last pass costs more than one with a redeal in hand, though the talon is the same.
func TestRememberedBoundsKeepTheirRedeals(t *testing.T) {
	rng, differing := rand.New(rand.NewPCG(1, 2)), 0
	for range 20 {
		var g reduced.Game
		l, _ := reducedtest.Presets()["Vegas"].Deal(rng)
		n := g.Load(&l)
		b := newBounder(&g, &n, budget(1000))
		for n.Waste = 0; int(n.Waste) <= n.Talon.Len(); n.Waste += 3 {
			var bounds [2]int
			for n.Redeals = 0; n.Redeals < 2; n.Redeals++ {
				if bounds[n.Redeals] = b.countStock(&n); b.stock(&n) != bounds[n.Redeals] {
					t.Fatalf("with %d redeals left the talon's bound is %d, but %d is remembered", n.Redeals, b.countStock(&n), b.stock(&n))
				}
			}
			if bounds[0] != bounds[1] {
				differing++
			}
		}
	}
	if differing == 0 {
		t.Error("no bound depended on the redeals")
	}
}
