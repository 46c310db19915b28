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
	"github.com/klondike/klondike/internal/testsize"
)

func advise(t failer, v View, e Effort) []Move {
	t.Helper()
	advice, err := Advise(context.Background(), v, e)
	if err != nil {
		t.Fatalf("Advise(%v): %v", v, err)
	}
	return advice.Moves
}

// followAdvice plays the adviser's hints to the end, showing each to check.
func followAdvice(t failer, s State, e Effort, check func(s State, advised []Move)) State {
	t.Helper()
	seen := map[State]bool{s: true}
	for advised := advise(t, s.View(), e); len(advised) > 0; advised = advise(t, s.View(), e) {
		check(s, advised)
		s = replay(t, s, advised...)
		if seen[s] {
			t.Fatalf("%v came back to %v", advised, s)
		}
		seen[s] = true
	}
	return s
}

func knownCards(v View) (n int) {
	for _, c := range NewDeck() {
		if p, _ := v.Find(c); p != 0 {
			n++
		}
	}
	return n
}

func talonLen(s State) int { return s.Len(Stock) + s.Len(Waste) + s.Len(Reserve) }

func TestAdviceAlwaysEnds(t *testing.T) {
	checkSlow(t, func(t *rapid.T) {
		rng := genRand(t)
		end := followAdvice(t, genState(t), Effort{Samples: 2}, func(s State, advised []Move) {
			replay(t, s.View().Sample(rng), advised...) // legal whatever is hidden
			seen, at := map[State]bool{s: true}, s
			for _, m := range advised {
				at = replay(t, at, m)
				if seen[at] {
					t.Fatalf("%v goes round in a circle from %v", advised, s)
				}
				seen[at] = true
			}
			if knownCards(at.View()) == knownCards(s.View()) && talonLen(at) == talonLen(s) && at.Len(Foundations) <= s.Len(Foundations) {
				t.Fatalf("%v makes no progress in %v", advised, s)
			}
		})
		if !end.Won() && !end.View().Stuck() {
			t.Fatalf("gave up in %v, which is not stuck", end)
		}
	})
}

func TestAdviceWinsWhenNothingIsHidden(t *testing.T) {
	slow(t)
	const samples, nodes = 1, 3000
	winnable := 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := genVariant(t), genRand(t)
		v.FaceUp = true
		s := setUp(v, rng, 20+rng.IntN(33))
		if knownCards(s.View()) < 52 || solve(t, s, Limits{Nodes: nodes}).Verdict != Winnable {
			return
		}
		winnable++
		if !followAdvice(t, s, Effort{Samples: samples}, func(State, []Move) {}).Won() {
			t.Fatalf("lost %v", s)
		}
	})
	if winnable < 10 {
		t.Errorf("only %d positions were winnable", winnable)
	}
}

// This catches weights that no longer match their features, which would play
// legally and badly. The bounds are far below the rates in docs/adviser.md.
func TestAdviceIsStrong(t *testing.T) {
	testsize.OnlyLong(t)
	for v, least := range map[Variant]int{Classic(): 21, DrawThree(): 13, Vegas(): 2, Territory(): 2} {
		won := 0
		for seed := range 40 {
			if followAdvice(t, must(Deal(v, strconv.Itoa(seed))), Effort{Samples: 1}, func(State, []Move) {}).Won() {
				won++
			}
		}
		if won < least {
			t.Errorf("%v: won %d of 40, want at least %d", v, won, least)
		}
	}
}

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
			s, e, moves := must(Deal(presets()[i%6], strconv.Itoa(i))), Effort{Samples: 4, Seed: "x"}, 200
			if i == len(said)-1 {
				e.Samples, moves = 200, 6
			}
			careless := playGreedily(s)
			must(0, careless.Seek(min(moves, 40, careless.MoveCount())))
			said[i] = must(json.Marshal(must(careless.Mistakes(background, e))))
			for list := choices(s.View(), e); len(list) > 0 && moves > 0; list, moves = choices(s.View(), e), moves-1 {
				said[i] = append(said[i], must(json.Marshal(list))...)
				s = replay(t, s, list[0].Moves...)
			}
		}()
	}
	wg.Wait()
	checkDigest(t, said, want)
}

func TestAdviseWhenCancelled(t *testing.T) {
	slow(t)
	for _, v := range presets()[:5] {
		followAdvice(t, must(Deal(v, "7")), Effort{Samples: 1}, func(s State, _ []Move) {
			for _, looks := range []int{0, 3} {
				advice, err := Advise(cancelAfter(looks), s.View(), Effort{Samples: 1 << 30})
				if len(advice.Moves) == 0 || looks == 0 && !errors.Is(err, context.Canceled) {
					t.Fatalf("%v: got %v, %v", s, advice, err)
				}
				replay(t, s, advice.Moves...)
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

func hint(g *Game, e Effort) Move { return must(g.Hint(context.Background(), e)) }

// Only the first move of each advice is played, as with hints.
func TestNoPositionComesRoundTwice(t *testing.T) {
	tried := 0
	checkSlow(t, func(t *rapid.T) {
		s, v := genMemory(t)
		e := Effort{Samples: rapid.IntRange(1, 3).Draw(t, "samples"), Seed: rapid.String().Draw(t, "effort")}
		autoplay := rapid.Bool().Draw(t, "autoplay")
		for seen := map[State]bool{}; !s.Won(); tried++ {
			advised := advise(t, v, e)
			if (len(advised) > 0) == v.Stuck() || seen[s] {
				t.Fatalf("the advice is %v in %v, which came before: %v", advised, v, seen[s])
			}
			if len(advised) == 0 {
				return
			}
			seen[s] = true
			g := NewGame(s)
			must(0, g.Play(advised[0]))
			if autoplay {
				g.AutoPlay()
			}
			s, v = g.State(), stillKnowing(g.State(), v)
		}
	})
	wantTriedInFull(t, tried, 1500)
}

func TestHintsDoNotCircleTheStock(t *testing.T) {
	g := NewGame(must(Deal(DrawThree(), "0")))
	for m := hint(g, Effort{}); m.IsValid(); m = hint(g, Effort{}) {
		if g.Play(m) != nil || g.MoveCount() > 400 {
			t.Fatalf("got %v", g.Moves())
		}
		g = reload(g)
	}
}

func TestAdviceMakesNoMoveToBeUndone(t *testing.T) {
	v := must(ParseView("draw1 KDQCJHTS9D8C7H/KSQDJSTD9S8D7S6D5S/KHQSJDTC9H8S7D6S5H4S3H/-/-/-/??????????:QHJC - 9C8H4H 7C3S5D 1"))
	if got := texts(advise(t, v, Effort{})); !slices.Equal(got, []string{"4H:w-2"}) {
		t.Errorf("got %v", got)
	}
}

func TestChoicesAgreeWithAdvice(t *testing.T) {
	several := 0
	rapid.Check(t, func(t *rapid.T) {
		s, e, rng := genState(t), Effort{Samples: 3}, genRand(t)
		choices, advice := choices(s.View(), e), advise(t, s.View(), e)
		if len(advice) == 0 {
			if len(choices) > 0 {
				t.Fatalf("%v has the choices %v, but no advice", s, choices)
			}
			return
		}
		if !slices.Equal(choices[0].Moves, advice) || hint(NewGame(reshuffled(s, rng)), e) != advice[0] {
			t.Fatalf("%v: the advice is %v, but the first choice %v", s, advice, choices[0].Moves)
		}
		several += min(len(choices)-1, 1)
		for i, c := range choices {
			before, last := s.View().Sample(rng), c.Moves[len(c.Moves)-1]
			after := replay(t, before, c.Moves...)
			fulfilled := map[Purpose]bool{
				PurposeTurnUp:     c.Pile.IsColumn() && after.FaceDown(c.Pile) < before.FaceDown(c.Pile),
				PurposeFoundation: c.Pile == Foundations && after.FoundationTop(c.Card.Suit()) == c.Card,
				PurposeBuild:      c.Pile.IsColumn() && after.Top(c.Pile) == c.Card && talonLen(after) < talonLen(before),
				PurposeLook:       c.Pile == Stock && knownCards(after.View()) > knownCards(s.View()),
				PurposeIdle:       c.Chance == 0,
			}[c.Purpose]
			if !fulfilled || c.Card != last.Card || c.Chance < 0 || c.Chance > 1 || i > 1 && c.Chance > choices[i-1].Chance {
				t.Fatalf("%v: choice %d is %#v", s, i, c)
			}
		}
	})
	wantTried(t, several, 20)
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

// The bounds are loose, since these are few games.
func TestHintsArePlainAndChancesSteadyAndTrue(t *testing.T) {
	testsize.OnlyLong(t)
	var all hintStats
	for seed := range 32 {
		one := followHints(NewGame(must(Deal(presets()[seed%4/3], strconv.Itoa(seed)))), Effort{})
		all.add(&one)
	}
	if moves := all.moves / all.won.hits; moves > 162 || all.drewInstead.percent() > 45 || all.couldWait.percent() > 5 || all.couldWait.of < 40 {
		t.Errorf("a win takes %.0f moves; %v hints draw when a card could be turned up; %v hints could wait", moves, all.drewInstead, all.couldWait)
	}
	if all.bySeed.percent() > 4 || all.afterAdvice.percent() > 4 || all.wrong.hits > 0 {
		t.Errorf("chances move in %v with the seed and %v after a hint, and %v are falsely certain", all.bySeed, all.afterAdvice, all.wrong)
	}
	if low, high := all.bands[0], all.bands[9]; !(low.error/low.count < 0.2 && high.error/high.count > -0.1) {
		t.Errorf("the lowest chances came out as %+v, and the highest as %+v", low, high)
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
	if got := texts(advise(t, must(ParseView(view)), Effort{})); !slices.Equal(got, []string{"AC:w-f"}) {
		t.Errorf("%s: got %v", view, got)
	}
}

func TestAChoiceNamesTheCardThatItStartsWith(t *testing.T) {
	for advised, want := range map[string]string{
		"draw draw 7D:f-3 6C:w-3":                    "draw until the 6♣, and then bring the 7♦ down to column 3, so that the 6♣ can go to column 3",
		"8S:1-5 KC:w-1":                              "move the 8♠ to column 5, to empty column 1 for the K♣",
		"QH:5-6 JS:2-6!":                             "move the Q♥ to column 6, so that the J♠ can move and turn up a card in column 2",
		"5H:1-f 6H:2-f":                              "play the 5♥ to its foundation, so that the 6♥ can go to its foundation",
		"draw draw 9H:w-7":                           "draw until the 9♥, for column 7",
		"draw redeal draw 9H:w-7":                    "draw until the 9♥, for column 7; it takes a redeal",
		"redeal draw 9H:w-7 draw redeal draw 8S:w-7": "draw until the 9♥, for column 7; it takes 2 redeals",
		"AS:4-f!":                                    "play the A♠ to its foundation, to turn up a card in column 4",
		"TC:r-1":                                     "play the 10♣ to column 1",
	} {
		moves := parseMoves(strings.TrimSuffix(advised, "!"))
		last := moves[len(moves)-1]
		c := Choice{Moves: moves, Purpose: PurposeBuild, Card: last.Card, Pile: last.To}
		if strings.HasSuffix(advised, "!") {
			c.Purpose, c.Pile = PurposeTurnUp, last.From
		}
		if c.String() != want {
			t.Errorf("%s: got %q", advised, c)
		}
	}
}

func TestAChanceOfZeroIsProved(t *testing.T) {
	slow(t)
	ctx := context.Background()
	v := must(ParseView("draw3 KSQDJSTD/??:QSJDTS9D8S7D6S/KD/4S/3H/??????:7C6H5S4H/????????:9H8C7H6C TH2C8HQCTC5C JCJH8DKC AC3S2H6D 1"))
	if got := must(Choices(ctx, v, Effort{}))[0].Chance; got < 0.5 || got == 1 {
		t.Errorf("advice wins four in five of these layouts, but the chance is %v", got)
	}
	lost := 0
	for seed := range testsize.Part(60) {
		s := must(Deal(presets()[seed%3], strconv.Itoa(seed)))
		for choices := must(Choices(ctx, s.View(), Effort{Samples: 1})); len(choices) > 0; choices = must(Choices(ctx, s.View(), Effort{Samples: 1})) {
			if choices[0].Chance > 0 {
				s = replay(t, s, choices[0].Moves...)
				continue
			}
			lost++
			if sample := s.View().Sample(NewAlea("any")); solve(t, sample, Limits{}).Verdict != Unwinnable {
				t.Fatalf("%v has the chance 0, but %v can be won", s.View(), sample)
			}
			if got, want := playForPoints(t, s).Len(Foundations), mostHome(t, s); got != want {
				t.Errorf("%v: the choices get %d cards home, want %d", s, got, want)
			}
			break
		}
	}
	wantTried(t, lost, testsize.Part(10))
}

// Two games that have shown the same cards get the same advice, in the middle of a
// game and with cards remembered.
func TestAdviceDoesNotPeek(t *testing.T) {
	t.Parallel()
	remembered := 0
	rapid.Check(t, func(t *rapid.T) {
		rng := genRand(t)
		g := NewGame(must(Deal(presets()[rng.IntN(4)], strconv.Itoa(rng.IntN(1e6)))))
		first := playGreedily(g.Start()).Moves()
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
	wantTried(t, remembered, 50)
}
