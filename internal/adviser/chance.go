package adviser

import (
	"math"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/solver"
)

// estimate gives each line its chance of a win.
//
// The race's figures will not do: the winner's owes something to luck, and all
// are for the player in the samples, who is weaker than the adviser. So the
// lines are played on fresh samples, and the result is corrected.
func (a *adviser) estimate(lines []Line) {
	if len(lines) == 1 && lines[0].plan == nil {
		a.solve(a.standpoint) // a safe step was taken without asking
	}
	if a.verdict != solver.Unknown {
		for i := range lines {
			if a.verdict == solver.Won {
				lines[i].Chance = 1
			}
		}
		return
	}
	totals, done := make([]network.Chance, len(lines)), 0
	for ; done == 0 || done < estimatesFor(a.samples) && interrupt.Err(a.ctx) == nil; done++ {
		a.nextSample()
		for i, line := range lines {
			totals[i] += a.playOn(a.here, line.Steps)
		}
	}
	for i := range lines {
		lines[i].Chance = a.family.calibration.correct((totals[i] / network.Chance(done)).Float(), (cards.All &^ a.seen).Len())
		// A line that ranks lower is seldom truly better, and never by much.
		lines[i].Chance = min(lines[i].Chance, lines[max(i-1, 0)].Chance)
	}
}

// A calibration turns the share of wins in samples into the adviser's own. In
// log-odds it is a straight line, which is raised for each unseen card, since
// the adviser has that many more decisions at which to do better.
type calibration struct{ slope, offset, perUnseen float64 }

func (c calibration) correct(share float64, unseen int) float64 {
	const least, steps = 1e-4, 1000
	share = min(max(share, least), 1-least)
	logOdds := c.slope*math.Log(share/(1-share)) + c.offset + c.perUnseen*float64(unseen)
	// Rounding hides the last bits, in which machines differ.
	return math.Round(steps/(1+math.Exp(-logOdds))) / steps
}
