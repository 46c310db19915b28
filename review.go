package klondike

import (
	"cmp"
	"context"
	"fmt"

	"github.com/klondike/klondike/internal/adviser"
)

// ChanceAfter returns the chance of a win if m is played, and advice is followed
// from there. It takes any legal move, and does not look at any card that m would
// turn up. Subtract it from the chance of the first of [Choices] to see what m gives away.
//
// The first move of the hint has exactly the hint's chance. So has a move that can be
// taken back for free, such as passing a card of a stock that will come round again,
// since every choice is still open after it. [Choices] says which chances are proved,
// counted and estimated.
//
// For an illegal move the error is a [*MoveError]. If ctx ends, it returns the
// estimate so far together with ctx's error.
func ChanceAfter(ctx context.Context, v View, m Move, e Effort) (float64, error) {
	p, err := v.position(e)
	if err != nil {
		return 0, err
	}
	if _, err := v.check(m); err != nil {
		return 0, err
	}
	chance, err := adviser.ChanceAfter(ctx, p, v.s.advised(m))
	if err != nil {
		return 0, v.s.fault(err)
	}
	return chance.Float(), ctx.Err()
}

// advised returns a legal move as the adviser knows it.
func (s *State) advised(m Move) adviser.Move {
	switch {
	case m.turnsStock():
		return adviser.Move{Kind: adviser.TurnMove}
	case s.isShift(m):
		return adviser.Move{Kind: adviser.ShiftMove}
	}
	return adviser.Move{Step: stepOf(m)}
}

// A Mistake is a move that gave away a part of the chance of a win.
type Mistake struct {
	Index  int     // of the move, as for [Game.Record]; Seek(Index) goes to just before it
	Move   Move    // that was played
	Chance float64 // of a win after it
	Better Choice  // what the adviser would have played, with its chance

	_ struct{}
}

// String words m for a learner, as in "Move 23, the 7♥ to column 5, cut your chance
// from 61% to 48%. Better: draw until the 9♥, for column 7." It counts the moves from 1.
// The wording may change.
func (m Mistake) String() string {
	move := "a " + m.Move.String()
	if !m.Move.turnsStock() {
		move = m.Move.Card.phrase() + " to " + m.Move.To.destination()
	}
	better := m.Better.String()
	// No draw changes the columns, so the move would still have been there.
	if m.Better.Purpose == PurposeLook && m.Move.From.IsColumn() {
		better = fmt.Sprintf("draw, to see more of the stock before deciding on %s, which can wait", m.Move.Card.phrase())
	}
	return fmt.Sprintf("Move %d, %s, cut your chance from %s to %s. Better: %s.",
		m.Index+1, move, percent(m.Better.Chance), percent(m.Chance), better)
}

// Mistakes reviews [Game.Moves], and returns those of the player's moves that gave
// away five points of chance or more, in the order of play. The chances are those of
// [Choices] and [ChanceAfter] for [Game.ViewBefore]. An estimated loss is listed only if
// whole games on fresh samples bear it out. With nothing hidden, a mistake is a move
// that turns a win into a loss.
//
// Unlike [Game.LastWinnable] it is fair. A move is never judged by the cards that it
// then showed, so a guess that went wrong is no mistake, and a lucky blunder is one.
// It must be a mistake both by what was on show and by what was remembered, so neither
// a hint of the same effort nor a forgotten card is blamed. Automatic moves are not judged.
//
// A game usually takes under a second. If ctx ends, Mistakes returns those found so far
// together with ctx's error.
func (g *Game) Mistakes(ctx context.Context, e Effort) ([]Mistake, error) {
	if !g.start.IsValid() {
		return nil, errZeroState()
	}
	if err := e.check(); err != nil {
		return nil, err
	}
	var mistakes []Mistake
	for i, entry := range g.history[:g.made] {
		if entry.record.Automatic {
			continue
		}
		// What was on show goes first. It clears most moves, and quickly, whereas a memory
		// of all but a few cards can make an endgame of the whole deal.
		onShow, remembered := g.stateAfter(i).View(), g.ViewBefore(i)
		mistake, found, err := judge(ctx, onShow, entry.record.Move, e)
		if found && remembered != onShow {
			mistake, found, err = judge(ctx, remembered, entry.record.Move, e)
		}
		if err != nil {
			return mistakes, err
		}
		if found {
			mistake.Index = i
			mistakes = append(mistakes, mistake)
		}
	}
	return mistakes, nil
}

// judge reports whether a legal move is a mistake in one view.
func judge(ctx context.Context, v View, m Move, e Effort) (_ Mistake, found bool, _ error) {
	p, err := v.position(e)
	if err != nil {
		return Mistake{}, false, err
	}
	hint, after, err := adviser.Judge(ctx, p, v.s.advised(m))
	if err := cmp.Or(v.s.fault(err), ctx.Err()); err != nil || hint == nil {
		return Mistake{}, false, err
	}
	better, err := v.explain(*hint)
	return Mistake{Move: m, Chance: after.Float(), Better: better}, err == nil, err
}

// percent writes a chance in whole per cent, but never as a certainty that it is not.
func percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}
