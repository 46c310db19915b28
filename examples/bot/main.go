// Bot plays Klondike without peeking. Each strategy but the library's adviser is
// one short file to copy: greedy.go, playouts.go and learner.go.
//
//	go run ./examples/bot
//	go run ./examples/bot -strategy adviser -variant vegas -seed 7
//	go run ./examples/bot -strategy playouts -variant draw3 -games 200
//	go run ./examples/bot -strategy learner -games 2000
//	go run ./examples/bot -coach -variant draw3 -file game.json
//
// One game is shown move by move. More are played on all cores, by default by both the
// greedy strategy and the adviser. The learner first trains, on deals of its own.
//
// With -coach the game is your own, with real cards or in another program, from its deal
// or from halfway: you type the cards that you see, and Enter plays the best choice.
// The coach remembers them when you undo or restart, so a few tries lead to the win.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"os/signal"
	"slices"
	"strconv"
	"time"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/coach"
	"github.com/klondike/klondike/examples/internal/survey"
)

type options struct {
	variant        klondike.Variant
	seed, strategy string
	games, train   int
	effort         klondike.Effort
	coach          bool
	file           string
	variantGiven   bool
}

func main() {
	var o options
	flag.TextVar(&o.variant, "variant", klondike.Classic(), "the `rules`, such as draw3, vegas or territory")
	flag.StringVar(&o.seed, "seed", "42", "the first deal; a number counts up from game to game, and other text gains #1, #2 and so on")
	flag.IntVar(&o.games, "games", 1, "how many games to play")
	flag.StringVar(&o.strategy, "strategy", "", "greedy, playouts, learner, adviser, or both of greedy and adviser (default greedy for one game, both for more)")
	flag.IntVar(&o.train, "train", 100_000, "how many games the learner trains on")
	flag.IntVar(&o.effort.Samples, "samples", 0, "the adviser's effort; 0 means the default")
	flag.BoolVar(&o.coach, "coach", false, "advise on a game that is played elsewhere")
	flag.StringVar(&o.file, "file", "", "with -coach, the `file` to keep the game in, and to take it up from")
	flag.Parse()

	if o.coach {
		flag.Visit(func(f *flag.Flag) {
			o.variantGiven = o.variantGiven || f.Name == "variant"
			if f.Name == "seed" || f.Name == "games" || f.Name == "strategy" || f.Name == "train" {
				survey.ExitOn(fmt.Errorf("-%s does not go with -coach, which advises on your own game", f.Name))
			}
		})
		// Ctrl-C is left alone, so that it ends a wait for input.
		survey.ExitOn(o.run(context.Background(), flag.Args(), os.Stdout))
		return
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	survey.ExitOn(o.run(ctx, flag.Args(), os.Stdout))
}

func (o options) run(ctx context.Context, args []string, out io.Writer) error {
	var agent learner
	strategies := map[string]strategy{"greedy": greedyStrategy, "playouts": byLines(byPlayouts), "learner": byLines(agent.choose), "adviser": adviser(o.effort)}
	names := []string{o.strategy}
	switch {
	case len(args) > 0:
		return fmt.Errorf("unexpected argument %q; see -help", args[0])
	case o.games < 1:
		return fmt.Errorf("-games is %d, want at least 1", o.games)
	case o.train < 0:
		return fmt.Errorf("-train is %d, want 0 or more", o.train)
	case o.effort.Samples < 0:
		return fmt.Errorf("-samples is %d, want 0 or more", o.effort.Samples)
	case o.coach:
		return coach.Options{Variant: o.variant, VariantGiven: o.variantGiven, Effort: o.effort, File: o.file}.Run(ctx, os.Stdin, out)
	case o.file != "":
		return errors.New("-file keeps the coach's game: add -coach")
	case o.strategy == "" && o.games == 1:
		names = []string{"greedy"}
	case o.strategy == "" || o.strategy == "both":
		names = []string{"greedy", "adviser"}
	case strategies[o.strategy] == nil:
		return fmt.Errorf("-strategy is %q, want greedy, playouts, learner, adviser or both", o.strategy)
	}
	if o.effort.Samples != 0 && !slices.Contains(names, "adviser") {
		return fmt.Errorf("-samples is the adviser's effort, but the strategy is %s: use -strategy adviser", names[0])
	}
	if o.strategy == "learner" {
		if err := o.teach(ctx, &agent, out); err != nil {
			return err
		}
	}
	run := o.measure
	if o.games == 1 {
		run = o.show
	}
	for _, name := range names {
		if err := run(ctx, name, strategies[name], out); err != nil {
			return err
		}
	}
	return nil
}

// teach trains a learner, and prints its progress ten times.
func (o options) teach(ctx context.Context, agent *learner, out io.Writer) error {
	rng, start, won, played := rand.New(rand.NewPCG(1, 2)), time.Now(), 0, 0
	for game := 1; game <= o.train && ctx.Err() == nil; game++ {
		s, err := klondike.Deal(o.variant, "training "+strconv.Itoa(game))
		if err == nil {
			s, err = agent.train(s, rng)
		}
		if err != nil {
			return err
		}
		if played++; s.Won() {
			won++
		}
		if game%max(o.train/10, 1) == 0 {
			fmt.Fprintf(out, "trained on %d games in %.1f s, and won %.1f%% of the last %d\n", game, time.Since(start).Seconds(), 100*float64(won)/float64(played), played)
			won, played = 0, 0
		}
	}
	return ctx.Err()
}

// deal returns the position for a game, counted from 0.
func (o options) deal(game int) (klondike.State, error) {
	seed := o.seed
	if first, err := strconv.ParseInt(seed, 10, 64); game > 0 && err == nil {
		seed = strconv.FormatInt(first+int64(game), 10)
	} else if game > 0 {
		seed += "#" + strconv.Itoa(game)
	}
	return klondike.Deal(o.variant, seed)
}

// show plays one game, and prints the board after every twenty moves.
func (o options) show(ctx context.Context, name string, choose strategy, out io.Writer) error {
	s, err := o.deal(0)
	if err != nil {
		return err
	}
	end, moves, err := play(ctx, s, choose)
	if err != nil {
		return err
	}
	fmt.Fprintf(out, "%v, seed %s\n\n%s\n", o.variant, o.seed, s.View().Board())
	for i, m := range moves {
		s, err = s.Apply(m)
		if err != nil {
			return err
		}
		switch {
		case i%20 == 19 || i == len(moves)-1:
			fmt.Fprintf(out, "%v\n\n%s\n", m, s.View().Board())
		case i%10 == 9:
			fmt.Fprintln(out, m)
		default:
			fmt.Fprint(out, m, " ")
		}
	}
	outcome := "lost"
	if end.Won() {
		outcome = "won"
	}
	_, err = fmt.Fprintf(out, "%s %s after %d moves, with %d cards on the foundations\n", name, outcome, len(moves), end.Len(klondike.Foundations))
	return err
}

// measure plays many games, and prints the win rate, the length of a win and the speed of one thread.
func (o options) measure(ctx context.Context, name string, choose strategy, out io.Writer) error {
	type result struct {
		won   bool
		moves int
		took  time.Duration
	}
	var games, won, moves, movesInWins int
	var took time.Duration
	err := survey.Run(ctx, survey.Count(o.games),
		func(ctx context.Context, game int) (result, error) {
			start := time.Now()
			s, err := o.deal(game)
			if err != nil {
				return result{}, err
			}
			end, played, err := play(ctx, s, choose)
			return result{end.Won(), len(played), time.Since(start)}, err
		},
		func(r result) {
			games, moves, took = games+1, moves+r.moves, took+r.took
			if r.won {
				won, movesInWins = won+1, movesInWins+r.moves
			}
		},
		func() string { return fmt.Sprintf("%d/%d  %s %s", games, o.games, name, survey.Rate(won, 0, games)) })
	if games > 0 {
		fmt.Fprintf(out, "%v, %s: won %d of %d, %s; %.0f moves a win, %.3g ms a game, %.0f moves a second\n", o.variant, name, won, games,
			survey.Rate(won, 0, games), float64(movesInWins)/float64(max(won, 1)), took.Seconds()*1000/float64(games), float64(moves)/max(took.Seconds(), 1e-9))
	}
	return err
}
