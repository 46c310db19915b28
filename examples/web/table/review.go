package table

import (
	"context"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// A Lesson is a mistake, or the move that lost the game, to be shown on the position before it.
type Lesson struct {
	Text   string `json:"text"`
	Moves  int    `json:"moves"` // that lead to that position
	Lost   bool   `json:"lost"`
	Played *Hint  `json:"played"`
	Better *Hint  `json:"better"` // nil if it is no mistake
}

// A Point is a position on the chart of a game.
type Point struct {
	Chance  *float64 `json:"chance"`  // the hint's, by what was known then; nil if time ran out
	Outlook string   `json:"outlook"` // for a player who goes back to it
}

// lookBack reviews a game. The Text is its summary.
func lookBack(ctx context.Context, g *klondike.Game) (Answer, error) {
	fate, err := review.FateOf(ctx, g, limits)
	if err != nil {
		return Answer{}, err
	}
	r, err := fate.Review(ctx)
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Text: r.Summary, Lessons: []Lesson{}, Blamed: blamed(g, fate)}
	for _, e := range r.Entries {
		lesson := Lesson{Text: e.Text, Moves: e.Index, Lost: e.Lost, Played: pointAt(g.Record(e.Index).Move, "")}
		if e.Better != nil {
			lesson.Better = pointAt(e.Better.Moves[0], e.Advice)
		}
		a.Lessons = append(a.Lessons, lesson)
	}
	for moves := range g.MoveCount() + 1 {
		v, point := g.View(), Point{Outlook: fate.Outlook(moves)}
		if moves < g.MoveCount() {
			v = g.ViewBefore(moves)
		}
		point.Chance, err = chanceOf(ctx, v)
		if err != nil {
			return Answer{}, err
		}
		if v.Won() {
			point.Outlook = "It is won."
		}
		a.Chart = append(a.Chart, point)
	}
	return a, nil
}

func chanceOf(ctx context.Context, v klondike.View) (*float64, error) {
	if ctx.Err() != nil {
		return nil, nil
	}
	var chance float64
	switch choices, err := klondike.Choices(ctx, v, klondike.Effort{}); {
	case err != nil:
		return nil, review.UnlessLate(err)
	case len(choices) > 0:
		chance = choices[0].Chance
	case v.Won():
		chance = 1
	}
	return &chance, nil
}
