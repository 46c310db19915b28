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
	known   cards.Set
	unknown []cards.Card
	seed    uint64

	// The latest layout that was dealt.
	layout reduced.Layout
	spots  []*cards.Card // of layout, where the cards are unknown
	game   reduced.Game
	start  reduced.Node

	order []cards.Card // of the latest round
	round int
}

func newSampler(view *reduced.Layout, seed uint64) *sampler {
	s := &sampler{known: view.Home, layout: *view, seed: seed, round: -1}
	keep := func(pile []cards.Card) []cards.Card {
		pile, s.known = slices.Clone(pile), s.known|setOf(pile)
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
	for set := cards.All &^ s.known; set != 0; set = set.Rest() {
		s.unknown = append(s.unknown, set.First())
	}
	return s
}

// setOf returns the known cards of a pile.
func setOf(pile []cards.Card) (set cards.Set) {
	for _, c := range pile {
		set |= c.Set()
	}
	return set & cards.All
}

// roundLen returns the number of samples in a round.
func (s *sampler) roundLen() int { return max(len(s.unknown), 1) }

// sample deals a sample. Each round shuffles the cards, and each of its samples moves
// them on by one spot.
func (s *sampler) sample(number int) {
	if round := number / s.roundLen(); round != s.round {
		s.round, s.order = round, append(s.order[:0], s.unknown...)
		dice := reduced.Dice(s.seed ^ uint64(round)*0x9E3779B97F4A7C15)
		for i := range s.order {
			j := dice.Roll(int32(i + 1))
			s.order[i], s.order[j] = s.order[j], s.order[i]
		}
	}
	s.deal(s.order, number)
}

// deal deals the unknown cards in some order, moved on by some spots.
func (s *sampler) deal(order []cards.Card, by int) {
	for i, spot := range s.spots {
		*spot = order[(i+by)%len(order)]
	}
	s.start = s.game.Load(&s.layout)
}

// sameNode carries a node over from one layout to another, whose game is g and in which
// earlier comes before it. No unknown card may have moved, but one may have been shown.
func sameNode(g *reduced.Game, earlier, n reduced.Node, known cards.Set) reduced.Node {
	freed, same := (n.Loose|n.Home)&known, earlier
	for set := freed &^ (earlier.Loose | earlier.Home); set != 0; set = set.Rest() {
		origin := &g.Origins[set.First()]
		same.Anchors, same.Loose, same.Unlifted = same.Anchors|origin.Anchor, same.Loose|origin.Loose, same.Unlifted-origin.Weight
	}
	same.Anchors, same.Talon, same.Loose = same.Anchors&^freed, same.Talon&^freed, same.Loose&^known|n.Loose&known
	same.Home, same.Found, same.Waste, same.Redeals = n.Home, n.Found, n.Waste, n.Redeals
	return same
}
