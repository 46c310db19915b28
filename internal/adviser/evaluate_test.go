package adviser

import (
	"context"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/solver"
)

func TestEachEvaluatorAndItsChance(t *testing.T) {
	for _, tt := range []struct {
		evaluator, preset, text string
		want                    Chance // nil for any Estimate
	}{
		{"solved, a win", "Classic", "KS/KC/??:JC/-/-/-/- - KHQH TCQSJHKD", sureWin()},
		{"solved, a loss", "Territory", "KC/KS/-/-/-/-/- ACQCJCTC9C8C7C6C5C4C3C2C - QSKHKD", sureLoss()},
		{"lost", "Classic", "KS/KH/KD/????:JD/QD/QH/QS - JH JCJSTH9D", sureLoss()},
		{"counted", "Territory", "KS/KH/KD/KC/JHQH/QD/JD - ???? JCJSTHTD", Count{2, 2}},
		{"guarded", "Territory", "TD/JDQCJH/THTS/2S7C8S6H/3H5D4S3D/4HKC8DJCKSQH/QDTCQS5S4C7H5H KD8H9C 6S5C9S2DKH4D9D9H7S8C3S???????? 3CAS2HAD", nil},
		{"sampled", "Classic", "KS/KH/KD/??????:JD/????:KC/-/- - - TCTSTH9D", nil},
	} {
		p := position(tt.preset, tt.text)
		plans := evaluate(t.Context(), p, needChances)
		if len(plans) == 0 {
			t.Errorf("%s: there is no plan", tt.evaluator)
		}
		for _, pl := range plans {
			if tt.want == nil && isProved(pl.chance) || tt.want != nil && pl.chance != tt.want {
				t.Errorf("%s: %v has the chance %#v", tt.evaluator, pl.steps, pl.chance)
			}
		}
	}
}

// Whichever search runs out, there are still plans, and no chance is called proved.
func TestEachSearchThatRunsOut(t *testing.T) {
	count := func(ctx context.Context, p *Position) ([]plan, outcome) { return counted(ctx, p, likelyPlans(p)) }
	for name, tt := range map[string]struct {
		p      *Position
		search func(context.Context, *Position) ([]plan, outcome)
		ample  outcome // with enough nodes
	}{
		"solved":         {position("Territory", "QCJCTCKC/KS/KH/KD/-/-/- - 9C8C 7CQSQHQD"), solved, found},
		"findCandidates": {position("DrawThree", "????9C:TC/KH/KC/KD/-/-/- - KSQSQDJCQHQC 8CJSTHTD"), findCandidates, noWin},
		"counted":        {fairEndgame(), count, found},
		"counted, lost":  {lostEndgame(), count, noWin},
	} {
		if _, got := tt.search(t.Context(), tt.p); got != tt.ample {
			t.Errorf("%s: with enough nodes the outcome is %d, want %d", name, got, tt.ample)
		}
		tt.p.effort.nodes, tt.p.effort.endgameNodes = 1, countDivisor
		if _, got := tt.search(t.Context(), tt.p); got != ranOut {
			t.Errorf("%s: with one node the outcome is %d", name, got)
		}
		plans := evaluate(t.Context(), tt.p, needChances)
		if len(plans) == 0 || slices.ContainsFunc(plans, func(pl plan) bool { return isProved(pl.chance) || pl.idle }) {
			t.Errorf("%s: with one node the plans are %+v", name, plans)
		}
	}
}

func TestWhatTheGuardKeeps(t *testing.T) {
	for _, tt := range []struct {
		name   string
		p      *Position
		nodes  int64
		limits chanceLimits
	}{
		{"some layout can be won", fairEndgame(), 100_000, chanceLimits{1000 / 24, 1000}},
		{"the guard runs out", fairEndgame(), 1, chanceLimits{0, 1000}},
		{"no layout can be won", lostEndgame(), 100_000, chanceLimits{0, 0}},
	} {
		tt.p.effort.endgameNodes = tt.nodes
		candidates, _ := findCandidates(t.Context(), tt.p)
		if plans, limits := guarded(t.Context(), tt.p, candidates); len(plans) == 0 || limits != tt.limits {
			t.Errorf("%s: got %d plans, and the limits %v", tt.name, len(plans), limits)
		}
	}
	// If no candidate keeps a win, the solver's own win is the plan.
	p := fairEndgame()
	if plans, _ := guarded(t.Context(), p, nil); len(plans) != 1 || p.shown(&plans[0].end) == 0 {
		t.Errorf("without candidates, got %+v", plans)
	}
}

// lostEndgame can show a card, but the TC can never move.
func lostEndgame() *Position {
	return position("Classic", "JHJD9C:TC/??:QS/??:KH/KC/KD/KS/QC - QD 8CJSTHTD")
}

// Once the game is proved lost, a search for the most cards that runs out leaves that proof alone.
func TestALostGameStillGainsCardsWhenItsEndgameRunsOut(t *testing.T) {
	for _, nodes := range []int64{countDivisor, 100_000} {
		p := lostEndgame()
		p.effort.endgameNodes = nodes
		candidates, _ := findCandidates(t.Context(), p)
		plans := lost(t.Context(), p, candidates)
		if len(plans) == 0 || plans[0].idle || plans[0].chance != sureLoss() {
			t.Errorf("with %d nodes: got %+v", nodes, plans)
		}
	}
}

func TestOnlyACountIsCertain(t *testing.T) {
	for chance, want := range map[Chance]float64{Count{0, 6}: 0, Count{6, 6}: 1, Count{6, 24}: 0.25, Estimate(0): 0.001, Estimate(1000): 0.999, Estimate(250): 0.25} {
		if chance.Float() != want {
			t.Errorf("%#v is told as %v", chance, chance.Float())
		}
	}
}

func TestACalibrationKeepsOrder(t *testing.T) {
	for name, rules := range reducedtest.Presets() {
		c, previous := NewPosition(hide(rules.Deal(rand.New(rand.NewPCG(1, 2)))), 1, 1).effort.calibration, Estimate(0)
		for worth := network.Worth(0); worth <= network.Certain; worth += network.Certain / 64 {
			got := c.estimate(logOdds(worth), 20, 10)
			if got < previous {
				t.Fatalf("%s: the worth %d has the chance %d, after %d", name, worth, got, previous)
			}
			previous = got
		}
	}
	even := calibration{slopeBelow: 2, slopeAbove: 1, offset: 1, perUnknown: -0.1, perUndrawn: 0.2}
	if got := even.estimate(-0.5, 20, 10); got != 500 {
		t.Errorf("the terms cancel, but the chance is %d", got)
	}
}

// faceUpDeals calls f with those of some deals that the solver has this verdict on within some nodes.
func faceUpDeals(t *testing.T, nodes int64, want solver.Verdict, f func(p *Position, nodes int64)) {
	rng, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 30 {
		l, _ := rules("Territory").Deal(rng)
		budget := solver.NewBudget(t.Context(), solver.Limits{Nodes: nodes, Memory: solverMemory})
		p := NewPosition(&l, 1, 1)
		_, safe := p.safeStep()
		if verdict, _, _ := solver.Solve(&l, budget); verdict == want && !safe {
			f(p, budget.Nodes())
			found++
		}
	}
	if found < 3 {
		t.Errorf("only %d deals were tried", found)
	}
}

// A win that took much of the effort might not be found again after a move.
func TestAHardWinComesWhole(t *testing.T) {
	faceUpDeals(t, 3000, solver.Won, func(p *Position, nodes int64) {
		p.effort.nodes = 2 * nodes
		choices, err := Hint(t.Context(), p)
		if err != nil || !slices.Contains(choices[0].Steps, reduced.Step{Card: cards.Kings.Last(), Kind: reduced.ToHome}) {
			t.Fatalf("%+v: got %+v, %v", p.view, choices, err)
		}
	})
}

// A solver that has run out has proved nothing.
func TestAnUndecidedGameIsNotCalledLost(t *testing.T) {
	faceUpDeals(t, 2, solver.Unknown, func(p *Position, _ int64) {
		p.effort.nodes = 1
		choices, err := Choices(t.Context(), p)
		if err != nil || len(choices) == 0 || slices.ContainsFunc(choices, func(c Choice) bool { return isProved(c.Chance) || c.Idle }) {
			t.Fatalf("%+v is undecided, but has the choices %+v, %v", p.view, choices, err)
		}
	})
}

// In 1,500 whole games the second plan won eleven points more than the first.
func TestARaceCorrectsTheSamples(t *testing.T) {
	l := reducedtest.Parse(rules("DrawThree"), "5C/??:6C/????:3S/??????:KH/????????:QD/??????????:JH/????????????:7S - KDASTSJCQC8H3C9H8D2SKCQS5S7HQH4C6D4H6HJSACADKS5D -")
	p := NewPosition(&l, 384, 1)
	plans := []plan{p.newPlan(steps("QS JH")), p.newPlan(steps("TS AS^ 6D 5C KC QD"))}
	for games, secondLeads := range map[int]bool{0: false, p.effort.games: true} {
		p.effort.games = games
		if got := sampled(t.Context(), p, plans); lead(got[1].chance, got[0].chance) > 0 != secondLeads {
			t.Errorf("after %d games the chances are %v and %v", games, got[0].chance, got[1].chance)
		}
	}
}

func TestTheLevelSteadiesTheChancesOfAFreshDeal(t *testing.T) {
	view := hide(rules("DrawThree").Deal(rand.New(rand.NewPCG(1, 2))))
	var told, unsteadied []int
	for seed := range uint64(6) {
		p := NewPosition(view, DefaultSamples, seed)
		draw := p.newPlan(steps("look"))
		worth := newTester(p).weigh(t.Context(), []plan{draw})[0].worth
		told = append(told, sampled(t.Context(), p, []plan{draw})[0].chance.thousandths())
		unsteadied = append(unsteadied, p.effort.calibration.estimate(logOdds(worth), p.unknown(), reduced.MaxTalon).thousandths())
	}
	spread := func(chances []int) int { return slices.Max(chances) - slices.Min(chances) }
	if spread(told) > spread(unsteadied)/2 {
		t.Errorf("the seeds give %v, and without the level %v", told, unsteadied)
	}
}

func TestAnEstimatedMistakeMustSurviveItsRetrial(t *testing.T) {
	for _, tt := range []struct {
		text, move string
		blamed     bool
	}{
		{"KC/??:8D/????:9S/??????:4D/????????:TS/??????????:8H/????????????:9H - 3SAS2CKS4H4S6D3D2S5HQH6H6S7S2HJD9C4C8CAD6CQS3H2D -", "8D", true},
		{"6H/??:8H/????:QH/??????:5S/????????:JS/??????????:7H/????????????:TS - 9DJDKD2H9H3S2CKCJCACAD4S5C4HQS6DTC8SQC5H4D2D7CAH -", "5S", false},
	} {
		p := position("DrawThree", tt.text)
		choices, _ := Choices(t.Context(), p)
		after, _ := planAfter(t.Context(), p, choices, move(tt.move))
		mistake, _, err := Judge(t.Context(), p, move(tt.move))
		if err != nil || lead(choices[0].Chance, after.chance) < leastMistake || (mistake != nil) != tt.blamed {
			t.Errorf("%s takes the chance from %v to %v; got %+v, %v", tt.move, choices[0].Chance, after.chance, mistake, err)
		}
	}
}
