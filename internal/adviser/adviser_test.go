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

// hide returns the view of a layout in which only some cards are known.
func hide(l reduced.Layout, known cards.Set) *reduced.Layout {
	for _, pile := range append([]*[]cards.Card{&l.Talon}, &l.Columns[0], &l.Columns[1], &l.Columns[2], &l.Columns[3], &l.Columns[4], &l.Columns[5], &l.Columns[6]) {
		*pile = slices.Clone(*pile)
		for i, c := range *pile {
			if !known.Has(c) {
				(*pile)[i] = 0
			}
		}
	}
	return &l
}

// someMemory returns a deal, and its open cards with some of the others.
func someMemory(rules reduced.Rules, rng *rand.Rand) (reduced.Layout, cards.Set) {
	l, known := rules.Deal(rng)
	if rng.IntN(2) == 0 {
		known |= setOf(l.Talon)
	}
	return l, known | cards.All&cards.Set(rng.Uint64()&rng.Uint64())
}

func ask(l *reduced.Layout) *Adviser {
	return New(context.Background(), Question{Layout: l, Samples: 1})
}

func step(card string, kind reduced.Kind) reduced.Step {
	return reduced.Step{Card: reducedtest.Cards(card)[0], Kind: kind}
}

func TestWeightsMatchTheSchema(t *testing.T) {
	want, total := len(network.NewLearner(newSchema().features, nil).Network()), 0
	for _, net := range []network.Network{wildWeights, cyclingWeights, limited1Weights, limited3Weights} {
		total += len(net)
		if len(net) != want {
			t.Errorf("a network has %d bytes, want %d", len(net), want)
		}
	}
	if total > 2_500_000 {
		t.Errorf("the weights take %d bytes", total)
	}
}

func TestTablesNumberEachCombinationOnce(t *testing.T) {
	var s schema
	small, large := s.table(2, 3), s.table(2, 2, 2, 2, 2, 3)
	if small.of(1, 2, 0) != 5 || large.ofSix(0, 0, 0, 0, 0, 0) != 6 || large.ofSix(1, 1, 1, 1, 1, 2) != 101 || s.features != 102 {
		t.Errorf("got %v and %v", small, large)
	}
}

func TestTrainingLearnsToWin(t *testing.T) {
	const block = 1000
	rng := rand.New(rand.NewPCG(1, 2))
	trainer := NewTrainer(rng)
	var won [4]int
	for i := range len(won) * block {
		l, seen := reduced.Rules{Draw: 3, Redeals: reduced.Unlimited}.Deal(rng)
		rate := 0.004
		if i < block {
			rate = 0 // to see what knowing nothing wins
		}
		if trainer.Play(&l, seen|setOf(l.Talon), 1, rate) {
			won[i/block]++
		}
	}
	if won[len(won)-1] < won[0]+block/20 {
		t.Errorf("wins in each %d games: %v", block, won)
	}
}

// The player's whole search may not depend on where the unknown cards lie.
func TestPlayerDoesNotPeek(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, rules := range reducedtest.Presets() {
		for range 100 {
			l, known := someMemory(rules, rng)
			sampler, p := newSampler(hide(l, known), rng.Uint64()), newPlayer(familyOf(&l).net)
			var lines [2][]reduced.Step
			var values [2]network.Value
			for i := range lines {
				n := p.sit(sampler.sample(i*53), known)
				end := p.search(&n, breadth{extensions: 10, margin: network.Unit, enough: network.CertainWin})
				lines[i], values[i] = p.appendSteps(nil, end), end.value
			}
			if values[0] != values[1] || !slices.Equal(lines[0], lines[1]) {
				t.Fatalf("%s: %+v has the lines %v, of the values %v", name, l, lines, values)
			}
		}
	}
}

func TestARoundTriesEveryCardInEverySpot(t *testing.T) {
	l, known := reducedtest.Presets()["Classic"].Deal(rand.New(rand.NewPCG(1, 2)))
	view := hide(l, known)
	s := newSampler(view, 7)
	var tried cards.Set
	for i := range s.roundLen() {
		tried |= s.sample(s.roundLen() + i).Columns[6][5].Set()
	}
	if tried != cards.All&^known || view.Columns[6][5] != 0 {
		t.Errorf("tried %x, and the view now has %v", tried, view.Columns[6])
	}
	if first := slices.Clone(s.sample(3).Talon); slices.Equal(s.sample(3+s.roundLen()).Talon, first) || !slices.Equal(s.sample(3).Talon, first) {
		t.Error("a sample does not follow from its number alone")
	}
}

func TestOneStandpointForAllThatCanBeUndone(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 3, Redeals: reduced.Unlimited}, "KSQH/KC/-/-/-/-/- - 9CTCJCQCKH 8CQSJHKD")
	a := ask(&l)
	members := a.router.outer.Members(a.here)
	for _, at := range members {
		for _, at.Waste = range []uint8{0, 3, 5} {
			if got := a.standpointOf(at); got != a.standpoint {
				t.Errorf("%+v has the standpoint %+v, want %+v", at, got, a.standpoint)
			}
		}
	}
	within := a.here
	within.Waste = 1 // which offers cards that a fresh pass does not
	if len(members) < 3 || a.standpointOf(within) == a.standpoint {
		t.Errorf("%d members; the standpoint within a draw is %+v", len(members), a.standpointOf(within))
	}
}

// This is what keeps advice from going round the stock for ever.
func TestEachDrawTowardsAPlanRaisesItsScore(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 1, Redeals: reduced.Unlimited}, "KS/-/-/-/-/-/- - KHKCQH QCQSJHKD")
	previous := -network.Certain
	for l.Waste = 0; l.Waste <= len(l.Talon); l.Waste++ {
		a := ask(&l)
		p := a.solvedPlan(scoring, []reduced.Step{step("QH", reduced.ToHome)})
		p.worth = 0 // even then
		line, ok := a.route(p)
		if !ok || a.score(line) <= previous {
			t.Errorf("after %d draws the score is %d, and it was %d", l.Waste, a.score(line), previous)
		}
		previous = a.score(line)
	}
}

func TestAnImpossibleRouteIsAnError(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{}, "QCKC/-/-/-/-/-/- - - JCKSKHKD")
	a := ask(&l)
	if _, ok := a.route(a.newPlan(scoring, a.standpoint, []reduced.Step{step("KC", reduced.ToHome)})); ok || a.Err() == nil {
		t.Errorf("the king cannot go home, but got %v, %v", ok, a.Err())
	}
}

func TestWhatCanWaitIsDropped(t *testing.T) {
	const text = "QH/KC/TC:JS/-/-/-/- - JCQCKSKHQS 9CTSJHKD"
	queen, turnUp, king := step("QH", reduced.ToColumn), step("JS", reduced.ToHome), step("KS", reduced.ToColumn)
	for _, tt := range []struct {
		draw        int
		steps, want []reduced.Step
	}{
		{0, []reduced.Step{queen, king, turnUp}, []reduced.Step{turnUp}},
		{0, []reduced.Step{step("KD", reduced.ToColumn), step("KD", reduced.ToHome), turnUp}, []reduced.Step{turnUp}},
		{0, []reduced.Step{turnUp, queen, step("QS", reduced.ToHome)}, []reduced.Step{turnUp, step("QS", reduced.ToHome)}},
		{3, []reduced.Step{king, turnUp}, []reduced.Step{turnUp}},
		// The queen could be had without the king, but the king not after the queen.
		{3, []reduced.Step{king, turnUp, step("QS", reduced.ToHome)}, []reduced.Step{king, turnUp, step("QS", reduced.ToHome)}},
	} {
		l := reducedtest.Parse(reduced.Rules{Draw: tt.draw, Redeals: reduced.Unlimited}, text)
		a := ask(&l)
		if got := a.withoutWhatCanWait(a.here, tt.steps); !slices.Equal(got, tt.want) || !a.game.Legal(a.here, tt.steps) {
			t.Errorf("draw %d: %v became %v, want %v", tt.draw, tt.steps, got, tt.want)
		}
	}
}

// A win that took much of the effort might not be found again after a move.
func TestAHardWinComesWhole(t *testing.T) {
	rng, whole := rand.New(rand.NewPCG(1, 2)), 0
	for range 60 {
		l, _ := reducedtest.Presets()["Territory"].Deal(rng)
		budget := solver.NewBudget(context.Background(), solver.Limits{Nodes: 1000, Memory: solverMemory})
		if verdict, _, _ := solver.Solve(&l, budget); verdict != solver.Won {
			continue
		}
		a := ask(&l)
		a.effort.nodes = budget.Nodes() * 2
		line := a.ranked()[0]
		if whole++; !a.game.Legal(a.here, line.Steps) || !slices.Contains(line.Steps, reduced.Step{Card: cards.Kings.Last(), Kind: reduced.ToHome}) {
			t.Fatalf("%+v: got only %v", l, line.Steps)
		}
	}
	if whole == 0 {
		t.Error("no deal could be won")
	}
}

// Where the search finds no way to a new card, the solver's must be taken.
func TestTheSolverFindsAWayToANewCard(t *testing.T) {
	rng, found := rand.New(rand.NewPCG(1, 2)), 0
	for range 60 {
		l, _ := reducedtest.Presets()["Vegas"].Deal(rng)
		hidden := l.Columns[6][0]
		a := ask(hide(l, cards.All&^hidden.Set()))
		for _, p := range a.solvedPlans() {
			if shows := a.planner.shown(&p.end) != 0; !shows && p.kind == sampled || !a.game.Legal(a.standpoint, p.steps) {
				t.Fatalf("%+v: the plan %v shows nothing", l, p.steps)
			} else if shows {
				found++
			}
		}
	}
	if found < 20 {
		t.Errorf("only %d ways were found", found)
	}
}

// A solver that has run out has proved nothing, so no chance may be 0 and no line idle.
func TestAnUndecidedGameIsNotCalledLost(t *testing.T) {
	rng, undecided := rand.New(rand.NewPCG(1, 2)), 0
	for range 40 {
		l, _ := reducedtest.Presets()["Territory"].Deal(rng)
		if verdict, _, _ := solver.Solve(&l, solver.NewBudget(context.Background(), solver.Limits{Nodes: 2, Memory: solverMemory})); verdict != solver.Unknown {
			continue
		}
		a := ask(&l)
		a.effort.nodes = 1
		for _, line := range a.Lines() {
			if undecided++; line.Chance == 0 || line.Chance == Proved || line.Idle {
				t.Fatalf("%+v is undecided, but has the line %+v", l, line)
			}
		}
	}
	if undecided < 10 {
		t.Errorf("only %d lines were undecided", undecided)
	}
}

func TestACalibrationKeepsOrderAndIsNeverCertain(t *testing.T) {
	for name, rules := range reducedtest.Presets() {
		l, _ := rules.Deal(rand.New(rand.NewPCG(1, 2)))
		previous := Chance(1)
		for worth := network.Chance(0); worth <= network.Certain; worth += network.Certain / 64 {
			got := familyOf(&l).calibration.correct(logOdds(worth), 20, 10)
			if got < previous || got >= Proved {
				t.Fatalf("%s: the worth %d has the chance %d, after %d", name, worth, got, previous)
			}
			previous = got
		}
	}
	even := calibration{slopeBelow: 2, slopeAbove: 1, offset: 1, perUnknown: -0.1, perUndrawn: 0.2}
	if got := even.correct(-0.5, 20, 10); got != Proved/2 {
		t.Errorf("the terms cancel, but the chance is %d", got)
	}
}

// A card that the next pass would only draw again is played as it comes up.
func TestAPickUpPlaysATalonCardAndThenThePlan(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{Draw: 1, Redeals: reduced.Unlimited}, "KS/KC/QC:JC/-/-/-/- - KHQH TCQSJHKD")
	a := ask(hide(l, cards.All&^step("QC", 0).Card.Set()))
	turnUp := step("JC", reduced.ToHome)
	plans := a.pickUps(a.showingPlan([]reduced.Step{turnUp}))
	for _, p := range plans {
		if len(p.steps) != 2 || !a.standpoint.Talon.Has(p.steps[0].Card) || p.steps[1] != turnUp {
			t.Errorf("got %v", p.steps)
		}
	}
	if len(plans) == 0 {
		t.Error("no card is picked up")
	}
}

// The plan sends the jack home, but the ten waits for it on a column.
func TestACardThatAnotherWaitsForGoesOnAColumn(t *testing.T) {
	l := reducedtest.Parse(reduced.Rules{}, "KSQH/KC/QC:TD/KHQSJD/KDQD/9D/- - JC TCJSJH8D")
	a, home := ask(&l), step("JC", reduced.ToHome)
	if got := a.ways(&walk{at: a.here}, home, nil); got[0] != step("JC", reduced.ToColumn) {
		t.Errorf("got %v", got)
	}
	if got := a.ways(&walk{at: a.here}, home, []reduced.Step{step("TD", reduced.ToHome)}); got[0] != home {
		t.Errorf("with the ten planned to go home, got %v", got)
	}
}

// A race moves worths between plans, by what whole games show.
func TestARaceCorrectsAWrongWorth(t *testing.T) {
	rng, raced, corrected := rand.New(rand.NewPCG(1, 2)), 0, 0
	for range 160 {
		l, known := reducedtest.Presets()["DrawThree"].Deal(rng)
		a := New(context.Background(), Question{Layout: hide(l, known|setOf(l.Talon)), Samples: 384})
		plans := slices.Clone(a.listPlans())
		a.weigh(plans...)
		slices.SortFunc(plans, func(p, q *plan) int { return int(q.worth - p.worth) })
		best, worst := plans[0], plans[len(plans)-1]
		if best.worth-worst.worth < network.Certain/12 {
			continue
		}
		worst.worth = best.worth + 1
		a.race([]*plan{best, worst})
		if raced++; best.worth > worst.worth {
			corrected++
		}
	}
	if raced < 8 || corrected < raced*2/3 {
		t.Errorf("the better plan came from behind in %d races of %d", corrected, raced)
	}
}
