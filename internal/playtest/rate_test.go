package playtest

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

func TestLevelsAreReal(t *testing.T) {
	testsize.OnlyLong(t)
	for _, v := range []Variant{Classic(), DrawThree(), TerritoryReserve()} {
		var deals, won [Impossible + 1]int
		for seed := range 300 {
			s := must(Deal(v, strconv.Itoa(seed)))
			d := must(Rate(context.Background(), s))
			deals[d]++
			if PlayGreedily(s).State().Won() {
				won[d]++
			}
		}
		if slices.Min(deals[Easy:Impossible]) < 30 || won[Easy]*deals[Medium] <= won[Medium]*deals[Easy] ||
			won[Medium] <= won[Hard] || won[Easy]*deals[Expert] < 10*won[Expert]*deals[Easy] || won[Impossible] > 0 {
			t.Errorf("%v: by level, won %v of %v", v, won[Easy:], deals[Easy:])
		}
	}
}

// BenchmarkRate rates a deal that can be won each loop. For each level it reports
// its share of those deals, and how often the greedy player and the adviser, at
// its least effort, win them.
func BenchmarkRate(b *testing.B) {
	for _, v := range Presets()[:5] {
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
				if PlayGreedily(s).State().Won() {
					simple[d]++
				}
				if FollowAdvice(b, s, Effort{Samples: 1}, func(State, []Move) {}).Won() {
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
