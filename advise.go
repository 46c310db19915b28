package klondike

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
)

// Effort says how hard [Advise] thinks. The zero Effort is the default, which answers
// in a few milliseconds and suits hints.
//
// Above 96 samples the adviser also settles close choices by playing whole games, and
// cares less for a short win. At 384 it wins two or three more games of [DrawThree] in a
// hundred, with seven more moves in a win, and takes about ten times as long. Fewer
// samples than the default are quicker, and play a little worse.
type Effort struct {
	// Samples is about how many layouts to consider for each line. 0 means the
	// default, which is 48.
	Samples int

	// Seed chooses the samples. Advice is reproducible with any seed, the empty
	// one too, and seldom differs with another. Keep to one for a whole game.
	Seed string
}

// Advice is the line of moves that [Advise] recommends.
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
// effort: no position comes round twice, and the game ends won or stuck. It takes
// the shortest of the lines that are about as good as the best. In a game that is
// lost whatever is hidden, it goes for the most cards; see [PurposeIdle] for when to stop.
//
// Given [Game.View], it learns from each try at a deal: follow it, and when stuck,
// restart or go back to [Game.LastWinnable]. Each try wins or shows a new card, so a
// deal that can be won is won, usually in one to three tries. The exception is the rare
// deal that is too hard for the adviser's solver, which gets 20,000 nodes for each of
// the effort's samples. That may need a higher effort.
//
// A view that knows all but a few cards of a whole deal can take a second.
//
// The same view and effort give the same advice, though not in every release.
// If ctx ends, Advise returns the best line so far together with ctx's error.
// It may be called from many goroutines, and starts none.
func Advise(ctx context.Context, v View, e Effort) (Advice, error) {
	c, err := consult(ctx, v, e)
	if err != nil {
		return Advice{}, err
	}
	var advice Advice
	if line, ok := c.Hint(); ok {
		advice.Moves = c.spell(line)
	}
	if err := c.fault(); err != nil {
		return Advice{}, err
	}
	return advice, ctx.Err()
}

// A consultation is the adviser's answers about one view, in real moves.
type consultation struct {
	*adviser.Adviser
	view     View
	spellErr error
}

func consult(ctx context.Context, v View, e Effort) (*consultation, error) {
	if err := e.check(); err != nil {
		return nil, err
	}
	if !v.IsValid() {
		return nil, errZeroView()
	}
	// The samples change only when a card is shown, so a plan keeps its worth.
	rng := seededAlea(e.Seed, []string{strconv.FormatUint(uint64(v.unknown()), 16)})
	layout := v.s.reduce(new([52]cards.Card))
	q := adviser.Question{Layout: &layout, Samples: cmp.Or(e.Samples, adviser.DefaultSamples), Seed: rng.Uint64()}
	return &consultation{Adviser: adviser.New(ctx, q), view: v}, nil
}

func (e Effort) check() error {
	if e.Samples < 0 {
		return fmt.Errorf("klondike: invalid Effort: Samples is negative (%d)", e.Samples)
	}
	return nil
}

// spell returns the moves of a line. Only the last can show an unknown card, so
// the view's own cards are enough to play them.
func (c *consultation) spell(line adviser.Line) []Move {
	moves, _, err := c.view.s.spell(line.Steps, line.Then...)
	c.spellErr = cmp.Or(c.spellErr, err)
	// The stock is turned first, so that a card is prepared for only once it is at hand.
	fromWaste := max(slices.IndexFunc(moves, func(m Move) bool { return m.From == Waste && !m.turnsStock() }), 0)
	turns := slices.DeleteFunc(slices.Clone(moves[:fromWaste]), func(m Move) bool { return !m.turnsStock() })
	preparations := slices.DeleteFunc(moves[:fromWaste], Move.turnsStock)
	return slices.Concat(turns, preparations, moves[fromWaste:])
}

// fault reports anything impossible that the adviser has met.
func (c *consultation) fault() error { return cmp.Or(c.view.s.fault(c.Err()), c.spellErr) }

// Hint returns the first move of [Advise] for the current position, without
// playing it, or the zero Move if the game is won or stuck.
//
// It knows only [State.View], and so forgets the cards that were seen before an undo.
// A player who goes back after a loss is led into the same loss again. For hints that
// remember, and that give a reason, pass [Game.View] to [Choices].
//
// If ctx ends, Hint returns the best move so far together with ctx's error.
func (g *Game) Hint(ctx context.Context, e Effort) (Move, error) {
	advice, err := Advise(ctx, g.now.View(), e)
	if len(advice.Moves) == 0 {
		return Move{}, err
	}
	return advice.Moves[0], err
}

// Choices returns the lines that [Advise] chooses among, each with its purpose and
// its own chance of a win. The first is Advise's line: the shortest of those that
// are about as good as the best, which it never trails by over two points. The others
// follow by their chances. There is just one if a safe card can go to a foundation,
// and none if the game is won or stuck.
//
// A chance is an estimate, which in the presets comes true within a few points.
// With at most four unknown cards it is counted instead: it is the share of their
// layouts that following the advice wins. It stays an estimate if the count would take
// too long, as it may when most of a deal is still to be played. A chance is 0 or 1
// only if that is proved.
//
// In a lost game, a player for points takes the first Choice whose purpose is not
// [PurposeIdle], and stops when there is none.
//
// Like Advise it depends on the view and the effort alone, and if ctx ends it
// returns the best so far together with ctx's error.
func Choices(ctx context.Context, v View, e Effort) ([]Choice, error) {
	c, err := consult(ctx, v, e)
	if err != nil {
		return nil, err
	}
	choices := c.choices()
	if err := c.fault(); err != nil {
		return nil, err
	}
	return choices, ctx.Err()
}

func (c *consultation) choices() (choices []Choice) {
	for _, line := range c.Lines() {
		moves := c.spell(line)
		if c.spellErr != nil {
			return nil
		}
		choice, err := c.view.explain(moves, line)
		choices, c.spellErr = append(choices, choice), err
	}
	return choices
}
