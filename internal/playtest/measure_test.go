package playtest

import (
	"context"
	"flag"
	"fmt"
	"strconv"
	"sync"
	"sync/atomic"
	"testing"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// noFailure is a Failer for code that has no test at hand.
type noFailure struct{}

func (noFailure) Helper()                           {}
func (noFailure) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

// The properties here are slow, so without -long they get fewer cases.
func TestMain(m *testing.M) { Main(m, "../../testdata", FullChecks/testsize.Share) }

var background = context.Background()

// These helpers are for tests and benchmarks that count what happens over many deals.

var (
	firstSeed = flag.Int64("seed", 5_000_000, "the first seed of the benchmarks that play games")
	samples   = flag.Int("samples", 0, "their effort")
)

// eachDeal runs a benchmark for each preset, on all cores. Play returns what to do
// with the results under a lock, or nil to be given another deal.
func eachDeal[T any](b *testing.B, variants []Variant, play func(State) func(*T), report func(*T, *testing.B)) {
	for _, v := range variants {
		b.Run(v.String(), func(b *testing.B) {
			var mu sync.Mutex
			var all T
			var dealt atomic.Int64
			b.RunParallel(func(pb *testing.PB) {
				for pb.Next() {
					var add func(*T)
					for add == nil {
						add = play(must(Deal(v, strconv.FormatInt(*firstSeed+dealt.Add(1)-1, 10))))
					}
					mu.Lock()
					add(&all)
					mu.Unlock()
				}
			})
			report(&all, b)
		})
	}
}

// A tally counts how often something happens.
type tally struct{ hits, of float64 }

func (t *tally) count(hit bool) {
	if t.of++; hit {
		t.hits++
	}
}

func (t *tally) add(u tally)     { t.hits, t.of = t.hits+u.hits, t.of+u.of }
func (t tally) percent() float64 { return 100 * t.hits / max(t.of, 1) }
