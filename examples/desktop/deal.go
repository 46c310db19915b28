package main

import (
	"time"

	"github.com/klondike/klondike"
)

// A deal is the library's Game, with what the store knows of it.
type deal struct {
	*klondike.Game
	file        string // in the store's folder; empty until the first save
	playedAt    time.Time
	restartedAt int // the MoveCount before the last restart, or zero
}

func newDeal(start klondike.State) *deal {
	d := &deal{Game: klondike.NewGame(start)}
	d.AutoPlay()
	return d
}

// isTouched reports whether the player has made a move, even one that is now undone.
func (d *deal) isTouched() bool {
	for i := range d.HistoryLen() {
		if !d.Record(i).Automatic {
			return true
		}
	}
	return false
}

func (d *deal) isUnfinished() bool { return d.isTouched() && !d.View().Won() }

// includes reports whether d has every move of another game of the same cards.
func (d *deal) includes(other *deal) bool {
	if d.Start() != other.Start() {
		return false
	}
	for i := range other.HistoryLen() {
		if d.Record(i).Move != other.Record(i).Move { // past the end of a history, a Record is zero
			return false
		}
	}
	return true
}
