package main

import (
	"context"
	"fmt"
	"io"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
)

// report prints all that is asked about the current position of one game.
func (o options) report(ctx context.Context, g *klondike.Game, out io.Writer) error {
	s := g.State()
	if _, err := fmt.Fprintf(out, "%v\n\n%s\n", s, s.View().Board()); err != nil {
		return err
	}
	done := survey.Busy("searching")
	best, err := o.search(ctx, s)
	done()
	// After Ctrl-C the best result so far is still worth having.
	if err == nil || len(best.Moves) > 0 {
		fmt.Fprintf(out, "%s (%d positions searched)\n", o.summary(best), best.Nodes)
		printMoves(out, best.Moves)
	}
	if err == nil && g.MoveCount() > 0 {
		err = o.review(ctx, g, out)
	}
	if err != nil || !o.rate {
		return err
	}
	done = survey.Busy("rating")
	name, err := o.difficulty(ctx, s)
	done()
	if err == nil {
		_, err = fmt.Fprintln(out, "difficulty:", name)
	}
	return err
}

func (o options) summary(best outcome) string {
	proof := "the best found before the search was cut short"
	if best.Proved {
		proof = "proved the best"
	}
	switch winnable := best.Verdict == klondike.Winnable; {
	case winnable && o.shortest:
		return fmt.Sprintf("winnable in %d moves, %s", len(best.Moves), proof)
	case winnable:
		return fmt.Sprintf("winnable in %d moves", len(best.Moves))
	case o.most:
		return fmt.Sprintf("%v; %d cards can reach the foundations, %s", best.Verdict, best.home, proof)
	case best.Verdict == klondike.Unknown:
		return "unknown: the search ran out of nodes, memory or time"
	}
	return best.Verdict.String()
}

func printMoves(out io.Writer, moves []klondike.Move) {
	for i, m := range moves {
		end := " "
		if i%10 == 9 || i == len(moves)-1 {
			end = "\n"
		}
		fmt.Fprint(out, m, end)
	}
}
