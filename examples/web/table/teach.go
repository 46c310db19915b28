package table

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// This file says what to play, or else that the game is lost and what lost it.

// A Hint is a move to show on the table, with its card and its target.
type Hint struct {
	Text string        `json:"text"`
	Move klondike.Move `json:"move"`
	Card klondike.Card `json:"card"`
	To   klondike.Pile `json:"to"`
}

func pointAt(m klondike.Move, text string) *Hint {
	if !m.Card.IsValid() {
		return &Hint{Text: text, Move: m, To: klondike.Stock}
	}
	return &Hint{text, m, m.Card, m.To}
}

// advise gives a hint, or says that the game is lost. The game's view remembers
// the cards that were seen before an undo, so the same loss is not repeated.
func advise(ctx context.Context, g *klondike.Game, told []string) (Answer, error) {
	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
	switch {
	case review.UnlessLate(err) != nil:
		return Answer{}, err
	case len(choices) > 0 && choices[0].Chance > 0:
		best := choices[0]
		text := fmt.Sprintf("%s. Chance of a win: %s.", capital(best.String()), review.Percent(best.Chance))
		return Answer{Hint: pointAt(best.Moves[0], text+caveat(g.Moves(), best.Moves[0], told))}, nil
	case err != nil && len(choices) == 0:
		return Answer{Text: "There was no time to find a hint."}, nil
	}
	return condole(ctx, g, choices)
}

// caveat returns what a hint must add, after some moves, so as not to contradict what the player has been told.
func caveat(moves []klondike.Move, hint klondike.Move, told []string) string {
	for _, lost := range told {
		switch last := strings.Count(lost, " "); {
		case last == 0:
			return " That goes by what you have seen. The hidden cards make this deal impossible."
		case strings.HasPrefix(textOf(moves), lost):
			return fmt.Sprintf(" That goes by what you have seen. With these hidden cards, move %d lost the game.", last)
		}
	}
	if slices.Contains(told, textOf(append(moves, hint))) {
		return " This is the move that lost the game, but only the hidden cards say so. By those that you have seen, it is still the best try."
	}
	return ""
}

// blamed returns the moves after which a game is known to be lost, or nil.
func blamed(g *klondike.Game, fate review.Fate) *string {
	for moves := range g.MoveCount() + 1 {
		if fate.After(moves) == klondike.Unwinnable {
			lost := textOf(g.Moves()[:moves])
			return &lost
		}
	}
	return nil
}

// condole answers for a game that is lost whatever is hidden, given the adviser's choices there.
func condole(ctx context.Context, g *klondike.Game, choices []klondike.Choice) (Answer, error) {
	fate, err := review.FateOf(ctx, g, limits)
	if err != nil {
		return Answer{}, err
	}
	a, said := Answer{Lost: fate.After(g.MoveCount()) != klondike.Winnable, Blamed: blamed(g, fate)}, []string{fate.Loss(len(choices) == 0)}
	if moves, ok := fate.WayBack(); ok {
		a.Seek, a.Back = &moves, fate.WentBack()
	}
	if v := g.State().Variant(); v == klondike.Vegas() {
		var more string
		if best, ok := forMoney(choices); ok {
			more, err = moreToWin(ctx, g.View())
			a.Hint = pointAt(best.Moves[0], fmt.Sprintf("%s. The game is lost, but %s.", capital(best.String()), more))
		} else {
			more = "there is no more to be had"
		}
		said = append(said, fmt.Sprintf("You stand at %s, and %s.", scoreText(v, g.Score(scoring(v))), more))
	}
	a.Text = strings.Join(said, " ")
	return a, err
}

// forMoney returns the choice that a player for money takes in a lost game, or false once it is time to stop.
func forMoney(choices []klondike.Choice) (klondike.Choice, bool) {
	i := slices.IndexFunc(choices, func(c klondike.Choice) bool { return c.Purpose != klondike.PurposeIdle })
	if i < 0 {
		return klondike.Choice{}, false
	}
	return choices[i], true
}

// moreToWin says what the hints will still earn in a lost game. It follows them to
// their end, so it never promises a dollar that they do not lead to.
func moreToWin(ctx context.Context, v klondike.View) (string, error) {
	const unsure = "there may be more money in it"
	for home := v.Len(klondike.Foundations); ; {
		choices, err := klondike.Choices(ctx, v, klondike.Effort{})
		if err != nil {
			return unsure, review.UnlessLate(err)
		}
		best, ok := forMoney(choices)
		if !ok {
			cards := klondike.Points(v.Len(klondike.Foundations) - home)
			return fmt.Sprintf("$%d more can be had", cards*klondike.VegasScoring().ToFoundation), nil
		}
		for _, m := range best.Moves {
			if v.Shows(m) > 0 {
				return unsure, nil
			}
			v, err = v.Apply(m)
			if err != nil {
				return "", err
			}
		}
	}
}
