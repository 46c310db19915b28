package player

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

func card(text string) cards.Card { return reducedtest.Cards(text)[0] }

// In this position the JD is unknown, the draws offer the 9D and the QD, and the JC lies under the 9D.
func described(redeals int) (*describer, []network.Feature) {
	l := reducedtest.Parse(reduced.Rules{Draw: 3, Redeals: redeals}, "KCQH/JD:TS/KD:9C/-/-/-/- - TCJC9DKHQCQD 8C9SJH8D")
	l.Columns[3] = reducedtest.Cards("KSJSQSTD")
	p, n := sit(&l, cards.All&^card("JD").Set())
	return &p.describer, p.describer.describe(&n, p.known)
}

func TestStatusesAndUses(t *testing.T) {
	d, _ := described(reduced.Unlimited)
	for text, want := range map[string]status{
		"8C": atHome, "JD": faceDown, "KC": isLoose, "QH": isLoose, "TS": isAnchor, "KD": buried, "JS": buried,
		"9D": onOffer, "QD": onOffer, "JC": onHold,
	} {
		if got := d.status[card(text)]; got != want {
			t.Errorf("%s has the status %d, want %d", text, got, want)
		}
	}
	for text, want := range map[string]use{"9D": goesHome, "JC": fitsAndWanted, "KH": fitsColumn, "QC": nearlyPlaying, "JD": nearlyPlaying} {
		if got := d.use(card(text)); got != want {
			t.Errorf("%s has the use %d, want %d", text, got, want)
		}
	}
}

func TestFeaturesOfAPosition(t *testing.T) {
	d, features := described(1)
	s := &d.schema
	pair := func(a, b status) int { return int(max(a, b)*(max(a, b)+1)/2 + min(a, b)) }
	for name, want := range map[string]network.Feature{
		"the black tens and the red jacks":        s.twins.of(band(card("TS")), pair(isAnchor, d.status[card("TC")]), pair(atHome, faceDown)),
		"the TS, on one card":                     s.anchor.of(band(card("TS")), 1, pair(atHome, faceDown)),
		"the KD, under one card":                  s.buried.of(12, 1, int(fitsColumn)),
		"five cards beneath, six in the talon":    s.size.of(5, 6, 0),
		"one redeal, and a stock of six":          s.stock.ofSix(1, 6, 0, 0, 0, 0),
		"the JC lands on the TC, before a parent": s.order.ofSix(int(lowerIsUnder), 0, 1, 0, 0, int(fitsAndWanted)),
	} {
		if !slices.Contains(features, want) {
			t.Errorf("there is no feature for %s", name)
		}
	}
	if _, cycling := described(reduced.Unlimited); len(cycling) != len(features)-7 {
		t.Errorf("%d features with a limit on passes, and %d without", len(features), len(cycling))
	}
}

func TestBands(t *testing.T) {
	var got []int
	for rank := 1; rank <= 13; rank++ {
		got = append(got, band(cards.New(rank, rank%4)))
	}
	if want := []int{0, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 5, 6}; !slices.Equal(got, want) {
		t.Errorf("got %v", got)
	}
}

// Features must be rows of the network, and few enough for its sums, in any variant.
func TestFeaturesAreInRangeAndIgnoreUnknownCards(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for range 300 {
		l, known := someMemory(reduced.Rules{Draw: rng.IntN(5), Redeals: rng.IntN(6) - 1, FaceUp: rng.IntN(3) == 0}, rng)
		p, n := sit(&l, known)
		steps := p.appendSteps(nil, p.search(&n, Breadth{Enough: network.CertainWin}))
		var lists [2][]network.Feature
		for i := range lists {
			reshuffle(&l, known, rng)
			p, n := sit(&l, known)
			if _, ok := p.game.Replay(&n, steps...); !ok {
				t.Fatalf("%v is not legal on every sample of %+v", steps, l)
			}
			lists[i] = slices.Sorted(slices.Values(p.describer.describe(&n, known)))
		}
		if list := lists[0]; !slices.Equal(list, lists[1]) || len(list) > 256 || int(slices.Max(list)) >= p.describer.schema.features {
			t.Fatalf("%+v after %v: got %v", l, steps, lists)
		}
	}
}
