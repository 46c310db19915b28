// Tui is a game of Klondike for the terminal, played with keys or the mouse.
// It holds drawing and input only: every rule comes from the library.
//
//	go -C examples/tui run .
//	go -C examples/tui run . -variant territory -seed 42 -winnable
//	go -C examples/tui run . -difficulty easy
//
// With no flag but -save it resumes the last game. With any other it deals a new
// one, which is saved in a file of its own if the last is unfinished.
package main

import (
	"errors"
	"flag"
	"fmt"
	"os"

	tea "charm.land/bubbletea/v2"
	"github.com/klondike/klondike"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run() error {
	var want deal
	flag.TextVar(&want.Variant, "variant", klondike.Classic(), "the `rules`, such as draw3, vegas, territory or draw2-passes4-locked")
	flag.StringVar(&want.Seed, "seed", "", "the deal to play (default a random one)")
	flag.BoolVar(&want.Winnable, "winnable", false, "deal only games that can be won")
	flag.Func("difficulty", "deal only games of this `level`: easy, medium, hard or expert", func(name string) error {
		level, err := klondike.ParseDifficulty(name)
		want.Level = level
		if err != nil || level == klondike.Impossible {
			return errors.New("want easy, medium, hard or expert")
		}
		return nil
	})
	path := flag.String("save", defaultSavePath(), "the `file` that the game is saved in")
	flag.Parse()
	if flag.NArg() > 0 {
		return fmt.Errorf("unexpected argument %q; see -help", flag.Arg(0))
	}
	resume := true
	flag.Visit(func(f *flag.Flag) { resume = resume && f.Name == "save" })

	m := newModel(*path, want, resume)
	m.plain = os.Getenv("NO_COLOR") != ""
	_, err := tea.NewProgram(m).Run()
	if m.warning != "" {
		fmt.Fprintln(os.Stderr, m.warning)
	}
	if m.aside && m.changed {
		fmt.Printf("Your earlier game is kept. To resume this one, start with -save %q\n", m.file)
	}
	if errors.Is(err, tea.ErrInterrupted) {
		err = nil
	}
	return errors.Join(err, m.save())
}
