package table

import (
	"fmt"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// brokenRule gives the rule that a move breaks. It is worded from the Reason, as a
// translation would be, since the library's own wording may change.
func brokenRule(v klondike.View, e *klondike.MoveError) string {
	switch m := e.Move; e.Reason {
	case klondike.ReasonNeedsKing:
		return "only a king can go in an empty column"
	case klondike.ReasonNoFit:
		return whyNoFit(v, m)
	case klondike.ReasonCovered:
		rule := "only the top card can be played"
		if m.From.IsColumn() && m.To.IsColumn() {
			rule = "cards move together only as a run, down in alternating colours"
		} else if m.From.IsColumn() {
			rule = "the cards on it must move first"
		}
		return fmt.Sprintf("the %s is covered: %s", review.Written(m.Card), rule)
	case klondike.ReasonNotThere:
		return "only a card that lies face up can be moved"
	case klondike.ReasonLocked:
		return "in this game, a card stays on its foundation"
	case klondike.ReasonNoPasses:
		return "this game allows only " + passes(v.Variant()) + " through the stock"
	case klondike.ReasonMalformed:
		return "a card can go only on another column, or on its foundation"
	}
	return e.Why
}

func whyNoFit(v klondike.View, m klondike.Move) string {
	c, name := m.Card, review.Written(m.Card)
	parent := "an empty column"
	if c.Rank() != klondike.King {
		colour := "red"
		if c.Suit() == klondike.Hearts || c.Suit() == klondike.Diamonds {
			colour = "black"
		}
		parent = "a " + colour + " " + spokenRank(c.Rank()+1)
	}
	switch {
	case m.To == klondike.Foundations:
		next := klondike.NewCard(v.FoundationTop(c.Suit()).Rank()+1, c.Suit())
		return fmt.Sprintf("a foundation goes up by suit from the ace, so the %s must wait for the %s", name, review.Written(next))
	case m.To.IsColumn():
		return fmt.Sprintf("the %s cannot go on the %s: it needs %s", name, review.Written(v.Top(m.To)), parent)
	case m.From == klondike.Foundations:
		return fmt.Sprintf("the %s has nowhere to go: it needs %s", name, parent)
	}
	return fmt.Sprintf("the %s has nowhere to go: it needs %s, or its turn on the foundation", name, parent)
}

func passes(v klondike.Variant) string {
	if v.Passes == 1 {
		return "one pass"
	}
	return fmt.Sprint(v.Passes, " passes")
}
