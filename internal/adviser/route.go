package adviser

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/reduced"
)

// This file turns plans into lines. A plan starts from the standpoint, where every loose card
// that can be is at home. Its route starts from here, and makes the lifts of the plan's opening
// with as few steps of loose cards between them as will do. After each lift the route can still
// get to where the plan is, so it loses nothing of the plan.

// A Line is a way to go on. It is legal whatever the unknown cards are, and ends at the first
// progress or with a draw that shows a card.
type Line struct {
	Turns  int            // of the stock. They come first, so that a card is prepared for only once it is at hand.
	Steps  []reduced.Step // after those turns
	Then   []reduced.Step // what is planned after the line
	Chance Chance
	Idle   bool // the game is lost, and the line is no way to more cards at home

	first      Move
	beginsFree bool
	length     length
	plan       plan
}

// routes returns the line of each plan. There always is one, since the standpoint can be
// reached from here, so a failure is an error.
func routes(p *Position, plans []plan) (lines []Line, _ error) {
	r := router{p, p.walker(), p.walker()}
	for _, pl := range plans {
		steps, ok := r.stepsTo(pl)
		if !ok || len(steps) == 0 {
			return nil, fmt.Errorf("no route leads to the planned steps %v", pl.opening)
		}
		line := Line{Then: pl.then, Chance: pl.chance, Idle: pl.idle, first: p.beginning(steps[0]), length: lengthOf(p, pl, steps), plan: pl}
		for n, i := p.here, 0; i < len(steps) && n.Talon == p.here.Talon; i++ {
			line.Turns += p.game.Play(&n, steps[i])
		}
		if line.Turns > 0 {
			line.first = Move{Kind: TurnMove}
		}
		line.Steps, line.beginsFree = slices.DeleteFunc(steps, func(s reduced.Step) bool { return s == look() }), p.isFree(line.first)
		lines = append(lines, line)
	}
	return lines, p.game.Err()
}

// beginning returns the first move of a step that needs no turn. A covered card needs a shift to go home.
func (p *Position) beginning(step reduced.Step) Move {
	if step.Kind == reduced.ToHome && p.covered.Has(step.Card) {
		return Move{Kind: ShiftMove}
	}
	return Move{Step: step}
}

// A router walks clusters. It has two generators, since a walk may hold another.
type router struct {
	*Position
	outer, inner *reduced.Generator
}

// A walk is a route in the making.
type walk struct {
	steps       []reduced.Step
	at, planned reduced.Node // where the steps lead, and where the plan is by then
}

// stepsTo returns the steps that carry out a plan's opening from here.
func (r router) stepsTo(pl plan) ([]reduced.Step, bool) {
	w := walk{at: r.here, planned: r.standpoint}
	for i, step := range pl.opening {
		lifts, last := w.planned.Liftable().Has(step.Card), i == len(pl.opening)-1 && !pl.whole
		r.game.Play(&w.planned, step)
		switch {
		case lifts:
			made, ok := r.approach(&w, r.ways(&w, step, pl.then), last)
			if !ok {
				return nil, false
			}
			step = made
		case step != look():
			continue // the next approach makes it, if it is needed
		}
		w.steps = append(w.steps, step)
		if last && (step == look() || r.game.Progress(&w.at, step.Options(), r.here.Home.Len()) != 0) {
			return w.steps, true
		}
		r.game.Play(&w.at, step)
	}
	// No lift was progress, or the win is whole. The loose cards that the plan has at home go there.
	_, rest, ok := r.outer.Nearest(w.at, func(at *reduced.Node) bool { return w.planned.Home&^at.Home == 0 })
	return append(w.steps, rest...), ok
}

// ways returns the steps that may stand for a planned lift, the better first. A plan sends a
// card home if it can go either way (rule 4). But from here a column may be nearer, and if
// another card waits for the lifted card there, it would only be fetched back. Only the first
// lift has that freedom, since the later lifts are what it was made for.
func (r router) ways(w *walk, lift reduced.Step, then []reduced.Step) []reduced.Step {
	n := &w.at
	build := reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	waiting := lift.Card.Set().Children() & n.Anchors &^ n.Home.Next() &^ n.Fits(n.Open())
	switch {
	case len(w.steps) > 0 || build == lift || r.game.Progress(n, build.Options(), 0) == 0:
		return []reduced.Step{lift}
	case len(then) == 0 && waiting != 0, slices.Contains(then, build):
		return []reduced.Step{build, lift}
	}
	return []reduced.Step{lift, build}
}

// approach walks to the nearest member of the cluster from which one of the ways to
// lift a card leads to where the plan is after it, and returns that way.
func (r router) approach(w *walk, ways []reduced.Step, last bool) (made reduced.Step, ok bool) {
	g, planned := r.game, &w.planned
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
