package table

import (
	"encoding/json"
	"iter"

	"github.com/klondike/klondike"
)

// This file reads the page's saved games, so that no result falls short of a game that is kept.
// Earlier releases counted a deal at its latest move, and did not all count an offer to finish as a win.

const (
	gamePrefix   = "game:"
	caughtUpName = "caught-up" // the key that says that the results have been checked against the saves
)

// A save is a deal's entry in storage. static/storage.js writes it.
type save struct {
	try
	Tries []try // that were abandoned
	When  Time
	Won   bool
	Start klondike.State `json:"-"` // zero if the entry is damaged

	// Only an earlier release wrote these.
	Counted string
	Banked  klondike.Points
}

type try struct {
	Game    string
	Seconds float64
}

func savesIn(storage Storage) iter.Seq[save] {
	return func(yield func(save) bool) {
		for _, name := range storage.Names(gamePrefix) {
			if !yield(readSave(storage, name)) {
				return
			}
		}
	}
}

func readSave(storage Storage, name string) save {
	var s save
	var game struct{ Start klondike.State }
	if json.Unmarshal([]byte(storage.Get(name)), &s) == nil && json.Unmarshal([]byte(s.Game), &game) == nil {
		s.Start = game.Start
	}
	return s
}

// Upgrade brings the statistics that any earlier release has stored into today's form.
func (s Stats) Upgrade() {
	s.openBalances()
	// To replay every game takes seconds after a year, so it is done once.
	if len(s.variants()) > 0 && s.Storage.Get(caughtUpName) == "" && s.catchUpWith(s.Storage) {
		s.Storage.Set(caughtUpName, "true")
	}
	s.addDays(s.daysOfSaves(s.Storage)...)
}

// catchUpWith raises each result to the best try of its deal among some saves. It adds no result, since
// a game without one is from before a reset. It reports whether the storage has kept all of its changes.
func (s Stats) catchUpWith(saves Storage) (kept bool) {
	records := map[klondike.Variant]record{}
	for _, v := range s.variants() {
		records[v] = s.read(v)
	}
	kept = true
	for stored := range savesIn(saves) {
		v, id := stored.Start.Variant(), idOf(stored.Start)
		was := records[v].results[id]
		lacksTime := was.stage == won && was.seconds == 0 && was.counted != won
		// A save that is marked as won, of a deal that is not, was won before a reset.
		if !lacksTime && (was.stage != played || stored.Won) {
			continue
		}
		r := was
		for _, t := range append(stored.Tries, stored.try) {
			reached := t.reached()
			switch {
			case reached.stage == won && was.stage == won:
				reached.at = was.at
			case reached.stage == won:
				reached.at = stored.When
			case was.money == 0: // it was played before there was a bank
				continue
			}
			r.play = r.join(reached)
		}
		if r != was {
			records[v].results[id] = r
			kept = s.putResults(v, map[dealID]result{id: r}) && kept
		}
	}
	return kept
}

// reached returns the furthest that a try has got, without the time of day. It is zero if the try is damaged.
func (t try) reached() play {
	var g klondike.Game
	if json.Unmarshal([]byte(t.Game), &g) != nil || !g.Start().IsValid() {
		return play{}
	}
	for g.Restart(); g.Redo(); {
		if g.State().Won() || g.State().AutoFinish() != nil {
			return play{stage: won, seconds: max(int64(t.Seconds), 1), money: winnings(g.Start().Variant())}
		}
	}
	return play{stage: played, money: mostMoney(&g)}
}
