package table

import (
	"encoding/json"
	"maps"
	"math"
	"reflect"
	"slices"
	"strings"

	"github.com/klondike/klondike"
)

// This file keeps the statistics. No total is stored. There is one result for each deal, and
// every total is worked out from the results, so nothing can be counted twice or left out.

// Stats are the statistics in a storage.
type Stats struct{ Storage Storage }

// A record is all that is kept of one variant. Its header has the name "results:draw3", and
// its pages such names as "results:draw3:K".
type record struct {
	header
	results map[dealID]result
	damaged bool
}

type header struct {
	Broken  Time     `json:"broken"` // when a game was last given up
	Balance *balance `json:"balance,omitempty"`
}

const resultsPrefix = "results:"

func headerName(v klondike.Variant) string          { return resultsPrefix + v.String() }
func pageName(v klondike.Variant, id dealID) string { return headerName(v) + ":" + string(id[:1]) }

func (s Stats) header(v klondike.Variant) (h header, ok bool) {
	text := s.Storage.Get(headerName(v))
	if text != "" && (json.Unmarshal([]byte(text), &h) != nil || h.Balance != nil && !h.Balance.isSound()) {
		return header{}, false
	}
	return h, true
}

func (s Stats) read(v klondike.Variant) record {
	h, ok := s.header(v)
	r := record{h, map[dealID]result{}, !ok || s.Storage.Get(totalsPrefix+v.String()) != "" && !s.hasSoundTotals(v)}
	for _, name := range s.Storage.Names(headerName(v) + ":") {
		p := readPage(s.Storage.Get(name))
		maps.Copy(r.results, p.results)
		r.damaged = r.damaged || len(p.damaged) > 0
	}
	return r
}

// add joins a record to the one that is stored. It reports whether the storage has kept all of it.
func (s Stats) add(v klondike.Variant, r record) (kept bool) {
	pages := map[string]page{}
	for id, theirs := range r.results {
		name := pageName(v, id)
		if pages[name].results == nil {
			pages[name] = readPage(s.Storage.Get(name))
		}
		pages[name].results[id] = pages[name].results[id].join(theirs)
	}
	kept = true
	for name, p := range pages {
		kept = s.Storage.Set(name, p.String()) && kept
	}
	if h, ok := s.header(v); r.header != (header{}) {
		text, err := json.Marshal(header{max(h.Broken, r.Broken), h.Balance.join(r.Balance)})
		kept = ok && err == nil && s.Storage.Set(headerName(v), string(text)) && kept
	}
	return kept
}

// isOpen reports whether a deal is being played: it is not won, and has had a move since the latest win or break.
func (r record) isOpen(deal result) bool {
	latest := r.Broken
	for _, other := range r.results {
		if other.stage == won {
			latest = max(latest, other.at)
		}
	}
	return deal.stage == played && deal.at > latest
}

// A Standing is how a game stands after a move.
type Standing struct {
	Start   klondike.State
	Won     bool
	Money   klondike.Points
	Seconds int64
	Now     Time
}

// Count notes a move. A deal's first move gives up any other deal that is being played, and its first win is final.
func (s Stats) Count(g Standing) {
	v, id := g.Start.Variant(), idOf(g.Start)
	before := readPage(s.Storage.Get(pageName(v, id))).results[id]
	// The later of two results stands, even if the clock has been put back.
	news := record{results: map[dealID]result{id: {stage: played, at: max(g.Now, before.at+1), money: g.Money}}}
	if g.Won {
		news.results[id] = result{stage: won, at: g.Now, seconds: g.Seconds, money: g.Money}
	}
	switch before.stage {
	case won:
		return
	case unplayed:
		r, latest := s.read(v), result{}
		for _, other := range r.results {
			if other.stage == played && other.at > latest.at {
				latest = other
			}
		}
		if r.isOpen(latest) {
			news.Broken = g.Now - 1
		}
	}
	s.add(v, news)
}

// GiveUp ends the streak, if the player leaves a deal that is being played for a new one.
func (s Stats) GiveUp(g Standing) {
	v := g.Start.Variant()
	if r := s.read(v); r.isOpen(r.results[idOf(g.Start)]) {
		s.add(v, record{header: header{Broken: g.Now}})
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
	r, best := s.read(v), int64(math.MaxInt64)
	t := r.Balance.opening(r)
	for _, deal := range r.results {
		if deal.counted == unplayed {
			t.Played++
		}
		if t.Bank += deal.money - deal.banked; deal.stage != won || deal.counted == won {
			continue
		}
		if t.Won, best = t.Won+1, min(best, deal.seconds); deal.at > r.Broken {
			t.Streak++
		}
	}
	if best < math.MaxInt64 {
		t.Best = least(t.Best, &best)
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

// Reset forgets all statistics. A game that goes on is counted afresh.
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
