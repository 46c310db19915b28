package klondike

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// Effort says how hard [Advise] thinks. The zero Effort is the default, which
// answers in a few milliseconds. 384 samples are a high effort: the adviser then
// looks further past the next card, and takes longer.
type Effort struct {
	// Samples is about how many layouts to consider for each line. 0 means the
	// default, which is 48.
	Samples int

	// Seed chooses the samples. Advice is reproducible with any seed, the empty
	// one too, and seldom differs with another. Keep to one for a whole game.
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

// Advise returns the moves to play next. It takes only a View, so it cannot cheat,
// and it uses any face-down cards that the view knows.
//
// Play all of the advice or only its first move, and ask again with the same
// effort: no position comes round twice, and the game ends won or stuck. It plays
// to win, and among moves that are about as good it takes the quickest. In a game
// that is lost whatever is hidden, it goes for the most cards.
//
// Given [Game.View], it wins every deal that can be won, in a few tries: follow it,
// and when stuck, restart or go back to [Game.LastWinnable]. Each try wins or shows
// a new card, since advice never gives up the last way to either while the solver
// can find one. The solver has 20,000 nodes for each sample, so the rare deal that
// needs more than a million may need a higher effort.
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
	if line, ok := c.Best(); ok {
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
	return moves
}

// fault reports anything impossible that the adviser has met.
func (c *consultation) fault() error { return cmp.Or(c.view.s.fault(c.Err()), c.spellErr) }

// Hint returns the first move of [Advise] for the current position, without
// playing it, or the zero Move if the game is won or stuck. For the reason too,
// use [Choices]. It knows only [State.View]: for advice that remembers cards seen
// before an undo, give [Game.View] to Advise.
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

// String says in one English sentence what c does, such as "draw until the 9♥, for
// column 7". If its first move prepares a later one, it names that card too, as in
// "bring the 7♦ down to column 3, so that the 6♣ can be drawn for column 3". The
// wording may change.
func (c Choice) String() string {
	switch {
	case c.Purpose == PurposeLook:
		return "draw, to see more of the stock"
	case c.Purpose < PurposeTurnUp || c.Purpose > PurposeLook || len(c.Moves) == 0:
		return "invalid Choice"
	}
	first, last := c.Moves[0], c.Moves[len(c.Moves)-1]
	card, place := last.Card.phrase(), last.To.destination()
	draws := slices.Contains(c.Moves, draw())
	switch alone := len(c.Moves) == 1; {
	case alone && c.Purpose == PurposeTurnUp:
		return fmt.Sprintf("%s, to turn up a card in %v", first.phrase(), c.Pile)
	case alone:
		return first.phrase()
	case first.Card == 0:
		return fmt.Sprintf("draw until %s, for %s", card, place)
	case c.Purpose == PurposeTurnUp:
		return fmt.Sprintf("%s, so that %s can move and turn up a card in %v", first.phrase(), card, c.Pile)
	case draws:
		return fmt.Sprintf("%s, so that %s can be drawn for %s", first.phrase(), card, place)
	}
	return fmt.Sprintf("%s, so that %s can go to %s", first.phrase(), card, place)
}

// phrase returns a card's move as it stands in a sentence.
func (m Move) phrase() string {
	switch {
	case m.From == Foundations:
		return fmt.Sprintf("bring %s down to %v", m.Card.phrase(), m.To)
	case m.From.IsColumn() && m.To.IsColumn():
		return fmt.Sprintf("move %s to %v", m.Card.phrase(), m.To)
	}
	return fmt.Sprintf("play %s to %s", m.Card.phrase(), m.To.destination())
}

func (c Card) phrase() string { return "the " + c.Rank().String() + c.Suit().Symbol() }

func (p Pile) destination() string {
	if p == Foundations {
		return "its foundation"
	}
	return p.String()
}

// Choices returns the lines that [Advise] chooses among, each with its purpose and
// its own chance of a win. The first is Advise's line, and the others follow by
// their chances, of which one may be a little higher if its line is longer. There
// is just one if a safe card can go to a foundation, and none if the game is won or
// stuck.
//
// Chances are estimates, which in the presets come true within three to seven points.
// A chance is 0 or 1 only if that is proved: the game is lost whatever is hidden,
// since no unknown card can be reached, or nothing is hidden and the solver has
// decided it.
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

func (c *consultation) choices() []Choice {
	best, ok := c.Best()
	if !ok {
		return nil
	}
	var choices []Choice
	for _, line := range append([]adviser.Line{best}, c.Others()...) {
		moves, chance := c.spell(line), c.Chance(line)
		// Plans that part only later are one line, which is as good as the best of them.
		if i := slices.IndexFunc(choices, func(other Choice) bool { return slices.Equal(other.Moves, moves) }); i >= 0 {
			choices[i].Chance = max(choices[i].Chance, chance)
		} else if c.spellErr == nil {
			choices = append(choices, c.view.explain(moves, chance))
		}
	}
	if c.spellErr != nil {
		return nil
	}
	slices.SortStableFunc(choices[1:], func(a, b Choice) int { return cmp.Compare(b.Chance, a.Chance) })

	// A first move that can be taken back costs nothing, by ChanceAfter. If only poor
	// lines begin with it, to list them would make it look like a mistake.
	const poor = 0.0195 // two points, with room for rounding to thousandths
	var listed []Choice
	for _, choice := range choices {
		begun := slices.ContainsFunc(listed, func(other Choice) bool { return other.Moves[0] == choice.Moves[0] })
		if begun || choice.Chance >= choices[0].Chance-poor || !c.isFree(choice.Moves[0]) {
			listed = append(listed, choice)
		}
	}
	return listed
}

// explain reads a line's purpose from its last move.
func (v View) explain(moves []Move, chance float64) Choice {
	s, last := v.s, moves[len(moves)-1]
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
