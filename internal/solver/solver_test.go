package solver

import (
	"context"
	"math/rand/v2"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
	"github.com/klondike/klondike/internal/testsize"
)

func roomy() *Budget { return NewBudget(context.Background(), Limits{Memory: 1 << 28}) }

// Every easier game must promise at least what unpruned search gets, and the
// solver exactly that. Each is also checked to rule something out.
func TestAgreesWithUnprunedSearch(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var lost, lostInOutline, hopeless int
	for range testsize.Part(1500) {
		l := reducedtest.Endgame(rng, 4+rng.IntN(3))
		s, g, start := Load(&l, roomy())
		most := reducedtest.Explore(g, start).MostHome
		if newOutline(g, start.Talon, Goal{Home: most}, roomy()).lost(&start) {
			t.Fatalf("%+v gets %d cards home, but not in outline", l, most)
		}
		hoped, _ := hopeFor(&s.real.gen, &start)
		if hoped.Len() < most {
			t.Fatalf("%+v gets %d cards home, but hope only %d", l, most, hoped.Len())
		}
		s.SetGoal(Goal{Home: most})
		if s.Decide(start) != Won || !g.Legal(start, s.Win(start)) {
			t.Fatalf("%+v: found no legal way to %d cards", l, most)
		}
		if most == allCards {
			continue
		}
		s.SetGoal(Goal{Home: most + 1})
		if s.Decide(start) != Lost {
			t.Fatalf("%+v: got more than %d cards", l, most)
		}
		lost++
		if newOutline(g, start.Talon, Goal{Home: allCards}, roomy()).lost(&start) {
			lostInOutline++
		}
		if hoped != cards.All {
			hopeless++
		}
	}
	if min(lost, lostInOutline, hopeless) < testsize.Part(50) {
		t.Errorf("%d were lost, %d of them in outline and %d to hope", lost, lostInOutline, hopeless)
	}
}

func TestFindsAQuarryIfAnyLineDoes(t *testing.T) {
	rng := rand.New(rand.NewPCG(5, 6))
	var counts [Lost + 1]int
	for range 500 {
		l := reducedtest.Endgame(rng, 4+rng.IntN(3))
		s, g, start := Load(&l, roomy())
		reach := reducedtest.Explore(g, start)
		if reach.MostHome == allCards {
			continue
		}
		for set := cards.All &^ (start.Home | start.Talon | start.Exposed()); set != 0; set = set.Rest() {
			goal, want := Goal{allCards, set.Lowest()}, Lost
			if reach.Exposed.Has(set.First()) {
				want = Won
			}
			s.SetGoal(goal)
			if got := s.Decide(start); got != want || want == Won && newOutline(g, start.Talon, goal, roomy()).lost(&start) {
				t.Fatalf("%+v: got verdict %d for %v, want %d", l, got, set.First(), want)
			}
			counts[want]++
		}
	}
	if min(counts[Won], counts[Lost]) < 100 {
		t.Errorf("too few of one kind: %v", counts)
	}
}

// Of two nodes with one key, the one with more time must be able to turn the
// stock to every card that the other can, with no fewer redeals left (rule 7).
func TestMoreTimeIsNeverWorse(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(1, 2)), 0
	for range 20_000 {
		l, _ := reduced.Rules{Draw: 1 + rng.IntN(4), Redeals: 2 - 3*rng.IntN(2)}.Deal(rng)
		l.Talon = l.Talon[:1+rng.IntN(10)]
		s, g, a := Load(&l, roomy())
		b := a
		for _, n := range []*reduced.Node{&a, &b} {
			n.Waste, n.Redeals = uint8(rng.IntN(len(l.Talon)+1)), uint8(rng.IntN(int(n.Redeals)+1))
		}
		keyA, timeA := s.real.key(&a)
		if keyB, timeB := s.real.key(&b); keyA != keyB || timeA < timeB {
			continue
		}
		compared++
		for _, c := range l.Talon {
			a, b := a, b
			_, okA := g.TurnTo(&a, c)
			if _, okB := g.TurnTo(&b, c); okB && (!okA || a.Redeals < b.Redeals) {
				t.Fatalf("%+v: %v leaves %+v, but with less time %+v", l, c, a, b)
			}
		}
	}
	if compared < 1000 {
		t.Errorf("only %d were compared", compared)
	}
}

func TestALossCountsOnlyWithNoMoreTime(t *testing.T) {
	loss, win := lostWith(5), reaches(Goal{Home: allCards})
	if !loss.rulesOut(5) || !loss.rulesOut(4) || loss.rulesOut(6) || finding(0).rulesOut(1) || win.rulesOut(1) {
		t.Error("the table's values are misread")
	}
}

func TestTableKeepsItsKeysAsItGrows(t *testing.T) {
	var tab table
	const keys = 50_000
	for key := range uint64(keys) {
		tab.put(key, uint16(key%500+1))
		if tab.crowded() {
			tab.grow(func() bool { return false })
		}
	}
	kept := 0
	for key := range uint64(2 * keys) {
		switch got := tab.get(key); {
		case key < keys && got == uint16(key%500+1):
			kept++
		case got != 0:
			t.Fatalf("key %d has the value %d", key, got)
		}
	}
	if kept < keys*95/100 {
		t.Errorf("kept %d of %d", kept, keys)
	}
}

func TestBudget(t *testing.T) {
	b := NewBudget(context.Background(), Limits{Nodes: 2, Memory: 10})
	spent := [...]bool{b.Spend(), b.Spend(), b.Spend()}
	if spent != [...]bool{true, true, false} || !b.Exhausted() || !b.Take(6) || b.Take(5) || b.Spare() != 4 {
		t.Errorf("got %+v", b)
	}
	for persist, want := range map[bool]bool{false: true, true: false} {
		b := NewBudget(context.Background(), Limits{Persist: persist})
		if b.need(1) == want || b.Exhausted() != want {
			t.Errorf("persist %v: got %+v", persist, b)
		}
	}
}
