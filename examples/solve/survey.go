package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"strconv"
	"time"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
)

// A row is one line of a survey.
type row struct {
	verdict klondike.Verdict
	text    string
}

func (o options) survey(ctx context.Context, out io.Writer) error {
	tally, deals, start := map[klondike.Verdict]int{}, 0, time.Now()
	rate := func() string { return survey.Rate(tally[klondike.Winnable], tally[klondike.Unknown], deals) }
	var writeErr error
	err := survey.Run(ctx, o.count, o.row, func(_ int, r row) {
		tally[r.verdict]++
		deals++
		if writeErr == nil {
			_, writeErr = fmt.Fprintln(out, r.text)
		}
	}, rate)
	if deals > 0 {
		fmt.Fprintf(os.Stderr, "%v: %d deals in %.1f s: %d winnable, %d unwinnable, %d undecided\nwin rate %s\n", o.variant, deals,
			time.Since(start).Seconds(), tally[klondike.Winnable], tally[klondike.Unwinnable], tally[klondike.Unknown], rate())
	}
	return errors.Join(err, writeErr)
}

func (o options) row(ctx context.Context, i int) (row, error) {
	s, err := klondike.Deal(o.variant, strconv.Itoa(o.from+i))
	if err != nil {
		return row{}, err
	}
	best, err := o.search(ctx, s)
	text := fmt.Sprintf("%v\t%d\t%v\t%d\t%d", o.variant, o.from+i, best.Verdict, best.Nodes, len(best.Moves))
	if o.most {
		text += fmt.Sprintf("\t%d", cardsHome(s, best.Moves))
	}
	if o.most || o.shortest {
		text += fmt.Sprintf("\t%v", best.Proved)
	}
	if o.rate && err == nil {
		var name string
		name, err = o.difficulty(ctx, s)
		text += "\t" + name
	}
	return row{best.Verdict, text}, err
}
