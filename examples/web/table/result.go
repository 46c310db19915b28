package table

import (
	"cmp"
	"crypto/sha256"
	"encoding/base32"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/klondike/klondike"
)

// This file has the one result that is kept for a deal, and its text. docs/web.md has the stored forms.

// A Time counts milliseconds, as Date.now does.
type Time int64

// A dealID names a deal in 50 bits, which is ample for a lifetime of games.
type dealID string

const idLen = 10

func idOf(start klondike.State) dealID {
	sum := sha256.Sum256([]byte(start.String()))
	return dealID(base32.StdEncoding.EncodeToString(sum[:])[:idLen])
}

// A stage is how far a deal has got.
type stage int64

const (
	unplayed stage = iota
	played
	won
)

// A result is what became of a deal, over all its tries.
type result struct {
	stage   stage
	at      Time // of its win, or else of its latest move
	seconds int64
	money   klondike.Points

	// How the deal stands in an opening balance, if it is in one.
	counted stage
	banked  klondike.Points
}

// join returns the one result for two of the same deal. Neither their order nor a repeat
// changes it, which is why files can be loaded in any order, and twice.
func (r result) join(other result) result {
	joined := r
	switch {
	case r.stage == won && other.stage == won:
		joined.at, joined.seconds, joined.money = min(r.at, other.at), min(r.seconds, other.seconds), max(r.money, other.money)
	case cmp.Or(cmp.Compare(r.stage, other.stage), cmp.Compare(r.at, other.at), cmp.Compare(r.money, other.money)) < 0:
		joined = other
	}
	if cmp.Or(cmp.Compare(r.counted, other.counted), cmp.Compare(r.banked, other.banked)) < 0 {
		r = other
	}
	joined.counted, joined.banked = r.counted, r.banked
	return joined
}

// A page holds the results of one variant whose deals' IDs begin with one letter. So a move
// rewrites only a small part of them.
type page struct {
	results map[dealID]result
	damaged []string // lines that cannot be read, which are kept
}

func readPage(text string) page {
	p := page{results: make(map[dealID]result, strings.Count(text, "\n"))}
	for line := range strings.Lines(text) {
		if id, r, ok := readResult(line); ok {
			p.results[id] = r
		} else {
			p.damaged = append(p.damaged, strings.TrimSuffix(line, "\n"))
		}
	}
	return p
}

func readResult(line string) (id dealID, r result, ok bool) {
	fields := strings.Fields(line)
	var n [6]int64 // zeros at the end are left out
	if len(fields) < 2 || len(fields) > 1+len(n) || len(fields[0]) != idLen {
		return "", r, false
	}
	for i, field := range fields[1:] {
		var err error
		if n[i], err = strconv.ParseInt(field, 36, 53); err != nil {
			return "", r, false
		}
	}
	r = result{stage(n[0]), Time(n[1]), n[2], klondike.Points(n[3]), stage(n[4]), klondike.Points(n[5])}
	return dealID(fields[0]), r, played <= r.stage && r.stage <= won && unplayed <= r.counted && r.counted <= r.stage && r.seconds >= 0
}

func (p page) String() string {
	var text []byte
	for _, id := range slices.Sorted(maps.Keys(p.results)) {
		r := p.results[id]
		numbers := []int64{int64(r.stage), int64(r.at), r.seconds, int64(r.money), int64(r.counted), int64(r.banked)}
		for numbers[len(numbers)-1] == 0 {
			numbers = numbers[:len(numbers)-1]
		}
		text = append(text, id...)
		for _, n := range numbers {
			text = strconv.AppendInt(append(text, ' '), n, 36)
		}
		text = append(text, '\n')
	}
	for _, line := range p.damaged {
		text = fmt.Appendln(text, line)
	}
	return string(text)
}
