package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// race gives each plan its worth. It plays them all on, for a few moves, on the
// same samples, and drops the worse half after each round. The player in a
// sample sees no more than a real one would, so a plan earns nothing from
// knowing where the cards are.
func (a *adviser) race(plans []*plan) {
	a.waiting = slices.ContainsFunc(plans, func(p *plan) bool { return p.atOnce })
	type runner struct {
		*plan
		total, style network.Chance
		trail        network.Chance // how far behind the leader it was dropped
	}
	// The network's own opinion counts as some samples.
	samples := a.samples * a.family.thrift
	count := priorFor(samples)
	runners := make([]runner, len(plans))
	for i, p := range plans {
		runners[i] = runner{plan: p, total: p.value.Chance() * network.Chance(count), style: a.style(p)}
	}
	rank := func(field []runner) {
		for _, r := range field {
			r.worth = r.total/network.Chance(count) + r.style
		}
		slices.SortStableFunc(field, func(p, q runner) int { return cmp.Compare(q.worth, p.worth) })
	}
	contested := func(field []runner) bool {
		return slices.ContainsFunc(field, func(r runner) bool { return !r.sameOpening(field[0].plan) })
	}

	field, done := runners, 0
	rank(field)
	for round := max(samples/firstRound, 1); contested(field); round += min(round, samples-round) {
		for ; done < round && a.mayGoOn(); done, count = done+1, count+1 {
			a.nextSample()
			for i := range field {
				field[i].total += a.playOn(a.standpoint, field[i].steps)
			}
		}
		rank(field)
		if done < round || done == samples {
			break
		}
		half := max((len(field)+1)/2, 2)
		for half > 1 && clearlyBehind(field[half-1].worth, field[0].worth, done) {
			half--
		}
		for i := half; i < len(field); i++ {
			field[i].trail = field[0].worth - field[i].worth + droppedDoubt
		}
		field = field[:half]
	}
	// Worths from fewer samples compare only with the leader's of their time.
	for _, r := range runners[len(field):] {
		r.worth = field[0].worth - r.trail
	}
}

// mayGoOn reports whether there is time for another sample. Few races run into
// the limit on ratings, but they would be the hints that keep a player waiting.
func (a *adviser) mayGoOn() bool {
	return a.player.ratings < ratingsFor(a.samples) && interrupt.Err(a.ctx) == nil
}

// clearlyBehind reports whether more samples are unlikely to close a gap. Two
// plans differ most on a sample when the chance is near a half, so the gap is
// set against the spread of one game's outcome, over the root of the samples.
func clearlyBehind(worth, leader network.Chance, samples int) bool {
	gap, p := (leader-worth)/basisPoint, min(max(leader, 200*basisPoint), 9_800*basisPoint)/basisPoint
	return gap*gap*network.Chance(samples)*clearGap > p*(10_000-p)
}

// style is the chance of a win that is given up for play that looks natural and
// saves moves later.
func (a *adviser) style(p *plan) network.Chance {
	f := &a.manners
	switch {
	case p.atOnce && a.freeLook():
		return f.earlyTurnUp
	case p.turnsUp && a.freeLook():
		return f.earlyPlay
	case p.atOnce:
		return f.turnUp
	case a.takesSafeCard(p):
		return f.safeCard - a.laterPrice(p)
	}
	return -a.laterPrice(p)
}

// laterPrice is for the turns that a plan takes after its first talon card. They
// count for half, since the plan may change. Where the talon's order matters they
// are mostly the cost of getting further, and count only while a card waits.
func (a *adviser) laterPrice(p *plan) network.Chance {
	if !a.waiting && a.player.gen.Ordered != 0 {
		return 0
	}
	return a.price(0, a.laterTurns(p.steps)) / 2
}

// nextSample deals the unseen cards afresh.
func (a *adviser) nextSample() {
	a.sampler.next()
	s := a.player.sit(a.sampler.layout, a.seen)
	if a.player.gen.Ordered != 0 && !a.stockSeen() {
		a.player.forget() // the order of the talon has changed
	}
	a.here.Talon, a.standpoint.Talon = s.node.Talon, s.node.Talon
}

// playOn plays some steps, and then as the network would.
func (a *adviser) playOn(n reduced.Node, steps []reduced.Step) network.Chance {
	for _, step := range steps {
		a.game.Play(&n, step)
	}
	return a.player.playOn(spot{n, a.seen}, horizonFor(a.samples))
}

// A sampler deals the unseen cards of a layout. After each shuffle it turns them
// round by one place for each further sample, so that every card is tried in
// every place equally often, which few random samples would not do.
type sampler struct {
	layout *reduced.Layout
	places []*cards.Card
	turns  int // since the last shuffle
	dice   reduced.Dice
}

func newSampler(q Question) sampler {
	s := sampler{layout: q.Layout, dice: reduced.Dice(q.Seed)}
	for _, pile := range append(q.Layout.Columns[:], q.Layout.Talon) {
		for i, c := range pile {
			if !q.Seen.Has(c) {
				s.places = append(s.places, &pile[i])
			}
		}
	}
	// Whatever order the cards came in is wiped out here.
	unseen := cards.All &^ q.Seen
	for _, place := range s.places {
		*place, unseen = unseen.First(), unseen.Rest()
	}
	s.next()
	return s
}

func (s *sampler) next() {
	if s.turns == 0 {
		// The places are shuffled too, or neighbours would stay neighbours.
		for i := range s.places {
			j, k := s.dice.Roll(int32(i+1)), s.dice.Roll(int32(i+1))
			*s.places[i], *s.places[j] = *s.places[j], *s.places[i]
			s.places[i], s.places[k] = s.places[k], s.places[i]
		}
	}
	for i := 1; i < len(s.places); i++ {
		*s.places[i-1], *s.places[i] = *s.places[i], *s.places[i-1]
	}
	s.turns = (s.turns + 1) % max(len(s.places), 1)
}
