package main

import (
	"cmp"
	"fmt"
	"image"
)

// A button acts on a press, or on its key. One without an act is only a caption.
type button struct {
	label   string
	key     rune // a capital letter, or zero
	act     func()
	enabled bool
	repeats bool // it acts twice on a double click
	isOffer bool // it is gold, and lies beside the message
	area    image.Rectangle
}

const undoKey, redoKey = 'U', 'E'

// placeButtons makes the buttons that the position and the window call for.
func (g *game) placeButtons() {
	g.buttons = nil
	g.addRow(0, g.table.em(toolbarHeight),
		button{label: "Undo", key: undoKey, act: g.undo, enabled: g.CanUndo(), repeats: true},
		button{label: "Redo", key: redoKey, act: g.redo, enabled: g.CanRedo(), repeats: true},
		button{label: "Hint", key: 'H', act: g.askForHint, enabled: g.goesOn() && g.menu == nil},
		button{label: "Restart", key: 'R', act: g.restart, enabled: g.PlayerMoveCount() > 0},
		button{label: "New", key: 'N', act: func() { g.dealAnew(g.View().Variant()) }, enabled: true},
		button{label: "Games", key: 'G', act: g.toggleMenu, enabled: true},
		button{label: fmt.Sprintf("Score %d\nMoves %d", g.score(), g.MoveCount())},
	)
	if g.menu != nil {
		g.addMenu()
	}
	if offer := g.offer(); offer.act != nil {
		t := &g.table
		corner := t.size.Sub(image.Pt(t.em(offerWidth), t.em(footerHeight)))
		offer.area = image.Rectangle{corner, t.size}.Inset(t.em(gutter))
		offer.enabled = true
		offer.isOffer = true
		g.buttons = append(g.buttons, offer)
	}
	g.needsPaint = true
}

// offer returns the one thing that the player may well want next, or the zero button.
func (g *game) offer() button {
	switch {
	case g.menu != nil:
		return button{label: "Close", act: g.toggleMenu}
	case g.canFinish():
		return button{label: "Finish", key: 'F', act: g.finish}
	case g.MoveCount() == 0 && g.isTouched():
		moves := min(cmp.Or(g.restartedAt, g.HistoryLen()), g.HistoryLen())
		return button{label: fmt.Sprint("Back to move ", moves), key: 'B', act: func() { g.jumpTo(moves) }}
	case g.previous != nil:
		return button{label: "Back to last game", key: 'B', act: func() { g.switchTo(g.previous) }}
	}
	return button{}
}

// addRow shares the toolbar's width among some buttons, at a distance from the top of the window.
func (g *game) addRow(top, height int, row ...button) {
	t := &g.table
	width := min(t.size.X, t.em(toolbarWidth))
	left := (t.size.X - width) / 2
	for i, b := range row {
		b.area = image.Rect(left+i*width/len(row), top, left+(i+1)*width/len(row), top+height).Inset(t.em(gutter))
		g.buttons = append(g.buttons, b)
	}
}

func (g *game) pressKey(letter rune) {
	for _, b := range g.buttons {
		if b.key == letter && b.enabled {
			b.act()
			return
		}
	}
}
