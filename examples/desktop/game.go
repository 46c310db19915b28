package main

import (
	"errors"
	"image"
	"strings"

	"github.com/klondike/klondike"
)

// A game is the deal that is being played, and all that the window shows with it.
type game struct {
	*deal
	previous *deal // the deal that was last left, until a move is made in this one
	store    *store
	failure  *error // of the last save, as the window shows it

	table      table
	shown      int   // how many moves the table shows; it follows MoveCount, one move at a time
	shownSince ticks // when the table last showed one more move, or one fewer
	now        ticks

	devices   devices
	hand      hand
	lastClick click

	buttons []button
	menu    *menu           // nil unless it is open
	hint    []klondike.Move // what is left of the hint; its first move is lit
	message string

	answer     chan func() // delivers the result of the running search; nil if there is none
	stopSearch func()

	painter    *painter
	needsPaint bool
}

// tick takes any news from other goroutines, and moves the cards on by one frame.
func (g *game) tick() {
	g.now++
	select {
	case show := <-g.answer:
		g.answer = nil
		show()
	default:
	}
	if failure := g.store.failure.Load(); failure != g.failure {
		g.failure = failure
		g.needsPaint = true
	}
	g.animate()
}

func (g *game) say(message string) {
	g.message = message
	g.needsPaint = true
}

func sentence(words string) string { return strings.ToUpper(words[:1]) + words[1:] + "." }

// changed must follow every change to the Game. It saves, and drops whatever was meant for the old position.
func (g *game) changed() {
	g.store.save(g.deal)
	g.stopSearch()
	g.answer = nil
	g.hand = hand{}
	g.hint = nil
	g.menu = nil
	g.placeButtons()
	switch {
	case g.View().Won():
		g.say("You won!")
	case g.View().Stuck():
		g.say("You are stuck. Undo, restart, or take a new deal.")
	case g.canFinish():
		g.say("The rest plays itself.")
	default:
		g.say("")
	}
}

func (g *game) resize(size image.Point) {
	g.table.size = size
	g.show(g.shown)
	g.placeButtons()
}

func (g *game) goesOn() bool    { return !g.View().Won() && !g.View().Stuck() }
func (g *game) canFinish() bool { return g.State().AutoFinish() != nil }

// play makes the move that a gesture stands for, or says why there is none.
func (g *game) play(m klondike.Move, err error) {
	g.catchUp() // a new move replaces the undone moves, which may still be on show
	if err == nil {
		err = g.Play(m)
	}
	var refusal *klondike.MoveError
	if errors.As(err, &refusal) {
		g.say(sentence(refusal.Why))
		return
	}
	if err != nil {
		g.say(sentence(err.Error()))
		return
	}
	hint, advice := g.hint, g.message
	automatic := g.AutoPlay()
	g.previous = nil
	g.changed()
	// A hint of several moves stays lit to its end, so that the player need not count draws.
	if len(hint) > 1 && hint[0] == m && len(automatic) == 0 {
		g.hint = hint[1:]
		g.say(advice)
	}
}

func (g *game) undo() {
	g.Undo()
	g.changed()
}

func (g *game) redo() {
	g.Redo()
	g.changed()
}

func (g *game) finish() {
	g.catchUp()
	g.AutoFinish()
	g.changed()
}

func (g *game) restart() {
	g.restartedAt = g.MoveCount()
	g.jumpTo(0)
}

// jumpTo goes to the position after some moves, without showing the moves in between.
func (g *game) jumpTo(moves int) {
	if err := g.Seek(moves); err != nil {
		g.say(sentence(err.Error()))
		return
	}
	g.catchUp()
	g.changed()
}

// switchTo puts another deal on the table. The deal that was there stays in the store.
func (g *game) switchTo(d *deal) {
	if g.deal != nil {
		g.store.keep(g.deal)
		switch {
		case g.isTouched():
			g.previous = g.deal
		case d.isTouched():
			g.previous = nil
		default: // after two presses of New, the way back still leads to the game that was played
		}
	}
	g.deal = d
	g.show(d.MoveCount())
	g.changed()
	g.store.tidy()
}

// close waits until the game is on the disk.
func (g *game) close() error {
	g.store.keep(g.deal)
	return g.store.wait()
}

func (g *game) score() klondike.Points {
	if g.View().Variant() == klondike.Vegas() {
		return g.Score(klondike.VegasScoring())
	}
	return g.Score(klondike.StandardScoring())
}
