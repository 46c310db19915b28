package klondike_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestChanceAfterAgreesWithChoices(t *testing.T) {
	t.Parallel()
	ctx, listed, free := context.Background(), 0, 0
	rapid.Check(t, func(t *rapid.T) {
		_, v := GenMemory(t)
		e := Effort{Samples: 3}
		choices := must(Choices(ctx, v, e))
		for _, m := range v.Legal()[:min(len(v.Legal()), 6)] {
			got, want := must(ChanceAfter(ctx, v, m, e)), -1.0
			for _, c := range choices {
				if c.Moves[0] == m {
					want = max(want, c.Chance)
				}
			}
			if got < 0 || got > 1 || want >= 0 && math.Abs(got-want) > 0.02 {
				t.Fatalf("%v in %v has the chance %v, but its best choice %v", m, v, got, want)
			}
			if want >= 0 {
				listed++
			}
			after, err := v.Apply(m)
			if back, _ := after.Apply(Move{m.Card, m.To, m.From}); err == nil && back == v && len(choices) > 0 {
				if free++; got < choices[0].Chance {
					t.Fatalf("%v can be taken back in %v, but takes the chance from %v to %v", m, v, choices[0].Chance, got)
				}
			}
		}
	})
	WantTried(t, listed, 100)
	WantTried(t, free, 20)
}

func TestChanceAfterRefusesBadInput(t *testing.T) {
	ctx, v := context.Background(), must(ParseState(seed42)).View()
	var refusal *MoveError
	if _, err := ChanceAfter(ctx, v, must(ParseMove("7D:3-1")), Effort{}); !errors.As(err, &refusal) || refusal.Reason != ReasonNoFit {
		t.Errorf("got %v", err)
	}
	wantError(t, second(ChanceAfter(ctx, View{}, Move{}, Effort{})), "zero View")
	wantError(t, second(ChanceAfter(ctx, v, v.Legal()[0], Effort{Samples: -1})), "Samples is negative")
	wantError(t, second(new(Game).Mistakes(ctx, Effort{})), "zero State")
	wantError(t, second(NewGame(hardDeal()).Mistakes(ctx, Effort{Samples: -1})), "Samples is negative")
}

func TestWhatIsNoMistake(t *testing.T) {
	for _, variant := range []Variant{Classic(), DrawThree()} {
		g := play(t, NewGame(must(Deal(variant, "42"))), strings.Repeat(strings.Repeat("draw ", 24/variant.Draw)+"redeal ", 2))
		if got := must(g.Mistakes(context.Background(), Effort{})); got != nil {
			t.Errorf("%v: going round the stock has the mistakes %v", variant, got)
		}
	}
	// AutoFinish passes nothing by mistake, and is not judged in any case.
	g := NewGame(must(ParseState("draw1 KS/-/-/-/-/-/- - JCQCKC TCQSKHKD 1")))
	if g.AutoFinish(); must(g.Mistakes(cancelAfter(0), Effort{})) != nil {
		t.Error("automatic moves were judged")
	}
}

func TestMistakesKeepsWhatItFoundWhenCancelled(t *testing.T) {
	Slow(t)
	var g *Game
	var whole []Mistake
	for seed := 0; len(whole) < 2; seed++ {
		g = PlayGreedily(must(Deal(DrawThree(), strconv.Itoa(seed))))
		whole = must(g.Mistakes(context.Background(), Effort{}))
	}
	partial := 0
	for looks := 0; looks < 1<<20; looks = looks*2 + 20 {
		got, err := g.Mistakes(cancelAfter(looks), Effort{})
		if err == nil {
			break
		}
		if partial += min(len(got), 1); !errors.Is(err, context.Canceled) || len(got) > 0 && !reflect.DeepEqual(got, whole[:len(got)]) {
			t.Fatalf("after %d looks: got %v, %v; want the start of %v", looks, got, err, whole)
		}
	}
	WantTried(t, partial, 1)
}

func TestOnlyTheMovesMadeAreReviewed(t *testing.T) {
	var g *Game
	var whole []Mistake
	for seed := 0; len(whole) == 0; seed++ {
		g = PlayGreedily(must(Deal(Classic(), strconv.Itoa(seed))))
		whole = must(g.Mistakes(context.Background(), Effort{}))
	}
	must(0, g.Seek(whole[0].Index))
	if got := must(g.Mistakes(context.Background(), Effort{})); got != nil {
		t.Errorf("a move that was undone is blamed: %v", got)
	}
}

func TestAMistakeInWords(t *testing.T) {
	better := Choice{Moves: parseMoves("draw 9H:w-7"), Chance: 0.999, Purpose: PurposeBuild}
	for move, want := range map[string]string{"7H:2-5": "the 7♥ to column 5", "AS:w-f": "the A♠ to its foundation", "redeal": "a redeal"} {
		got := Mistake{Index: 22, Move: must(ParseMove(move)), Chance: 0.48, Better: better}.String()
		if got != "Move 23, "+want+", cut your chance from 99% to 48%. Better: draw until the 9♥, for column 7." {
			t.Errorf("got %q", got)
		}
	}
}

// To say only "draw" would not tell a learner what was wrong with the move.
func TestAMistakeSaysWhyTheMoveShouldHaveWaited(t *testing.T) {
	look := Choice{Moves: parseMoves("draw"), Chance: 0.5, Purpose: PurposeLook}
	leaving := look
	leaving.Leaves = NewCard(Ace, Spades)
	for want, m := range map[string]Mistake{
		"before deciding on the 7♥, which can wait":                             {Move: must(ParseMove("7H:2-5")), Better: look},
		"leave the A♠, since taking it would change what the later draws offer": {Move: must(ParseMove("AS:w-f")), Better: leaving},
	} {
		if !strings.Contains(m.String(), want) {
			t.Errorf("got %q, want it to say %q", m, want)
		}
	}
}
