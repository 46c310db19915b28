package klondike

import (
	"errors"
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/deals"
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

// A DeckFormat is a way of writing a deal. [Deck.Text] writes each, and [ParseDeck]
// reads them all.
//
//   - DeckCards is the 52 cards of the [Deck]. [DealDeck] says how they are dealt.
//   - DeckDigits has three digits for each card: the rank, 01 to 13, and the suit, 1 to
//     4 for clubs, diamonds, hearts and spades. The tableau comes first, row by row, and
//     then the stock in drawing order.
//   - DeckPySol has a "Talon:" line in drawing order, and then a line for each column,
//     with its face-down cards in angle brackets.
//   - DeckSolvitaire is JSON with "tableau piles" and a "stock" that is drawn from its
//     end. A suit in lower case marks a face-down card.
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

// Text writes d in a format, without a final newline. It is an error if either
// is not valid.
func (d Deck) Text(f DeckFormat) (string, error) {
	if err := d.check(); err != nil {
		return "", fmt.Errorf("klondike: invalid deck: %w", err)
	}
	var deck deals.Deck
	for i, c := range d {
		deck[i] = c.bits()
	}
	switch f {
	case DeckCards:
		return deck.Plain(), nil
	case DeckDigits:
		return deck.Digits(), nil
	case DeckPySol:
		return deck.PySol(), nil
	case DeckSolvitaire:
		return deck.Solvitaire(), nil
	}
	return "", fmt.Errorf("klondike: invalid deck format %d", uint8(f))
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

// ParseDeck reads a deal, and returns the deck from which [DealDeck] lays it out.
//
// It reads every [DeckFormat], the boards that Klondike-Solver and MinimalKlondike
// print, and the name of another program's numbered deal. Those deals never change:
//
//	pysolfc:11982         1 to 10²⁰, and ms1 to ms8589934591
//	greenfelt:123         1 to 4294967295, except 2147483647 and 4294967294
//	klondike-solver:8721  any 32-bit signed number but -1
//	solvitaire:5          the same
//
// A space or # may stand for the colon, and the web address of a Green Felt deal for
// its name. Green Felt's deals follow MinimalKlondike's shuffle, and have not been
// compared with the site.
//
// It takes a deal as people save and paste it. It passes over:
//
//   - blank and wrapped lines, and separators such as commas, quotes or brackets;
//   - a label such as "Deal:", comments after # or //, and titles that could not be
//     part of a deal;
//   - face-down marks that are absent, or on every card;
//   - the rest of a command line around a deal's digits, whose moves are not played;
//   - an empty waste, empty foundations, and a second copy of the same deal.
//
// A wrong deal is worse than none, so it refuses, and names the cause:
//
//   - a short deal, a repeated card, or ## in place of a hidden card;
//   - two different deals;
//   - 52 cards that could be either a deck or piles; piles need a "Talon:" label;
//   - a game in progress, which is for [ImportState].
func ParseDeck(input string) (Deck, error) {
	return text.ParseLines("deal", input, func(input string) (Deck, error) {
		if _, err := ParseState(input); err == nil {
			return Deck{}, errors.New("this is a position in the package's own notation: ParseState reads it, and State.Deck gives the deck of a fresh one")
		}
		board, err := deals.Read(input)
		if err != nil {
			return Deck{}, err
		}
		deck, err := board.Deck()
		if err != nil {
			return Deck{}, fmt.Errorf("%w: this is a game in progress, which ImportState reads", err)
		}
		return Deck(fromBits(deck[:])), nil
	})
}

// ImportState reads a game of a variant from whatever people paste: a game in
// progress as Klondike-Solver or MinimalKlondike prints it, or in the layouts that
// PySol's solvers and Solvitaire read; any deal that [ParseDeck] reads; or a
// position that [ParseState] does. Of a replay it gives the last board.
//
// Every card must be given, hidden or not, so Solvitaire's own printout, which has
// ## for hidden cards, is refused. If Solvitaire's JSON fits both orders of the
// columns, they are read from 1 to 7.
//
// A text may state its draw count. If v draws another number, the text is refused, and the
// error quotes the words. ParseDeck still reads its deck. A solver's flag, such as /DC 3 or -D 3,
// states any count, and Green Felt's page klondike3 states 3. Elsewhere a count is stated by "draw"
// or "turn" and then the whole word 1, 3, one or three, before the deal's first card or on one of its
// own lines. Punctuation and "count" may come between, as in "draw_count=3". If the text states
// several counts, a flag overrules "draw", and "draw" overrules "turn". Among equals, v may match any.
//
// MinimalKlondike's diagram is read only if the position prints as the same rows, cell for cell.
// If its blank lines are evenly spaced but for one gap, the tableau ends at that gap. A blank line
// after the last row counts only if the rows alone leave a doubt. A fresh deal needs no spacing.
//
// Other programs do not write how often the waste has been turned over, so such a
// game is taken to be in its first pass.
func ImportState(v Variant, input string) (State, error) {
	v, err := v.normal()
	if err != nil {
		return State{}, fmt.Errorf("klondike: invalid variant: %w", err)
	}
	return text.ParseLines("game", input, func(input string) (State, error) {
		s, ownErr := readPosition(text.Unwrap(input), false)
		switch {
		case ownErr == nil && s.Variant() != v:
			return State{}, fmt.Errorf("the position is of variant %v, not %v", s.Variant(), v)
		case ownErr == nil:
			return s, nil
		}
		board, err := deals.Read(input)
		if err != nil && looksLikePosition(input) {
			return State{}, ownErr
		}
		if err != nil {
			return State{}, err
		}
		agrees := func(s deals.Statement) bool { return s.Draw == v.Draw }
		if stated := board.Statements(); len(stated) > 0 && !slices.ContainsFunc(stated, agrees) {
			return State{}, fmt.Errorf("the text says %s, so it is for draw %d, not for variant %v: choose rules that draw %[2]d, such as draw%[2]d",
				text.Quote(stated[0].Words), stated[0].Draw, v)
		}
		if deck, err := board.Deck(); err == nil {
			return DealDeck(v, Deck(fromBits(deck[:])))
		}
		return boardState(v, board)
	})
}

// Deck returns the deck from which [DealDeck] lays out s, so that a deal can be
// written for other programs. It is an error unless s is an opening position,
// such as [Game.Start] usually is.
func (s State) Deck() (Deck, error) {
	// Dealing a known deck shows which index goes where.
	known := NewDeck()
	pattern, _ := deal(s.Variant(), &known) // the variant of any State is valid
	var d Deck
	for i, c := range known {
		d[i] = s.at(pattern.find(c))
	}
	if again, err := DealDeck(s.Variant(), d); err != nil || again != s {
		return Deck{}, errors.New("klondike: the State has no deck: it is not an opening position")
	}
	return d, nil
}
