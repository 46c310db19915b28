package main

import (
	"encoding/csv"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/klondike/klondike"
)

// A dealList reads the rows of a file of deals. A row is a deal, or a spreadsheet's cells, of which one is a deal.
type dealList struct {
	options
	comma rune // what separates the cells, once a row has shown that the file is a table
	begun bool // whether a deal has been read, after which no row is a header
}

var (
	comment = regexp.MustCompile(`^\s*(;|#|//).*|\s(#|//).*`)
	content = regexp.MustCompile(`[\pL\d]`)
	// No column's name starts with a digit, is long, or has the marks of a deal's name or a position.
	data       = regexp.MustCompile(`^\s*\d|.{50}|:\S|/.*/`)
	soleHeader = regexp.MustCompile(`(?i)^\W*(deal|deck|game|position)s?\W*$`)
)

// read returns the deal in a row. For a blank row, a comment or a header it returns the zero State.
func (l *dealList) read(row string) (s klondike.State, err error) {
	defer func() { l.begun = l.begun || s.IsValid() }()
	if s, err = l.deal(row); err == nil {
		return s, nil
	}
	// The library takes a comment after a deal, but not after a position, or alone.
	bare := comment.ReplaceAllString(row, "")
	if l.comma == ';' && strings.HasPrefix(row, ";") {
		bare = row // its first cell is empty
	}
	if !content.MatchString(bare) || !l.begun && soleHeader.MatchString(bare) {
		return klondike.State{}, nil
	}
	if s, err = l.deal(bare); err == nil {
		return s, nil
	}
	if _, notDeck := klondike.ParseDeck(row); notDeck == nil {
		return s, err // the row states other rules
	}
	for _, comma := range "\t;," {
		cells, _ := split(row, comma)
		if len(cells) < 2 {
			continue
		}
		s, cellErr := l.dealAmong(cells)
		switch {
		case s.IsValid():
			l.comma = comma
			return s, cellErr
		case !l.begun && !slices.ContainsFunc(cells, data.MatchString):
			l.comma = comma
			return s, nil
		case comma == l.comma:
			err = cellErr
		}
	}
	return klondike.State{}, err
}

func (l *dealList) deal(text string) (klondike.State, error) {
	g, err := l.parse(text)
	if err != nil {
		return klondike.State{}, err
	}
	return g.State(), nil
}

// dealAmong returns the deal in some cells. If there is none, the error is that of the longest cell.
func (l *dealList) dealAmong(cells []string) (found klondike.State, err error) {
	for _, cell := range cells {
		if s, err := l.deal(cell); err == nil && found.IsValid() && s != found {
			return found, errors.New("the row holds two different deals")
		} else if err == nil {
			found = s
		}
	}
	if !found.IsValid() {
		return l.deal(slices.MaxFunc(cells, func(a, b string) int { return len(a) - len(b) }))
	}
	for _, cell := range cells {
		if v, err := klondike.ParseVariant(cell); err == nil && v.Draw != found.Variant().Draw {
			return found, fmt.Errorf("the row is for %v, not %v: choose it with -variant", v, found.Variant())
		}
	}
	return found, nil
}

// endsInsideQuotes reports whether a cell of a table goes on in the next line.
func (l *dealList) endsInsideQuotes(row string) bool {
	if l.comma == 0 || strings.Count(row, `"`)%2 == 0 {
		return false
	}
	_, err := split(row, l.comma)
	return errors.Is(err, csv.ErrQuote)
}

func split(row string, comma rune) ([]string, error) {
	r := csv.NewReader(strings.NewReader(row))
	r.Comma, r.TrimLeadingSpace = comma, comma != '\t'
	cells, err := r.Read()
	if errors.Is(err, csv.ErrBareQuote) { // which someone has typed, as in 5" card
		return strings.Split(row, string(comma)), nil
	}
	return cells, err
}
