package klondike

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/text"
)

const (
	// A save has the oldest version that can hold it, so that older releases read it.
	plainVersion = 1
	seenVersion  = 2 // has the key "seen"
	knownVersion = 3 // has "known" too

	maxSave      = 16 << 20
	shortestMove = len(`"draw",`)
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
	case len(g.history) > maxSave/shortestMove:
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

// UnmarshalJSON loads a save of this or any earlier release, replaying and
// checking every move. The save must have every key of its version, and no other.
//
// If it is damaged, newer or over 16 MiB, the error says why, and g is left as it
// was. A bad move is named by its number, which counts from 1 through "moves" and on
// into "redo". JSON's null does nothing.
func (g *Game) UnmarshalJSON(data []byte) error {
	if string(bytes.TrimSpace(data)) == "null" {
		return nil
	}
	loaded, err := readSave(data)
	if err != nil {
		return fmt.Errorf("klondike: invalid save: %w", err)
	}
	*g = *loaded
	return nil
}

// UnmarshalBinary is [Game.UnmarshalJSON], for [encoding/gob]. Empty data gives the zero Game.
func (g *Game) UnmarshalBinary(data []byte) error {
	if len(data) == 0 {
		*g = Game{}
		return nil
	}
	return g.UnmarshalJSON(data)
}

func readSave(data []byte) (*Game, error) {
	if len(data) > maxSave {
		return nil, fmt.Errorf("%d bytes are over the limit of 16 MiB", len(data))
	}
	// Spaces in place of a byte-order mark keep the offsets in errors true.
	input, marked := strings.CutPrefix(string(data), "\uFEFF")
	if marked {
		input = "   " + input
	}
	save, err := text.ReadObject(text.Decode(input))
	if err != nil || strings.Contains(input, "\u200B") { // a zero-width space inside a key is still valid JSON
		// It may have been pasted. Cleaning moves the bytes, so it is the last resort.
		cleaned, cleanedErr := text.ReadObject(text.Clean(input))
		if cleanedErr != nil {
			return nil, cmp.Or(err, cleanedErr)
		}
		save = cleaned
	}
	// The version comes first, since a newer save may differ in any other way.
	var version int
	switch err := text.Take(save, "version", "a whole number", &version); {
	case err != nil:
		return nil, err
	case version > knownVersion:
		return nil, fmt.Errorf("it has format version %d, which is newer than this release reads (%d)", version, knownVersion)
	case version < plainVersion:
		return nil, fmt.Errorf("there is no format version %d", version)
	}
	var start string
	startErr := text.Take(save, "start", "a position", &start)
	moves, movesErr := text.TakeStrings(save, "moves", "a list of moves")
	redo, redoErr := text.TakeStrings(save, "redo", "a list of moves")
	var seen, known iter.Seq2[string, error]
	var seenErr, knownErr error
	if version >= seenVersion {
		seen, seenErr = text.TakeStrings(save, "seen", "a list of cards")
	}
	if version >= knownVersion {
		known, knownErr = text.TakeStrings(save, "known", "a list of cards")
	}
	if err := cmp.Or(startErr, movesErr, redoErr, seenErr, knownErr); err != nil {
		return nil, err
	}
	if len(save) > 0 {
		return nil, fmt.Errorf("unknown key %s", text.Quote(save.Keys()[0]))
	}
	s, err := ParseState(start)
	if err != nil {
		return nil, fmt.Errorf("start: %w", nested{err})
	}

	seenCards, err := readMemory(seen, s.View(), false)
	if err != nil {
		return nil, fmt.Errorf("seen: %w", err)
	}
	knownCards, err := readMemory(known, s.View(), true)
	if err != nil {
		return nil, fmt.Errorf("known: %w", err)
	}
	l := loader{game: NewGame(s)}
	// A history that grew move by move would be allocated five times over. A comma follows every move.
	room := min(strings.Count(input, ","), len(input)/shortestMove)
	l.game.history, l.game.checkpoints = make([]entry, 0, room), make([]State, 0, room/checkpointGap)
	if err := l.replay(moves, false); err != nil {
		return nil, err
	}
	made := l.game.made
	if err := l.replay(redo, true); err != nil {
		return nil, err
	}
	for set := knownCards.cards; set != 0; set = set.Rest() {
		c, since := Card(set.First()), int(knownCards.since[set.First()])
		if since >= l.game.made {
			return nil, fmt.Errorf("known: %v is known before move %d, but there are %d moves", c, since+1, l.game.made)
		}
		l.game.memory.learn(c.set(), since)
	}
	l.game.memory.learn(seenCards.cards, l.game.made)
	l.game.seek(made)
	return l.game, nil
}

// readMemory reads a list of cards, if there is one. The view of the start must hide each.
func readMemory(entries iter.Seq2[string, error], start View, numbered bool) (m memory, _ error) {
	if entries == nil {
		return m, nil
	}
	hidden, count := start.unknown(), 0
	for entry, err := range entries {
		if err != nil {
			return m, err
		}
		count++
		if count > maxRemembered {
			return m, fmt.Errorf("it has over %d entries", maxRemembered)
		}
		word, since := entry, uint64(0)
		if numbered {
			var number string
			word, number, _ = strings.Cut(entry, sinceMark)
			since, err = strconv.ParseUint(number, 10, 31)
			if err != nil {
				return m, fmt.Errorf("%s is not a card and a number of moves, such as 7H%s12", text.Quote(entry), sinceMark)
			}
		}
		switch c, err := ParseCard(word); {
		case err != nil:
			return m, nested{err}
		case !c.in(hidden):
			return m, fmt.Errorf("%v is not a hidden card of the start position", c)
		case numbered && c.in(m.cards):
			return m, fmt.Errorf("%v is listed twice", c)
		default:
			m.learn(c.set(), int(since))
		}
	}
	return m, nil
}

// A loader replays the moves of a save.
type loader struct {
	game   *Game
	finish []Move // what AutoFinish would do now, if that has been worked out
}

func (l *loader) replay(entries iter.Seq2[string, error], toRedo bool) error {
	first := l.game.made
	for entry, err := range entries {
		number := l.game.made + 1
		entry, automatic := strings.CutPrefix(entry, automaticMark)
		var m Move
		if err == nil {
			m, err = ParseMove(entry)
		}
		markIsTrue := !automatic || l.couldBeAutomatic(m)
		if err == nil {
			err = l.game.play(m, automatic)
		}
		switch {
		case err != nil && toRedo:
			return fmt.Errorf("move %d (number %d to redo): %w", number, number-first, nested{err})
		case err != nil:
			return fmt.Errorf("move %d: %w", number, nested{err})
		case !markIsTrue:
			return fmt.Errorf("move %d is automatic, but neither AutoPlay nor AutoFinish makes %v there", number, m)
		case len(l.finish) > 0 && l.finish[0] == m:
			l.finish = l.finish[1:]
		default:
			l.finish = nil
		}
	}
	return nil
}

func (l *loader) couldBeAutomatic(m Move) bool {
	if m.To == Foundations && m.Card.in(l.game.now.safe()&^l.game.last().held) {
		return true
	}
	if len(l.finish) == 0 {
		l.finish = l.game.now.AutoFinish()
	}
	return len(l.finish) > 0 && l.finish[0] == m
}

// nested wraps an error of this package without repeating the package's name.
type nested struct{ err error }

func (n nested) Error() string { return strings.TrimPrefix(n.err.Error(), "klondike: ") }
func (n nested) Unwrap() error { return n.err }
