package main

import (
	"bufio"
	"bytes"
	"encoding/csv"
	"fmt"
	"io"
	"iter"
	"regexp"
	"slices"
	"strings"

	"github.com/klondike/klondike"
)

// A shape says how a file of deals is read. The zero shape is a list, with a deal or a comment on
// each line. Any other is a table, which has no comments, and has its deals in one column.
type shape struct {
	comma    rune
	column   int      // of the deals
	headings []string // of the columns, if there is a header
	start    int      // the header's line, or 0; anything above the header is a title
}

// A row is a line of a list, or a row of a table, that must hold a deal.
type row struct {
	line   int
	deal   string
	others []cell
	err    error // why it cannot be read
}

type cell struct{ heading, text string }

// The shape of a file is decided by its head: at most so many rows, and so many bytes.
const headRows, longestHead = 100, 1 << 20

// shapeOf decides a file's shape, and leaves the file unread.
func shapeOf(in *bufio.Reader) shape {
	// A pipe may deliver its rows slowly, so the head grows only until it has a deal.
	for {
		_, err := in.Peek(in.Buffered() + 1)
		head, _ := in.Peek(in.Buffered())
		table, list := tableIn(head), shape{}
		if table.comma != 0 && !table.isReallyAList(head) {
			return table
		}
		if deals, _ := list.try(head, table.comma); deals > 0 || err != nil {
			return list
		}
	}
}

// isReallyAList reports whether a list only looks like the table s, because of a comment such as
// "; greenfelt:5". Such a file has no header outside its comments, has a line that is just a deal,
// and has fewer rows without a deal when it is read as a list.
func (s shape) isReallyAList(head []byte) bool {
	header := comment.ReplaceAllString(strings.Join(s.headings, string(s.comma)), "")
	if content.MatchString(header) {
		return false
	}
	listDeals, listOthers := shape{}.try(head, s.comma)
	_, tableOthers := s.try(head, 0)
	return listDeals > 0 && listOthers < tableOthers
}

// try counts the rows of a head that are a deal with no separator beside it, and the others.
func (s shape) try(head []byte, separator rune) (deals, others int) {
	for r := range s.rows(bytes.NewReader(head)) {
		if isDeal(r.deal) && !strings.ContainsRune(comment.ReplaceAllString(r.deal, ""), separator) {
			deals++
		} else {
			others++
		}
		if deals+others == headRows {
			break
		}
	}
	return deals, others
}

// isDeal reports whether a text is a deal or a position, by whatever rules.
func isDeal(text string) bool {
	_, err := parseGame(klondike.Classic(), text)
	return err == nil || isDeck(text)
}

// isDeck reports whether a text is a fresh deal, even one that states other rules.
func isDeck(text string) bool {
	_, err := klondike.ParseDeck(text)
	return err == nil
}

var (
	content  = regexp.MustCompile(`[\pL\d]`)
	comment  = regexp.MustCompile(`^[\s\x{FEFF}]*(;|#|//).*|\s(#|//).*`)
	dealName = regexp.MustCompile(`(?i)^\W*(deal|deck|game|position)s?\W*\d?\W*$`)
	wordy    = regexp.MustCompile(`^[^\d:]*\pL[^\d:]*$`) // so it is no deal with a slip in it
)

// tableIn returns the table in which a deal is one of several cells, or the zero shape. The library
// reads past some words around a deal, so of several separators it takes the one that cuts closest.
func tableIn(head []byte) (table shape) {
	firstLine, shortest := len(head), len(head)
	for _, comma := range "\t;," {
		var above []shape // one for each row that could be the header
		r := newCSV(bytes.NewReader(head), comma)
		for range headRows {
			cells, err := r.Read()
			if err != nil {
				break
			}
			line, _ := r.FieldPos(0)
			column := slices.IndexFunc(cells, isDeal)
			if column < 0 || len(cells) == 1 {
				above = append(above, shape{comma: comma, headings: cells, start: line})
				continue
			}
			found := withHeader(shape{comma: comma, column: column}, above)
			if comma == '\t' && found.start == 0 && strings.Join(cells, "") == cells[column] {
				continue // it may be only an indented line of a list
			}
			if line < firstLine || line == firstLine && len(cells[column]) < shortest {
				table, firstLine, shortest = found, line, len(cells[column])
			}
			break
		}
	}
	return table
}

// withHeader finds a table's header among the rows above its first deal: the row that
// names the deals' column as people mostly do, or else the first that has only words there.
func withHeader(table shape, above []shape) shape {
	for _, name := range []*regexp.Regexp{dealName, wordy} {
		for _, s := range above {
			if name.MatchString(at(s.headings, table.column)) {
				s.column = table.column
				return s
			}
		}
	}
	return table
}

func at(cells []string, i int) string {
	if i >= len(cells) {
		return ""
	}
	return cells[i]
}

func newCSV(in io.Reader, comma rune) *csv.Reader {
	r := csv.NewReader(in)
	r.Comma = comma
	r.FieldsPerRecord = -1
	r.LazyQuotes = true // for a quote that someone has typed, as in 5" card
	r.TrimLeadingSpace = comma != '\t'
	return r
}

// rows returns the rows of a file that are not blank, a heading or a comment.
func (s shape) rows(in io.Reader) iter.Seq[row] {
	if s.comma == 0 {
		return func(yield func(row) bool) { readList(bufio.NewReader(in), yield) }
	}
	return func(yield func(row) bool) { s.readTable(newCSV(in, s.comma), yield) }
}

func readList(in *bufio.Reader, yield func(row) bool) {
	for line, begun, err := 1, false, error(nil); err == nil; line++ {
		r := row{line: line}
		r.deal, err = in.ReadString('\n')
		if err != io.EOF {
			r.err = err
		}
		bare := comment.ReplaceAllString(r.deal, "")
		if r.err == nil && (!content.MatchString(bare) || !begun && dealName.MatchString(bare)) {
			continue
		}
		// The library reads a deal's comment, which may state its draw, but takes no comment after a position.
		if bare != r.deal && !isDeck(r.deal) && isDeal(bare) {
			r.deal = bare
		}
		begun = true
		if !yield(r) {
			return
		}
	}
}

func (s shape) readTable(in *csv.Reader, yield func(row) bool) {
	for r := (row{}); ; {
		cells, err := in.Read()
		if err == io.EOF {
			return
		}
		if err != nil {
			yield(row{line: r.line + 1, err: err})
			return
		}
		r = row{deal: at(cells, s.column)}
		r.line, _ = in.FieldPos(0)
		for i, text := range cells {
			if i != s.column {
				r.others = append(r.others, cell{at(s.headings, i), text})
			}
			if s.holdsRows(text) {
				r.err = fmt.Errorf("a quote is never closed, so the next %d lines were not read", strings.Count(strings.TrimSpace(text), "\n"))
			}
		}
		if (r.err != nil || r.line > s.start && slices.ContainsFunc(cells, content.MatchString)) && !yield(r) {
			return
		}
	}
}

// holdsRows reports whether a cell has swallowed later rows of the table.
func (s shape) holdsRows(cell string) bool {
	return slices.ContainsFunc(strings.Split(cell, "\n")[1:], func(line string) bool {
		return isDeal(at(strings.Split(line, string(s.comma)), s.column))
	})
}
