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

// A Standing is how a game stands after a move.
type Standing struct {
	Start   klondike.State
	Link    Link
	Won     bool // or the rest plays itself
	Money   klondike.Points
	Seconds int64 // of a win; 0 while the rest has still to play itself
	Now     Time

	WonBefore  bool // in an earlier try, perhaps before a reset
	Unreadable bool // the deal's own save cannot be read, so this is not the game that its result is of
}

// Count notes a move. A deal's first move gives up any other deal that is being played, and its first win is final.
func (s Stats) Count(g Standing) {
	v, r := g.Start.Variant(), s.resultOf(g.Start)
	if g.Won {
		s.addDays(g.Link.day())
	}
	switch {
	case r.stage == unplayed && g.WonBefore, r.stage == played && g.Unreadable && !g.Won:
		return
	case r.stage == unplayed:
		s.giveUpAny(v, g.Now-1)
	}
	switch {
	case r.stage == won && g.Won && r.seconds == 0 && r.counted != won:
		r.seconds = g.Seconds // the rest has now played itself
	case r.stage == won:
		return
	case g.Won:
		r.play = play{stage: won, at: g.Now, seconds: g.Seconds, money: winnings(v)}
	default:
		// The later of two plays stands, even if the clock has been put back.
		r.play = play{stage: played, at: max(g.Now, r.at+1), money: g.Money}
	}
	s.putResults(v, map[dealID]result{idOf(g.Start): r})
}

// giveUpAny ends the streak if some deal is being played.
func (s Stats) giveUpAny(v klondike.Variant, now Time) {
	r, latest := s.read(v), result{}
	for _, other := range r.results {
		if other.stage == played && other.at > latest.at {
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
	theirs.Upgrade()
	s.addDays(theirs.Days()...)
	for _, v := range theirs.variants() {
		before, r := s.Totals(v), theirs.read(v)
		if s.add(v, r); !reflect.DeepEqual(s.Totals(v), before) {
			l.Changed++
		}
		if r.damaged {
			l.Damaged++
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
