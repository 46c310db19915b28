package main

import (
	"encoding/csv"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klondike/klondike"
)

// advisedLoss returns the save of a game that could be won, and that advice has lost.
func advisedLoss(t *testing.T) string {
	for seed := 0; ; seed++ {
		start, _, err := klondike.DealWinnable(t.Context(), klondike.Vegas(), strconv.Itoa(seed))
		if err != nil {
			t.Fatal(err)
		}
		g := klondike.NewGame(start)
		for m, _ := g.Hint(t.Context(), klondike.Effort{}); g.Play(m) == nil; {
			m, _ = g.Hint(t.Context(), klondike.Effort{})
		}
		if save, err := json.Marshal(g); err == nil && !g.State().Won() {
			return string(save)
		}
	}
}

func TestRun(t *testing.T) {
	const (
		position   = "draw1 KC/KS/KH/KD/-/-/- - - QCQSQHQD 0"
		lost       = "draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1"
		save       = `{"version":1,"start":"draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0","moves":["draw","draw"],"redo":[]}`
		inProgress = "Foundations: H-Q C-Q D-Q S-Q\nTalon: KD\n: KC\n: KS\n: KH\n:\n:\n:\n:"
	)
	given := func(flag string) map[string]bool { return map[string]bool{flag: true} }
	for _, tt := range []struct {
		options
		args []string
		want string
	}{
		{options{variant: klondike.DrawThree(), seed: "10", given: given("seed")}, nil, "\nunwinnable"},
		{options{}, []string{position}, "winnable in 4 moves"},
		{options{}, strings.Fields(position), "KC:1-f KS:2-f KH:3-f KD:4-f"},
		{options{}, []string{"../../testdata/decks/seed42.pysol.txt"}, "draw1 TH/2H:4D/"},
		{options{variant: klondike.DrawThree(), from: 9, count: 2, given: given("from")}, nil, "draw3\t10\tunwinnable\t"},
		{options{}, []string{strings.Replace(position, "KD", "KH", 1)}, "KH appears twice"},
		{options{variant: klondike.Vegas(), given: given("variant")}, []string{position}, "but -variant is draw3-passes3"},
		{options{}, []string{"missing.txt"}, "open missing.txt"},
		{options{}, []string{"deal.txt", "-variant", "draw3"}, "go before"},
		{options{}, []string{"42"}, "use -seed 42"},
		{options{}, []string{"greenfelt:123"}, "winnable"},
		{options{}, []string{"PySolFC", "#0"}, "out of range"},
		{options{}, []string{inProgress}, "draw1 KC/KS/KH/-/-/-/- KD - QCQSQHQD 0"},
		{options{shortest: true}, []string{position}, "winnable in 4 moves, proved the best"},
		{options{most: true, rate: true}, []string{lost}, "unwinnable; 48 cards can reach the foundations, proved the best"},
		{options{rate: true}, []string{lost}, "difficulty: impossible"},
		{options{shortest: true, rate: true, count: 1, from: 10, variant: klondike.DrawThree(), given: given("from")}, nil, "\t0\ttrue\timpossible\n"},
		{options{shortest: true, timeout: time.Nanosecond, seed: "42", given: given("seed")}, nil, "unknown: the search ran out"},
		{options{}, []string{save}, "review: Move 2, a draw, lost the game. By what you could see, you made 1 mistake."},
		{options{}, []string{`{"seed": "x", "game": ` + save + `}`}, "Before move 2 it could be won"},
		{options{}, []string{strings.Replace(save, ":1,", ":9,", 1)}, "newer"},
		{options{}, []string{save}, "\n  Move 2, a draw, cut your chance from 100% to 0%."},
		{options{}, []string{save}, "Better: play the J♣ to its foundation. This move lost the game."},
		{options{}, []string{advisedLoss(t)}, "lost the game. That was bad luck"},
		{options{most: true, seed: "212", given: given("seed")}, nil, "13 cards can reach the foundations, proved the best"},
		{options{}, []string{"greenfelt.net/klondike?game=777"}, "draw1 7D/KH:AH/"},
		{options{}, []string{"greenfelt.net/klondike3?game=777"}, "such as draw3, with -variant"},
	} {
		var out strings.Builder
		if err := tt.run(tt.args, &out, io.Discard); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), tt.want) {
			t.Errorf("%q: got %s, want %q", tt.args, &out, tt.want)
		}
	}
}

func TestFlagsAreCheckedBeforeAnythingIsPrinted(t *testing.T) {
	for want, o := range map[string]options{
		"-nodes is -1":    {limits: klondike.Limits{Nodes: -1}},
		"-memory is -1":   {limits: klondike.Limits{Memory: -1}},
		"-timeout is -1s": {timeout: -time.Second},
		"no other deal":   {each: "file", given: map[string]bool{"each": true}},
		"not both":        {shortest: true, most: true},
	} {
		var out strings.Builder
		if err := o.run([]string{"greenfelt:1"}, &out, &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v after %q, want %q", err, &out, want)
		}
	}
}

func TestEachLineOfAFileIsSurveyed(t *testing.T) {
	s, err := klondike.Deal(klondike.DrawThree(), "10")
	if err != nil {
		t.Fatal(err)
	}
	deck, err := s.Deck()
	if err != nil {
		t.Fatal(err)
	}
	lines := []string{
		"greenfelt:123", "", deck.String() + " # lost", "no deal", " \t", strings.Repeat(" ", 200_000) + "greenfelt:1",
		"draw1 KC/KS/KH/KD/-/-/- - - QCQSQHQD 0 # won", "# a comment", "// and another",
	}
	for _, ending := range []string{"\n", "\r\n", "\r"} {
		content := strings.Join(lines, ending)
		wide := strings.Join(strings.Split(content, ""), "\x00")
		for _, saved := range []string{content, "\uFEFF" + content + ending, "\xFF\xFE" + wide + "\x00", "\xFE\xFF\x00" + wide} {
			checkSurvey(t, saved, []string{"1 winnable", "3 unwinnable", "7 winnable"},
				"deals.txt, line 4: ", "no deal in it", "deals.txt, line 6: ", "64 KiB", "3 deals in", "2 of 5 lines could not be read")
		}
	}
}

func TestASpreadsheetIsSurveyed(t *testing.T) {
	deck := klondike.NewDeck().Shuffled(klondike.NewAlea("10"))
	digits, _ := deck.Text(klondike.DeckDigits)
	pysol, _ := deck.Text(klondike.DeckPySol)
	for _, comma := range ",;\t" {
		var sheet strings.Builder
		w := csv.NewWriter(&sheet)
		w.Comma = comma
		err := w.WriteAll([][]string{
			{"id", "deal 1", "won/lost"}, {"1", digits, "5"}, {"", "greenfelt:123", `Game #2; "easy", I think`}, {"", "", ""},
			{"3", digits[1:], ""}, {"4", "greenfelt:1", "greenfelt:2"}, {"5", "greenfelt:1", "draw1"}, {"6", pysol, "two\nlines"}, {"7", deck.String(), ""},
		})
		if err != nil {
			t.Fatal(err)
		}
		checkSurvey(t, sheet.String(), []string{"2 unwinnable", "3 winnable", "8 unwinnable", "17 unwinnable"},
			"line 5: ", "155 digits", "line 6: the row holds two", "line 7: the row is for draw1", "3 of 7 lines")
	}
	checkSurvey(t, "1,"+digits+"\n2,greenfelt:123", []string{"1 unwinnable", "2 winnable"})
	checkSurvey(t, "Deal\n"+digits, []string{"2 unwinnable"})
	checkSurvey(t, "id,deal\n1,\"greenfelt:123\n2,greenfelt:123", nil, "line 2: a quote is never closed")
}

func checkSurvey(t *testing.T, content string, wantRows []string, wantNotes ...string) {
	file := filepath.Join(t.TempDir(), "deals.txt")
	if err := os.WriteFile(file, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	var out, notes strings.Builder
	err := options{variant: klondike.DrawThree(), each: file, given: map[string]bool{"each": true}}.run(nil, &out, &notes)
	if (err != nil) != (len(wantNotes) > 0) {
		t.Errorf("got the error %v", err)
	}
	fmt.Fprint(&notes, err)
	var rows []string
	for row := range strings.Lines(out.String()) {
		rows = append(rows, strings.Join(strings.Fields(row)[1:3], " "))
	}
	if !slices.Equal(rows, wantRows) {
		t.Errorf("got the rows %q, want %q", rows, wantRows)
	}
	for _, want := range wantNotes {
		if !strings.Contains(notes.String(), want) {
			t.Errorf("got the notes %q, want %q in them", &notes, want)
		}
	}
}
