package review

import (
	"context"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klondike/klondike"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// careless plays useful moves at random.
func careless(v klondike.Variant, seed int) *klondike.Game {
	g, rng := klondike.NewGame(must(klondike.Deal(v, strconv.Itoa(seed)))), rand.New(rand.NewPCG(uint64(seed), 0))
	for range 60 {
		if moves := g.View().AppendUseful(nil); len(moves) > 0 {
			must(0, g.Play(moves[rng.IntN(len(moves))]))
		}
	}
	return g
}

func TestAReviewTellsOneStory(t *testing.T) {
	told := map[string]int{}
	for seed := range 16 {
		g := careless([]klondike.Variant{klondike.DrawThree(), klondike.Vegas()}[seed%2], seed)
		fate := must(FateOf(t.Context(), g, klondike.Limits{Nodes: 50_000}))
		r := must(fate.Review(t.Context()))
		loss, lost := fate.loss()
		if lost != slices.ContainsFunc(r.Entries, func(e Entry) bool { return e.Lost && e.Index == loss }) {
			t.Errorf("seed %d: %v, but the entries are %v", seed, fate, r.Entries)
		}
		for i, e := range r.Entries {
			must(0, g.Seek(e.Index))
			verdict := must(klondike.Solve(t.Context(), g.State(), klondike.Limits{})).Verdict
			for words, want := range map[string]bool{
				"already lost": fate.After(e.Index) == klondike.Unwinnable, "bad luck": e.Better == nil, "lost the game": e.Lost,
			} {
				if strings.Contains(e.Text, words) != want {
					t.Errorf("seed %d: %+v", seed, e)
				}
				told[words] += strings.Count(e.Text, words)
			}
			if i > 0 && e.Index <= r.Entries[i-1].Index || !slices.Contains([]klondike.Verdict{verdict, klondike.Unknown}, fate.After(e.Index)) {
				t.Errorf("seed %d: entry %d is %+v, where the game is %v", seed, i, e, verdict)
			}
		}
	}
	for words, times := range told {
		if times == 0 {
			t.Errorf("no entry said %q", words)
		}
	}
}

func TestAReviewThatIsCutShortClaimsNothing(t *testing.T) {
	g := klondike.NewGame(must(klondike.ParseState("draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1")))
	for range 2 {
		must(0, g.Play(must(g.View().TapStock())))
	}
	fate := must(FateOf(t.Context(), g, klondike.Limits{}))
	late, cancel := context.WithDeadline(t.Context(), time.Time{})
	defer cancel()
	if r := must(fate.Review(late)); !strings.Contains(r.Summary, "ran out of time") || !strings.Contains(r.Entries[0].Text, "no time to judge") {
		t.Errorf("got %+v", r)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := fate.Review(cancelled); err == nil {
		t.Error("an error other than a deadline was dropped")
	}
}
