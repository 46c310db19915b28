package main

import (
	"image"
	"strings"
	"unicode"

	"github.com/hajimehoshi/ebiten/v2"
	"github.com/hajimehoshi/ebiten/v2/inpututil"
)

// A contact is a finger on the screen, or the mouse while its button is down.
type contact struct {
	id    contactID
	at    image.Point
	began bool // in this frame
}

// A contactID tells the fingers and the mouse apart.
type contactID struct {
	isMouse bool
	touch   ebiten.TouchID
}

// devices reads Ebitengine's input. It reuses its slices, so that a frame at rest allocates nothing.
type devices struct {
	down    []contact
	touches []ebiten.TouchID
	keys    []ebiten.Key
	letters []rune
}

func (d *devices) contacts() []contact {
	const left = ebiten.MouseButtonLeft
	d.down = d.down[:0]
	// The frame in which the button comes up has the last position of a quick drag.
	if ebiten.IsMouseButtonPressed(left) || inpututil.IsMouseButtonJustReleased(left) {
		at := image.Pt(ebiten.CursorPosition())
		d.down = append(d.down, contact{contactID{isMouse: true}, at, inpututil.IsMouseButtonJustPressed(left)})
	}
	d.touches = ebiten.AppendTouchIDs(d.touches[:0])
	for _, id := range d.touches {
		at := image.Pt(ebiten.TouchPosition(id))
		d.down = append(d.down, contact{contactID{touch: id}, at, inpututil.TouchPressDuration(id) == 1})
	}
	return d.down
}

// readKeys reads letters and not places on the keyboard, so that the labels are true in any layout.
func (g *game) readKeys() {
	d := &g.devices
	if ebiten.IsKeyPressed(ebiten.KeyControl) || ebiten.IsKeyPressed(ebiten.KeyMeta) {
		d.keys = inpututil.AppendJustPressedKeys(d.keys[:0])
		for _, key := range d.keys {
			g.shortcut(letterOf(key), ebiten.IsKeyPressed(ebiten.KeyShift))
		}
		return
	}
	d.letters = ebiten.AppendInputChars(d.letters[:0])
	for _, letter := range d.letters {
		g.pressKey(unicode.ToUpper(letter))
	}
	if g.menu != nil && inpututil.IsKeyJustPressed(ebiten.KeyEscape) {
		g.toggleMenu()
	}
}

// letterOf returns the capital that a key types. If the layout is not Latin, or a browser
// does not tell it, that is the key's capital on an American keyboard.
func letterOf(key ebiten.Key) string {
	if name := ebiten.KeyName(key); len(name) == 1 {
		return strings.ToUpper(name)
	}
	return key.String()
}

// shortcut acts on a letter that is pressed with Ctrl or Cmd.
func (g *game) shortcut(letter string, shift bool) {
	switch {
	case letter == "Z" && !shift:
		g.pressKey(undoKey)
	case letter == "Z", letter == "Y":
		g.pressKey(redoKey)
	}
}
