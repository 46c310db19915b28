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
func (a *Adviser) stepsTo(p *plan) ([]reduced.Step, bool) {
	w := walk{at: a.here, planned: p.from}
	for i, step := range p.opening {
		lifts, last := w.planned.Liftable().Has(step.Card), i == len(p.opening)-1 && p.kind != wholeWin
		a.game.Play(&w.planned, step)
		switch {
		case lifts:
			made, ok := a.router.approach(&w, a.ways(&w, step, p.then), last)
			if !ok {
				return nil, false
			}
			step = made
		case step.Kind != reduced.Look:
			continue // the next approach makes it, if it is needed
		}
		w.steps = append(w.steps, step)
		if last && a.isProgress(&w.at, step) {
			return w.steps, true
		}
		a.game.Play(&w.at, step)
	}
	return a.router.catchUp(&w)
}

// A walk is a route in the making.
type walk struct {
	steps       []reduced.Step
	at, planned reduced.Node // where those lead, and where the plan is by then
}

// isProgress reports whether a step from n may end a line.
func (a *Adviser) isProgress(n *reduced.Node, step reduced.Step) bool {
	return step.Kind == reduced.Look || a.game.Progress(n, step.Options(), a.here.Home.Len()) != 0
}

// catchUp ends a walk by sending home the loose cards that the plan has there. That
// is its progress if no lift was, and the end of a whole win.
func (r *router) catchUp(w *walk) ([]reduced.Step, bool) {
	_, rest, ok := r.outer.Nearest(w.at, func(at *reduced.Node) bool { return w.planned.Home&^at.Home == 0 })
	return append(w.steps, rest...), ok
}

// ways returns the steps that may stand for a planned lift, the better first. A plan
// sends a card home if it can go either way (rule 4). But from the real position a
// column may be nearer, and if another card waits for it there, it would only be fetched back.
// Only the first lift has that freedom, since the later ones are what it was made for.
func (a *Adviser) ways(w *walk, lift reduced.Step, then []reduced.Step) []reduced.Step {
	n := &w.at
	build := reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	waiting := lift.Card.Set().Children() & n.Anchors &^ n.Home.Next() &^ n.Fits(n.Open())
	switch {
	case len(w.steps) > 0 || build == lift || a.game.Progress(n, build.Options(), 0) == 0:
		return []reduced.Step{lift}
	case len(then) == 0 && waiting != 0, slices.Contains(then, build):
		return []reduced.Step{build, lift}
	}
	return []reduced.Step{lift, build}
}

// approach walks to the nearest member of the cluster from which one of the ways to
// lift a card leads to where the plan is after it, and returns that way.
func (r *router) approach(w *walk, ways []reduced.Step, last bool) (made reduced.Step, ok bool) {
	g, planned := r.outer.Game, &w.planned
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
	end, steps, ok := r.outer.Nearest(w.at, func(member *reduced.Node) bool {
		i := slices.IndexFunc(ways, func(s reduced.Step) bool { return leadsOn(*member, s) })
		made = ways[max(i, 0)]
		return i >= 0
	})
	w.at, w.steps = end, append(w.steps, steps...)
	return made, ok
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
