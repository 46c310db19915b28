package klondike_test

import (
	"encoding/json"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestAChoiceNamesTheCardThatItStartsWith(t *testing.T) {
	for advised, want := range map[string]string{
		"draw draw 7D:f-3 6C:w-3":                    "draw until the 6♣, and then bring the 7♦ down to column 3, so that the 6♣ can go to column 3",
		"8S:1-5 KC:w-1":                              "move the 8♠ to column 5, to empty column 1 for the K♣",
		"QH:5-6 JS:2-6!":                             "move the Q♥ to column 6, so that the J♠ can move and turn up a card in column 2",
		"5H:1-f 6H:2-f":                              "play the 5♥ to its foundation, so that the 6♥ can go to its foundation",
		"draw draw 9H:w-7":                           "draw until the 9♥, for column 7",
		"draw redeal draw 9H:w-7":                    "draw until the 9♥, for column 7; it takes a redeal",
		"redeal draw 9H:w-7 draw redeal draw 8S:w-7": "draw until the 9♥, for column 7; it takes 2 redeals",
		"AS:4-f!":                                    "play the A♠ to its foundation, to turn up a card in column 4",
		"9D:4-1 8D:4-f 9D:1-f":                       "move the 9♦ to column 1, so that the 8♦ can go to its foundation",
		"3C:f-3 2D:6-3 AD:6-f 2D:3-f 3C:3-f":         "bring the 3♣ down to column 3, so that the A♦ can go to its foundation; this is part of a long manoeuvre, with 5 moves to go",
		"TC:r-1":                                     "play the 10♣ to column 1",
	} {
		moves := parseMoves(strings.TrimSuffix(advised, "!"))
		last := moves[len(moves)-1]
		c := Choice{Moves: moves, Purpose: PurposeBuild, Card: last.Card, Pile: last.To}
		if strings.HasSuffix(advised, "!") {
			c.Purpose, c.Pile = PurposeTurnUp, last.From
		}
		if c.String() != want {
			t.Errorf("%s: got %q", advised, c)
		}
	}
}

func TestAHintSaysTheSameAfterJSON(t *testing.T) {
	for view, want := range map[string]string{
		"draw3 JS/??:7D6S/????:7H/????:9D/????????:JH/??????????:4H3C2D/????:9H ???????????????????????????????????? 3H8HQCKD6DAC ASAH 0": "leave the A♣, since taking it would change what the later draws offer",
		"draw3 KSQHJCTD9S8D7C6D5C4D3C/8H/KH/KDQCJDTS9H8S7H6C5D4C3D2C/QS/????:TC9D8C7D/KCQD 9C JHTH 7S6H2D 1":                              "this is part of a long manoeuvre",
	} {
		var back Choice
		hint := MustChoices(must(ParseView(view)), Effort{})[0]
		must(0, json.Unmarshal(must(json.Marshal(hint)), &back))
		if !strings.Contains(hint.String(), want) || back.String() != hint.String() {
			t.Errorf("got %q, and after JSON %q; want it to say %q", hint, back, want)
		}
	}
}
