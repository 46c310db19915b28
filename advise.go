package klondike

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
)

// Effort says how hard [Advise] thinks. The zero Effort is the default, of 32
// samples, which answers in milliseconds. Time grows in step with Samples, and
// the win rate slowly: 128 is a high effort. With nothing hidden, each sample
// stands for 800 nodes of [Solve].
type Effort struct {
	Samples int    // layouts to consider for each decision; 0 means the default
	Seed    string // makes the advice reproducible
}

const (
	defaultSamples = 32
	// With nothing hidden the effort goes to the solver, at this rate.
	nodesPerSample = 800
)

// Advice is what [Advise] would play.
type Advice struct {
	// Moves is a short line that ends in progress or in new information, such
	// as a card turned up. All of it is legal whatever the hidden cards are.
	// It is empty if the game is won or nothing is left to try.
	Moves []Move
}

// Advise returns the moves to play next. It takes only a View, so it cannot
// cheat. Playing its lines one after another always ends, in a win or in no
// moves. Play each to its end before asking again, or use [Game.Hint], which
// hands them out a move at a time.
//
// It plays to win, not for points or few moves. With unlimited passes it looks
// through the stock first; with limited ones it weighs what looking costs. Once
// nothing is hidden, it wins whenever the solver can within the effort.
//
// The same view and effort give the same advice, though not in every release.
// If ctx ends, Advise returns the best line so far together with ctx's error.
// It may be called from many goroutines, and starts none.
func Advise(ctx context.Context, v View, e Effort) (Advice, error) {
	switch {
	case !v.IsValid():
		return Advice{}, errors.New("klondike: invalid View: the zero View is not a position")
	case e.Samples < 0:
		return Advice{}, fmt.Errorf("klondike: invalid Effort: Samples is negative (%d)", e.Samples)
	case v.Won():
		return Advice{}, ctx.Err()
	case e.Samples == 0:
		e.Samples = defaultSamples
	}
	if v.unknown() == 0 {
		if moves := v.s.towardsWin(ctx, int64(min(e.Samples, 1<<30))*nodesPerSample); moves != nil {
			return Advice{moves}, ctx.Err()
		}
	}
	rng := seededAlea(e.Seed, []string{v.String()})
	var room [52]cards.Card
	sample := v.Sample(nil)
	layout := sample.reduce(&room)
	steps := adviser.Advise(ctx, &layout, cards.All&^v.unknown(), e.Samples, rng.Uint64())
	if steps == nil {
		return Advice{}, ctx.Err()
	}
	moves, err := sample.spell(steps)
	return Advice{moves}, cmp.Or(err, ctx.Err())
}

// towardsWin returns the start of a winning line, up to its first progress, or
// nil if the solver finds none.
func (s State) towardsWin(ctx context.Context, nodes int64) []Move {
	solution, _ := Solve(ctx, s, Limits{Nodes: nodes})
	home := s.home.Len()
	for i, m := range solution.Moves {
		if s, _ = s.Apply(m); s.home.Len() <= home && (m.Card == 0 || m.From != s.rules.playPile) {
			continue
		}
		// The win must not slip out of reach of the next call.
		if rest, _ := Solve(ctx, s, Limits{Nodes: nodes}); rest.Verdict == Winnable {
			return solution.Moves[: i+1 : i+1]
		}
		break
	}
	return solution.Moves
}

// Hint returns the one move that [Advise] would play next, without playing it,
// or the zero Move if nothing is left to try. It remembers the adviser's line
// and keeps to it for as long as the game does, so following hint after hint
// never goes round in circles.
//
// If ctx ends, Hint returns the best move so far together with ctx's error.
func (g *Game) Hint(ctx context.Context, e Effort) (Move, error) {
	s, next := g.advised, Move{}
	for _, m := range g.advice {
		if s == g.now {
			next = m
		}
		s, _ = s.Apply(m)
	}
	if next.IsValid() {
		return next, ctx.Err()
	}
	advice, err := Advise(ctx, g.now.View(), e)
	if len(advice.Moves) == 0 {
		return Move{}, err
	}
	g.advised, g.advice = g.now, advice.Moves
	return g.advice[0], err
}
