package klondike_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestScore(t *testing.T) {
	const redeal = "draw redeal "
	for _, tt := range []struct {
		variant, moves  string
		standard, vegas Points
	}{
		{"draw1", "", 0, -52},
		{"draw1", "QH:w-f", 10, -47},
		{"draw1", "QH:w-1", 5, -52},
		{"reserve", "QH:r-1", 5, -52},
		{"draw1", "QD:2-1", 5, -52},
		{"draw1", "QD:2-f QH:w-f", 25, -42},
		{"draw1", "QD:2-f QH:w-f QH:f-1", 10, -47},
		{"draw1", "QD:2-f QH:w-f " + redeal, 0, -42},
		{"draw1", "QH:w-f " + redeal + "QD:2-f", 15, -42}, // the floor holds move by move
		{"draw3", "QD:2-f QH:w-f " + strings.Repeat(redeal, 3), 25, -42},
		{"draw3", "QD:2-f QH:w-f " + strings.Repeat(redeal, 4), 5, -42},
	} {
		talon := map[bool]string{false: "KC QH", true: "KCQH -"}[tt.variant == "reserve"]
		g := play(t, NewGame(must(ParseState(tt.variant+" KS/KD:QD/KH/-/-/-/- "+talon+" QCQSJHJD 0"))), tt.moves)
		if standard, vegas := g.Score(StandardScoring()), g.Score(VegasScoring()); standard != tt.standard || vegas != tt.vegas {
			t.Errorf("%s %s: got %d and %d, want %d and %d", tt.variant, tt.moves, standard, vegas, tt.standard, tt.vegas)
		}
	}
}

func TestRedealsBeforeTheStartUseUpTheFreeOnes(t *testing.T) {
	for redeals, want := range map[string]Points{"2": 25, "3": 5} {
		g := NewGame(must(ParseState("draw3-passes9 KS/KD:QD/KH/-/-/-/- KC QH QCQSJHJD " + redeals)))
		if got := play(t, g, "QD:2-f QH:w-f draw redeal").Score(StandardScoring()); got != want {
			t.Errorf("after %s redeals: got %d, want %d", redeals, got, want)
		}
	}
}

func TestTimedScore(t *testing.T) {
	const start = "draw1 KC/KS/-/-/-/-/- - - QCQSKHKD 0"
	playing := play(t, NewGame(must(ParseState(start))), "KC:1-f")
	won := play(t, NewGame(must(ParseState(start))), "KC:1-f KS:2-f")
	for _, tt := range []struct {
		game    *Game
		seconds time.Duration
		want    Points
	}{{playing, -99, 10}, {playing, 9, 10}, {playing, 35, 4}, {playing, 999, 0}, {won, 0, 20}, {won, 30, 14}, {won, 31, 14 + 22580}, {won, 200, 3500}} {
		if got := tt.game.TimedScore(StandardScoring(), tt.seconds*time.Second); got != tt.want {
			t.Errorf("%v after %d s: got %d, want %d", tt.game.Moves(), tt.seconds, got, tt.want)
		}
	}
	if got := won.TimedScore(VegasScoring(), time.Minute); got != -42 {
		t.Errorf("Vegas: got %d, want -42", got)
	}
}

func TestNoCycleGainsPoints(t *testing.T) {
	unfloored := StandardScoring()
	unfloored.NeverNegative = false
	cycles := 0
	rapid.Check(t, func(t *rapid.T) {
		g, rng := NewGame(GenState(t)), GenRand(t)
		last := map[State][2]Points{}
		for range 200 {
			scores := [2]Points{g.Score(unfloored), g.Score(VegasScoring())}
			if before, ok := last[g.State()]; ok {
				if cycles++; scores[0] > before[0] || scores[1] > before[1] {
					t.Fatalf("%v from %v: a cycle went from %v to %v", g.Moves(), g.Start(), before, scores)
				}
			}
			last[g.State()] = scores
			if moves := g.State().Legal(); len(moves) > 0 {
				must(0, g.Play(moves[rng.IntN(len(moves))]))
			}
		}
	})
	if cycles == 0 {
		t.Error("no cycle was tried")
	}
}

func TestARecordKeepsItsPointsThroughJSON(t *testing.T) {
	for _, variant := range []string{"draw1", "draw3"} {
		g := NewGame(must(ParseState(variant + " KS/KD:QD/KH/-/-/-/- KC QH QCQSJHJD 0")))
		play(t, g, "QD:2-f QH:w-f "+strings.Repeat("draw redeal ", 4))
		for i := range g.MoveCount() {
			var got Record
			must(0, json.Unmarshal(must(json.Marshal(g.Record(i))), &got))
			if got != g.Record(i) {
				t.Errorf("%+v came back as %+v", g.Record(i), got)
			}
		}
		if got := string(must(json.Marshal(g.Record(0)))); got != `{"Move":"QD:2-f","Cards":1,"TurnedUp":"KD","Automatic":false}` {
			t.Errorf("got %s", got)
		}
	}
}
