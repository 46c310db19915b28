package playtest

import (
	"context"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

func TestAdviceAlwaysEnds(t *testing.T) {
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		end := FollowAdvice(t, GenState(t), Effort{Samples: 2}, func(s State, advised []Move) {
			Replay(t, s.View().Sample(rng), advised...) // legal whatever is hidden
			seen, at := map[State]bool{s: true}, s
			for _, m := range advised {
				at = Replay(t, at, m)
				if seen[at] {
					t.Fatalf("%v goes round in a circle from %v", advised, s)
				}
				seen[at] = true
			}
			if KnownCards(at.View()) == KnownCards(s.View()) && TalonLen(at) == TalonLen(s) && at.Len(Foundations) <= s.Len(Foundations) {
				t.Fatalf("%v makes no progress in %v", advised, s)
			}
		})
		if !end.Won() && !end.View().Stuck() {
			t.Fatalf("gave up in %v, which is not stuck", end)
		}
	})
}

func TestAdviceWinsWhenNothingIsHidden(t *testing.T) {
	Slow(t)
	const samples, nodes = 1, 3000
	winnable := 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		v.FaceUp = true
		s := SetUp(v, rng, 20+rng.IntN(33))
		if KnownCards(s.View()) < 52 || MustSolve(t, s, Limits{Nodes: nodes}).Verdict != Winnable {
			return
		}
		winnable++
		if !FollowAdvice(t, s, Effort{Samples: samples}, func(State, []Move) {}).Won() {
			t.Fatalf("lost %v", s)
		}
	})
	WantTried(t, winnable, testsize.Part(10))
}

// This catches weights that no longer match their features, which would play
// legally and badly. The bounds are far below the rates in docs/adviser.md.
func TestAdviceIsStrong(t *testing.T) {
	testsize.OnlyLong(t)
	for v, least := range map[Variant]int{Classic(): 21, DrawThree(): 13, Vegas(): 2, Territory(): 2} {
		won := 0
		for seed := range 40 {
			if FollowAdvice(t, must(Deal(v, strconv.Itoa(seed))), Effort{Samples: 1}, func(State, []Move) {}).Won() {
				won++
			}
		}
		if won < least {
			t.Errorf("%v: won %d of 40, want at least %d", v, won, least)
		}
	}
}

// Only the first move of each advice is played, as with hints.
func TestNoPositionComesRoundTwice(t *testing.T) {
	tried := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		s, v := GenMemory(t)
		e := Effort{Samples: rapid.IntRange(1, 3).Draw(t, "samples"), Seed: rapid.String().Draw(t, "effort")}
		autoplay := rapid.Bool().Draw(t, "autoplay")
		for seen := map[State]bool{}; !s.Won(); tried++ {
			advised := MustAdvise(t, v, e)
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
			s, v = g.State(), StillKnowing(g.State(), v)
		}
	})
	WantTried(t, tried, testsize.Part(1500))
}

func TestAChanceOfZeroIsProved(t *testing.T) {
	Slow(t)
	ctx := context.Background()
	v := must(ParseView("draw3 KSQDJSTD/??:QSJDTS9D8S7D6S/KD/4S/3H/??????:7C6H5S4H/????????:9H8C7H6C TH2C8HQCTC5C JCJH8DKC AC3S2H6D 1"))
	if got := must(Choices(ctx, v, Effort{}))[0].Chance; got < 0.5 || got == 1 {
		t.Errorf("advice wins four in five of these layouts, but the chance is %v", got)
	}
	lost := 0
	for seed := range testsize.Part(60) {
		s := must(Deal(Presets()[seed%3], strconv.Itoa(seed)))
		for choices := must(Choices(ctx, s.View(), Effort{Samples: 1})); len(choices) > 0; choices = must(Choices(ctx, s.View(), Effort{Samples: 1})) {
			if choices[0].Chance > 0 {
				s = Replay(t, s, choices[0].Moves...)
				continue
			}
			lost++
			if sample := s.View().Sample(NewAlea("any")); MustSolve(t, sample, Limits{}).Verdict != Unwinnable {
				t.Fatalf("%v has the chance 0, but %v can be won", s.View(), sample)
			}
			if got, want := playForPoints(t, s).Len(Foundations), mostHome(t, s); got != want {
				t.Errorf("%v: the choices get %d cards home, want %d", s, got, want)
			}
			break
		}
	}
	WantTried(t, lost, testsize.Part(10))
}
