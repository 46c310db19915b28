package klondike

import (
	"fmt"
	"slices"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// A Deck is the 52 cards, bottom to top.
type Deck [52]Card

// NewDeck returns an unshuffled deck: ace to king of clubs, then of spades,
// hearts and diamonds.
func NewDeck() Deck {
	var d Deck
	for i := range d {
		d[i] = NewCard(Ace+Rank(i%13), Clubs+Suit(i/13))
	}
	return d
}

// Shuffled returns d shuffled with numbers from r, which is usually a [*Alea]
// or a [*math/rand/v2.Rand]. A nil r stands for the zero Alea.
//
// For i from 51 down to 1, card i is swapped with card floor(r.Float64()*(i+1)).
// NewDeck().Shuffled(NewAlea(seed)) is the deck that [Deal] uses.
func (d Deck) Shuffled(r interface{ Float64() float64 }) Deck {
	if isNil(r) {
		r = new(Alea)
	}
	d.shuffle(r.Float64)
	return d
}

func (d *Deck) shuffle(random func() float64) {
	for i := len(d) - 1; i > 0; i-- {
		// The min keeps a generator that strays from [0, 1) inside the deck.
		j := min(uint(int(random()*float64(i+1))), uint(i))
		d[i], d[j] = d[j], d[i]
	}
}

// IsValid reports whether d holds each of the 52 cards once.
func (d Deck) IsValid() bool { return d.check() == nil }

func (d *Deck) check() error {
	var all cards.Set
	for i, c := range d {
		if !c.IsValid() {
			return fmt.Errorf("index %d holds no card", i)
		}
		all |= c.set()
	}
	if all == cards.All {
		return nil
	}
	var count cards.Census
	for i, c := range d {
		count.Add(c.bits(), fmt.Sprintf("at index %d", i))
	}
	return count.Check()
}

// A DeckFormat is a way of writing a deal. [ParseDeck] reads them all, and
// docs/formats.md in the repository defines them.
type DeckFormat uint8

// The formats.
const (
	DeckCards      DeckFormat = iota // this package's own: 52 cards, bottom to top
	DeckDigits                       // the 156 digits of Klondike-Solver and MinimalKlondike
	DeckPySol                        // a Talon: line and seven columns
	DeckSolvitaire                   // JSON with "tableau piles" and "stock"
)

// String returns "cards", "digits", "pysol" or "solvitaire".
func (f DeckFormat) String() string {
	return text.EnumName("DeckFormat", f, DeckCards, "cards", "digits", "pysol", "solvitaire")
}

// digitSuits has the suits in the order in which DeckDigits numbers them from 1.
const digitSuits = "CDHS"

// digitOrder returns the indexes of a Deck in the order of DeckDigits: the
// tableau row by row, then the stock as it is drawn.
func digitOrder() (order []int) {
	for row := range numColumns {
		for column := row; column < numColumns; column++ {
			order = append(order, dealtAt(column, row))
		}
	}
	for i := range maxTalon {
		order = append(order, i)
	}
	return order
}

// Text writes d in a format, without a final newline. It is an error if either
// is not valid.
func (d Deck) Text(f DeckFormat) (string, error) {
	if err := d.check(); err != nil {
		return "", fmt.Errorf("klondike: invalid deck: %w", err)
	}
	switch f {
	case DeckCards:
		return joinCards(d[:], " ", Card.String), nil
	case DeckDigits:
		var b []byte
		for _, i := range digitOrder() {
			b = fmt.Appendf(b, "%02d%d", d[i].Rank(), strings.IndexByte(digitSuits, d[i].String()[1])+1)
		}
		return string(b), nil
	case DeckPySol:
		hidden := func(c Card) string { return "<" + c.String() + ">" }
		return "Talon: " + joinCards(d[:maxTalon], " ", Card.String) + "\n" +
			strings.Join(d.columns(" ", hidden, Card.String), "\n"), nil
	case DeckSolvitaire:
		shown := func(c Card) string { return `"` + c.Rank().String() + c.String()[1:] + `"` }
		hidden := func(c Card) string { return `"` + c.Rank().String() + strings.ToLower(c.String()[1:]) + `"` }
		slices.Reverse(d[:maxTalon])
		return fmt.Sprintf("{\n  \"tableau piles\": [\n    [%s]\n  ],\n  \"stock\": [%s]\n}",
			strings.Join(d.columns(", ", hidden, shown), "],\n    ["), joinCards(d[:maxTalon], ", ", shown)), nil
	}
	return "", fmt.Errorf("klondike: invalid deck format %d", uint8(f))
}

// columns writes each column that d deals, from the bottom up.
func (d *Deck) columns(separator string, hidden, shown func(Card) string) (columns []string) {
	for column := range numColumns {
		var input string
		for row := range column {
			input += hidden(d[dealtAt(column, row)]) + separator
		}
		columns = append(columns, input+shown(d[dealtAt(column, column)]))
	}
	return columns
}

func joinCards(pile []Card, separator string, write func(Card) string) string {
	words := make([]string, len(pile))
	for i, c := range pile {
		words[i] = write(c)
	}
	return strings.Join(words, separator)
}

// String returns the text of d in the format [DeckCards], or "invalid Deck".
func (d Deck) String() string { return text.Or(d, "invalid Deck") }

// AppendText appends the text of d to b. The zero Deck has the empty text, and
// any other invalid one is an error.
func (d Deck) AppendText(b []byte) ([]byte, error) {
	if d == (Deck{}) {
		return b, nil
	}
	input, err := d.Text(DeckCards)
	return append(b, input...), err
}

// MarshalText returns the text of d, as [Deck.AppendText] does.
func (d Deck) MarshalText() ([]byte, error) { return d.AppendText(nil) }

// UnmarshalText sets d to the result of [ParseDeck], or to the zero Deck if
// input is empty.
func (d *Deck) UnmarshalText(input []byte) error {
	return text.Unmarshal(d, input, text.OrZero(ParseDeck))
}
