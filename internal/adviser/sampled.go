package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
)

// This file has the evaluator that estimates. A plan is played on each sample, and the
// player there sees the new card, plans again up to the next, and so on to a short horizon.
// The network's opinions at the horizon are averaged. That player sees no more than a real
// one would, so a plan earns nothing from where a sample has the cards.
//
// Whole games would each end in 0 or 1, and need thousands of samples to hold still.

func sampled(ctx context.Context, p *Position, candidates []plan) []plan {
	t := newTester(p)
	plans, level := t.weighWithLevel(ctx, candidates)
	plans = race(ctx, t, plans)
	undrawn := (p.here.Talon &^ p.known).Len()
	for i, pl := range plans {
		plans[i].chance = p.effort.calibration.estimate(logOdds(pl.worth)+level, p.unknown(), undrawn)
	}
	return plans
}

// A tester plays on from the ends of plans, on one sample at a time.
type tester struct {
	*Position
	sampler *sampler
	player  *player.Player
}

func newTester(p *Position) tester { return tester{p, newSampler(p.view, p.seed), p.newPlayer()} }

// playOut plays a whole game from a node of sample 0, on the latest sample, as far as [player.Player.PlayOut] does.
func (t tester) playOut(n reduced.Node, sure network.Value, met player.Outcomes) network.Worth {
	n = t.sampler.game.Carry(t.sampler.start, n, t.known)
	return t.player.Sit(&t.sampler.game, t.known).PlayOut(n, sure, met)
}

// looksAhead reports whether the stock has unknown cards that can be seen for free.
func (p *Position) looksAhead() bool { return !p.game.Limited && !p.knowsStock(&p.here) }

// weigh returns some plans with their worths: the share of games that the player in the samples would win after each.
func (t tester) weigh(ctx context.Context, plans []plan) (weighed []plan) {
	totals, count := make([]network.Worth, len(plans)), 0
	for ; count < t.samples() && interrupt.Err(ctx) == nil; count++ {
		t.sampler.sample(count)
		for i, pl := range plans {
			n, known := t.sampler.game.Carry(t.sampler.start, pl.end, t.known), t.known
			if t.looksAhead() {
				known, n.Waste = known|n.Talon, 0 // it goes through the rest of the stock first
			}
			if indexOfEnd(plans, pl.end) == i { // plans often have one end
				totals[i] += t.player.Sit(&t.sampler.game, known).LookAhead(n, t.effort.horizon, t.effort.playing)
			}
		}
	}
	for _, pl := range plans {
		pl.worth = t.opinion(pl.end)
		if count > 0 {
			mean := totals[indexOfEnd(plans, pl.end)] / network.Worth(count)
			pl.worth = t.effort.trust.of(pl.worth) + (wholePrice - t.effort.trust).of(mean)
		}
		weighed = append(weighed, pl)
	}
	return weighed
}

// opinion returns the network's own worth for a node, which needs no samples.
func (t tester) opinion(n reduced.Node) network.Worth {
	return t.player.Sit(t.game, t.known).Rate(&n).Worth()
}

// samples returns how many samples a plan is played on: whole rounds, and just one round
// if only one card can be shown, since that round then has every case.
func (t tester) samples() int {
	round := t.sampler.roundLen()
	if t.effort.horizon == 1 && t.knowsStock(&t.here) {
		return round
	}
	return max((t.effort.samples+round-1)/round, 1) * round
}

// weighWithLevel also returns the log-odds that are added to every worth, to keep chances steady.
// Stocks differ so much that a few dozen leave the level of the worths in doubt, though not how
// they compare. The network has seen millions, so the level is moved towards its opinion of a draw.
func (t tester) weighWithLevel(ctx context.Context, plans []plan) (weighed []plan, level float64) {
	if !t.looksAhead() {
		return t.weigh(ctx, plans), 0
	}
	drawn := plan{end: t.asked}
	t.game.Play(&drawn.end, look())
	weighed = t.weigh(ctx, append(slices.Clip(plans), drawn))
	byNetwork, bySamples := t.opinion(drawn.end), weighed[len(plans)].worth
	return weighed[:len(plans)], steadying * (logOdds(byNetwork) - logOdds(bySamples))
}
