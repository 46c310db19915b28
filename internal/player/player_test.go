package player

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/testsize"
)

// someMemory returns a deal, and its open cards with some of the others.
func someMemory(rules reduced.Rules, rng *rand.Rand) (reduced.Layout, cards.Set) {
	l, known := rules.Deal(rng)
	if rng.IntN(2) == 0 {
		known |= cards.SetOf(l.Talon)
	}
	return l, known | cards.All&cards.Set(rng.Uint64()&rng.Uint64())
}

// reshuffle puts the unknown cards of a layout in another order.
func reshuffle(l *reduced.Layout, known cards.Set, rng *rand.Rand) {
	var spots []*cards.Card
	for _, pile := range append(l.Columns[:], l.Talon) {
		for i, c := range pile {
			if !known.Has(c) {
				spots = append(spots, &pile[i])
			}
		}
	}
	rng.Shuffle(len(spots), func(i, j int) { *spots[i], *spots[j] = *spots[j], *spots[i] })
}

func sit(l *reduced.Layout, known cards.Set) (*Player, reduced.Node) {
	p, g := New(FamilyOf(l)), new(reduced.Game)
	start := g.Load(l)
	p.Sit(g, known)
	return p, start
}

func TestWeightsMatchTheSchema(t *testing.T) {
	want, total := len(network.NewLearner(newSchema().features, nil).Network()), 0
	for _, net := range []network.Network{wildWeights, cyclingWeights, limited1Weights, limited3Weights} {
		total += len(net)
		if len(net) != want {
			t.Errorf("a network has %d bytes, want %d", len(net), want)
		}
	}
	if total > 2_500_000 {
		t.Errorf("the weights take %d bytes", total)
	}
}

func TestTablesNumberEachCombinationOnce(t *testing.T) {
	var s schema
	small, large := s.table(2, 3), s.table(2, 2, 2, 2, 2, 3)
	if small.of(1, 2, 0) != 5 || large.ofSix(0, 0, 0, 0, 0, 0) != 6 || large.ofSix(1, 1, 1, 1, 1, 2) != 101 || s.features != 102 {
		t.Errorf("got %v and %v", small, large)
	}
}

func TestTrainingLearnsToWin(t *testing.T) {
	testsize.OnlyLong(t)
	const block = 1000
	rng := rand.New(rand.NewPCG(1, 2))
	trainer := NewTrainer(rng)
	var won [4]int
	for i := range len(won) * block {
		l, seen := reduced.Rules{Draw: 3, Redeals: reduced.Unlimited}.Deal(rng)
		rate := 0.004
		if i < block {
			rate = 0 // to see what knowing nothing wins
		}
		if trainer.Play(&l, seen|cards.SetOf(l.Talon), 1, rate) {
			won[i/block]++
		}
	}
	if won[len(won)-1] < won[0]+block/20 {
		t.Errorf("wins in each %d games: %v", block, won)
	}
}

// The player's whole search may not depend on where the unknown cards lie.
func TestPlayerDoesNotPeek(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, rules := range reducedtest.Presets() {
		for range 100 {
			l, known := someMemory(rules, rng)
			var sequences [2][]reduced.Step
			var values [2]network.Value
			for i := range sequences {
				reshuffle(&l, known, rng)
				p, n := sit(&l, known)
				end := p.search(&n, Breadth{Extensions: 10, Margin: network.Unit, Enough: network.CertainWin})
				sequences[i], values[i] = p.appendSteps(nil, end), end.value
			}
			if values[0] != values[1] || !slices.Equal(sequences[0], sequences[1]) {
				t.Fatalf("%s: %+v has the sequences %v, of the values %v", name, l, sequences, values)
			}
		}
	}
}
