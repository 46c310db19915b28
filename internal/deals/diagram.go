package deals

import (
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
// Only its place on the line says which pile a card is in.

const cellWidth = 3

var errLayout = errors.New("the diagram has lost its spacing, so it is not clear where this line's cards lie")

var errNoGap = errors.New("it is not clear whether this line of the diagram is the tableau: put back the blank line that ends the tableau, and the + of each face-up card")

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

// A diagram is what has been read of one.
type diagram struct {
	piles
	margin       int  // before the first cell
	count        int  // of the cards that are accounted for
	doubleSpaced bool // so a blank line under the columns' letters need not be an empty tableau
}

func readDiagram(before []*line, header *line, rows []*line) (*Board, error) {
	d := diagram{
		piles:        piles{line: header.at, columns: make([][]mention, numColumns)},
		margin:       strings.IndexAny(header.text, "Ff") - (cellWidth - 1),
		doubleSpaced: header.afterBlank,
	}
	if n := len(before); n > 1 && before[n-2].spells("ABCDE") && before[n-1].isData() {
		if err := d.readTops(before[n-1]); err != nil {
			return nil, err
		}
	}
	if err := d.readRows(rows); err != nil {
		return nil, err
	}
	if d.couldHaveNoTableau(rows) {
		return nil, rows[0].fault(errNoGap)
	}
	if !areRuns(d.columns) {
		return nil, header.fault(errors.New("the face-up cards of a column of the diagram are not a run"))
	}
	return d.board()
}

// cellOf returns the cell of its line that a card stands in, or false if it stands in none.
func (d *diagram) cellOf(m mention) (cell int, ok bool) {
	offset := m.at - 1 - d.margin
	return offset / cellWidth, offset >= 0 && offset%cellWidth == 0 && offset/cellWidth < numColumns
}

func (d *diagram) readTops(l *line) error {
	l.taken = true
	for _, m := range l.cards {
		switch cell, ok := d.cellOf(m); {
		case !ok:
			return l.fault(errLayout)
		case cell == 0:
			d.waste, d.count = append(d.waste, m.card), d.count+1
		default:
			d.home, d.count = append(d.home, m.card), d.count+m.card.Rank()
		}
	}
	return nil
}

// readRows reads the tableau, and then the stock and the waste.
func (d *diagram) readRows(rows []*line) error {
	asDealt, inTableau := d.count == 0 && startAsDealt(rows), true
	for row, l := range rows {
		if d.count >= deckLen || !l.isData() {
			break
		}
		if l.err != nil {
			return l.fault(l.err)
		}
		l.taken, d.count = true, d.count+len(l.cards)
		inTableau = inTableau && d.continuesTableau(row, l)
		for i, m := range l.cards {
			m.down = !m.up
			column, ok := d.cellOf(m)
			if asDealt {
				column, ok = min(row, numColumns-1)+i, true
			}
			switch {
			case !inTableau && m.up && len(d.waste) > 0:
				d.waste = slices.Insert(d.waste, 0, m.card)
			case !inTableau && !m.up:
				d.stock = append(d.stock, m.card)
			case !inTableau || !ok || column >= numColumns || len(d.columns[column]) != row:
				return l.fault(errLayout)
			default:
				d.columns[column] = append(d.columns[column], m)
			}
		}
	}
	return nil
}

// startAsDealt reports whether the first rows have 7, 6, ... 1 cards, and only the
// first of each is face up. Those can lie in just one way, and any further row is
// of column 7. So such a board needs no spacing, as every other does.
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

// continuesTableau reports whether a row that follows the tableau so far is more of it.
// The blank line that ends it may have been lost.
func (d *diagram) continuesTableau(row int, l *line) bool {
	endsFaceDown := func(column []mention) bool { return len(column) > 0 && column[len(column)-1].down }
	anyUp := slices.ContainsFunc(l.cards, isMarkedUp)
	if row == 0 {
		likeWaste := len(d.waste) > 0 && !slices.ContainsFunc(l.cards, func(m mention) bool { return !m.up })
		return !l.afterBlank || anyUp && (d.doubleSpaced || !likeWaste)
	}
	return anyUp && !l.afterBlank || slices.ContainsFunc(d.columns, endsFaceDown)
}

// couldHaveNoTableau reports whether the first row, which was read as the tableau, could as
// well be the stock or the waste, under an empty tableau whose blank line was lost.
func (d *diagram) couldHaveNoTableau(rows []*line) bool {
	if len(d.columns[0]) == 0 {
		return false
	}
	first := rows[0]
	fromTheLeft := !slices.ContainsFunc(d.columns[:len(first.cards)], func(column []mention) bool { return len(column) == 0 })
	asStock := !slices.ContainsFunc(first.cards, isMarkedUp)
	asWaste := len(d.waste) == 1 && len(d.stock) == 0 && len(slices.Concat(d.columns...)) == len(first.cards) && !first.beforeBlank
	return fromTheLeft && (asStock || asWaste)
}

func isMarkedUp(m mention) bool { return m.up }
