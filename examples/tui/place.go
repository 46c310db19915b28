package main

import (
	"slices"

	"github.com/klondike/klondike"
)

// A place is a card's spot on the table, or an empty pile.
type place struct {
	pile  klondike.Pile
	index int    // among the foundations, it counts the suits
	typed string // the pile's key, if the player named no card in it
}

func (m *model) view() klondike.View { return m.shown.View() }

func (m *model) cardAt(p place) klondike.Card {
	if p.pile == klondike.Foundations {
		return m.view().FoundationTop(klondike.Clubs + klondike.Suit(p.index))
	}
	return m.view().At(p.pile, p.index)
}

// settle returns the nearest place in p's pile that the cursor can rest on.
func (m *model) settle(p place) place {
	v := m.view()
	if !slices.Contains(m.piles(), p.pile) {
		p.pile = klondike.Column1
	}
	first, last := v.FaceDown(p.pile), v.Len(p.pile)-1
	switch p.pile {
	case klondike.Foundations:
		first, last = 0, 3
	case klondike.Stock, klondike.Waste:
		first = last
	}
	return place{pile: p.pile, index: max(min(max(p.index, first), last), 0)}
}

// piles lists the piles in the order in which the cursor visits them.
func (m *model) piles() []klondike.Pile {
	piles := []klondike.Pile{klondike.Foundations}
	switch m.shown.Variant().Stock {
	case klondike.WithStock:
		piles = append(piles, klondike.Stock, klondike.Waste)
	case klondike.WithReserve:
		piles = append(piles, klondike.Reserve)
	}
	for p := klondike.Column1; p <= klondike.Column7; p++ {
		piles = append(piles, p)
	}
	return piles
}

// beside returns the top of the next or the previous pile.
func (m *model) beside(p place, step int) place {
	piles := m.piles()
	pile := piles[(slices.Index(piles, p.pile)+step+len(piles))%len(piles)]
	return m.settle(place{pile: pile, index: m.view().Len(pile)})
}

// along returns the next or the previous card of a pile.
func (m *model) along(p place, step int) place {
	p.index += step
	return m.settle(p)
}
