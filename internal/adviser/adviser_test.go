package adviser

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
)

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
		if trainer.Play(&l, seen, rate) {
			won[i/block]++
		}
	}
	if won[len(won)-1] < won[0]+block/20 {
		t.Errorf("wins in each %d games: %v", block, won)
	}
}

// The player's choice may not depend on where the unseen cards lie.
func TestPlayerDoesNotPeek(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, rules := range reducedtest.Presets() {
		for range 100 {
			l, seen := rules.Deal(rng)
			if l.Draw == 0 {
				seen = cards.All
			}
			sampler, p := newSampler(Question{Layout: &l, Seen: seen, Seed: rng.Uint64()}), newPlayer(familyOf(&l).net)
			var values [2]network.Value
			for i := range values {
				sampler.next()
				s := p.sit(&l, seen)
				_, values[i] = p.best(&s)
			}
			if values[0] != values[1] {
				t.Fatalf("%s: %+v has the values %v", name, l, values)
			}
		}
	}
}

func TestSamplerTriesEveryCardInEveryPlace(t *testing.T) {
	l, seen := reducedtest.Presets()["Classic"].Deal(rand.New(rand.NewPCG(1, 2)))
	s := newSampler(Question{Layout: &l, Seen: seen})
	var tried cards.Set
	for range len(s.places) {
		tried |= l.Columns[6][5].Set()
		s.next()
	}
	if tried != cards.All&^seen {
		t.Errorf("tried %x", tried)
	}
}

func TestOneStandpointForAllThatCanBeUndone(t *testing.T) {
	var g reduced.Game
	l := reducedtest.Parse(reduced.Rules{Draw: 3, Redeals: reduced.Unlimited}, "KSQH/KC/-/-/-/-/- - 9CTCJCQCKH 8CQSJHKD")
	n := g.Load(&l)
	want, members := standpoint(&g, n, true), 0
	walk(&g, n, func(member *reduced.Node) bool {
		members++
		for _, waste := range []uint8{0, 3, 5} {
			at := *member
			at.Waste = waste
			if got := standpoint(&g, at, true); got != want {
				t.Errorf("%+v has the standpoint %+v, want %+v", at, got, want)
			}
		}
		return false
	})
	n.Waste = 1 // which offers cards that a fresh pass does not
	if members < 3 || standpoint(&g, n, true) == want {
		t.Errorf("%d members; the standpoint within a draw is %+v", members, standpoint(&g, n, true))
	}
}

// A win that took much of the effort might not be found again after a move.
func TestAHardWinComesWhole(t *testing.T) {
	rng, whole := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		l, _ := reducedtest.Presets()["TerritoryReserve"].Deal(rng)
		a := newAdviser(context.Background(), Question{Layout: &l, Seen: cards.All, Samples: 1})
		_, budget := a.solve(a.standpoint)
		if a.verdict != solver.Won || budget.Nodes() <= nodesFor(1)/hardShare {
			continue
		}
		whole++
		line, _ := a.route(a.winningPlans()[0])
		if !a.game.Legal(a.here, line.Steps) || !slices.Contains(line.Steps, reduced.Step{Card: cards.Kings.Last(), Kind: reduced.ToHome}) {
			t.Fatalf("%+v: got only %v", l, line.Steps)
		}
	}
	if whole == 0 {
		t.Error("no win was hard")
	}
}

func TestSamplesIgnoreWhereTheUnseenCardsWere(t *testing.T) {
	var samples [2]reduced.Layout
	for i := range samples {
		l, seen := reducedtest.Presets()["DrawThree"].Deal(rand.New(rand.NewPCG(1, 2)))
		if i > 0 {
			slices.Reverse(l.Talon)
		}
		newSampler(Question{Layout: &l, Seen: seen})
		samples[i] = l
	}
	if !slices.Equal(samples[0].Talon, samples[1].Talon) {
		t.Errorf("got the stocks %v and %v", samples[0].Talon, samples[1].Talon)
	}
}

// This is what keeps advice from going round the stock for ever.
func TestEachDrawTowardsAPlanLowersItsPrice(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 1, Redeals: reduced.Unlimited}, "KS/-/-/-/-/-/- - KHKCQH QCQSJHKD")
	p := &plan{steps: []reduced.Step{{Card: reducedtest.Cards("QH")[0], Kind: reduced.ToHome}}}
	previous := -network.Certain
	for l.Waste = 0; l.Waste <= len(l.Talon); l.Waste++ {
		line, ok := newAdviser(context.Background(), Question{Layout: &l, Seen: cards.All, Samples: 1}).route(p)
		if !ok || line.score <= previous {
			t.Errorf("after %d draws the score is %d, and it was %d", l.Waste, line.score, previous)
		}
		previous = line.score
	}
}
