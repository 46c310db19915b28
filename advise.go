package klondike

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// Effort says how hard [Advise] thinks. The zero Effort is the default, of 48
// samples, which answers in milliseconds. Time grows a little faster than
// Samples, and the win rate slowly: 384 is a high effort. Above the default it
// also cares less about the length of a game.
type Effort struct {
	// Samples is how many layouts to consider for each decision, or four times as
	// many where they are cheap, as in Classic. 0 means the default.
	Samples int

	// Seed chooses the samples. Advice is reproducible with any seed, the empty
	// one too; another seed gives a second opinion. Keep to one for a whole game.
	Seed string
}

// Advice is what [Advise] would play.
type Advice struct {
	// Moves leads to the next progress: a card turned up or drawn for the first
	// time, a card played from the waste or the reserve, or more cards on the
	// foundations. It is often one move, but may turn the whole stock first, and
	// a win that was hard to find comes whole. All of it is legal whatever the
	// hidden cards are. It is empty only if the game is won or [View.Stuck].
	Moves []Move
}

// Advise returns the moves to play next. It takes only a View, so it cannot cheat.
//
// Advice needs no memory. Play all of it or only its first move, and ask again
// with the same effort: no position comes round twice, and the game ends won or
// stuck.
//
// It plays to win, and among moves that are about as good it takes the quickest.
// Once nothing is hidden it asks the solver, for 700 nodes a sample.
//
// The same view and effort give the same advice, though not in every release.
// If ctx ends, Advise returns the best line so far together with ctx's error.
// It may be called from many goroutines, and starts none.
func Advise(ctx context.Context, v View, e Effort) (Advice, error) {
	q, err := v.question(e)
	if err != nil {
		return Advice{}, err
	}
	line, ok := adviser.Advise(ctx, q)
	if !ok {
		return Advice{}, ctx.Err()
	}
	moves, _, err := v.Sample(nil).spell(line.Steps, line.Then...)
	return Advice{moves}, cmp.Or(err, ctx.Err())
}

func (v View) question(e Effort) (adviser.Question, error) {
	switch {
	case !v.IsValid():
		return adviser.Question{}, errors.New("klondike: invalid View: the zero View is not a position")
	case e.Samples < 0:
		return adviser.Question{}, fmt.Errorf("klondike: invalid Effort: Samples is negative (%d)", e.Samples)
	}
	sample := v.Sample(nil)
	layout, seen := sample.reduce(new([52]cards.Card)), cards.All&^v.unknown()
	// The samples change only when a card is shown, so a plan keeps its worth.
	rng := seededAlea(e.Seed, []string{strconv.FormatUint(uint64(seen), 16)})
	return adviser.Question{Layout: &layout, Seen: seen, Samples: cmp.Or(e.Samples, adviser.DefaultSamples), Seed: rng.Uint64()}, nil
}

// Hint returns the first move of [Advise] for the current position, without
// playing it, or the zero Move if the game is won or stuck. For the reason too,
// use [Choices].
//
// If ctx ends, Hint returns the best move so far together with ctx's error.
func (g *Game) Hint(ctx context.Context, e Effort) (Move, error) {
	advice, err := Advise(ctx, g.now.View(), e)
	if len(advice.Moves) == 0 {
		return Move{}, err
	}
	return advice.Moves[0], err
}

// A Choice is a line that the adviser has weighed, and what it is for.
type Choice struct {
	Moves  []Move  // as in [Advice]
	Chance float64 // of a win, if this line is played and the advice is followed from there

	Purpose Purpose
	Card    Card // the card that the last move takes; zero for PurposeLook
	Pile    Pile // the pile that the Purpose names

	_ struct{}
}

// A Purpose is what a line of moves is for.
type Purpose uint8

// The purposes. A later release may add more.
const (
	PurposeTurnUp     Purpose = iota + 1 // move Card away, to turn up a card in the column Pile
	PurposeFoundation                    // send Card to its foundation
	PurposeBuild                         // play Card from the stock, waste or reserve on the column Pile
	PurposeLook                          // draw cards that have not been seen from the stock
)

// String returns "turn up", "foundation", "build" or "look".
func (p Purpose) String() string {
	return text.EnumName("Purpose", p, PurposeTurnUp, "turn up", "foundation", "build", "look")
}

// String says in English what c is for, such as "turn up a card in column 5" or
// "draw until the 9♥, for column 7". The wording may change.
func (c Choice) String() string {
	card, place := c.Card.Rank().String()+c.Card.Suit().Symbol(), c.Pile.String()
	if c.Pile == Foundations {
		place = "its foundation"
	}
	switch {
	case c.Purpose == PurposeTurnUp:
		return "turn up a card in " + place
	case c.Purpose == PurposeLook:
		return "draw, to see more of the stock"
	case c.Purpose != PurposeFoundation && c.Purpose != PurposeBuild:
		return "invalid Choice"
	case slices.Contains(c.Moves, draw()):
		return fmt.Sprintf("draw until the %s, for %s", card, place)
	case len(c.Moves) > 1:
		return fmt.Sprintf("clear the way for the %s to go to %s", card, place)
	}
	return fmt.Sprintf("play the %s to %s", card, place)
}

// Choices returns the lines that [Advise] chooses among, best first, each with
// its purpose and its chance of a win. The first is Advise's line. There is just
// one if a safe card can go to a foundation, and none if the game is won or stuck.
//
// Chances are estimates, which mostly come true within five points in the presets
// at the default effort. Once nothing is hidden they are 0 or 1, unless the solver
// runs out of effort.
//
// Like Advise it depends on the view and the effort alone, and if ctx ends it
// returns the best so far together with ctx's error.
func Choices(ctx context.Context, v View, e Effort) ([]Choice, error) {
	q, err := v.question(e)
	if err != nil {
		return nil, err
	}
	var choices []Choice
	sample := v.Sample(nil)
	for _, line := range adviser.Choices(ctx, q) {
		moves, _, err := sample.spell(line.Steps, line.Then...)
		if err != nil {
			return nil, err
		}
		choices = append(choices, sample.explain(moves, line.Chance))
	}
	return choices, ctx.Err()
}

// explain reads a line's purpose from its last move.
func (s State) explain(moves []Move, chance float64) Choice {
	last := moves[len(moves)-1]
	for _, m := range moves[:len(moves)-1] {
		s, _ = s.Apply(m) // spell has played it once
	}
	c := Choice{Moves: moves, Chance: chance, Purpose: PurposeBuild, Card: last.Card, Pile: last.To}
	switch {
	case last == draw():
		c.Purpose, c.Pile = PurposeLook, Stock
	case s.turnsUp(last):
		c.Purpose, c.Pile = PurposeTurnUp, last.From
	case last.To == Foundations:
		c.Purpose = PurposeFoundation
	}
	return c
}
