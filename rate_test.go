package klondike_test

import (
	"context"
	"strconv"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

// Ratings may change between releases, and this digest with them, but every
// platform must give the same ones.
func TestRateIsReproducible(t *testing.T) {
	var ratings []Difficulty
	for i := range 48 {
		s := must(Deal(Presets()[i%6], strconv.Itoa(i)))
		ratings = append(ratings, must(Rate(context.Background(), s)))
		if (ratings[i] == Impossible) != (MustSolve(t, s, Limits{}).Verdict == Unwinnable) {
			t.Errorf("%v is rated %v", s, ratings[i])
		}
	}
	checkDigest(t, ratings, "943810e79f134797")
}

func TestDealRatedTakesTheFirstOfItsLevel(t *testing.T) {
	ctx := context.Background()
	for d := Easy; d <= Impossible; d++ {
		s, used, err := DealRated(ctx, Classic(), "x", d)
		if err != nil || s != must(Deal(Classic(), used)) {
			t.Fatalf("%v: got %q, %v", d, used, err)
		}
		for i, seed := 1, "x"; ; i, seed = i+1, "x#"+strconv.Itoa(i) {
			if (must(Rate(ctx, must(Deal(Classic(), seed)))) == d) != (seed == used) {
				t.Fatalf("%v: got %q, but see %q", d, used, seed)
			}
			if seed == used {
				break
			}
		}
	}
}

func TestWhatAutoFinishWinsIsEasy(t *testing.T) {
	finished := []State{must(ParseState("faceup-nostock QSQC8SJD/TS/KSQDJSTD/QHKC/KDKH/9S/- - - JC7SJH9D 0"))}
	for i := range 60 {
		s := must(Deal(Presets()[i%5], strconv.Itoa(i)))
		for _, m := range MustSolve(t, s, Limits{Nodes: 2000}).Moves {
			if s = Replay(t, s, m); s.AutoFinish() != nil {
				finished = append(finished, s)
				break
			}
		}
	}
	for _, s := range finished {
		if got := must(Rate(context.Background(), s)); got != Easy {
			t.Errorf("%v is rated %v", s, got)
		}
	}
	WantTried(t, len(finished), 20)
}

func TestParseDifficulty(t *testing.T) {
	for d := Easy; d <= Impossible; d++ {
		if got := must(ParseDifficulty(" " + strings.ToUpper(d.String()) + "\n")); got != d {
			t.Errorf("%v reads as %v", d, got)
		}
	}
	wantError(t, second(ParseDifficulty("tricky")), `"tricky": want easy, medium`)
	wantError(t, second(ParseDifficulty("")), "empty")
}

func TestRateRefusesBadInput(t *testing.T) {
	ctx := context.Background()
	wantError(t, second(Rate(ctx, State{})), "zero State")
	wantError(t, third(DealRated(ctx, Classic(), "1", 0)), "invalid Difficulty 0")
	wantError(t, third(DealRated(ctx, Variant{Draw: 25}, "1", Easy)), "Draw is 25")
}
