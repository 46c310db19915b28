package klondike_test

import (
	"context"
	"encoding/json"
	"errors"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

// Advice may change between releases, and this digest with it, but every
// platform and goroutine must give the same hints, chances and mistakes.
func TestAdviceIsReproducible(t *testing.T) {
	const want = "6f1709a8488eb621"
	said := make([][]byte, 8)
	var wg sync.WaitGroup
	for i := range said {
		wg.Add(1)
		go func() {
			defer wg.Done()
			// The last game is short, and at an effort that races its plans.
			s, e, moves := must(Deal(Presets()[i%6], strconv.Itoa(i))), Effort{Samples: 4, Seed: "x"}, 200
			if i == len(said)-1 {
				e.Samples, moves = 200, 6
			}
			careless := PlayGreedily(s)
			must(0, careless.Seek(min(moves, 40, careless.MoveCount())))
			said[i] = must(json.Marshal(must(careless.Mistakes(background, e))))
			for list := MustChoices(s.View(), e); len(list) > 0 && moves > 0; list, moves = MustChoices(s.View(), e), moves-1 {
				said[i] = append(said[i], must(json.Marshal(list))...)
				s = Replay(t, s, list[0].Moves...)
			}
		}()
	}
	wg.Wait()
	checkDigest(t, said, want)
}

func TestAdviseWhenCancelled(t *testing.T) {
	Slow(t)
	for _, v := range Presets()[:5] {
		FollowAdvice(t, must(Deal(v, "7")), Effort{Samples: 1}, func(s State, _ []Move) {
			for _, looks := range []int{0, 3} {
				advice, err := Advise(cancelAfter(looks), s.View(), Effort{Samples: 1 << 30})
				if len(advice.Moves) == 0 || looks == 0 && !errors.Is(err, context.Canceled) {
					t.Fatalf("%v: got %v, %v", s, advice, err)
				}
				Replay(t, s, advice.Moves...)
			}
		})
	}
}

func TestAdviseRefusesBadInput(t *testing.T) {
	_, err := Advise(context.Background(), View{}, Effort{})
	wantError(t, err, "zero View")
	_, err = Advise(context.Background(), hardDeal().View(), Effort{Samples: -1})
	wantError(t, err, "Samples is negative")
	_, err = Choices(context.Background(), View{}, Effort{})
	wantError(t, err, "zero View")
}

func TestHintsDoNotCircleTheStock(t *testing.T) {
	g := NewGame(must(Deal(DrawThree(), "0")))
	for m := MustHint(g, Effort{}); m.IsValid(); m = MustHint(g, Effort{}) {
		if g.Play(m) != nil || g.MoveCount() > 400 {
			t.Fatalf("got %v", g.Moves())
		}
		g = Reload(g)
	}
}

func TestAdviceMakesNoMoveToBeUndone(t *testing.T) {
	v := must(ParseView("draw1 KDQCJHTS9D8C7H/KSQDJSTD9S8D7S6D5S/KHQSJDTC9H8S7D6S5H4S3H/-/-/-/??????????:QHJC - 9C8H4H 7C3S5D 1"))
	if got := texts(MustAdvise(t, v, Effort{})); !slices.Equal(got, []string{"4H:w-2"}) {
		t.Errorf("got %v", got)
	}
}

func TestChoicesAgreeWithAdvice(t *testing.T) {
	several := 0
	rapid.Check(t, func(t *rapid.T) {
		s, e, rng := GenState(t), Effort{Samples: 3}, GenRand(t)
		choices, advice := MustChoices(s.View(), e), MustAdvise(t, s.View(), e)
		if len(advice) == 0 {
			if len(choices) > 0 {
				t.Fatalf("%v has the choices %v, but no advice", s, choices)
			}
			return
		}
		if !slices.Equal(choices[0].Moves, advice) || MustHint(NewGame(reshuffled(s, rng)), e) != advice[0] {
			t.Fatalf("%v: the advice is %v, but the first choice %v", s, advice, choices[0].Moves)
		}
		several += min(len(choices)-1, 1)
		for i, c := range choices {
			before, last := s.View().Sample(rng), c.Moves[len(c.Moves)-1]
			after := Replay(t, before, c.Moves...)
			fulfilled := map[Purpose]bool{
				PurposeTurnUp:     c.Pile.IsColumn() && after.FaceDown(c.Pile) < before.FaceDown(c.Pile),
				PurposeFoundation: c.Pile == Foundations && after.FoundationTop(c.Card.Suit()) == c.Card,
				PurposeBuild:      c.Pile.IsColumn() && after.Top(c.Pile) == c.Card && TalonLen(after) < TalonLen(before),
				PurposeLook:       c.Pile == Stock && KnownCards(after.View()) > KnownCards(s.View()),
				PurposeIdle:       c.Chance == 0,
			}[c.Purpose]
			if !fulfilled || c.Card != last.Card || c.Chance < 0 || c.Chance > 1 || i > 1 && c.Chance > choices[i-1].Chance {
				t.Fatalf("%v: choice %d is %#v", s, i, c)
			}
		}
	})
	WantTried(t, several, 20)
}

func TestChancesAreExactWhenNothingIsHidden(t *testing.T) {
	for position, want := range map[string]float64{
		"draw1 KC/KS/-/-/-/-/- - KHKD QCQSQHQD 0":          1,
		"draw3-locked KC/KS/-/-/-/-/- QCJCTC - 9CQSKHKD 1": 0,
	} {
		if got := must(Choices(context.Background(), must(ParseState(position)).View(), Effort{})); len(got) == 0 || got[0].Chance != want {
			t.Errorf("%s: got %#v", position, got)
		}
	}
}

// In each position a longer way, with a move that could wait, turns up a card too.
func TestHintsMakeNoMoveThatCouldWait(t *testing.T) {
	for position, want := range map[string]string{
		"draw1 KCQDJSTD9C/KH/-/KDQCJHTC9H8C7H/QHJCTH/??????:KS/- JD8H - 6CTS5H9D 1":                               "KS:6-3",
		"draw1 KCQDJSTD9C/KH/KSQHJCTH/KDQCJHTC9H8C7H/-/????:QS/- JD8H - 6CTS5H9D 1":                               "QS:6-2",
		"draw1 KHQSJDTS9D8C7H6S5H4S/??:JSTD/KS/??:KC/JCTH9S8H7S6H5C/-/????:2C QC JH4C6C8D9HQD5SQHKD9CTC 3S4H7D 1": "KC:4-6",
	} {
		choices := must(Choices(context.Background(), must(ParseView(position)), Effort{}))
		if got := strings.Join(texts(choices[0].Moves), " "); got != want {
			t.Errorf("%s: got %s, want %s", position, got, want)
		}
	}
}

// At draw 3, taking a card changes what the later draws offer, unless it is the last.
func TestAnAceIsTakenWhenNothingIsLostByIt(t *testing.T) {
	g := play(t, NewGame(must(Deal(DrawThree(), "42"))), "AS:4-f AD:6-f draw")
	view := strings.Replace(g.View().String(), strings.Repeat("??", 21)+" QS5DAC", "- 9S3D9CJH3S6CKSKCQC5HJS6SAH8C9D2C7CQH9H8S5CQS5DAC", 1)
	if got := texts(MustAdvise(t, must(ParseView(view)), Effort{})); !slices.Equal(got, []string{"AC:w-f"}) {
		t.Errorf("%s: got %v", view, got)
	}
}

// Two games that have shown the same cards get the same advice, in the middle of a
// game and with cards remembered.
func TestAdviceDoesNotPeek(t *testing.T) {
	t.Parallel()
	remembered := 0
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		g := NewGame(must(Deal(Presets()[rng.IntN(4)], strconv.Itoa(rng.IntN(1e6)))))
		first := PlayGreedily(g.Start()).Moves()
		first = first[:rng.IntN(len(first)+1)]
		back := rng.IntN(len(first) + 1)
		follow := func(g *Game) []Choice {
			for _, m := range first {
				must(0, g.Play(m))
			}
			must(0, g.Seek(back))
			return must(Choices(context.Background(), g.View(), Effort{Samples: 2}))
		}
		want := follow(g)
		if g.View() != g.State().View() {
			remembered++
		}
		g.Restart()
		if other := NewGame(g.View().Sample(rng)); !reflect.DeepEqual(follow(other), want) {
			t.Fatalf("%v and %v get different advice after %v", g.Start(), other.Start(), first[:back])
		}
	})
	WantTried(t, remembered, 50)
}

// The J♥ can go on the Q♣ as well after the draw as before it.
func TestAMoveThatCanWaitIsNoBetterThanTheHint(t *testing.T) {
	v := must(ParseView("draw1-faceup-passes1 KSQH/5H4S/5D8HKDQC/8D5SKC3S/TC4HKHJD7S/2DTS7CAH6C4C3D/QD4DQS9H2S6HJH ?????????? 7H9C8C5CTH9D6STD6D7DJC 3CASAD 0"))
	if got, hint := must(ChanceAfter(t.Context(), v, must(ParseMove("JH:7-3")), Effort{})), MustChoices(v, Effort{})[0]; got > hint.Chance {
		t.Errorf("it has the chance %v, but the hint %v has %v", got, hint, hint.Chance)
	}
}
