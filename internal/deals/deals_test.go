package deals

import (
	"strings"
	"testing"
)

func TestScanTellsTitlesFromData(t *testing.T) {
	for text, want := range map[string]struct {
		cards  int
		pile   pileKind
		digits string
		bad    bool
	}{
		"Thanks as always!":             {},
		"Seed: 2d":                      {},
		"Seed: 42":                      {digits: "42"},
		"# AS 2S 3S":                    {},
		"QS 5D AX":                      {cards: 2, bad: true},
		"Deal: Talon: QS ==> 5D <==":    {cards: 2, pile: talonPile},
		"Waste: empty":                  {pile: wastePile},
		"Foundations: H-0 C-A D-10 S-0": {cards: 2, pile: foundationsPile},
		" 3: 7D -QD-TC":                 {cards: 3, pile: numberedPile},
		"> : <2H> 4D // column 2":       {cards: 2, pile: columnPile},
		"Deal #7: QS5DAC":               {cards: 3},
	} {
		if l := scan(text)[0]; len(l.cards) != want.cards || l.pile != want.pile || l.digits != want.digits || (l.err != nil) != want.bad {
			t.Errorf("%q: got %+v", text, l)
		}
	}
}

func TestLooksWrapped(t *testing.T) {
	for _, tt := range []struct {
		sizes []int
		kind  gap
		want  bool
	}{
		{[]int{27, 25}, newLine, true},
		{[]int{24, 24, 4}, newLine, true},
		{[]int{24, 23, 5}, newLine, true},
		{[]int{13, 13, 13, 13}, semicolon, true},
		{[]int{10, 42}, newLine, true},
		{[]int{10, 42}, semicolon, false},
		{[]int{28, 24}, newLine, false},
		{[]int{24, 28}, newLine, false},
		{[]int{14, 14, 12, 12}, newLine, false},
		{[]int{1, 2, 3, 4, 5, 6, 31}, wideSpace, false},
		{[]int{3, 1, 5, 9, 2, 6, 7, 19}, newLine, false}, // a game in progress
	} {
		if got := looksWrapped(tt.sizes, tt.kind); got != tt.want {
			t.Errorf("%v, gap %b: got %v", tt.sizes, tt.kind, got)
		}
	}
}

func TestHeadingsThatSuggestPiles(t *testing.T) {
	deck := Deck(bySuit("CSHD"))
	for text, want := range map[string]bool{
		"Klondike, draw 3 from the stock\n@": true,
		"Tableau first:\n@":                  false,
		"# stock, then the rest\n@":          false,
		"@\n(listed from top to bottom)":     false,
		"@\nTalon:":                          false,
	} {
		if _, err := Read(strings.Replace(text, "@", deck.Plain(), 1)); (err == nil) != want {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func TestTwisterMatchesTheStandard(t *testing.T) {
	keyed := keyedTwister([]uint32{32000})
	if plain, a, b := newTwister(1).next(), keyed.next(), keyed.next(); plain != 1791095845 || a != 1598467916 || b != 3084624151 {
		t.Errorf("got %d, %d and %d", plain, a, b)
	}
}
