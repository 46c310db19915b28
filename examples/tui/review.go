package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/klondike/klondike/examples/internal/review"
)

// entriesPerPage fit on the screen, at four rows each.
const entriesPerPage = 4

// A reading is a review that the player has open, or has gone to a position from.
type reading struct {
	review.Review
	fate     review.Fate
	first    int  // the first entry on the page
	moves    int  // where the game stood
	visiting bool // it stands at an entry now, and nothing has been played from there
}

// startReview reviews the moves so far, or goes back to the review that the player came from.
func (m *model) startReview() {
	if m.leaveVisit() {
		m.page = reviewPage
		return
	}
	fate, err := m.fate()
	if err != nil {
		m.refuse(err)
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), reviewPatience)
	defer cancel()
	story, err := fate.Review(ctx)
	switch {
	case err != nil:
		m.refuse(err)
	case len(story.Entries) == 0:
		m.message = m.signs(story.Summary)
	default:
		m.page, m.reading = reviewPage, reading{Review: story, fate: fate, moves: m.Game.MoveCount()}
	}
}

func (r *reading) onPage() []review.Entry {
	return r.Entries[r.first:min(r.first+entriesPerPage, len(r.Entries))]
}

func (m *model) drawReview(c *canvas) {
	r := &m.reading
	c.paragraph(2, 0, m.signs(r.Summary), titleInk)
	for i, entry := range r.onPage() {
		key, y := strconv.Itoa(i+1), 3+4*i
		c.button(1, y, button{key, key, ""})
		c.paragraph(3, y, m.signs(entry.Text), textInk)
	}
	if len(r.Entries) > entriesPerPage {
		c.button(2, 21, button{"space", "Space", fmt.Sprintf("more (%d to %d of %d)", r.first+1, r.first+len(r.onPage()), len(r.Entries))})
	}
	c.write(2, 22, "Press a number to see the table before that move, or Esc to go back.", faintInk, target{})
}

// reviewKey turns the page, or leaves the review, for the position of an entry if one is chosen.
func (m *model) reviewKey(key string) {
	r := &m.reading
	if key == "space" {
		r.first += entriesPerPage
		if r.first >= len(r.Entries) {
			r.first = 0
		}
		return
	}
	m.page = tablePage
	n, _ := strconv.Atoi(key) // any other key gives 0
	if n < 1 || n > len(r.onPage()) {
		return
	}
	entry := r.onPage()[n-1]
	if !m.seek(entry.Index) {
		return
	}
	r.visiting, m.message = true, r.fate.Outlook(entry.Index)+" Play on, or Esc returns."
	if entry.Offer != nil {
		m.hint, m.message = entry.Offer.Moves[0], m.message+" h plays the move that is lit."
	}
}

// leaveVisit puts the game back where it stood before the review, if it has been left.
func (m *model) leaveVisit() bool {
	visiting := m.reading.visiting
	m.reading.visiting = false
	return visiting && m.seek(m.reading.moves)
}

// seek goes to a position of the history, without saving, and reports whether it could.
func (m *model) seek(moves int) bool {
	if err := m.Game.Seek(moves); err != nil {
		m.refuse(err)
		return false
	}
	m.refresh()
	return true
}
