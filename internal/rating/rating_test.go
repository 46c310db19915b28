package rating

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
)

// Each layout can be won, which Rate takes for granted.
func TestLevels(t *testing.T) {
	ctx := context.Background()
	for text, want := range map[string]Level{
		"-/-/-/-/-/-/- - - KCKSKHKD":                       Easy,
		"KCQH/KHQC/-/-/-/-/- - - JCKSJHKD":                 Easy,
		"QSQC8SJD/TS/KSQDJSTD/QHKC/KDKH/9S/- - - JC7SJH9D": Easy,   // building on would block it
		"JCQC/KC/-/-/-/-/- - - TCKSKHKD":                   Expert, // by taking back a red king for the queen
	} {
		l := reducedtest.Parse(reduced.Rules{Draw: 1, Redeals: reduced.Unlimited}, text)
		if v, _, _ := solver.Solve(&l, solver.NewBudget(ctx, solver.Limits{Memory: 1 << 28})); v != solver.Won {
			t.Fatalf("%s cannot be won", text)
		}
		if got, err := Rate(ctx, &l, cards.All); got != want || err != nil {
			t.Errorf("%s: got level %d, %v, want %d", text, got, err, want)
		}
	}
}

func TestAPlayerThatGoesWrongIsReported(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 3}, "KC/-/-/-/-/-/- JCTCQC - 9CKSKHKD")
	p := newSimplePlayer(&l)
	n := p.start
	p.game.Play(&n, reduced.Step{Card: (l.Home.Next() & n.Talon).First(), Kind: reduced.ToHome}) // no draw offers it
	if _, err := measure(context.Background(), &l, 1, p.play); err == nil {
		t.Error("the fault passed for a share")
	}
}

// Until it is turned up, a king at the foot of a column must look like any other card.
func TestSimplePlayerDoesNotPeek(t *testing.T) {
	for seed := range reduced.Dice(200) {
		var steps [2]reduced.Step
		for i, columns := range []string{"KC:9H/QC:9D", "QC:9H/KC:9D"} {
			l := reducedtest.Parse(reduced.Rules{}, "-/"+columns+"/TC/TS/-/- - JCJSQSKSTHJHQHKHTDJDQDKD 9C9S8H8D")
			p, dice := newSimplePlayer(&l), seed
			steps[i], _ = p.choose(&p.start, p.game.Allowed(&p.start), p.start.Exposed(), &dice)
		}
		if steps[0] != steps[1] || steps[0].Card == 0 {
			t.Fatalf("seed %d: got the steps %v", seed, steps)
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
					if v, _, _ := solver.Solve(&l, solver.NewBudget(ctx, solver.Limits{Memory: 1 << 28})); v == solver.Won {
						simple, simpleErr := measure(ctx, &l, simpleGames, newSimplePlayer(&l).play)
						strong, strongErr := measure(ctx, &l, strongGames, player.Noisy(&l, seen))
						if err := errors.Join(simpleErr, strongErr); err != nil {
							b.Fatal(err)
						}
						shares = append(shares, [2]share{simple, simple + strong/cutsFor(&l).discount})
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
