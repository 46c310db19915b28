package table

import (
	"context"
	"errors"
	"net/url"
	"slices"
	"strconv"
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

// follow checks that each key is used once, and stands for the same card as in all earlier frames.
func follow(t *testing.T, cards map[int]klondike.Card, frame Frame) {
	t.Helper()
	var keys []int
	for _, p := range frame {
		keys = append(keys, p.Keys...)
		for i, c := range p.Cards {
			if c == nil {
				continue
			}
			if was, seen := cards[p.Keys[i]]; seen && was != c.ID {
				t.Fatalf("key %d was %v, and is %v in the %s", p.Keys[i], was, c.ID, p.Label)
			}
			cards[p.Keys[i]] = c.ID
		}
	}
	if slices.Sort(keys); len(slices.Compact(keys)) != 52 {
		t.Fatalf("the keys are %v", keys)
	}
}

func TestEachMoveHasAFrameInWhichTheCardsKeepTheirKeys(t *testing.T) {
	for _, v := range []klondike.Variant{klondike.Classic(), klondike.Vegas(), klondike.TerritoryReserve()} {
		var table Table
		reply := must(table.Do(Request{Verb: Open, Link: must(deal(t.Context(), v, Winnable, "frames"))}))
		cards, flights := map[int]klondike.Card{}, 0
		do := func(r Request) {
			reply = must(table.Do(r))
			for _, frame := range reply.Frames {
				follow(t, cards, frame)
				flights++
			}
		}
		win := must(klondike.Solve(t.Context(), table.game.State(), klondike.Limits{})).Moves
		for _, m := range win {
			do(Request{Verb: Play, Move: m, Seconds: 100})
		}
		sum, final := 0, reply.Parts[len(reply.Parts)-1]
		points := func(p Part) int {
			return must(strconv.Atoi(strings.NewReplacer("−", "-", "$", "").Replace(p.Points)))
		}
		for _, part := range reply.Parts[:len(reply.Parts)-1] {
			sum += points(part)
		}
		if !reply.Won || sum != points(final) || reply.Score != final.Points {
			t.Errorf("%v: the parts %v do not add up to %s", v, reply.Parts, reply.Score)
		}
		do(Request{Verb: Undo})
		do(Request{Verb: Redo})
		do(Request{Verb: Restart})
		if flights != 2*len(win)+2 {
			t.Errorf("%v: %d flights for a win of %d moves and the way back", v, flights, len(win))
		}
	}
}

func TestFramesShowOnlyWhatHasBeenSeen(t *testing.T) {
	var table Table
	for _, tt := range []struct {
		Request
		up, marked int
	}{
		{Request{Verb: Open, Link: "seed=42"}, 7, 0},
		{Request{Verb: Tap, Card: must(klondike.ParseCard("AS")), AutoPlay: true}, 9, 0},
		{Request{Verb: Show}, 7, 0},
		{Request{Verb: Undo}, 7, 2},
	} {
		frames := must(table.Do(tt.Request)).Frames
		if tt.Verb == Show && table.game.MoveCount() != 2 {
			t.Error("showing a position has moved the game")
		}
		for i, frame := range frames {
			up, marked := 0, 0
			for _, p := range frame {
				up += len(p.Cards) - p.Down
				marked += len(slices.DeleteFunc(p.Cards[:p.Down], func(c *Card) bool { return c == nil }))
			}
			if marked > tt.marked || i == len(frames)-1 && (up != tt.up || marked != tt.marked) {
				t.Errorf("%s, frame %d: %d cards are face up and %d marked", tt.Verb, i, up, marked)
			}
		}
	}
}

func TestErrorsChangeNothingAndSayWhoseTheyAre(t *testing.T) {
	var table Table
	other := must(table.Do(Request{Verb: Open, Link: "seed=1"})).Save
	start := must(table.Do(Request{Verb: Open, Link: "seed=42"})).Start
	for _, tt := range []struct {
		Request
		want    string
		refused bool
	}{
		{Request{Verb: Tap, Card: must(klondike.ParseCard("TH"))}, "10♥", true},
		{Request{Verb: Open, Link: "seed=42", Save: other}, "not a game of this deal", true},
		{Request{Verb: Open, Link: "seed=1&seed=2"}, "exactly one deal", true},
		{Request{Verb: Seek, Moves: 1}, "cannot seek", false},
		{Request{Verb: Play}, "illegal move", false},
		{Request{Verb: "cheat"}, "no verb", false},
	} {
		_, err := table.Do(tt.Request)
		if err == nil || !strings.Contains(err.Error(), tt.want) || errors.As(err, new(Refusal)) != tt.refused || table.game.State() != start {
			t.Errorf("%+v: got %v, want %q", tt.Request, err, tt.want)
		}
	}
}

func TestTheGameFinishesUnaskedOnlyForFree(t *testing.T) {
	for variant, want := range map[string]string{"draw1": "its redeals would cost", "draw2": ""} {
		var table Table
		must(table.Do(Request{Verb: Open, Link: Link("variant=" + variant + "&deal=" + url.QueryEscape(variant+" KS/-/-/-/-/-/- - QCJCKC TCQSKHKD 1"))}))
		reply := must(table.Do(Request{Verb: Tap, Card: must(klondike.ParseCard("KS")), AutoPlay: true}))
		if reply.Ticking || reply.Won != (want == "") || !strings.Contains(reply.Finish, want) {
			t.Errorf("%s: won is %v, and the offer %q", variant, reply.Won, reply.Finish)
		}
	}
}

func TestPastes(t *testing.T) {
	paste := func(text string) (Answer, error) {
		return Search(Question{Topic: Deal, Variant: klondike.Classic(), Source: Paste, Text: text})
	}
	for _, text := range []string{"https://example.com/klondike/#variant=draw3&seed=42", " <http://localhost:8052/index.html#variant=draw3&seed=42>\n", "variant=draw3&seed=42", "(see https://example.com/#variant=draw3&seed=42)."} {
		if got, err := paste(text); got.Link != "variant=draw3&seed=42" || err != nil {
			t.Errorf("%s: got %q, %v", text, got.Link, err)
		}
	}
	_, err := paste("draw3 KC/-/-/-/-/-/- - - QCKSKHKD 0")
	if want := `"draw3 KC/-/-/-/-/-/- - - QCKSKHKD 0": the position is of Draw three, not Classic`; err == nil || !strings.HasSuffix(err.Error(), want) {
		t.Errorf("got %v", err)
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

func TestARefusalGivesTheRule(t *testing.T) {
	var table Table
	must(table.Do(Request{Verb: Open, Link: Link("variant=draw3-passes1&deal=" + url.QueryEscape("draw3-passes1 -/-/JC/9CTC:QH/-/-/- - KHQCKC 8CKSJHKD 0"))}))
	drop := func(c string, to klondike.Pile) Request {
		return Request{Verb: Drop, Card: must(klondike.ParseCard(c)), Pile: to}
	}
	for want, r := range map[string]Request{
		"only a king can go in an empty column":                                     drop("QH", klondike.Column1),
		"the Q♥ cannot go on the J♣: it needs a black king":                         drop("QH", klondike.Column3),
		"a foundation goes up by suit from the ace, so the J♣ must wait for the 9♣": drop("JC", klondike.Foundations),
		"the Q♣ is covered: only the top card can be played":                        drop("QC", klondike.Column1),
		"this game allows only one pass through the stock":                          {Verb: Draw},
	} {
		if _, err := table.Do(r); err == nil || err.Error() != want {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestATapOnABuriedAceSaysThatItIsCovered(t *testing.T) {
	var table Table
	must(table.Do(Request{Verb: Open, Link: "variant=faceup-reserve&seed=2"}))
	buried := 0
	for _, spot := range table.game.Spots(0) {
		if spot.Face.Rank() != klondike.Ace || spot.Lifts > 0 {
			continue
		}
		buried++
		if _, err := table.Do(Request{Verb: Tap, Card: spot.Face}); err == nil || !strings.HasSuffix(err.Error(), "is covered: the cards on it must move first") {
			t.Errorf("%v: got %v", spot.Face, err)
		}
	}
	if buried == 0 {
		t.Error("no ace is buried")
	}
}

func TestOnlyALateSearchForADealIsARefusal(t *testing.T) {
	late, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	if _, err := deal(late, klondike.Classic(), "easy", "1"); !errors.As(err, new(Refusal)) {
		t.Errorf("out of time: got %v", err)
	}
	if _, err := deal(t.Context(), klondike.Variant{Draw: 99}, Winnable, "1"); err == nil || errors.As(err, new(Refusal)) {
		t.Errorf("with a fault: got %v", err)
	}
}
