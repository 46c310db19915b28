package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"strconv"
	"time"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
)

// An entry is one deal of a survey: that of a seed, or of a line of a file.
type entry struct {
	number int
	state  klondike.State
	bad    error // why a line has no deal

	verdict klondike.Verdict
	row     string
}

// seeds returns the entries that -from and -count ask for.
func (o options) seeds(yield func(entry) bool) {
	for i := range o.count {
		s, err := klondike.Deal(o.variant, strconv.Itoa(o.from+i))
		if !yield(entry{number: o.from + i, state: s, bad: err}) {
			return
		}
	}
}

// survey writes a row for each entry to out. Bad entries and the summary go to notes.
func (o options) survey(ctx context.Context, name string, entries iter.Seq[entry], out, notes io.Writer) error {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	tally, deals, bad, start := map[klondike.Verdict]int{}, 0, 0, time.Now()
	rate := func() string { return survey.Rate(tally[klondike.Winnable], tally[klondike.Unknown], deals) }
	err := survey.Run(ctx, entries, o.decide, func(e entry) {
		if e.bad != nil {
			bad++
			fmt.Fprintf(notes, "%s, line %d: %v\n", name, e.number, e.bad)
			return
		}
		tally[e.verdict]++
		deals++
		if _, err := fmt.Fprintln(out, e.row); err != nil {
			stop(err)
		}
	}, func() string { return fmt.Sprintf("%d deals  %s", deals, rate()) })
	if deals > 0 {
		fmt.Fprintf(notes, "%s: %d deals in %.1f s: %d winnable, %d unwinnable, %d undecided\nwin rate %s\n", name, deals,
			time.Since(start).Seconds(), tally[klondike.Winnable], tally[klondike.Unwinnable], tally[klondike.Unknown], rate())
	}
	switch {
	case bad > 0:
		return errors.Join(err, fmt.Errorf("%s: %d of %d lines could not be read", name, bad, bad+deals))
	case deals == 0 && err == nil:
		return fmt.Errorf("%s has no deals", name)
	}
	return err
}

// decide fills in an entry's verdict and its row.
func (o options) decide(ctx context.Context, e entry) (entry, error) {
	if e.bad != nil {
		return e, nil
	}
	best, err := o.search(ctx, e.state)
	if err != nil {
		return e, err
	}
	e.verdict = best.Verdict
	e.row = fmt.Sprintf("%v\t%d\t%v\t%d\t%d", e.state.Variant(), e.number, best.Verdict, best.Nodes, len(best.Moves))
	if o.most {
		e.row += fmt.Sprintf("\t%d", best.home)
	}
	if o.most || o.shortest {
		e.row += fmt.Sprintf("\t%v", best.Proved)
	}
	if !o.rate {
		return e, nil
	}
	name, err := o.difficulty(ctx, e.state)
	e.row += "\t" + name
	return e, err
}
