package table

import (
	"slices"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// fly does to the cards of one frame what the page does to its elements.
func fly(t *testing.T, before Frame, after Frame) {
	t.Helper()
	piles, f := make([][]*Card, len(before.Piles)), after.Flight
	for i, p := range before.Piles {
		piles[i] = slices.Clone(p.Cards)
	}
	flying := slices.Clone(piles[f.From.Pile][f.From.Index:][:f.Cards])
	if f.Reversed {
		slices.Reverse(flying)
	}
	piles[f.From.Pile] = slices.Delete(piles[f.From.Pile], f.From.Index, f.From.Index+f.Cards)
	piles[f.To.Pile] = slices.Insert(piles[f.To.Pile], f.To.Index, flying...)
	for i, p := range after.Piles {
		if !slices.EqualFunc(piles[i], p.Cards, func(c, d *Card) bool { return c == nil || d == nil || c.ID == d.ID }) {
			t.Fatalf("flight %+v does not lead to the %s", f, p.Label)
		}
	}
}

func TestFlightsLeadFromFrameToFrame(t *testing.T) {
	for _, v := range []klondike.Variant{klondike.Classic(), klondike.Vegas(), klondike.TerritoryReserve()} {
		var table Table
		reply := must(table.Do(Request{Verb: Open, Link: must(deal(t.Context(), v, Winnable, "frames"))}))
		shown, flights := reply.Frames[0], 0
		do := func(r Request) {
			reply = must(table.Do(r))
			for _, frame := range reply.Frames {
				fly(t, shown, frame)
				shown, flights = frame, flights+1
			}
		}
		win := must(klondike.Solve(t.Context(), table.game.State(), klondike.Limits{})).Moves
		for _, m := range win {
			do(Request{Verb: Play, Move: m, Seconds: 100})
		}
		var sum klondike.Points
		for _, part := range reply.Parts[:len(reply.Parts)-1] {
			sum += part.Points
		}
		if final := reply.Parts[len(reply.Parts)-1]; !reply.Won || sum != final.Points {
			t.Errorf("%v: the parts %v do not add up", v, reply.Parts)
		}
		do(Request{Verb: Undo})
		do(Request{Verb: Redo})
		do(Request{Verb: Restart})
		if flights != 2*len(win)+2 {
			t.Errorf("%v: %d flights for a win of %d moves and the way back", v, flights, len(win))
		}
	}
}

func TestFramesHideWhatIsFaceDown(t *testing.T) {
	shown := 0
	for _, p := range must(new(Table).Do(Request{Verb: Open, Link: "seed=42"})).Frames[0].Piles {
		shown += len(slices.DeleteFunc(p.Cards, func(c *Card) bool { return c == nil }))
	}
	if shown != 7 {
		t.Errorf("a fresh deal shows %d cards", shown)
	}
}

func TestRefusalsChangeNothing(t *testing.T) {
	var table Table
	other := must(table.Do(Request{Verb: Open, Link: "seed=1"})).Save
	start := must(table.Do(Request{Verb: Open, Link: "seed=42"})).View
	for want, r := range map[string]Request{
		"10♥":                     {Verb: Tap, Card: must(klondike.ParseCard("TH"))},
		"cannot seek":             {Verb: Seek, Moves: 1},
		"not a game of this deal": {Verb: Open, Link: "seed=42", Save: other},
		"one seed or one deal":    {Verb: Open, Link: "seed=1&seed=2"},
		"no verb":                 {Verb: "cheat"},
	} {
		if _, err := table.Do(r); err == nil || !strings.Contains(Explain(err), want) || table.game.State().View() != start {
			t.Errorf("%+v: got %v, want %q", r, err, want)
		}
	}
}

func TestLinksGiveThePastedDeal(t *testing.T) {
	want := must(klondike.ImportState(klondike.Vegas(), "pysolfc:11982"))
	for _, paste := range []string{" PySolFC #11982\n", must(must(want.Deck()).Text(klondike.DeckPySol))} {
		link := must(Search(Question{Topic: Deal, Variant: klondike.Vegas(), Source: Paste, Text: paste})).Link
		if got := must(link.deal()); got != want {
			t.Errorf("%s gives %v, want %v", link, got, want)
		}
	}
}
