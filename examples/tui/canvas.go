package main

import (
	"fmt"
	"strings"
	"unicode"

	"charm.land/lipgloss/v2"
)

const (
	screenWidth  = 80
	screenHeight = 24
)

// An ink is a way of drawing. Nothing is told by colour alone.
type ink uint8

const (
	textInk ink = iota
	faintInk
	titleInk
	accentInk
	backInk
	edgeInk // a card's edge, followed by its black and its red label
	blackInk
	redInk
	litEdgeInk // the same three for a card that is held or hinted at
	litBlackInk
	litRedInk
)

const feltColor = "22"

func (i ink) style(plain bool) lipgloss.Style {
	style := lipgloss.NewStyle()
	if plain {
		return style.Bold(i == titleInk || i == accentInk).Reverse(i >= litEdgeInk)
	}
	colors := [...][2]string{
		textInk: {"255", feltColor}, faintInk: {"108", feltColor}, titleInk: {"231", feltColor}, accentInk: {"227", feltColor},
		backInk: {"110", "25"},
		edgeInk: {"248", "231"}, blackInk: {"16", "231"}, redInk: {"160", "231"},
		litEdgeInk: {"136", "229"}, litBlackInk: {"16", "229"}, litRedInk: {"160", "229"},
	}[i]
	bold := i != textInk && i != faintInk && i != backInk && i != edgeInk && i != litEdgeInk
	return style.Foreground(lipgloss.Color(colors[0])).Background(lipgloss.Color(colors[1])).Bold(bold)
}

// A target is what a click on a cell means: a place, a key, or a row of the menu.
type target struct {
	place place
	key   string
	row   int // counted from 1
}

type cell struct {
	char   rune
	ink    ink
	target target
}

// A canvas is the screen. Each cell knows its target, so what is clicked is
// always what is drawn.
type canvas [screenHeight][screenWidth]cell

// at returns a cell, or nil if there is none there.
func (c *canvas) at(x, y int) *cell {
	if x < 0 || x >= screenWidth || y < 0 || y >= screenHeight {
		return nil
	}
	return &c[y][x]
}

func (c *canvas) write(x, y int, text string, ink ink, t target) {
	for _, char := range text {
		// A seed or a path may hold anything, but a cell is one column wide.
		if char > unicode.MaxASCII && lipgloss.Width(string(char)) != 1 || unicode.IsControl(char) {
			char = '?'
		}
		if at := c.at(x, y); at != nil {
			*at = cell{char, ink, t}
		}
		x++
	}
}

func (c *canvas) paragraph(x, y int, text string, ink ink) {
	for i, line := range strings.Split(lipgloss.Wrap(text, screenWidth-2*x, "/"), "\n") {
		c.write(x, y+i, line, ink, target{})
	}
}

// status writes text in the last row, and if it is long, over the rows above too.
func (c *canvas) status(text string) {
	lines := strings.Split(lipgloss.Wrap(text, screenWidth-2, ""), "\n")
	for i, line := range lines {
		c.write(1, screenHeight-len(lines)+i, fmt.Sprintf("%-*s", screenWidth-2, line), accentInk, target{})
	}
}

// A button shows a key and what it does, and can be clicked.
type button struct{ key, name, action string }

func (c *canvas) button(x, y int, b button) {
	c.write(x, y, b.name+" "+b.action, textInk, target{key: b.key})
	c.write(x, y, b.name, accentInk, target{key: b.key})
}

func (c *canvas) buttons(x, y int, row []button) {
	for _, b := range row {
		c.button(x, y, b)
		x += len(b.name) + len(b.action) + 4
	}
}

// render returns the canvas as lines of styled text, within margins.
func (c *canvas) render(left, top, width, height int, plain bool) string {
	lines := make([]string, height)
	for y := range lines {
		var line, run strings.Builder
		ink := textInk
		for x := range width {
			next := cell{}
			if at := c.at(x-left, y-top); at != nil {
				next = *at
			}
			if next.ink != ink {
				line.WriteString(ink.style(plain).Render(run.String()))
				run.Reset()
				ink = next.ink
			}
			run.WriteRune(max(next.char, ' '))
		}
		lines[y] = line.String() + ink.style(plain).Render(run.String())
	}
	return strings.Join(lines, "\n")
}
