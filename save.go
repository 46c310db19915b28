package klondike

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/klondike/klondike/internal/text"
)

const (
	saveVersion = 1
	maxSave     = 16 << 20
	// automaticMark stands before a move that belongs to the one before it.
	automaticMark = "+"
)

// MarshalJSON saves the game: a format version, the start position, the moves
// made, and those that can be redone. A save discloses every card. It is an
// error if the game has no position, or if the save would be over 16 MiB.
func (g Game) MarshalJSON() ([]byte, error) {
	tooLong := func() error {
		return fmt.Errorf("klondike: cannot save the game: %d moves are over the limit of 16 MiB", len(g.history))
	}
	switch {
	case !g.start.IsValid():
		return nil, errors.New("klondike: cannot save the game: it has no start position")
	case len(g.history) > maxSave/len(`"draw",`):
		return nil, tooLong()
	}
	// No text of a position or a move needs escaping.
	b := fmt.Appendf(nil, `{"version":%d,"start":"%v","moves":[`, saveVersion, g.start)
	b = append(appendEntries(b, g.history[:g.made]), `],"redo":[`...)
	b = append(appendEntries(b, g.history[g.made:]), `]}`...)
	if len(b) > maxSave {
		return nil, tooLong()
	}
	return b, nil
}

func appendEntries(b []byte, entries []entry) []byte {
	for i, e := range entries {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, '"')
		if e.automatic {
			b = append(b, automaticMark...)
		}
		b, _ = e.move.AppendText(b) // a move that was played is valid
		b = append(b, '"')
	}
	return b
}

// UnmarshalJSON loads a save of this or any earlier release, replaying and
// checking every move. If the save is damaged, newer or over 16 MiB, it returns
// an error that says why, and leaves g as it was.
func (g *Game) UnmarshalJSON(data []byte) error {
	loaded, err := readSave(data)
	if err != nil {
		return fmt.Errorf("klondike: invalid save: %w", err)
	}
	*g = *loaded
	return nil
}

func readSave(data []byte) (*Game, error) {
	if len(data) > maxSave {
		return nil, fmt.Errorf("%d bytes are over the limit of 16 MiB", len(data))
	}
	save, err := text.ReadObject(text.Decode(string(data)))
	if err != nil {
		return nil, err
	}
	// The version comes first, since a newer save may differ in any other way.
	var version int
	switch err := text.Take(save, "version", "a whole number", &version); {
	case err != nil:
		return nil, err
	case version > saveVersion:
		return nil, fmt.Errorf("it has format version %d, which is newer than this release reads (%d)", version, saveVersion)
	case version < 1:
		return nil, fmt.Errorf("there is no format version %d", version)
	}
	var start string
	var moves, redo []string
	if err := cmp.Or(
		text.Take(save, "start", "a position", &start),
		text.Take(save, "moves", "a list of moves", &moves),
		text.Take(save, "redo", "a list of moves", &redo),
	); err != nil {
		return nil, err
	}
	if len(save) > 0 {
		return nil, fmt.Errorf("unknown key %s", text.Quote(save.Keys()[0]))
	}
	s, err := ParseState(start)
	if err != nil {
		return nil, fmt.Errorf("start: %w", nested{err})
	}

	g := NewGame(s)
	for i, input := range append(moves, redo...) {
		input, automatic := strings.CutPrefix(input, automaticMark)
		m, err := ParseMove(input)
		if err == nil {
			err = g.play(m, automatic)
		}
		switch {
		case err != nil && i >= len(moves):
			return nil, fmt.Errorf("move %d (number %d to redo): %w", i+1, i+1-len(moves), nested{err})
		case err != nil:
			return nil, fmt.Errorf("move %d: %w", i+1, nested{err})
		case automatic && i == len(moves) && i > 0:
			return nil, fmt.Errorf("move %d is automatic, but is to be redone without the move before it", i+1)
		}
	}
	g.seek(len(moves))
	return g, nil
}

// nested wraps an error of this package without repeating the package's name.
type nested struct{ err error }

func (n nested) Error() string { return strings.TrimPrefix(n.err.Error(), "klondike: ") }
func (n nested) Unwrap() error { return n.err }
