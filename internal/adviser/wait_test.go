package adviser

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
)

func TestWhatCanWaitIsDropped(t *testing.T) {
	const simple = "QH/KC/TC:JS/-/-/-/- - JCQCKSKHQS 9CTSJHKD"
	for _, tt := range []struct{ preset, text, steps, want string }{
		{"TerritoryReserve", simple, "QH KS JS^", "JS^"},
		{"TerritoryReserve", simple, "KD KD^ JS^", "JS^"},
		{"TerritoryReserve", simple, "JS^ QH QS^", "JS^ QS^"},
		// Without the king, the draws to the queen would be others.
		{"DrawThree", simple, "KS JS^ QS^", "KS JS^ QS^"},
		// The case that wait.go describes.
		{"Classic", "QS/QC:JD/??:JH/KS/KC/KH/KD - QHQDJSJC TCTS9HTD", "JD JH", "JD JH"},
	} {
		p := position(tt.preset, tt.text)
		if got := p.withoutWhatCanWait(steps(tt.steps)); !slices.Equal(got, steps(tt.want)) || !p.game.Legal(p.here, steps(tt.steps)) {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

// randomSteps returns legal steps from the standpoint, of which only the last can show a card.
func randomSteps(p *Position, rng *rand.Rand) (sequence []reduced.Step) {
	for n := p.standpoint; len(sequence) < 6 && p.shown(&n) == 0; {
		var legal []reduced.Step
		for set := p.known; set != 0; set = set.Rest() {
			for _, kind := range []reduced.Kind{reduced.ToColumn, reduced.ToHome} {
				if s := (reduced.Step{Card: set.First(), Kind: kind}); p.game.Legal(n, []reduced.Step{s}) {
					legal = append(legal, s)
				}
			}
		}
		if len(legal) == 0 {
			break
		}
		sequence = append(sequence, legal[rng.IntN(len(legal))])
		p.game.Play(&n, sequence[len(sequence)-1])
	}
	return sequence
}

// A search without any pruning checks the argument of wait.go, on every layout.
func TestWaitingLosesNothing(t *testing.T) {
	rng, shortened := rand.New(rand.NewPCG(1, 2)), 0
	for range 400 {
		l, known := reducedtest.Endgame(rng, 3), cards.All
		for i, column := range l.Columns {
			if len(column) > 1 {
				l.FaceDown[i] = len(column) - 1
				if known.Len() > 49 {
					known &^= column[len(column)-2].Set()
				}
			}
		}
		p := NewPosition(hide(l, known), 1, 1)
		all := randomSteps(p, rng)
		needed := p.withoutWhatCanWait(all)
		if len(needed) == len(all) {
			continue
		}
		shortened++
		for _, c := range everyLayout(p, solver.NewBudget(t.Context(), solver.Limits{Nodes: 1, Memory: solverMemory})).cases {
			mostHome := func(sequence []reduced.Step) int {
				n := c.node
				if _, legal := c.game.Replay(&n, sequence...); !legal {
					t.Fatalf("%+v: %v is illegal", l, sequence)
				}
				return reducedtest.Explore(&c.game, n).MostHome
			}
			if mostHome(needed) < mostHome(all) {
				t.Fatalf("%+v: %v gets fewer cards home than %v", l, needed, all)
			}
		}
	}
	if shortened < 80 {
		t.Errorf("only %d sequences were shortened", shortened)
	}
}

// On sample 0 the card under the JS is the QC, but a waiting step may not count on any card there.
func TestAWaitingStepCannotUseTheCardThatIsShown(t *testing.T) {
	p := position("Classic", "QH/??:JS/KD/KS/KH/QD/JC - JDQSKC TCTSJHTD")
	for later, want := range map[string]bool{"JD^": true, "JD": false, "KC": false} {
		if _, legal := p.endOf(steps("JS^"), steps(later)); legal != want {
			t.Errorf("%s after the JS: legal is %v", later, legal)
		}
	}
}
