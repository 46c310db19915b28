package main

import (
	"bufio"
	"encoding/csv"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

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
	checkSurvey(t, "id,deal\n0,greenfelt:123\n1,\"greenfelt:123\n2,greenfelt:123", []string{"2 winnable"}, "line 3: a quote is never closed")
	checkSurvey(t, "deal,note\ngreenfelt:123,\"easy\ngreenfelt:123,\n", nil, "line 2: a quote is never closed, so the next 1 lines")
}

func TestAFileIsAListOrATable(t *testing.T) {
	const won = "greenfelt:123"
	digits, _ := klondike.NewDeck().Shuffled(klondike.NewAlea("10")).Text(klondike.DeckDigits)
	for content, line := range map[string]int{
		"name,deal\nGame #1," + won:                         2,
		";deal\n;" + won:                                    2,
		"#,deal\n#1," + won:                                 2,
		"\uFEFF\"a, b\",deal\n5\" card," + won:              2,
		"My deals,\n,\nDeal,note\n" + won + ",":             4,
		"; greenfelt:5\n;greenfelt:6\n" + won:               3,
		"# first, greenfelt:5\n" + won + " # hard, I think": 2,
		"deal,draw\n" + won + ",3":                          2,
		"deal,rules\n" + won + ",Draw Three":                2,
		"deal,draws,draw\n" + won + ",1,":                   2,
	} {
		checkSurvey(t, content, []string{fmt.Sprint(line, " winnable")})
	}
	for content, want := range map[string]string{
		"deal,draw\n" + won + ",1":            "line 2: the row is for draw1, not draw3",
		"Draw count;Deal\ntwo;" + won:         "line 2: the row is for draw2,",
		"deal,rules\n" + won + ",territory":   "line 2: the row is for draw1-faceup-passes1,",
		"deal,rules\n" + won + ",spider":      "line 2: the row asks for rules that are not known",
		digits + ",vegas":                     "line 1: the row is for draw3-passes3,",
		"\"Klondike, turn 1\"," + digits:      "line 1: the row is for draw1,",
		won + " # draw 1":                     `says "draw 1"`,
		"id,deal\n1,\"" + won + " # draw 1\"": `says "draw 1"`,
	} {
		checkSurvey(t, content, nil, want)
	}
	for _, mistyped := range []string{"greenfeld:1", "greenfelt", "", digits[1:]} {
		checkSurvey(t, "name,deal\nfirst,"+mistyped+"\nsecond,"+won, []string{"3 winnable"}, "line 2: ", "1 of 2 lines")
	}
	checkSurvey(t, "\t"+won+"\n"+won+"\t\n", []string{"1 winnable", "2 winnable"})
	checkSurvey(t, "first,greenfeld 1\nsecond,"+won, []string{"2 winnable"}, "line 1: ")
}

// A writer makes tables at random, and knows which rows are sound.
func TestEveryRowOfATableIsAnsweredOrNamed(t *testing.T) {
	const won = "draw3 KC/KS/KH/KD/-/-/- - - QCQSQHQD 0"
	for seed := range 200 {
		rng := rand.New(rand.NewPCG(uint64(seed), 0))
		pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
		var sheet strings.Builder
		w, order := csv.NewWriter(&sheet), rng.Perm(3)
		w.Comma, w.UseCRLF = rune(pick(",", ";", "\t")[0]), rng.IntN(2) == 0
		write := func(cells ...string) (line int) {
			line = strings.Count(sheet.String(), "\n") + 1
			if err := w.WriteAll([][]string{{cells[order[0]], cells[order[1]], cells[order[2]]}}); err != nil {
				t.Fatal(err)
			}
			return line
		}
		write(pick("deal", "Cards"), pick("note", "#", ""), "draw")
		var answered, named []string
		for rows := 1 + rng.IntN(6); len(answered) == 0 || rows > 0; rows-- {
			deal, draw := pick(won, won, won, won[:20], "oops", ""), pick("3", "3", "", "1")
			note := pick("", "Game #1", "# hard", "; so, so", "a \"good\" one", "two\nlines", "// 7")
			switch line := write(deal, note, draw); {
			case deal == won && draw != "1":
				answered = append(answered, fmt.Sprint(line, " winnable"))
			case deal+note+draw != "":
				named = append(named, fmt.Sprintf("line %d: ", line))
			}
		}
		if len(named) > 0 {
			named = append(named, fmt.Sprintf("%d of %d lines", len(named), len(named)+len(answered)))
		}
		checkSurvey(t, sheet.String(), answered, named...)
	}
}

func TestAPipeIsAnsweredBeforeItEnds(t *testing.T) {
	in, feed := io.Pipe()
	defer in.Close()
	go func() {
		fmt.Fprintln(feed, "name,deal")
		fmt.Fprintln(feed, "first,greenfelt:1")
	}()
	if s := shapeOf(bufio.NewReader(in)); s.comma != ',' || s.column != 1 {
		t.Errorf("got the shape %+v", s)
	}
}

func checkSurvey(t *testing.T, content string, wantRows []string, wantNotes ...string) {
	t.Helper()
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
		t.Errorf("%.300q: got the rows %q, want %q", content, rows, wantRows)
	}
	for _, want := range wantNotes {
		if !strings.Contains(notes.String(), want) {
			t.Errorf("%.300q: got the notes %q, want %q in them", content, &notes, want)
		}
	}
}

func TestTheIntervalOfASurveyAllowsForUndecidedDeals(t *testing.T) {
	var notes strings.Builder
	o := options{variant: klondike.DrawThree(), count: 20, limits: klondike.Limits{Nodes: 1}, given: map[string]bool{"count": true}}
	if err := o.run(nil, io.Discard, &notes); err != nil {
		t.Fatal(err)
	}
	// Wilson's interval for 0 of 20 ends at 16%, and that for 20 of 20 at 100%.
	if got := notes.String(); !strings.Contains(got, "20 undecided") || !strings.Contains(got, "0.00% to 100.00%") {
		t.Errorf("got %q", got)
	}
}
