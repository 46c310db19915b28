package klondike_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	"pgregory.net/rapid"
)

// These tests set the adviser's answers side by side, and against what then happens.

func choices(v View, e Effort) []Choice { return must(Choices(context.Background(), v, e)) }

// agreement counts the hints that another answer contradicts.
type agreement struct {
	trailing  tally // another choice is better by over two points
	differing tally // ChanceAfter gives its first move another chance
	beaten    tally // a legal move is better by over five points
	dropped   tally // the next hint does not use the card that it prepares for
}

// weigh counts the first of some choices.
func (a *agreement) weigh(v View, e Effort, list []Choice) {
	hint, ctx := list[0], context.Background()
	a.trailing.count(slices.ContainsFunc(list, func(c Choice) bool { return c.Chance > hint.Chance+0.02 }))
	a.differing.count(must(ChanceAfter(ctx, v, hint.Moves[0], e)) != hint.Chance)
	a.beaten.count(slices.ContainsFunc(v.Legal(), func(m Move) bool { return must(ChanceAfter(ctx, v, m, e)) > hint.Chance+0.05 }))
}

// follow counts the hints of up to so many moves, a safe card in between aside.
func (a *agreement) follow(s State, e Effort, moves int) {
	var prepared Card
	for list := choices(s.View(), e); len(list) > 0 && moves > 0; list, moves = choices(s.View(), e), moves-1 {
		a.weigh(s.View(), e, list)
		hint := list[0]
		safe := len(list) == 1 && len(hint.Moves) == 1 && hint.Moves[0].To == Foundations && hint.Card != prepared
		if prepared != 0 && !safe {
			a.dropped.count(!slices.ContainsFunc(hint.Moves, func(m Move) bool { return m.Card == prepared }))
			prepared = 0
		}
		if len(hint.Moves) > 1 && hint.Moves[0].Card != 0 {
			prepared = hint.Card
		}
		s = must(s.Apply(hint.Moves[0]))
	}
}

func (a *agreement) add(b agreement) {
	a.trailing.add(b.trailing)
	a.differing.add(b.differing)
	a.beaten.add(b.beaten)
	a.dropped.add(b.dropped)
}

// BenchmarkAgreement asks about every legal move of a game that follows the hints.
func BenchmarkAgreement(b *testing.B) {
	eachDeal(b, presets()[:4], func(s State) func(*agreement) {
		var one agreement
		one.follow(s, Effort{Samples: *samples}, math.MaxInt)
		return func(all *agreement) { all.add(one) }
	}, func(all *agreement, b *testing.B) {
		b.ReportMetric(all.beaten.of, "hints")
		b.ReportMetric(all.trailing.hits, "trailing")
		b.ReportMetric(all.differing.hits, "differing")
		b.ReportMetric(all.beaten.hits, "beaten")
		b.ReportMetric(all.dropped.percent(), "%dropped")
	})
}

func TestTheHintAgreesWithEveryOtherAnswer(t *testing.T) {
	t.Parallel()
	var all agreement
	rapid.Check(t, func(t *rapid.T) {
		_, v := genMemory(t)
		e := Effort{Samples: 2}
		if list := choices(v, e); len(list) > 0 {
			if all.weigh(v, e, list); all.trailing.hits+all.differing.hits > 0 {
				t.Fatalf("in %v the choices are %#v: %+v", v, list, all)
			}
		}
	})
	wantTried(t, int(all.trailing.of), 100)
}

func TestViewsThatWereOnceAdvisedBadly(t *testing.T) {
	t.Parallel()
	for _, row := range readRows(t, "advice.tsv") {
		var a agreement
		v := must(ParseView(row[0]))
		a.follow(v.Sample(NewAlea("any")), Effort{}, 2)
		if a.trailing.hits+a.differing.hits+a.beaten.hits+a.dropped.hits > 0 {
			t.Errorf("%s: %s: %+v", v, row[1], a)
		}
		if knownCards(v) >= 52-4 {
			if got, want := choices(v, Effort{})[0].Chance, shareWon(v, Effort{}); math.Abs(got-want) > 0.001 {
				t.Errorf("%s has the chance %v, but advice wins %v of its layouts", v, got, want)
			}
		}
	}
}

// The J♥ can go on the Q♣ as well after the draw as before it.
func TestAMoveThatCanWaitIsNoBetterThanTheHint(t *testing.T) {
	v := must(ParseView("draw1-faceup-passes1 KSQH/5H4S/5D8HKDQC/8D5SKC3S/TC4HKHJD7S/2DTS7CAH6C4C3D/QD4DQS9H2S6HJH ?????????? 7H9C8C5CTH9D6STD6D7DJC 3CASAD 0"))
	if got, hint := must(ChanceAfter(t.Context(), v, must(ParseMove("JH:7-3")), Effort{})), choices(v, Effort{})[0]; got > hint.Chance {
		t.Errorf("it has the chance %v, but the hint %v has %v", got, hint, hint.Chance)
	}
}

// layouts returns every state that fits a view with few unknown cards.
func layouts(v View) (states []State) {
	orders := 1
	for unknown := 52 - knownCards(v); unknown > 1; unknown-- {
		orders *= unknown
	}
	for rng := NewAlea("any"); len(states) < orders; {
		if s := v.Sample(rng); !slices.Contains(states, s) {
			states = append(states, s)
		}
	}
	return states
}

// shareWon returns the share of a view's layouts that following the advice wins.
func shareWon(v View, e Effort) float64 {
	var won tally
	for _, s := range layouts(v) {
		won.count(followAdvice(noFailure{}, s, e, func(State, []Move) {}).Won())
	}
	return won.hits / won.of
}

// endgameOf returns the first position with from one to some unknown cards in a game
// that mixes advice with careless moves, or false if there is none.
func endgameOf(s State, unknown int) (View, bool) {
	rng := NewAlea(s.String())
	for range 300 {
		moves := advise(noFailure{}, s.View(), Effort{Samples: 1})
		if left := 52 - knownCards(s.View()); left <= unknown || len(moves) == 0 {
			return s.View(), 0 < left && len(moves) > 0
		}
		if legal := s.Legal(); rng.Float64() < 0.1 {
			moves = []Move{legal[int(rng.Float64()*float64(len(legal)))]}
		}
		s = replay(noFailure{}, s, moves...)
	}
	return View{}, false
}

func TestEndgamesAreCounted(t *testing.T) {
	t.Parallel()
	var uncertain, lost int
	rng := rand.New(rand.NewPCG(1, 2))
	for i := 0; i < 1500 && (lost < 10 || uncertain < 3); i++ {
		v := setUp([]Variant{{Draw: 1, Passes: 1}, Vegas(), DrawThree()}[i%3], rng, 16+rng.IntN(16)).View()
		if unknown := 52 - knownCards(v); unknown < 1 || unknown > 3 || v.Stuck() {
			continue
		}
		hint, want := choices(v, Effort{})[0], shareWon(v, Effort{})
		if math.Abs(hint.Chance-want) > 0.001 {
			t.Errorf("%v has the chance %v, but advice wins %v of its layouts", v, hint.Chance, want)
		}
		winnable := slices.ContainsFunc(layouts(v), func(s State) bool { return solve(t, s, Limits{}).Verdict == Winnable })
		switch {
		case winnable != (hint.Chance > 0):
			t.Errorf("%v has the chance %v; a layout can be won: %v", v, hint.Chance, winnable)
		case !winnable:
			lost++
		case hint.Chance < 1:
			uncertain++
		}
	}
	if lost < 5 || uncertain < 2 {
		t.Errorf("only %d endgames were lost, and %d uncertain", lost, uncertain)
	}
}

// BenchmarkEndgames compares a chance with up to four unknown cards with the layouts that advice wins.
func BenchmarkEndgames(b *testing.B) {
	eachDeal(b, presets()[:4], func(s State) func(*[]float64) {
		v, ok := endgameOf(s, 4)
		if !ok {
			return nil
		}
		e := Effort{Samples: *samples}
		gap := 100 * math.Abs(choices(v, e)[0].Chance-shareWon(v, e))
		return func(gaps *[]float64) { *gaps = append(*gaps, gap) }
	}, func(gaps *[]float64, b *testing.B) {
		for _, points := range []float64{0.1, 5, 20} {
			var out tally
			for _, gap := range *gaps {
				out.count(gap > points)
			}
			b.ReportMetric(out.percent(), fmt.Sprintf("%%out-by-%v", points))
		}
	})
}

func mostHome(t failer, s State) int {
	return replay(t, s, must(MostCards(context.Background(), s, Limits{})).Moves...).Len(Foundations)
}

// playForPoints takes the first choice that is not idle, for as long as there is one.
func playForPoints(t failer, s State) State {
	for range 1000 {
		list := choices(s.View(), Effort{})
		i := slices.IndexFunc(list, func(c Choice) bool { return c.Purpose != PurposeIdle })
		if i < 0 {
			return s
		}
		s = replay(t, s, list[i].Moves...)
	}
	t.Fatalf("the choices for %v never turn idle", s)
	return s
}

func TestALostGameIsPlayedToItsMostCards(t *testing.T) {
	t.Parallel()
	lost, idle := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := genVariant(t), genRand(t)
		v.FaceUp = true
		s := setUp(v, rng, 15+rng.IntN(30))
		if knownCards(s.View()) < 52 || solve(t, s, Limits{Nodes: 3000}).Verdict != Unwinnable {
			return
		}
		want := mostHome(t, s)
		end := playForPoints(t, s)
		if lost++; end.Len(Foundations) != want {
			t.Fatalf("from %v, the choices get %d cards home, want %d", s, end.Len(Foundations), want)
		}
		idle += min(len(choices(end.View(), Effort{})), 1)
	})
	wantTried(t, lost, 15)
	wantTried(t, idle, 3)
}

func TestALostGameDoesNotBuryACardThatCanGoHome(t *testing.T) {
	s := must(ParseView("draw3-passes3 KDQCJHTS9D8C7H6C5H/??:6S5D/8D/KCQHJCTD9S8H7S6D5S/??:QD/????:TC/- - 9H7C5CKH4D7D8SJDKS6HTH4H 4C4S2H3D 2")).Sample(NewAlea("any"))
	want := mostHome(t, s)
	if got := playForPoints(t, s).Len(Foundations); got != want || got == s.Len(Foundations) {
		t.Errorf("got %d cards home, want %d", got, want)
	}
}

func TestAHintSaysWhyItPassesAnAce(t *testing.T) {
	v := must(ParseView("draw3 JS/??:7D6S/????:7H/????:9D/????????:JH/??????????:4H3C2D/????:9H ???????????????????????????????????? 3H8HQCKD6DAC ASAH 0"))
	if got := choices(v, Effort{})[0].String(); !strings.Contains(got, "leave the A♣, since taking it would change what the later draws offer") {
		t.Errorf("got %q", got)
	}
}
