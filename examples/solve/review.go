package main

import (
	"context"
	"fmt"
	"io"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
	"github.com/klondike/klondike/examples/internal/survey"
)

// review prints what went wrong in a game, and the last position that could be won.
func (o options) review(ctx context.Context, g *klondike.Game, out io.Writer) error {
	var fate review.Fate
	var story review.Review
	done := survey.Busy("reviewing")
	err := o.within(ctx, func(ctx context.Context) (err error) {
		fate, err = review.FateOf(ctx, g, o.limits)
		return err
	})
	if err == nil {
		err = o.within(ctx, func(ctx context.Context) (err error) {
			story, err = fate.Review(ctx)
			return err
		})
	}
	done()
	if err != nil {
		return err
	}
	fmt.Fprintln(out, "review:", story.Summary)
	for _, entry := range story.Entries {
		fmt.Fprintln(out, " ", entry.Text)
	}
	moves, ok := fate.WayBack()
	if !ok {
		return nil
	}
	if err := g.Seek(moves); err != nil {
		return err
	}
	_, err = fmt.Fprintf(out, "Before move %d it could be won:\n\n%v\n\n%s", moves+1, g.State(), g.State().View().Board())
	return err
}
