package review

import (
	"context"
	"slices"

	"github.com/klondike/klondike"
)

// A Point is the chance of a win at one position of a game, by what the player knew.
//
// From one position to the next the chance changes for two reasons: the move, and then what the
// player finds out. Where that matters a Point has both numbers, so that news is not credited to a move.
type Point struct {
	Moved  float64 // what the move before left; the same as Chance if nothing is to be told apart
	Chance float64
	Learnt bool // the player came back to this position, knowing more cards from an earlier try
}

// Chart returns a point for each position, or for as many as there was time for.
// Where the review has a sentence about a move, the points have that sentence's numbers.
func (r Review) Chart(ctx context.Context) (points []Point, _ error) {
	for moves := range r.game.MoveCount() + 1 {
		p, err := r.point(ctx, moves)
		if err != nil {
			return points, UnlessLate(err)
		}
		points = append(points, p)
	}
	return points, nil
}

func (r Review) point(ctx context.Context, moves int) (p Point, err error) {
	v := r.game.View()
	if moves < r.game.MoveCount() {
		v = r.game.ViewBefore(moves)
	}
	if e := r.weighed(moves); e != nil {
		p.Chance = e.Better.Chance
	} else if p.Chance, err = chanceOf(ctx, v); err != nil {
		return p, err
	}
	p.Moved = p.Chance
	if moves == 0 {
		return p, nil
	}
	before, m := r.game.ViewBefore(moves-1), r.game.Record(moves-1).Move
	p.Learnt = knownCards(v) > knownCards(before)+before.Shows(m)
	if e := r.weighed(moves - 1); e != nil {
		p.Moved = e.Chance
	} else if p.Learnt {
		p.Moved, err = klondike.ChanceAfter(ctx, before, m, klondike.Effort{})
	}
	return p, err
}

// weighed returns the entry that gives the chances before and after a move, or nil.
func (r Review) weighed(index int) *Entry {
	if i := slices.IndexFunc(r.Entries, func(e Entry) bool { return e.Index == index && e.Better != nil }); i >= 0 {
		return &r.Entries[i]
	}
	return nil
}

func chanceOf(ctx context.Context, v klondike.View) (float64, error) {
	choices, err := klondike.Choices(ctx, v, klondike.Effort{})
	switch {
	case len(choices) > 0:
		return choices[0].Chance, err
	case v.Won():
		return 1, err
	}
	return 0, err
}

func knownCards(v klondike.View) (n int) {
	for _, c := range klondike.NewDeck() {
		if pile, _ := v.Find(c); pile != 0 {
			n++
		}
	}
	return n
}
