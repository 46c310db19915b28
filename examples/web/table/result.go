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
	play
	mark
}

// A play is how far a deal has got.
type play struct {
	stage   stage
	at      Time            // of its win, or else of its latest move; 0 if an opening balance is later
	seconds int64           // of its win; 0 if that is not known
	money   klondike.Points // the most that any try has reached; 0, which is no Vegas score, if there is none
}

// A mark is how an opening balance has counted a deal. It is zero if the balance does not include the deal.
type mark struct {
	counted stage
	banked  klondike.Points
}

// compare is positive if p outranks q: a win outranks any other play, the first win
// outranks a second, and otherwise the later play outranks the earlier.
func (p play) compare(q play) int {
	if p.stage == won && q.stage == won {
		return cmp.Compare(q.at, p.at)
	}
	return cmp.Or(cmp.Compare(p.stage, q.stage), cmp.Compare(p.at, q.at))
}

// join returns the one play for two of the same deal, whatever their order. It has the better
// time of two wins, and of two other plays the more money, which needs no clock.
func (p play) join(q play) play {
	if p.compare(q) < 0 {
		p, q = q, p
	}
	if q.stage == won && q.seconds > 0 {
		p.seconds = min(cmp.Or(p.seconds, q.seconds), q.seconds)
	}
	if p.stage == played && q.money != 0 {
		p.money = max(cmp.Or(p.money, q.money), q.money)
	}
	return p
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
	r = result{play{stage(n[0]), Time(n[1]), n[2], klondike.Points(n[3])}, mark{stage(n[4]), klondike.Points(n[5])}}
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
