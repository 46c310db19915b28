package reduced

import (
	"math/rand/v2"

	"github.com/klondike/klondike/internal/cards"
)

// Dice give the same numbers from the same seed on every machine.
type Dice uint64

// Roll returns a number from 0 to n-1, or 0 if n is.
func (d *Dice) Roll(n int32) int32 {
	// Knuth's linear congruential generator, of which the high half is good.
	*d = *d*6364136223846793005 + 1442695040888963407
	return int32(uint64(*d) >> 32 * uint64(n) >> 32)
}

// Rules are what tells one kind of deal from another.
type Rules struct {
	Draw, Redeals int // as in a Layout
	FaceUp        bool
}

// Deal returns a random opening position, and the cards that the player sees in it.
func (r Rules) Deal(rng *rand.Rand) (l Layout, seen cards.Set) {
	deck := make([]cards.Card, 0, 52)
	for set := cards.All; set != 0; set = set.Rest() {
		deck = append(deck, set.First())
	}
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for p := range l.Columns {
		l.Columns[p], deck = deck[:p+1], deck[p+1:]
		if !r.FaceUp {
			l.FaceDown[p] = p
		}
		for _, c := range l.Columns[p][l.FaceDown[p]:] {
			seen |= c.Set()
		}
	}
	l.Talon, l.Draw, l.Redeals = deck, r.Draw, r.Redeals
	for i := 0; i < len(deck) && r.Draw == 0; i++ {
		seen |= deck[i].Set() // a reserve lies face up
	}
	return l, seen
}
