package klondike_test

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestAgreesWithReference(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, rng := GenState(t), GenRand(t)
		g := model(s)
		for range 60 {
			moves, want := s.Legal(), g.Legal()
			if diff := cmp.Diff(texts(want), texts(moves)); diff != "" {
				t.Fatalf("legal moves of %v (-want +got):\n%s", s, diff)
			}
			if s.Won() != g.Won() {
				t.Fatalf("Won() = %v in %v", s.Won(), s)
			}
			if len(moves) == 0 {
				return
			}
			i, before := rng.IntN(len(moves)), s.String()
			next, err := s.Apply(moves[i])
			if err != nil || next == s || s.String() != before {
				t.Fatalf("%v in %s gave %v, %v, and left its receiver as %v", moves[i], before, next, err, s)
			}
			g.Play(want[i])
			if diff := cmp.Diff(g.String(), next.String()); diff != "" {
				t.Fatalf("%v in %v (-want +got):\n%s", moves[i], s, diff)
			}
			s = next
			checkConserved(t, s)
			if parsed := must(ParseState(g.String())); parsed != s {
				t.Fatalf("%v is not == to its parsed text", s)
			}
		}
	})
}

func checkConserved(t Failer, s State) {
	t.Helper()
	var all []Card
	for p := Column1; p <= Foundations; p++ {
		for i := range s.Len(p) {
			all = append(all, s.At(p, i))
		}
	}
	if len(all) != 52 || !Deck(all).IsValid() {
		t.Fatalf("%v holds %v", s, all)
	}
}

func TestApplyAcceptsExactlyLegal(t *testing.T) {
	moves := everyMove()
	rapid.Check(t, func(t *rapid.T) {
		s := GenState(t)
		legal := s.Legal()
		for _, m := range moves {
			next, err := s.Apply(m)
			if slices.Contains(legal, m) != (err == nil) {
				t.Fatalf("Apply(%#v) in %v: %v, but Legal is %v", m, s, err, legal)
			}
			if err != nil && (next != s || !errors.Is(err, ErrIllegalMove)) {
				t.Fatalf("refusing %#v in %v gave %v, %v", m, s, next, err)
			}
		}
	})
}

func TestWalks(t *testing.T) {
	var next State
	for line := range strings.Lines(string(ReadVectors("walks.tsv"))) {
		row := strings.Split(strings.TrimSuffix(line, "\n"), "\t")
		if start := strings.Fields(line); start[0] == "#" {
			next = must(Deal(must(ParseVariant(start[1])), start[2]))
			continue
		}
		s := must(ParseState(row[0]))
		if s != next {
			t.Fatalf("reached %v, want %v", next, s)
		}
		if diff := cmp.Diff(row[1], strings.Join(slices.Sorted(slices.Values(texts(s.Legal()))), " ")); diff != "" {
			t.Fatalf("legal moves of %v (-want +got):\n%s", s, diff)
		}
		if row[2] != "end" {
			next = Replay(t, s, must(ParseMove(row[2])))
		}
	}
}

func TestPerft(t *testing.T) {
	Slow(t)
	for _, row := range ReadRows(t, "perft.tsv") {
		want := strings.Fields(row[1])
		counts := make([]int, len(want))
		perft(must(ParseState(row[0])), counts)
		for depth, n := range counts {
			if strconv.Itoa(n) != want[depth] {
				t.Fatalf("%s: got %v, want %v", row[0], counts, want)
			}
		}
	}
}

func perft(s State, counts []int) {
	var room [32]Move
	moves := s.AppendLegal(room[:0])
	counts[0] += len(moves)
	for i := 0; len(counts) > 1 && i < len(moves); i++ {
		perft(must(s.Apply(moves[i])), counts[1:])
	}
}

// The order of Legal is API: programs pick moves by index.
func TestLegalOrderIsFrozen(t *testing.T) {
	s := must(ParseState("draw1 KS/-/-/QC/QS/KD:JH/QD:KC KHQHJS JD JCTSTHTD 0"))
	want := "JH:6-f JD:w-f QC:4-f TS:f-6 JH:6-4 JH:6-5 JD:w-4 JD:w-5 KC:7-2 KC:7-3 KS:1-2 KS:1-3 draw"
	if diff := cmp.Diff(strings.Fields(want), texts(s.Legal())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestRefusals(t *testing.T) {
	const late = " KCJHTS/QH:9S/KS:QDJC/JD7H/-/KHQCJS/KDQSTC "
	const (
		stock   = "draw1-passes1" + late + "TDTH9H 9D8H 9C8S6H8D 0"
		spent   = "draw1-passes1" + late + "- TDTH9H9D8H 9C8S6H8D 0"
		reserve = "reserve-locked" + late + "TDTH9H9D8H - 9C8S6H8D 0"
	)
	for _, tt := range []struct {
		position, move string
		reason         Reason
		why            string
	}{
		{stock, "7H:4-2", ReasonNoFit, "the 7♥ cannot go on the 9♠"},
		{stock, "8H:w-f", ReasonNoFit, "the 8♥ cannot go to its foundation before the 7♥"},
		{stock, "7H:4-5", ReasonNeedsKing, "the 7♥ cannot go in an empty column: only a king can"},
		{stock, "KC:1-5", ReasonCovered, "the K♣ and the cards on it are not a run"},
		{stock, "QD:3-f", ReasonCovered, "the Q♦ is covered by the J♣"},
		{stock, "9D:w-f", ReasonCovered, "the 9♦ is covered by the 8♥"},
		{stock, "5H:f-2", ReasonCovered, "the 5♥ is covered by the 6♥"},
		{stock, "KS:3-5", ReasonNotThere, "the K♠ is not face up in column 3"},
		{stock, "7H:2-f", ReasonNotThere, "the 7♥ is not face up in column 2"},
		{stock, "8H:r-2", ReasonNoSuchPile, "this game has no reserve"},
		{stock, "redeal", ReasonStockNotEmpty, "the stock is not empty yet"},
		{spent, "draw", ReasonStockEmpty, "the stock is empty"},
		{spent, "redeal", ReasonNoPasses, "no pass through the stock is left"},
		{reserve, "draw", ReasonNoSuchPile, "this game has no stock"},
		{reserve, "8D:f-2", ReasonLocked, "cards cannot leave the foundations in this game"},
		{wonGame, "KC:f-1", ReasonNoGame, "the game is already won"},
	} {
		m := must(ParseMove(tt.move))
		_, err := must(ParseState(tt.position)).Apply(m)
		var got *MoveError
		if !errors.As(err, &got) || *got != (MoveError{m, tt.reason, tt.why}) {
			t.Errorf("%s: got %#v, want %v: %s", tt.move, err, tt.reason, tt.why)
		}
	}
}
