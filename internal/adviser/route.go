package adviser

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file turns plans into choices. A plan starts from the standpoint, where every loose card
// that can be is at home. Its route starts from here, and makes the lifts of the plan's opening
// with as few steps of loose cards between them as will do. After each lift the route can still
// get to where the plan is, so it loses nothing of the plan.

// A Choice is a way to go on. It is legal whatever the unknown cards are, and ends at the first
// progress or with a draw that shows a card.
type Choice struct {
	// The turns of the stock come first, so that a card is prepared for only once it is at hand.
	Turns  int
	Steps  []reduced.Step
	Chance Chance
	Idle   bool // the game is lost, and the choice is no way to more cards at home

	first      Move
	beginsFree bool
	length     length
	plan       plan
}

// routes returns the choice of each plan. There always is one, since the standpoint can be
// reached from here, so a failure is an error.
func routes(p *Position, plans []plan) (choices []Choice, _ error) {
	r := router{p, p.game.Walker(), p.game.Walker()}
	for _, pl := range plans {
		steps, ok := r.stepsTo(pl)
		if !ok || len(steps) == 0 {
			return nil, fmt.Errorf("no route leads to the planned steps %v", pl.opening)
		}
		choice := Choice{Chance: pl.chance, Idle: pl.idle, plan: pl}
		choice.first = p.beginning(steps[0])
		choice.length = lengthOf(p, pl, steps)
		for n, i := p.here, 0; i < len(steps) && n.Talon == p.here.Talon; i++ {
			choice.Turns += p.game.Play(&n, steps[i])
		}
		if choice.Turns > 0 {
			choice.first = Move{Kind: TurnMove}
		}
		choice.Steps = slices.DeleteFunc(steps, func(s reduced.Step) bool { return s == look() })
		choice.beginsFree = p.isFree(choice.first)
		choices = append(choices, choice)
	}
	return choices, p.game.Err()
}

// beginning returns the first move of a step that needs no turn. A covered card needs a shift to go home.
func (p *Position) beginning(step reduced.Step) Move {
	covers := func(column []cards.Card) bool {
		return slices.Contains(column[:max(len(column)-1, 0)], step.Card)
	}
	if step.Kind == reduced.ToHome && slices.ContainsFunc(p.view.Columns[:], covers) {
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
		lifts := w.planned.Liftable().Has(step.Card)
		last := i == len(pl.opening)-1 && !pl.whole
		r.game.Play(&w.planned, step)
		switch {
		case !lifts && step != look():
			continue // the next approach makes it, if it is needed
		case lifts && !r.approach(&w, &step, last):
			return nil, false
		}
		w.steps = append(w.steps, step)
		if last && (step == look() || r.game.Progress(&w.at, step.Options(), r.here.Home.Len()) != 0) {
			return w.steps, true
		}
		r.game.Play(&w.at, step)
	}
	// No lift was progress, or the win is whole. The loose cards that the plan has at home go there.
	hasPlannedHome := func(at *reduced.Node) bool { return w.planned.Home&^at.Home == 0 }
	_, rest, ok := r.outer.Nearest(w.at, hasPlannedHome)
	return append(w.steps, rest...), ok
}

// approach walks to the nearest member of the cluster from which a lift leads to where the
// plan is after that lift. It reports whether there is one.
//
// A plan sends a card home if it can go either way (rule 4), but from here a column may be
// nearer. So approach may change the lift. Only the first lift has that freedom, since the
// later lifts are what it was made for.
func (r router) approach(w *walk, lift *reduced.Step, last bool) bool {
	ways, build := []reduced.Step{*lift}, reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	if len(w.steps) == 0 && r.game.Progress(&w.at, build.Options(), 0) != 0 {
		ways = append(ways, build)
	}
	asPlanned := func(at *reduced.Node) bool {
		missing, extra := w.planned.Home&^at.Home, at.Home&^w.planned.Home
		if last {
			extra &^= at.Home.Spent(false) // at the end, spent cards do no harm (rule 1)
		}
		return missing == 0 && extra == 0
	}
	end, steps, ok := r.outer.Nearest(w.at, func(member *reduced.Node) bool {
		return slices.ContainsFunc(ways, func(way reduced.Step) (joins bool) {
			if after := *member; r.game.Allowed(member).Has(way) {
				r.game.Move(&after, way)
				_, _, joins = r.inner.Nearest(after, asPlanned)
			}
			*lift = way
			return joins
		})
	})
	w.at, w.steps = end, append(w.steps, steps...)
	return ok
}

// A length says by how much a choice lengthens the game, in tenths of a move. The ranking charges for it.
type length int

const oneMove length = 10

// lengthOf returns the length of a route and the rest of its plan.
func lengthOf(p *Position, pl plan, route []reduced.Step) length {
	approach := slices.IndexFunc(route, func(s reduced.Step) bool {
		return s == look() || p.here.Liftable().Has(s.Card)
	})
	if approach < 0 {
		approach = len(route)
	}
	start := p.standpoint
	start.Waste = p.here.Waste
	moves := approach + movesOf(p, pl, start)
	if pl.end.Home != cards.All && p.knowsStock(&p.here) {
		// The moves to the first progress count again. A choice that has been begun
		// then stays ahead of its rivals, and cards are played as they come up.
		moves += approach + len(pl.opening)
		for _, s := range pl.opening {
			moves += p.game.Play(&start, s)
		}
	}
	return length(moves)*oneMove - savedBy(p, pl)
}

// movesOf returns the moves that a plan takes from n. Every card goes home in any win, so
// that move does not count, and a card that is fetched counts there and back.
func movesOf(p *Position, pl plan, n reduced.Node) (moves int) {
	for _, s := range pl.steps {
		switch {
		case s.Kind != reduced.ToColumn:
		case n.Liftable().Has(s.Card):
			moves++
		case pl.end.Home == cards.All: // otherwise the route may not need the fetch
			moves += 2
		}
		moves += p.game.Play(&n, s)
	}
	// The unknown cards of the stock must be drawn in any case.
	return moves + p.game.Draws((n.Talon &^ p.known &^ p.shown(&n)).Len())
}

// savedBy returns the later moves that a plan's progress saves.
func savedBy(p *Position, pl plan) length {
	saves := &p.effort.lengths
	saved := saves.talonCard * length((p.standpoint.Talon &^ pl.end.Talon).Len())
	if turnsUp := p.shown(&pl.end)&^pl.end.Talon != 0; turnsUp {
		saved += saves.turnUp
		if pl.end.Talon == p.standpoint.Talon {
			saved += saves.direct
		}
	}
	return saved
}
