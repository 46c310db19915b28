package klondike

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
)

// Effort says how hard [Advise] thinks. The zero Effort is the default, which answers
// in a few milliseconds and suits hints.
//
// With Samples above 96 the adviser also settles close choices by playing whole games,
// and cares less for a short win. At 384 it wins two more games of [DrawThree] in a
// hundred, with seven more moves in a win, and takes about five times as long. Less
// than the default is quicker, and plays a little worse.
type Effort struct {
	// Samples sets how hard the adviser works: more buys wider searches, more imagined layouts and
	// more whole games. It is not the exact number of layouts tried. 0 means the default, 48.
	Samples int

	// Seed chooses the samples. Advice is reproducible with any seed, the empty
	// one too, and seldom differs with another. Keep to one for a whole game.
	Seed string
}

// Advice holds the moves that [Advise] recommends.
type Advice struct {
	// Moves leads to the next progress: a card turned up or drawn for the first
	// time, a card played from the waste or the reserve, or more cards on the
	// foundations. It is often one move, but may turn the whole stock first, and
	// a win that was hard to find comes whole. All of it is legal whatever the
	// hidden cards are. It is empty only if the game is won or [View.Stuck].
	Moves []Move
}

// Advise returns the moves to play next. It takes only a View, so it cannot cheat,
// and it uses any face-down cards that the view knows.
//
// Play all of the advice or only its first move, and ask again with the same
// effort: no position comes round twice, and the game ends won or stuck. Among choices
// that are about as good as the best, it favours those that make for a short game. In
// a game that is proved lost, it goes for the most cards; see [Choices] for when to stop.
//
// Given [Game.View], it learns from each try at a deal: follow it, and when stuck or
// told a chance of 0, restart or go back to [Game.LastWinnable]. Each try wins or shows
// a new card, so a deal that can be won is won, usually in one to three tries. The
// exception is the rare deal that is too hard for the adviser's solver, which gets
// 20,000 nodes for each of the effort's Samples. That may need a higher effort.
//
// The same view and effort give the same advice, though not in every release.
// If ctx ends, Advise returns the best advice so far together with ctx's error.
// It may be called from many goroutines, and starts none.
func Advise(ctx context.Context, v View, e Effort) (Advice, error) {
	choices, err := consult(ctx, v, e, adviser.Hint)
	if len(choices) == 0 {
		return Advice{}, err
	}
	return Advice{choices[0].Moves}, err
}

// consult asks the adviser for its choices, and gives them in real moves.
func consult(ctx context.Context, v View, e Effort, ask func(context.Context, *adviser.Position) ([]adviser.Choice, error)) ([]Choice, error) {
	p, err := v.position(e)
	if err != nil {
		return nil, err
	}
	weighed, err := ask(ctx, p)
	if err != nil {
		return nil, v.s.fault(err)
	}
	var choices []Choice
	for _, w := range weighed {
		choice, err := v.explain(w)
		if err != nil {
			return nil, err
		}
		choices = append(choices, choice)
	}
	return choices, ctx.Err()
}

// position describes v to the adviser.
func (v View) position(e Effort) (*adviser.Position, error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	if !v.IsValid() {
		return nil, errZeroView()
	}
	// The samples change only when a card is shown, so a plan keeps its worth.
	rng := seededAlea(e.Seed, []string{strconv.FormatUint(uint64(v.unknown()), 16)})
	layout := v.s.reduce(new([52]cards.Card))
	return adviser.NewPosition(&layout, cmp.Or(e.Samples, adviser.DefaultSamples), rng.Uint64()), nil
}

func (e Effort) check() error {
	if e.Samples < 0 {
		return fmt.Errorf("klondike: invalid Effort: Samples is negative (%d)", e.Samples)
	}
	return nil
}

// Hint returns the first move of [Advise] for the current position, without
// playing it, or the zero Move if the game is won or stuck.
//
// It knows only [State.View]. For a game that has undo, see Hints in the package comment.
//
// If ctx ends, Hint returns the best move so far together with ctx's error.
func (g *Game) Hint(ctx context.Context, e Effort) (Move, error) {
	advice, err := Advise(ctx, g.now.View(), e)
	if len(advice.Moves) == 0 {
		return Move{}, err
	}
	return advice.Moves[0], err
}

// Choices returns what [Advise] chooses among, each with its purpose and
// its own chance of a win. The first is the advice, which never trails another by
// over two points. The others follow by their chances. There is just one if a safe card
// can go to a foundation, and none if the game is won or stuck.
//
// It is a shortlist, and does not rank [View.AppendLines]. For the chance of each [Line],
// see [View.Prepare].
//
// A chance of 0 or 1 is proved: after the Moves, no layout of the unknown cards can be
// won, or following the advice wins them all. Such a chance lasts while the advice is
// followed, unless the position is one of the rare few that exhaust a search. Not every
// lost game is told 0: one that is too large to count is given an estimate, as low as 0.001.
//
// A chance is counted when few cards are unknown and few are left to play. It is then
// exactly the share of the layouts that following the advice wins, no way of playing wins
// more, and only choices that keep that share are listed. At most four cards may be unknown.
// A count that would take too long is given up, and an estimate takes its place.
//
// Any other chance is an estimate, from 0.001 to 0.999. In the presets, estimates come
// true within a few points on average, but a single one can be over ten points out.
//
// In a lost game, a player for points takes the first Choice whose purpose is not
// [PurposeIdle], and stops when there is none.
//
// Like Advise it depends on the view and the effort alone, and if ctx ends it
// returns the best so far together with ctx's error.
func Choices(ctx context.Context, v View, e Effort) ([]Choice, error) {
	return consult(ctx, v, e, adviser.Choices)
}
