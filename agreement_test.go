package klondike_test

import (
	"context"
	"encoding/json"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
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
	slow(t)
	for _, row := range readRows(t, "advice.tsv") {
		var a agreement
		v := must(ParseView(row[0]))
		a.follow(v.Sample(NewAlea("any")), Effort{}, 2)
		if a.trailing.hits+a.differing.hits+a.beaten.hits+a.dropped.hits > 0 {
			t.Errorf("%s: %s: %+v", v, row[1], a)
		}
		if len(unknownCards(v)) <= 4 {
			newOracle(t, v, Effort{}).check()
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

// BenchmarkEndgames holds a first try's first chance with up to four unknown cards to the oracle.
func BenchmarkEndgames(b *testing.B) {
	type stats struct{ exact, near, zero tally }
	eachDeal(b, presets()[:4], func(s State) func(*stats) {
		v, ok := endgameOf(s, 4)
		if !ok {
			return nil
		}
		e := Effort{Samples: *samples}
		chance, lost := choices(v, e)[0].Chance, winnableLayouts()(v) == 0
		gap := math.Abs(chance - float64(wonByAdvice(e)(v))/float64(countLayouts(v)))
		return func(all *stats) {
			all.exact.count(gap == 0)
			if all.near.count(gap <= 0.05); lost {
				all.zero.count(chance == 0)
			}
		}
	}, func(all *stats, b *testing.B) {
		b.ReportMetric(all.exact.percent(), "%exact")
		b.ReportMetric(all.near.percent(), "%within-5")
		b.ReportMetric(all.zero.of, "sure-losses")
		b.ReportMetric(all.zero.hits, "told-0")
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

func TestAHintSaysTheSameAfterJSON(t *testing.T) {
	for view, want := range map[string]string{
		"draw3 JS/??:7D6S/????:7H/????:9D/????????:JH/??????????:4H3C2D/????:9H ???????????????????????????????????? 3H8HQCKD6DAC ASAH 0": "leave the A♣, since taking it would change what the later draws offer",
		"draw3 KSQHJCTD9S8D7C6D5C4D3C/8H/KH/KDQCJDTS9H8S7H6C5D4C3D2C/QS/????:TC9D8C7D/KCQD 9C JHTH 7S6H2D 1":                              "this is part of a long manoeuvre",
	} {
		var back Choice
		hint := choices(must(ParseView(view)), Effort{})[0]
		must(0, json.Unmarshal(must(json.Marshal(hint)), &back))
		if !strings.Contains(hint.String(), want) || back.String() != hint.String() {
			t.Errorf("got %q, and after JSON %q; want it to say %q", hint, back, want)
		}
	}
}
