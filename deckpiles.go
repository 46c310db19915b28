package klondike

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// This file reads the formats that write a deal as piles: PySol's and Solvitaire's.

// An opening is a deal that was written as piles.
type opening struct {
	stock   []Card // in drawing order
	columns [][]Card
	down    [][]bool // which cards are marked as face down
}

func (o *opening) deck() (d Deck, err error) {
	if len(o.columns) != numColumns {
		return d, fmt.Errorf("there are %d columns, want 7", len(o.columns))
	}
	var count cards.Census
	for i, column := range o.columns {
		for _, c := range column {
			count.Add(c.bits(), "in "+(Column1+Pile(i)).phrase())
		}
	}
	for _, c := range o.stock {
		count.Add(c.bits(), "in the stock")
	}
	if err := count.Check(); err != nil {
		return d, err
	}
	// Marks that are all alike say nothing: the writer left them out, or changed the case.
	marks := slices.Concat(o.down...)
	marked := slices.Contains(marks, true) && slices.Contains(marks, false)
	for i, column := range o.columns {
		if len(column) != i+1 {
			return d, fmt.Errorf("column %d has %d cards, not %[1]d: this is a game in progress", i+1, len(column))
		}
		for row, c := range column {
			if marked && o.down[i][row] != (row < i) {
				return d, fmt.Errorf("%v in column %d faces the wrong way for a deal: this is a game in progress", c, i+1)
			}
			d[dealtAt(i, row)] = c
		}
	}
	copy(d[:], o.stock)
	return d, nil
}

func readPySol(lines []line) (Deck, error) {
	var o opening
	var talons int
	for i, l := range lines {
		label, rest, labelled := strings.Cut(l.input, ":")
		if label = strings.ToLower(strings.TrimSpace(label)); labelled {
			l.input = rest
		}
		// The brackets become a word of their own in front of the card.
		l.input = strings.NewReplacer("<", " < ", ">", " ").Replace(l.input)
		pile, down, err := l.markedCards()
		switch {
		case label == "foundations" || label == "foundation" || label == "waste":
			if strings.ContainsAny(strings.ToUpper(strings.ReplaceAll(rest, "10", "T")), cards.RankLetters) {
				return Deck{}, l.fault(fmt.Errorf("there are cards on the %s: this is a game in progress", label))
			}
		case label == "talon":
			if talons++; talons > 1 {
				err = l.fault(errors.New("a second deal starts here"))
			}
			if o.stock = pile; err != nil {
				return Deck{}, err
			}
		case talons == 0 && len(o.columns) == 0 && (err != nil || len(pile) == 0): // a title
		case err != nil:
			return Deck{}, err
		case talons > 0 && len(o.columns) == 0 && len(o.stock)+len(pile) <= maxTalon && (len(pile) > 1 || len(lines)-i > numColumns):
			o.stock = append(o.stock, pile...) // not column 1, so the talon was wrapped
		default:
			o.columns, o.down = append(o.columns, pile), append(o.down, down)
		}
	}
	return o.deck()
}

// markedCards reads cards, of which those after a "<" are face down.
func (l line) markedCards() (pile []Card, down []bool, err error) {
	hidden := false
	for _, word := range l.words() {
		if word == "<" {
			hidden = true
			continue
		}
		more, err := line{l.number, word}.cards()
		if err != nil {
			return nil, nil, err
		}
		for _, c := range more {
			pile, down, hidden = append(pile, c), append(down, hidden), false
		}
	}
	return pile, down, nil
}

func readSolvitaire(lines []line, start int) (Deck, error) {
	var input strings.Builder
	for _, l := range lines[start:] {
		input.WriteString(l.input + "\n")
	}
	file, err := text.ReadObject(input.String())
	if err != nil {
		return Deck{}, err
	}
	var tableau [][]string
	var stock []string
	if err := cmp.Or(
		text.Take(file, "tableau piles", "a list of lists of cards", &tableau),
		text.Take(file, "stock", "a list of cards", &stock),
	); err != nil {
		return Deck{}, err
	}
	// Any other pile must be empty. A key that is not a pile, such as a name, does no harm.
	for _, key := range file.Keys() {
		value := string(file[key])
		isPile := value[0] == '[' || value[0] == '{' || key == "waste" || strings.HasPrefix(key, "foundation")
		if isPile && value != "null" && strings.Trim(text.WithoutSpace(value), `[]{},"`) != "" {
			return Deck{}, fmt.Errorf("%s is not empty: this is a game in progress, or not Klondike", text.Quote(key))
		}
	}
	var o opening
	for i, words := range append(tableau, stock) {
		var pile []Card
		var down []bool
		for _, word := range words {
			c, err := readCard(strings.TrimSpace(word))
			if err != nil || c == 0 {
				return Deck{}, fmt.Errorf("%s is not a card", text.Quote(word))
			}
			pile, down = append(pile, c), append(down, strings.ContainsAny(word, "cshd"))
		}
		if i < len(tableau) {
			o.columns, o.down = append(o.columns, pile), append(o.down, down)
		} else {
			slices.Reverse(pile)
			o.stock = pile
		}
	}
	return o.deck()
}
