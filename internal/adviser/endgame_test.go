package adviser

import (
	"slices"
	"testing"
)

// A player who could see the hidden cards would win 7 of these layouts, and a count that peeks finds 6.
func fairEndgame() *Position {
	return viewOf(3, 0, "KS/??:KHQS/KC/8S2H??:QCJDTC9D8C7H/9S8H7C6D5C4H/??2D3DKD:JS/6C9CQD??:3H JH4CTS5H4D 7D6HQHTD3CADTH5D 2C6SAH")
}

func TestSmallEndgamesAreCounted(t *testing.T) {
	for p, want := range map[*Position]Count{
		fairEndgame(): {5, 24},
		viewOf(2, 2, "KS6S/??:KCTS6H5S/7H/??:KD9H8S/4H:JC9S7S/??:2HTC8H/??9C:3H QS THJSQHJH 8C4SQD"):       {18, 24},
		viewOf(1, 1, "9S/??:KD6CQSJH/JS/??:8C/7C/??:4S/??:8S TS7SKCJC3S5STHQC9CQH6S5CKSQDJDTCAS - 3C8HTD"): {17, 24},
	} {
		plans := evaluate(t.Context(), p, needChances)
		if len(plans) == 0 || slices.ContainsFunc(plans, func(pl plan) bool { return pl.chance != want }) {
			t.Errorf("%+v: got %+v, want the chance %v", p.view, plans, want)
		}
	}
}

func TestWhatIsShownPartsTheLayouts(t *testing.T) {
	p := position("Classic", "KS/KH/KD/??:QC/????:KC/-/- - - JCJSJHJD")
	start := everyLayout(p, newBudget(t.Context(), 1))
	parts := start.after(steps("QC^")).parts()
	if len(start.cases) != 6 || len(parts) != 3 || len(parts[0].cases) != 2 {
		t.Errorf("one of three cards is shown, and parts %d layouts in %d ways", len(start.cases), len(parts))
	}
}

// A search that only failed to beat a high floor must not be remembered as having reached it.
func TestAFailedSearchIsNoScore(t *testing.T) {
	e := newEndgame(t.Context(), fairEndgame(), forWins)
	const win = 52
	if above, best := e.score(e.start, 6*win), e.score(e.start, -1); above != 6*win || best != 5*win {
		t.Errorf("got %d above a floor of six wins, and then %d", above, best)
	}
}
