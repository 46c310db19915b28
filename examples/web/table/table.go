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
type Table struct{ game *klondike.Game }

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
	Show    Verb = "show" // Moves; it pictures that position, and leaves the game where it is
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

	Plan     *klondike.Choice // that is on offer, as in a Hint
	AutoPlay bool
	Seconds  int // on the page's clock
}

// A Reply is all that the page needs to show after a Request.
type Reply struct {
	Frames []Frame `json:"frames"` // to show in order; the last stays
	Said   string  `json:"said"`   // what has happened, for a screen reader

	Next *Hint `json:"next"` // the rest of the Request's Plan, if the player is following it

	Glance
	Save string `json:"save"` // to store, and to put questions to the worker

	Score   string           `json:"score"` // the final one, once it is won
	Money   *klondike.Points `json:"money"` // the most dollars that the game has reached, if it is played for money
	CanUndo bool             `json:"canUndo"`
	CanRedo bool             `json:"canRedo"`
	Ticking bool             `json:"ticking"` // whether the clock should run
	Finish  string           `json:"finish"`  // an offer to finish the game, if that needs no decision
	Stuck   bool             `json:"stuck"`
	Won     bool             `json:"won"`
	Parts   []Part           `json:"parts"` // of the final score, once it is won
}

// A Refusal is an error that the player has caused and can put right, such as an
// illegal move or a bad link. Any other error is a fault of the program.
type Refusal struct{ Err error }

func (r Refusal) Error() string { return explain(r.Err) }

// refuse makes a Refusal of any error.
func refuse(err error) error {
	if err == nil {
		return nil
	}
	return Refusal{err}
}

// Do carries out a request. If it fails, nothing has changed.
func (t *Table) Do(r Request) (Reply, error) {
	if r.Verb == Open {
		if err := t.open(r.Link, r.Save); err != nil {
			return Reply{}, refuse(err)
		}
	} else if t.game == nil {
		return Reply{}, errors.New("no game is open")
	}
	g := t.game
	// What was known before the request: a card that it turns up must not be marked as seen on the way.
	before, memory := g.MoveCount(), g.View()
	if err := t.change(r); err != nil {
		return Reply{}, err
	}
	reply, err := t.status(time.Duration(r.Seconds) * time.Second)
	if err != nil {
		return Reply{}, err
	}
	from, to := before, g.MoveCount()
	if r.Verb == Show && r.Moves != to {
		from, to, memory = r.Moves, r.Moves, g.ViewBefore(r.Moves) // a review goes by what was known then
	}
	reply.Said, reply.Next = narrate(g, before), nextStep(g, before, r.Plan)
	reply.Frames, err = frames(g, from, to, memory)
	return reply, err
}

func (t *Table) status(elapsed time.Duration) (Reply, error) {
	g, s := t.game, t.game.State()
	save, err := json.Marshal(g)
	if err != nil {
		return Reply{}, err
	}
	glance, err := glanceAt(g)
	if err != nil {
		return Reply{}, err
	}
	score := g.Score(scoring(s.Variant()))
	reply := Reply{
		Glance: glance, Save: string(save), Score: scoreText(s.Variant(), score),
		CanUndo: g.CanUndo(), CanRedo: g.CanRedo(), Stuck: g.View().Stuck(), Won: s.Won(),
	}
	if s.Variant() == klondike.Vegas() {
		most := mostMoney(g)
		reply.Money = &most
	}
	if s.Won() {
		reply.Parts, reply.Score = scoreParts(g, elapsed), scoreText(s.Variant(), g.TimedScore(scoring(s.Variant()), elapsed))
	}
	cost, ok := finishCost(g)
	if ok && cost > 0 {
		reply.Finish = fmt.Sprintf("The rest plays itself, but its redeals would cost %d points.", cost)
	} else if ok {
		reply.Finish = "The rest plays itself."
	}
	// A game is won once the rest plays itself, and to go back and forth through a win must not change its time.
	reply.Ticking = glance.History > 0 && !ok && !glance.EndsWon && !reply.Stuck
	return reply, nil
}

func (t *Table) change(r Request) error {
	switch g := t.game; r.Verb {
	case Open, Show:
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
	start, linkErr := link.deal()
	if linkErr != nil && save == "" { // a game that is stored under a link opens even if the link is refused now
		return linkErr
	}
	g := klondike.NewGame(start)
	if save != "" {
		g = new(klondike.Game)
		if err := json.Unmarshal([]byte(save), g); err != nil {
			return err
		}
		if g.Start() != start && linkErr == nil || !g.Start().IsValid() {
			return errors.New("it is not a game of this deal")
		}
	}
	t.game = g
	return nil
}

func (t *Table) play(r Request) error {
	g := t.game
	m, err := meant(g.View(), r)
	if err != nil {
		return err
	}
	if err := g.Play(m); err != nil || !r.AutoPlay {
		return err
	}
	g.AutoPlay()
	cost, _ := finishCost(g)
	// Whoever has just taken a card down does not want it swept back up.
	if cost == 0 && m.From != klondike.Foundations {
		g.AutoFinish()
	}
	return nil
}

// meant returns the move that a gesture stands for.
func meant(v klondike.View, r Request) (m klondike.Move, err error) {
	switch r.Verb {
	case Tap:
		var moves []klondike.Move
		moves, err = v.Tap(r.Card)
		if err == nil {
			m = moves[0]
		}
	case Drop:
		m, err = v.Drag(r.Card, r.Pile)
	case Draw:
		m, err = v.TapStock()
	case Play:
		m = r.Move
	default:
		return m, fmt.Errorf("there is no verb %q", r.Verb)
	}
	var illegal *klondike.MoveError
	if errors.As(err, &illegal) {
		return m, refuse(errors.New(brokenRule(v, illegal)))
	}
	return m, err
}
