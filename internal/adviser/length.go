package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file says by how much a line lengthens the game, which is what the ranking charges for.

// A length is a number of moves, in tenths.
type length int

const oneMove length = 10

// lengthOf returns the length of a route and the rest of its plan.
func lengthOf(p *Position, pl plan, route []reduced.Step) length {
	approach := slices.IndexFunc(route, func(s reduced.Step) bool { return s == look() || p.here.Liftable().Has(s.Card) })
	if approach < 0 {
		approach = len(route)
	}
	start := p.standpoint
	start.Waste = p.here.Waste
	moves := approach + movesOf(p, pl, start)
	if pl.end.Home != cards.All && p.knowsStock(&p.here) {
		// The moves to the first progress count again. A line that has been begun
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
