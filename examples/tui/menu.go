package main

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

type preset struct {
	variant     klondike.Variant
	name, about string
}

var presets = []preset{
	{klondike.Classic(), "Classic", "draw one, as many passes as you like"},
	{klondike.DrawThree(), "Draw three", "draw three, as many passes as you like"},
	{klondike.Vegas(), "Vegas", "draw three, three passes, for stakes"},
	{klondike.Territory(), "Territory", "all face up, one pass"},
	{klondike.TerritoryReserve(), "Territory, reserve", "all face up, the stock laid out"},
	{klondike.TerritoryNoStock(), "Territory, no stock", "rarely winnable: ask for a deal that is"},
}

func presetIndex(v klondike.Variant) int {
	return slices.IndexFunc(presets, func(p preset) bool { return p.variant == v })
}

// The menu has a row for each preset, and then these.
const (
	rulesRow = iota + 6
	seedRow
	winnableRow
	levelRow
	menuRows
)

// A menu asks which game to deal.
type menu struct {
	row         int
	rules, seed string
	winnable    bool
	level       klondike.Difficulty
	problem     string
}

func newMenu(d deal) menu {
	m := menu{row: presetIndex(d.Variant), rules: d.Variant.String(), seed: d.Seed, winnable: d.Winnable, level: d.Level}
	if m.row < 0 {
		m.row = rulesRow
	}
	return m
}

func (m *menu) typing() bool { return m.row == rulesRow || m.row == seedRow }

// field returns the text that typing goes to.
func (m *menu) field() *string {
	if m.row == rulesRow {
		return &m.rules
	}
	return &m.seed
}

func (m *menu) typeText(text string) {
	if m.typing() {
		*m.field() += strings.TrimFunc(text, unicode.IsControl)
	}
}

// choose takes the preset under the cursor, or its row's next setting.
func (m *menu) choose() {
	switch {
	case m.row < rulesRow:
		m.rules = presets[m.row].variant.String()
	case m.row == winnableRow:
		m.winnable = !m.winnable
	case m.row == levelRow:
		m.level = (m.level + 1) % (klondike.Expert + 1)
	}
}

func (m *model) menuKey(key, text string) tea.Cmd {
	menu := &m.menu
	menu.problem = ""
	switch {
	case key == "up" || key == "shift+tab":
		menu.row = (menu.row + menuRows - 1) % menuRows
	case key == "down" || key == "tab":
		menu.row = (menu.row + 1) % menuRows
	case key == "esc" && m.Game.State().IsValid():
		m.page = tablePage
	case key == "enter":
		if menu.row < rulesRow {
			menu.choose()
		}
		variant, err := klondike.ParseVariant(menu.rules)
		if err != nil {
			menu.problem = strings.TrimPrefix(err.Error(), "klondike: ")
			return nil
		}
		return m.startDealing(deal{variant, menu.seed, menu.winnable, menu.level})
	case key == "backspace" && menu.typing():
		runes := []rune(*menu.field())
		*menu.field() = string(runes[:max(len(runes)-1, 0)])
	case menu.typing():
		menu.typeText(text)
	case key == "space":
		menu.choose()
	}
	return nil
}

func (m *model) menuClick(row int) tea.Cmd {
	m.menu.row = row
	m.menu.choose()
	return nil
}

func (m *menu) draw(c *canvas) {
	c.write(6, 1, "New game", titleInk, target{})
	variant, _ := klondike.ParseVariant(m.rules)
	for row := range menuRows {
		y, text := 3+row, ""
		switch {
		case row < rulesRow:
			text = fmt.Sprintf("(%s) %-21s%s", mark(presets[row].variant == variant, "•"), presets[row].name, presets[row].about)
		case row == rulesRow:
			y, text = y+1, m.fieldText(row, "Rules", m.rules, "such as draw2-faceup-passes4-locked")
		case row == seedRow:
			y, text = y+1, m.fieldText(row, "Seed", m.seed, "any text; empty for a random deal")
		case row == winnableRow:
			y, text = y+2, fmt.Sprintf("[%s] Only deals that can be won", mark(m.winnable || m.level != 0, "x"))
		case m.level == 0:
			y, text = y+2, "Difficulty: any"
		default:
			y, text = y+2, "Difficulty: "+m.level.String()
		}
		ink := textInk
		if row == m.row {
			ink = accentInk
			c.write(4, y, "▸", ink, target{})
		}
		c.write(6, y, fmt.Sprintf("%-70s", text), ink, target{row: row + 1})
	}
	c.buttons(6, 16, []button{{"enter", "Enter", "deal"}, {"space", "Space", "choose"}, {"esc", "Esc", "back"}})
	c.paragraph(6, 18, m.problem, accentInk)
}

func (m *menu) fieldText(row int, name, value, example string) string {
	if runes := []rune(value); len(runes) > 28 {
		value = "…" + string(runes[len(runes)-27:])
	}
	return fmt.Sprintf("%-6s %-29s%s", name, value+mark(m.row == row, "_"), example)
}

func mark(on bool, sign string) string {
	if on {
		return sign
	}
	return " "
}
