package deals

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// This file reads the boards that have a line for each pile.

// readTalon reads PySol's board, and the form of it that Klondike-Solver prints:
//
//	Foundations: H-0 C-A D-0 S-0
//	Talon: 5D QS ==> 5C 8S <==
//	: <2H> 4D
//
// The talon is in drawing order. Before an arrow stands the waste, top card first.
func readTalon(b block) (*Board, error) {
	p := piles{line: b[0].at}
	var columns []*line
	talonAt := -1 // how many columns stand before it
	var talon *line
	for _, l := range b.data() {
		switch {
		case l.pile == talonPile:
			talon, talonAt = l, len(columns)
		case l.pile == foundationsPile:
			p.home = append(p.home, cardsOf(l.cards)...)
		case l.pile == wastePile:
			p.waste = append(p.waste, cardsOf(l.cards)...)
		case namesPile(l.label) && l.pile == noPile && strings.Contains(l.label, "stock"):
			return nil, l.fault(errors.New("there is a stock as well as a talon"))
		default:
			columns = append(columns, l)
		}
	}

	// The talon may have been wrapped onto lines that would be too many columns.
	all, arrow := talon.cards, talon.arrow
	for talonAt < len(columns) && columns[talonAt].continues(len(all), len(columns)) {
		if l := columns[talonAt]; l.arrow >= 0 {
			arrow = len(all) + l.arrow
		}
		all = slices.Concat(all, columns[talonAt].cards)
		columns = slices.Delete(columns, talonAt, talonAt+1)
	}
	if arrow > 0 && len(p.waste) > 0 {
		return nil, talon.fault(errors.New("there is a waste before the arrow, and another on a line of its own"))
	}
	arrow = min(max(arrow, 0), len(all))
	p.stock, p.waste = cardsOf(all[arrow:]), append(p.waste, reversed(cardsOf(all[:arrow]))...)

	for i, l := range columns {
		if first := columns[0].number; l.number != first+i && l.number != 0 {
			return nil, l.fault(fmt.Errorf("column %d stands where column %d should", l.number, first+i))
		}
		p.columns = append(p.columns, l.cards)
	}
	if len(columns) < numColumns && len(all) > stockLen {
		return nil, talon.fault(fmt.Errorf("the talon has %d cards; each column needs a line of its own", len(all)))
	}
	return p.board()
}

// continues reports whether l is more of a talon that has some cards so far, and
// not the first of the columns.
func (l *line) continues(talonLen, columns int) bool {
	return l.pile == noPile && l.label == "" && columns > numColumns && talonLen+len(l.cards) <= stockLen &&
		!slices.ContainsFunc(l.cards, func(m mention) bool { return m.down })
}

// Klondike-Solver numbers its piles thus. The four after the stock are the foundations.
const (
	wasteNumber = 0
	stockNumber = 8
)

func isNumbered(b block) bool {
	return slices.ContainsFunc(b, func(l *line) bool { return l.isData() && l.pile == numberedPile && l.number == stockNumber }) &&
		!slices.ContainsFunc(b, func(l *line) bool { return l.isData() && l.pile == talonPile })
}

// readNumbered reads Klondike-Solver's other board. Each pile is written from its
// top card down, with a minus before each face-down card:
//
//	2: 4D -2H
func readNumbered(b block) (*Board, error) {
	p := piles{line: b[0].at}
	var byNumber [13][]mention
	previous := -1
	for _, l := range b.data() {
		switch {
		case l.pile == numberedPile && l.number <= previous:
			return nil, l.fault(fmt.Errorf("pile %d comes after pile %d", l.number, previous))
		case l.pile == numberedPile:
			previous = l.number
		case l.pile != noPile || l.label != "" || previous < 0:
			return nil, l.fault(errors.New("among numbered piles, this one has no number"))
		}
		byNumber[previous] = append(byNumber[previous], l.cards...) // a line without a number was wrapped
	}
	// Anyone may number eight piles, and write them from the bottom up.
	marked := false
	for _, column := range byNumber[1:stockNumber] {
		p.columns = append(p.columns, reversed(column))
		marked = marked || len(column) > 1 && column[len(column)-1].down
	}
	if !marked && (b[0].number != wasteNumber || previous != len(byNumber)-1 || !areRuns(p.columns)) {
		return nil, b[0].fault(errors.New("the numbered piles have no minus before their face-down cards, so they could be read from either end"))
	}
	p.waste, p.stock = reversed(cardsOf(byNumber[wasteNumber])), cardsOf(byNumber[stockNumber])
	p.home = cardsOf(slices.Concat(byNumber[stockNumber+1:]...))
	return p.board()
}

// areRuns reports whether the face-up cards of each column are built down.
func areRuns(columns [][]mention) bool {
	for _, column := range columns {
		for i := 1; i < len(column); i++ {
			if !column[i-1].down && !column[i].card.FitsOn(column[i-1].card) {
				return false
			}
		}
	}
	return true
}
