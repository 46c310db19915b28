package main

import (
	"image"

	"github.com/klondike/klondike"
)

// A table says where everything lies in the window, in pixels.
type table struct {
	size        image.Point // of the window
	card        image.Point // the size of a card
	left, pitch int         // where column 1 starts, and how far apart the columns are
	slots       []slot
	spots       []spot           // each pile from the bottom up
	shownAt     [256]image.Point // by card: where it is on its way to its spot
}

// A slot is the place of a pile.
type slot struct {
	pile klondike.Pile
	at   image.Point
	mark string // shown while the pile is empty
}

// A spot is the place of a card.
type spot struct {
	id     klondike.Card // only to follow the card from spot to spot: never draw it
	face   klondike.Card // zero if the card lies face down
	pile   klondike.Pile
	at     image.Point
	height height
}

// A height orders the drawing, so that a card in motion passes over the others.
type height int

const (
	resting height = iota
	gliding
	held
)

// grid returns a point in a column, counted from 0, and some hundredths of a card's width from the top.
func (t *table) grid(column, down int) image.Point {
	return image.Pt(t.left+column*t.pitch, down*t.card.X/100)
}

func (t *table) cardAt(at image.Point) image.Rectangle { return image.Rectangle{at, at.Add(t.card)} }

// layOut gives every card its spot.
func (t *table) layOut(g *klondike.Game) {
	const topRow, bottomRow, messageHeight = 75, 235, 75 // in hundredths of a card's width
	s, first := g.State(), 0
	if s.Variant().Stock == klondike.WithReserve {
		first = -2 // the reserve lies in two more columns, on the left
	}
	width := max(min(t.size.X*88/100/(7-first), t.size.Y*100/760), 1)
	t.card, t.pitch = image.Pt(width, width*7/5), min(t.size.X/(7-first), width*7/5)
	t.left = (t.size.X - width - (6+first)*t.pitch) / 2
	t.slots, t.spots = t.slots[:0], t.spots[:0]

	// stack lays some cards of a pile from a point. Each face-up card moves the next on by a step.
	stack := func(p klondike.Pile, from, to int, at, step image.Point) {
		for i := from; i < to; i++ {
			if c := s.At(p, i); i < s.FaceDown(p) {
				t.spots, at = append(t.spots, spot{id: c, pile: p, at: at}), at.Add(step.Div(3))
			} else {
				t.spots, at = append(t.spots, spot{id: c, face: c, pile: p, at: at}), at.Add(step)
			}
		}
	}
	// hang is stack for a column, which closes up to fit the window.
	hang := func(p klondike.Pile, from, to int, at image.Point) {
		room := t.size.Y - at.Y - t.card.Y - width*messageHeight/100
		thirds := max(3*(to-from-1)-2*s.FaceDown(p), 1) // of a step
		stack(p, from, to, at, image.Pt(0, min(width*36/100, 3*room/thirds)))
	}

	if s.Variant().Stock == klondike.WithStock {
		waste := s.Len(klondike.Waste)
		fan := waste - min(g.Fanned(), 3)
		t.slots = append(t.slots, slot{klondike.Stock, t.grid(0, topRow), "○"})
		stack(klondike.Stock, 0, s.Len(klondike.Stock), t.grid(0, topRow), image.Point{})
		stack(klondike.Waste, 0, fan, t.grid(1, topRow), image.Point{})
		stack(klondike.Waste, fan, waste, t.grid(1, topRow), image.Pt(width*56/100, 0))
	}
	reserve := s.Len(klondike.Reserve)
	hang(klondike.Reserve, 0, min(reserve, 12), t.grid(-2, topRow))
	hang(klondike.Reserve, 12, reserve, t.grid(-1, topRow))
	for suit, from := klondike.Clubs, 0; suit <= klondike.Diamonds; suit++ {
		at, to := t.grid(3+int(suit-klondike.Clubs), topRow), from+int(s.FoundationTop(suit).Rank())
		t.slots = append(t.slots, slot{klondike.Foundations, at, suit.Symbol()})
		stack(klondike.Foundations, from, to, at, image.Point{})
		from = to
	}
	for p := klondike.Column1; p <= klondike.Column7; p++ {
		at := t.grid(int(p-klondike.Column1), bottomRow)
		t.slots = append(t.slots, slot{pile: p, at: at})
		hang(p, 0, s.Len(p), at)
	}
}

// glide moves each card a part of the way to its spot, or with the hand, and reports whether any moved.
func (t *table) glide(h hand) (moved bool) {
	var below spot
	for i := range t.spots {
		s, at := &t.spots[i], &t.shownAt[t.spots[i].id]
		// A pile keeps its order, so a card is never lower than the card that it lies on.
		if s.height = resting; s.pile == below.pile && s.pile != klondike.Reserve {
			s.height = below.height
		}
		next := s.at.Add(at.Sub(s.at).Mul(3).Div(4))
		if h.dragging && (s.id == h.card || s.height == held && s.pile.IsColumn()) {
			s.height, next = held, s.at.Add(h.at.Sub(h.from))
		} else if next != s.at {
			s.height = max(s.height, gliding)
		}
		moved = moved || next != *at
		*at, below = next, *s
	}
	return moved
}
