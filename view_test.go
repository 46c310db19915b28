package klondike_test

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestViewHidesExactlyTheUnknownCards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := GenState(t)
		v := s.View()
		if other := reshuffled(s, GenRand(t)); other.View() != v {
			t.Fatalf("%v and %v have different views", s, other)
		}
		if !slices.Equal(v.Legal(), s.Legal()) {
			t.Fatalf("%v has the moves %v, want %v", v, v.Legal(), s.Legal())
		}
		for p := Column1; p <= Foundations; p++ {
			for i := range s.Len(p) {
				want := s.At(p, i)
				if i < s.FaceDown(p) && (p != Stock || s.Redeals() == 0) {
					want = 0
				}
				if v.At(p, i) != want || v.Len(p) != s.Len(p) || v.FaceDown(p) != s.FaceDown(p) {
					t.Fatalf("%v of %v reads wrongly at index %d", p, v, i)
				}
			}
		}
	})
}

func TestRefusalsDiscloseNothing(t *testing.T) {
	moves := everyMove()
	rapid.Check(t, func(t *rapid.T) {
		s, rng := GenState(t), GenRand(t)
		other := reshuffled(s, rng)
		for range 1000 {
			m := moves[rng.IntN(len(moves))]
			_, err := s.Apply(m)
			_, otherErr := other.Apply(m)
			if (err == nil) != (otherErr == nil) || err != nil && *err.(*MoveError) != *otherErr.(*MoveError) {
				t.Fatalf("%#v: %v in %v, but %v in %v", m, err, s, otherErr, other)
			}
		}
	})
}

func TestSampleHasTheSameView(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		s := v.Sample(GenRand(t))
		if s.View() != v || must(ParseState(s.String())) != s {
			t.Fatalf("sampled %v from %v", s, v)
		}
	})
	v, src := must(Deal(Classic(), "1")).View(), NewAlea("")
	if n := testing.AllocsPerRun(10, func() { v.Sample(src) }); n != 0 {
		t.Errorf("Sample allocates %v times", n)
	}
}

func TestSampleIsUniform(t *testing.T) {
	// Five unknown cards, in the columns and the stock, lie in 120 ways.
	v := must(ParseView("draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0"))
	const ways, each = 120, 500
	for _, src := range []rand.Source{NewAlea("uniform"), rand.NewPCG(1, 2)} {
		counts := map[State]float64{}
		for range ways * each {
			counts[v.Sample(src)]++
		}
		var chiSquare float64
		for _, n := range counts {
			chiSquare += (n - each) * (n - each) / each
		}
		// With 119 degrees of freedom, chance exceeds 173 once in a thousand.
		if len(counts) != ways || chiSquare > 173 {
			t.Errorf("%T: %d layouts, chi-square %.0f", src, len(counts), chiSquare)
		}
	}
}

func BenchmarkView(b *testing.B) {
	deals := ThousandDeals(DrawThree())
	for i := 0; b.Loop(); i++ {
		deals[i%len(deals)].View()
	}
}

func BenchmarkSample(b *testing.B) {
	v, src := must(Deal(Classic(), "1")).View(), NewAlea("")
	b.ReportAllocs()
	for b.Loop() {
		v.Sample(src)
	}
}

func TestViewsFollowAGame(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, rng := must(Deal(GenVariant(t), rapid.String().Draw(t, "seed"))), GenRand(t)
		var shown []Card
		for p := Column1; p <= Reserve; p++ {
			shown = append(shown, pileOf(s, p)[s.FaceDown(p):]...)
		}
		v := must(OpeningView(s.Variant(), shown...))
		for i := 0; i < 100 && len(s.Legal()) > 0; i++ {
			if v != s.View() {
				t.Fatalf("got %v, want %v", v, s.View())
			}
			m := s.Legal()[rng.IntN(len(s.Legal()))]
			s = Replay(t, s, m)
			// The cards that are new, in the order in which they were turned.
			shown = slices.DeleteFunc(append(pileOf(s, Waste), s.Top(m.From)), func(c Card) bool {
				now, _ := s.View().Find(c)
				before, _ := v.Find(c)
				return now == 0 || before != 0
			})
			v = must(v.Apply(m, shown...))
		}
	})
}

func TestShownCardsAreChecked(t *testing.T) {
	cardsOf := func(text string) (pile []Card) {
		for _, word := range strings.Fields(text) {
			pile = append(pile, must(ParseCard(word)))
		}
		return pile
	}
	v := must(ParseState(seed42)).View()
	for _, tt := range []struct{ move, shown, want string }{
		{"draw", "2C 3C", "must be 3, not 2"},
		{"AS:4-f", "", "must be 1, not 0"},
		{"AS:4-f", "2C 3C", "must be 1, not 2"},
		{"AS:4-f", "TH", "TH has already been seen"},
		{"AS:4-f", "??", "not a card"},
		{"draw", "2C 3C 2C", "2C is given twice"},
		{"TH:1-2", "", "the 10♥ cannot go on the 4♦"},
	} {
		got, err := v.Apply(must(ParseMove(tt.move)), cardsOf(tt.shown)...)
		wantError(t, err, tt.want)
		if got != v {
			t.Errorf("refusing %s gave %v", tt.move, got)
		}
	}
	_, err := OpeningView(Territory(), cardsOf("AS 2S 3S 4S 5S 6S 7S")...)
	wantError(t, err, "must be 28, not 7")
	_, err = OpeningView(Variant{Draw: -1})
	wantError(t, err, "Draw is -1")
}

// Of the moves that are left out, none may be the only way to keep a win. The
// search below uses useful moves alone, and the solver only to skip what is lost.
func TestUsefulMovesAreEnoughToWin(t *testing.T) {
	tried := 0
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		start := SetUp(GenVariant(t), rng, 4+rng.IntN(30))
		if MustSolve(t, start, Limits{}).Verdict != Winnable {
			return
		}
		seen := map[State]bool{start: true}
		for stack := []State{start}; len(seen) < 3000; {
			if len(stack) == 0 {
				t.Fatalf("%v cannot be won by useful moves", start)
			}
			s := stack[len(stack)-1]
			stack = stack[:len(stack)-1]
			if s.Won() {
				tried++
				return
			}
			for _, m := range slices.Backward(s.View().AppendUseful(nil)) {
				if next := Replay(t, s, m); !seen[next] && must(Solve(context.Background(), next, Limits{})).Verdict == Winnable {
					seen[next], stack = true, append(stack, next)
				}
			}
		}
	})
	WantTried(t, tried, 80)
}

// The 7D must move, onto a black eight, which must come down onto the 9H. No child
// of the 9H is left in play, but it is not spent, since the diamonds lag behind.
func TestAUsefulFetchMayBeForAGrandchild(t *testing.T) {
	s := must(ParseState("draw1 KCQHJCTHTC/KSQDJS/TS9S9CTD9D8D6D7D/KHQCJH/KDQSJD/-/- - - 8C8S9H5D 0"))
	fetch := must(ParseMove("9H:f-1"))
	if !slices.Contains(s.View().AppendUseful(nil), fetch) || MustSolve(t, Replay(t, s, fetch), Limits{}).Verdict != Winnable {
		t.Errorf("the useful moves are %v", s.View().AppendUseful(nil))
	}
}

func TestUsefulMoves(t *testing.T) {
	// KS has no reason to move, JH frees QC to go up, TS and QC free nothing, and nothing can need 8S.
	v := must(ParseView("draw1 KSQHJSTD/KHQCJH/QS/??:KD/-/-/JDTS9H - QD9STH JC8S8H9D 0"))
	moves := make([]Move, 0, 64)
	if n := testing.AllocsPerRun(10, func() { moves = v.AppendUseful(moves[:0]) }); n != 0 {
		t.Errorf("allocates %v times", n)
	}
	left := slices.DeleteFunc(v.Legal(), func(m Move) bool { return slices.Contains(moves, m) })
	if got, want := strings.Join(texts(left), " "), "8S:f-7 TS:7-2 QC:2-4 KS:1-5 KS:1-6 KH:2-5 KH:2-6 KD:4-6"; got != want || !slices.Contains(texts(moves), "JH:2-3") {
		t.Errorf("left out %s, want %s; kept %v", got, want, moves)
	}
}
