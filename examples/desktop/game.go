package main

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"time"

	"github.com/klondike/klondike"
)

const dealPatience, hintPatience = 10 * time.Second, time.Second

// A game is the library's Game, and how it stands on the screen.
type game struct {
	*klondike.Game
	file       string // where the game is saved
	table      table
	painter    painter
	hand       hand
	hint       klondike.Move // the move that is lit up, if any
	message    string
	canFinish  bool
	needsPaint bool

	answer     chan func() // delivers the result of the running search; nil if there is none
	stopSearch func()
}

// tick takes the answer of a search if it has come, and moves the cards on by one frame.
func (g *game) tick() {
	select {
	case show := <-g.answer:
		show()
	default:
	}
	if g.table.glide(g.hand) {
		g.needsPaint = true
	}
}

func (g *game) say(message string) { g.message, g.needsPaint = message, true }

// changed must follow every change to the Game. It drops whatever was meant for the old position.
func (g *game) changed() {
	g.stopSearch()
	g.answer, g.hand, g.hint = nil, hand{}, klondike.Move{}
	g.canFinish = g.State().AutoFinish() != nil
	g.table.layOut(g.Game)
	switch err := save(g.Game, g.file); {
	case err != nil:
		g.say("The game cannot be saved: " + err.Error())
	case g.View().Won():
		g.say("You won!")
	case g.View().Stuck():
		g.say("You are stuck. Undo, restart, or take a new deal.")
	case g.canFinish:
		g.say("The rest plays itself: press Finish.")
	default:
		g.say("")
	}
}

func (g *game) goesOn() bool { return !g.View().Won() && !g.View().Stuck() }

// isLit reports whether the hint moves a card. A draw lights up the stock, and a redeal the waste.
func (g *game) isLit(s spot) bool {
	return s.pile == g.hint.From && (g.hint.Card == 0 || s.face == g.hint.Card)
}

// play makes the move that a gesture stands for, or says why there is none.
func (g *game) play(m klondike.Move, err error) {
	if err == nil {
		err = g.Play(m)
	}
	var refusal *klondike.MoveError
	switch {
	case errors.As(err, &refusal):
		g.say("No: " + refusal.Why + ".")
	case err != nil:
		g.say(err.Error())
	default:
		g.AutoPlay()
		g.changed()
	}
}

func (g *game) begin(start klondike.State) {
	g.Game = klondike.NewGame(start)
	g.AutoPlay()
	clear(g.table.shownAt[:]) // or the eye could follow a card of the last game to where it now hides
	g.changed()
}

// search runs find off the frame loop, so find must not touch g. The function that it
// returns is run by tick, unless the position has changed or another search has begun.
func (g *game) search(patience time.Duration, find func(context.Context) (show func())) {
	g.stopSearch()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	answer := make(chan func(), 1)
	g.answer, g.stopSearch = answer, cancel
	go func() { answer <- find(ctx) }()
}

func (g *game) newDeal() {
	variant := g.State().Variant()
	g.search(dealPatience, func(ctx context.Context) func() {
		start, _, err := klondike.DealWinnable(ctx, variant, rand.Text())
		if err != nil {
			return func() { g.say("No deal that can be won was found in time. Try again.") }
		}
		return func() { g.begin(start) }
	})
}

func (g *game) askForHint() {
	view := g.View()
	g.search(hintPatience, func(ctx context.Context) func() {
		choices, err := klondike.Choices(ctx, view, klondike.Effort{})
		if len(choices) == 0 { // a deadline alone still leaves the best choices so far
			return func() { g.say(fmt.Sprint("There is no hint: ", err)) }
		}
		return func() {
			g.hint = choices[0].Moves[0]
			g.say(fmt.Sprintf("Hint: %v.", choices[0]))
		}
	})
}

// tally returns the score and the number of moves, on two lines.
func (g *game) tally() string {
	scoring := klondike.StandardScoring()
	if g.State().Variant() == klondike.Vegas() {
		scoring = klondike.VegasScoring()
	}
	return fmt.Sprintf("Score %d\nMoves %d", g.Score(scoring), g.MoveCount())
}
