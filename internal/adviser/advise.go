// Package adviser chooses moves without using a hidden card.
//
// It lists plans among the cards that the player knows (plans.go), has a neural
// network rate them (features.go), and plays the best of them on, on sampled
// layouts (race.go). With nothing hidden it asks the solver instead (known.go).
//
// # Why advice needs no memory
//
// Most moves can never be taken back, and a game has only so many of those. The
// others turn a stock that is known, or carry loose cards to and from home. All
// the positions that they connect have one standpoint, and plans are listed and
// rated from there, so every such position gives each plan the same worth.
//
// The position itself only sets a price on each plan, for the moves that it
// takes to begin it (route.go). A move towards the best plan lowers its price,
// so the best worth less price rises with every move that could be taken back,
// and no position can come round again.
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
	"github.com/klondike/klondike/internal/solver"
)

// A Question is a position to advise on.
type Question struct {
	// The cards that are not Seen may lie in any order, which makes no difference
	// to the answer. They are shuffled in place.
	Layout  *reduced.Layout
	Seen    cards.Set
	Samples int
	Seed    uint64
}

// A Line is a way to go on. It is legal whatever the unseen cards are.
type Line struct {
	Steps  []reduced.Step // up to the first progress, or Look
	Then   []reduced.Step // what is planned after that
	Chance float64        // of a win; only Choices works it out

	plan  *plan
	score network.Chance // the plan's worth less its price
}

// Advise returns the best line, or false if no progress is possible. If ctx
// ends, the line is the best so far.
func Advise(ctx context.Context, q Question) (Line, bool) {
	lines := newAdviser(ctx, q).lines()
	if len(lines) == 0 {
		return Line{}, false
	}
	return lines[0], true
}

// Choices returns the lines that Advise chooses among, best first, with their chances.
func Choices(ctx context.Context, q Question) []Line {
	a := newAdviser(ctx, q)
	lines := a.lines()
	a.estimate(lines)
	return lines
}

// An adviser answers one question.
type adviser struct {
	ctx     context.Context
	player  *player
	game    *reduced.Game // the player's, which holds the current sample
	family  family
	manners manners
	sampler sampler
	seen    cards.Set
	samples int

	here       reduced.Node // the position that is asked about
	standpoint reduced.Node
	verdict    solver.Verdict // of the standpoint, if nothing is hidden
	waiting    bool           // a card can be turned up without touching the talon
}

func newAdviser(ctx context.Context, q Question) *adviser {
	f, samples := familyOf(q.Layout), min(q.Samples, mostSamples)
	a := &adviser{ctx: ctx, family: f, manners: f.manners.at(samples), player: newPlayer(f.net), sampler: newSampler(q), seen: q.Seen, samples: samples}
	a.game, a.here = &a.player.game, a.player.sit(q.Layout, q.Seen).node
	a.standpoint = standpoint(a.game, a.here, a.stockSeen())
	return a
}

func (a *adviser) stockSeen() bool { return a.here.Talon&^a.seen == 0 }

// freeLook reports whether unseen cards of the stock can be seen at no cost.
func (a *adviser) freeLook() bool { return !a.stockSeen() && !a.game.Limited }

// standpoint returns the one node that stands for n and for all that n can
// reach and come back from.
func standpoint(g *reduced.Game, n reduced.Node, stockSeen bool) reduced.Node {
	if stockSeen && !g.Limited && g.HoldsWholeDraws(&n, n.Talon.Len()) {
		n.Waste = 0
	}
	if g.Locked {
		return n
	}
	best := n
	walk(g, n, func(member *reduced.Node) bool {
		if cmp.Or(member.Home.Len()-best.Home.Len(), int(member.Found)-int(best.Found)) > 0 {
			best = *member
		}
		return false
	})
	return best
}

// lines returns a line for each way to go on that is worth a thought, best first.
func (a *adviser) lines() []Line {
	if step, ok := a.safeStep(); ok {
		return []Line{{Steps: []reduced.Step{step}}}
	}
	a.player.memo = make([]remembered, 1<<memoBits)
	plans := a.winningPlans()
	if plans == nil {
		plans = a.likelyPlans()
		a.race(plans)
	}
	if len(plans) == 0 {
		// Whatever progress is left is no step towards a win, but may still score.
		plans = []*plan{{steps: a.game.FindProgress(a.standpoint)}}
	}
	var lines []Line
	for _, p := range plans {
		if line, ok := a.route(p); ok {
			lines = append(lines, line)
		}
	}
	slices.SortStableFunc(lines, func(l, m Line) int { return cmp.Compare(m.score, l.score) })
	if len(lines) > 0 {
		a.pickUpOnTheWay(&lines[0])
	}
	var distinct []Line
	for _, l := range lines {
		if !slices.ContainsFunc(distinct, func(d Line) bool { return slices.Equal(d.Steps, l.Steps) }) {
			distinct = append(distinct, l)
		}
	}
	return distinct
}

// safeStep returns a step that can do no harm and takes no turn, if there is one.
func (a *adviser) safeStep() (reduced.Step, bool) {
	g, n := a.game, &a.here
	safe := g.Allowed(n).ToHome & n.Home.Safe(g.Locked)
	switch {
	case g.Draw == 1:
		safe &= ^n.Talon | g.WasteTop(n)
	case g.Draw > 1:
		safe &^= n.Talon // taking it would change what later draws offer
	}
	if safe == 0 {
		return reduced.Step{}, false
	}
	return reduced.Step{Card: safe.First(), Kind: reduced.ToHome}, true
}
