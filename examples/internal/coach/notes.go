package coach

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/textfile"
)

// Notes are all that the coach knows of a game that is played elsewhere. Every card
// that was typed is kept in the opening, where it lay when it was dealt. So undoing
// and restarting only drop moves, and no card is asked for twice.
type notes struct {
	Opening klondike.View   `json:"opening"`
	Moves   []klondike.Move `json:"moves"` // of the present try
}

// replay returns the view after as many of the moves as can be played, and their number.
func (n *notes) replay() (v klondike.View, played int, err error) {
	v = n.Opening
	for i, m := range n.Moves {
		v, err = v.Apply(m)
		if err != nil {
			return v, i, err
		}
	}
	return v, len(n.Moves), nil
}

// play makes a move, given the unknown cards that it shows.
func (n *notes) play(m klondike.Move, shown ...klondike.Card) error {
	v, _, err := n.replay()
	if err != nil {
		return err
	}
	if _, err := v.Apply(m, shown...); err != nil {
		return err
	}
	// Cards are turned from the top of those that lie face down.
	opening := n.Opening
	for i := v.FaceDown(m.From) - 1; len(shown) > 0; i-- {
		if v.At(m.From, i).IsValid() {
			continue
		}
		opening, err = opening.Knowing(m.From, i, shown[0])
		if err != nil {
			return err
		}
		shown = shown[1:]
	}
	n.Opening, n.Moves = opening, append(n.Moves, m)
	return nil
}

// correct puts right a card that was typed wrongly. If the right one was typed as
// well, the two change places. The moves that no longer fit are dropped. It
// returns the view after the others, and how many were.
func (n *notes) correct(wrong, right klondike.Card) (v klondike.View, dropped int, err error) {
	if p, _ := n.Opening.Find(wrong); p == 0 {
		return v, 0, fmt.Errorf("%v has not been typed", wrong)
	}
	swap := strings.NewReplacer(wrong.String(), right.String(), right.String(), wrong.String())
	opening, err := klondike.ParseView(swap.Replace(n.Opening.String()))
	if err != nil {
		return v, 0, err
	}
	n.Opening = opening
	for i, m := range n.Moves {
		if which := slices.Index([]klondike.Card{wrong, right}, m.Card); which >= 0 {
			n.Moves[i].Card = []klondike.Card{right, wrong}[which]
		}
	}
	v, played, _ := n.replay() // the error is that of the first move to drop
	dropped, n.Moves = len(n.Moves)-played, n.Moves[:played]
	return v, dropped, nil
}

// load reads the notes in a file. If there is no such file yet, they are empty.
func load(file string) (n notes, err error) {
	data, err := textfile.Read(file)
	if file == "" || errors.Is(err, fs.ErrNotExist) {
		return n, nil
	}
	if err == nil {
		err = n.read(data)
	}
	if err != nil {
		return notes{}, fmt.Errorf("cannot take up %s, which is left as it is: %w", file, err)
	}
	return n, nil
}

// read refuses a key that is unknown or repeated, since the next save would drop its value.
func (n *notes) read(data []byte) error {
	var values map[string]json.RawMessage
	if err := json.Unmarshal(data, &values); err != nil {
		return err
	}
	for key := range values {
		switch key = strings.ToLower(key); {
		case key != "opening" && key != "moves":
			return fmt.Errorf(`unknown key %.40q: the coach's file has "opening" and "moves"`, key)
		case bytes.Count(bytes.ToLower(data), []byte(`"`+key+`"`)) > 1: // no view or move has such a word
			return fmt.Errorf("the key %q appears twice", key)
		}
	}
	if err := json.Unmarshal(data, n); err != nil {
		return err
	}
	if !n.Opening.IsValid() {
		return errors.New("it holds no game of the coach's")
	}
	_, _, err := n.replay()
	return err
}

// save replaces a file in one step, so that a crash cannot leave half of it.
func (n *notes) save(file string) error {
	data, err := json.Marshal(n)
	if err == nil {
		err = os.WriteFile(file+".tmp", append(data, '\n'), 0o666)
	}
	if err == nil {
		err = os.Rename(file+".tmp", file)
	}
	return err
}
