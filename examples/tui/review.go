package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/klondike/klondike"
)

// mostMistakes fit on the page, at three rows each.
const mostMistakes = 6

// startReview finds the mistakes of the moves so far, and shows the first few.
func (m *model) startReview() {
	ctx, cancel := context.WithTimeout(context.Background(), reviewPatience)
	defer cancel()
	mistakes, err := m.Game.Mistakes(ctx, klondike.Effort{})
	switch {
	case len(mistakes) > 0:
		m.page, m.mistakes = reviewPage, mistakes
	case err != nil:
		m.message = "The review ran out of time, with no mistake found so far."
	default:
		m.message = "No mistakes: given what could be seen, no move gave much away."
	}
}

func (m *model) drawReview(c *canvas) {
	shown := m.mistakes[:min(len(m.mistakes), mostMistakes)]
	c.write(2, 0, fmt.Sprintf("Mistakes, given what could be seen at the time (%d of %d)", len(shown), len(m.mistakes)), titleInk, target{})
	for i, mistake := range shown {
		key, y := strconv.Itoa(i+1), 2+3*i
		c.button(2, y, button{key, key, fmt.Sprintf(" Move %d, %v, left %s of %s.",
			mistake.Index+1, m.Game.Record(mistake.Index).Move, percent(mistake.Chance), percent(mistake.Better.Chance))})
		c.paragraph(5, y+1, "Better: "+m.sentence(mistake.Better)+".", textInk)
	}
	c.write(2, 22, "Press a number to play on from just before that move, or any key to go back.", faintInk, target{})
}

// reviewKey leaves the review, for the position of a mistake if one is chosen.
func (m *model) reviewKey(key string) {
	m.page = tablePage
	if n, _ := strconv.Atoi(key); n >= 1 && n <= min(len(m.mistakes), mostMistakes) {
		mistake := m.mistakes[n-1]
		m.travel(m.Game.Seek(mistake.Index) == nil, "")
		m.suggest("Better", mistake.Better)
	}
}
