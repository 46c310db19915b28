package klondike_test

import (
	"context"
	"errors"
	"flag"
	"math"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	. "github.com/klondike/klondike"
	"pgregory.net/rapid"
)

func advise(t failer, v View, e Effort) []Move {
	t.Helper()
	advice, err := Advise(context.Background(), v, e)
	if err != nil {
		t.Fatalf("Advise(%v): %v", v, err)
	}
	return advice.Moves
}

// followAdvice plays the adviser's lines to the end, showing each to check.
func followAdvice(t failer, s State, e Effort, check func(s State, line []Move)) State {
	t.Helper()
	seen := map[State]bool{s: true}
	for line := advise(t, s.View(), e); len(line) > 0; line = advise(t, s.View(), e) {
		check(s, line)
		s = replay(t, s, line...)
		if seen[s] {
			t.Fatalf("%v came back to %v", line, s)
		}
		seen[s] = true
	}
	return s
}

func knownCards(v View) (n int) {
	for _, c := range NewDeck() {
		if p, _ := v.Find(c); p != 0 {
			n++
		}
	}
	return n
}

func talonLen(s State) int { return s.Len(Stock) + s.Len(Waste) + s.Len(Reserve) }

func TestAdviceAlwaysEnds(t *testing.T) {
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		rng := genRand(t)
		end := followAdvice(t, genState(t), Effort{Samples: 2}, func(s State, line []Move) {
			replay(t, s.View().Sample(rng), line...) // legal whatever is hidden
			seen, at := map[State]bool{s: true}, s
			for _, m := range line {
				at = replay(t, at, m)
				if seen[at] {
					t.Fatalf("%v goes round in a circle from %v", line, s)
				}
				seen[at] = true
			}
			if knownCards(at.View()) == knownCards(s.View()) && talonLen(at) == talonLen(s) && at.Len(Foundations) <= s.Len(Foundations) {
				t.Fatalf("%v makes no progress in %v", line, s)
			}
		})
		if !end.Won() && !end.View().Stuck() {
			t.Fatalf("gave up in %v, which is not stuck", end)
		}
	})
}

func TestAdviceWinsWhenNothingIsHidden(t *testing.T) {
	const samples, nodes = 4, 4 * 700
	winnable := 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := genVariant(t), genRand(t)
		v.FaceUp = true
		s := setUp(v, rng, 20+rng.IntN(33))
		if knownCards(s.View()) < 52 || solve(t, s, Limits{Nodes: nodes}).Verdict != Winnable {
			return
		}
		winnable++
		if !followAdvice(t, s, Effort{Samples: samples}, func(State, []Move) {}).Won() {
			t.Fatalf("lost %v", s)
		}
	})
	if winnable < 10 {
		t.Errorf("only %d positions were winnable", winnable)
	}
}

// This catches weights that no longer match their features, which would play
// legally and badly. The bounds are far below the rates in docs/bots.md.
func TestAdviceIsStrong(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("plays hundreds of games")
	}
	for v, least := range map[Variant]int{Classic(): 60, DrawThree(): 33, Vegas(): 7, Territory(): 4} {
		won := 0
		for seed := range 100 {
			if followAdvice(t, must(Deal(v, strconv.Itoa(seed))), Effort{Samples: 1}, func(State, []Move) {}).Won() {
				won++
			}
		}
		if won < least {
			t.Errorf("%v: won %d of 100, want at least %d", v, won, least)
		}
	}
}

// Advice may change between releases, and this digest with it, but every
// platform and goroutine must give the same.
func TestAdviceIsReproducible(t *testing.T) {
	const want = "d7cc3d48cc28b451"
	games := make([][][]Move, 12)
	var wg sync.WaitGroup
	for i := range games {
		wg.Add(1)
		go func() {
			defer wg.Done()
			followAdvice(t, must(Deal(presets()[i%6], strconv.Itoa(i))), Effort{Samples: 4, Seed: "x"},
				func(_ State, line []Move) { games[i] = append(games[i], line) })
		}()
	}
	wg.Wait()
	checkDigest(t, games, want)
}

func TestAdviseWhenCancelled(t *testing.T) {
	for _, v := range presets()[:5] {
		followAdvice(t, must(Deal(v, "7")), Effort{Samples: 1}, func(s State, _ []Move) {
			for _, looks := range []int{0, 3} {
				advice, err := Advise(cancelAfter(looks), s.View(), Effort{Samples: 1 << 30})
				if len(advice.Moves) == 0 || looks == 0 && !errors.Is(err, context.Canceled) {
					t.Fatalf("%v: got %v, %v", s, advice, err)
				}
				replay(t, s, advice.Moves...)
			}
		})
	}
}

func TestAdviseRefusesBadInput(t *testing.T) {
	_, err := Advise(context.Background(), View{}, Effort{})
	wantError(t, err, "zero View")
	_, err = Advise(context.Background(), hardDeal().View(), Effort{Samples: -1})
	wantError(t, err, "Samples is negative")
	_, err = Choices(context.Background(), View{}, Effort{})
	wantError(t, err, "zero View")
}

func hint(g *Game, e Effort) Move { return must(g.Hint(context.Background(), e)) }

// Each hint is asked of a new Game, as a server that reloads would do.
func TestHintsNeedNoMemory(t *testing.T) {
	t.Parallel()
	tried := 0
	rapid.Check(t, func(t *rapid.T) {
		s, e := genState(t), Effort{Samples: rapid.IntRange(1, 3).Draw(t, "samples"), Seed: rapid.String().Draw(t, "effort")}
		autoplay := rapid.Bool().Draw(t, "autoplay")
		for seen := map[State]bool{}; !s.Won(); tried++ {
			g := NewGame(s)
			m := hint(g, e)
			if m.IsValid() == s.View().Stuck() || seen[s] {
				t.Fatalf("the hint is %v in %v, which came before: %v", m, s, seen[s])
			}
			if !m.IsValid() {
				return
			}
			seen[s] = true
			must(0, g.Play(m))
			if autoplay {
				g.AutoPlay()
			}
			s = g.State()
		}
	})
	wantTried(t, tried, 2000)
}

func TestHintsDoNotCircleTheStock(t *testing.T) {
	g := NewGame(must(Deal(DrawThree(), "0")))
	for m := hint(g, Effort{}); m.IsValid(); m = hint(g, Effort{}) {
		if g.Play(m) != nil || g.MoveCount() > 400 {
			t.Fatalf("got %v", g.Moves())
		}
		g = reload(g)
	}
}

func TestAdviceMakesNoMoveToBeUndone(t *testing.T) {
	v := must(ParseView("draw1 KDQCJHTS9D8C7H/KSQDJSTD9S8D7S6D5S/KHQSJDTC9H8S7D6S5H4S3H/-/-/-/??????????:QHJC - 9C8H4H 7C3S5D 1"))
	if got := texts(advise(t, v, Effort{})); len(got) > 1 || len(got) == 1 && got[0] != "4H:w-2" {
		t.Errorf("got %v", got)
	}
}

func TestChoicesAgreeWithAdvice(t *testing.T) {
	several := 0
	rapid.Check(t, func(t *rapid.T) {
		s, e, rng := genState(t), Effort{Samples: 3}, genRand(t)
		choices, advice := must(Choices(context.Background(), s.View(), e)), advise(t, s.View(), e)
		if len(advice) == 0 {
			if len(choices) > 0 {
				t.Fatalf("%v has the choices %v, but no advice", s, choices)
			}
			return
		}
		if !slices.Equal(choices[0].Moves, advice) || hint(NewGame(reshuffled(s, rng)), e) != advice[0] {
			t.Fatalf("%v: the advice is %v, but the first choice %v", s, advice, choices[0].Moves)
		}
		several += min(len(choices)-1, 1)
		for i, c := range choices {
			before, last := s.View().Sample(rng), c.Moves[len(c.Moves)-1]
			after := replay(t, before, c.Moves...)
			fulfilled := map[Purpose]bool{
				PurposeTurnUp:     c.Pile.IsColumn() && after.FaceDown(c.Pile) < before.FaceDown(c.Pile),
				PurposeFoundation: c.Pile == Foundations && after.FoundationTop(c.Card.Suit()) == c.Card,
				PurposeBuild:      c.Pile.IsColumn() && after.Top(c.Pile) == c.Card && talonLen(after) < talonLen(before),
				PurposeLook:       c.Pile == Stock && knownCards(after.View()) > knownCards(s.View()),
			}[c.Purpose]
			if !fulfilled || c.Card != last.Card || c.Chance < 0 || c.Chance > min(choices[max(i-1, 0)].Chance, 1) {
				t.Fatalf("%v: choice %d is %#v", s, i, c)
			}
		}
	})
	wantTried(t, several, 20)
}

func TestChancesAreExactWhenNothingIsHidden(t *testing.T) {
	for position, want := range map[string]float64{
		"draw1 KC/KS/-/-/-/-/- - KHKD QCQSQHQD 0":          1,
		"draw3-locked KC/KS/-/-/-/-/- QCJCTC - 9CQSKHKD 1": 0,
	} {
		if got := must(Choices(context.Background(), must(ParseState(position)).View(), Effort{})); len(got) == 0 || got[0].Chance != want {
			t.Errorf("%s: got %#v", position, got)
		}
	}
}

// The bounds are loose, since these are few games at a low effort.
func TestHintsAreNaturalAndChancesComeTrue(t *testing.T) {
	t.Parallel()
	if testing.Short() {
		t.Skip("plays dozens of games")
	}
	var all hintStats
	for seed := range 20 {
		g := NewGame(must(Deal(Classic(), strconv.Itoa(seed))))
		all.add(g, followHints(g, Effort{Samples: 3}, true))
	}
	if moves, drew := all.moves/all.won, all.drewInstead/all.couldTurnUp; moves > 175 || drew > 0.35 {
		t.Errorf("a win takes %.0f moves, and %.2f of hints draw when a card could be turned up", moves, drew)
	}
	if low, high := all.bands[0], all.bands[9]; !(low.won/low.count < 0.25 && high.won/high.count > 0.9) {
		t.Errorf("the lowest chances came out as %+v, and the highest as %+v", low, high)
	}
}

// BenchmarkHints follows Game.Hint for a game a loop, on all cores, and reports
// how it plays. With -chances it asks Choices instead, and reports how far the
// worst band of ten points is from the share of games then won.
func BenchmarkHints(b *testing.B) {
	for _, v := range presets() {
		b.Run(v.String(), func(b *testing.B) {
			var mu sync.Mutex
			var all hintStats
			var seed atomic.Int64
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					g := NewGame(must(Deal(v, strconv.FormatInt(*firstSeed+seed.Add(1)-1, 10))))
					one := followHints(g, Effort{Samples: *samples}, *chances)
					mu.Lock()
					all.add(g, one)
					mu.Unlock()
				}
			})
			all.report(b)
		})
	}
}

var (
	firstSeed = flag.Int64("seed", 3_000_000, "the first seed of BenchmarkHints")
	samples   = flag.Int("samples", 0, "its effort")
	chances   = flag.Bool("chances", false, "make it check chances")
)

type hintStats struct {
	won, moves, couldTurnUp, drewInstead, profit float64
	times                                        []time.Duration
	bands                                        [10]struct{ count, chance, won float64 }
}

func followHints(g *Game, e Effort, withChances bool) (stats hintStats) {
	for {
		s, start := g.State(), time.Now()
		var m Move
		if !withChances {
			m = hint(g, e)
		} else if choices := must(Choices(context.Background(), s.View(), e)); len(choices) > 0 {
			band := &stats.bands[min(int(choices[0].Chance*10), 9)]
			m, band.count, band.chance = choices[0].Moves[0], band.count+1, band.chance+choices[0].Chance
		}
		stats.times = append(stats.times, time.Since(start))
		if !m.IsValid() {
			return stats
		}
		if slices.ContainsFunc(s.Legal(), func(m Move) bool { return m.From.IsColumn() && must(s.Apply(m)).FaceDown(m.From) < s.FaceDown(m.From) }) {
			stats.couldTurnUp++
			if m.Card == 0 {
				stats.drewInstead++
			}
		}
		must(0, g.Play(m))
	}
}

func (all *hintStats) add(g *Game, one hintStats) {
	var won float64
	if g.State().Won() {
		won = 1
	}
	all.won, all.moves, all.profit = all.won+won, all.moves+won*float64(g.MoveCount()), all.profit+float64(g.Score(VegasScoring()))
	all.couldTurnUp, all.drewInstead, all.times = all.couldTurnUp+one.couldTurnUp, all.drewInstead+one.drewInstead, append(all.times, one.times...)
	for i, band := range one.bands {
		sum := &all.bands[i]
		sum.count, sum.chance, sum.won = sum.count+band.count, sum.chance+band.chance, sum.won+won*band.count
	}
}

func (all *hintStats) report(b *testing.B) {
	games, total, worst := float64(b.N), time.Duration(0), 0.0
	for _, took := range all.times {
		total += took
	}
	for _, band := range all.bands {
		worst = max(worst, math.Abs(band.chance-band.won)/max(band.count, 1))
	}
	slices.Sort(all.times)
	b.ReportMetric(100*all.won/games, "%won")
	b.ReportMetric(all.moves/max(all.won, 1), "moves/win")
	b.ReportMetric(100*all.drewInstead/max(all.couldTurnUp, 1), "%drew-instead")
	b.ReportMetric(all.profit/games, "$/game")
	b.ReportMetric(total.Seconds()/games, "s/game")
	b.ReportMetric(all.times[len(all.times)*99/100].Seconds()*1000, "ms/p99")
	if *chances {
		b.ReportMetric(100*worst, "points/worst-band")
	}
}
