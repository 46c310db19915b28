package main

import (
	"image"
	"slices"

	"github.com/klondike/klondike"
)

// A hand is the card that the mouse or a finger has pressed on.
type hand struct {
	card      card // zero if the hand is empty
	index     int  // of the card in the table's cards
	by        contactID
	from, at  image.Point // where the pointer was pressed, and where it is
	pressedAt ticks
	strayed   bool // it has gone too far for a click
	isRepeat  bool // the press is the second half of a double click
}

// A click is where and when the last press began that did something.
type click struct {
	at   image.Point
	time ticks
}

func (h *hand) isEmpty() bool { return !h.card.Pile.IsValid() }

// lifts reports whether the card at an index of the table's cards follows the pointer.
func (h *hand) lifts(index int) bool { return h.index <= index && index < h.index+h.card.Lifts }

// follow turns the contacts of one frame into presses, moves and releases. While one
// finger holds a card, the others are ignored.
func (g *game) follow(contacts []contact) {
	if !g.hand.isEmpty() {
		i := slices.IndexFunc(contacts, func(c contact) bool { return c.id == g.hand.by && !c.began })
		if i >= 0 {
			g.move(contacts[i].at)
		} else {
			g.release()
		}
	}
	for _, c := range contacts {
		if c.began && g.hand.isEmpty() {
			g.press(c)
		}
	}
}

func (g *game) press(c contact) {
	t := &g.table
	// The second half of a double click must not act on whatever the first half has put there.
	isRepeat := g.now-g.lastClick.time < doubleClickTime && isNear(c.at, g.lastClick.at, t.px(doubleClickSlip))
	if i := slices.IndexFunc(g.buttons, func(b button) bool { return c.at.In(b.area) }); i >= 0 {
		if b := g.buttons[i]; b.enabled && (b.repeats || !isRepeat) {
			g.lastClick = click{c.at, g.now}
			b.act()
		}
		return
	}
	switch {
	case g.menu != nil:
	case isRepeat && g.shown != g.MoveCount(): // or a double click would cut autoplay short
	case t.pileUnder(c.at) == klondike.Stock:
		if !isRepeat { // a click on the stock is never noted as lastClick, so each one draws
			g.play(g.View().TapStock())
		}
	default:
		// The player means the card that is on show, unless autoplay has already taken it.
		onShow := t.cardUnder(c.at)
		g.catchUp()
		i := slices.IndexFunc(t.cards, func(now card) bool { return now.ID == onShow.ID && now.Pile == onShow.Pile })
		if i >= 0 {
			g.hand = hand{card: t.cards[i], index: i, by: c.id, from: c.at, at: c.at, pressedAt: g.now, isRepeat: isRepeat}
		}
	}
}

func (g *game) move(at image.Point) {
	g.hand.at = at
	if !isNear(at, g.hand.from, g.table.px(clickSlip)) {
		g.hand.strayed = true
	}
}

func (g *game) release() {
	h := g.hand
	g.hand = hand{}
	switch {
	case h.strayed:
		g.drop(h)
	case !h.isRepeat:
		g.lastClick = click{h.from, h.pressedAt}
		g.play(g.tapped(h.card.Face))
	}
}

// tapped returns the move that a click on a card makes: the hint's, or else the most useful.
func (g *game) tapped(c klondike.Card) (klondike.Move, error) {
	moves, err := g.View().Tap(c)
	if err != nil {
		return klondike.Move{}, err
	}
	if slices.Contains(moves, g.litMove()) {
		return g.litMove(), nil
	}
	return moves[0], nil
}

// drop plays a card on the pile under its middle, or if it does not go there, on the pile under the pointer.
func (g *game) drop(h hand) {
	t := &g.table
	to := t.pileUnder(middle(t.cardAt(h.card.at)).Add(h.at.Sub(h.from)))
	if m, err := g.View().Drag(h.card.Face, to); err == nil {
		g.play(m, nil)
		return
	}
	to = t.pileUnder(h.at)
	if to != h.card.Pile && (to.IsColumn() || to == klondike.Foundations) { // anywhere else, the card just goes back
		g.play(g.View().Drag(h.card.Face, to))
	}
}

func isNear(a, b image.Point, distance int) bool {
	d := a.Sub(b)
	return d.X*d.X+d.Y*d.Y <= distance*distance
}

func middle(r image.Rectangle) image.Point { return r.Min.Add(r.Max).Div(2) }
