package rating

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
)

func TestLevels(t *testing.T) {
	for text, want := range map[string]Level{
		"-/-/-/-/-/-/- - - KCKSKHKD":       Easy,
		"KCQH/KHQC/-/-/-/-/- - - JCKSJHKD": Easy,
		"JCQC/KC/-/-/-/-/- - - TCKSKHKD":   Expert, // by taking back a red king for the queen
	} {
		l := reducedtest.Parse(reduced.Rules{Draw: 1, Redeals: reduced.Unlimited}, text)
		l.Locked = want == Expert // so that the strong player fails too
		if got := Rate(context.Background(), &l, 1<<64-1); got != want {
			t.Errorf("%s: got level %d, want %d", text, got, want)
		}
	}
}

// BenchmarkQuartiles reports the cuts that would split each preset's winnable
// deals into quarters. Run it with -benchtime 1000x after changing a player.
func BenchmarkQuartiles(b *testing.B) {
	ctx := context.Background()
	for name, rules := range reducedtest.Presets() {
		b.Run(name, func(b *testing.B) {
			rng := rand.New(rand.NewPCG(3, 4))
			var shares [][2]share
			for b.Loop() {
				for {
					l, seen := rules.Deal(rng)
					if v, _ := solver.Solve(&l, solver.NewBudget(ctx, solver.Limits{Memory: 1 << 28})); v == solver.Won {
						simple := simpleShare(ctx, &l)
						shares = append(shares, [2]share{simple, simple + strongShare(ctx, &l, seen)/cutsFor(&l).discount})
						break
					}
				}
			}
			n := len(shares)
			slices.SortFunc(shares, func(x, y [2]share) int { return int(x[0] - y[0]) })
			b.ReportMetric(float64(shares[n*3/4][0]), "easy")
			b.ReportMetric(float64(shares[n/2][0]), "medium")
			slices.SortFunc(shares[:n/2], func(x, y [2]share) int { return int(x[1] - y[1]) })
			b.ReportMetric(float64(shares[n/4][1]), "hard")
		})
	}
}
