package table

import (
	"context"
	"fmt"
	"math"
	"slices"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// A Lesson is a mistake, or the move that lost the game, to be shown on the position before it.
type Lesson struct {
	Text    string `json:"text"`
	Moves   int    `json:"moves"` // that lead to that position
	Lost    bool   `json:"lost"`
	Played  *Hint  `json:"played"`
	Better  *Hint  `json:"better"` // to offer there, or nil
	Mistake bool   `json:"mistake"`
}

// A Point is a position on the chart of a game.
type Point struct {
	Chance  *float64 `json:"chance"`  // the hint's, by what was known then; nil if time ran out
	Moved   float64  `json:"moved"`   // the chance that the move before left, before anything more was found out
	Learnt  string   `json:"learnt"`  // says so, if an earlier try changed the chance here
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
	a := Answer{Text: r.Summary, Lessons: []Lesson{}, Losses: lossesOf(g, fate)}
	for _, e := range r.Entries {
		lesson := Lesson{Text: e.Text, Moves: e.Index, Lost: e.Lost, Mistake: e.Better != nil, Played: pointAt(g.Record(e.Index).Move, "")}
		if e.Offer != nil {
			lesson.Better = planOf(*e.Offer, e.Advice)
		}
		if e.BetterLoses {
			a.Losses = append(a.Losses, Loss{
				Line: textOf(slices.Concat(g.Moves()[:e.Index], e.Better.Moves)), Text: "With these hidden cards, this way of playing loses.",
				Seek: &e.Index, Back: fate.Outlook(e.Index),
			})
		}
		a.Lessons = append(a.Lessons, lesson)
	}
	points, err := r.Chart(ctx)
	for moves := range g.MoveCount() + 1 {
		point := Point{Outlook: fate.Outlook(moves)}
		if moves == g.MoveCount() && g.State().Won() {
			point.Outlook = "It is won."
		}
		if moves < len(points) {
			p := points[moves]
			point.Moved, point.Chance = p.Moved, &p.Chance
			if p.Learnt && math.Abs(p.Chance-p.Moved) >= review.Noticeable {
				point.Learnt = fmt.Sprintf("What you saw on an earlier try took your chance from %s to %s.", review.Percent(p.Moved), review.Percent(p.Chance))
			}
		}
		a.Chart = append(a.Chart, point)
	}
	return a, err
}
