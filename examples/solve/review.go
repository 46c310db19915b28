package main

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
)

// review prints a game's mistakes, and if it is lost, the move that lost it.
func (o options) review(ctx context.Context, g *klondike.Game, lost bool, out io.Writer) error {
	var mistakes []klondike.Mistake
	var cutShort bool
	moves, verdict := g.MoveCount(), klondike.Winnable
	done := survey.Busy("reviewing")
	err := o.within(ctx, func(ctx context.Context) (err error) {
		mistakes, err = g.Mistakes(ctx, klondike.Effort{})
		cutShort = err != nil
		return err
	})
	if err == nil && lost {
		err = o.within(ctx, func(ctx context.Context) (err error) {
			moves, verdict, err = g.LastWinnable(ctx, o.limits)
			return err
		})
	}
	done()
	if err != nil {
		return err
	}
	printMistakes(out, g, mistakes, cutShort)
	switch {
	case !lost:
	case verdict == klondike.Unwinnable:
		_, err = fmt.Fprintln(out, "review: this game never could be won")
	case verdict == klondike.Unknown && moves == 0:
		_, err = fmt.Fprintln(out, "review: the search was cut short")
	case verdict == klondike.Unknown || moves == g.MoveCount():
		_, err = fmt.Fprintf(out, "review: it could be won after move %d, and perhaps later\n", moves)
	default:
		err = printLosingMove(out, g, moves, mistakes)
	}
	return err
}

func printMistakes(out io.Writer, g *klondike.Game, mistakes []klondike.Mistake, cutShort bool) {
	fmt.Fprint(out, "mistakes, judged only by what could be seen at the time: ", len(mistakes))
	if cutShort {
		fmt.Fprint(out, ", before the time ran out")
	}
	fmt.Fprintln(out)
	for _, m := range mistakes {
		fmt.Fprintf(out, "  move %d, %v, left a chance of %.1f%%; better, with %.1f%%: %v\n",
			m.Index+1, g.Record(m.Index).Move, 100*m.Chance, 100*m.Better.Chance, m.Better)
	}
}

func printLosingMove(out io.Writer, g *klondike.Game, index int, mistakes []klondike.Mistake) error {
	judgement := "It is not among the mistakes: from what could be seen, it was a fair guess."
	for _, m := range mistakes {
		if m.Index == index {
			judgement = "It is among the mistakes: that could have been seen at the time."
		}
	}
	fmt.Fprintf(out, "review: move %d of %d, %v, lost the game, as only the hidden cards can prove.\n%s Before it:\n\n",
		index+1, g.MoveCount(), g.Record(index).Move, judgement)
	seekErr := g.Seek(index)
	_, err := fmt.Fprintf(out, "%v\n\n%s", g.State(), g.State().View().Board())
	return errors.Join(seekErr, err)
}
