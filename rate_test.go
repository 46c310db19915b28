package klondike_test

import (
	"context"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// playGreedily plays as a beginner does, but not as the rating's own player: it
// sends up whatever can go, then digs, then plays from the talon, and never errs.
func playGreedily(s State) *Game {
	g := NewGame(s)
	for idle := 0; idle < 50; idle++ {
		v, best, most := g.State().View(), Move{}, 0
		for _, m := range v.AppendUseful(nil) {
			worth := 1
			switch _, i := v.Find(m.Card); {
			case m.To == Foundations:
				worth = 30
			case m.From == Foundations, m.Card.FitsOn(v.At(m.From, i-1)) && m.From.IsColumn():
				worth = 0
			case m.From.IsColumn():
				worth = 10 + i
			case m.Card != 0:
				worth = 2
			}
			if worth > most {
				best, most = m, worth
			}
		}
		if g.Play(best) != nil {
			break
		}
		if best.Card != 0 {
			idle = 0
		}
	}
	return g
}

func TestLevelsAreReal(t *testing.T) {
	testsize.OnlyLong(t)
	for _, v := range []Variant{Classic(), DrawThree(), TerritoryReserve()} {
		var deals, won [Impossible + 1]int
		for seed := range 300 {
			s := must(Deal(v, strconv.Itoa(seed)))
			d := must(Rate(context.Background(), s))
			deals[d]++
			if playGreedily(s).State().Won() {
				won[d]++
			}
		}
		if slices.Min(deals[Easy:Impossible]) < 30 || won[Easy]*deals[Medium] <= won[Medium]*deals[Easy] ||
			won[Medium] <= won[Hard] || won[Easy]*deals[Expert] < 10*won[Expert]*deals[Easy] || won[Impossible] > 0 {
			t.Errorf("%v: by level, won %v of %v", v, won[Easy:], deals[Easy:])
		}
	}
}

// Ratings may change between releases, and this digest with them, but every
// platform must give the same ones.
func TestRateIsReproducible(t *testing.T) {
	var ratings []Difficulty
	for i := range 48 {
		s := must(Deal(presets()[i%6], strconv.Itoa(i)))
		ratings = append(ratings, must(Rate(context.Background(), s)))
		if (ratings[i] == Impossible) != (solve(t, s, Limits{}).Verdict == Unwinnable) {
			t.Errorf("%v is rated %v", s, ratings[i])
		}
	}
	checkDigest(t, ratings, "943810e79f134797")
}

func TestDealRatedTakesTheFirstOfItsLevel(t *testing.T) {
	ctx := context.Background()
	for d := Easy; d <= Impossible; d++ {
		s, used, err := DealRated(ctx, Classic(), "x", d)
		if err != nil || s != must(Deal(Classic(), used)) {
			t.Fatalf("%v: got %q, %v", d, used, err)
		}
		for i, seed := 1, "x"; ; i, seed = i+1, "x#"+strconv.Itoa(i) {
			if (must(Rate(ctx, must(Deal(Classic(), seed)))) == d) != (seed == used) {
				t.Fatalf("%v: got %q, but see %q", d, used, seed)
			}
			if seed == used {
				break
			}
		}
	}
}

func TestWhatAutoFinishWinsIsEasy(t *testing.T) {
	finished := []State{must(ParseState("faceup-nostock QSQC8SJD/TS/KSQDJSTD/QHKC/KDKH/9S/- - - JC7SJH9D 0"))}
	for i := range 60 {
		s := must(Deal(presets()[i%5], strconv.Itoa(i)))
		for _, m := range solve(t, s, Limits{Nodes: 2000}).Moves {
			if s = replay(t, s, m); s.AutoFinish() != nil {
				finished = append(finished, s)
				break
			}
		}
	}
	for _, s := range finished {
		if got := must(Rate(context.Background(), s)); got != Easy {
			t.Errorf("%v is rated %v", s, got)
		}
	}
	wantTried(t, len(finished), 20)
}

func TestParseDifficulty(t *testing.T) {
	for d := Easy; d <= Impossible; d++ {
		if got := must(ParseDifficulty(" " + strings.ToUpper(d.String()) + "\n")); got != d {
			t.Errorf("%v reads as %v", d, got)
		}
	}
	wantError(t, second(ParseDifficulty("tricky")), `"tricky": want easy, medium`)
	wantError(t, second(ParseDifficulty("")), "empty")
}

func TestRateRefusesBadInput(t *testing.T) {
	ctx := context.Background()
	wantError(t, second(Rate(ctx, State{})), "zero State")
	wantError(t, third(DealRated(ctx, Classic(), "1", 0)), "invalid Difficulty 0")
	wantError(t, third(DealRated(ctx, Variant{Draw: 25}, "1", Easy)), "Draw is 25")
}

// BenchmarkRate rates a deal that can be won each loop. For each level it reports
// its share of those deals, and how often the greedy player and the adviser, at
// its least effort, win them.
func BenchmarkRate(b *testing.B) {
	for _, v := range presets()[:5] {
		b.Run(v.String(), func(b *testing.B) {
			var deals, simple, strong [Impossible]float64
			var times []time.Duration
			for seed, rated := 0, 0; rated < b.N; seed++ {
				s, start := must(Deal(v, strconv.Itoa(seed))), time.Now()
				d := must(Rate(context.Background(), s))
				times = append(times, time.Since(start))
				if d == Impossible {
					continue
				}
				rated, deals[d] = rated+1, deals[d]+1
				if playGreedily(s).State().Won() {
					simple[d]++
				}
				if followAdvice(b, s, Effort{Samples: 1}, func(State, []Move) {}).Won() {
					strong[d]++
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/median")
			for d := Easy; d < Impossible; d++ {
				b.ReportMetric(100*deals[d]/float64(b.N), "%"+d.String())
				b.ReportMetric(100*simple[d]/max(deals[d], 1), "%"+d.String()+"-greedy")
				b.ReportMetric(100*strong[d]/max(deals[d], 1), "%"+d.String()+"-adviser")
			}
		})
	}
}
