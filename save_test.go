package klondike_test

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
	"github.com/klondike/klondike/internal/testsize"
)

func saveV1() []byte { return bytes.TrimSpace(must(os.ReadFile("testdata/save-v1.json"))) }

// This file must load in every release. Never change it.
func TestVersion1SaveLoads(t *testing.T) {
	var g Game
	if err := json.Unmarshal(saveV1(), &g); err != nil {
		t.Fatal(err)
	}
	if g.Start().String() != seed42 || len(g.Moves()) != 20 || g.Score(StandardScoring()) != 90 {
		t.Errorf("got %v after %v, scoring %d", g.State(), g.Moves(), g.Score(StandardScoring()))
	}
	if again := must(json.Marshal(g)); !bytes.Equal(again, saveV1()) {
		t.Errorf("saved again as %s", again)
	}
	for _, want := range []int{21, 22, 24, 27} {
		if !g.Redo() || len(g.Moves()) != want {
			t.Errorf("redid to %d moves, want %d", len(g.Moves()), want)
		}
	}
}

// This file must load in every release too.
func TestVersion2SaveLoads(t *testing.T) {
	var g Game
	saved := bytes.TrimSpace(must(os.ReadFile("testdata/save-v2.json")))
	must(0, json.Unmarshal(saved, &g))
	const want = "draw3 TH/??:4D/????:7D/????KD:AS/????????:6H/????????:8H/????????????:TS " +
		"??????????????????????????????????????????AC5DQS - AD 0"
	if again := must(json.Marshal(g)); g.View().String() != want || !bytes.Equal(again, saved) {
		t.Errorf("got %v, saved again as %s", g.View(), again)
	}
	// Its release judged each move by what was on show.
	for i := range g.HistoryLen() {
		if must(0, g.Seek(i)); g.ViewBefore(i) != g.State().View() {
			t.Errorf("before move %d it knows %v", i, g.ViewBefore(i))
		}
	}
}

// And so must this.
func TestVersion3SaveLoads(t *testing.T) {
	var g Game
	saved := bytes.TrimSpace(must(os.ReadFile("testdata/save-v3.json")))
	must(0, json.Unmarshal(saved, &g))
	if got := []int{KnownCards(g.ViewBefore(0)), KnownCards(g.ViewBefore(1)), KnownCards(g.View())}; !slices.Equal(got, []int{10, 12, 12}) {
		t.Errorf("it knows %v cards", got)
	}
	if again := must(json.Marshal(g)); !bytes.Equal(again, saved) {
		t.Errorf("saved again as %s", again)
	}
}

func TestAnEmptyHistoryKeepsItsSeenCards(t *testing.T) {
	var g Game
	saved := `{"version":2,"start":"` + seed42 + `","moves":[],"redo":[],"seen":["2H"]}`
	if must(0, json.Unmarshal([]byte(saved), &g)); string(must(json.Marshal(g))) != saved {
		t.Errorf("saved again as %s", must(json.Marshal(g)))
	}
}

func TestDamagedSaves(t *testing.T) {
	good := string(saveV1())
	edit := func(old, new string) string { return strings.Replace(good, old, new, 1) }
	damaged := map[string]string{
		edit(`"version":1`, `"version":4`):                                   "version 4, which is newer",
		edit(`"version":1`, `"version":3,"seen":[]`):                         `"known" is missing`,
		edit(`"version":1`, `"version":2,"seen":[],"known":[]`):              `unknown key "known"`,
		edit(`"version":1`, `"version":3,"seen":[],"known":["2H"]`):          `known: "2H" is not a card and a number`,
		edit(`"version":1`, `"version":3,"seen":[],"known":["2H@-1"]`):       `known: "2H@-1" is not`,
		edit(`"version":1`, `"version":3,"seen":[],"known":["TH@0"]`):        "known: TH is not a hidden card",
		edit(`"version":1`, `"version":3,"seen":[],"known":["2H@0","2H@1"]`): "2H is listed twice",
		edit(`"version":1`, `"version":3,"seen":[],"known":["2H@27"]`):       "2H is known before move 28, but there are 27 moves",
		edit(`"version":1`, `"version":2`):                                   `"seen" is missing`,
		edit(`"version":1`, `"version":1,"seen":[]`):                         `unknown key "seen"`,
		edit(`"version":1`, `"version":2,"seen":"2H"`):                       `"seen" is not a list of cards`,
		edit(`"version":1`, `"version":2,"seen":["2X"]`):                     `seen: invalid card "2X"`,
		edit(`"version":1`, `"version":2,"seen":["TH"]`):                     "TH is not a hidden card",
		`{"moves":7,"version":9}`:                                            "version 9, which is newer",
		edit(`"version":1`, `"version":0`):                                   "no format version 0",
		edit(`"version":1`, `"version":"1"`):                                 `"version" is not a whole number`,
		edit(`"version":1,`, ``):                                             `"version" is missing`,
		edit(`"redo"`, `"rdo"`):                                              `"redo" is missing`,
		edit(`"redo"`, `"moves"`):                                            `"moves" appears twice`,
		edit(`"redo"`, `"more":1,"redo"`):                                    `unknown key "more"`,
		edit(`TH/`, `4D/`):                                                   "start: invalid position",
		edit(`7C:w-6`, `7C:w-1`):                                             "move 8: illegal move 7C:w-1: the 7♣ cannot go on the 10♥",
		edit(`5C:w-6`, `5C:w`):                                               `move 22 (number 2 to redo): invalid move "5C:w"`,
		edit(`"redo":["draw"`, `"redo":["+draw"`):                            "move 21 is automatic",
		edit(`"draw",`, `"draw"`):                                            "damaged",
		`{"version":1,"start":"` + wonGame + `","moves":null,"redo":[]}`:     `"moves" is not a list`,
		good + good:                   "after the JSON",
		"[]":                          "not a JSON object",
		"hello":                       "damaged at byte 1,",
		edit(`"7C:w-6"`, `"+7C:w-6"`): "move 8 is automatic, but neither",
		edit(`"7C:w-6"`, `7`):         `move 8: "moves" is not a list of moves`,
		good + strings.Repeat(" ", 16<<20-len(good)+1): "16 MiB",
	}
	for n := range len(good) {
		damaged[good[:n]] = "cut short"
	}
	g := play(t, NewGame(must(Deal(Vegas(), "1"))), "draw")
	before := must(json.Marshal(g))
	for text, want := range damaged {
		wantError(t, g.UnmarshalJSON([]byte(text)), want)
		if !bytes.Equal(must(json.Marshal(g)), before) {
			t.Fatalf("refusing %.200s changed the game", text)
		}
	}
	if err := g.UnmarshalJSON([]byte(edit(`7C:w-6`, `7C:w-1`))); !errors.Is(err, ErrIllegalMove) {
		t.Errorf("%v does not match ErrIllegalMove", err)
	}
}

func TestNullLeavesAGameAlone(t *testing.T) {
	g := longGame(3)
	if err := json.Unmarshal([]byte(" null "), g); err != nil || len(g.Moves()) != 3 {
		t.Errorf("got %v with the moves %v", err, g.Moves())
	}
}

func TestAutomaticMarksAreChecked(t *testing.T) {
	const kings = "draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD "
	for _, tt := range []struct{ start, moves, want string }{
		{kings + "0", `"draw","+KD:w-f"`, ""},
		{kings + "1", `"+KC:1-f","+KS:2-f","+draw","+KD:w-f"`, ""},
		{kings + "0", `"+KC:1-f","+KS:2-f","+draw"`, "move 3 is automatic"},                            // the stock is unseen
		{kings + "1", `"+draw"`, "move 1 is automatic"},                                                // the kings would go first
		{kings + "1", `"+KC:1-f","+KS:2-f","+draw","+KD:w-f","KD:f-1","+draw"`, "move 6 is automatic"}, // KD would go back first
		{kings + "0", `"+KC:1-3"`, "move 1 is automatic"},
		{kings + "0", `"QH:f-1","+QH:1-f"`, "move 2 is automatic"}, // it was just taken down
		{"draw3 KC/KS/-/-/-/-/- KH KD QCQSQHQD 0", `"+KD:w-f"`, "move 1 is automatic"},
	} {
		err := new(Game).UnmarshalJSON(fmt.Appendf(nil, `{"version":1,"start":%q,"moves":[%s],"redo":[]}`, tt.start, tt.moves))
		if tt.want != "" {
			wantError(t, err, tt.want)
		} else if err != nil {
			t.Errorf("%s: %v", tt.moves, err)
		}
	}
}

func TestDamageIsReportedWhereItIs(t *testing.T) {
	good := string(must(longGame(2000).MarshalJSON()))
	for _, mark := range []string{"", "\uFEFF"} {
		for _, from := range []int{0, 200, 7232} {
			at := from + strings.Index(good[from:], ",")
			err := new(Game).UnmarshalJSON([]byte(mark + good[:at] + good[at+1:]))
			// Under GOEXPERIMENT=jsonv2, encoding/json names the byte before the bad one.
			if before := fmt.Sprintf("at byte %d,", len(mark)+at); !strings.Contains(fmt.Sprint(err), before) {
				wantError(t, err, fmt.Sprintf("at byte %d,", len(mark)+at+1))
			}
		}
	}
}

func TestADamagedSaveCostsNoMoreThanASoundOne(t *testing.T) {
	good := string(must(longGame(6000).MarshalJSON()))
	body := strings.TrimSuffix(good, `],"redo":[]}`)
	sound := allocated(func() { must(0, new(Game).UnmarshalJSON([]byte(good))) })
	noise := make([]byte, len(good))
	rand.NewChaCha8([32]byte{}).Read(noise)
	damaged := map[string]string{
		string(noise):                   "JSON",
		body:                            "JSON",
		body + `]"redo":[]}`:            "JSON",
		good + "x":                      "JSON",
		body + `,"KC:1-2"],"redo":[]}`:  "illegal move",
		body + `],"redo":["drew"]}`:     "invalid move",
		body + `],"redo":["+draw"]}`:    "is automatic",
		body + `],"redo":[],"more":[]}`: "unknown key",
	}
	// A list of rubbish is refused at its first entry.
	const empty = `{"version":3,"start":"` + seed42 + `","moves":[],"redo":[],"seen":[],"known":[]}`
	for key, want := range map[string]string{"moves": "move 1:", "redo": "move 1 (", "seen": "seen:", "known": "known:"} {
		for _, entry := range []string{`0,`, `"",`, `[],`, `null,`} {
			damaged[strings.Replace(empty, key+`":[`, key+`":[`+strings.Repeat(entry, len(good)/len(entry))+"0", 1)] = want
		}
	}
	for save, want := range damaged {
		used := allocated(func() { wantError(t, new(Game).UnmarshalJSON([]byte(save)), want) })
		if used > sound+sound/20 { // the margin is for the error
			t.Errorf("a save that ends in %q allocates %d bytes, and a sound one %d", save[len(save)-30:], used, sound)
		}
	}
}

func TestLoadingAllocatesTheHistoryOnce(t *testing.T) {
	const moves, bytesAMove = 50_000, 300 // a history that grows move by move takes over 500
	save := must(longGame(moves).MarshalJSON())
	if used := allocated(func() { must(0, new(Game).UnmarshalJSON(save)) }); used > moves*bytesAMove {
		t.Errorf("loading allocates %d bytes a move", used/moves)
	}
}

func TestASaveLoadsAsPeoplePasteIt(t *testing.T) {
	good := string(saveV1())
	for _, pasted := range []string{
		"\uFEFF" + good, "`" + good + "`", toUTF16(binary.LittleEndian, "\uFEFF"+good),
		strings.ReplaceAll(good, `draw"`, `dr\u0061w"`), strings.ReplaceAll(good, "draw", "DRAW"),
		strings.ReplaceAll(good, `"draw"`, "\"dr\u200Baw\""), strings.ReplaceAll(good, ",", ",\u200B"), strings.ReplaceAll(good, `"moves"`, "\"mo\u200Bves\""),
		"\x1b[0m```json\r\n" + strings.ReplaceAll(good, ",", ",\r\n\u00A0") + "\r\n```",
	} {
		var g Game
		if err := g.UnmarshalJSON([]byte(pasted)); err != nil || string(must(g.MarshalJSON())) != good {
			t.Errorf("%.40q: got %v", pasted, err)
		}
	}
}

func TestSaveSizeLimit(t *testing.T) {
	testsize.OnlyLong(t)
	g, loaded := longGame(2_390_000), new(Game)
	_, err := g.MarshalJSON()
	wantError(t, err, "16 MiB")
	g = longGame(100_000)
	if err := loaded.UnmarshalJSON(must(g.MarshalJSON())); err != nil || loaded.State() != g.State() {
		t.Errorf("a long game loaded as %v, %v", loaded.State(), err)
	}
}

func FuzzSave(f *testing.F) {
	f.Add(saveV1())
	f.Add([]byte(`{"version":1,"start":"` + gestures + `","moves":["+JH:4-f","draw"],"redo":["KC:7-2"]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		var g, again Game
		if g.UnmarshalJSON(data) != nil {
			return
		}
		saved := must(g.MarshalJSON())
		if err := again.UnmarshalJSON(saved); err != nil || !bytes.Equal(must(again.MarshalJSON()), saved) {
			t.Fatalf("%s did not load as it was saved: %v", saved, err)
		}
		for g.Redo() {
		}
		if Replay(t, g.Start(), g.Moves()...) != g.State() {
			t.Fatalf("%s does not replay", saved)
		}
	})
}

// BenchmarkLoad loads the longest save that there can be.
func BenchmarkLoad(b *testing.B) {
	save := must(longGame(2_300_000).MarshalJSON())
	b.ReportAllocs()
	for b.Loop() {
		must(0, new(Game).UnmarshalJSON(save))
	}
}
