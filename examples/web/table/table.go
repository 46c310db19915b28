// Package table is the browser game without the browser. It turns what the
// player does into pictures of the table, and answers the worker's questions.
package table

import (
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/klondike/klondike"
)

// A Table holds the game that the page shows.
type Table struct{ game klondike.Game }

// A Verb is something that the player does.
type Verb string

// The verbs, with the fields of a Request that each reads.
const (
	Open    Verb = "open" // Link, and Save if there is one
	Tap     Verb = "tap"  // Card
	Drop    Verb = "drop" // Card and Pile
	Draw    Verb = "draw"
	Play    Verb = "play" // Move
	Finish  Verb = "finish"
	Undo    Verb = "undo"
	Redo    Verb = "redo"
	Restart Verb = "restart"
	Seek    Verb = "seek" // Moves
)

// A Request is one action of the player.
type Request struct {
	Verb  Verb
	Link  Link
	Save  string
	Card  klondike.Card
	Pile  klondike.Pile
	Move  klondike.Move
	Moves int

	AutoPlay bool
	Seconds  int // on the page's clock
}

// A Reply is all that the page needs to show after a Request.
type Reply struct {
	Frames []Frame `json:"frames"` // to show in order; the last stays
	Said   string  `json:"said"`   // what has happened, for a screen reader

	Variant   klondike.Variant `json:"variant"`
	Score     klondike.Points  `json:"score"`
	Moves     int              `json:"moves"`
	OwnMoves  int              `json:"ownMoves"`
	CanUndo   bool             `json:"canUndo"`
	CanRedo   bool             `json:"canRedo"`
	CanFinish bool             `json:"canFinish"`
	Stuck     bool             `json:"stuck"`
	Won       bool             `json:"won"`
	Parts     []Part           `json:"parts"` // of the final score, once it is won

	View klondike.View `json:"view"` // to ask the worker for a hint
	Save string        `json:"save"` // to store, and to ask it for a review or par
}

// Do carries out a request. If it is refused, nothing has changed.
func (t *Table) Do(r Request) (Reply, error) {
	g, before := &t.game, t.game.MoveCount()
	if err := t.change(r); err != nil {
		return Reply{}, err
	}
	if r.Verb == Open {
		before = g.MoveCount()
	}
	save, err := json.Marshal(g)
	s := g.State()
	reply := Reply{
		Frames: framesSince(g, before), Said: narrate(g, before),
		Variant: s.Variant(), Score: g.Score(scoring(s.Variant())), Moves: g.MoveCount(), OwnMoves: g.PlayerMoveCount(),
		CanUndo: g.CanUndo(), CanRedo: g.CanRedo(), CanFinish: s.AutoFinish() != nil, Stuck: s.View().Stuck(), Won: s.Won(),
		View: s.View(), Save: string(save),
	}
	if s.Won() {
		reply.Parts = scoreParts(g, time.Duration(r.Seconds)*time.Second)
	}
	return reply, err
}

func (t *Table) change(r Request) error {
	switch g := &t.game; r.Verb {
	case Open:
		return t.open(r.Link, r.Save)
	case Finish:
		g.AutoFinish()
	case Undo:
		g.Undo()
	case Redo:
		g.Redo()
	case Restart:
		g.Restart()
	case Seek:
		return g.Seek(r.Moves)
	default:
		return t.play(r)
	}
	return nil
}

func (t *Table) open(link Link, save string) error {
	start, err := link.deal()
	if err != nil {
		return err
	}
	g := klondike.NewGame(start)
	if save != "" {
		g = new(klondike.Game)
		if err := json.Unmarshal([]byte(save), g); err != nil {
			return err
		}
		if g.Start() != start {
			return errors.New("it is not a game of this deal")
		}
	}
	t.game = *g
	return nil
}

func (t *Table) play(r Request) error {
	m, err := meant(t.game.State().View(), r)
	if err != nil {
		return err
	}
	if err := t.game.Play(m); err != nil {
		return err
	}
	if r.AutoPlay {
		t.game.AutoPlay()
		// Whoever has just taken a card down does not want it swept back up.
		if m.From != klondike.Foundations {
			t.game.AutoFinish()
		}
	}
	return nil
}

// meant returns the move that a gesture stands for.
func meant(v klondike.View, r Request) (klondike.Move, error) {
	switch r.Verb {
	case Tap:
		moves, err := v.Tap(r.Card)
		if err != nil {
			return klondike.Move{}, err
		}
		return moves[0], nil
	case Drop:
		return v.Drag(r.Card, r.Pile)
	case Draw:
		return v.TapStock()
	case Play:
		return r.Move, nil
	}
	return klondike.Move{}, fmt.Errorf("there is no verb %q", r.Verb)
}
