package klondike

import (
	"errors"
	"fmt"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// A Pile is a place where cards lie. The zero Pile is not valid.
type Pile uint8

// The piles. Column n is Pile(n), so a loop can run from Column1 to Column7.
const (
	Column1 Pile = iota + 1
	Column2
	Column3
	Column4
	Column5
	Column6
	Column7
	Stock
	Waste
	Reserve
	// Foundations is all four foundations, since a card's suit says which one
	// it belongs on. Read as a pile, it holds the clubs from the ace up, then
	// the spades, hearts and diamonds.
	Foundations
)

// IsValid reports whether p is one of the piles.
func (p Pile) IsValid() bool { return Column1 <= p && p <= Foundations }

// IsColumn reports whether p is one of the seven columns.
func (p Pile) IsColumn() bool { return Column1 <= p && p <= Column7 }

// A Move takes a card, with any that lie on it, from one pile to another.
// A draw is Move{From: Stock, To: Waste} and a redeal is Move{From: Waste,
// To: Stock}. The zero Move is not valid.
type Move struct {
	Card     Card // the card moved, or the bottom card of the run; zero for a draw or a redeal
	From, To Pile
}

func draw() Move   { return Move{From: Stock, To: Waste} }
func redeal() Move { return Move{From: Waste, To: Stock} }

// IsValid reports whether m has the form of a move, whether or not it is legal
// in any given position.
func (m Move) IsValid() bool {
	if m.Card == 0 {
		return m == draw() || m == redeal()
	}
	return m.Card.IsValid() && m.From.IsValid() && m.From != Stock && m.From != m.To &&
		(m.To.IsColumn() || m.To == Foundations)
}

// Legal returns every legal move once, pointless ones included, in an order
// that never changes:
//
//  1. moves to the foundations, by card;
//  2. moves to columns, by card and then by column;
//  3. the draw or the redeal.
//
// Cards are in the order of <, from the ace of clubs to the king of diamonds.
// A won position has no legal moves.
func (s State) Legal() []Move { return s.AppendLegal(make([]Move, 0, 8)) }

// AppendLegal appends the moves of [State.Legal] to dst. It allocates nothing
// if dst has room.
func (s State) AppendLegal(dst []Move) []Move { return s.appendLegal(dst) }

func (s *State) appendLegal(dst []Move) []Move {
	for set := s.homeward(); set != 0; set = set.Rest() {
		c := Card(set.First())
		dst = append(dst, Move{c, s.places.of(c), Foundations})
	}
	for set := s.movable() & s.wanted(); set != 0; set = set.Rest() {
		c := Card(set.First())
		from, to := s.places.of(c), s.tops.taking(c)
		// A wanted card has at least one column, and seldom a second.
		dst = append(dst, Move{c, from, to.first()})
		for to = to.rest(); to != 0; to = to.rest() {
			dst = append(dst, Move{c, from, to.first()})
		}
	}
	if s.canDraw() {
		return append(dst, draw())
	}
	if s.canRedeal() {
		return append(dst, redeal())
	}
	return dst
}

// Apply returns the position after m, and leaves s as it is. A face-down card
// that m uncovers is turned up.
//
// It accepts exactly the moves that [State.Legal] lists. For any other it
// returns s and a [*MoveError], which matches [ErrIllegalMove] and never
// discloses a hidden card.
func (s State) Apply(m Move) (State, error) {
	err := s.apply(m)
	return s, err
}

// allows reports whether m is legal.
func (s *State) allows(m Move) bool {
	if !m.Card.IsValid() {
		return m == draw() && s.canDraw() || m == redeal() && s.canRedeal()
	}
	if m.From != s.places.of(m.Card) {
		return false
	}
	if m.To == Foundations {
		return m.Card.in(s.homeward())
	}
	return m.To.IsColumn() && m.Card.in(s.movable()) && m.Card.goesOn(s.tops.of(m.To))
}

// apply plays m in place, or changes nothing.
func (s *State) apply(m Move) error {
	switch {
	case !s.allows(m):
		return s.refuse(m)
	case m.Card != 0:
		s.move(m)
	case m.From == Stock:
		s.setWasteLen(min(s.wasteLen+s.rules.draw, s.talonLen))
	default:
		s.setWasteLen(0)
		// With unlimited passes the count stops at 1: see Redeals.
		if s.rules.passes > 0 || s.redeals == 0 {
			s.redeals++
		}
	}
	return nil
}

// move carries a card, and any that lie on it, to another pile.
func (s *State) move(m Move) {
	c, last := m.Card, m.Card
	switch {
	case m.From.IsColumn():
		last = s.takeFromColumn(m.From, m.To, c)
	case m.From == Foundations:
		s.home &^= c.set()
	default:
		s.takeFromTalon(c)
	}
	s.places.set(c, m.To)
	if m.To == Foundations {
		s.home |= c.set()
		s.inRuns &^= c.set()
	} else {
		s.putOnColumn(m.To, c, last)
	}
}

// turnsUp reports whether a legal move uncovers a face-down card.
func (s *State) turnsUp(m Move) bool {
	if !m.From.IsColumn() || s.places.under(m.Card, m.From) != 0 {
		return false
	}
	base := s.bases[m.From-Column1]
	return base.down() > 0 && base.down() == base.len()
}

func (s *State) canDraw() bool { return s.wasteLen < s.talonLen && s.rules.draw > 0 }

// canRedeal holds when all of the stock is in the waste and a pass remains.
func (s *State) canRedeal() bool {
	return s.wasteLen == s.talonLen && s.wasteLen > 0 && s.redeals+1 != s.rules.passes
}

// homeward returns the cards that can go to the foundations: those with
// nothing on them that are next in their suit.
func (s *State) homeward() cards.Set { return s.free & s.home.Next() }

// movable returns the cards that can be picked up to go on a column.
func (s *State) movable() cards.Set {
	set := s.free | s.inRuns
	if !s.rules.locked() && s.home != cards.All {
		set |= s.home.Tops()
	}
	return set
}

// goesOn reports whether a column with this top card takes c: one rank down in
// the other colour, or a king if the column is empty.
func (c Card) goesOn(top Card) bool { return c.fitsOn(top) || top == 0 && c.in(cards.Kings) }

func (s *State) columnTops() cards.Set { return s.free & s.inRuns }

// wanted returns the cards that go on some column.
func (s *State) wanted() cards.Set {
	set := s.columnTops().Children()
	if s.emptyColumns > 0 {
		set |= cards.Kings
	}
	return set
}

// pileLetters has the letter of each pile in the text of a move.
const pileLetters = "1234567swrf"

// String returns the name of p: "column 1" to "column 7", "stock", "waste",
// "reserve" or "foundations".
func (p Pile) String() string {
	if p.IsColumn() {
		return "column " + pileLetters[p-1:p]
	}
	return text.EnumName("Pile", p, Stock, "stock", "waste", "reserve", "foundations")
}

// phrase returns the name of p as it stands in a sentence.
func (p Pile) phrase() string {
	if p.IsColumn() {
		return p.String()
	}
	return "the " + p.String()
}

// readPile reads the letter of a pile that cards are moved from or to.
func readPile(input string) (Pile, error) {
	p := Pile(strings.Index(pileLetters, strings.ToLower(input)) + 1)
	if len(input) != 1 || p == 0 || p == Stock {
		return 0, fmt.Errorf("unknown pile %s: want 1 to 7, w, f or r", text.Quote(input))
	}
	return p, nil
}

// String returns the text of m: "draw", "redeal", or the card and its piles as
// in "7H:2-5", "AS:w-f" and "KC:r-1". If m is not valid it returns
// "invalid Move".
func (m Move) String() string { return text.Or(m, "invalid Move") }

// AppendText appends the text of m to b. The zero Move has the empty text, and
// any other invalid one is an error.
func (m Move) AppendText(b []byte) ([]byte, error) {
	switch {
	case m == Move{}:
		return b, nil
	case m == draw():
		return append(b, "draw"...), nil
	case m == redeal():
		return append(b, "redeal"...), nil
	case !m.IsValid():
		return b, errors.New("klondike: invalid move: " + whyMalformed(m))
	}
	return append(appendCards(b, m.Card), ':', pileLetters[m.From-1], '-', pileLetters[m.To-1]), nil
}

// MarshalText returns the text of m, as [Move.AppendText] does.
func (m Move) MarshalText() ([]byte, error) { return m.AppendText(nil) }

// UnmarshalText sets m to the result of [ParseMove], or to the zero Move if
// input is empty.
func (m *Move) UnmarshalText(input []byte) error {
	return text.Unmarshal(m, input, text.OrZero(ParseMove))
}

// ParseMove reads a move in the form that [Move.String] gives: "draw", "redeal", or
// card:from-to, as in "7H:2-5" and "AS:w-f". The card is the bottom one of the run
// that moves. The piles are 1 to 7, w (waste), f (foundations) and r (reserve).
//
// For the shorter forms that players type, see [View.Command].
func ParseMove(input string) (Move, error) { return text.Parse("move", input, readMove) }

func readMove(input string) (m Move, err error) {
	switch strings.ToLower(input) {
	case "draw":
		return draw(), nil
	case "redeal":
		return redeal(), nil
	}
	card, piles, hasCard := strings.Cut(input, ":")
	from, to, hasPiles := strings.Cut(piles, "-")
	if !hasCard || !hasPiles {
		return m, errors.New("want draw, redeal, or a card and two piles as in 7H:2-5")
	}
	if m.Card, err = readCard(strings.TrimSpace(card)); err != nil {
		return m, err
	}
	if m.From, err = readPile(strings.TrimSpace(from)); err != nil {
		return m, err
	}
	if m.To, err = readPile(strings.TrimSpace(to)); err != nil {
		return m, err
	}
	if !m.IsValid() {
		return m, errors.New(whyMalformed(m))
	}
	return m, nil
}
