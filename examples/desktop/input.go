package main

import (
	"image"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
	"github.com/klondike/klondike"
)

// A button lies above a column, and has a key.
type button struct {
	label   string
	key     ebiten.Key
	enabled func(*game) bool
	act     func(*game)
}

var buttons = []button{
	{"Undo (U)", ebiten.KeyU, (*game).CanUndo, func(g *game) { g.Undo(); g.changed() }},
	{"Redo (E)", ebiten.KeyE, (*game).CanRedo, func(g *game) { g.Redo(); g.changed() }},
	{"Hint (H)", ebiten.KeyH, (*game).goesOn, (*game).askForHint},
	{"Restart (R)", ebiten.KeyR, (*game).CanUndo, func(g *game) { g.Restart(); g.changed() }},
	{"New (N)", ebiten.KeyN, func(*game) bool { return true }, (*game).newDeal},
	{"Finish (F)", ebiten.KeyF, func(g *game) bool { return g.canFinish }, func(g *game) { g.AutoFinish(); g.changed() }},
}

// A hand is what the pointer has pressed on. Input goes by the spots, and so never waits for a card to land.
type hand struct {
	card     klondike.Card // zero if the hand is empty
	pile     klondike.Pile
	middle   image.Point // of the card's spot
	from, at image.Point // where the pointer was pressed, and where it is
	dragging bool
}

func (g *game) listen() {
	at := image.Pt(ebiten.CursorPosition())
	if inpututil.IsMouseButtonJustPressed(ebiten.MouseButtonLeft) {
		g.press(at)
	}
	g.move(at)
	if inpututil.IsMouseButtonJustReleased(ebiten.MouseButtonLeft) {
		g.release()
	}
	for _, b := range buttons {
		if inpututil.IsKeyJustPressed(b.key) && b.enabled(g) {
			b.act(g)
		}
	}
}

func (g *game) press(at image.Point) {
	t := &g.table
	for i, b := range buttons {
		if at.In(t.button(i)) && b.enabled(g) {
			b.act(g)
		}
	}
	if t.pileAt(at) == klondike.Stock {
		g.play(g.View().TapStock())
		return
	}
	for _, s := range slices.Backward(t.spots) {
		if at.In(t.cardAt(s.at)) {
			g.hand = hand{card: s.face, pile: s.pile, middle: s.at.Add(t.card.Div(2)), from: at, at: at}
			return
		}
	}
}

// move turns a press into a drag, once the pointer has gone further than a click would slip.
func (g *game) move(at image.Point) {
	slip := image.Rectangle{g.hand.from, g.hand.from}.Inset(-g.table.card.X / 10)
	g.hand.at = at
	g.hand.dragging = g.hand.dragging || g.hand.card != 0 && !at.In(slip)
}

func (g *game) release() {
	h := g.hand
	g.hand = hand{}
	switch to := g.table.pileAt(h.middle.Add(h.at.Sub(h.from))); {
	case h.card == 0:
	case !h.dragging:
		if moves, err := g.View().Tap(h.card); err != nil {
			g.play(klondike.Move{}, err)
		} else {
			g.play(moves[0], nil)
		}
	case to.IsValid() && to != h.pile: // anywhere else, the card just goes back
		g.play(g.View().Drag(h.card, to))
	}
}

func (t *table) button(i int) image.Rectangle {
	return image.Rectangle{t.grid(i, 12), t.grid(i+1, 58).Sub(image.Pt(t.card.X/12, 0))}
}

// pileAt returns the pile that has a point in or near its slot, or below it for a column, or else zero.
func (t *table) pileAt(at image.Point) klondike.Pile {
	for _, s := range t.slots {
		area, margin := t.cardAt(s.at), (t.pitch-t.card.X+1)/2
		area.Min.X, area.Max.X = area.Min.X-margin, area.Max.X+margin
		if s.pile.IsColumn() {
			area.Max.Y = t.size.Y
		}
		if at.In(area) {
			return s.pile
		}
	}
	return 0
}
