package adviser

import (
	"math"

	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file turns a plan's worth into the chance that is told. The two differ, since
// the adviser plays better than the player in the samples, whom the network has learnt from.

// A Chance of a win is in thousandths. It is 0 or Proved only if that is proved.
type Chance int

// Proved is the chance of a certain win.
const Proved Chance = 1000

// Float returns c as a number from 0 to 1.
func (c Chance) Float() float64 { return float64(c) / float64(Proved) }

// estimate returns the chance for a worth. It never falls as the worth rises.
func (a *Adviser) estimate(worth network.Chance) Chance {
	return a.family.calibration.correct(logOdds(worth)+a.levelShift(), len(a.sampler.unknown), (a.here.Talon &^ a.known).Len())
}

// steadiness returns the log-odds that are added to every worth. Stocks differ so much that
// a few dozen leave the level of the worths in doubt, though not how they compare. The
// network has seen millions.
func (a *Adviser) steadiness() float64 {
	if !a.looksAhead() {
		return 0
	}
	look := a.newPlan(sampled, a.standpoint, []reduced.Step{{Kind: reduced.Look}})
	a.weigh(look)
	return steadying * (logOdds(a.planner.rate(&look.end).Chance()) - logOdds(look.worth))
}

func logOdds(c network.Chance) float64 {
	c = min(max(c, 16), network.Certain-16)
	return math.Log(float64(c) / float64(network.Certain-c))
}

// A calibration is a logistic regression on advised games. In log-odds it has one
// slope below an even chance and another above, and is shifted for each unknown card,
// and again for each that is in the stock.
type calibration struct{ slopeBelow, slopeAbove, offset, perUnknown, perUndrawn float64 }

func (c calibration) correct(logOdds float64, unknown, undrawn int) Chance {
	logOdds = c.slopeBelow*min(logOdds, 0) + c.slopeAbove*max(logOdds, 0) + c.offset + c.perUnknown*float64(unknown) + c.perUndrawn*float64(undrawn)
	// Rounding hides the last bits, in which machines differ.
	return min(max(Chance(math.Round(float64(Proved)/(1+math.Exp(-logOdds)))), 1), Proved-1)
}
