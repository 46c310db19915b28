package klondike

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/deals"
)

const (
	numColumns = 7
	maxTalon   = 24 // cards in the stock and waste together, or in the reserve
	maxBase    = 9  // cards beneath a column's top run
)

// A State is a position: the rules in force and where every card lies, hidden
// ones included. [State.View] gives the part that the player may know. Show a player, or a
// fair bot, only the View: At, Top, Find, String, AutoPlay and Stuck all use hidden cards,
// and to try a move with Apply is to see the card that it turns up.
//
// A State is an immutable value without pointers. Two states are == exactly
// when their texts are equal, so a State serves as a map key.
//
// The zero State is not valid. It has no cards and no legal moves.
type State struct {
	// Each position has one representation, which is what makes == work.
	// packed.go has the packed types and the steps that keep them so.

	places places
	tops   tops
	inRuns cards.Set // the top run of each column
	free   cards.Set // column tops, the waste's top, and the reserve
	home   cards.Set // the foundations

	// The waste from bottom to top, then the stock or reserve from top to
	// bottom, then zeros. A draw or a redeal only moves the boundary.
	talon    [maxTalon]Card
	talonLen uint8
	wasteLen uint8

	redeals      uint8
	emptyColumns uint8
	rules        rules
	bases        [numColumns]base
}

// Deal returns the opening position for a seed, which may be any text. The same
// seed gives the same order of cards in every variant, on every platform and in
// every release. The only error is an invalid variant.
func Deal(v Variant, seed string) (State, error) {
	rng := seededAlea(seed, nil)
	d := NewDeck()
	d.shuffle(rng.Float64)
	return deal(v, &d)
}

// DealDeck returns the opening position for a deck. From the top of the deck it
// deals column 1, then all of column 2, and so on. The other 24 cards are moved
// to the stock one at a time, so d[0] is the first to be drawn.
func DealDeck(v Variant, d Deck) (State, error) {
	if err := d.check(); err != nil {
		return State{}, fmt.Errorf("klondike: invalid deck: %w", err)
	}
	return deal(v, &d)
}

func deal(v Variant, d *Deck) (State, error) {
	v, err := v.normal()
	if err != nil {
		return State{}, fmt.Errorf("klondike: invalid variant: %w", err)
	}
	s := State{rules: packRules(v)}
	for p := Column1; p <= Column7; p++ {
		column := make([]Card, 0, maxBase+1)
		for row := range int(p) {
			column = append(column, d[deals.DealtAt(int(p-Column1), row)])
		}
		down := len(column) - 1
		if v.FaceUp {
			down = 0
		}
		for i := int(p - Column1); v.Stock == NoStock && i < maxTalon; i += numColumns {
			column = append(column, d[i])
		}
		s.setColumn(p, column, down)
	}
	if v.Stock != NoStock {
		s.setTalon(d[:maxTalon], 0)
	}
	return s, nil
}

// IsValid reports whether s is a position, which every State but the zero one is.
func (s State) IsValid() bool { return s.rules != rules{} }

// Variant returns the rules of s in normal form.
func (s State) Variant() Variant { return s.rules.variant() }

// Won reports whether all 52 cards are on the foundations.
func (s State) Won() bool { return s.home == cards.All }

// Redeals returns how often the waste has been turned over. With unlimited
// passes the count stops at 1, so that a trip through the stock comes back to
// an equal State.
func (s State) Redeals() int { return int(s.redeals) }

// Len returns the number of cards in p. For [Foundations] it counts all four.
func (s State) Len(p Pile) int { return s.len(p) }

// At returns the card at index i of p, counting from 0 at the bottom, or the
// zero Card if there is none. It gives face-down cards too.
func (s State) At(p Pile, i int) Card { return s.at(p, i) }

// Top returns the last card of p, or the zero Card if p is empty. It gives the stock's
// face-down card too. For the top of one suit's foundation, use [State.FoundationTop].
func (s State) Top(p Pile) Card { return s.top(p) }

// FaceDown returns how many cards at the bottom of p lie face down. For the
// stock that is all of them.
func (s State) FaceDown(p Pile) int {
	switch {
	case p.IsColumn():
		return s.bases[p-Column1].down()
	case p == Stock:
		return s.len(p)
	}
	return 0
}

// FoundationTop returns the top card of a suit's foundation, or the zero Card
// if it is empty.
func (s State) FoundationTop(suit Suit) Card {
	if suit < Clubs || suit > Diamonds {
		return 0
	}
	return Card(s.home.Suit(int(suit - Clubs)).Last())
}

// Find returns the pile that holds c and its index there, even if c lies face down.
// If c or s is not valid, it returns the zero Pile and -1.
func (s State) Find(c Card) (p Pile, index int) { return s.find(c) }

func (s *State) find(c Card) (p Pile, index int) {
	if !c.IsValid() {
		return 0, -1
	}
	switch p = s.places.of(c); {
	case p == 0:
		return 0, -1
	case p.IsColumn():
		return p, s.len(p) - 1 - int(c.Rank()-s.tops.of(p).Rank())
	case p == Foundations:
		for suit := Clubs; suit < c.Suit(); suit++ {
			index += int(s.FoundationTop(suit).Rank())
		}
		return p, index + int(c.Rank()-Ace)
	case p == s.rules.playPile:
		index = slices.Index(s.talon[:], c)
		if index < int(s.wasteLen) {
			return Waste, index
		}
		return s.rules.stockPile(), int(s.talonLen) - 1 - index
	}
	return p.splitBase()
}

func (s *State) len(p Pile) int {
	switch {
	case p.IsColumn():
		n := s.bases[p-Column1].len()
		for c := s.tops.of(p); c != 0; c = s.places.under(c, p) {
			n++
		}
		return n
	case p == Waste:
		return int(s.wasteLen)
	case p == s.rules.stockPile():
		return int(s.talonLen - s.wasteLen)
	case p == Foundations:
		return s.home.Len()
	}
	return 0
}

func (s *State) top(p Pile) Card {
	if p.IsColumn() {
		return s.tops.of(p)
	}
	return s.at(p, s.len(p)-1)
}

func (s *State) at(p Pile, i int) Card {
	switch {
	case i < 0 || i >= s.len(p):
		return 0
	case p == Waste:
		return s.talon[i]
	case p == Stock, p == Reserve:
		return s.talon[int(s.talonLen)-1-i]
	case p == Foundations:
		suit := Clubs
		for ; i >= int(s.FoundationTop(suit).Rank()); suit++ {
			i -= int(s.FoundationTop(suit).Rank())
		}
		return NewCard(Ace+Rank(i), suit)
	}
	if i < s.bases[p-Column1].len() {
		return s.places.baseCard(p, i)
	}
	c := s.tops.of(p)
	for range s.len(p) - 1 - i {
		c = s.places.under(c, p)
	}
	return c
}

func (s *State) appendPile(dst []Card, p Pile) []Card {
	for i := range s.len(p) {
		dst = append(dst, s.at(p, i))
	}
	return dst
}
