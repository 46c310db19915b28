// Package survey runs many deals on all cores, for the example programs.
package survey

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"time"
)

// Run calls work for each index below count, on all cores, and gives the
// results to report in order. On a terminal it keeps a progress line, which
// ends with status. It stops at the first error or when ctx ends, and still
// reports what was finished by then.
func Run[T any](ctx context.Context, count int, work func(context.Context, int) (T, error), report func(int, T), status func() string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	type result struct {
		index int
		value T
	}
	results := make(chan result, 256)
	var taken atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Add(1)
		go func() {
			defer workers.Done()
			for i := int(taken.Add(1) - 1); i < count && ctx.Err() == nil; i = int(taken.Add(1) - 1) {
				value, err := work(ctx, i)
				if err != nil {
					cancel(err)
					return
				}
				results <- result{i, value}
			}
		}()
	}
	go func() {
		workers.Wait()
		close(results)
	}()

	line := progress{enabled: IsTerminal(os.Stderr)}
	waiting, next := map[int]T{}, 0
	for r := range results {
		waiting[r.index] = r.value
		for value, ok := waiting[next]; ok; value, ok = waiting[next] {
			line.hide()
			report(next, value)
			delete(waiting, next)
			next++
		}
		line.show(func() string { return fmt.Sprintf("%d/%d  %s", next+len(waiting), count, status()) })
	}
	line.hide()
	for _, i := range slices.Sorted(maps.Keys(waiting)) {
		report(i, waiting[i])
	}
	return context.Cause(ctx)
}

// Busy shows on a terminal how long some work has taken, once that is long
// enough to wonder about. Call the result when the work is done.
func Busy(what string) (done func()) {
	stop, stopped := make(chan struct{}), make(chan struct{})
	go func() {
		defer close(stopped)
		line, start := progress{enabled: IsTerminal(os.Stderr)}, time.Now()
		defer line.hide()
		for tick := time.Tick(500 * time.Millisecond); ; {
			select {
			case <-stop:
				return
			case <-tick:
				line.show(func() string { return fmt.Sprintf("%s: %.0f s (Ctrl-C stops it)", what, time.Since(start).Seconds()) })
			}
		}
	}()
	return func() {
		close(stop)
		<-stopped
	}
}

// ExitOn reports an error, if there is one, and ends the program. After Ctrl-C
// the status is 130, as shells expect.
func ExitOn(err error) {
	if errors.Is(err, context.Canceled) {
		fmt.Fprintln(os.Stderr, "interrupted")
		os.Exit(130)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// A progress is a line on standard error that makes way for other output.
type progress struct {
	enabled, shown bool
	text           string
	updated        time.Time
}

func (p *progress) hide() {
	if p.shown {
		fmt.Fprint(os.Stderr, "\r\x1b[K")
		p.shown = false
	}
}

func (p *progress) show(text func() string) {
	if !p.enabled {
		return
	}
	if time.Since(p.updated) > 100*time.Millisecond {
		p.text, p.updated = text(), time.Now()
	}
	// Cut to the usual width, since a line that wraps cannot be erased.
	fmt.Fprintf(os.Stderr, "\r%.79s\x1b[K", p.text)
	p.shown = true
}

// IsTerminal reports whether f is a terminal rather than a file or a pipe.
func IsTerminal(f *os.File) bool {
	info, err := f.Stat()
	return err == nil && info.Mode()&os.ModeCharDevice != 0
}

// Interval returns the 95% Wilson interval for a share of successes. Unlike the
// textbook interval, it holds for shares near 0 and 1 too.
func Interval(successes, trials int) (low, high float64) {
	const z = 1.959964
	k, n := float64(successes), float64(trials)
	if trials == 0 {
		return 0, 1
	}
	center, spread := k+z*z/2, z*math.Sqrt(k*(n-k)/n+z*z/4)
	return max(0, center-spread) / (n + z*z), min(1, (center+spread)/(n+z*z))
}

// Rate describes a share of wins with its 95% interval. The interval is wide
// enough for the undecided games to go either way.
func Rate(won, undecided, games int) string {
	low, _ := Interval(won, games)
	_, high := Interval(won+undecided, games)
	decimals := 2
	if high < 0.01 {
		decimals = 4
	}
	return fmt.Sprintf("%.*f%% (95%% interval %.*f%% to %.*f%%)",
		decimals, 100*float64(won)/float64(max(games, 1)), decimals, 100*low, decimals, 100*high)
}
