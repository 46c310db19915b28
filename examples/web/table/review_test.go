package table

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// playedOut returns a game after some moves with autoplay. It also takes a card for a tap, "turn" for the stock, "restart" and "back".
func playedOut(t *testing.T, link Link, moves string) *klondike.Game {
	var table Table
	must(table.Do(Request{Verb: Open, Link: link}))
	for _, word := range strings.Fields(moves) {
		switch r := (Request{Verb: Play, AutoPlay: true}); word {
		case "restart":
			table.game.Restart()
		case "back":
			must(0, table.game.Seek(*must(advise(t.Context(), table.game, nil)).Losses[0].Seek))
		case "turn":
			must(table.Do(Request{Verb: Draw, AutoPlay: true}))
		default:
			if c, err := klondike.ParseCard(word); err == nil {
				r.Verb, r.Card = Tap, c
			} else {
				r.Move = must(klondike.ParseMove(word))
			}
			must(table.Do(r))
		}
	}
	return table.game
}

func turns(n int) string { return strings.Repeat(" turn ", n) }

// wantAgreement checks that a review's sentences have the numbers of its chart, and call nothing luck that was foretold.
func wantAgreement(t *testing.T, g *klondike.Game) (a Answer, foretold int) {
	a, mistakes := must(lookBack(t.Context(), g)), 0
	for _, lesson := range a.Lessons {
		before, after := *a.Chart[lesson.Moves].Chance, a.Chart[lesson.Moves+1].Moved
		says := fmt.Sprintf("from %s to %s", review.Percent(before), review.Percent(after))
		if lesson.Mistake && (!strings.Contains(lesson.Text, says) || after >= before) {
			t.Errorf("%s: the chart goes %s, beside %q", must(g.MarshalJSON()), says, lesson.Text)
		}
		v, onShow := g.ViewBefore(lesson.Moves), g.Clone()
		must(0, onShow.Seek(lesson.Moves))
		fall := before - must(klondike.ChanceAfter(t.Context(), v, lesson.Played.Move, klondike.Effort{}))
		if strings.Contains(lesson.Text, "bad luck") && v != onShow.State().View() && fall >= 0.05 {
			t.Errorf("%s: the chance falls by %v, beside %q", must(g.MarshalJSON()), fall, lesson.Text)
		}
		foretold += strings.Count(lesson.Text, "could have warned you")
		if lesson.Mistake {
			mistakes++
		}
		if lesson.Better != nil && isWinnable(t, onShow.State()) {
			wantNoLoss(t, onShow, lesson.Better)
		}
	}
	if want := map[int]string{0: "no mistake.", 1: "1 mistake."}[mistakes]; !strings.HasSuffix(a.Text, "You made "+cmp.Or(want, fmt.Sprint(mistakes, " mistakes."))) {
		t.Errorf("%s: %d mistakes are marked, under %q", must(g.MarshalJSON()), mistakes, a.Text)
	}
	// No move raises a chance by itself, beyond the error of an estimate.
	for i, p := range a.Chart[1:] {
		if p.Learnt != "" && math.Abs(*p.Chance-p.Moved) < 0.05 {
			t.Errorf("%s: it says %q", must(g.MarshalJSON()), p.Learnt)
		}
		showsNothing := g.ViewBefore(i).Shows(g.Record(i).Move) == 0
		if rise := p.Moved - *a.Chart[i].Chance; showsNothing && rise > 0.5 {
			t.Errorf("%s: move %d is credited with %v", must(g.MarshalJSON()), i+1, rise)
		}
	}
	return a, foretold
}

// wantNoLoss plays all of a hint's plan in a copy of a game, which must not be lost then.
func wantNoLoss(t *testing.T, g *klondike.Game, hint *Hint) {
	t.Helper()
	s := g.State()
	for _, m := range hint.Plan.Moves {
		s = must(s.Apply(m))
	}
	if must(klondike.Decide(t.Context(), s, klondike.Limits{Nodes: 200_000})) == klondike.Unwinnable {
		t.Errorf("%s: %q loses", must(g.MarshalJSON()), hint.Text)
	}
}

func TestTheSummaryCountsTheMistakesThatAreMarked(t *testing.T) {
	for _, tt := range []struct {
		link        Link
		moves, want string
	}{
		{"variant=draw3&seed=1225", "JH TC 2D" + turns(8) + "restart JH TC", "You made 2 mistakes."},
		{"variant=draw3&seed=115", "9S" + turns(8) + "back 9S", "You made 1 mistake."},
	} {
		if a, _ := wantAgreement(t, playedOut(t, tt.link, tt.moves)); !strings.HasSuffix(a.Text, tt.want) {
			t.Errorf("%s: got %q, want %q", tt.link, a.Text, tt.want)
		}
	}
}

func TestAReviewOfAFaceUpGameSpeaksOfNothingHidden(t *testing.T) {
	lessons, speaksOfHiding := 0, regexp.MustCompile(`could see|have seen|hidden|luck|gave`)
	for seed := range uint64(6) {
		g := klondike.NewGame(must(klondike.Deal(klondike.TerritoryReserve(), fmt.Sprint(seed))))
		playCarelessly(g, rand.New(rand.NewPCG(seed, 0)), 30)
		a, _ := wantAgreement(t, g)
		if words := string(must(json.Marshal(a))); speaksOfHiding.MatchString(words) {
			t.Errorf("seed %d: it says %q in %s", seed, speaksOfHiding.FindString(words), words)
		}
		lessons += len(a.Lessons)
	}
	if lessons == 0 {
		t.Error("no game had a lesson")
	}
}

func TestALossThatMemoryForetoldIsNotLuck(t *testing.T) {
	first := "AD:2-f draw 7H:4-1 4H:4-5 6C:7-1 5D:4-1 TS:6-3" + turns(6) + "KD:w-4" + turns(7) + "QS:w-4 JH:3-4 3S:3-5"
	a, foretold := wantAgreement(t, playedOut(t, "variant=draw3-passes3&seed=9176", first+" restart TS:6-3"))
	if foretold != 1 || a.Lessons[0].Better == nil || strings.Contains(a.Text, "no mistake") {
		t.Errorf("got %q and %+v", a.Text, a.Lessons)
	}
}

func TestWhatAnEarlierTryTaughtIsNotCreditedToAMove(t *testing.T) {
	first := "3H:3-5" + turns(5) + "9H:w-6" + turns(7) + "3C:4-f draw draw 8S:w-6 draw draw 7H:w-6 5C:w-3 6C:w-6 5D:w-6 4S:5-6 draw draw draw 7C:w-4 draw"
	a, _ := wantAgreement(t, playedOut(t, "variant=draw1-faceup-passes1&seed=7333", first+" back 4C:w-f"))
	if !strings.Contains(fmt.Sprintf("%+v", a.Chart), "on an earlier try took your chance from 18% to 100%") {
		t.Errorf("got %+v", a.Chart)
	}
}

func TestSentencesAgreeWithTheChartOnASecondTry(t *testing.T) {
	games := map[bool]int{false: 2, true: 70}[*long]
	for _, v := range []klondike.Variant{klondike.Vegas(), klondike.DrawThree(), klondike.Territory()} {
		t.Run(v.String(), func(t *testing.T) {
			t.Parallel()
			for seed := range games {
				g, rng := klondike.NewGame(must(klondike.Deal(v, fmt.Sprint(seed)))), rand.New(rand.NewPCG(uint64(seed), 0))
				playCarelessly(g, rng, 50)
				must(0, g.Seek(rng.IntN(2)*rng.IntN(g.MoveCount()/2+1))) // a restart, or else part of the way back
				playCarelessly(g, rng, 12)
				wantAgreement(t, g)
			}
		})
	}
}

func playCarelessly(g *klondike.Game, rng *rand.Rand, moves int) {
	for range moves {
		if useful := g.View().AppendUseful(nil); len(useful) > 0 {
			must(0, g.Play(useful[rng.IntN(len(useful))]))
			g.AutoPlay()
		}
	}
}
