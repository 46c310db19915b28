package main

import (
	"cmp"
	"fmt"
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

// The side panel holds all but the tableau, which leaves a column every row
// between its number and the status line: enough for the longest, of 22 cards.
const (
	panelWidth  = 24
	columnWidth = 8
	statusRow   = screenHeight - 1
)

func (m *model) View() tea.View {
	v := tea.NewView(fmt.Sprintf("Klondike needs %d×%d.\nThis window is %d×%d.\nq quits.", screenWidth, screenHeight, m.width, m.height))
	if m.width >= screenWidth && m.height >= screenHeight {
		left, top := m.margins()
		v.SetContent(m.draw().render(left, top, m.width, m.height, m.plain))
	}
	v.AltScreen, v.MouseMode, v.WindowTitle = true, tea.MouseModeCellMotion, "Klondike"
	return v
}

func (m *model) margins() (left, top int) {
	return (m.width - screenWidth) / 2, min((m.height-screenHeight)/2, 2)
}

func (m *model) draw() *canvas {
	c := new(canvas)
	switch m.page {
	case tablePage:
		m.drawPanel(c)
		for p := klondike.Column1; p <= klondike.Column7; p++ {
			m.drawColumn(c, p)
		}
		if m.toShow == 0 {
			c.status(cmp.Or(m.message, m.notice))
		}
	case menuPage:
		m.menu.draw(c)
	case reviewPage:
		m.drawReview(c)
	case helpPage:
		drawHelp(c)
	case dealingPage:
		if m.menu.winnable || m.menu.level != 0 {
			c.write(6, 10, "Looking for such a deal…", titleInk, target{})
			c.button(6, 12, button{"esc", "Esc", "cancel"})
		}
	case warningPage:
		c.paragraph(6, 6, m.warning+"\n\nPress any key to go on.", accentInk)
	}
	return c
}

func (m *model) drawPanel(c *canvas) {
	v := m.view()
	variant := v.Variant()
	name := variant.String()
	if i := presetIndex(variant); i >= 0 {
		name = presets[i].name
	}
	c.write(1, 0, fit(name), titleInk, target{})
	for i := range 4 {
		p := place{pile: klondike.Foundations, index: i}
		m.drawCard(c, 1+i%2*columnWidth, 1+i/2*4, 3, p, m.symbol(klondike.Clubs+klondike.Suit(i)))
	}
	c.write(17, 2, "f", faintInk, target{})
	switch variant.Stock {
	case klondike.WithStock:
		m.drawStock(c, v)
	case klondike.WithReserve:
		for i := range v.Len(klondike.Reserve) {
			m.drawChip(c, 1+i%4*5, 9+i/4, place{pile: klondike.Reserve, index: i})
		}
		c.write(21, 9, "w", faintInk, target{})
	}

	c.write(1, 15, fmt.Sprintf("Moves %-6d%s", m.Game.MoveCount(), m.Level), titleInk, target{})
	c.write(1, 16, fmt.Sprintf("Score %-6d%d:%02d", m.Game.Score(m.scoring()), m.Seconds/60, m.Seconds%60), titleInk, target{})
	c.write(1, 17, fit("Seed "+m.Seed), faintInk, target{})
	autoplay := "auto off"
	if m.AutoPlay {
		autoplay = "auto on"
	}
	for i, b := range []button{
		{"u", "u", "undo"}, {"r", "r", "redo"}, {"h", "h", "hint"}, {"a", "a", autoplay},
		{"e", "e", "end"}, {"n", "n", "new game"}, {"b", "b", "back"}, {"?", "?", "help"}, {"v", "v", "review"}, {"q", "q", "quit"},
	} {
		c.button(1+i%2*9, 18+i/2, b)
	}
}

// fit cuts text to the width of the panel.
func fit(text string) string {
	if runes := []rune(text); len(runes) > panelWidth-2 {
		return string(runes[:panelWidth-3]) + "…"
	}
	return text
}

func (m *model) drawStock(c *canvas, v klondike.View) {
	stock, waste := v.Len(klondike.Stock), v.Len(klondike.Waste)
	empty := "×"
	if _, err := v.TapStock(); err == nil {
		empty = "↺"
	}
	m.drawCard(c, 1, 9, 3, place{pile: klondike.Stock, index: max(stock-1, 0)}, empty)
	fan := max(min(m.Game.Fanned(), waste, 3), 1)
	for i := range fan {
		m.drawCard(c, 9+4*i, 9, 3, place{pile: klondike.Waste, index: max(waste-fan+i, 0)}, " ")
	}
	c.button(1, 12, button{"d", "d", fmt.Sprint(stock)})
	c.button(9, 12, button{"w", "w", fmt.Sprint(waste)})
	if passes := v.Variant().Passes; passes > 0 {
		c.write(1, 13, fmt.Sprintf("Pass %d of %d", v.Redeals()+1, passes), faintInk, target{})
	}
}

func (m *model) drawColumn(c *canvas, p klondike.Pile) {
	x, n := panelWidth+1+int(p-klondike.Column1)*columnWidth, max(m.view().Len(p), 1)
	// A card may be dropped anywhere in the column.
	top := target{place: place{pile: p, index: n - 1}}
	for y := range statusRow {
		c.write(x, y, strings.Repeat(" ", columnWidth-1), textInk, top)
	}
	ink := faintInk
	if m.hint.To == p || m.held.pile == p {
		ink = accentInk
	}
	c.write(x+3, 0, keyOf(p), ink, top)
	for i := range n {
		m.drawCard(c, x, 1+i, min(3, statusRow-1-i), place{pile: p, index: i}, " ")
	}
}

// drawCard draws some rows of the card at a place, or an outline with a sign if
// there is none. Later cards are drawn over earlier ones.
func (m *model) drawCard(c *canvas, x, y, rows int, p place, sign string) {
	v, card := m.view(), m.cardAt(p)
	shape, ink := [3]string{"╭─────╮", "│     │", "╰─────╯"}, faintInk
	switch {
	case p.index < v.FaceDown(p.pile):
		shape, ink, card = [3]string{"╭─────╮", "│░░░░░│", "╰─────╯"}, backInk, 0
		if p.pile.IsColumn() {
			shape[0] = "╭╌╌╌╌╌╮"
			if seen := m.Game.View().At(p.pile, p.index); seen.IsValid() && p.index < m.Game.State().FaceDown(p.pile) {
				shape[0] = "╭╌" + strings.Repeat("╌", 4-len([]rune(m.label(seen)))) + m.label(seen) + "╮" // before an undo
			}
		}
	case card.IsValid():
		ink = m.edge(p)
	default:
		shape[1] = "│  " + sign + "  │"
	}
	for row := range rows {
		c.write(x, y+row, shape[row], ink, target{place: p})
	}
	if card.IsValid() {
		c.write(x+1, y, m.label(card), labelInk(ink, card), target{place: p})
		if rows > 1 {
			c.write(x+3, y+1, m.symbol(card.Suit()), labelInk(ink, card), target{place: p})
		}
	}
	m.drawCursor(c, x-1, y, p)
}

// drawChip draws a card in one row.
func (m *model) drawChip(c *canvas, x, y int, p place) {
	card := m.cardAt(p)
	c.write(x, y, fmt.Sprintf("%3s ", m.label(card)), labelInk(m.edge(p), card), target{place: p})
	m.drawCursor(c, x-1, y, p)
}

func (m *model) drawCursor(c *canvas, x, y int, p place) {
	if p == m.cursor {
		c.write(x, y, "▸", accentInk, target{place: p})
	}
}

// edge returns the ink for the card at p, which is lit if it is about to move.
func (m *model) edge(p place) ink {
	held := p.pile == m.held.pile && (p.index == m.held.index || p.pile.IsColumn() && p.index > m.held.index)
	if held || m.hint.Card == m.cardAt(p) {
		return litEdgeInk
	}
	return edgeInk
}

func labelInk(edge ink, card klondike.Card) ink {
	if card.Color() == klondike.Red {
		return edge + redInk - edgeInk
	}
	return edge + blackInk - edgeInk
}

func (m *model) label(card klondike.Card) string { return card.Rank().String() + m.symbol(card.Suit()) }

// symbol returns a suit's sign. Without colour, the red ones are hollow.
func (m *model) symbol(suit klondike.Suit) string {
	switch {
	case m.plain && suit == klondike.Hearts:
		return "♡"
	case m.plain && suit == klondike.Diamonds:
		return "♢"
	}
	return suit.Symbol()
}

func drawHelp(c *canvas) {
	c.write(4, 1, "How to play", titleInk, target{})
	c.paragraph(4, 2, "Build the four foundations up by suit, from ace to king. Build the columns down, "+
		"in alternating colours. Only a king may enter an empty column.", textInk)
	for i, row := range [][2]string{
		{"Click, Enter", "make a card's best move, or draw from the stock"},
		{"Drag, Space", "pick a card up, and put it down on a pile"},
		{"← →  ↑ ↓", "go from pile to pile, and from card to card in a pile"},
		{"2 5, w f", "move between piles: 1 to 7, w waste or reserve, f foundations"},
		{"2 2, w w", "make the best move of that pile's top card"},
		{"d", "draw, or turn the waste over"},
		{"h", "show a hint, which remembers cards seen; again to play it"},
		{"u  r  R", "undo, redo, restart this deal"},
		{"b", "go back to the last position that could be won"},
		{"v", "review the game: its mistakes, and the move that lost it"},
		{"a", "autoplay on or off: safe cards go up by themselves"},
		{"e", "end a game that needs no more decisions"},
		{"n", "new game: choose the rules, the seed and the difficulty"},
		{"s  q", "save, quit; every move is saved, and the game resumes"},
	} {
		c.write(4, 6+i, row[0], accentInk, target{})
		c.write(18, 6+i, row[1], textInk, target{})
	}
	c.write(4, 21, "Press any key to go back.", faintInk, target{})
}
