package coach

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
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

// converse types each answer, and checks that the reply to it has some words.
func converse(t *testing.T, o Options, script ...[2]string) {
	t.Helper()
	var typed string
	for _, step := range script {
		typed += step[0] + "\n"
	}
	var out strings.Builder
	if err := o.Run(t.Context(), strings.NewReader(typed), &out); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(out.String(), "? ")[1:]
	for i, step := range script {
		if i >= len(replies) || !strings.Contains(replies[i], step[1]) {
			t.Fatalf("%q is not answered with %q:\n%s", step[0], step[1], &out)
		}
	}
}

// The deal is that of seed 42.
func TestCoach(t *testing.T) {
	o := Options{Variant: klondike.DrawThree(), File: filepath.Join(t.TempDir(), "game.json")}
	converse(t, o, [][2]string{
		{"10h 4d", "7"},
		{"10h, 4d, 7d, as, 6h, ad, 10s\r", "play the A♠ to its foundation, to turn up a card in column 4"},
		{"undo", "nothing to undo"},
		{"", "Now play the A♠ to its foundation. Which card turns up in column 4"},
		{"4d", "4D has already been seen"},
		{"qs", "play the A♦"}, // a slip: it is the KD
		{"7d 1", "the 7♦ cannot go on the 10♥"},
		{"help", "fix 7h 8h"},
		{"d", "Now draw. Which 3 cards are new, as they lie, the top one first"},
		{"undo", "Stock 24"},
		{"d", "3 cards"},
		{"ac 5d qs", "QS has already been seen"},
		{"fix 2c 3c", "2C has not been typed"},
		{"fix qs kd", "Now draw. Which 3 cards are new, as they lie, the top one first"},
		{"ac 5d qs", "The A♣ is on top."},
		{"restart", "kd"},
		{"as", "KD"}, // it is not asked for again
		{"quit", ""},
	}...)

	o.Variant = klondike.Classic() // the default, which yields to the file
	converse(t, o, [][2]string{
		{"d", "Waste QS 5D AC"},
		{"fix as 2s", "2 are taken back"},
	}...)

	o.VariantGiven = true
	if err := o.Run(t.Context(), strings.NewReader(""), io.Discard); err == nil || !strings.Contains(err.Error(), "of variant draw3") {
		t.Errorf("got %v", err)
	}
}

func TestCoachSaysItsRulesAndJoinsAGameHalfway(t *testing.T) {
	const view = "draw3-passes2 KS/??:JD/-/-/-/-/- ???? QDKD TCQSKHTD 0"
	piles := []string{"vegas", "piles", "ks", "1 jd", "", "0", "", "", "", "10c qs kh 10d", "kd qd", "2"}
	deal := must(klondike.Deal(klondike.Classic(), "42"))
	for want, answers := range map[string][]string{
		view:                 piles,
		deal.View().String(): {deal.View().String()},
		deal.String():        {"paste", must(must(deal.Deck()).Text(klondike.DeckPySol)), "end"},
		must(klondike.ImportState(klondike.DrawThree(), "greenfelt:4")).String(): {"draw3", "greenfelt:4"},
	} {
		var out strings.Builder
		o := Options{Variant: klondike.Classic(), File: filepath.Join(t.TempDir(), "game.json")}
		must(0, o.Run(t.Context(), strings.NewReader(strings.Join(answers, "\n")), &out))
		if got := must(load(o.File)).Opening; got.String() != want || !strings.Contains(out.String(), "The rules are draw1: draw 1 at a time") {
			t.Errorf("%q gives %v, want %s:\n%s", answers, got, want, &out)
		}
	}
}

// This is as the first release of the coach wrote it.
func TestCoachTakesUpAnEarlierFile(t *testing.T) {
	o := Options{File: filepath.Join(t.TempDir(), "game.json")}
	must(0, os.WriteFile(o.File, must(os.ReadFile("testdata/coach.json")), 0o666))
	converse(t, o, [2]string{"restart", "kd"})
}

func TestCoachReadsItsFileAsEditorsSaveIt(t *testing.T) {
	want, clean := must(load("testdata/coach.json")), string(must(os.ReadFile("testdata/coach.json")))
	file := filepath.Join(t.TempDir(), "game.json")
	for _, content := range []string{"\uFEFF" + clean, "\xFF\xFE" + strings.Join(strings.Split(clean, ""), "\x00") + "\x00"} {
		must(0, os.WriteFile(file, []byte(content), 0o666))
		if got, err := load(file); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%.20q: got %v, %v", content, got, err)
		}
	}
}

func TestCoachLeavesABadFileAlone(t *testing.T) {
	o := Options{File: filepath.Join(t.TempDir(), "game.json")}
	for content, want := range map[string]string{
		`{"opening":`: "unexpected end of JSON",
		`{}`:          "holds no game",
		`{"opening":"draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0","mvoes":["draw"]}`:            `unknown key "mvoes"`,
		`{"opening":"draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0","moves":["draw"],"moves":[]}`: "twice",
		`{"opening":"draw1 KC/KS/-/-/-/-/- ???? - QCQSQHQD 0","moves":["draw"]}`:            "must be 1",
	} {
		must(0, os.WriteFile(o.File, []byte(content), 0o666))
		err := o.Run(t.Context(), strings.NewReader("\n"), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(o.File))) != content {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

func TestCoachWarnsBeforeAMistake(t *testing.T) {
	o := Options{File: filepath.Join(t.TempDir(), "game.json")}
	must(0, os.WriteFile(o.File, []byte(`{"opening":"draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0","moves":["draw"]}`), 0o666))
	converse(t, o, [][2]string{
		{"d", "Careful: to draw cuts your chance from 100% to 0%"},
		{"d", "stuck. Type restart"},
		{"undo", "100%"},
	}...)
}

// A player sits at a real game. They follow the coach, and restart when told to.
type player struct {
	t     *testing.T
	game  *klondike.Game
	heard strings.Builder // since the last answer
	typed map[klondike.Card]bool
	tries int
}

// Read answers whatever the coach has just asked.
func (p *player) Read(answer []byte) (int, error) {
	heard, before := p.heard.String(), p.game.State()
	p.heard.Reset()
	var shown []klondike.Card
	switch {
	case strings.Contains(heard, "Which cards are face up"):
		for c := klondike.Column1; c <= klondike.Column7; c++ {
			shown = append(shown, before.Top(c))
		}
	case strings.Contains(heard, "Now "):
		r := p.game.Record(p.game.MoveCount() - 1)
		for i := before.Len(klondike.Waste) - r.Cards; r.Move.From == klondike.Stock && i < before.Len(klondike.Waste); i++ {
			shown = append(shown, before.At(klondike.Waste, i))
		}
		slices.Reverse(shown)
		if r.TurnedUp.IsValid() {
			shown = append(shown, r.TurnedUp)
		}
	case strings.Contains(heard, "Type restart") && p.tries < 12:
		p.tries++
		p.game.Restart()
		return copy(answer, "restart\n"), nil
	case strings.Contains(heard, "Your move") && strings.Count(heard, "Foundations") == 1:
		// The coach knows just what the game's view does, so one Enter plays this advice.
		for _, m := range must(klondike.Advise(p.t.Context(), p.game.View(), klondike.Effort{})).Moves {
			must(0, p.game.Play(m))
		}
	default:
		return 0, fmt.Errorf("the coach said %s", heard)
	}
	for _, c := range shown {
		if p.typed[c] {
			p.t.Errorf("%v is asked for twice", c)
		}
		p.typed[c] = true
	}
	return copy(answer, strings.Trim(fmt.Sprint(shown), "[]")+"\n"), nil
}

func TestCoachLeadsToTheWinOfADealThatItFirstLoses(t *testing.T) {
	retried := 0
	for _, seed := range []string{"1", "2", "5", "6"} {
		p := &player{t: t, game: klondike.NewGame(must(klondike.Deal(klondike.Vegas(), seed))), typed: map[klondike.Card]bool{}, tries: 1}
		err := Options{Variant: klondike.Vegas()}.Run(t.Context(), p, &p.heard)
		if err != nil || !p.game.State().Won() || !strings.Contains(p.heard.String(), "You won.") {
			t.Errorf("seed %s, after %d tries: %v\n%s", seed, p.tries, err, &p.heard)
		}
		retried += min(p.tries-1, 1)
	}
	if retried == 0 {
		t.Error("no deal was lost at first")
	}
}
