package table

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"github.com/klondike/klondike"
)

// This file answers the questions that teach: what to play, what lost the game,
// and what were its mistakes.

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

// A Lesson is a mistake, to be shown on the position after some moves.
type Lesson struct {
	Text   string `json:"text"`
	Moves  int    `json:"moves"`
	Played *Hint  `json:"played"`
	Better *Hint  `json:"better"`
}

// advise gives a hint, or says that the game is lost. The game's view remembers
// the cards that were seen before an undo, so the same loss is not repeated.
func advise(ctx context.Context, g *klondike.Game) (Answer, error) {
	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
	switch {
	case len(choices) > 0 && choices[0].Chance > 0:
		best := choices[0]
		return Answer{Hint: pointAt(best.Moves[0], fmt.Sprintf("%s. Chance of a win: %s.", capital(best.String()), percent(best.Chance)))}, err
	case err != nil && ctx.Err() == nil:
		return Answer{}, err
	}

	a, said := Answer{Lost: true}, []string{"This game can no longer be won."}
	if len(choices) == 0 {
		said[0] = "You are stuck."
	}
	var moneyErr error
	if v := g.State().Variant(); v == klondike.Vegas() {
		var more klondike.Points
		more, moneyErr = moreToWin(ctx, g)
		money := "You stand at " + scoreText(v, g.Score(scoring(v)))
		if more > 0 && len(choices) > 0 {
			money += fmt.Sprintf(", and can play on for $%d more", more)
			a.Hint = pointAt(choices[0].Moves[0], fmt.Sprintf("%s. The game is lost, but $%d more can be had.", capital(choices[0].String()), more))
		}
		said = append(said, money+".")
	}
	moves, verdict, err := g.LastWinnable(ctx, limits)
	switch {
	case verdict == klondike.Unwinnable:
		said = append(said, "This deal never could be won.")
	case verdict == klondike.Winnable && moves < g.MoveCount():
		a.Seek, said = &moves, append(said, fmt.Sprintf("Move %d lost it: %s.", moves+1, describe(g.Record(moves).Move, written)))
	case moves > 0:
		a.Seek, said = &moves, append(said, fmt.Sprintf("It could still be won after move %d.", moves))
	}
	a.Text = strings.Join(said, " ")
	return a, cmp.Or(moneyErr, err)
}

// moreToWin returns the money that a lost game still holds. No hidden card can be
// reached in it, so it does not matter which sample is searched.
func moreToWin(ctx context.Context, g *klondike.Game) (klondike.Points, error) {
	s := g.View().Sample(nil)
	best, err := klondike.MostCards(ctx, s, limits)
	rest := klondike.NewGame(s)
	for _, m := range best.Moves {
		if err := rest.Play(m); err != nil {
			return 0, err
		}
	}
	table := klondike.VegasScoring()
	return rest.Score(table) - table.Start, err
}

func review(ctx context.Context, g *klondike.Game) (Answer, error) {
	mistakes, err := g.Mistakes(ctx, klondike.Effort{})
	a := Answer{Text: "No mistakes: given what could be seen, no move gave much away."}
	if err != nil {
		a.Text = "The review ran out of time, with no mistake found so far."
	}
	for i, m := range mistakes {
		played := g.Record(m.Index).Move
		text := fmt.Sprintf("Mistake %d of %d. Move %d, %s, left a chance of %s. Better, with %s: %v.",
			i+1, len(mistakes), m.Index+1, describe(played, written), percent(m.Chance), percent(m.Better.Chance), m.Better)
		a.Lessons = append(a.Lessons, Lesson{text, m.Index, pointAt(played, ""), pointAt(m.Better.Moves[0], capital(m.Better.String())+".")})
	}
	return a, err
}
