package adviser

import (
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// These numbers were tuned by playing games. None affects whether advice is legal,
// or whether it ends.

// DefaultSamples is the effort that they were tuned for.
const DefaultSamples = 48

// A family is the variants that share a network, and the numbers that go with it.
type family struct {
	net         network.Network
	horizon     int    // cards, or draws of them, that are shown in a sample
	sampleShare int    // per cent of an effort's samples that a plan gets, at the least
	trust       int    // per cent of a plan's worth that is the network's own opinion, which needs no samples
	early, late prices // while the stock has unknown cards, and after that
	calibration calibration
}

// familyOf returns the family that was trained on the variants most like a layout's.
// With limited passes a game cannot be long, so little has a price there.
func familyOf(l *reduced.Layout) family {
	switch limited := l.Redeals != reduced.Unlimited; {
	case limited && l.Draw == 1:
		return family{
			net: limited1Weights, horizon: 3, sampleShare: 50, trust: 20,
			early: prices{move: 2, delay: 20}, late: prices{move: 2, delay: 20},
			calibration: calibration{0.98, 1.6, -0.11, 0.019, 0},
		}
	case limited && l.Draw > 1:
		return family{
			net: limited3Weights, horizon: 2, sampleShare: 75, trust: 40,
			early: prices{move: 2, delay: 40}, late: prices{move: 2, delay: 40},
			calibration: calibration{0.97, 1.17, 0.39, -0.014, 0.025},
		}
	case l.Draw > 1:
		return family{
			net: cyclingWeights, horizon: 1, sampleShare: 50,
			early:       prices{move: 20, talonCard: 110, columnCard: 60, delay: 120},
			late:        prices{move: 19, talonCard: 29, columnCard: 57, delay: 48, pickUp: 50},
			calibration: calibration{1.02, 0.99, -0.14, 0.016, -0.016},
		}
	}
	return family{
		net: wildWeights, horizon: 1, sampleShare: 100,
		early:       prices{move: 20, talonCard: 87, columnCard: 100, delay: 120},
		late:        prices{move: 6, talonCard: 6, columnCard: 18, delay: 25, pickUp: 85},
		calibration: calibration{0.99, 0.93, 0.20, -0.010, 0.013},
	}
}

// A price is a share of the chance of a win, in hundredths of one per cent, that is
// given up for a shorter and plainer game.
type price int

const wholePrice price = 10_000

// of returns that share of a chance.
func (p price) of(c network.Chance) network.Chance {
	return c * network.Chance(p) / network.Chance(wholePrice)
}

type prices struct {
	move       price
	talonCard  price // left in the talon, where it lengthens every pass
	columnCard price // left unlifted
	delay      price // for going to the talon before a card is turned up
	pickUp     price // what a card that is played on the way to another may seem to cost
}

// An effort is what some samples buy. More samples alone win no more games, so a
// higher one cares less for a short game, and looks further past the next card, with
// more planning there.
type effort struct {
	planning   breadth // of the search for plans
	contenders int     // plans that are weighed
	samples    int     // the least for a plan, unless one round is exact
	horizon    int
	playing    breadth // of the search in a sample
	nodes      int64   // for the solver
	prices     prices
}

func (f *family) effort(samples int, early bool) effort {
	samples = min(samples, 1<<24) // more than could ever be played
	scale := func(atDefault, least, most int) int {
		return min(max(atDefault*min(samples, 1<<16)/DefaultSamples, least), most)
	}
	e := effort{
		planning:   breadth{extensions: scale(80, 24, 240), margin: network.Unit, enough: network.CertainWin, stepDoubt: 2, turnDoubt: 8},
		contenders: scale(5, 3, 6),
		samples:    samples * f.sampleShare / 100,
		horizon:    f.horizon + scale(1, 1, 2) - 1,
		playing:    breadth{extensions: scale(6, 1, 16), margin: network.Unit / 4, enough: 5 * network.Unit, stepDoubt: 2},
		nodes:      int64(samples) * 20_000,
		prices:     f.late,
	}
	if early {
		e.prices = f.early
	}
	p, thrift := &e.prices, price(scale(4, 4, 16))
	for _, part := range []*price{&p.move, &p.talonCard, &p.columnCard, &p.delay, &p.pickUp} {
		*part = *part * 4 / thrift
	}
	return e
}

// For the search.
const showBonus = network.Unit / 4 // for a line that has ended, against one that has not

// For the shortlist of plans.
const (
	mostEnds       = 24 // of the search's lines are looked at
	mostPerOpening = 2

	// A plan contends if it trails the best by no more than these two together.
	trailShare  price = 1200
	trailChance       = network.Certain / 100
)

// steadying is how far the level of the chances is moved from the samples' to the
// network's own, while the samples differ by a whole stock.
const steadying = 0.7

// For the solver.
const (
	solverMemory     = 256 << 20
	hardShare        = 4   // a win is hard if it takes over this share of the nodes; a lost game gets that share
	mostAlternatives = 32  // exits that are tried for a shorter win
	alternativeNodes = 100 // for each
)
