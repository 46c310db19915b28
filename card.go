package klondike

import (
	"fmt"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// A Card is one of the 52 playing cards. The zero Card is none of them: it
// stands for a card that the player does not know, or for no card at all.
//
// Cards compare with < by rank, and within a rank in the order of the suits.
type Card uint8

// NewCard returns the card of a rank and a suit, or the zero Card if either is
// out of range.
func NewCard(r Rank, s Suit) Card {
	if r < Ace || r > King || s < Clubs || s > Diamonds {
		return 0
	}
	return Card(r)<<2 | Card(s-Clubs)
}

// IsValid reports whether c is one of the 52 cards.
func (c Card) IsValid() bool { return Card(Ace)<<2 <= c && c < Card(King+1)<<2 }

// Rank returns the rank of c, or 0 if c is not valid.
func (c Card) Rank() Rank {
	if !c.IsValid() {
		return 0
	}
	return Rank(c.bits().Rank())
}

// Suit returns the suit of c, or 0 if c is not valid.
func (c Card) Suit() Suit {
	if !c.IsValid() {
		return 0
	}
	return Clubs + Suit(c.bits().Suit())
}

// Color returns the colour of c, or 0 if c is not valid.
func (c Card) Color() Color { return c.Suit().Color() }

// FitsOn reports whether c may lie on under in a run: it is one rank lower and
// of the other colour.
func (c Card) FitsOn(under Card) bool { return c.IsValid() && under.IsValid() && c.fitsOn(under) }

func (c Card) bits() cards.Card       { return cards.Card(c) }
func (c Card) set() cards.Set         { return c.bits().Set() }
func (c Card) in(s cards.Set) bool    { return s.Has(c.bits()) }
func (c Card) fitsOn(under Card) bool { return c.bits().FitsOn(under.bits()) }

// A Rank is the value of a card. The ranks from 2 to 10 are those numbers.
type Rank uint8

// The ranks that have names.
const (
	Ace   Rank = 1
	Jack  Rank = 11
	Queen Rank = 12
	King  Rank = 13
)

// String returns the rank as the corner of a card shows it: "A", "2" to "10",
// "J", "Q" or "K".
func (r Rank) String() string {
	switch {
	case r < Ace || r > King:
		return fmt.Sprintf("Rank(%d)", uint8(r))
	case r == 10:
		return "10"
	}
	return cards.RankLetters[r-1 : r]
}

// A Suit is one of the four suits. The zero Suit is none of them.
type Suit uint8

// The suits, in the order of a new deck.
const (
	Clubs Suit = iota + 1
	Spades
	Hearts
	Diamonds
)

// Color returns the colour of s, or 0 if s is not a suit.
func (s Suit) Color() Color {
	switch s {
	case Clubs, Spades:
		return Black
	case Hearts, Diamonds:
		return Red
	}
	return 0
}

// String returns "clubs", "spades", "hearts" or "diamonds".
func (s Suit) String() string {
	return text.EnumName("Suit", s, Clubs, "clubs", "spades", "hearts", "diamonds")
}

// Symbol returns "♣", "♠", "♥" or "♦", or "?" if s is not a suit.
func (s Suit) Symbol() string {
	if s < Clubs || s > Diamonds {
		return "?"
	}
	return [...]string{"♣", "♠", "♥", "♦"}[s-Clubs]
}

// A Color is the colour of a suit. The zero Color is neither of the two.
type Color uint8

// The two colours.
const (
	Black Color = iota + 1
	Red
)

// String returns "black" or "red".
func (c Color) String() string { return text.EnumName("Color", c, Black, "black", "red") }

// String returns the text of c, such as "AS", "TH" or "7D". The zero Card is
// "??", and any other invalid one is "invalid Card".
func (c Card) String() string { return text.Or(c, "invalid Card") }

// AppendText appends the text of c to b. It is an error if c is neither valid
// nor zero.
func (c Card) AppendText(b []byte) ([]byte, error) {
	if c != 0 && !c.IsValid() {
		return b, fmt.Errorf("klondike: invalid card %d", uint8(c))
	}
	return appendCards(b, c), nil
}

func appendCards(b []byte, pile ...Card) []byte {
	for _, c := range pile {
		b = append(b, c.bits().String()...)
	}
	return b
}

// MarshalText returns the text of c, as [Card.AppendText] does.
func (c Card) MarshalText() ([]byte, error) { return c.AppendText(nil) }

// UnmarshalText sets c to the result of [ParseCard].
func (c *Card) UnmarshalText(input []byte) error { return text.Unmarshal(c, input, ParseCard) }

// ParseCard reads a card: a rank of A23456789TJQK and a suit of CSHD, as in "TH".
// "10h" and "10♥" are the same card. It reads "??" as the zero Card.
func ParseCard(input string) (Card, error) { return text.Parse("card", input, readCard) }

func readCard(input string) (Card, error) {
	c, err := cards.Parse(input)
	return Card(c), err
}

// readCards reads cards that are written without a gap.
func readCards(input string) ([]Card, error) {
	pile, err := cards.ParseAll(input)
	return fromBits(pile), err
}

func fromBits(pile []cards.Card) []Card {
	converted := make([]Card, len(pile))
	for i, c := range pile {
		converted[i] = Card(c)
	}
	return converted
}
