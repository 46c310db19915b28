package deals

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/klondike/klondike/internal/cards"
)

// Any 52 cards are some deck, so a plain deck has no shape by which to know it.
// The piles of a deal, read as a deck, would give another deal and no error. So
// a block is a plain deck only if no heading, mark or grouping suggests piles.

// readPlain reads a block as a deck. The titles are the lines around it.
func readPlain(titles []*line, b block) (*Board, error) {
	var all []mention
	pending := gap(0)
	for _, l := range b {
		if l.afterBlank || !l.isData() {
			pending |= blankLine
		}
		if l.isData() && len(l.cards) > 0 {
			first := len(all)
			all = append(all, l.cards...)
			all[first].gap |= pending | newLine
			pending = l.tail
		}
	}
	reason := suggestsPiles(titles, b, all)
	if reason == "" && len(all) > deckLen && len(all)%deckLen == 0 {
		return nil, b[0].fault(fmt.Errorf("there are %d cards, which is more than one deal; give one at a time", len(all)))
	}
	if reason != "" && len(all) > stockLen {
		return nil, b[0].fault(errors.New(reason + ", so this could be read as a deck or as piles, which are different deals; " +
			"write a deck as one plain list, and piles as PySol does, which needs its Talon: label"))
	}
	var count cards.Census
	for i, m := range all {
		count.Add(m.card, fmt.Sprintf("as card %d", i+1))
	}
	if err := count.Check(); err != nil {
		return nil, b[0].fault(fmt.Errorf("there are %d cards: %w", len(all), err))
	}
	deck := Deck(cardsOf(all))
	return deck.board(b[0].at), nil
}

// suggestsPiles says what makes a block look like piles, or returns "".
func suggestsPiles(titles []*line, b block, all []mention) string {
	for _, l := range slices.Concat(titles, b) {
		for _, heading := range l.headings() {
			if namesPile(heading) {
				return fmt.Sprintf("line %d speaks of piles or of an order", l.at)
			}
		}
	}
	for i, l := range b {
		if l.isData() && l.pile != noPile && l.pile != numberedPile || i > 0 && (l.label != "" || !l.isData() && hasLetters(l.text)) {
			return fmt.Sprintf("line %d has a label or a heading among the cards", l.at)
		}
	}
	marked := 0
	for _, m := range all {
		if m.down || m.up {
			marked++
		}
	}
	// Hyphens between all the cards, or a bullet, are no marks.
	if marked > 1 && marked < len(all)-1 {
		return "some cards are marked as face down or up"
	}
	for kind := space; kind <= blankLine; kind <<= 1 {
		if sizes := groups(all, kind); !looksWrapped(sizes, kind) {
			return fmt.Sprintf("the cards are in groups of %v", strings.Trim(fmt.Sprint(sizes[:min(len(sizes), 9)]), "[]"))
		}
	}
	return ""
}

func hasLetters(text string) bool { return strings.ToLower(text) != strings.ToUpper(text) }

// headings returns the words around a line's cards. A comment with cards of its
// own is something that was switched off, and no heading.
func (l *line) headings() []string {
	headings := []string{l.label}
	if !l.isData() && !l.taken {
		headings = append(headings, l.text)
	}
	tokens, _ := tokenize(l.comment)
	if n, _, words := weigh(tokens); n == 0 || n < words {
		headings = append(headings, l.comment)
	}
	return headings
}

// namesPile reports whether a heading speaks of the parts of a deal, or of an
// order that is not the deck's.
func namesPile(heading string) bool {
	words := strings.FieldsFunc(strings.ToLower(heading), func(r rune) bool { return r < 'a' || r > 'z' })
	has := func(names ...string) bool {
		return slices.ContainsFunc(words, func(w string) bool { return slices.Contains(names, strings.TrimSuffix(w, "s")) })
	}
	phrase := strings.Join(words, " ")
	// A sentence may well mention the stock, as in "draw three from the stock".
	const short = 3
	return has("tableau", "column", "pile", "row", "reversed") || strings.Contains(phrase, "top to bottom") || strings.Contains(phrase, "top first") ||
		has("stock", "talon", "waste", "foundation") && (len(words) <= short || has("first", "last", "then"))
}

// groups returns the sizes of the groups into which one kind of gap cuts some cards.
func groups(all []mention, kind gap) (sizes []int) {
	everywhere := kind < newLine
	for i, m := range all {
		if i == 0 || m.gap&kind != 0 {
			sizes = append(sizes, 0)
		} else if m.gap&newLine == 0 {
			everywhere = false
		}
		sizes[len(sizes)-1]++
	}
	if everywhere {
		return nil // it is just what separates the cards
	}
	return sizes
}

// looksWrapped reports whether groups could come from wrapping or tidying a list.
func looksWrapped(sizes []int, kind gap) bool {
	const tableauLen = deckLen - stockLen
	if len(sizes) < 2 {
		return true
	}
	cuts, total := map[int]int{}, 0 // by the cards before them, the groups before them
	for i, size := range sizes {
		total += size
		cuts[total] = i + 1
	}
	equal := func(sizes []int) bool { return len(sizes) > 0 && slices.Min(sizes) == slices.Max(sizes) }
	full, last := sizes[:len(sizes)-1], sizes[len(sizes)-1]
	if equal(full) && last <= full[0] {
		return full[0] != tableauLen
	}
	for _, cut := range [...]int{stockLen, tableauLen} {
		if n := cuts[cut]; n > 0 && n < len(sizes) && equal(sizes[:n]) && equal(sizes[n:]) {
			return false
		}
	}
	for i := range max(len(sizes)-numColumns+1, 0) {
		if seven := sizes[i : i+numColumns]; isStaircase(seven) || isStaircase(reversed(seven)) {
			return false
		}
	}
	switch {
	case len(sizes) > deckLen*2/3:
		return true // a separator that is missing here and there
	case kind&(wideSpace|newLine|blankLine) == 0:
		return false
	}
	// Lines that are filled to a width differ a little, as 10 is wider than 9.
	const slack = 2
	return slices.Max(sizes)-slices.Min(full) <= slack || len(sizes) < numColumns && cuts[stockLen]+cuts[tableauLen] == 0
}

// isStaircase reports whether seven groups have 1 to 7 cards, with the stock
// perhaps joined to the first or the last.
func isStaircase(sizes []int) bool {
	for i, size := range sizes {
		if size != i+1 && size != i+1+stockLen {
			return false
		}
	}
	return true
}
