package main

import "cmp"

// A layer orders the drawing, so that a card in motion passes over the others.
type layer int

const (
	resting layer = iota
	gliding
	held
)

// animate brings the table one frame nearer to the game. A move, autoplay, the finish,
// undo and redo all change MoveCount, and the table counts towards it.
func (g *game) animate() {
	if g.shown != g.MoveCount() && g.now-g.shownSince >= moveTime {
		g.show(g.shown + cmp.Compare(g.MoveCount(), g.shown))
		g.shownSince = g.now
	}
	if g.table.glide(&g.hand) {
		g.needsPaint = true
	}
}

// catchUp skips the moves that are still to be shown, so that input never waits.
func (g *game) catchUp() { g.show(g.MoveCount()) }

// show sends the cards to where they lie after some moves.
func (g *game) show(moves int) {
	g.shown = moves
	g.table.layOut(g.Spots(moves), g.View().Variant().Stock)
	g.needsPaint = true
}

// glide moves each card a part of the way to its place, or with the hand, and reports whether any moved.
func (t *table) glide(h *hand) (moved bool) {
	for i := range t.cards {
		c := &t.cards[i]
		was := t.shownAt[c.ID]
		next := c.at.Add(was.Sub(c.at).Mul(glideShare - 1).Div(glideShare))
		nextLayer := resting
		switch {
		case h.lifts(i):
			next = c.at.Add(h.at.Sub(h.from))
			nextLayer = held
		case next != c.at:
			nextLayer = gliding
		case c.Index > 0 && t.cards[i-1].layer != resting: // or it would be drawn under the card that it lies on
			nextLayer = gliding
		}
		moved = moved || next != was || nextLayer != c.layer
		t.shownAt[c.ID] = next
		c.layer = nextLayer
	}
	return moved
}
