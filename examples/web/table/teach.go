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
	Text string           `json:"text"`
	Move klondike.Move    `json:"move"`
	Card klondike.Card    `json:"card"`
	To   klondike.Pile    `json:"to"`
	Plan *klondike.Choice `json:"plan"` // if not nil, Move is its first, and the rest stay on offer
}

func pointAt(m klondike.Move, text string) *Hint {
	if !m.Card.IsValid() {
		return &Hint{Text: text, Move: m, To: klondike.Stock}
	}
	return &Hint{Text: text, Move: m, Card: m.Card, To: m.To}
}

func planOf(c klondike.Choice, text string) *Hint {
	hint := pointAt(c.Moves[0], text)
	hint.Plan = &c
	return hint
}

// nextStep returns what is left of a plan, if the moves since MoveCount was before have followed it.
func nextStep(g *klondike.Game, before int, plan *klondike.Choice) *Hint {
	if plan == nil || len(plan.Moves) == 0 || g.MoveCount() <= before || g.Record(before).Move != plan.Moves[0] {
		return nil
	}
	rest, automatic := *plan, g.Moves()[before+1:]
	rest.Leaves = 0
	rest.Moves = slices.DeleteFunc(slices.Clone(plan.Moves[1:]), func(m klondike.Move) bool { return slices.Contains(automatic, m) })
	if len(rest.Moves) == 0 || len(statesAlong(g.State(), rest.Moves)) < len(rest.Moves) {
		return nil
	}
	return planOf(rest, "Next, "+rest.String()+".")
}

// statesAlong returns the position after each of some moves, as far as they are legal.
func statesAlong(s klondike.State, moves []klondike.Move) (states []klondike.State) {
	for _, m := range moves {
		next, err := s.Apply(m)
		if err != nil {
			break
		}
		s, states = next, append(states, next)
	}
	return states
}

// advise gives a hint, or says that the game is lost. The game's view remembers the cards that were
// seen before an undo. The hint uses no other hidden card, unless the page has said that it loses.
func advise(ctx context.Context, g *klondike.Game, told []Loss) (Answer, error) {
	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
	switch {
	case review.UnlessLate(err) != nil:
		return Answer{}, err
	case err != nil && len(choices) == 0:
		return Answer{Text: "There was no time to find a hint."}, nil
	case len(choices) == 0 || choices[0].Chance == 0:
		return condole(ctx, g, choices)
	}
	best := choices[0]
	if i := slices.IndexFunc(told, func(l Loss) bool { return strings.HasPrefix(textOf(g.Moves()), l.Line) }); i >= 0 {
		// The adviser's chance is left out, since the player has been told that the true one is 0.
		return Answer{Hint: pointAt(best.Moves[0], fmt.Sprintf("%s If you play on, %v.", told[i].Text, best))}, nil
	}
	if slices.ContainsFunc(told, func(l Loss) bool { return l.blames(g, best) }) {
		if loses, err := review.Loses(ctx, g.State(), best, limits); loses || err != nil {
			return adviseByHiddenCards(ctx, g, choices)
		}
	}
	return Answer{Hint: pointAt(best.Moves[0], fmt.Sprintf("%s. Chance of a win: %s.", capital(best.String()), review.Percent(best.Chance)))}, nil
}

// adviseByHiddenCards answers where the adviser's best choice is one that the page has said loses.
func adviseByHiddenCards(ctx context.Context, g *klondike.Game, choices []klondike.Choice) (Answer, error) {
	way, err := review.WayToWin(ctx, g, limits)
	switch {
	case way != nil:
		return Answer{Hint: planOf(*way, review.ChosenByHiddenCards(*way))}, nil
	case err != nil:
		return Answer{Text: "There was no time to find a move that does not lose."}, err
	}
	return condole(ctx, g, choices) // every move loses, so the game was lost before
}

// condole answers for a game that is lost, given the adviser's choices there.
func condole(ctx context.Context, g *klondike.Game, choices []klondike.Choice) (Answer, error) {
	fate, err := review.FateOf(ctx, g, limits)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Lost: fate.After(g.MoveCount()) != klondike.Winnable, Losses: lossesOf(g, fate)}
	if a.Lost && a.Losses == nil { // the solver has not found the move that lost
		a.Losses = []Loss{lossAfter(g, fate, g.MoveCount())}
	}
	said := []string{fate.Loss(len(choices) == 0)}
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
