// Package survey runs many deals on all cores, for the example programs.
package survey

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"math"
	"os"
	"runtime"
	"time"
)

// window is how far the work may run ahead of a slow job, whose report must come first.
const window = 1 << 14

// Run calls work for each job, on all cores, and gives the results to report in
// order. Jobs are taken only as they are needed, so there may be any number. On a
// terminal it keeps a progress line that shows status. It stops at the first error
// or when ctx ends, and still reports what was finished by then.
func Run[J, T any](ctx context.Context, jobs iter.Seq[J], work func(context.Context, J) (T, error), report func(T), status func() string) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	// Each job has a channel for its result, which is left empty if it fails.
	results, cores := make(chan chan T, window), make(chan struct{}, runtime.GOMAXPROCS(0))
	go func() {
		defer close(results)
		for job := range jobs {
			cores <- struct{}{}
			if ctx.Err() != nil {
				return
			}
			result := make(chan T, 1)
			results <- result
			go func() {
				if value, err := work(ctx, job); err != nil {
					cancel(err)
				} else {
					result <- value
				}
				close(result)
				<-cores
			}()
		}
	}()

	line := progress{enabled: IsTerminal(os.Stderr)}
	defer line.hide()
	for result := range results {
		if value, ok := <-result; ok {
			line.hide()
			report(value)
			line.show(status)
		}
	}
	return context.Cause(ctx)
}

// Count returns the numbers below n, as jobs for [Run].
func Count(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := 0; i < n && yield(i); i++ {
		}
	}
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
