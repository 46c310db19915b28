package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"regexp"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/survey"
	"github.com/klondike/klondike/examples/internal/textfile"
)

// game returns the one game that the command line asks for. Only a save has moves.
func (o options) game(args []string) (*klondike.Game, error) {
	if len(args) > 1 && flagLike.MatchString(args[1]) {
		return nil, fmt.Errorf("flags such as %s go before the position or file", args[1])
	}
	input, piped := strings.Join(args, " "), len(args) == 0 && !survey.IsTerminal(os.Stdin)
	var err error
	switch {
	case o.given["seed"] && len(args) > 0:
		err = errors.New("give either -seed or a position, not both")
	case o.given["seed"]:
	case input == "-" || piped:
		input, err = read(os.Stdin)
	case len(args) == 1:
		input, err = readFileOr(input)
	}
	switch {
	case err != nil:
		return nil, err
	case input == "" && len(args) == 0:
		s, err := klondike.Deal(o.variant, o.seed)
		return klondike.NewGame(s), err
	}
	return o.parse(input)
}

var (
	flagLike = regexp.MustCompile(`^--?[a-z][^/]*$`)
	nameLike = regexp.MustCompile(`^[A-Za-z-]{2,}[:# ]+(-|ms)?\d|(?i)greenfelt\.net/`) // as in greenfelt:123, or its address
)

// readFileOr returns the file that arg names, or else arg if it could be a
// position, a deal or a deal's name itself.
func readFileOr(arg string) (string, error) {
	const shortestDeal = 2 * 52
	f, err := os.Open(arg)
	switch {
	case err == nil:
		defer f.Close()
		return read(f)
	case len(arg) >= shortestDeal || len(strings.Fields(arg)) >= 4 || nameLike.MatchString(arg):
		return arg, nil
	case strings.ContainsAny(arg, `./\`):
		return "", err
	}
	return "", fmt.Errorf("%q is no file or deal: for that seed, use -seed %[1]s; for another program's deal, a name such as greenfelt:123", arg)
}

// read stops just past the limit for a save, which the parsers then refuse.
func read(r io.Reader) (string, error) {
	data, err := textfile.ReadAll(io.LimitReader(r, 16<<20+1))
	return string(data), err
}

// parse reads a game, and checks it against any -variant.
func (o options) parse(input string) (*klondike.Game, error) {
	g, err := parseGame(o.variant, input)
	if err == nil && o.given["variant"] && g.State().Variant() != o.variant {
		return nil, fmt.Errorf("the position is of variant %v, but -variant is %v", g.State().Variant(), o.variant)
	}
	return g, err
}

// parseGame reads a save, a position, a deal or a game in progress.
func parseGame(v klondike.Variant, input string) (*klondike.Game, error) {
	if strings.Contains(input, `"start"`) { // only a save has a start
		save := []byte(input)
		// The terminal game keeps its save inside a file of its own.
		var outer struct{ Game json.RawMessage }
		if json.Unmarshal(save, &outer) == nil && outer.Game != nil {
			save = outer.Game
		}
		g := new(klondike.Game)
		return g, g.UnmarshalJSON(save)
	}
	// A position brings its own variant.
	s, err := klondike.ParseState(input)
	if err != nil {
		s, err = klondike.ImportState(v, input)
	}
	if err != nil && isDeck(input) { // so only the rules are wrong
		err = fmt.Errorf("%w, with -variant", err)
	}
	return klondike.NewGame(s), err
}
