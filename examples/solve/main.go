// Solve says whether Klondike deals can be won, how, and how hard they are.
//
//	go run ./examples/solve -variant draw3 -seed 42
//	go run ./examples/solve -variant draw3 -shortest -timeout 5s greenfelt:123
//	go run ./examples/solve -variant vegas -seed 1 -most -rate
//	go run ./examples/solve 'draw1 KC/KS/KH/KD/-/-/- - - QCQSQHQD 0'
//	go run ./examples/solve save.json
//	go run ./examples/solve -variant territory -from 0 -count 1000 > results.tsv
//	go run ./examples/solve -variant draw3 -each deals.txt > results.tsv
//
// The argument is a position, a deal or a game in progress in any form that
// ImportState reads, a saved game, or the name of a file with one of those.
// Without one, standard input is read if it is not a terminal. A saved game is
// reviewed: its mistakes and the move that lost it are listed in the order of play.
//
// A survey writes one line a deal to standard output: variant, seed, verdict,
// nodes and moves, separated by tabs. -shortest adds whether that is proved,
// -most adds the cards and whether that is proved, and -rate adds the difficulty.
// The summary goes to standard error, also after Ctrl-C.
//
// -each surveys a file of any length, in which each deal is a text that solve reads. The line's number
// takes the place of the seed. The first rows decide whether the file is a list or a table:
//
//   - A list has one deal on each line. Comments start with #, // or a semicolon.
//   - A table is saved with commas, semicolons or tabs, has no comments, and has its deals in one
//     column. It may have a header, with titles above that. If another cell of a row names rules,
//     such as "vegas", or a 3 under the heading "draw", they must be the rules of the survey.
//
// Every other row that is not blank is either answered, or named on standard error. After a bad
// row the rest go on, and the exit status is 1.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"os/signal"
	"time"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
)

type options struct {
	variant              klondike.Variant
	seed                 string
	from, count          int
	each                 string // the file to survey
	shortest, most, rate bool
	limits               klondike.Limits
	timeout              time.Duration
	given                map[string]bool // the flags on the command line
}

func main() {
	o := options{given: map[string]bool{}}
	flag.TextVar(&o.variant, "variant", klondike.Classic(), "the `rules`, such as draw3, vegas or territory")
	flag.StringVar(&o.seed, "seed", "42", "the deal to solve")
	flag.IntVar(&o.from, "from", 0, "the first seed of a survey")
	flag.IntVar(&o.count, "count", 1000, "how many seeds to survey")
	flag.StringVar(&o.each, "each", "", "survey this `file`, which has a deal, a name or a position in each row; - is standard input")
	flag.Int64Var(&o.limits.Nodes, "nodes", 0, "positions to search in each deal; 0 means no limit")
	flag.Int64Var(&o.limits.Memory, "memory", 0, "`bytes` for each search; 0 means 256 MiB")
	flag.DurationVar(&o.timeout, "timeout", 0, "time for each search, such as 5s; 0 means no limit")
	flag.BoolVar(&o.shortest, "shortest", false, "find the win with the fewest moves")
	flag.BoolVar(&o.most, "most", false, "find the most cards that can reach the foundations")
	flag.BoolVar(&o.rate, "rate", false, "say how hard the deal is")
	flag.Usage = func() {
		fmt.Fprintln(os.Stderr, "usage: solve [flags] [position | deal | name:number | save | file | -]")
		flag.PrintDefaults()
	}
	flag.Parse()
	flag.Visit(func(f *flag.Flag) { o.given[f.Name] = true })

	survey.ExitOn(o.run(flag.Args(), os.Stdout, os.Stderr))
}

func (o options) run(args []string, out, notes io.Writer) (err error) {
	if err := o.check(args); err != nil {
		return err
	}
	var g *klondike.Game
	if !o.surveying() && !o.given["each"] {
		g, err = o.game(args)
		if err != nil {
			return err
		}
	}
	// Only now, so that Ctrl-C still ends a wait for standard input.
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	context.AfterFunc(ctx, stop) // a second Ctrl-C ends the wait of "-each -" too
	switch {
	case o.given["each"]:
		return o.surveyFile(ctx, out, notes)
	case o.surveying():
		return o.survey(ctx, o.variant.String(), o.seeds, out, notes)
	}
	return o.report(ctx, g, out)
}

func (o options) surveying() bool { return o.given["from"] || o.given["count"] }

func (o options) check(args []string) error {
	switch {
	case o.given["each"] && (o.surveying() || o.given["seed"] || len(args) > 0):
		return errors.New("-each surveys one file, so give no other deal or seed")
	case o.given["each"] && o.each == "":
		return errors.New("-each needs the name of a file")
	case o.surveying() && (o.given["seed"] || len(args) > 0):
		return errors.New("-from and -count survey a range of seeds, so give no other deal")
	case o.surveying() && o.count < 1:
		return fmt.Errorf("-count is %d, want at least 1", o.count)
	case o.limits.Nodes < 0:
		return fmt.Errorf("-nodes is %d, want 0 or more", o.limits.Nodes)
	case o.limits.Memory < 0:
		return fmt.Errorf("-memory is %d, want 0 or more", o.limits.Memory)
	case o.timeout < 0:
		return fmt.Errorf("-timeout is %v, want 0 or more", o.timeout)
	case o.shortest && o.most:
		return errors.New("give either -shortest or -most, not both")
	}
	return nil
}

// within runs a search for as long as -timeout allows. To run out of time is no
// error, since the result says that it is not proved.
func (o options) within(ctx context.Context, search func(context.Context) error) error {
	if o.timeout > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.timeout)
		defer cancel()
	}
	if err := search(ctx); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}

// An outcome is what a search found, and the cards on the foundations after its moves.
type outcome struct {
	klondike.Best
	home int
}

// search runs whichever search the flags ask for.
func (o options) search(ctx context.Context, s klondike.State) (outcome, error) {
	var best klondike.Best
	err := o.within(ctx, func(ctx context.Context) (err error) {
		switch {
		case o.shortest:
			best, err = klondike.Shortest(ctx, s, o.limits)
		case o.most:
			best, err = klondike.MostCards(ctx, s, o.limits)
		default:
			var solution klondike.Solution
			solution, err = klondike.Solve(ctx, s, o.limits)
			best = klondike.Best{Verdict: solution.Verdict, Moves: solution.Moves, Nodes: solution.Nodes}
		}
		return err
	})
	g := klondike.NewGame(s)
	for _, m := range best.Moves {
		if err := g.Play(m); err != nil {
			return outcome{}, err
		}
	}
	return outcome{best, g.State().Len(klondike.Foundations)}, err
}

// difficulty returns the name of a rating, or "unknown" if time ran out.
func (o options) difficulty(ctx context.Context, s klondike.State) (name string, err error) {
	name = "unknown"
	err = o.within(ctx, func(ctx context.Context) error {
		level, err := klondike.Rate(ctx, s)
		if err == nil {
			name = level.String()
		}
		return err
	})
	return name, err
}
