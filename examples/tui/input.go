package main

import (
	"strings"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

// pileKeys has the key of each pile that cards are moved from or to. They are
// the names that View.Command knows.
const pileKeys = "1234567wf"

func (m *model) key(key, text string) tea.Cmd {
	if key == "ctrl+c" || key == "q" && !(m.page == menuPage && m.menu.typing()) {
		return tea.Quit
	}
	switch m.page {
	case tablePage:
		m.shown, m.toShow = m.Game.State(), 0
		return m.tableKey(key)
	case menuPage:
		return m.menuKey(key, text)
	case reviewPage:
		m.reviewKey(key)
	case dealingPage:
		if key == "esc" {
			m.stopDealing()
			m.page = menuPage
		}
	default:
		m.page = tablePage
		if !m.Game.State().IsValid() {
			m.page = dealingPage
		}
	}
	return nil
}

func (m *model) tableKey(key string) tea.Cmd {
	switch key {
	case "left", "shift+tab":
		m.cursor = m.beside(m.cursor, -1)
	case "right", "tab":
		m.cursor = m.beside(m.cursor, 1)
	case "up":
		m.cursor = m.along(m.cursor, -1)
	case "down":
		m.cursor = m.along(m.cursor, 1)
	case "enter", "space":
		if m.held.pile != 0 {
			return m.drop(m.cursor)
		}
		if key == "enter" || m.cursor.pile == klondike.Stock {
			return m.tap(m.cursor)
		}
		m.pickUp(m.cursor)
	case "esc":
		if m.held.pile == 0 {
			m.leaveVisit()
		}
		m.held, m.hint, m.message = place{}, klondike.Move{}, ""
	case "d":
		return m.tap(place{pile: klondike.Stock})
	case "h":
		return m.showHint()
	case "u", "ctrl+z":
		m.travel(m.Game.Undo(), "There is nothing to undo.")
	case "r", "ctrl+y":
		m.travel(m.Game.Redo(), "There is nothing to redo.")
	case "b":
		m.goBack()
	case "v":
		m.startReview()
	case "R":
		m.Game.Restart()
		m.travel(true, "")
	case "a":
		m.AutoPlay = !m.AutoPlay
		defer m.record()
		return m.automate(false)
	case "e":
		if m.Game.State().AutoFinish() == nil {
			m.message = "The game cannot finish itself yet."
			break
		}
		defer m.record()
		return m.automate(true)
	case "s":
		m.leaveVisit()
		m.message = "Saved in " + m.file
		if m.record(); m.file == "" {
			m.page = warningPage
		}
	case "n":
		m.page, m.menu = menuPage, newMenu(m.another())
	case "?":
		m.page = helpPage
	default:
		if len(key) == 1 && strings.Contains(pileKeys, key) {
			return m.pileKey(key)
		}
	}
	return nil
}

// travel follows an undo, a redo or a restart.
func (m *model) travel(moved bool, otherwise string) {
	if !moved {
		m.message = otherwise
		return
	}
	m.refresh()
	m.record()
}

// pileKey takes the first or the second key of a move such as "2 5".
func (m *model) pileKey(key string) tea.Cmd {
	p := place{pile: klondike.Pile(key[0] - '0'), typed: key}
	switch key {
	case "w":
		p.pile = klondike.Waste
		if m.view().Len(klondike.Reserve) > 0 {
			p.pile, p.typed = klondike.Reserve, "r"
		}
	case "f":
		p.pile = klondike.Foundations
	}
	switch from := m.held; {
	case from.pile == 0:
		p.index = m.view().Len(p.pile) - 1
		m.held, m.hint, m.cursor = p, klondike.Move{}, m.settle(place{pile: p.pile, index: p.index})
		m.message = "From " + p.pile.String() + " to where? Press 1 to 7 or f; the same key picks the best."
		return nil
	case from.typed == "":
		return m.drop(p)
	case from.pile == p.pile:
		return m.play(m.view().Command(from.typed))
	default:
		return m.play(m.view().Command(from.typed + " " + p.typed))
	}
}

func (m *model) pickUp(p place) {
	if _, err := m.view().Tap(m.cardAt(p)); err != nil {
		m.refuse(err)
		return
	}
	m.held, m.hint = p, klondike.Move{}
	m.message = "Holding " + m.label(m.cardAt(p)) + ". Go to a pile and press Space, or press its key, or Esc."
}

func (m *model) tap(p place) tea.Cmd {
	if p.pile == klondike.Stock {
		return m.play(m.view().TapStock())
	}
	moves, err := m.view().Tap(m.cardAt(p))
	if err != nil {
		m.refuse(err)
		return nil
	}
	return m.play(moves[0], nil)
}

func (m *model) drop(on place) tea.Cmd {
	from := m.held
	m.held, m.message = (place{}), ""
	if on.pile == from.pile {
		return nil
	}
	if from.typed != "" && (on.pile.IsColumn() || on.pile == klondike.Foundations) {
		m.held = from
		return m.pileKey(keyOf(on.pile))
	}
	return m.play(m.view().Drag(m.cardAt(from), on.pile))
}

func keyOf(p klondike.Pile) string {
	if p.IsColumn() {
		return pileKeys[p-1 : p]
	}
	return "f"
}

func (m *model) press(mouse tea.Mouse) tea.Cmd {
	if mouse.Button != tea.MouseLeft {
		return nil
	}
	target := m.targetAt(mouse)
	switch {
	case target.key != "":
		return m.key(target.key, "")
	case m.page == menuPage && target.row > 0:
		return m.menuClick(target.row - 1)
	case m.page == helpPage || m.page == warningPage || m.page == reviewPage:
		return m.key("esc", "")
	case m.page == tablePage:
		m.shown, m.toShow = m.Game.State(), 0
		m.held = target.place
		if m.held.pile != 0 {
			m.cursor = m.settle(m.held)
		}
	}
	return nil
}

// release ends a click, if it is on the pile that was pressed, or else a drag.
func (m *model) release(mouse tea.Mouse) tea.Cmd {
	switch on := m.targetAt(mouse).place; {
	case m.page != tablePage || m.held.pile == 0:
	case on.pile == 0:
		m.held = place{}
	case on.pile == m.held.pile || m.held.pile == klondike.Stock:
		return m.tap(m.held)
	default:
		return m.drop(on)
	}
	return nil
}

// targetAt returns what is drawn under the mouse.
func (m *model) targetAt(mouse tea.Mouse) target {
	left, top := m.margins()
	if c := m.draw().at(mouse.X-left, mouse.Y-top); c != nil {
		return c.target
	}
	return target{}
}
