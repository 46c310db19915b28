package table

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"net/url"
	"slices"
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
	var told []Loss
	for turn := 0; !g.State().Won(); turn++ {
		switch a := must(advise(t.Context(), g, told)); {
		case turn > 5000:
			t.Fatalf("%v is never won", g.Start())
		case !a.Lost:
			for hint := a.Hint; hint != nil; {
				hint = must(table.Do(Request{Verb: Play, Move: hint.Move, Plan: hint.Plan, AutoPlay: true})).Next
			}
		case a.Losses[0].Seek == nil || isWinnable(t, g.State()) || strings.Contains(a.Text, "can still be won"):
			t.Fatalf("%v after %v: got %q, and the losses %+v", g.Start(), g.Moves(), a.Text, a.Losses)
		default:
			told = append(told, a.Losses...)
			must(0, g.Seek(*a.Losses[0].Seek))
		}
	}
}

// Once a review has been read, neither its gold button nor a hint offers a move that it has said loses.
func TestAMoveThatWasSaidToLoseIsNeverOffered(t *testing.T) {
	for link, moves := range map[Link]string{
		"variant=draw3&seed=58":         "QC JD",
		"variant=draw1&seed=12":         "9D",
		"variant=draw3-passes3&seed=75": "AH:2-4 6H:1-6 draw draw TD:w-3 draw draw draw draw KH:w-1 draw draw redeal draw draw",
	} {
		g, chosen := playedOut(t, link, moves), 0
		a, _ := wantAgreement(t, g)
		for _, lesson := range a.Lessons {
			if !strings.Contains(lesson.Text, "the better move loses") && !strings.Contains(lesson.Text, "bad luck") {
				continue
			}
			must(0, g.Seek(lesson.Moves))
			for _, hint := range []*Hint{lesson.Better, must(advise(t.Context(), g, a.Losses)).Hint} {
				if hint != nil && hint.Plan != nil && strings.Contains(hint.Text, "the hidden cards chose") {
					wantNoLoss(t, g, hint)
					chosen++
				} else if hint != nil && slices.ContainsFunc(a.Losses, func(l Loss) bool { return l.Line == textOf(append(g.Moves(), hint.Move)) }) {
					t.Errorf("%s: after %q, it offers %q", link, lesson.Text, hint.Text)
				}
			}
		}
		if chosen == 0 {
			t.Errorf("%s: the hidden cards chose nothing, after %+v", link, a.Lessons)
		}
	}
}

func TestAHintPeeksOnlyAtAMoveThatWasSaidToLose(t *testing.T) {
	g := playedOut(t, "variant=draw1&seed=12", "9D")
	told := must(lookBack(t.Context(), g)).Losses
	lost := must(advise(t.Context(), g, told))
	if text := lost.Hint.Text; strings.Contains(text, "%") || !strings.Contains(text, "lost the game") || *told[0].Seek != 0 {
		t.Errorf("in a game that is said to be lost, got %q", text)
	}
	g.Restart()
	if fair := must(advise(t.Context(), g, nil)).Hint; fair.Card.String() != "9D" {
		t.Errorf("with nothing said, got %q", fair.Text)
	}
	// The 9♦ loses after a draw as well.
	must(0, g.Play(must(g.View().TapStock())))
	if hint := must(advise(t.Context(), g, told)).Hint; hint.Card.String() == "9D" {
		t.Errorf("after a draw, got %q", hint.Text)
	}
}

func TestAPlanStaysOnOfferUntilItIsDone(t *testing.T) {
	var table Table
	must(table.Do(Request{Verb: Open, Link: Link("deal=" + url.QueryEscape("draw1 KC/KS/-/-/-/-/- QHKHJSQS - QCTSJHKD 1"))}))
	plan := klondike.Choice{Purpose: klondike.PurposeBuild}
	for word := range strings.FieldsSeq("draw draw draw draw QH:w-1") {
		plan.Moves = append(plan.Moves, must(klondike.ParseMove(word)))
	}
	next := &Hint{Plan: &plan}
	for range 4 {
		next = must(table.Do(Request{Verb: Draw, Plan: next.Plan})).Next
	}
	if next.Text != "Next, play the Q♥ to column 1." {
		t.Errorf("after the draws, got %q", next.Text)
	}
	if astray := must(table.Do(Request{Verb: Undo, Plan: next.Plan})).Next; astray != nil {
		t.Errorf("after an undo, got %q", astray.Text)
	}
	must(table.Do(Request{Verb: Redo}))
	if done := must(table.Do(Request{Verb: Play, Move: next.Move, Plan: next.Plan})).Next; done != nil {
		t.Errorf("at the end, got %q", done.Text)
	}
}
