package main

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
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
func converse(t *testing.T, o options, script ...[2]string) {
	t.Helper()
	var typed string
	for _, step := range script {
		typed += step[0] + "\n"
	}
	var out strings.Builder
	if err := o.runCoach(t.Context(), strings.NewReader(typed), &out); err != nil {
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
	o := options{variant: klondike.DrawThree(), file: filepath.Join(t.TempDir(), "game.json")}
	converse(t, o, [][2]string{
		{"10h 4d", "7"},
		{"10h, 4d, 7d, as, 6h, ad, 10s\r", "turn up a card in column 4: [AS:4-f]"},
		{"undo", "nothing to undo"},
		{"", "What does AS:4-f show"},
		{"4d", "4D has already been seen"},
		{"qs", "[AD:6-f]"}, // a slip: it is the KD
		{"7d 1", "7D cannot go on TH"},
		{"help", "fix 7h 8h"},
		{"d", "What does draw show"},
		{"undo", "Stock 24"},
		{"d", "3 cards"},
		{"qs 5d ac", "QS has already been seen"},
		{"fix 2c 3c", "2C has not been typed"},
		{"fix qs kd", "What does draw show"},
		{"qs 5d ac", "Stock 21"},
		{"restart", "kd"},
		{"as", "KD"}, // it is not asked for again
		{"quit", ""},
	}...)

	o.variant = klondike.Classic() // the default, which yields to the file
	converse(t, o, [][2]string{
		{"d", "Waste QS 5D AC"},
		{"fix as 2s", "2 are taken back"},
	}...)

	o.variantGiven = true
	if err := o.runCoach(t.Context(), strings.NewReader(""), io.Discard); err == nil || !strings.Contains(err.Error(), "of variant draw3") {
		t.Errorf("got %v", err)
	}
}

func TestCoachLeavesABadFileAlone(t *testing.T) {
	o := options{file: filepath.Join(t.TempDir(), "game.json")}
	for content, want := range map[string]string{
		`{"opening":`: "unexpected end",
		`{"name": 1}`: "holds no game",
		`{"opening":"draw1 KC/KS/-/-/-/-/- ???? - QCQSQHQD 0","moves":["draw"]}`: "must be 1",
	} {
		must(0, os.WriteFile(o.file, []byte(content), 0o666))
		err := o.runCoach(t.Context(), strings.NewReader("\n"), io.Discard)
		if err == nil || !strings.Contains(err.Error(), want) || string(must(os.ReadFile(o.file))) != content {
			t.Errorf("%s: got %v, want %q", content, err, want)
		}
	}
}

func TestCoachWarnsBeforeAMistake(t *testing.T) {
	o := options{file: filepath.Join(t.TempDir(), "game.json")}
	must(0, os.WriteFile(o.file, []byte(`{"opening":"draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0","moves":["draw"]}`), 0o666))
	converse(t, o, [][2]string{
		{"d", "Careful: draw leaves a chance of 0%, against 100%"},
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

var firstMove = regexp.MustCompile(`: \[([^ \]]+)`)

// Read answers whatever the coach has just asked.
func (p *player) Read(answer []byte) (int, error) {
	heard, before := p.heard.String(), p.game.State()
	p.heard.Reset()
	var shown []klondike.Card
	switch {
	case strings.Contains(heard, "Which cards"):
		for c := klondike.Column1; c <= klondike.Column7; c++ {
			shown = append(shown, before.Top(c))
		}
	case strings.Contains(heard, "What does"):
		r := p.game.Record(p.game.MoveCount() - 1)
		for i := before.Len(klondike.Waste) - r.Cards; r.Move.From == klondike.Stock && i < before.Len(klondike.Waste); i++ {
			shown = append(shown, before.At(klondike.Waste, i))
		}
		if r.TurnedUp.IsValid() {
			shown = append(shown, r.TurnedUp)
		}
	case strings.Contains(heard, "Type restart") && p.tries < 12:
		p.tries++
		p.game.Restart()
		return copy(answer, "restart\n"), nil
	case firstMove.MatchString(heard):
		must(0, p.game.Play(must(klondike.ParseMove(firstMove.FindStringSubmatch(heard)[1]))))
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
		err := options{variant: klondike.Vegas()}.runCoach(t.Context(), p, &p.heard)
		if err != nil || !p.game.State().Won() || !strings.Contains(p.heard.String(), "You won.") {
			t.Errorf("seed %s, after %d tries: %v\n%s", seed, p.tries, err, &p.heard)
		}
		retried += min(p.tries-1, 1)
	}
	if retried == 0 {
		t.Error("no deal was lost at first")
	}
}
