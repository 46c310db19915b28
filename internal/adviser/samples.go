package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A sampler deals the unknown cards of a view. A sample depends only on its number, the
// seed and what is known. Samples come in rounds, in each of which every unknown card lies
// in every unknown spot once, so that few of them give a steady average.
type sampler struct {
	known cards.Set
	seed  uint64

	// The latest layout that was dealt.
	order  []cards.Card
	layout reduced.Layout
	spots  []*cards.Card // of layout, where the cards are unknown
	game   reduced.Game
	start  reduced.Node
}

func newSampler(view *reduced.Layout, seed uint64) *sampler {
	s := &sampler{known: view.Home, layout: *view, seed: seed}
	keep := func(pile []cards.Card) []cards.Card {
		pile, s.known = slices.Clone(pile), s.known|cards.SetOf(pile)
		for i, c := range pile {
			if c == 0 {
				s.spots = append(s.spots, &pile[i])
			}
		}
		return pile
	}
	for i, column := range view.Columns {
		s.layout.Columns[i] = keep(column)
	}
	s.layout.Talon = keep(view.Talon)
	return s
}

// roundLen returns the number of samples in a round.
func (s *sampler) roundLen() int { return max(len(s.spots), 1) }

// sample deals a sample. Each round shuffles the cards, and each of its samples moves
// them on by one spot.
func (s *sampler) sample(number int) {
	dice := reduced.Dice(s.seed ^ uint64(number/s.roundLen())*0x9E3779B97F4A7C15)
	s.shuffle(dice.Roll)
	s.deal(number)
}

// shuffle puts the unknown cards in the order that some rolls give.
func (s *sampler) shuffle(roll func(n int32) int32) {
	s.order = s.order[:0]
	for set := cards.All &^ s.known; set != 0; set = set.Rest() {
		s.order = append(s.order, set.First())
		i, j := len(s.order)-1, roll(int32(len(s.order)))
		s.order[i], s.order[j] = s.order[j], s.order[i]
	}
}

// deal deals the unknown cards in that order, moved on by some spots.
func (s *sampler) deal(by int) {
	for i, spot := range s.spots {
		*spot = s.order[(i+by)%len(s.order)]
	}
	s.start = s.game.Load(&s.layout)
}
