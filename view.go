package klondike

import (
	"errors"
	"fmt"
	"math/bits"
	"math/rand/v2"
	"strings"

	"github.com/klondike/klondike/internal/cards"
)

// A View is what a player with a perfect memory knows of a position: the
// face-up tableau, the foundations, the reserve, the whole waste, and the stock
// once it has been redealt. It holds no trace of any other card, so states that
// differ only in those have == views. It reads like a [State], with the zero
// Card for each unknown one, and has the same legal moves.
//
// A view from [Game.View] or [View.Knowing] may also know cards that lie face
// down. They stay face down: At and Find give them, and FaceDown counts them.
//
// A view hides cards only while the seed is secret and cannot be guessed: the
// seven opening cards are enough to find a seed that is a small number or a
// date. A seed, the text of a State and a saved [Game] disclose everything.
//
// The zero View is not valid. It has no cards and no legal moves.
type View struct {
	s State // with zeros for the unknown cards
}

// View returns the player's side of s. It knows no face-down card: for those that
// a player has seen before an undo, use [Game.View].
func (s State) View() View {
	v := View{s}
	if s.rules.flags&faceUp == 0 {
		v.s.places.clearBases()
		for i, b := range s.bases {
			for p, index := Column1+Pile(i), b.down(); index < b.len(); index++ { // only set-up positions have such cards
				v.s.places.set(s.places.baseCard(p, index), inBase(p, index))
			}
		}
	}
	if !s.stockSeen() {
		for _, c := range s.talon[s.wasteLen:s.talonLen] {
			if c != 0 { // as it is already, if s is that of a view
				v.s.places.set(c, 0)
			}
		}
		clear(v.s.talon[s.wasteLen:])
	}
	return v
}

// viewKnowing returns the view that knows some face-down cards as well.
func (s State) viewKnowing(known cards.Set) View {
	v := s.View()
	for set := known; set != 0; set = set.Rest() {
		v.s.places.set(Card(set.First()), s.places.of(Card(set.First())))
	}
	for i, c := range s.talon {
		if c.in(known) {
			v.s.talon[i] = c
		}
	}
	return v
}

func (s *State) stockSeen() bool { return s.redeals > 0 || s.rules.playPile != Waste }

// IsValid reports whether v is the view of a position, which every View but the
// zero one is.
func (v View) IsValid() bool { return v.s.IsValid() }

// Variant returns the rules in normal form.
func (v View) Variant() Variant { return v.s.Variant() }

// Won reports whether all 52 cards are on the foundations.
func (v View) Won() bool { return v.s.Won() }

// Redeals is [State.Redeals] for a view.
func (v View) Redeals() int { return v.s.Redeals() }

// Len returns the number of cards in p, known or not.
func (v View) Len(p Pile) int { return v.s.len(p) }

// At returns the card at index i of p, counting from 0 at the bottom, or the
// zero Card if there is none or the player does not know it.
//
// A known card may lie face down: in the stock after a redeal, and in any pile after an
// undo. To draw the table, use [Game.Spots], which has no face for such a card.
func (v View) At(p Pile, i int) Card { return v.s.at(p, i) }

// Top returns the last card of p, or the zero Card if p is empty or the player
// does not know it. The top card of the stock lies face down, even when it is known.
func (v View) Top(p Pile) Card { return v.s.top(p) }

// FaceDown is [State.FaceDown] for a view.
func (v View) FaceDown(p Pile) int { return v.s.FaceDown(p) }

// FoundationTop is [State.FoundationTop] for a view.
func (v View) FoundationTop(suit Suit) Card { return v.s.FoundationTop(suit) }

// Find returns the pile that holds c and its index there, or the zero Pile and
// -1 if the player does not know where c is.
func (v View) Find(c Card) (p Pile, index int) { return v.s.find(c) }

// Legal is [State.Legal] for a view.
func (v View) Legal() []Move { return v.s.Legal() }

// AppendLegal is [State.AppendLegal] for a view.
func (v View) AppendLegal(dst []Move) []Move { return v.s.appendLegal(dst) }

// AppendUseful appends the legal moves of v to dst, in their order, less those
// that can never matter. A position that can be won can be won by useful moves
// alone. It allocates nothing if dst has room. Useful moves can still go round in
// circles, so for playouts use [View.AppendLines].
//
// Left out are: a king that would only go from one empty column to another; a
// move to an empty column other than the first; part of a run, unless the card
// that it uncovers can go to its foundation; and taking a card off a foundation
// that no other can need (see [State.AutoPlay]).
func (v View) AppendUseful(dst []Move) []Move {
	s := &v.s
	var room [64]Move
	for _, m := range s.appendLegal(room[:0]) {
		if !m.To.IsColumn() || s.useful(m) {
			dst = append(dst, m)
		}
	}
	return dst
}

// useful judges a legal move to a column. docs/solver.md has the proofs, as
// rules 1 and 12.
func (s *State) useful(m Move) bool {
	switch {
	case m.To != s.tops.taking(m.Card).first() && m.Card.in(cards.Kings):
		return false
	case m.From == Foundations:
		return !m.Card.in(s.home.Spent(false))
	case !m.From.IsColumn():
		return true
	}
	if parent := s.places.under(m.Card, m.From); parent != 0 {
		return parent.in(s.home.Next())
	}
	return !m.Card.in(cards.Kings) || s.bases[m.From-Column1].len() > 0
}

// unknown returns the cards that v hides.
func (v *View) unknown() (set cards.Set) {
	for c := NewCard(Ace, Clubs); c.IsValid(); c++ {
		if v.s.places.of(c) == 0 {
			set |= c.set()
		}
	}
	return set
}

// Sample imagines the hidden cards. It returns a State that has every card which v knows
// in its place, face up or face down, and the unknown cards in a uniformly random order.
// The [State.View] of the result is v, unless v remembers face-down cards: no State does.
//
// It allocates nothing. A nil src stands for the zero Alea, and the zero View
// gives the zero State.
func (v View) Sample(src rand.Source) State {
	if isNil(src) {
		src = new(Alea)
	}
	var room Deck
	pool := room[:0]
	for set := v.unknown(); set != 0; set = set.Rest() {
		pool = append(pool, Card(set.First()))
	}
	s := v.s
	take := func(p Pile) Card {
		i, last := below(src, len(pool)), len(pool)-1
		c := pool[i]
		pool[i], pool = pool[last], pool[:last]
		s.places.set(c, p)
		return c
	}
	for p := Column1; p <= Column7; p++ {
		for i := range s.bases[p-Column1].down() {
			if v.s.places.baseCard(p, i) == 0 {
				take(inBase(p, i))
			}
		}
	}
	for i, c := range s.talon[:s.talonLen] {
		if c == 0 {
			s.talon[i] = take(Waste)
		}
	}
	return s
}

// below returns a number from 0 to n-1. Its bias is below 2^-58, and unlike
// rejection it cannot loop on a poor source.
func below(src rand.Source, n int) int {
	i, _ := bits.Mul64(src.Uint64(), uint64(n))
	return int(i)
}

// Board returns a picture of v in plain ASCII, for a terminal or a log. Each
// line ends with a newline. A face-down card is "##", or is in lower case if it is
// known. An empty pile is "--", and the waste shows up to three cards, with the
// playable one last.
//
// The picture is for people and may change. [View.String] is the form to store.
func (v View) Board() string {
	if !v.IsValid() {
		return "invalid View\n"
	}
	lines := []string{"Foundations"}
	for suit := Clubs; suit <= Diamonds; suit++ {
		lines[0] += " " + cardOr(v.FoundationTop(suit), "--")
	}
	switch variant := v.Variant(); variant.Stock {
	case WithStock:
		line := fmt.Sprintf("Stock %d  Waste%s", v.Len(Stock), v.row(Waste, max(0, v.Len(Waste)-3)))
		if variant.Passes > 0 {
			line += fmt.Sprintf("  Pass %d of %d", v.Redeals()+1, variant.Passes)
		}
		lines = append(lines, line)
	case WithReserve:
		lines = append(lines, "Reserve"+v.row(Reserve, 0))
	}
	lines = append(lines, "", " 1   2   3   4   5   6   7")
	for i := 0; ; i++ {
		var line string
		for p := Column1; p <= Column7; p++ {
			switch {
			case i < v.FaceDown(p):
				line += strings.ToLower(cardOr(v.At(p, i), "##")) + "  "
			case i < v.Len(p):
				line += v.At(p, i).String() + "  "
			case i == 0:
				line += "--  "
			default:
				line += "    "
			}
		}
		line = strings.TrimRight(line, " ")
		if line == "" {
			return strings.Join(lines, "\n") + "\n"
		}
		lines = append(lines, line)
	}
}

// row lists the cards of p from an index up, each after a space.
func (v View) row(p Pile, from int) string {
	if v.Len(p) == 0 {
		return " --"
	}
	var row string
	for i := from; i < v.Len(p); i++ {
		row += " " + v.At(p, i).String()
	}
	return row
}

func cardOr(c Card, none string) string {
	if c == 0 {
		return none
	}
	return c.String()
}

func errZeroView() error {
	return errors.New("klondike: invalid View: the zero View is not a position")
}
