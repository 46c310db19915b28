package adviser

import (
	"math"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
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

func newSampler(view *reduced.Layout, seed uint64) sampler {
	s := sampler{layout: *view, seed: seed, round: -1}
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
	for i, spot := range s.spots {
		*spot = s.order[(i+number)%len(s.order)]
	}
	return &s.layout
}

// worth returns what a plan comes to, as the share of games that the player in
// the samples would win.
func (a *Adviser) worth(p *plan) network.Chance {
	if p.solved {
		return p.worth
	}
	if worth, ok := a.worths[p.end]; ok {
		return worth
	}
	if a.tester == nil {
		a.tester, a.worths = newPlayer(a.family.net), map[reduced.Node]network.Chance{}
	}
	var total, count network.Chance
	for samples := a.samples(); int(count) < samples && interrupt.Err(a.ctx) == nil; count++ {
		total += a.playOn(p, a.sampler.sample(int(count)))
	}
	worth, trust := a.planner.rate(&p.end).Chance(), network.Chance(a.family.trust)
	if count > 0 {
		worth = (trust*worth + (100-trust)*total/count) / 100
	}
	a.worths[p.end] = worth
	return worth
}

// samples returns how many samples a plan is played on: whole rounds, and just one
// if only one card can be shown, since that round then has every case.
func (a *Adviser) samples() int {
	round := a.sampler.roundLen()
	if a.effort.horizon == 1 && a.planner.knowsStock(&a.here) {
		return round
	}
	return max((a.effort.samples+round-1)/round, 1) * round
}

// looksAhead reports whether the stock has unknown cards that can be seen for free.
func (a *Adviser) looksAhead() bool { return !a.game.Limited && !a.planner.knowsStock(&a.here) }

// playOn plays a plan on a sample, and then on to the horizon.
func (a *Adviser) playOn(p *plan, sample *reduced.Layout) network.Chance {
	t := a.tester
	n := t.sit(sample, a.known)
	// The plan starts from a member of the same cluster, and these are all known.
	n.Loose, n.Home, n.Found, n.Waste = p.from.Loose, p.from.Home, p.from.Found, p.from.Waste
	for _, step := range p.steps {
		t.game.Play(&n, step)
	}
	if a.looksAhead() {
		t.known, n.Waste = t.known|n.Talon, 0 // it goes through the rest of the stock first
	}
	b := a.effort.playing
	for range a.effort.horizon - 1 {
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

// chance returns the adviser's own chance of a win after a plan.
func (a *Adviser) chance(p *plan) float64 {
	switch p.verdict {
	case solver.Won:
		return 1
	case solver.Lost:
		return 0
	}
	odds := logOdds(a.worth(p))
	if a.looksAhead() {
		// Stocks differ so much that a few dozen leave the level of every worth in doubt,
		// though not how they compare. The network has seen millions.
		look := a.newPlan(a.standpoint, []reduced.Step{{Kind: reduced.Look}})
		odds += steadying * (logOdds(a.planner.rate(&look.end).Chance()) - logOdds(a.worth(look)))
	}
	return a.family.calibration.correct(odds, len(a.sampler.unknown), (a.here.Talon &^ a.known).Len())
}

func logOdds(c network.Chance) float64 {
	c = min(max(c, 16), network.Certain-16)
	return math.Log(float64(c) / float64(network.Certain-c))
}

// A calibration turns a plan's worth into the chance that the adviser has, which
// plays otherwise than the network was trained to. In log-odds it has one slope
// below an even chance and another above, and is shifted for each unknown card, and
// again for each that is in the stock. It is a logistic regression on advised games.
type calibration struct{ slopeBelow, slopeAbove, offset, perUnknown, perUndrawn float64 }

func (c calibration) correct(logOdds float64, unknown, undrawn int) float64 {
	const steps = 1000
	logOdds = c.slopeBelow*min(logOdds, 0) + c.slopeAbove*max(logOdds, 0) + c.offset + c.perUnknown*float64(unknown) + c.perUndrawn*float64(undrawn)
	// Rounding hides the last bits, in which machines differ. Only a proof says 0 or 1.
	return min(max(math.Round(steps/(1+math.Exp(-logOdds))), 1), steps-1) / steps
}
