package deals

import (
	"errors"
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

const (
	numColumns = 7
	stockLen   = 24 // in a fresh deal
	deckLen    = 52
	suitLen    = 13
)

// A Deck is the 52 cards, bottom to top. The first 24 are the stock in the order
// in which it is drawn, and DealtAt says where the others go.
type Deck [deckLen]cards.Card

// DealtAt returns the index in a Deck of the card that is dealt to a column and
// a row, both counted from 0.
func DealtAt(column, row int) int { return deckLen - 1 - column*(column+1)/2 - row }

// A Board is a position as another program writes it, fresh or in progress. It
// has each card once. Nothing else is checked, since that depends on the rules.
type Board struct {
	Columns  [numColumns][]cards.Card // bottom to top
	FaceDown [numColumns]int
	Marked   bool         // whether the text says which cards are face down
	Stock    []cards.Card // in the order in which it is drawn
	Waste    []cards.Card // bottom to top
	Home     cards.Set    // on the foundations

	line   int     // where it starts in the text
	source *reader // set on the board that Read returns
}

func (d *Deck) board(line int) *Board {
	b := &Board{Stock: slices.Clone(d[:stockLen]), Marked: true, line: line}
	for column := range numColumns {
		for row := range column + 1 {
			b.Columns[column] = append(b.Columns[column], d[DealtAt(column, row)])
		}
		b.FaceDown[column] = column
	}
	return b
}

// Deck returns the deck that deals b, or says why b is not a fresh deal.
func (b *Board) Deck() (d Deck, err error) {
	switch {
	case b.Home != 0:
		return d, errors.New("there are cards on the foundations")
	case len(b.Waste) > 0:
		return d, errors.New("there are cards on the waste")
	}
	for i, column := range b.Columns {
		if len(column) != i+1 {
			return d, fmt.Errorf("column %d has %d cards, not %[1]d", i+1, len(column))
		}
		if b.Marked && b.FaceDown[i] != i {
			return d, fmt.Errorf("%v in column %d faces the wrong way for a deal", column[min(b.FaceDown[i], i)], i+1)
		}
		for row, c := range column {
			d[DealtAt(i, row)] = c
		}
	}
	copy(d[:], b.Stock)
	return d, nil
}

// same reports whether two boards have the same cards in the same places.
func (b *Board) same(other *Board) bool {
	return slices.EqualFunc(b.Columns[:], other.Columns[:], slices.Equal) && slices.Equal(b.Stock, other.Stock) &&
		slices.Equal(b.Waste, other.Waste) && (!b.Marked || !other.Marked || b.FaceDown == other.FaceDown)
}

func (b *Board) isFresh() bool {
	_, err := b.Deck()
	return err == nil
}

// follows reports whether b could come after another board in one game: its
// face-down cards lie where they did, and its talon keeps its order.
func (b *Board) follows(earlier *Board) bool {
	for i, down := range b.FaceDown {
		hidden := earlier.Columns[i][:earlier.FaceDown[i]]
		if earlier.isFresh() {
			hidden = earlier.Columns[i][:i] // a deal need not mark them
		}
		if down > len(hidden) || !slices.Equal(b.Columns[i][:down], hidden[:down]) {
			return false
		}
	}
	rest := slices.Concat(earlier.Waste, earlier.Stock)
	for _, c := range slices.Concat(b.Waste, b.Stock) {
		at := slices.Index(rest, c)
		if at < 0 {
			return false
		}
		rest = rest[at+1:]
	}
	return true
}

// piles are what a format has found, on the way to a Board.
type piles struct {
	columns      [][]mention // bottom to top
	stock, waste []cards.Card
	home         []cards.Card // all that are on the foundations, or only the top ones
	line         int
}

// A mention is a card as the text has it.
type mention struct {
	card cards.Card
	down bool // it is marked as face down
	up   bool // it is marked as face up
	gap  gap  // what stands between it and the card before
	at   int  // where it starts in its line, in characters
}

func cardsOf(mentions []mention) []cards.Card {
	pile := make([]cards.Card, len(mentions))
	for i, m := range mentions {
		pile[i] = m.card
	}
	return pile
}

func reversed[T any](list []T) []T {
	list = slices.Clone(list)
	slices.Reverse(list)
	return list
}

func (p *piles) board() (*Board, error) {
	if len(p.columns) != numColumns {
		return nil, fmt.Errorf("there are %d columns, want 7", len(p.columns))
	}
	b := &Board{Stock: p.stock, Waste: p.waste, line: p.line}
	// Marks that are all alike say nothing: the writer left them out, or changed the case.
	all := slices.Concat(p.columns...)
	isUp := func(m mention) bool { return !m.down }
	b.Marked = slices.ContainsFunc(all, isUp) && slices.ContainsFunc(all, func(m mention) bool { return m.down })

	var count cards.Census
	for i, column := range p.columns {
		b.Columns[i] = cardsOf(column)
		for row, m := range column {
			count.Add(m.card, fmt.Sprintf("in column %d", i+1))
			if m.down && b.Marked {
				if b.FaceDown[i] != row {
					return nil, fmt.Errorf("%v in column %d is face down, but lies on a card that is face up", m.card, i+1)
				}
				b.FaceDown[i]++
			}
		}
	}
	for _, c := range p.home {
		b.Home |= c.Set() | c.Below()
	}
	for set := b.Home; set != 0; set = set.Rest() {
		count.Add(set.First(), "on the foundations")
	}
	for _, c := range p.stock {
		count.Add(c, "in the stock")
	}
	for _, c := range p.waste {
		count.Add(c, "in the waste")
	}
	return b, count.Check()
}
