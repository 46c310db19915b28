package playtest

import (
	"context"
	"slices"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// These tests set the adviser's answers side by side, and against what then happens.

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
	for list := MustChoices(s.View(), e); len(list) > 0 && moves > 0; list, moves = MustChoices(s.View(), e), moves-1 {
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

func TestTheHintAgreesWithEveryOtherAnswer(t *testing.T) {
	t.Parallel()
	var all agreement
	rapid.Check(t, func(t *rapid.T) {
		_, v := GenMemory(t)
		e := Effort{Samples: 2}
		if list := MustChoices(v, e); len(list) > 0 {
			if all.weigh(v, e, list); all.trailing.hits+all.differing.hits > 0 {
				t.Fatalf("in %v the choices are %#v: %+v", v, list, all)
			}
		}
	})
	WantTried(t, int(all.trailing.of), testsize.Part(100))
}

func TestViewsThatWereOnceAdvisedBadly(t *testing.T) {
	Slow(t)
	for _, row := range ReadRows(t, "advice.tsv") {
		var a agreement
		v := must(ParseView(row[0]))
		a.follow(v.Sample(NewAlea("any")), Effort{}, 2)
		if a.trailing.hits+a.differing.hits+a.beaten.hits+a.dropped.hits > 0 {
			t.Errorf("%s: %s: %+v", v, row[1], a)
		}
		if len(UnknownCards(v)) <= 4 {
			newOracle(t, v, Effort{}).check()
		}
	}
}

func mostHome(t Failer, s State) int {
	return Replay(t, s, must(MostCards(context.Background(), s, Limits{})).Moves...).Len(Foundations)
}

// playForPoints takes the first choice that is not idle, for as long as there is one.
func playForPoints(t Failer, s State) State {
	for range 1000 {
		list := MustChoices(s.View(), Effort{})
		i := slices.IndexFunc(list, func(c Choice) bool { return c.Purpose != PurposeIdle })
		if i < 0 {
			return s
		}
		s = Replay(t, s, list[i].Moves...)
	}
	t.Fatalf("the choices for %v never turn idle", s)
	return s
}

func TestALostGameIsPlayedToItsMostCards(t *testing.T) {
	t.Parallel()
	lost, idle := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		v.FaceUp = true
		s := SetUp(v, rng, 15+rng.IntN(30))
		if KnownCards(s.View()) < 52 || MustSolve(t, s, Limits{Nodes: 3000}).Verdict != Unwinnable {
			return
		}
		want := mostHome(t, s)
		end := playForPoints(t, s)
		if lost++; end.Len(Foundations) != want {
			t.Fatalf("from %v, the choices get %d cards home, want %d", s, end.Len(Foundations), want)
		}
		idle += min(len(MustChoices(end.View(), Effort{})), 1)
	})
	WantTried(t, lost, testsize.Part(15))
	WantTried(t, idle, testsize.Part(6))
}

func TestALostGameDoesNotBuryACardThatCanGoHome(t *testing.T) {
	s := must(ParseView("draw3-passes3 KDQCJHTS9D8C7H6C5H/??:6S5D/8D/KCQHJCTD9S8H7S6D5S/??:QD/????:TC/- - 9H7C5CKH4D7D8SJDKS6HTH4H 4C4S2H3D 2")).Sample(NewAlea("any"))
	want := mostHome(t, s)
	if got := playForPoints(t, s).Len(Foundations); got != want || got == s.Len(Foundations) {
		t.Errorf("got %d cards home, want %d", got, want)
	}
}
