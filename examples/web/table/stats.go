package table

import (
	"reflect"
	"slices"
	"strings"

	"github.com/klondike/klondike"
)

// This file keeps the statistics. No total is stored. There is one result for each deal, and
// every total is worked out from the results, so nothing can be counted twice or left out.

// Stats are the statistics in a storage.
type Stats struct{ Storage Storage }

// IsWon reports whether a deal has been won since the last reset.
func (s Stats) IsWon(start klondike.State) bool { return s.resultOf(start).stage == won }

// A Standing is the state of a game after a move.
type Standing struct {
	Start   klondike.State
	Link    Link
	Won     bool            // or the rest plays itself
	Money   klondike.Points // the most that the game has reached
	Seconds int64           // on the clock
	Now     Time

	WonBefore bool // in an earlier try, perhaps before a reset
}

// playingName is the key for the deal of the latest move. It saves reading every result at every move.
const playingName = "playing"

// Count notes a move. It gives up any other deal that is being played. A deal's first win is final.
func (s Stats) Count(g Standing) {
	v, id, r := g.Start.Variant(), idOf(g.Start), s.resultOf(g.Start)
	if g.Won {
		s.addDays(g.Link.Day())
	}
	if r.stage == won || r.stage == unplayed && g.WonBefore {
		return
	}
	if s.Storage.Get(playingName) != string(id) {
		s.giveUpOthers(v, id, g.Now-1)
		s.Storage.Set(playingName, string(id))
	}
	now := play{stage: played, at: g.Now, money: g.Money}
	if g.Won {
		now = play{stage: won, at: g.Now, seconds: g.Seconds, money: winnings(v)}
	}
	r.play = r.join(now)
	s.putResults(v, map[dealID]result{id: r})
}

// giveUpOthers ends the streak if any deal but one is being played.
func (s Stats) giveUpOthers(v klondike.Variant, but dealID, now Time) {
	r, latest := s.read(v), result{}
	for id, other := range r.results {
		if id != but && other.stage == played && other.at > latest.at {
			latest = other
		}
	}
	s.giveUp(v, r, latest, now)
}

// GiveUp ends the streak, if the player leaves a deal that is being played for a new one.
func (s Stats) GiveUp(g Standing) {
	v := g.Start.Variant()
	s.giveUp(v, s.read(v), s.resultOf(g.Start), g.Now)
}

func (s Stats) giveUp(v klondike.Variant, r record, deal result, now Time) {
	if r.isOpen(deal) {
		s.putHeader(v, header{max(r.Broken, now), r.Balance})
	}
}

// Totals are what the page shows of a variant.
type Totals struct {
	Played  int64           `json:"played"`
	Won     int64           `json:"won"`
	Streak  int64           `json:"streak"` // wins since a game was last given up
	Best    *int64          `json:"best"`   // seconds; nil if there is none
	Bank    klondike.Points `json:"bank"`
	Damaged bool            `json:"damaged,omitempty"` // a part cannot be read, and is left out
}

// Totals works out a variant's totals.
func (s Stats) Totals(v klondike.Variant) Totals {
	r := s.read(v)
	t := r.Balance.opening(r)
	for _, deal := range r.results {
		t.Bank += deal.money - deal.banked
		if deal.counted == unplayed {
			t.Played++
		}
		if deal.seconds > 0 {
			t.Best = least(t.Best, &deal.seconds)
		}
		if deal.stage == won && deal.counted != won {
			t.Won++
			if deal.at > r.Broken {
				t.Streak++
			}
		}
	}
	t.Played, t.Damaged = max(t.Played, t.Won), r.damaged
	return t
}

// least returns the least of two times, either of which may be missing.
func least(a, b *int64) *int64 {
	if a == nil || b != nil && *b < *a {
		return b
	}
	return a
}

// Reset forgets all statistics, but not the days that were won. A game that goes on is counted afresh.
func (s Stats) Reset() {
	for _, name := range slices.Concat(s.Storage.Names(resultsPrefix), s.Storage.Names(totalsPrefix)) {
		s.Storage.Remove(name)
	}
}

// DropDamaged forgets whatever cannot be read of a variant's statistics.
func (s Stats) DropDamaged(v klondike.Variant) {
	if !s.hasSoundTotals(v) {
		s.Storage.Remove(totalsPrefix + v.String())
	}
	if _, ok := s.header(v); !ok {
		s.Storage.Remove(headerName(v))
	}
	for _, name := range s.Storage.Names(headerName(v) + ":") {
		s.Storage.Set(name, page{results: readPage(s.Storage.Get(name)).results}.String())
	}
}

// A Loading says what a file has brought, by counting variants.
type Loading struct {
	Changed int `json:"changed"` // whose totals have changed
	Damaged int `json:"damaged"` // whose statistics in the file cannot all be read
}

// Load adds the statistics of a file, which any release may have saved.
func (s Stats) Load(f File) (l Loading) {
	theirs := Stats{f}
	theirs.openBalances()
	before := map[klondike.Variant]Totals{}
	for _, v := range slices.Concat(s.variants(), theirs.variants()) {
		before[v] = s.Totals(v)
	}
	for _, v := range theirs.variants() {
		r := theirs.read(v)
		s.add(v, r)
		if r.damaged {
			l.Damaged++
		}
	}
	// After a reset on either side, one side may have a deal's result and the other its best game.
	s.catchUpWith(s.Storage)
	s.catchUpWith(f)
	s.addDays(slices.Concat(theirs.Days(), s.daysOfSaves(f))...)
	s.Storage.Remove(playingName) // the file may have a later move
	for v, was := range before {
		if !reflect.DeepEqual(s.Totals(v), was) {
			l.Changed++
		}
	}
	return l
}

// variants returns the variants that have statistics, in today's form or an earlier one.
func (s Stats) variants() (all []klondike.Variant) {
	for _, name := range slices.Concat(s.Storage.Names(resultsPrefix), s.Storage.Names(totalsPrefix)) {
		if v, err := klondike.ParseVariant(strings.Split(name, ":")[1]); err == nil && !slices.Contains(all, v) {
			all = append(all, v)
		}
	}
	return all
}
