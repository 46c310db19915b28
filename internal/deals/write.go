package deals

import (
	"fmt"
	"strings"

	"github.com/klondike/klondike/internal/cards"
)

// Plain writes the 52 cards, bottom to top.
func (d *Deck) Plain() string { return join(d[:], " ", cards.Card.String) }

// Digits writes the 156 digits of Klondike-Solver and MinimalKlondike.
func (d *Deck) Digits() string {
	var b []byte
	for _, i := range digitOrder() {
		b = fmt.Appendf(b, "%02d%d", d[i].Rank(), strings.IndexByte(digitSuits, cards.SuitLetters[d[i].Suit()])+1)
	}
	return string(b)
}

// PySol writes a Talon: line and seven columns.
func (d *Deck) PySol() string {
	hidden := func(c cards.Card) string { return "<" + c.String() + ">" }
	return "Talon: " + join(d[:stockLen], " ", cards.Card.String) + "\n" + strings.Join(d.columns(" ", hidden, cards.Card.String), "\n")
}

// Solvitaire writes that program's JSON.
func (d *Deck) Solvitaire() string {
	shown := func(c cards.Card) string { return `"` + strings.Replace(c.String(), "T", "10", 1) + `"` }
	hidden := func(c cards.Card) string {
		word := shown(c)
		suit := len(word) - len(`S"`)
		return word[:suit] + strings.ToLower(word[suit:])
	}
	return fmt.Sprintf("{\n  %q: [\n    [%s]\n  ],\n  \"stock\": [%s]\n}",
		tableauKey, strings.Join(d.columns(", ", hidden, shown), "],\n    ["), join(reversed(d[:stockLen]), ", ", shown))
}

// columns writes each column that d deals, from the bottom up.
func (d *Deck) columns(separator string, hidden, shown func(cards.Card) string) (columns []string) {
	for column := range numColumns {
		var text string
		for row := range column {
			text += hidden(d[DealtAt(column, row)]) + separator
		}
		columns = append(columns, text+shown(d[DealtAt(column, column)]))
	}
	return columns
}

func join(pile []cards.Card, separator string, write func(cards.Card) string) string {
	words := make([]string, len(pile))
	for i, c := range pile {
		words[i] = write(c)
	}
	return strings.Join(words, separator)
}
