package table

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

var long = flag.Bool("long", false, "play hundreds of games in the slow tests")

func isWinnable(t *testing.T, s klondike.State) bool {
	return must(klondike.Decide(t.Context(), s, klondike.Limits{Nodes: 20_000})) == klondike.Winnable
}

func TestGoingBackAndHintsWinAfterACarelessLoss(t *testing.T) {
	deals := map[bool]int{false: 2, true: 150}[*long]
	for _, v := range []klondike.Variant{klondike.Vegas(), klondike.DrawThree()} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			for seed, played := 0, 0; played < deals; seed++ {
				var table Table
				if must(table.Do(Request{Verb: Open, Link: seedLink(v, fmt.Sprint(seed))})); isWinnable(t, table.game.State()) {
					playCarelesslyAndThenByHints(t, &table, rand.New(rand.NewPCG(uint64(seed), 0)))
					played++
				}
			}
		})
	}
}

func playCarelesslyAndThenByHints(t *testing.T, table *Table, rng *rand.Rand) {
	g := table.game
	play := func(m klondike.Move) { must(0, table.play(Request{Verb: Play, Move: m, AutoPlay: true})) }
	for range 150 {
		if moves := g.View().AppendUseful(nil); len(moves) > 0 {
			play(moves[rng.IntN(len(moves))])
		}
	}
	var told []string
	for turn := 0; !g.State().Won(); turn++ {
		switch a := must(advise(t.Context(), g, told)); {
		case turn > 5000:
			t.Fatalf("%v is never won", g.Start())
		case !a.Lost:
			play(a.Hint.Move)
		case a.Seek == nil || isWinnable(t, g.State()) || strings.Contains(a.Text, "can still be won"):
			t.Fatalf("%v after %v: got %q, and the way back %v", g.Start(), g.Moves(), a.Text, a.Seek)
		default:
			told = append(told, *a.Blamed)
			must(0, g.Seek(*a.Seek))
		}
	}
}

func gameOf(seed, moves string) *klondike.Game {
	g := klondike.NewGame(must(klondike.Deal(klondike.Vegas(), seed)))
	for _, m := range strings.Fields(moves) {
		must(0, g.Play(must(klondike.ParseMove(m))))
	}
	return g
}

func TestABetterMoveThatLosesIsNoPromise(t *testing.T) {
	a := must(lookBack(t.Context(), gameOf("75", "AH:2-4 AH:4-f 2H:2-f 6H:1-6 draw draw TD:w-3 draw draw draw draw KH:w-1 draw draw redeal draw draw")))
	warned := 0
	for _, lesson := range a.Lessons {
		if lesson.Better == nil || !strings.Contains(a.Chart[lesson.Moves].Outlook, "It can be won") {
			continue
		}
		g := gameOf("75", strings.Join(strings.Fields(*a.Blamed)[:lesson.Moves], " ")+" "+lesson.Better.Move.String())
		says := strings.Contains(lesson.Better.Text, "the better move loses") && strings.Contains(lesson.Text, "the better move loses")
		if !isWinnable(t, g.State()) && !says || !strings.HasPrefix(lesson.Better.Text, "By what you could see") {
			t.Errorf("got %q and %q", lesson.Text, lesson.Better.Text)
		}
		if says {
			warned++
		}
	}
	if warned == 0 {
		t.Errorf("no lesson warns: %+v", a.Lessons)
	}
}

func TestAHintOwnsUpToWhatThePlayerWasTold(t *testing.T) {
	draw := must(klondike.ParseMove("draw"))
	for _, tt := range []struct{ moves, lost, want string }{
		{"draw", "", "make this deal impossible"},
		{"draw draw draw", "draw draw ", "move 2 lost the game"},
		{"draw", "draw draw ", "This is the move that lost the game"},
		{"", "draw draw ", ""},
	} {
		if got := caveat(gameOf("1", tt.moves).Moves(), draw, []string{tt.lost}); !strings.Contains(got, tt.want) || tt.want == "" && got != "" {
			t.Errorf("%+v: got %q", tt, got)
		}
	}
}

func TestOnlyTheFirstDealThatCanBeWonIsDaily(t *testing.T) {
	for seed, want := range map[string]bool{"2026-03-01": true, "2026-03-03": false, "2026-03-03#1": true, "2026-03-03#99": false} {
		if got := must(IsDaily(seedLink(klondike.Territory(), seed))); got != want {
			t.Errorf("%s: got %v", seed, got)
		}
	}
}
