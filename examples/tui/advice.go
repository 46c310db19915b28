package main

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"time"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// These searches nearly always take milliseconds, so the screen waits for them,
// and deadlines see to the rest.
const (
	hintPatience   = 200 * time.Millisecond
	reviewPatience = 4 * time.Second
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
	switch choices, err := klondike.Choices(ctx, m.Game.View(), klondike.Effort{}); {
	case review.UnlessLate(err) != nil:
		m.refuse(err)
	case len(choices) == 0:
		m.message = cmp.Or(m.notice, "There is nothing left to try.")
	default:
		m.suggest(choices)
	}
	return nil
}

// suggest lights up the first move of the first choice that has a point, and says what that is.
func (m *model) suggest(choices []klondike.Choice) {
	i := slices.IndexFunc(choices, func(c klondike.Choice) bool { return c.Purpose != klondike.PurposeIdle })
	if i < 0 {
		m.message = m.lostNotice("No more cards can go home.")
		return
	}
	odds := review.Percent(choices[i].Chance) + " to win"
	if choices[i].Chance == 0 {
		odds = "The game is lost (b goes back)"
	}
	m.hint, m.message = choices[i].Moves[0], m.signs(fmt.Sprintf("Hint: %v. %s; h plays.", choices[i], odds))
}

// signs gives a sentence the board's signs for the suits.
func (m *model) signs(sentence string) string {
	red := [...]klondike.Suit{klondike.Hearts, klondike.Diamonds}
	return strings.NewReplacer(red[0].Symbol(), m.symbol(red[0]), red[1].Symbol(), m.symbol(red[1])).Replace(sentence)
}

func (m *model) fate() (review.Fate, error) {
	ctx, cancel := context.WithTimeout(context.Background(), reviewPatience)
	defer cancel()
	return review.FateOf(ctx, m.Game, klondike.Limits{})
}

// lostNotice follows the news of a lost game with its cause, and what can be done.
func (m *model) lostNotice(news string) string {
	fate, err := m.fate()
	if err != nil {
		return err.Error()
	}
	way := "n to deal"
	if _, ok := fate.WayBack(); ok {
		way = "b to go back"
	}
	return m.signs(fmt.Sprintf("%s %v Press v for a review, or %s.", news, fate, way))
}

// goBack goes to the last position that could be won.
func (m *model) goBack() {
	fate, err := m.fate()
	if err != nil {
		m.refuse(err)
		return
	}
	switch moves, ok := fate.WayBack(); {
	case !ok:
		m.message = fate.String()
	case m.seek(moves):
		m.message = fate.Outlook(moves) + " Press r to see what you played next."
		m.record()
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
