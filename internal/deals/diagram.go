package deals

import (
	"cmp"
	"errors"
	"slices"
	"strings"
)

// This file reads the diagram that MinimalKlondike prints:
//
//	  A        B  C  D  E
//	 5D       AC              the tops of the waste and of the foundations
//	  F  G  H  I  J  K  L
//	+TH 2H TC 3C 4S 4C 8D     the columns hang down; + is face up
//	   +4D QD 3H 2S TD 2D
//
//	 5C 8S 9H                 the stock, in drawing order
//	+QS                       the rest of the waste, from the top
//
// Pasting adds and loses blank lines, so the reader tries every row as the end of the tableau, and
// keeps the readings that are sound and would print as these rows. Mostly one is left. But under
// an empty stock, a row such as +QS may be the waste or the end of column 1. Only then do the
// blank lines decide, and only if they are undamaged.

const (
	cellWidth = 3
	rowWidth  = cellWidth * numColumns
)

var (
	errLayout = errors.New("the diagram has lost its spacing or the + of a face-up card, so its cards form no sound position")
	errNoGap  = errors.New("it is not clear whether this line of the diagram is the tableau or the waste: " +
		"leave one blank line after the tableau, and no other")
)

// takeDiagrams reads a diagram at each line of the columns' letters.
func (r *reader) takeDiagrams() error {
	for i, l := range r.lines {
		if l.spells("FGHIJKL") {
			if err := r.add(readDiagram(r.lines[:i], l, r.lines[i+1:])); err != nil {
				return err
			}
		}
	}
	return nil
}

func (l *line) spells(letters string) bool {
	return len(l.text) < 80 && strings.EqualFold(strings.Join(strings.Fields(l.text), ""), letters)
}

// A diagram is the lines of one, before it is known where its tableau ends.
type diagram struct {
	tops    piles   // the waste's top card and the foundations
	header  *line   // the letters F to L
	rows    []*line // the tableau, the stock and the rest of the waste
	margin  int     // the characters before the first cell
	spacing int     // the blank lines between any two lines: 0 as printed, and 1 if double-spaced
	asDealt bool    // whether the rows need no spacing; see startAsDealt
}

func readDiagram(before []*line, header *line, after []*line) (*Board, error) {
	d := diagram{header: header, margin: strings.IndexAny(header.text, "Ff") - (cellWidth - 1)}
	d.tops = piles{line: header.at, columns: make([][]mention, numColumns)}
	count := 0
	if n := len(before); n > 1 && before[n-2].spells("ABCDE") && before[n-1].isData() {
		var ok bool
		if count, ok = d.readTops(before[n-1]); !ok {
			return nil, before[n-1].fault(errLayout)
		}
		d.spacing = before[n-2].below.lines
	}
	d.asDealt = count == 0 && startAsDealt(after)
	anywhere := d.tops // every card, for an error that names one which is missing or repeated
	for _, l := range after {
		if count >= deckLen || !l.isData() {
			break
		}
		if l.err != nil {
			return nil, l.fault(l.err)
		}
		l.taken, count = true, count+len(l.cards)
		d.rows, anywhere.stock = append(d.rows, l), append(anywhere.stock, cardsOf(l.cards)...)
	}

	readings := map[int]*piles{} // by the number of rows in the tableau
	for end := range len(d.rows) + 1 {
		if p := d.reading(end); p != nil {
			readings[end] = p
		}
	}
	if len(readings) == 0 {
		_, err := anywhere.board()
		return nil, header.fault(cmp.Or(err, errLayout))
	}
	for end, p := range readings {
		if len(readings) == 1 || d.blankLinesEndAt(end) {
			return p.board()
		}
	}
	return nil, d.rows[len(d.rows)-1].fault(errNoGap)
}

// cellOf returns the cell of its line that a card stands in, or -1 if it stands in none.
func (d *diagram) cellOf(m mention) int {
	offset := m.at - 1 - d.margin
	if offset < 0 || offset >= rowWidth || offset%cellWidth != 0 {
		return -1
	}
	return offset / cellWidth
}

// readTops returns how many cards the line of tops accounts for, or false if it has lost its spacing.
func (d *diagram) readTops(l *line) (count int, ok bool) {
	l.taken = true
	for _, m := range l.cards {
		switch d.cellOf(m) {
		case -1:
			return 0, false
		case 0:
			d.tops.waste, count = append(d.tops.waste, m.card), count+1
		default:
			d.tops.home, count = append(d.tops.home, m.card), count+m.card.Rank()
		}
	}
	return count, true
}

// startAsDealt reports whether the first rows have 7, 6, ... 1 cards, and only the
// first of each is face up. Such rows can lie in just one way, and any further row is
// of column 7. So a fresh deal needs no spacing, as every other diagram does.
func startAsDealt(rows []*line) bool {
	if len(rows) < numColumns {
		return false
	}
	for i, l := range rows[:numColumns] {
		if len(l.cards) != numColumns-i || !l.cards[0].up || slices.ContainsFunc(l.cards[1:], isMarkedUp) {
			return false
		}
	}
	return true
}

func isMarkedUp(m mention) bool { return m.up }

// reading returns the piles if the tableau is the rows before end, or nil if it cannot be.
func (d *diagram) reading(end int) *piles {
	p := d.tops
	p.columns = make([][]mention, numColumns)
	if !d.readTableau(&p, d.rows[:end]) {
		return nil
	}
	rows := d.rows[end:]
	for ; len(rows) > 0 && !slices.ContainsFunc(rows[0].cards, isMarkedUp); rows = rows[1:] {
		p.stock = append(p.stock, cardsOf(rows[0].cards)...)
	}
	// The waste's cards fill one row after another, and lie under a top card.
	var under []mention
	for _, l := range rows {
		for i, m := range l.cards {
			if !m.up || len(p.waste) == 0 || d.cellOf(m) != i || len(under)%numColumns != i {
				return nil
			}
			under = append(under, m)
		}
	}
	p.waste = append(cardsOf(reversed(under)), p.waste...)
	return &p
}

// readTableau fills the columns, and reports whether a game could have them.
func (d *diagram) readTableau(p *piles, rows []*line) bool {
	for row, l := range rows {
		for i, m := range l.cards {
			column := d.cellOf(m)
			if d.asDealt {
				column = min(row, numColumns-1) + i
			}
			m.down = !m.up
			if column < 0 || column >= numColumns || len(p.columns[column]) != row || m.down && row >= column {
				return false
			}
			p.columns[column] = append(p.columns[column], m)
		}
	}
	endsFaceDown := func(column []mention) bool { return len(column) > 0 && column[len(column)-1].down }
	return !slices.ContainsFunc(p.columns, endsFaceDown) && areRuns(p.columns)
}

// blankLinesEndAt reports whether the blank lines are evenly spaced, but for
// the one that is printed after the tableau, which follows so many rows.
func (d *diagram) blankLinesEndAt(end int) bool {
	lines := append([]*line{d.header}, d.rows...)
	// The program prints that line as a row of spaces. If the spaces survive, no other blank line can pass for it.
	anyPadded := slices.ContainsFunc(lines, func(l *line) bool { return l.below.padded })
	for i, l := range lines {
		isLast := i == len(lines)-1
		endsTableau := l.below.lines > 2*d.spacing && l.below.padded == anyPadded
		if endsTableau != (i == end) || !endsTableau && !isLast && l.below.lines != d.spacing {
			return false
		}
	}
	return true
}
