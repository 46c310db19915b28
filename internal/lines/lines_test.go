package lines

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

// table reads the loose cards, the anchors, the tops of the foundations and the offered cards.
func table(loose, anchors, tops, offered string) Table {
	t := Table{Loose: reducedtest.Set(loose), Anchors: reducedtest.Set(anchors), Offered: reducedtest.Set(offered)}
	for _, c := range reducedtest.Cards(tops) {
		t.Home |= c.Set() | c.Below()
	}
	return t
}

func locked(t Table) Table {
	t.Locked = true
	return t
}

// spell writes a line as its steps, with a ^ after a card that goes home.
func spell(t *Table, l Sketch) (text string) {
	steps, _ := t.AppendRearranging(nil, l.Moved)
	for _, s := range append(steps, l.Step) {
		text += fmt.Sprint(" ", s.Card, map[reduced.Kind]string{reduced.ToHome: "^"}[s.Kind])
	}
	return text[1:]
}

func TestLifts(t *testing.T) {
	for name, tt := range map[string]struct {
		table Table
		want  []string
	}{
		"a card is fetched to build on":       {table("8H", "9S6D6C", "4C7S6H4D", "5C"), []string{"5C^", "7S 6D"}},
		"no card is fetched if locked":        {locked(table("8H", "9S6D", "4C7S6H4D", "-")), nil},
		"a loose card goes home to make way":  {table("8H", "9S8D", "2C2S7H2D", "-"), []string{"8H^ 8D"}},
		"both ways, so home":                  {table("-", "9S8H", "2C2S7H2D", "-"), []string{"8H^"}},
		"both ways, so on a column if locked": {locked(table("-", "9S8H", "2C2S7H2D", "-")), []string{"8H"}},
		"home later, so on a column now":      {table("7H", "9S8H8C", "2C2S6H2D", "-"), []string{"8H"}},
		"a lift is listed only once":          {table("8H", "9SJDTC", "2C2S7H2D", "-"), []string{"TC"}},
		"a covered card has an open twin":     {table("8H", "9S9C", "2C8S2H2D", "-"), []string{"9S^"}},
	} {
		var got []string
		for _, l := range tt.table.AppendLifts(nil) {
			got = append(got, spell(&tt.table, l))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %q, want %q", name, got, tt.want)
		}
	}
}

func TestSafeCardsAndClimbs(t *testing.T) {
	for name, tt := range map[string]struct {
		table       Table
		safe, climb string
	}{
		"a safe anchor":              {table("-", "3C", "2C2S2H2D", "-"), "3C^", ""},
		"an offer that needs a turn": {table("-", "9C", "2C2S2H2D", "3C"), "", ""},
		"loose cards can go home":    {table("8H7S", "9S", "2C6S7H2D", "-"), "", "7S^ 8H^"},
	} {
		var safe, climb string
		if step, ok := tt.table.Safe(); ok {
			safe = spell(&tt.table, Sketch{Step: step})
		}
		if l, ok := tt.table.Climb(); ok {
			climb = spell(&tt.table, l)
		}
		if safe != tt.safe || climb != tt.climb {
			t.Errorf("%s: got %q and %q", name, safe, climb)
		}
	}
}

func TestAnImpossibleRearrangingIsRefused(t *testing.T) {
	tb := table("8H", "9S", "2C2S7H2D", "-")
	if steps, ok := tb.AppendRearranging(nil, cards.Kings); ok {
		t.Errorf("got %v", steps)
	}
}

func TestASpentCardIsNeverFetched(t *testing.T) {
	// The 7S is spent only once both red fives and the 4C are home.
	for tops, want := range map[string]bool{"4C7S5H4D": true, "4C7S5H5D": false} {
		tb := table("8H", "9S", tops, "-")
		if _, ok := tb.AppendRearranging(nil, reducedtest.Set("7S")); ok != want {
			t.Errorf("with %s at home, the 7S can be fetched: %v", tops, ok)
		}
	}
}

// This package and reduced.Generator each apply rules 1, 3 and 4. They may list different
// exits, but whatever one of them leads to must be within reach after some exit of the other.
func TestLiftsLeadWhereTheGeneratorsExitsDo(t *testing.T) {
	rng, rearranged := rand.New(rand.NewPCG(1, 2)), 0
	for range 300 {
		var g reduced.Game
		layout := reducedtest.Endgame(rng, 4+rng.IntN(6))
		layout.Draw = max(layout.Draw, 1) // the generator takes the cards of a reserve as wild
		n := g.Load(&layout)
		for {
			tb := Table{Loose: n.Loose, Anchors: n.Anchors, Home: n.Home, Offered: g.Reachable(&n), Locked: g.Locked}
			var byLines [][]reduced.Step
			for _, l := range tb.AppendLifts(nil) {
				steps, _ := tb.AppendRearranging(nil, l.Moved)
				byLines, rearranged = append(byLines, append(steps, l.Step)), rearranged+min(len(steps), 1)
			}
			got, want := withinReach(&g, n, byLines), withinReach(&g, n, g.EveryExit(n))
			if !maps.Equal(got, want) {
				t.Fatalf("%+v: from %+v the lines are %v, and the exits %v", layout, n, byLines, g.EveryExit(n))
			}
			if len(byLines) == 0 {
				break
			}
			g.Replay(&n, byLines[rng.IntN(len(byLines))]...)
		}
	}
	if rearranged < 100 {
		t.Errorf("only %d lines rearranged cards", rearranged)
	}
}

// withinReach returns the nodes that some exits lead to, with any rearranging afterwards.
func withinReach(g *reduced.Game, from reduced.Node, exits [][]reduced.Step) map[reduced.Node]bool {
	nodes := map[reduced.Node]bool{}
	for _, steps := range exits {
		n := from
		g.Replay(&n, steps...)
		if !g.Locked {
			n = g.Walker().Highest(n) // since a spent card on a column is no better than one at home
		}
		for _, member := range g.Walker().Members(n) {
			nodes[member] = true
		}
	}
	return nodes
}
