package table

import (
	"slices"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// A Loss is a line of play that the page has said is lost. The page remembers each one
// while the deal is on the table, so that nothing it says or offers later disagrees.
type Loss struct {
	Line string `json:"line"` // the moves from the start, as in a Glance; empty if the deal never could be won
	Text string `json:"text"`
	Seek *int   `json:"seek"` // the way back, if there is one
	Back string `json:"back"` // what to say after taking it
}

// lossesOf returns the shortest line of a game that is known to be lost, if there is one.
func lossesOf(g *klondike.Game, fate review.Fate) []Loss {
	for moves := range g.MoveCount() + 1 {
		if fate.After(moves) == klondike.Unwinnable {
			return []Loss{lossAfter(g, fate, moves)}
		}
	}
	return nil
}

func lossAfter(g *klondike.Game, fate review.Fate, moves int) Loss {
	l := Loss{Line: textOf(g.Moves()[:moves]), Text: fate.String()}
	if back, ok := fate.WayBack(); ok {
		l.Seek, l.Back = &back, fate.WentBack()
	}
	return l
}

// blames reports whether a player would take a choice in a game for the move that ends l. For a card's
// move that is so whenever the choice moves the card. A draw is the same only if it leads to the same position.
func (l Loss) blames(g *klondike.Game, c klondike.Choice) bool {
	var line []klondike.Move
	for word := range strings.FieldsSeq(l.Line) {
		m, _ := klondike.ParseMove(word) // textOf wrote it
		line = append(line, m)
	}
	states := statesAlong(g.Start(), line)
	if len(states) == 0 {
		return false
	}
	if card := line[len(line)-1].Card; card.IsValid() {
		return slices.ContainsFunc(c.Moves, func(m klondike.Move) bool { return m.Card == card })
	}
	return slices.Contains(statesAlong(g.State(), c.Moves), states[len(states)-1])
}
