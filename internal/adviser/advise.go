// Package adviser chooses moves without using a hidden card.
//
// A question goes through these files:
//
//  1. standpoint.go sets aside the moves that can be taken back. It also holds the
//     argument that advice ends.
//  2. plans.go lists plans among the known cards. Each ends by showing a new card.
//     A search (search.go) finds them, led by a neural network (features.go), and
//     wait.go drops their needless steps. With nothing hidden, or no new card in
//     sight, solved.go asks the solver instead.
//  3. samples.go plays each plan on, on layouts that fit what is known. That gives
//     its chance, by which it is also ranked.
//  4. route.go turns a plan into a line from the real position, and charges it for
//     its moves.
//
// The unknown cards come in as zeros, and only samples.go ever deals them. A
// player (player.go) sits at one such layout at a time, and uses only the cards
// that it knows. tuning.go has all the numbers.
//
// Package reduced defines the words used here.
package adviser

import (
	"cmp"
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A Question is a position to advise on.
type Question struct {
	Layout  *reduced.Layout // with a zero for each unknown card
	Samples int
	Seed    uint64
}

// A Line is a way to go on. It is legal whatever the unknown cards are.
type Line struct {
	Steps []reduced.Step // up to the first progress, or to a look that shows a card
	Then  []reduced.Step // what is planned after that

	plan  *plan
	moves int // that it is charged for
}

// An Adviser answers one question. It works out only what it is asked for, and
// the order of the calls changes no answer. If its context ends, it gives the best
// answers that it has so far.
type Adviser struct {
	ctx     context.Context
	effort  effort
	family  family
	known   cards.Set
	sampler sampler

	planner *player       // sits at the first sample, where plans are made
	game    *reduced.Game // the planner's
	tester  *player       // plays them on, at each sample in turn
	router  router

	here       reduced.Node // the position that is asked about
	standpoint reduced.Node

	plans  []*plan
	listed bool
	worths map[reduced.Node]network.Chance // by the end of a plan, as they are worked out
	err    error
}

// New returns an Adviser for a question.
func New(ctx context.Context, q Question) *Adviser {
	f := familyOf(q.Layout)
	a := &Adviser{ctx: ctx, family: f, known: knownCards(q.Layout), planner: newPlayer(f.net)}
	a.sampler = newSampler(q.Layout, q.Seed)
	a.here, a.game = a.planner.sit(a.sampler.sample(0), a.known), &a.planner.game
	a.effort, a.router = f.effort(q.Samples, !a.planner.knowsStock(&a.here)), newRouter(a.game)
	a.standpoint = a.standpointOf(a.here)
	return a
}

// Err reports a step that proved impossible. No answer may then be trusted.
func (a *Adviser) Err() error {
	if a.tester != nil && a.tester.game.Err() != nil {
		return a.tester.game.Err()
	}
	return cmp.Or(a.err, a.game.Err())
}

// Best returns the line to play, or false if no progress is possible.
func (a *Adviser) Best() (Line, bool) {
	if step, ok := a.safeStep(); ok {
		return Line{Steps: []reduced.Step{step}}, true
	}
	line, ok := a.winner()
	if !ok {
		return Line{}, false
	}
	return a.pickUpOnTheWay(line), true
}

// winner returns the best line among the plans that contend.
func (a *Adviser) winner() (Line, bool) {
	contenders := slices.DeleteFunc(slices.Clone(a.listPlans()), func(p *plan) bool { return p.outsider })
	if !slices.ContainsFunc(contenders, func(p *plan) bool { return !p.sameOpening(contenders[0]) }) {
		contenders = contenders[:min(len(contenders), 1)] // there is nothing to sample for
	}
	lines := a.routes(contenders)
	if len(lines) == 0 {
		return Line{}, false
	}
	return slices.MinFunc(lines, func(l, m Line) int { return cmp.Compare(a.score(m), a.score(l)) }), true
}

// Others returns a line for each plan that has been thought of, in no order.
// Several may have the same steps. There are none beside a safe step.
func (a *Adviser) Others() []Line {
	if _, ok := a.safeStep(); ok {
		return nil
	}
	return a.routes(a.listPlans())
}

// MayPickUp reports whether Best might be a step that starts none of the Others,
// since it plays a card on the way to one of them. It takes no samples to tell.
func (a *Adviser) MayPickUp(step reduced.Step) bool {
	return slices.ContainsFunc(a.Others(), func(l Line) bool {
		picked := a.pickUpOnTheWay(l)
		return picked.plan != l.plan && picked.Steps[0] == step
	})
}

// score is a line's worth less its price. That is a share of the worth, since a short
// game matters only if it is won, and always something for each move.
func (a *Adviser) score(l Line) network.Chance {
	worth, prices := a.worth(l.plan), &a.effort.prices
	return worth - a.priceOfEnd(l.plan).of(worth) - network.Chance(l.moves)*(prices.move.of(worth)+1)
}

// Chance returns the chance of a win if a line is played, and advice is followed
// from there. It is 0 or 1 only if that is proved.
func (a *Adviser) Chance(l Line) float64 {
	switch {
	case l.plan == nil: // a safe step
		return a.ChanceNow()
	case l.Steps[0].Kind == reduced.Look && a.IsFree(l.Steps[0]):
		return max(a.chance(l.plan), a.ChanceNow()) // every other plan can be played after it
	}
	return a.chance(l.plan)
}

// ChanceNow returns the chance of the position itself.
func (a *Adviser) ChanceNow() float64 {
	best, ok := a.winner()
	switch {
	case a.here.Home == cards.All:
		return 1
	case !ok:
		return 0
	}
	return a.chance(a.pickUpOnTheWay(best).plan)
}

// ChanceOfShowing returns the chance after a legal step that shows a new card.
func (a *Adviser) ChanceOfShowing(step reduced.Step) float64 {
	return a.chance(a.newPlan(a.here, []reduced.Step{step}))
}

func knownCards(l *reduced.Layout) cards.Set {
	known := l.Home
	for _, pile := range append(l.Columns[:], l.Talon) {
		for _, c := range pile {
			known |= c.Set()
		}
	}
	return known & cards.All
}
