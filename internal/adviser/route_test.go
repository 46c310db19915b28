package adviser

import (
	"slices"
	"testing"

	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

func TestARouteLeadsFromHereToTheOpening(t *testing.T) {
	for _, tt := range []struct {
		name, preset, text, plan string
		turns                    int
		steps                    string
		first                    Move
	}{
		{"a loose card that need not go home stays", "Classic", "KSQH/KC/??:JC/-/-/-/- - KH TCQSJHKD", "JC^", 0, "JC^", move("JC^")},
		{"a card is not fetched if it is still on its column", "Classic", "KSQH/KC/??:JC/QC/-/-/- - KH 9CQSJHKD", "QH JC", 0, "JC", move("JC")},
		{"a column is nearer than home", "Classic", "KCQDJSTD9C/KH/KSQHJCTH/??:QS/-/-/- - - 8CTS9H9D", "QS^", 0, "QS", move("QS")},
		{"turns come before the steps that prepare", "DrawThree", "KS/KC/??:QC/-/-/-/- - KHTCJC 8CQSQHKD", "QH JC", 1, "QH JC", move("turn")},
		{"a covered card needs a shift", "Classic", "??:QCJH/KHQS/KC/KS/QH/??:JD/- - QD JCJSTH9D", "QC^", 0, "QC^", Move{Kind: ShiftMove}},
	} {
		p := position(tt.preset, tt.text)
		choices, err := routes(p, []plan{p.newPlan(steps(tt.plan))})
		if err != nil || choices[0].Turns != tt.turns || !slices.Equal(choices[0].Steps, steps(tt.steps)) || choices[0].first != tt.first {
			t.Errorf("%s: got %+v, %v", tt.name, choices, err)
		}
	}
}

func TestAnImpossibleRouteIsAnError(t *testing.T) {
	p := position("TerritoryReserve", "QCKC/-/-/-/-/-/- - - JCKSKHKD")
	if choices, err := routes(p, []plan{p.newPlan(steps("KC^"))}); err == nil {
		t.Errorf("the king cannot go home, but got %+v", choices)
	}
}

// This is what keeps advice from going round the stock for ever.
func TestEachDrawTowardsAPlanRaisesItsScore(t *testing.T) {
	l := reducedtest.Parse(rules("Classic"), "KS/-/-/-/-/-/- - KHKCQH QCQSJHKD")
	previous := -network.Certain
	for l.Waste = 0; l.Waste <= len(l.Talon); l.Waste++ {
		p := NewPosition(&l, 1, 1)
		choices, err := routes(p, proved([]plan{p.newPlan(steps("QH^"))}, sureLoss())) // even at no worth
		if err != nil {
			t.Fatal(err)
		}
		score := choices[0].score(p.effort.lengths.move)
		if score <= previous {
			t.Errorf("after %d draws the score is %d, and it was %d", l.Waste, score, previous)
		}
		previous = score
	}
}
