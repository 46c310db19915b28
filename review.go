package klondike

import (
	"cmp"
	"context"
	"slices"
)

// ChanceAfter returns the chance of a win if m is played, and advice is followed
// from there. It takes any legal move, judges it before the cards that it would
// show, and uses the samples of [Choices], so the two can be subtracted.
//
// For the first move of a Choice it gives the chance of the best that starts so. A
// move that can be taken back for free, such as passing a card of a stock that will
// come round again, has the chance of the position.
//
// For an illegal move the error is a [*MoveError]. If ctx ends, it returns the
// estimate so far together with ctx's error.
func ChanceAfter(ctx context.Context, v View, m Move, e Effort) (float64, error) {
	c, err := consult(ctx, v, e)
	if err != nil {
		return 0, err
	}
	if _, err := v.check(m); err != nil {
		return 0, err
	}
	chance, err := c.chanceAfter(ctx, m, e)
	if err := cmp.Or(err, c.fault()); err != nil {
		return 0, err
	}
	return chance, ctx.Err()
}

// chanceAfter is ChanceAfter for a legal move. It agrees with choices, but weighs
// only the lines that it needs.
func (c *consultation) chanceAfter(ctx context.Context, m Move, e Effort) (float64, error) {
	// The best line takes longest to find, so it is asked for only if it could matter.
	free, lines := c.isFree(m), c.Others()
	chance, advised := -1.0, []Move(nil)
	if free || c.MayPickUp(stepOf(m)) {
		best, ok := c.Best()
		if !ok {
			return c.ChanceNow(), nil
		}
		lines, advised = append(lines, best), c.spell(best)
	}
	for _, line := range lines {
		if moves := c.spell(line); len(moves) > 0 && (moves[0] == m || free && slices.Equal(moves, advised)) {
			chance = max(chance, c.Chance(line))
		}
	}
	switch {
	case chance >= 0:
		return chance, nil
	case c.view.Shows(m) > 0:
		return c.ChanceOfShowing(stepOf(m)), nil
	}
	after, err := c.view.Apply(m)
	if err != nil {
		return 0, err
	}
	next, err := consult(ctx, after, e)
	if err != nil {
		return 0, err
	}
	return next.ChanceNow(), next.fault()
}

// isFree reports whether a legal move loses nothing, being safe or free to take back.
func (c *consultation) isFree(m Move) bool {
	return c.view.s.isShift(m) || c.IsFree(stepOf(m))
}

// A Mistake is a move that gave away a part of the chance of a win.
type Mistake struct {
	Index  int     // of the move, as for [Game.Record]; Seek(Index) goes to just before it
	Chance float64 // of a win after it
	Better Choice  // what the adviser would have played, with its chance

	_ struct{}
}

// leastMistake is the chance that a move must give away. Chances are in
// thousandths, so this is five points, with room for rounding.
const leastMistake = 0.0495

// Mistakes reviews [Game.Moves], and returns those of the player's moves that gave
// away about five points of chance or more, in the order of play. With nothing
// hidden, a mistake is a move that turns a win into a loss.
//
// Unlike [Game.LastWinnable] it is fair. A move is judged by the [State.View]
// before it, never by the cards that it then showed, so a guess that went wrong is
// no mistake, and a lucky blunder is one. Automatic moves are not judged.
//
// A game takes a fraction of a second. If ctx ends, Mistakes returns those found
// so far together with ctx's error.
func (g *Game) Mistakes(ctx context.Context, e Effort) ([]Mistake, error) {
	if !g.start.IsValid() {
		return nil, errZeroState()
	}
	if err := e.check(); err != nil {
		return nil, err
	}
	var mistakes []Mistake
	s := g.start
	for i, entry := range g.history[:g.made] {
		if m := entry.record.Move; !entry.record.Automatic {
			mistake, found, err := judge(ctx, s.View(), m, e)
			if err != nil {
				return mistakes, err
			}
			if mistake.Index = i; found {
				mistakes = append(mistakes, mistake)
			}
		}
		s, _ = s.Apply(entry.record.Move) // it was legal when it was recorded
	}
	return mistakes, nil
}

// judge reports whether a legal move is a mistake. It asks the cheap questions first.
func judge(ctx context.Context, v View, m Move, e Effort) (mistake Mistake, found bool, err error) {
	c, err := consult(ctx, v, e)
	if err != nil || c.isFree(m) {
		return Mistake{}, false, cmp.Or(err, ctx.Err())
	}
	best, ok := c.Best()
	if advice := c.spell(best); ok && len(advice) > 0 && advice[0] != m && c.Chance(best) >= leastMistake {
		mistake.Chance, err = c.chanceAfter(ctx, m, e)
		if c.Chance(best)-mistake.Chance >= leastMistake {
			if choices := c.choices(); len(choices) > 0 {
				mistake.Better, found = choices[0], true
			}
		}
	}
	return mistake, found, cmp.Or(err, c.fault(), ctx.Err())
}
