package adviser

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/reduced"
)

// This file turns plans into lines. A plan starts from the standpoint, where every
// loose card that can be is at home. Its route starts from the real position, and
// makes the plan's lifts with as few steps of loose cards between them as will do.

// A router walks clusters. It has two generators, since a walk may hold another.
type router struct{ outer, inner reduced.Generator }

func newRouter(g *reduced.Game) *router {
	return &router{reduced.NewGenerator(g, new(reduced.Stacks), 0), reduced.NewGenerator(g, new(reduced.Stacks), 0)}
}

// route returns the line that begins a plan. There always is one, since the real
// position can reach the standpoint, so a failure is an error.
func (a *Adviser) route(p *plan) (Line, bool) {
	steps, ok := a.stepsTo(p)
	if !ok || len(steps) == 0 {
		*a.err = fmt.Errorf("no route leads to the planned steps %v", p.opening)
		return Line{}, false
	}
	line := Line{Steps: steps, Then: p.then, Chance: p.chance, plan: p, length: a.length(p, steps)}
	line.Idle = p.kind == idle && !a.gainsCards(line)
	if a.firstMove(line).Kind == reduced.Look && a.game.Draw > 1 {
		line.Passes = (a.game.WasteTop(&a.here) & a.here.Home.Safe(a.game.Locked)).Last()
	}
	return line, true
}

// gainsCards reports whether an idle plan's line happens to be a way to the most cards.
func (a *Adviser) gainsCards(l Line) bool {
	end := a.here
	for _, step := range l.Steps {
		a.game.Play(&end, step)
	}
	return end.Home.Len() > a.here.Home.Len() && a.standpointOf(end).Home.Len() >= a.standpoint.Home.Len()
}

// stepsTo returns the steps that carry out a plan's opening from the real position.
func (a *Adviser) stepsTo(p *plan) (steps []reduced.Step, ok bool) {
	g, n, planned := a.game, a.here, p.from
	for i, step := range p.opening {
		lifts, last := planned.Liftable().Has(step.Card), i == len(p.opening)-1 && p.kind != wholeWin
		g.Play(&planned, step)
		switch {
		case lifts:
			ways := []reduced.Step{step}
			if steps == nil { // later lifts must be as planned, since earlier ones were made for that
				ways = a.ways(&n, step, p.then)
			}
			var approach []reduced.Step
			if n, approach, step, ok = a.router.approach(n, ways, &planned, last); !ok {
				return nil, false
			}
			steps = append(steps, approach...)
		case step.Kind != reduced.Look:
			continue // the next approach makes it, if it is needed
		}
		steps = append(steps, step)
		if last && (step.Kind == reduced.Look || g.Progress(&n, step.Options(), a.here.Home.Len()) != 0) {
			return steps, true
		}
		g.Play(&n, step)
	}
	// The progress, or the end of a whole win, is that of loose cards going home.
	_, rest, ok := a.router.outer.Nearest(n, func(at *reduced.Node) bool { return planned.Home&^at.Home == 0 })
	return append(steps, rest...), ok
}

// ways returns the steps that may stand for a planned lift, the better first. A plan
// sends a card home if it can go either way (rule 4). But from the real position a
// column may be nearer, and if another card waits for it there, it would only be fetched back.
func (a *Adviser) ways(n *reduced.Node, lift reduced.Step, then []reduced.Step) []reduced.Step {
	build := reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	waiting := lift.Card.Set().Children() & n.Anchors &^ n.Home.Next() &^ n.Fits(n.Open())
	switch {
	case build == lift || a.game.Progress(n, build.Options(), 0) == 0:
		return []reduced.Step{lift}
	case len(then) == 0 && waiting != 0, slices.Contains(then, build):
		return []reduced.Step{build, lift}
	}
	return []reduced.Step{lift, build}
}

// approach returns the nearest member of n's cluster from which one of the ways to
// lift a card leads to where the plan is after it, the steps to that member, and that way.
func (r *router) approach(n reduced.Node, ways []reduced.Step, planned *reduced.Node, last bool) (_ reduced.Node, _ []reduced.Step, made reduced.Step, ok bool) {
	g := r.outer.Game
	asPlanned := func(at *reduced.Node) bool {
		missing, extra := planned.Home&^at.Home, at.Home&^planned.Home
		if last {
			extra &^= at.Home.Spent(false) // where the line ends, these do no harm (rule 1)
		}
		return missing|extra == 0
	}
	leadsOn := func(from reduced.Node, s reduced.Step) bool {
		if !g.Allowed(&from).Has(s) {
			return false
		}
		g.Move(&from, s)
		_, _, joins := r.inner.Nearest(from, asPlanned)
		return joins
	}
	end, steps, ok := r.outer.Nearest(n, func(member *reduced.Node) bool {
		i := slices.IndexFunc(ways, func(s reduced.Step) bool { return leadsOn(*member, s) })
		made = ways[max(i, 0)]
		return i >= 0
	})
	return end, steps, made, ok
}

// length returns by how much a line and the rest of its plan lengthen the game.
func (a *Adviser) length(p *plan, steps []reduced.Step) length {
	approach := slices.IndexFunc(steps, func(s reduced.Step) bool { return s.Kind == reduced.Look || a.here.Liftable().Has(s.Card) })
	if approach < 0 {
		approach = len(steps)
	}
	start := p.from
	start.Waste = a.here.Waste
	moves, end := a.movesOf(p, start)
	total := length(approach+moves)*oneMove - a.savedBy(p, &end)
	if p.kind != winning && a.planner.knowsStock(&a.here) {
		// The moves to the first progress count again. A line that has been begun
		// then stays ahead of its rivals, and cards are played as they come up.
		total += length(approach+len(p.opening)) * oneMove
		for _, s := range p.opening {
			total += length(a.game.Play(&start, s)) * oneMove
		}
	}
	return total
}

// movesOf returns the moves that a plan takes from n, and its end. Every card goes
// home in any win, so that move does not count, and a card that is fetched counts there and back.
func (a *Adviser) movesOf(p *plan, n reduced.Node) (moves int, _ reduced.Node) {
	for _, s := range p.steps {
		switch {
		case s.Kind != reduced.ToColumn:
		case n.Liftable().Has(s.Card):
			moves++
		case p.kind == winning: // otherwise the route may not need it
			moves += 2
		}
		moves += a.game.Play(&n, s)
	}
	// The unknown cards of the stock must be drawn in any case.
	return moves + a.game.Draws((n.Talon &^ a.known &^ a.planner.shown(&n)).Len()), n
}

// savedBy returns the later moves that a plan's progress saves.
func (a *Adviser) savedBy(p *plan, end *reduced.Node) length {
	saves := &a.effort.lengths
	saved := saves.talonCard * length((p.from.Talon &^ end.Talon).Len())
	if turnsUp := a.planner.shown(end)&^end.Talon != 0; turnsUp {
		saved += saves.turnUp
		if end.Talon == p.from.Talon {
			saved += saves.direct
		}
	}
	return saved
}
