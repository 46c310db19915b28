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
// Pasting adds and loses blank lines, spaces and plus signs. So the reader tries every row as the
// end of the tableau, and keeps the readings that are sound and would print as these rows, cell for
// cell. Mostly one is left. But a last row such as +QS may be the waste or the end of column 1, and
// without its plus it may be the stock too. If the blank lines are evenly spaced but for one gap, the
// tableau ends at that gap. If they are not, and several readings are left, the diagram is refused.

const (
	cellWidth = 3
	rowWidth  = cellWidth * numColumns
)

var (
	errLayout = errors.New("the diagram has lost its spacing or the + of a face-up card, so its cards form no sound position")
	errNoGap  = errors.New("it is not clear where the diagram's tableau ends: leave one blank line after the tableau, and no other")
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
	d.asDealt = count == 0 && startAsDealt(after) && !d.indentsDiffer(after[:numColumns])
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

	var ends []int // the numbers of rows that the tableau could have
	for end := range len(d.rows) + 1 {
		if d.reading(end) != nil {
			ends = append(ends, end)
		}
	}
	if len(ends) == 0 {
		_, err := anywhere.board()
		return nil, header.fault(cmp.Or(err, errLayout))
	}
	end, hasGap := d.gap()
	// A blank line after the last row may only set the diagram off from other text.
	if len(ends) == 1 && (!hasGap || end == len(d.rows) || d.asDealt) {
		end = ends[0]
	} else if !hasGap || !slices.Contains(ends, end) {
		return nil, header.fault(errNoGap)
	}
	if end > 0 && slices.ContainsFunc(d.rows[end-1].cards, isUnmarked) {
		return nil, d.rows[end-1].fault(errLayout)
	}
	return d.reading(end).board()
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

// indentsDiffer reports whether some rows have kept their indents, and those are not a deal's. After
// a move one column to the left, rows that have lost a plus differ from a deal's only in that way.
func (d *diagram) indentsDiffer(rows []*line) bool {
	var cells []int
	for _, l := range rows {
		cells = append(cells, d.cellOf(l.cards[0]))
	}
	kept := slices.Min(cells) == 0 && slices.Max(cells) > 0
	return kept && !slices.Equal(cells, []int{0, 1, 2, 3, 4, 5, 6})
}

func isMarkedUp(m mention) bool { return m.up }
func isUnmarked(m mention) bool { return !m.up }

// reading returns the piles if the tableau is the rows before end, or nil if it cannot be.
func (d *diagram) reading(end int) *piles {
	p := d.tops
	p.columns = make([][]mention, numColumns)
	if !d.readTableau(&p, d.rows[:end]) {
		return nil
	}
	rows := d.rows[end:]
	wasteAt := slices.IndexFunc(rows, func(l *line) bool { return slices.ContainsFunc(l.cards, isMarkedUp) })
	if wasteAt < 0 {
		wasteAt = len(rows)
	}
	stock, stockInPlace := d.readRows(rows[:wasteAt])
	under, underInPlace := d.readRows(rows[wasteAt:]) // the waste, beneath its top card
	if !stockInPlace && !d.asDealt || !underInPlace || slices.ContainsFunc(under, isUnmarked) || len(under) > 0 && len(p.waste) == 0 {
		return nil
	}
	p.stock = cardsOf(stock)
	p.waste = append(cardsOf(reversed(under)), p.waste...)
	return &p
}

// readRows returns the cards of the stock or the waste, and whether they fill one row after another from the left.
func (d *diagram) readRows(rows []*line) (pile []mention, inPlace bool) {
	inPlace = true
	for _, l := range rows {
		for i, m := range l.cards {
			inPlace = inPlace && d.cellOf(m) == i && len(pile)%numColumns == i
			pile = append(pile, m)
		}
	}
	return pile, inPlace
}

// readTableau fills the columns, and reports whether a game could have them. It takes the last row
// to be face up even without plus signs, so that a row which has lost them cannot pass for the stock.
func (d *diagram) readTableau(p *piles, rows []*line) bool {
	for row, l := range rows {
		for i, m := range l.cards {
			column := d.cellOf(m)
			if d.asDealt {
				column = min(row, numColumns-1) + i
			}
			m.down = !m.up && row < len(rows)-1
			if column < 0 || column >= numColumns || len(p.columns[column]) != row || m.down && row >= column {
				return false
			}
			p.columns[column] = append(p.columns[column], m)
		}
	}
	endsFaceDown := func(column []mention) bool { return len(column) > 0 && column[len(column)-1].down }
	return !slices.ContainsFunc(p.columns, endsFaceDown) && areRuns(p.columns)
}

// gap returns how many rows lie above the one gap among the blank lines, if there is just one.
func (d *diagram) gap() (end int, found bool) {
	for end := range len(d.rows) + 1 {
		if d.blankLinesEndAt(end) {
			return end, true
		}
	}
	return 0, false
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
