package main

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

// These searches nearly always take milliseconds, so the screen waits for them,
// and deadlines see to the rest.
const (
	hintPatience   = 200 * time.Millisecond
	reviewPatience = 2 * time.Second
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
	// The game's view remembers the cards that were seen before an undo.
	choices, _ := klondike.Choices(ctx, m.Game.View(), klondike.Effort{})
	if len(choices) == 0 {
		m.message = cmp.Or(m.notice, "There is nothing left to try.")
		return nil
	}
	m.suggest("Hint", choices[0])
	return nil
}

// suggest lights up the first move of a choice, and says what it is for.
func (m *model) suggest(title string, c klondike.Choice) {
	odds := percent(c.Chance) + " to win"
	if c.Chance == 0 {
		odds = "The game is lost (b goes back)"
	}
	m.hint, m.message = c.Moves[0], fmt.Sprintf("%s: %s. %s; h plays.", title, m.sentence(c), odds)
}

// sentence is Choice.String, with the board's signs for the suits.
func (m *model) sentence(c klondike.Choice) string {
	red := [...]klondike.Suit{klondike.Hearts, klondike.Diamonds}
	return strings.NewReplacer(red[0].Symbol(), m.symbol(red[0]), red[1].Symbol(), m.symbol(red[1])).Replace(c.String())
}

// percent rounds a chance, but never to a certainty that it is not.
func percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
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
		return fmt.Sprintf("Stuck. It was lost at move %d of %d. Press b to go back, or v for a review.", moves+1, m.Game.MoveCount())
	case klondike.Unwinnable:
		return "Stuck. This deal never could be won. Press v for a review, or n to deal."
	}
	return "Stuck: no move makes progress. Press v for a review, or n to deal."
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
		return fmt.Sprintf("You won! Final score %d. Press v for a review, or n to deal.", final)
	}
	table.WinBonus = 0
	timed := m.Game.TimedScore(table, elapsed)
	return fmt.Sprintf("You won! Score %d - time %d + speed bonus %d = %d. Press v for a review, or n to deal.", score, score-timed, final-timed, final)
}
