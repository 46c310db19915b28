package table

import (
	"cmp"
	"encoding/json"
	"maps"

	"github.com/klondike/klondike"
)

// This file reads, joins and stores all the results of one variant.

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

// join returns the one record for two of the same variant. Neither their order nor a repeat
// changes the totals, which is why files can be loaded in any order, and twice.
//
// The greater balance is kept, and its marks with it. Two plays of a deal are joined by [play.join].
func (r record) join(other record) record {
	order := r.Balance.compare(other.Balance)
	if order < 0 {
		r, other = other, r
	}
	for id, theirs := range other.results {
		// A play that the greater balance has overtaken must not pass for a later one than that balance's own.
		if order != 0 && theirs.counted != unplayed && theirs.at <= r.Balance.At {
			theirs.at = 0
		}
		ours := r.results[id]
		r.results[id] = result{ours.play.join(theirs.play), cmp.Or(ours.mark, theirs.mark)}
	}
	if other.Balance != nil {
		r.Balance.Best = least(r.Balance.Best, other.Balance.Best)
	}
	r.Broken = max(r.Broken, other.Broken)
	return r
}

// add joins a record to the one that is stored. It reports whether the storage has kept all of it.
func (s Stats) add(v klondike.Variant, r record) (kept bool) {
	r = s.read(v).join(r)
	kept = s.putResults(v, r.results)
	return (r.header == header{} || s.putHeader(v, r.header)) && kept
}

// putResults stores some results, in place of any that those deals had.
func (s Stats) putResults(v klondike.Variant, results map[dealID]result) (kept bool) {
	pages := map[string]page{}
	for id, r := range results {
		name := pageName(v, id)
		if pages[name].results == nil {
			pages[name] = readPage(s.Storage.Get(name))
		}
		pages[name].results[id] = r
	}
	kept = true
	for name, p := range pages {
		kept = s.Storage.Set(name, p.String()) && kept
	}
	return kept
}

// putHeader stores a header, unless the stored one is damaged.
func (s Stats) putHeader(v klondike.Variant, h header) (kept bool) {
	_, isSound := s.header(v)
	text, err := json.Marshal(h)
	return isSound && err == nil && s.Storage.Set(headerName(v), string(text))
}

func (s Stats) resultOf(start klondike.State) result {
	id := idOf(start)
	return readPage(s.Storage.Get(pageName(start.Variant(), id))).results[id]
}
