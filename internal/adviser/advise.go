// Package adviser chooses moves without using a hidden card.
//
// Every answer is read from one list of weighed lines. It is made in these files:
//
//  1. standpoint.go sets aside the moves that can be taken back. It also holds the
//     argument that advice ends.
//  2. plans.go lists plans among the known cards. Each ends by showing a new card.
//     A search (search.go) finds them, led by a neural network (features.go), and
//     wait.go drops their needless steps. With nothing hidden, or no new card in
//     sight, solved.go asks the solver instead.
//  3. samples.go weighs each plan on layouts that fit what is known, and at a high
//     effort race.go settles the close ones by whole games. With few unknown cards,
//     endgame.go counts the layouts that each plan wins instead.
//  4. route.go turns each plan into a line from the real position.
//  5. lines.go puts the lines in order. The first is the hint. mistake.go holds a
//     move that was played against it.
//
// The unknown cards come in as zeros, and only samples.go ever deals them. A
// player (player.go) sits at one such layout at a time, and uses only the cards
// that it knows. tuning.go has each family's prices and what an effort buys.
//
// Package reduced defines the words used here.
package adviser

import (
	"cmp"
	"context"
	"slices"
	"sync"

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

// An Adviser answers one question. It works out only what it is asked for, and
// the order of the calls changes no answer. If its context ends, it gives the best
// answers that it has so far.
type Adviser struct {
	ctx     context.Context
	effort  effort
	family  family
	known   cards.Set
	covered cards.Set // the cards of the columns that another lies on
	sampler *sampler

	planner *player       // sits at the first sample, where plans are made
	game    *reduced.Game // the planner's
	tester  *player       // plays them on, at each sample in turn
	router  *router

	here       reduced.Node // the position that is asked about
	standpoint reduced.Node
	supposed   []reduced.Step // the cards moved from the Question's layout to here; see after

	// These are worked out when they are first needed.
	plans      []*plan
	lines      []Line
	worths     map[reduced.Node]network.Chance // on the samples, by the end of a plan
	levelShift func() float64

	err *error
}

// New returns an Adviser for a question.
func New(ctx context.Context, q Question) *Adviser {
	f := familyOf(q.Layout)
	a := &Adviser{
		ctx: ctx, family: f, known: knownCards(q.Layout), sampler: newSampler(q.Layout, q.Seed),
		planner: newPlayer(f.net), tester: newPlayer(f.net), worths: map[reduced.Node]network.Chance{}, err: new(error),
	}
	for _, column := range q.Layout.Columns {
		a.covered |= setOf(column[:max(len(column)-1, 0)])
	}
	a.here, a.game = a.planner.sit(a.sampler.sample(0), a.known), &a.planner.game
	a.effort, a.router = f.effort(q.Samples, len(a.sampler.unknown), !a.planner.knowsStock(&a.here)), newRouter(a.game)
	a.standpoint = a.standpointOf(a.here)
	a.levelShift = sync.OnceValue(a.steadiness)
	return a
}

// after returns the Adviser for the position after a legal move, or false if the move
// shows a card. The same cards are unknown there, so it shares the samples and their worths.
func (a *Adviser) after(move reduced.Step) (*Adviser, bool) {
	next := *a
	switch {
	case move.Kind != reduced.Look:
		a.game.Play(&next.here, move)
		next.supposed = append(slices.Clip(a.supposed), move)
	case int(a.here.Waste) < a.here.Talon.Len():
		a.game.Play(&next.here, move)
	default: // a redeal
		next.here.Waste, next.here.Redeals = 0, max(a.here.Redeals, 1)-1
	}
	if a.planner.shown(&next.here) != 0 {
		return nil, false
	}
	next.standpoint, next.plans, next.lines = a.standpointOf(next.here), nil, nil
	return &next, true
}

// Err reports a step that proved impossible. No answer may then be trusted.
func (a *Adviser) Err() error { return cmp.Or(*a.err, a.game.Err(), a.tester.game.Err()) }

func knownCards(l *reduced.Layout) cards.Set {
	known := l.Home | setOf(l.Talon)
	for _, column := range l.Columns {
		known |= setOf(column)
	}
	return known
}

// setOf returns the known cards of a pile.
func setOf(pile []cards.Card) (set cards.Set) {
	for _, c := range pile {
		set |= c.Set()
	}
	return set & cards.All
}
