package playtest

import (
	"context"
	"reflect"
	"slices"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

func TestWithNothingHiddenAMistakeTurnsAWinIntoALoss(t *testing.T) {
	Slow(t)
	found := 0
	for seed := range testsize.Part(30) {
		g := PlayGreedily(must(Deal(TerritoryReserve(), strconv.Itoa(seed))))
		var want []int
		if n, v, _ := g.LastWinnable(context.Background(), Limits{}); v == Winnable && n < g.MoveCount() {
			want, found = []int{n}, found+1
		}
		var got []int
		for _, m := range must(g.Mistakes(context.Background(), Effort{})) {
			if got = append(got, m.Index); m.Chance != 0 || m.Better.Chance != 1 {
				t.Errorf("seed %d: got %+v", seed, m)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("seed %d: the mistakes are at %v, want %v", seed, got, want)
		}
	}
	WantTried(t, found, testsize.Part(5))
}

func TestMistakesDependOnNoHiddenCard(t *testing.T) {
	ctx, e, found := context.Background(), Effort{Samples: 2}, 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		g := NewGame(must(Deal(Presets()[rng.IntN(4)], strconv.Itoa(rng.IntN(1e6)))))
		if rng.IntN(2) > 0 {
			return // a review is many searches
		}
		for range 10 + rng.IntN(30) {
			if moves := g.State().Legal(); len(moves) > 0 {
				must(0, g.Play(moves[rng.IntN(len(moves))]))
			}
		}
		moves, mistakes := g.Moves(), must(g.Mistakes(ctx, e))

		// The same game, with the cards that it never showed in another order.
		g.Restart()
		other := NewGame(g.View().Sample(rng))
		for _, m := range moves {
			must(0, other.Play(m))
		}
		if got := must(other.Mistakes(ctx, e)); !reflect.DeepEqual(got, mistakes) {
			t.Fatalf("%v has the mistakes %v from %v, but %v from %v", moves, mistakes, g.Start(), got, other.Start())
		}
		for _, m := range mistakes {
			// Nor on the cards that were shown later: each follows from the view before it.
			v := Replay(t, g.Start(), moves[:m.Index]...).View()
			if m.Move != moves[m.Index] || !reflect.DeepEqual(m.Better, must(Choices(ctx, v, e))[0]) || m.Chance != must(ChanceAfter(ctx, v, moves[m.Index], e)) || m.Better.Chance-m.Chance < 0.049 {
				t.Fatalf("%+v does not follow from %v", m, v)
			}
			found++
		}
	})
	WantTried(t, found, testsize.Part(10))
}

// Hints that remember a card often differ from those that do not. Neither kind is a mistake.
func TestAReviewBlamesNoHint(t *testing.T) {
	Slow(t)
	ctx, e, retried := context.Background(), Effort{Samples: 2}, 0
	for seed := 35; seed < 39; seed++ {
		g := NewGame(must(Deal(DrawThree(), strconv.Itoa(seed))))
		if MustSolve(t, g.State(), Limits{Nodes: 20_000}).Verdict != Winnable || len(tryUntilWon(t, g, e, false)) == 1 {
			continue
		}
		if retried++; must(g.Mistakes(ctx, e)) != nil {
			t.Errorf("seed %d: hints that remember have the mistakes %v", seed, must(g.Mistakes(ctx, e)))
		}
		g.Restart()
		for m := MustHint(g, e); m.IsValid() && g.MoveCount() < 60; m = MustHint(g, e) {
			must(0, g.Play(m))
		}
		if got := must(g.Mistakes(ctx, e)); got != nil {
			t.Errorf("seed %d: hints that forget have the mistakes %v", seed, got)
		}
	}
	WantTried(t, retried, 1)
}
