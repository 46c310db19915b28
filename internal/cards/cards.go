// Package cards holds cards and their text, sets of cards as bit masks, and the
// building rules of Klondike as operations on those sets.
package cards

import "math/bits"

// A Card is rank<<2 | suit. Ranks run from 1 to 13, and the suits 0 to 3 are
// clubs, spades, hearts and diamonds, so bit 1 is the colour. Zero is no card.
type Card uint8

// New returns the card of a rank from 1 to 13 and a suit from 0 to 3.
func New(rank, suit int) Card { return Card(rank<<2 | suit) }

// Rank returns 1 for an ace to 13 for a king.
func (c Card) Rank() int { return int(c >> 2) }

// Suit returns 0 to 3.
func (c Card) Suit() int { return int(c & 3) }

// Set returns the set of c alone.
func (c Card) Set() Set { return 1 << (c & 63) }

// Twins returns c and its twin, the other card of its rank and colour.
func (c Card) Twins() Set { return 3 << (c & 62) }

// Twin returns the other card of c's rank and colour.
func (c Card) Twin() Card { return c ^ 1 }

// Parent returns the first of the two twins that c fits on in a column. For a
// king that is no card, but one of rank 14.
func (c Card) Parent() Card { return (c + 4 ^ 2) &^ 1 }

// FitsOn reports whether c may lie on under in a run.
func (c Card) FitsOn(under Card) bool { return c.Parent() == under&^1 }

// A Set has bit c set for each card c, so a rank is a nibble, twins are
// neighbours, and a shift by four steps along every suit at once.
type Set uint64

// Common sets.
const (
	All   Set = 1<<56 - 1<<4
	Aces  Set = 0xF << 4
	Kings Set = 0xF << 52
	Clubs Set = All & 0x1111111111111111
	Black Set = All & 0x3333333333333333
	Red   Set = All &^ Black

	firstTwins Set = 0x5555555555555555
)

// SetOf returns the cards of a pile, but for any zeros.
func SetOf(pile []Card) (set Set) {
	for _, c := range pile {
		set |= c.Set()
	}
	return set & All
}

// Has reports whether c is in s.
func (s Set) Has(c Card) bool { return s>>(c&63)&1 != 0 }

// Len returns the number of cards in s.
func (s Set) Len() int { return bits.OnesCount64(uint64(s)) }

// First returns the lowest card of s, which must not be empty.
func (s Set) First() Card { return Card(bits.TrailingZeros64(uint64(s))) }

// Last returns the highest card of s, or zero if s is empty.
func (s Set) Last() Card { return Card(bits.Len64(uint64(s|1)) - 1) }

// Lowest returns the set of the first card of s alone.
func (s Set) Lowest() Set { return s & -s }

// Rest returns s without its first card.
func (s Set) Rest() Set { return s & (s - 1) }

// Suit returns the cards of s in one suit.
func (s Set) Suit(suit int) Set { return s & (Clubs << (suit & 3)) }

// WithTwins returns s and the twins of its cards.
func (s Set) WithTwins() Set { return (s | s>>1) & firstTwins * 3 }

// Pairs returns the cards of s whose twins are in s too.
func (s Set) Pairs() Set { return s & (s >> 1) & firstTwins * 3 }

// Children returns the cards that fit on some card of s.
func (s Set) Children() Set { return s.WithTwins().RankDown() }

// Parents returns the cards that some card of s fits on.
func (s Set) Parents() Set { return s.WithTwins().RankUp() }

// RankDown moves each bit of s to the rank below, in the other colour.
func (s Set) RankDown() Set { return (s&Black>>2 | s&Red>>6) & All }

// RankUp moves each bit of s to the rank above, in the other colour.
func (s Set) RankUp() Set { return (s&Black<<6 | s&Red<<2) & All }

// Tally counts the cards of s for each pair of twins, in that pair's two bits.
// Tallies can be subtracted, and moved with RankUp and RankDown.
func (s Set) Tally() Set { return s - s>>1&firstTwins }

// Next returns the cards that go next onto foundations holding s.
func (s Set) Next() Set { return (s<<4 | Aces) & All &^ s }

// Tops returns the top cards of foundations holding s.
func (s Set) Tops() Set { return s &^ (s >> 4) }

// Below returns the cards of c's suit that go home before it.
func (c Card) Below() Set { return All.Suit(c.Suit()) & (c.Set() - 1) }

// WithHigher returns s and every card that goes home after some card of s.
func (s Set) WithHigher() Set {
	s |= s << 4
	s |= s << 8
	s |= s << 16
	return (s | s<<32) & All
}

// Safe returns the cards that can go next onto foundations holding s, and that
// it can never be a mistake to send there.
func (s Set) Safe(locked bool) Set { return s.Next() & s.Spent(locked) }

// Spent returns the cards that no column can need any more once foundations
// hold s: whatever could be built on such a card can go to a foundation
// instead. docs/solver.md has the argument.
func (s Set) Spent(locked bool) Set {
	const everySuit = 0x1111111111111111
	// Rank 0 counts as home, so that aces and twos need no special case.
	home := s | 0xF
	both := home.Pairs()
	other := both&(3*everySuit)<<2 | both>>2&(3*everySuit)
	twin := home&firstTwins<<1 | home>>1&firstTwins
	spent := other << 8 & (twin<<12 | 0xFFF)
	if locked {
		spent |= other << 4
	}
	return (spent | Aces) & All
}
