package table

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"

	"github.com/klondike/klondike"
)

// This file opens the running totals that earlier releases stored. They become an opening
// balance. The saves that they had counted become results that are marked as in the
// balance, so that those deals are not counted again.

const totalsPrefix = "stats:"

// A balance is the totals of a variant at some time.
type balance struct {
	Totals
	At Time `json:"at"`
}

func (b *balance) isSound() bool {
	return min(b.Played, b.Won, b.Streak) >= 0 && (b.Best == nil || *b.Best >= 0)
}

// compare says which of two balances has more games, and so is kept. They cannot be added,
// since one may be an older copy of the other. Either may be nil, which is the least.
func (b *balance) compare(other *balance) int {
	none := &balance{Totals: Totals{Played: -1}} // less than any sound balance
	x, y := cmp.Or(b, none), cmp.Or(other, none)
	return cmp.Or(cmp.Compare(x.Played, y.Played), cmp.Compare(x.Won, y.Won), cmp.Compare(x.At, y.At),
		cmp.Compare(x.Streak, y.Streak), cmp.Compare(x.Bank, y.Bank))
}

// opening returns the totals that a record starts from. Its marked results come to more
// than its balance if they are from several browsers.
func (b *balance) opening(r record) (t Totals) {
	if b == nil {
		b = new(balance)
	}
	marked := markedTotals(r.results)
	if t = b.Totals; marked.Played > t.Played {
		t.Played, t.Bank = marked.Played, marked.Bank
	}
	if t.Won = max(t.Won, marked.Won); r.Broken > b.At {
		t.Streak = 0
	}
	return t
}

func markedTotals(results map[dealID]result) (t Totals) {
	for _, r := range results {
		t.Played, t.Won, t.Bank = t.Played+int64(min(r.counted, played)), t.Won+int64(r.counted/won), t.Bank+r.banked
	}
	return t
}

// runningTotals are as earlier releases stored them.
type runningTotals struct {
	balance
	Unfinished bool // the latest move was in a game that is not won
	Since      Time // of the last reset
}

func (s Stats) runningTotals(v klondike.Variant) (t runningTotals, ok bool) {
	t.Played = -1 // in case it is missing
	err := json.Unmarshal([]byte(s.Storage.Get(totalsPrefix+v.String())), &t)
	return t, err == nil && t.isSound()
}

func (s Stats) hasSoundTotals(v klondike.Variant) bool {
	_, ok := s.runningTotals(v)
	return ok
}

// openBalances turns any running totals into a balance and results. Totals that cannot be read are left as they are.
func (s Stats) openBalances() {
	for _, v := range s.variants() {
		if t, ok := s.runningTotals(v); ok && s.add(v, t.record(s.countedSaves(v, t.Since))) {
			s.Storage.Remove(totalsPrefix + v.String())
		}
	}
}

// countedSaves returns a result for each deal of a variant that has been counted, and saved since some time.
// All of a deal's saves contend for its result, since a file may have brought an older win.
func (s Stats) countedSaves(v klondike.Variant, since Time) map[dealID]result {
	results, recent := map[dealID]result{}, map[dealID]bool{}
	for stored := range savesIn(s.Storage) {
		stage := map[string]stage{"played": played, "won": won}[stored.Counted]
		if stage == unplayed || !stored.Start.IsValid() || stored.Start.Variant() != v {
			continue
		}
		r := result{play{stage: stage, at: stored.When, money: stored.Banked}, mark{stage, stored.Banked}}
		if stage == won && r.banked != 0 {
			r.money = winnings(v) // a win that came from a file was never paid
		}
		id := idOf(stored.Start)
		if r.compare(results[id].play) > 0 {
			results[id] = r
		}
		recent[id] = recent[id] || stored.When >= since
	}
	maps.DeleteFunc(results, func(id dealID, _ result) bool { return !recent[id] })
	return results
}

// record repairs t by the results of the saves that it has counted, and returns them together.
func (t runningTotals) record(saves map[dealID]result) record {
	if t.Won > t.Played {
		// Either a game was won but not counted as played, or one deal was won twice.
		t.Played = max(t.Played, min(t.Won, cmp.Or(markedTotals(saves).Won, t.Won)))
		t.Won = t.Played
	}
	// A save may be from before a reset, and only opened since. So no more are taken than t has room for.
	results, room := map[dealID]result{}, t.Totals
	latestFirst := func(a, b dealID) int { return cmp.Or(cmp.Compare(saves[b].at, saves[a].at), cmp.Compare(a, b)) }
	for _, id := range slices.SortedFunc(maps.Keys(saves), latestFirst) {
		r := saves[id]
		if room.Played == 0 || r.stage == won && room.Won == 0 {
			continue
		}
		room.Played, room.Won, t.At = room.Played-1, room.Won-int64(r.stage/won), max(t.At, r.at)
		if r.stage == played && t.Unfinished {
			t.Unfinished = false // this deal is the one that is being played
		} else {
			r.at = 0
		}
		results[id] = r
	}
	if all := markedTotals(results); room.Played == 0 { // every deal still has its save
		t.Won, t.Bank = all.Won, all.Bank
		if t.Unfinished { // though no deal is: a file has brought its win
			t.Streak++
		}
	}
	t.Streak = min(t.Streak, t.Won)
	return record{header: header{Balance: &t.balance}, results: results}
}
