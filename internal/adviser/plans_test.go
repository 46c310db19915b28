package adviser

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

func TestAnOpeningIsWhatTheFirstProgressNeeds(t *testing.T) {
	p := position("Classic", "QH/KC/??:JS/??:QC/-/-/- - KSKHQS 9CTSJHKD")
	for plan, want := range map[string]string{"JS^": "JS^", "KS JS^": "KS", "QH KH QC": "KH", "QH": "QH"} {
		if got := p.newPlan(steps(plan)).opening; !slices.Equal(got, steps(want)) {
			t.Errorf("%s: got %v, want %s", plan, got, want)
		}
	}
}

func TestStepsAreSplitWhereTheyShowACard(t *testing.T) {
	for _, tt := range []struct{ text, choice, before, rest string }{
		{"QH/KC/??:JS/-/-/-/- - JCQCKSKHQS 9CTSJHKD", "QH JS^ TC^", "QH JS^", "TC^"},
		{"QH/KC/TC:JS/-/-/-/- JCQCKS KH?? 9CTSJHKD", "KS QS^", "KS look look", "QS^"},
	} {
		p := position("Territory", tt.text)
		if before, rest := p.game.SplitAtShow(p.here, p.known, steps(tt.choice)); !slices.Equal(before, steps(tt.before)) || !slices.Equal(rest, steps(tt.rest)) {
			t.Errorf("%+v: got %v and %v", tt, before, rest)
		}
	}
}

func TestLikelyPlansAreLegalAndShowACard(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, rules := range reducedtest.Presets() {
		for range 20 {
			p := NewPosition(hide(rules.Deal(rng)), 1, 1)
			if p.unknown() == 0 {
				continue
			}
			plans := likelyPlans(p)
			for _, pl := range plans {
				if !p.game.Legal(p.standpoint, pl.steps) || p.shown(&pl.end) == 0 {
					t.Fatalf("%s: %+v has the plan %v", name, p.view, pl.steps)
				}
			}
			if len(plans) == 0 {
				t.Fatalf("%s: %+v has no plan, though a draw shows a card", name, p.view)
			}
		}
	}
}

// A card that the next pass would only draw again is played as it comes up.
func TestAPickUpPlaysATalonCardAndThenThePlan(t *testing.T) {
	p, turnUp := position("Classic", "KS/KC/??:JC/-/-/-/- - KHQH TCQSJHKD"), steps("JC^")
	plans := pickUps(p, p.newPlayer(), []plan{p.newPlan(turnUp)})
	for _, pl := range plans {
		if !p.standpoint.Talon.Has(pl.steps[0].Card) || !slices.Equal(pl.steps[1:], turnUp) {
			t.Errorf("got %v", pl.steps)
		}
	}
	if len(plans) == 0 {
		t.Error("no card is picked up")
	}
}
