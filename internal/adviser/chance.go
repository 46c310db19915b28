package adviser

import (
	"math"

	"github.com/klondike/klondike/internal/network"
)

// A Chance is the probability of a win that is told. It is a Count or an Estimate, and
// only a Count can be 0 or 1.
type Chance interface {
	Float() float64
	thousandths() int
}

// A Count is a proof: following the advice wins so many of some equally likely layouts,
// and no way of playing wins more.
type Count struct{ won, layouts int }

func sureWin() Count  { return Count{1, 1} }
func sureLoss() Count { return Count{0, 1} }

// Float returns the share of the layouts that is won.
func (c Count) Float() float64   { return float64(c.won) / float64(c.layouts) }
func (c Count) thousandths() int { return 1000 * c.won / c.layouts }

// An Estimate is a chance in thousandths that has no proof. Whatever its value, it is
// never told as a certainty.
type Estimate int

// Float returns a number from 0.001 to 0.999.
func (e Estimate) Float() float64   { return float64(e.thousandths()) / 1000 }
func (e Estimate) thousandths() int { return min(max(int(e), 1), 999) }

func isProved(c Chance) bool {
	_, proved := c.(Count)
	return proved
}

// lead returns by how many thousandths one chance is ahead of another.
func lead(c, other Chance) int { return c.thousandths() - other.thousandths() }

// A calibration turns a worth into an Estimate. The two differ, since the adviser plays
// better than the player in the samples. It is a logistic regression on advised games. In
// log-odds it has one slope below an even chance and another above, and is shifted for each
// unknown card, and again for each of those that is in the stock.
type calibration struct{ slopeBelow, slopeAbove, offset, perUnknown, perUndrawn float64 }

func (c calibration) estimate(logOdds float64, unknown, undrawn int) Estimate {
	logOdds = c.slopeBelow*min(logOdds, 0) + c.slopeAbove*max(logOdds, 0) + c.offset
	logOdds += c.perUnknown * float64(unknown)
	logOdds += c.perUndrawn * float64(undrawn)
	// Rounding hides the last bits, in which machines differ.
	return Estimate(math.Round(1000 / (1 + math.Exp(-logOdds))))
}

func logOdds(worth network.Worth) float64 {
	worth = min(max(worth, 16), network.Certain-16)
	return math.Log(float64(worth) / float64(network.Certain-worth))
}

func share(part, whole int) network.Worth {
	return network.Certain * network.Worth(part) / network.Worth(whole)
}
