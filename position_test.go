package klondike_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

type record struct {
	Card    Card
	Move    Move
	Variant Variant
	State   State
	View    View
}

func checkJSON(t Failer, want record) {
	t.Helper()
	var got record
	data := must(json.Marshal(want))
	if err := json.Unmarshal(data, &got); err != nil || got != want {
		t.Fatalf("%s came back as %v, %v", data, got, err)
	}
}

func TestNotationRoundTrips(t *testing.T) {
	checkJSON(t, record{Variant: Classic()})
	rapid.Check(t, func(t *rapid.T) {
		s := GenState(t)
		for _, m := range append(s.Legal(), Move{}) {
			checkJSON(t, record{m.Card, m, s.Variant(), s, s.View()})
		}
	})
	for _, m := range everyMove() {
		if got, err := ParseMove(m.String()); m.IsValid() != (err == nil) || err == nil && got != m {
			t.Errorf("%#v came back as %#v, %v", m, got, err)
		}
	}
}

func TestFlags(t *testing.T) {
	var got record
	flags := flag.NewFlagSet("", flag.ContinueOnError)
	flags.TextVar(&got.Variant, "variant", Classic(), "")
	flags.TextVar(&got.State, "state", State{}, "")
	if err := flags.Parse([]string{"-variant", "Vegas", "-state", seed42}); err != nil {
		t.Fatal(err)
	}
	if got.Variant != Vegas() || got.State.String() != seed42 {
		t.Errorf("got %v", got)
	}
}

func TestPresets(t *testing.T) {
	names := strings.Fields("Classic DrawThree vegas TERRITORY territory-reserve TerritoryNoStock")
	want := strings.Fields("draw1 draw3 draw3-passes3 draw1-faceup-passes1 faceup-reserve faceup-nostock")
	for i, v := range Presets() {
		if v.String() != want[i] || must(ParseVariant(names[i])) != v || must(ParseVariant(want[i])) != v {
			t.Errorf("%s is %v, want %s", names[i], v, want[i])
		}
	}
}

func TestParsingIsLenient(t *testing.T) {
	_, fields, _ := strings.Cut(seed42, " ")
	for _, text := range []string{
		strings.ToLower(seed42),
		"\uFEFF \t" + strings.ReplaceAll(seed42, " ", " \r\n ") + "\r\n",
		"DrawThree " + strings.NewReplacer("T", "10", "/", " / ", ":", ": ").Replace(fields),
		strings.NewReplacer("C", "♣", "S", "♠\uFE0F", "H", "♥\uFE0E", "D", "♢", " ", "\u00A0").Replace(seed42),
	} {
		if s, err := ParseState(text); err != nil || s.String() != seed42 {
			t.Errorf("%q: got %v, %v", text, s, err)
		}
	}
	if m, err := ParseMove(" 10♥\uFE0F : W - F\n"); err != nil || m.String() != "TH:w-f" {
		t.Errorf("got %v, %v", m, err)
	}
}

func TestEveryReaderSurvivesPasting(t *testing.T) {
	s := must(ParseState(seed42))
	survives(t, ParseState, s)
	survives(t, ParseView, s.View())
	survives(t, ParseMove, s.Legal()[0])
	survives(t, ParseVariant, Vegas())
	survives(t, ParseCard, s.Top(Column1))
	survives(t, ParseDeck, deck42())
	survives(t, s.View().Command, s.Legal()[0])
}

func survives[T interface {
	comparable
	fmt.Stringer
}](t *testing.T, parser func(string) (T, error), want T) {
	text := want.String()
	for _, pasted := range []string{
		"`" + text + "`", "```" + text + "```", "```\n" + text + "\n```", "```text\r\n" + text + "\r\n```\r\n", "“" + text + "”", "‘" + text + "’", "> " + text,
		strings.ReplaceAll(text, "-", "–"), strings.ReplaceAll(text, " ", "\u202F"), "\u202A" + text + "\u202C\u200F", "\x1b[1;31m" + text[:1] + "\x1b[0m" + text[1:],
	} {
		if got, err := parser(pasted); err != nil || got != want {
			t.Errorf("%q: got %v, %v", pasted, got, err)
		}
	}
}

func TestVariantsAsPeopleWriteThem(t *testing.T) {
	for text, want := range map[string]string{
		"draw 3": "draw3", "draw-3": "draw3", "drawone": "draw1", "Draw Three": "draw3", "draw3 passes3": "draw3-passes3", "vegas-locked": "draw3-passes3-locked",
		"vegas, draw 1": "draw1-passes3", "territory no stock": "faceup-nostock", "face-up reserve": "faceup-reserve", "locked": "draw1-locked",
	} {
		if got, err := ParseVariant(text); err != nil || got.String() != want {
			t.Errorf("%q: got %v, %v, want %s", text, got, err, want)
		}
	}
	if s, err := ParseState(strings.Replace(seed42, "draw3", "draw 3", 1)); err != nil || s.String() != seed42 {
		t.Errorf("got %v, %v", s, err)
	}
	wantError(t, errorOf(ParseVariant)("draw 1 2"), `unknown option "2"`)
	wantError(t, errorOf(ParseVariant)("draw"), "needs a number")
}

func errorOf[T any](parser func(string) (T, error)) func(string) error {
	return func(text string) error {
		_, err := parser(text)
		return err
	}
}

func TestParseErrors(t *testing.T) {
	card, move, variant := errorOf(ParseCard), errorOf(ParseMove), errorOf(ParseVariant)
	state, view := errorOf(ParseState), errorOf(ParseView)
	edit := func(pairs ...string) string { return strings.NewReplacer(pairs...).Replace(seed42) }
	opening := must(ParseState(seed42)).View().String()
	for _, tt := range []struct {
		parse      func(string) error
		text, want string
	}{
		{card, "1H", "want a rank"},
		{card, "7X", "want a suit"},
		{card, "7HH", `unexpected "H" after 7H`},
		{move, "7H", "a card and two piles"},
		{move, "7H:8-1", `unknown pile "8"`},
		{move, "7H:2-w", "no card can be put in the waste"},
		{move, "??:2-3", "names no card"},
		{variant, "draw25", "want draw1 to draw24"},
		{variant, "draw1-passes0", "want passes1 to passes15"},
		{variant, "draw1-draw3", "contradicts an earlier option"},
		{variant, "draw3-reserve", "has no stock"},
		{variant, "spider", `unknown option "spider"`},
		{state, " ", "empty"},
		{state, strings.Repeat(" ", 64<<10) + seed42, "64 KiB"},
		{state, seed42 + " 0", "want 6 fields"},
		{state, edit("TH/", ""), "want 7 columns"},
		{state, edit("TH/", "4D/"), "4D appears twice, in column 1 and in column 2; TH is missing"},
		{state, edit("- - 0", "- 2C 0"), "twice, in the stock and in the foundations"},
		{state, edit("9S3D", ""), "2 cards are missing: 3D 9S"},
		{state, edit(":7D", ":7X"), "column 3: want a suit"},
		{state, edit("TH/2H:4D", "TH4D/2H:"), "column 2 has only face-down cards"},
		{state, edit("TH/2H:4D", "2H:TH/4D"), "column 1 has 1 face-down cards, but may have at most 0"},
		{state, edit("9S3D9CJH", "", ":TS", ":TS9S3D9CJH"), "column 7 has 10 cards beneath its top run"},
		{state, edit("TH/", "-/", "- - 0", "TH - 0"), "the stock and waste hold 25 cards"},
		{state, edit("draw3", "draw3-faceup"), "column 2 has face-down cards, but the variant is faceup"},
		{state, edit("draw3", "nostock"), "variant nostock has no stock"},
		{state, edit("draw3", "reserve", "QS - -", " QS -"), "variant reserve has no waste"},
		{state, edit("draw3", "reserve", " 0", " 1"), "redeals is 1, but variant reserve has no stock"},
		{state, edit(" 0", " 2"), "the count stops at 1"},
		{state, edit("draw3", "vegas", " 0", " 3"), "allows at most 2"},
		{state, edit(" 0", " -1"), "redeals: want a number"},
		{state, opening, "only a view may have"},
		{view, strings.Replace(opening, "TH", "??", 1), "column 1 has ?? for a card that the player has seen"},
		{view, strings.Replace(opening, " 0", " 1", 1), "the stock has ?? for a card that the player has seen"},
		{view, strings.Replace(opening, " ??", " ", 1), "44 cards are written ?? but 45 are not shown"},
	} {
		wantError(t, tt.parse(tt.text), tt.want)
	}
}

func TestMarshalRefusesInvalidValues(t *testing.T) {
	for _, r := range []record{{Card: 1}, {Move: Move{From: Column1}}, {Variant: Variant{Draw: 25}}} {
		_, err := json.Marshal(r)
		wantError(t, err, "klondike: invalid")
	}
}

// fuzzParser checks that whatever parses prints to a text that parses to the
// same value, and passes it on for further checks.
func fuzzParser[T interface {
	comparable
	fmt.Stringer
}](f *testing.F, parser func(string) (T, error), check func(T) bool, seeds ...string) {
	for _, seed := range seeds {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		value, err := parser(text)
		if err != nil {
			return
		}
		if again, err := parser(value.String()); err != nil || again != value || !check(value) {
			t.Fatalf("%q parsed to %v, and that to %v, %v", text, value, again, err)
		}
	})
}

func FuzzParseCard(f *testing.F) {
	fuzzParser(f, ParseCard, func(c Card) bool { return c == NewCard(c.Rank(), c.Suit()) }, "AS", "10♥\uFE0F", "??")
}

func FuzzParseMove(f *testing.F) {
	fuzzParser(f, ParseMove, Move.IsValid, "7H:2-5", "draw", "redeal", "kc:r-f")
}

func FuzzParseVariant(f *testing.F) {
	fuzzParser(f, ParseVariant, Variant.IsValid, "draw3-faceup-passes2-locked", "vegas", "faceup-nostock")
}

func FuzzParseState(f *testing.F) {
	fuzzParser(f, ParseState, func(s State) bool {
		for _, m := range s.Legal() {
			if next := must(s.Apply(m)); must(ParseState(next.String())) != next {
				return false
			}
		}
		return strings.Join(texts(s.Legal()), " ") == strings.Join(texts(model(s).Legal()), " ")
	}, seed42, wonGame, "reserve KS/-/-/QC/QS/KD:JH/QD:KC KHQHJSJD - JCTSTHTD 0", "vegas KSQH/KH/-/-/-/-/- KC KD QCQSJHQD 2")
}

func FuzzParseView(f *testing.F) {
	fuzzParser(f, ParseView, View.IsValid, must(ParseState(seed42)).View().String(), "vegas KSQH/??:KH/-/-/-/-/- KC - QCQSJHQD 2")
}

func FuzzAleaState(f *testing.F) {
	f.Add(must(NewAlea("1").MarshalText()))
	f.Fuzz(func(t *testing.T, text []byte) {
		var a, b Alea
		if a.UnmarshalText(text) == nil && (b.UnmarshalText(must(a.MarshalText())) != nil || a != b) {
			t.Fatalf("%q restored %v, and that %v", text, a, b)
		}
	})
}
