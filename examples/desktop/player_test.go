package main

import (
	"image"
	"slices"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

var mouse, finger = contactID{isMouse: true}, contactID{touch: 7}

// A player works a game frame by frame, with the mouse or a finger, in the smallest window.
type player struct {
	*game
	t    testing.TB
	with contactID
}

// start opens the game as the program does. With no folder nothing is saved, which is quicker.
func start(t testing.TB, folder string, want wish) player {
	g := must(open(&store{folder: folder}, want))
	t.Cleanup(func() { _ = g.store.wait() }) // before the folder is removed
	g.resize(smallestWindow)
	p := player{g, t, mouse}
	p.rest()
	return p
}

func dealt(t testing.TB, v klondike.Variant, seed string) player {
	return start(t, "", wish{variant: v, seed: seed})
}

func setUp(t testing.TB, position string) player {
	p := dealt(t, klondike.Classic(), "1")
	p.switchTo(&deal{Game: klondike.NewGame(must(klondike.ParseState(position)))})
	p.rest()
	return p
}

func (p player) frame(contacts ...contact) {
	p.follow(contacts)
	p.tick()
}

// rest waits until any search has answered, the cards lie still, and a click would be a new one.
func (p player) rest() {
	if p.answer != nil {
		show := <-p.answer
		p.answer = nil
		show()
	}
	for still := ticks(0); still < doubleClickTime; still++ {
		if p.shown != p.MoveCount() {
			still = 0
		}
		p.frame()
	}
}

// stroke presses at the first point, passes over the others, and lets go.
func (p player) stroke(points ...image.Point) {
	for i, at := range points {
		p.frame(contact{p.with, at, i == 0})
	}
	p.frame()
}

func (p player) click(at image.Point) {
	p.stroke(at)
	p.rest()
}

func (p player) doubleClick(at image.Point) {
	p.stroke(at)
	for range 8 {
		p.frame()
	}
	p.click(at.Add(image.Pt(2, 1)))
}

func (p player) button(label string) image.Point {
	p.t.Helper()
	i := slices.IndexFunc(p.buttons, func(b button) bool { return b.act != nil && strings.HasPrefix(b.label, label) })
	if i < 0 {
		p.t.Fatalf("there is no button %q", label)
	}
	return middle(p.buttons[i].area)
}

func (p player) push(label string) {
	p.t.Helper()
	p.click(p.button(label))
}

func (p player) stock() image.Point { return middle(p.table.target(klondike.Move{})) }

// corner returns a point that shows of a card, even in a tight column.
func (p player) corner(c klondike.Card) image.Point {
	i := slices.IndexFunc(p.table.cards, func(on card) bool { return on.Face == c })
	return p.table.cards[i].at.Add(image.Pt(5, 2))
}

// make makes a move by a drag, or by a click on the stock.
func (p player) make(m klondike.Move) {
	if m.Card == 0 {
		p.click(p.stock())
		return
	}
	p.stroke(p.corner(m.Card), image.Pt(-100, -100), p.table.target(m).Min.Add(image.Pt(9, 6)))
	p.rest()
}

// advance follows the adviser for some moves.
func (p player) advance(moves int) {
	for range moves {
		p.make(must(p.Hint(p.t.Context(), klondike.Effort{Samples: 4})))
	}
}

func (p player) wantState(want klondike.State) {
	p.t.Helper()
	if p.State() != want {
		p.t.Fatalf("the table has %v, want %v; the game says %q", p.State(), want, p.message)
	}
}
