// Package deals reads and writes the deals of other programs, and deals their
// numbered games.
//
// A wrong deal is worse than none, so the reader accounts for every card:
//
//  1. Each line is scanned into its label, its cards with their marks and the
//     gaps between them, and whatever else it has (scan.go).
//  2. The formats that announce themselves take their lines: JSON, a diagram,
//     digits, and the name of a numbered deal.
//  3. The other lines with cards are cut into blocks of 52, and each block must
//     have the shape of labelled piles (labelled.go) or of a plain deck (plain.go).
//  4. A line that is left over must be one that could not be part of a deal, and
//     all that was read must be the same deal.
package deals

import (
	"errors"
	"fmt"
	"slices"
)

// Read returns the one board that some cleaned text holds.
func Read(text string) (*Board, error) {
	r := reader{text: text}
	rest, err := r.takeJSON(text)
	if err != nil {
		return nil, err
	}
	r.lines = scan(rest)
	for _, step := range [...]func() error{r.takeDiagrams, r.takeDigits, r.takeBlocks, r.takeNames} {
		if err := step(); err != nil {
			return nil, r.explain(err)
		}
	}
	b, err := r.agreed()
	if err == nil {
		b.source = &r
	}
	return b, err
}

type reader struct {
	text   string
	lines  []*line
	boards []*Board
}

func (r *reader) add(b *Board, err error) error {
	if err == nil {
		r.boards = append(r.boards, b)
	}
	return err
}

var errHidden = errors.New("the face-down cards are not given, only ## or ??, so the deal is not known")

// explain gives the deeper cause of an error, if the text shows one.
func (r *reader) explain(err error) error {
	if i := slices.IndexFunc(r.lines, func(l *line) bool { return l.hidden }); i >= 0 {
		return r.lines[i].fault(errHidden)
	}
	return err
}

// agreed returns the board that all the text agrees on. A deal may be followed
// by later positions of its game, as solvers print them, and the last one counts.
func (r *reader) agreed() (*Board, error) {
	if len(r.boards) == 0 {
		return nil, r.explain(errors.New("there is no deal in it: want 52 cards, 156 digits, a board as PySol or a solver prints it, " +
			"Solvitaire's JSON, or a name such as greenfelt:123"))
	}
	slices.SortStableFunc(r.boards, func(a, b *Board) int { return a.line - b.line })
	first := r.boards[0]
	chosen := first
	for _, b := range r.boards[1:] {
		// A pass through the stock leads back to the deal, but not to another.
		later := first.isFresh() && b.follows(chosen) && (!b.isFresh() || b.same(first))
		if !later && !b.same(chosen) {
			return nil, fmt.Errorf("it holds two different deals or positions, at lines %d and %d; give one at a time", chosen.line, b.line)
		}
		if later {
			chosen = b
		}
	}
	return chosen, nil
}

// A block is the lines of one deal, from its first to its last. Titles and
// comments among them are there too.
type block []*line

// data returns the lines of b that are piles or hold cards.
func (b block) data() []*line {
	return slices.DeleteFunc(slices.Clone(b), func(l *line) bool { return !l.isData() })
}

// takeBlocks reads all the cards that no other format has taken.
func (r *reader) takeBlocks() error {
	for start, i := 0, 0; i < len(r.lines); i++ {
		if !r.lines[i].isData() {
			continue
		}
		end, err := r.blockEnd(i)
		if err != nil {
			return err
		}
		switch b := block(r.lines[i:end]); {
		case !slices.ContainsFunc(b, func(l *line) bool { return l.isData() && l.count() > 0 }):
			// Only empty piles, such as a heading before JSON.
		case isNumbered(b):
			err = r.add(readNumbered(b))
		case slices.ContainsFunc(b, func(l *line) bool { return l.isData() && l.pile == talonPile }):
			err = r.add(readTalon(b))
		default:
			err = r.add(readPlain(slices.Concat(r.lines[start:i], r.closing(end)), b))
		}
		if err != nil {
			return err
		}
		start, i = end, end-1
	}
	return nil
}

// closing returns the lines from one on, if no cards follow.
func (r *reader) closing(from int) []*line {
	if slices.ContainsFunc(r.lines[from:], func(l *line) bool { return len(l.cards) > 0 || l.taken }) {
		return nil
	}
	return r.lines[from:]
}

// blockEnd returns the end of the block that starts at a line: after 52 cards,
// and the empty piles that follow them. A pile that comes again ends it too.
func (r *reader) blockEnd(start int) (end int, err error) {
	count, seen := 0, map[pileKind]bool{}
	for i := start; i < len(r.lines); i++ {
		l := r.lines[i]
		if !l.isData() {
			continue
		}
		secondTalon := l.pile == talonPile && seen[talonPile]
		if secondTalon || count >= deckLen && !l.isEmptyPileAfter(seen) {
			break
		}
		if l.err != nil {
			return 0, l.fault(l.err)
		}
		count, seen[l.pile], end = count+l.count(), true, i+1
	}
	return end, nil
}

// isEmptyPileAfter reports whether l is an empty pile of the board that has had some kinds of pile.
func (l *line) isEmptyPileAfter(seen map[pileKind]bool) bool {
	switch labelled := seen[talonPile] || seen[foundationsPile]; {
	case l.count() > 0:
		return false
	case l.pile == numberedPile:
		return seen[numberedPile] && l.number > 0
	default:
		return labelled && (l.pile == columnPile || !seen[l.pile])
	}
}
