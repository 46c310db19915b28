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
	t, plans := newTester(p), slices.Clone(candidates)
	var ends []reduced.Node
	for _, pl := range plans {
		ends = append(ends, pl.end)
	}
	worths, level := t.worthsAndLevel(ctx, ends)
	for i, worth := range race(ctx, t, ends, worths) {
		plans[i].worth = worth
		plans[i].chance = p.effort.calibration.estimate(logOdds(worth)+level, p.unknown(), (p.here.Talon &^ p.known).Len())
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

// onSample returns a node of sample 0 as it stands on the latest sample.
func (t tester) onSample(n reduced.Node) reduced.Node {
	return sameNode(&t.sampler.game, t.sampler.start, n, t.known)
}

// looksAhead reports whether the stock has unknown cards that can be seen for free.
func (p *Position) looksAhead() bool { return !p.game.Limited && !p.knowsStock(&p.here) }

// worths returns the share of games that the player in the samples would win from each of some nodes.
func (t tester) worths(ctx context.Context, ends []reduced.Node) (worths []network.Worth) {
	totals, count := make([]network.Worth, len(ends)), 0
	for ; count < t.samples() && interrupt.Err(ctx) == nil; count++ {
		t.sampler.sample(count)
		for i, end := range ends {
			if slices.Contains(ends[:i], end) {
				continue // plans often have one end
			}
			n, known := t.onSample(end), t.known
			if t.looksAhead() {
				known, n.Waste = known|n.Talon, 0 // it goes through the rest of the stock first
			}
			t.player.Sit(&t.sampler.game, known)
			totals[i] += t.player.LookAhead(n, t.effort.horizon, t.effort.playing)
		}
	}
	for _, end := range ends {
		worth := t.opinion(end)
		if trust := network.Worth(t.effort.trust); count > 0 {
			worth = (trust*worth + (100-trust)*totals[slices.Index(ends, end)]/network.Worth(count)) / 100
		}
		worths = append(worths, worth)
	}
	return worths
}

// opinion returns the network's own worth for a node, which needs no samples.
func (t tester) opinion(n reduced.Node) network.Worth {
	t.player.Sit(t.game, t.known)
	return t.player.Rate(&n).Worth()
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

// worthsAndLevel also returns the log-odds that are added to every worth, to keep chances steady.
// Stocks differ so much that a few dozen leave the level of the worths in doubt, though not how
// they compare. The network has seen millions, so the level is moved towards its opinion of a draw.
func (t tester) worthsAndLevel(ctx context.Context, ends []reduced.Node) (worths []network.Worth, level float64) {
	if !t.looksAhead() {
		return t.worths(ctx, ends), 0
	}
	drawn := t.asked
	t.game.Play(&drawn, look())
	worths = t.worths(ctx, append(ends, drawn))
	return worths[:len(ends)], steadying * (logOdds(t.opinion(drawn)) - logOdds(worths[len(ends)]))
}

// playOut plays a whole game from a node on the latest sample, as far as [player.Player.PlayOut] does.
func (t tester) playOut(n reduced.Node, sure network.Value, met player.Outcomes) network.Worth {
	t.player.Sit(&t.sampler.game, t.known)
	return t.player.PlayOut(t.onSample(n), sure, met)
}
