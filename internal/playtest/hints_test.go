package playtest

import (
	"context"
	"math"
	"slices"
	"strconv"
	"testing"
	"time"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// These benchmarks give the figures of docs/adviser.md. Each loop is one game, on the next seed.

type hintStats struct {
	won                        tally
	moves, profit              float64
	drewInstead, couldWait     tally // of hints when one move would turn a card up; of hints that prepare a move
	bySeed, afterAdvice, wrong tally // chances that move over five points; that are 0 or 1, and wrong
	times                      []time.Duration
	bands                      [10]band
}

// A band has the chances in ten points. A game's hints all win or lose together, so
// the standard error comes from the squares of whole games' errors.
type band struct{ count, error, squares float64 }

// followHints plays the first move of the first choice until there is none.
func followHints(g *Game, e Effort) (stats hintStats) {
	var chances []float64
	var adviceEnd State // where the last hint ends, if it shows no card
	var adviceChance float64
	for ctx := context.Background(); ; {
		s, start := g.State(), time.Now()
		choices := must(Choices(ctx, s.View(), e))
		stats.times = append(stats.times, time.Since(start))
		if len(choices) == 0 {
			break
		}
		if g.MoveCount() > 1000 {
			noFailure{}.Fatalf("the hints for %v go round in circles", g.Start())
		}
		best := choices[0]
		if s == adviceEnd {
			stats.afterAdvice.count(math.Abs(best.Chance-adviceChance) > 0.05)
		}
		if adviceEnd, adviceChance = Replay(noFailure{}, s, best.Moves...), best.Chance; KnownCards(adviceEnd.View()) > KnownCards(s.View()) {
			adviceEnd = State{}
		}
		if (len(chances)+int(g.Start().Top(Column1)))%16 == 0 { // in one position in sixteen
			other := must(Choices(ctx, s.View(), Effort{Samples: e.Samples, Seed: "another"}))
			stats.bySeed.count(math.Abs(best.Chance-other[0].Chance) > 0.05)
		}
		if len(best.Moves) > 1 && best.Moves[0].Card != 0 {
			stats.couldWait.count(hasAMoveThatCouldWait(s, best.Moves))
		}
		if slices.ContainsFunc(s.Legal(), func(m Move) bool { return m.From.IsColumn() && s.View().Shows(m) > 0 }) {
			stats.drewInstead.count(best.Moves[0].Card == 0)
		}
		chances = append(chances, best.Chance)
		must(0, g.Play(best.Moves[0]))
	}
	stats.won.count(g.State().Won())
	stats.moves, stats.profit = stats.won.hits*float64(g.MoveCount()), float64(g.Score(VegasScoring()))
	for _, chance := range chances {
		band := &stats.bands[min(int(chance*10), 9)]
		band.count, band.error = band.count+1, band.error+stats.won.hits-chance
		stats.wrong.count(chance == 1-stats.won.hits)
	}
	return stats
}

// hasAMoveThatCouldWait reports whether a hint's last card can still go to a column,
// or home, as it does, with one of the moves before it left out.
func hasAMoveThatCouldWait(start State, advised []Move) bool {
	last := advised[len(advised)-1]
	for i, skipped := range advised[:len(advised)-1] {
		s, legal := start, skipped.Card != 0
		for _, m := range slices.Concat(advised[:i], advised[i+1:len(advised)-1]) {
			var err error
			if m.Card != 0 {
				m.From, _ = s.Find(m.Card)
			}
			s, err = s.Apply(m)
			legal = legal && err == nil
		}
		if legal && slices.ContainsFunc(s.Legal(), func(m Move) bool { return m.Card == last.Card && m.To.IsColumn() == last.To.IsColumn() }) {
			return true
		}
	}
	return false
}

func (all *hintStats) add(one *hintStats) {
	for sum, part := range map[*tally]tally{
		&all.won: one.won, &all.drewInstead: one.drewInstead, &all.couldWait: one.couldWait,
		&all.bySeed: one.bySeed, &all.afterAdvice: one.afterAdvice, &all.wrong: one.wrong,
	} {
		sum.add(part)
	}
	all.moves, all.profit, all.times = all.moves+one.moves, all.profit+one.profit, append(all.times, one.times...)
	for i, b := range one.bands {
		sum := &all.bands[i]
		*sum = band{sum.count + b.count, sum.error + b.error, sum.squares + b.error*b.error}
	}
}

func (all *hintStats) report(b *testing.B) {
	var total time.Duration
	for _, took := range all.times {
		total += took
	}
	var worst, worstError float64
	for i, band := range all.bands {
		gap, standardError := 100*band.error/max(band.count, 1), 100*math.Sqrt(band.squares)/max(band.count, 1)
		if b.N > 1 && band.count > 0 {
			b.Logf("chances from %d%%: %.0f hints, won %+.1f points more, standard error %.1f", 10*i, band.count, gap, standardError)
		}
		if math.Abs(gap) > worst {
			worst, worstError = math.Abs(gap), standardError
		}
	}
	slices.Sort(all.times)
	for unit, value := range map[string]float64{
		"%won": all.won.percent(), "moves/win": all.moves / max(all.won.hits, 1), "$/game": all.profit / all.won.of,
		"%drew-instead": all.drewInstead.percent(), "%could-wait": all.couldWait.percent(),
		"%moved-by-seed": all.bySeed.percent(), "%moved-by-advice": all.afterAdvice.percent(), "false-certainties": all.wrong.hits,
		"points/worst-band": worst, "points/its-error": worstError,
		"s/game": total.Seconds() / all.won.of, "ms/p99": all.times[len(all.times)*99/100].Seconds() * 1000,
	} {
		b.ReportMetric(value, unit)
	}
}

// BenchmarkHints reports how hints play, and how true and steady their chances are.
func BenchmarkHints(b *testing.B) {
	eachDeal(b, Presets(), func(s State) func(*hintStats) {
		one := followHints(NewGame(s), Effort{Samples: *samples})
		return func(all *hintStats) { all.add(&one) }
	}, (*hintStats).report)
}

// A retrial has what a mistake was said to lose, and what it then lost, in games.
type retrial struct{ stated, lost float64 }

// retry makes both moves of a mistake on fresh samples, and has the adviser play each to the end.
func retry(g *Game, m Mistake, e Effort) retrial {
	const playouts = 4
	r, rng := retrial{stated: playouts * (m.Better.Chance - m.Chance)}, NewAlea(g.Start().String())
	for range playouts {
		sample := g.ViewBefore(m.Index).Sample(rng)
		for sign, moves := range map[float64][]Move{1: m.Better.Moves, -1: {m.Move}} {
			if FollowAdvice(noFailure{}, Replay(noFailure{}, sample, moves...), e, func(State, []Move) {}).Won() {
				r.lost += sign
			}
		}
	}
	return r
}

// BenchmarkMistakes reviews a game of the greedy player's, and retries one of its mistakes.
func BenchmarkMistakes(b *testing.B) {
	type stats struct {
		retrials     []retrial
		found, moves float64
		took         time.Duration
	}
	e := Effort{Samples: *samples}
	eachDeal(b, Presets()[:5], func(s State) func(*stats) {
		g, start := PlayGreedily(s), time.Now()
		mistakes := must(g.Mistakes(context.Background(), e))
		took := time.Since(start)
		var retrials []retrial
		if pick := NewAlea(s.String(), "pick").Float64(); len(mistakes) > 0 {
			retrials = append(retrials, retry(g, mistakes[int(pick*float64(len(mistakes)))], e))
		}
		return func(all *stats) {
			*all = stats{append(all.retrials, retrials...), all.found + float64(len(mistakes)), all.moves + float64(g.MoveCount()), all.took + took}
		}
	}, func(all *stats, b *testing.B) {
		stated, lost, squares := 1e-9, 0.0, 0.0
		for _, r := range all.retrials {
			stated, lost = stated+r.stated, lost+r.lost
		}
		for _, r := range all.retrials {
			squares += math.Pow(r.lost-r.stated*lost/stated, 2)
		}
		b.ReportMetric(all.found/float64(b.N), "mistakes/game")
		b.ReportMetric(float64(len(all.retrials)), "retried")
		b.ReportMetric(100*lost/stated, "%truly-lost")
		b.ReportMetric(100*math.Sqrt(squares)/stated, "%its-error")
		b.ReportMetric(all.took.Seconds()*150/all.moves, "s/150-moves")
	})
}

// The bounds are loose, since these are few games.
func TestHintsArePlainAndChancesSteadyAndTrue(t *testing.T) {
	testsize.OnlyLong(t)
	var all hintStats
	for seed := range 32 {
		one := followHints(NewGame(must(Deal(Presets()[seed%4/3], strconv.Itoa(seed)))), Effort{})
		all.add(&one)
	}
	if moves := all.moves / all.won.hits; moves > 162 || all.drewInstead.percent() > 45 || all.couldWait.percent() > 5 || all.couldWait.of < 40 {
		t.Errorf("a win takes %.0f moves; %v hints draw when a card could be turned up; %v hints could wait", moves, all.drewInstead, all.couldWait)
	}
	if all.bySeed.percent() > 4 || all.afterAdvice.percent() > 4 || all.wrong.hits > 0 {
		t.Errorf("chances move in %v with the seed and %v after a hint, and %v are falsely certain", all.bySeed, all.afterAdvice, all.wrong)
	}
	if low, high := all.bands[0], all.bands[9]; !(low.error/low.count < 0.2 && high.error/high.count > -0.1) {
		t.Errorf("the lowest chances came out as %+v, and the highest as %+v", low, high)
	}
}
