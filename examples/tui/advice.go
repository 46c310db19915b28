package main

import (
	"cmp"
	"context"
	"fmt"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

// These searches nearly always take milliseconds, so the screen waits for them,
// and deadlines see to the rest.
const (
	hintPatience   = 200 * time.Millisecond
	reviewPatience = time.Second
)

// showHint shows the adviser's move, or plays the one that is showing.
func (m *model) showHint() tea.Cmd {
	if m.hint.IsValid() {
		return m.play(m.hint, nil)
	}
	ctx, cancel := context.WithTimeout(context.Background(), hintPatience)
	defer cancel()
	m.held = place{}
	// At the deadline the adviser gives its best choices so far, which will do.
	choices, _ := klondike.Choices(ctx, m.Game.State().View(), klondike.Effort{})
	if len(choices) == 0 {
		m.message = cmp.Or(m.notice, "There is nothing left to try.")
		return nil
	}
	m.hint = choices[0].Moves[0]
	m.message = fmt.Sprintf("Hint: %s. %.0f%% to win; h plays.", m.explain(choices[0]), 100*choices[0].Chance)
	return nil
}

// explain is Choice.String for a short line, with the board's signs for the suits.
func (m *model) explain(c klondike.Choice) string {
	name := func(p klondike.Pile) string {
		if p == klondike.Foundations {
			return "foundation"
		}
		return p.String()
	}
	first := c.Moves[0]
	move := first.String()
	if first.Card.IsValid() {
		move = m.label(first.Card) + " to " + name(first.To)
	}
	switch {
	case c.Purpose == klondike.PurposeLook:
		return move + ", to see more of the stock"
	case c.Purpose == klondike.PurposeTurnUp:
		return move + ", to turn up a card in " + name(c.Pile)
	case len(c.Moves) > 1:
		return move + ", to get the " + m.label(c.Card) + " to " + name(c.Pile)
	case c.Purpose == klondike.PurposeBuild:
		return move + ", to bring it into play"
	}
	return move + ", one more card home"
}

func (m *model) lastWinnable() (int, klondike.Verdict) {
	ctx, cancel := context.WithTimeout(context.Background(), reviewPatience)
	defer cancel()
	moves, verdict, _ := m.Game.LastWinnable(ctx, klondike.Limits{}) // an error comes with Unknown
	return moves, verdict
}

func (m *model) stuckNotice() string {
	switch moves, verdict := m.lastWinnable(); verdict {
	case klondike.Winnable:
		return fmt.Sprintf("Stuck. It was lost at move %d of %d: press b to go back to just before.", moves+1, m.Game.MoveCount())
	case klondike.Unwinnable:
		return "Stuck. This deal never could be won. Press n for a new game."
	}
	return "Stuck: no move makes progress. Press n for a new game."
}

// goBack goes to the last position that could be won.
func (m *model) goBack() {
	switch moves, verdict := m.lastWinnable(); {
	case verdict == klondike.Unwinnable:
		m.message = "This deal never could be won. Press n for a new game."
	case verdict == klondike.Unknown && moves == 0:
		m.message = "It is too hard to tell where this game could be won."
	case moves == m.Game.MoveCount():
		m.message = "This game can still be won."
	default:
		m.travel(m.Game.Seek(moves) == nil, "")
		m.message = cmp.Or(m.message, "It can be won from here. Press r to see what you played next.")
	}
}

// winNotice shows how time turns the score on the panel into the final one.
func (m *model) winNotice() string {
	table, elapsed := m.scoring(), time.Duration(m.Seconds)*time.Second
	score, final := m.Game.Score(table), m.Game.TimedScore(table, elapsed)
	if final == score {
		return fmt.Sprintf("You won! Final score %d. Press n for a new game.", final)
	}
	table.WinBonus = 0
	timed := m.Game.TimedScore(table, elapsed)
	return fmt.Sprintf("You won! Score %d - time %d + speed bonus %d = %d. Press n to deal.", score, score-timed, final-timed, final)
}
