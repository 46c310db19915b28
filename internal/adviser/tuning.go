package adviser

import (
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// These numbers were tuned by playing games. None affects whether advice is
// legal, or whether it ends.

// A basisPoint is a hundredth of one per cent of a win.
const basisPoint = network.Certain / 10_000

const (
	stepDoubt       = network.Unit / 8 // for each step of a plan
	unfinishedDoubt = network.Unit / 2 // for one that shows no card
	droppedDoubt    = 50 * basisPoint  // for one that left the race early

	firstRound = 6 // the first round of a race has this share of the samples
	clearGap   = 4 // the higher, the sooner a plan that trails is dropped

	tolerance   = 30 * basisPoint    // what a card that is played on the way to another may seem to cost
	comfortable = 9_000 * basisPoint // the chance from which one may go home unplanned
)

// DefaultSamples is the effort that the numbers were tuned for.
const DefaultSamples = 48

// What an effort of some samples buys.
func extensionsFor(samples int) int { return 40 + min(samples/2, 500) }  // of plans
func contendersFor(samples int) int { return 8 + min(samples/128, 8) }   // plans in the race
func horizonFor(samples int) int    { return 10 + min(samples/128, 10) } // moves played on a sample
func priorFor(samples int) int      { return 8 + min(samples/8, 64) }    // samples that the network's opinion counts as
func nodesFor(samples int) int64    { return int64(samples) * 700 }

// estimatesFor is the samples behind a chance. It does not fall below the
// default's, since a handful would give only sure wins and sure losses.
func estimatesFor(samples int) int { return max(samples, DefaultSamples) / 2 }

// ratingsFor is the most positions that the network rates for one answer.
func ratingsFor(samples int) int64 {
	const perMove = 3
	return int64(samples) * int64(contendersFor(samples)*horizonFor(samples)*perMove)
}

// mostSamples is more than could ever be played, and keeps sums from overflowing.
const mostSamples = 1 << 28

// For positions with nothing hidden.
const (
	solverMemory     = 256 << 20
	hardShare        = 4   // a win is hard if it takes over this share of the nodes
	mostAlternatives = 32  // exits that are tried for a shorter win
	alternativeNodes = 100 // for each
)

// A family is the variants that share a network, and the numbers that go with it.
type family struct {
	net         network.Network
	thrift      int // samples in the race for each one of the effort, where they are cheap
	manners     manners
	calibration calibration
}

// Manners are the chances of a win that are given up for a shorter and more
// natural game, in basis points.
type manners struct {
	move        network.Chance // to save a move
	waitingTurn network.Chance // to save a turn of the stock while a card could be turned up
	turnUp      network.Chance // to turn a card up before touching the talon
	earlyTurnUp network.Chance // the same, while there is a free look to come
	earlyPlay   network.Chance // to do that with the help of the waste, which saves coming round again
	safeCard    network.Chance // to take a safe card from the talon first
}

// familyOf returns the family that was trained on the variants most like a layout's.
func familyOf(l *reduced.Layout) family {
	switch limited := l.Redeals != reduced.Unlimited; {
	case limited && l.Draw == 1:
		return family{limited1Weights, 1, manners{move: 1, waitingTurn: 10, turnUp: 10, safeCard: 10}, calibration{1.02, 0.26, 0.017}}
	case limited && l.Draw > 1:
		return family{limited3Weights, 1, manners{move: 1, waitingTurn: 3, turnUp: 10, safeCard: 10}, calibration{0.95, 0.2, 0.01}}
	case l.Draw > 1:
		return family{cyclingWeights, 1, manners{move: 20, waitingTurn: 60, turnUp: 50, earlyTurnUp: 350, earlyPlay: 50, safeCard: 150}, calibration{0.985, 0.25, 0.006}}
	}
	return family{wildWeights, 4, manners{move: 8, waitingTurn: 35, turnUp: 15, earlyTurnUp: 85, earlyPlay: 55}, calibration{0.92, 0.17, 0}}
}

// at returns the manners for an effort, as chances. Whoever asks for more than
// the default wants to win, so they then fade, to a fifth at the least.
func (m manners) at(samples int) manners {
	const most = 5
	point := basisPoint * 2 * DefaultSamples / network.Chance(DefaultSamples+min(max(samples, DefaultSamples), (2*most-1)*DefaultSamples))
	return manners{m.move * point, m.waitingTurn * point, m.turnUp * point, m.earlyTurnUp * point, m.earlyPlay * point, m.safeCard * point}
}
