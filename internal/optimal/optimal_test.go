package optimal

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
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
	for range 500 {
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
	if compared < 200 {
		t.Errorf("only %d were compared", compared)
	}
}

// The bound is tight only near the end, so it is checked all along proved lines.
func TestBoundNeverExceedsWhatAWinTakes(t *testing.T) {
	rng, exact := rand.New(rand.NewPCG(1, 2)), 0
	for name, rules := range reducedtest.Presets() {
		for range 20 {
			l, _ := rules.Deal(rng)
			var g reduced.Game
			line := []position{startAt(&g, g.Load(&l))}
			for _, step := range Shortest(&l, budget(5000)).Steps {
				line = append(line, line[len(line)-1])
				line[len(line)-1].play(&g, step)
			}
			b := newBounder(&g, &line[0].node, budget(0))
			for _, p := range line[1:] {
				bound, left := b.tableau(&p.node)+b.stock(&p.node), int(line[len(line)-1].moves-p.moves)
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
		if want := reducedtest.MostHome(&g, start); !got.Proved || !g.Legal(start, got.Steps) || end.Home.Len() != want {
			t.Fatalf("%+v: got %d cards, proved %v; want %d", l, end.Home.Len(), got.Proved, want)
		}
	}
}
