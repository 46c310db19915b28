package adviser

import (
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/player"
)

// These numbers were tuned by playing games. None affects whether advice is legal,
// or whether it ends.

// DefaultSamples is the effort that they were tuned for.
const DefaultSamples = 48

// A tuning has the numbers that go with a family's network.
type tuning struct {
	horizon       int     // how many cards, or draws of them, are shown in a sample
	contenders    int     // how many plans are weighed at the default effort
	samplePercent int     // the least share of an effort's samples that a plan gets
	trust         price   // the share of a plan's worth that is the network's own opinion, which needs no samples
	early, late   lengths // the lengths while the stock has unknown cards, and once it has none
	borneOut      price   // the share of a mistake's loss that its retrial must show
	calibration   calibration
}

// tuningOf returns a family's numbers. With limited passes a game cannot be long, so little has a price there.
func tuningOf(f player.Family) tuning {
	return [...]tuning{
		player.Wild: {
			horizon: 1, contenders: 5, samplePercent: 50, borneOut: 1500,
			early: lengths{move: 6, talonCard: 55, turnUp: 50, direct: 60}, late: lengths{move: 16, talonCard: 50, direct: 40},
			calibration: calibration{slopeBelow: 0.99, slopeAbove: 0.93, offset: 0.20, perUnknown: -0.010, perUndrawn: 0.013},
		},
		player.Cycling: {
			horizon: 1, contenders: 4, samplePercent: 50, borneOut: 1500,
			early: lengths{move: 14, talonCard: 55, turnUp: 30, direct: 60}, late: lengths{move: 20, talonCard: 20, direct: 25},
			calibration: calibration{slopeBelow: 1.02, slopeAbove: 0.99, offset: -0.14, perUnknown: 0.016, perUndrawn: -0.016},
		},
		player.Limited1: {
			horizon: 3, contenders: 5, samplePercent: 50, trust: 2000, borneOut: 0, // the retrials here understate a loss
			early: lengths{move: 2, direct: 100}, late: lengths{move: 2, direct: 100},
			calibration: calibration{slopeBelow: 1.00, slopeAbove: 1.31, offset: 0.09, perUnknown: 0.020, perUndrawn: 0.001},
		},
		player.Limited3: {
			horizon: 2, contenders: 5, samplePercent: 75, trust: 4000, borneOut: 1500,
			early: lengths{move: 2, direct: 200}, late: lengths{move: 2, direct: 200},
			calibration: calibration{slopeBelow: 0.97, slopeAbove: 1.13, offset: 0.32, perUnknown: -0.007, perUndrawn: 0.011},
		},
	}[f]
}

// A price is a share of a worth, in hundredths of one per cent. Most are what is
// given up for a shorter and plainer game.
type price int

const wholePrice price = 10_000

// of returns that share of a worth.
func (p price) of(w network.Worth) network.Worth {
	return w * network.Worth(p) / network.Worth(wholePrice)
}

// lengths choose among the choices that are about as good as the best.
type lengths struct {
	move price

	// The later moves that are saved by playing a talon card, by turning a card up,
	// and again by doing that without the talon.
	talonCard, turnUp, direct length
}

// aboutAsGood is the most by which the hint may trail another choice, in thousandths.
const aboutAsGood = 15

// An effort is what some samples buy. More samples alone win no more games, so a
// higher one plans more widely, cares less for a short game, and spends the rest on whole games.
type effort struct {
	tuning
	family       player.Family
	planning     player.Breadth // the breadth of the search for plans
	mostPlans    int            // how many plans are weighed
	samples      int            // the fewest samples for a plan, unless one round is exact
	playing      player.Breadth // the breadth of the search in a sample
	nodes        int64          // the solver's nodes for one layout
	endgameNodes int64          // the nodes for all the layouts of an endgame together
	lengths      lengths
	games        int // the most whole games for a plan in a race
	retrials     int // the most pairs of whole games that retry a mistake
}

// effortOf returns the effort for a position. It is early while the stock has unknown cards.
func effortOf(family player.Family, samples, unknown int, early bool) effort {
	f := tuningOf(family)
	samples = min(samples, 1<<24) // more than could ever be played
	scale := func(atDefault, least, most int) int {
		return min(max(atDefault*min(samples, 1<<16)/DefaultSamples, least), most)
	}
	e := effort{
		tuning: f, family: family,
		endgameNodes: int64(max(samples, DefaultSamples)) * nodesPerSample,
		planning:     player.Breadth{Extensions: scale(80, 24, 240), Margin: 2 * network.Unit, Enough: network.CertainWin, StepDoubt: 2},
		mostPlans:    scale(f.contenders, 3, 6),
		samples:      max(min(samples, 2*DefaultSamples), samples/4) * f.samplePercent / 100,
		games:        min(max(samples-2*DefaultSamples, 0)*2/3, mostGames),
		retrials:     scale(480, 16, mostGames),
		playing:      player.Breadth{Extensions: scale(6, 1, 16), Margin: network.Unit / 4, Enough: 5 * network.Unit, StepDoubt: 2},
		nodes:        int64(samples) * nodesPerSample,
		lengths:      f.late,
	}
	if early {
		e.lengths = f.early
	}
	e.lengths.move /= price(scale(1, 1, 3))
	// Near the end the samples are few, and one missed step in them is a large error.
	if !early && unknown <= nearTheEnd {
		e.playing.Extensions, e.playing.Margin = 10*e.playing.Extensions, network.Unit
	}
	return e
}

// For the shortlist of plans.
const (
	mostEnds       = 24 // the most endings of the player's search that are looked at
	mostPerOpening = 2  // the most plans that may share one opening

	// A plan contends if it trails the best by no more than these two together.
	trailPrice price = 1200
	trailWorth       = network.Certain / 100

	pickUpPrice price = 100 // what a plan may lose by playing a talon card first
)

// steadying is how far the level of the chances is moved from the samples' to the
// network's own, while the samples differ by a whole stock.
const steadying = 0.7

// For whole games.
const (
	mostGames    = 2048 // the most games for one plan; more could overflow the sums
	horizonGames = 80   // in a race, a plan's worth on the samples has the weight of this many whole games
	priorGames   = 8    // the first guess at how two plans differ has the weight of this many

	// A plan stays in a race while it is near enough to leading by worthRacing: the
	// square of the distance may be raceDoubt times that of its standard error.
	worthRacing = network.Certain / 100
	raceDoubt   = 3

	// A game stops where the network is this sure of it, in log-odds. A retrial is there
	// to check the network, so it must not take its word so soon.
	sureInARace    = 5 * network.Unit / 2
	sureInARetrial = 9 * network.Unit / 2
)

// For endgames, and the solver.
const (
	nearTheEnd       = 7  // with this many unknown cards, the player in the samples searches more widely
	fewUnknown       = 4  // with this many unknown cards, every layout is dealt
	fewToPlay        = 32 // with four unknown cards and this many left to play, the layouts are counted
	morePerKnownCard = 6  // each unknown card fewer allows this many more left to play

	countDivisor = 2    // a count gets half of an endgame's nodes: it may give up, and the guard must not
	optionNodes  = 16   // listing the options of a position costs this many nodes
	guardNodes   = 5000 // the nodes for finding a layout that a plan still wins
	glanceNodes  = 100  // the nodes for a quick look at one layout

	nodesPerSample   = 20_000
	solverMemory     = 256 << 20
	hardDivisor      = 4   // a win is hard if it takes over a quarter of the nodes; a lost game gets a quarter
	mostAlternatives = 32  // the most exits that are tried for a shorter win
	alternativeNodes = 100 // the nodes for each such exit
)
