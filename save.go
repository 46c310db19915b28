package klondike

import (
	"errors"
	"fmt"
	"strings"
)

const (
	// A save has the oldest version that can hold it, so that older releases read it.
	plainVersion = 1
	seenVersion  = 2 // has the key "seen"
	knownVersion = 3 // has "known" too

	maxSave = 16 << 20
	// maxRemembered bounds a list of cards, which version 2 allowed to repeat them.
	maxRemembered = 1000
	// automaticMark stands before a move that belongs to the one before it.
	automaticMark = "+"
	// sinceMark stands between a known card and the moves that were played without it.
	sinceMark = "@"
)

// MarshalJSON saves the game, in a form that every later release reads. A save
// discloses every card, so a server should keep it from its clients.
//
//	{"version":1,"start":"draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0",
//	 "moves":["draw","+KD:w-f"],"redo":["KC:1-f"]}
//
// Its keys are:
//
//	version  the lowest of 1, 2 and 3 that has the keys that this game needs
//	start    the first position, as for ParseState
//	moves    the moves made, as for ParseMove; a + marks an automatic one
//	redo     the moves that can be redone, which follow on from those
//	seen     from version 2: hidden cards that the player saw after playing all of
//	         those, in moves since replaced, as in ["KD","2H"]
//	known    in version 3: cards seen in that way earlier; "7H@12" was known
//	         from Game.ViewBefore(12) on
//
// Scores follow from the moves. The seed, the time and the [Scoring] are not saved,
// and are the caller's to keep.
//
// It is an error if the game has no position, or if the save would be over 16 MiB.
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
	seen, known := g.seenElsewhere()
	version := plainVersion
	switch {
	case len(known) > 0:
		version = knownVersion
	case len(seen) > 0:
		version = seenVersion
	}
	// No text of a position, a move or a card needs escaping.
	b := fmt.Appendf(nil, `{"version":%d,"start":"%v","moves":[`, version, g.start)
	b = append(appendEntries(b, g.history[:g.made]), `],"redo":[`...)
	b = appendEntries(b, g.history[g.made:])
	if version >= seenVersion {
		b = append(b, `],"seen":[`+strings.Join(seen, ",")...)
	}
	if version >= knownVersion {
		b = append(b, `],"known":[`+strings.Join(known, ",")...)
	}
	b = append(b, `]}`...)
	if len(b) > maxSave {
		return nil, tooLong()
	}
	return b, nil
}

// MarshalBinary returns the save of [Game.MarshalJSON], for [encoding/gob]. The zero
// Game has the empty save.
func (g Game) MarshalBinary() ([]byte, error) {
	if !g.start.IsValid() {
		return nil, nil
	}
	return g.MarshalJSON()
}

// seenElsewhere returns the entries for the hidden cards that were learnt from moves
// which are no longer in the history: after its last move, and before one of its moves.
func (g *Game) seenElsewhere() (seen, known []string) {
	start := g.start.View()
	for set := g.memory.cards & start.unknown(); set != 0; set = set.Rest() {
		c, since := Card(set.First()), int(g.memory.since[set.First()])
		switch {
		case since > 0 && c.in(g.history[since-1].seen): // loading will learn it there
		case since == len(g.history):
			seen = append(seen, fmt.Sprintf(`"%v"`, c))
		default:
			known = append(known, fmt.Sprintf(`"%v%s%d"`, c, sinceMark, since))
		}
	}
	return seen, known
}

func appendEntries(b []byte, entries []entry) []byte {
	for i, e := range entries {
		if i > 0 {
			b = append(b, ',')
		}
		b = append(b, '"')
		if e.record.Automatic {
			b = append(b, automaticMark...)
		}
		b, _ = e.record.Move.AppendText(b) // a move that was played is valid
		b = append(b, '"')
	}
	return b
}

// nested wraps an error of this package without repeating the package's name.
type nested struct{ err error }

func (n nested) Error() string { return strings.TrimPrefix(n.err.Error(), "klondike: ") }
func (n nested) Unwrap() error { return n.err }
