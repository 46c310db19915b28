package playtest

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// These tests follow hints that remember, over several tries at one deal.

// A try has the time that each of its hints took.
type try []time.Duration

// tryUntilWon follows the hints of a game that can be won. A player who believes a chance of 0
// then goes back to LastWinnable, and any other restarts when stuck. Each try must win or show
// a new card, and a certainty must last.
func tryUntilWon(t Failer, g *Game, e Effort, believes bool) (tries []try) {
	for known := 0; ; {
		var times try
		for chance := 0.5; ; {
			start := time.Now()
			list := MustChoices(g.View(), e)
			if times = append(times, time.Since(start)); len(list) == 0 || believes && list[0].Chance == 0 {
				break
			}
			if (chance == 0 || chance == 1) && list[0].Chance != chance {
				t.Fatalf("the chance went from %v to %v in %v", chance, list[0].Chance, g.View())
			}
			chance = list[0].Chance
			must(0, g.Play(list[0].Moves[0]))
		}
		if tries = append(tries, times); g.State().Won() {
			return tries
		}
		if KnownCards(g.View()) == known {
			t.Fatalf("try %d at %v has shown nothing new", len(tries), g.Start())
		}
		known = KnownCards(g.View())
		if !believes {
			g.Restart()
			continue
		}
		moves, _, err := g.LastWinnable(background, Limits{})
		must(0, errors.Join(err, g.Seek(moves)))
	}
}

func TestDealsThatWereOnceLostForEver(t *testing.T) {
	Slow(t)
	for _, tt := range []struct {
		variant  Variant
		seed     string
		believes bool
	}{
		{Vegas(), "34", true}, {Vegas(), "69", true}, // a hint threw away the last win
		{DrawThree(), "r4", false}, {Classic(), "5000132", false}, // a certainty did not last
	} {
		if tries := tryUntilWon(t, NewGame(must(Deal(tt.variant, tt.seed))), Effort{}, tt.believes); len(tries) < 2 {
			t.Errorf("%+v is won at once, and so tests nothing", tt)
		}
	}
}

func TestHintsThatRememberWinEveryDealThatCanBeWon(t *testing.T) {
	Slow(t)
	retried := 0
	for seed := range testsize.Part(48) {
		s := must(Deal(Presets()[seed%4], strconv.Itoa(seed/4)))
		if MustSolve(t, s, Limits{Nodes: 20_000}).Verdict != Winnable {
			continue
		}
		retried += min(len(tryUntilWon(t, NewGame(s), Effort{Samples: 4}, seed/4%2 == 0))-1, 1)
	}
	WantTried(t, retried, testsize.Part(8))
}

func TestEachTryWinsOrShowsACardInAnyVariant(t *testing.T) {
	retried := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		g := NewGame(SetUp(GenVariant(t), rng, 10+rng.IntN(25)))
		if MustSolve(t, g.State(), Limits{Nodes: 5000}).Verdict == Winnable {
			retried += len(tryUntilWon(t, g, Effort{Samples: 1}, rng.IntN(2) == 0)) - 1
		}
	})
	// Such small positions seldom need a second try, and whole deals of hard rules mostly do.
	for seed := range 3 {
		start, _, err := DealWinnable(background, Variant{Draw: 2, Passes: 2, LockFoundations: true}, strconv.Itoa(seed))
		retried += len(tryUntilWon(t, NewGame(must(start, err)), Effort{Samples: 1}, seed == 0)) - 1
	}
	WantTried(t, retried, 1)
}

// BenchmarkTries reports the tries that a deal which can be won takes, restarting, and the time of their hints.
func BenchmarkTries(b *testing.B) {
	eachDeal(b, Presets()[:4], func(s State) func(*[][]try) {
		if MustSolve(noFailure{}, s, Limits{}).Verdict != Winnable {
			return nil
		}
		tries := tryUntilWon(noFailure{}, NewGame(s), Effort{Samples: *samples}, false)
		return func(all *[][]try) { *all = append(*all, tries) }
	}, func(all *[][]try, b *testing.B) {
		first, later := try{0}, try{0}
		for _, tries := range *all {
			first, later = append(first, tries[0]...), append(later, slices.Concat(tries[1:]...)...)
		}
		slices.Sort(first)
		slices.Sort(later)
		b.ReportMetric(float64(len(slices.Concat(*all...)))/float64(b.N), "tries")
		b.ReportMetric(float64(len(slices.MaxFunc(*all, func(x, y []try) int { return cmp.Compare(len(x), len(y)) }))), "most-tries")
		b.ReportMetric(first[len(first)*99/100].Seconds()*1000, "ms/p99-first")
		b.ReportMetric(later[len(later)*99/100].Seconds()*1000, "ms/p99-later")
		b.ReportMetric(max(slices.Max(first), slices.Max(later)).Seconds()*1000, "ms/slowest")
	})
}

// BenchmarkLateness reports how long after its deadline Choices returns, at worst, in the views of advice.tsv.
func BenchmarkLateness(b *testing.B) {
	var worst time.Duration
	for deadline := time.Millisecond; b.Loop(); deadline = (deadline*3 + time.Millisecond) % (100 * time.Millisecond) {
		for _, row := range ReadRows(b, "advice.tsv") {
			for _, e := range []Effort{{}, {Samples: 384}, {Samples: 1 << 30}} {
				ctx, cancel := context.WithTimeout(background, deadline)
				start := time.Now()
				if _, err := Choices(ctx, must(ParseView(row[0])), e); err != nil {
					worst = max(worst, time.Since(start)-deadline)
				}
				cancel()
			}
		}
	}
	b.ReportMetric(worst.Seconds()*1000, "ms/worst")
}
