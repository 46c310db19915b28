package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file weighs plans. A plan is played on each sample, and the player there
// sees the new card, plans again up to the next, and so on to a short horizon. The
// network's opinions at the horizon are averaged. That player sees no more than a
// real one would, so a plan earns nothing from where a sample has the cards.
//
// Whole games would each end in 0 or 1, and need thousands of samples to hold
// still. These need few, the more so as they come in rounds, in each of which every
// unknown card lies in every unknown spot once.

// A sampler deals the unknown cards of a layout. A sample depends only on its
// number, the seed and what is known.
type sampler struct {
	layout  reduced.Layout // the latest sample
	spots   []*cards.Card  // of layout, where the cards are unknown
	unknown []cards.Card
	seed    uint64

	order []cards.Card // of the latest round
	round int
}

func newSampler(view *reduced.Layout, seed uint64) *sampler {
	s := &sampler{layout: *view, seed: seed, round: -1}
	keep := func(pile []cards.Card) []cards.Card {
		pile = slices.Clone(pile)
		for i, c := range pile {
			if c == 0 {
				s.spots = append(s.spots, &pile[i])
			}
		}
		return pile
	}
	for i, column := range view.Columns {
		s.layout.Columns[i] = keep(column)
	}
	s.layout.Talon = keep(view.Talon)
	for set := cards.All &^ knownCards(view); set != 0; set = set.Rest() {
		s.unknown = append(s.unknown, set.First())
	}
	return s
}

// roundLen returns the number of samples in a round.
func (s *sampler) roundLen() int { return max(len(s.unknown), 1) }

// sample returns a layout that is good until the next call. Each round shuffles
// the cards, and each of its samples moves them on by one spot.
func (s *sampler) sample(number int) *reduced.Layout {
	if round := number / s.roundLen(); round != s.round {
		s.round, s.order = round, append(s.order[:0], s.unknown...)
		dice := reduced.Dice(s.seed ^ uint64(round)*0x9E3779B97F4A7C15)
		for i := range s.order {
			j := dice.Roll(int32(i + 1))
			s.order[i], s.order[j] = s.order[j], s.order[i]
		}
	}
	return s.deal(s.order, number)
}

// deal returns the layout that has the unknown cards in some order, moved on by some spots.
func (s *sampler) deal(order []cards.Card, by int) *reduced.Layout {
	for i, spot := range s.spots {
		*spot = order[(i+by)%len(order)]
	}
	return &s.layout
}

// weighed gives their worths to any plans that are weighed on samples.
func (a *Adviser) weighed(plans []*plan) []*plan {
	if len(plans) == 0 || plans[0].kind != sampled {
		return plans
	}
	a.weigh(plans...)
	a.race(plans)
	for _, p := range plans {
		p.chance = a.estimate(p.worth)
	}
	return plans
}

// weigh sets the worths of some plans: the share of games that the player in the
// samples would win after each.
func (a *Adviser) weigh(plans ...*plan) {
	var fresh []*plan
	for _, p := range plans {
		if _, ok := a.worths[p.end]; !ok {
			fresh, a.worths[p.end] = append(fresh, p), 0
		}
	}
	totals, count := make([]network.Chance, len(fresh)), 0
	for ; len(fresh) > 0 && count < a.samples() && interrupt.Err(a.ctx) == nil; count++ {
		start := a.sitTester(count)
		for i, p := range fresh {
			totals[i] += a.playOn(p, start)
		}
	}
	for i, p := range fresh {
		worth, trust := a.planner.rate(&p.end).Chance(), network.Chance(a.family.trust)
		if count > 0 {
			worth = (trust*worth + (100-trust)*totals[i]/network.Chance(count)) / 100
		}
		a.worths[p.end] = worth
	}
	for _, p := range plans {
		p.worth = a.worths[p.end]
	}
}

// samples returns how many samples a plan is played on: whole rounds, and just one
// if only one card can be shown, since that round then has every case.
func (a *Adviser) samples() int {
	round := a.sampler.roundLen()
	if a.family.horizon == 1 && a.planner.knowsStock(&a.here) {
		return round
	}
	return max((a.effort.samples+round-1)/round, 1) * round
}

// looksAhead reports whether the stock has unknown cards that can be seen for free.
func (a *Adviser) looksAhead() bool { return !a.game.Limited && !a.planner.knowsStock(&a.here) }

// endIn returns the end of a plan in a game whose start is n. That start differs from
// the planner's in its unknown cards. The plan's differs from it only by the moves
// that were supposed, and by those that can be taken back.
func (p *plan) endIn(g *reduced.Game, n reduced.Node) reduced.Node {
	for _, step := range p.supposed {
		g.Move(&n, step)
	}
	n.Loose, n.Home, n.Found, n.Waste, n.Redeals = p.from.Loose, p.from.Home, p.from.Found, p.from.Waste, p.from.Redeals
	for _, step := range p.steps {
		g.Play(&n, step)
	}
	return n
}

// sitTester sits the tester at a sample, and returns its start.
func (a *Adviser) sitTester(sample int) reduced.Node {
	return a.tester.sit(a.sampler.sample(sample), a.known)
}

// playPlan has the tester forget what it saw in the sample, and returns the end of a plan there.
func (a *Adviser) playPlan(p *plan, start reduced.Node) reduced.Node {
	a.tester.known = a.known
	return p.endIn(&a.tester.game, start)
}

// playOn plays a plan on a sample, and then on to the horizon.
func (a *Adviser) playOn(p *plan, start reduced.Node) network.Chance {
	t := a.tester
	n := a.playPlan(p, start)
	if a.looksAhead() {
		t.known, n.Waste = t.known|n.Talon, 0 // it goes through the rest of the stock first
	}
	b := a.effort.playing
	for range a.family.horizon - 1 {
		t.observe(&n)
		end := t.search(&n, b)
		if max(end.value, -end.value) >= b.enough {
			return end.value.Chance()
		}
		n, b.extensions = end.node, max(a.effort.playing.extensions/4, 1)
	}
	// At the horizon it sees no further card, even if a forced step would show one.
	t.known |= t.shown(&n)
	if t.settle(&n, nil); t.shown(&n) != 0 {
		return t.rate(&n).Chance()
	}
	return t.search(&n, b).value.Chance()
}
