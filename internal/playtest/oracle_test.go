package playtest

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// These tests hold the adviser to an oracle that shares no code with it. The oracle
// deals every layout of a view's unknown cards, plays real moves, and asks Solve. In a
// tiny position it also tries every way of playing.

// layouts returns every state that fits a view with few unknown cards.
func layouts(v View) (states []State) {
	for p := Column1; p <= Stock; p++ {
		for i := range v.FaceDown(p) {
			if v.At(p, i) != 0 {
				continue
			}
			for _, c := range UnknownCards(v) {
				states = append(states, layouts(must(v.Knowing(p, i, c)))...)
			}
			return states
		}
	}
	return []State{must(ParseState(v.String()))}
}

// outcomes returns the views that some moves can lead to, one for each order of the cards that they show.
func outcomes(v View, moves []Move, shown ...Card) (views []View) {
	switch {
	case len(moves) == 0:
		return []View{v}
	case len(shown) == v.Shows(moves[0]):
		return outcomes(must(v.Apply(moves[0], shown...)), moves[1:])
	}
	for _, c := range UnknownCards(v) {
		if !slices.Contains(shown, c) {
			views = append(views, outcomes(v, moves, append(slices.Clip(shown), c)...)...)
		}
	}
	return views
}

// A score is added up over the layouts of a view.
type score func(View) int

// after adds a score up over the outcomes of some moves.
func (f score) after(v View, moves ...Move) (sum int) {
	for _, next := range outcomes(v, moves) {
		sum += f(next)
	}
	return sum
}

// remembered returns a score that is worked out once for each view. It may call itself.
func remembered(f func(self score, v View) int) (self score) {
	known := map[View]int{}
	self = func(v View) int {
		if _, ok := known[v]; !ok {
			known[v] = f(self, v)
		}
		return known[v]
	}
	return self
}

func countLayouts(v View) int {
	orders := 1
	for n := len(UnknownCards(v)); n > 1; n-- {
		orders *= n
	}
	return orders
}

// These two score a player who stops in a view.
func winsNow(v View) int  { return v.Len(Foundations) / 52 }
func cardsNow(v View) int { return v.Len(Foundations) * countLayouts(v) }

// winnableLayouts counts the layouts that Solve wins.
func winnableLayouts() score {
	return remembered(func(_ score, v View) (n int) {
		for _, s := range layouts(v) {
			if MustSolve(noFailure{}, s, Limits{}).Verdict == Winnable {
				n++
			}
		}
		return n
	})
}

// wonByAdvice counts the layouts that following the advice wins.
func wonByAdvice(e Effort) score {
	return remembered(func(self score, v View) int {
		if advised := MustAdvise(noFailure{}, v, e); len(advised) > 0 {
			return self.after(v, advised...)
		}
		return winsNow(v)
	})
}

// cardsByChoices adds up the cards of a player who takes the first choice that is not idle, while there is one.
func cardsByChoices(e Effort) score {
	return remembered(func(self score, v View) int {
		for _, c := range MustChoices(v, e) {
			if c.Purpose != PurposeIdle {
				return self.after(v, c.Moves...)
			}
		}
		return cardsNow(v)
	})
}

// mostCardsOfLayouts adds up the cards that MostCards gets home.
func mostCardsOfLayouts() score {
	return remembered(func(_ score, v View) (n int) {
		for _, s := range layouts(v) {
			n += mostHome(noFailure{}, s)
		}
		return n
	})
}

// bestPlay returns the most that any way of playing scores, by trying every move that
// could do better for a player who sees all the cards.
func bestPlay(stop, seeingAll score) score {
	return remembered(func(self score, start View) (best int) {
		if countLayouts(start) == 1 {
			return seeingAll(start)
		}
		reached := map[View]bool{start: true}
		for stack := []View{start}; len(stack) > 0 && best < seeingAll(start); {
			v := stack[len(stack)-1]
			stack, best = stack[:len(stack)-1], max(best, stop(v))
			if seeingAll(v) <= best {
				continue
			}
			for _, m := range slices.Backward(v.AppendUseful(nil)) {
				if v.Shows(m) > 0 {
					if seeingAll.after(v, m) > best {
						best = max(best, self.after(v, m))
					}
				} else if next := must(v.Apply(m)); !reached[next] {
					reached[next], stack = true, append(stack, next)
				}
			}
		}
		return best
	})
}

// isCounted is the rule in the doc of Choices.
func isCounted(v View) bool {
	size, rules := 0, v.Variant()
	for p := Column1; p <= Column7; p++ {
		size += v.Len(p)
		for i := v.Len(p) - 1; i > v.FaceDown(p) && v.At(p, i).FitsOn(v.At(p, i-1)); i-- {
			size-- // of the top run, only the lowest card is left to play
		}
	}
	talon := v.Len(Stock) + v.Len(Waste) + v.Len(Reserve)
	if rules.Draw <= 1 && rules.Passes == 0 {
		talon -= talon / 2
	} else if rules.Passes == v.Redeals()+1 {
		talon -= v.Len(Waste)
	}
	return len(UnknownCards(v)) <= 4 && size+talon <= 28 // of the 32 in the doc, to keep the oracle quick
}

// genFewUnknown returns a view that knows all but two to four of some cards in play, or else a face-up one.
func genFewUnknown(t *rapid.T, least, most int) View {
	rng := GenRand(t)
	variants := []Variant{Classic(), DrawThree(), Vegas(), Territory(), {Draw: 1, Passes: 1}, {Draw: 2, Passes: 2}, GenVariant(t), GenVariant(t)}
	variant, unknown := variants[rng.IntN(len(variants))], 2+rng.IntN(3)
	variant.LockFoundations = rng.IntN(4) == 0
	for {
		v := KnowingAllBut(SetUp(variant, rng, least+rng.IntN(most-least+1)), unknown, rng)
		if len(UnknownCards(v)) >= 2 || variant.FaceUp && rng.IntN(4) == 0 {
			return v
		}
	}
}

// gameKnowing returns a game from s whose player knows what a view of s does.
func gameKnowing(s State, v View) *Game {
	var seen []string
	for _, c := range UnknownCards(s.View()) {
		if p, _ := v.Find(c); p != 0 {
			seen = append(seen, fmt.Sprintf("%q", c))
		}
	}
	g := new(Game)
	must(0, g.UnmarshalJSON(fmt.Appendf(nil, `{"version":2,"start":"%v","moves":[],"redo":[],"seen":[%s]}`, s, strings.Join(seen, ","))))
	return g
}

func isShareOf(layouts int, chance float64) bool {
	return math.Abs(math.Remainder(chance*float64(layouts), 1)) < 1e-9
}

// An oracle checks all that the adviser says of one view.
type oracle struct {
	t             Failer
	view          View
	effort        Effort
	winnable, won score
	givenUp       *tally // of the chances that should be counts
}

func newOracle(t Failer, v View, e Effort) oracle {
	return oracle{t, v, e, winnableLayouts(), wonByAdvice(e), new(tally)}
}

// checkChance checks a chance that is told for some moves.
func (o oracle) checkChance(source string, chance float64, moves ...Move) {
	all := countLayouts(o.view)
	switch {
	case chance == 0:
		if n := o.winnable.after(o.view, moves...); n > 0 {
			o.t.Fatalf("%v: %s gives %v the chance 0, but %d of %d layouts can then be won", o.view, source, moves, n, all)
		}
	case isCounted(o.view) && !isShareOf(all, chance):
		o.givenUp.count(true)
	case chance == 1 || isCounted(o.view):
		o.givenUp.count(false)
		if n := o.won.after(o.view, moves...); math.Abs(chance-float64(n)/float64(all)) > 0.001 {
			o.t.Fatalf("%v: %s gives %v the chance %v, but advice then wins %d of %d layouts", o.view, source, moves, chance, n, all)
		}
	}
}

// checkHint checks that the hint keeps a win if there is one, that a count is of the
// best fair play, in which no card is known before it is shown, and that a certainty lasts.
func (o oracle) checkHint(hint Choice) {
	all := countLayouts(o.view)
	count := int(math.Round(hint.Chance * float64(all)))
	// checkChance has the advice win as many as are counted. If those are all that can be won, no play does better.
	if isCounted(o.view) && isShareOf(all, hint.Chance) && count != o.winnable(o.view) {
		if best := bestPlay(winsNow, o.winnable)(o.view); count != best {
			o.t.Fatalf("%v has the chance %v, but the best fair play wins %d of %d layouts", o.view, hint.Chance, best, all)
		}
	}
	if o.winnable(o.view) > 0 && o.winnable.after(o.view, hint.Moves...) == 0 {
		o.t.Fatalf("%v: the hint %v throws away the last win", o.view, hint.Moves)
	}
	if hint.Chance != 0 && hint.Chance != 1 {
		return
	}
	for _, next := range slices.Concat(outcomes(o.view, hint.Moves[:1]), outcomes(o.view, hint.Moves)) {
		if list := MustChoices(next, o.effort); len(list) > 0 && list[0].Chance != hint.Chance {
			o.t.Fatalf("%v has the chance %v, but the hint leads to %v, which has %v", o.view, hint.Chance, next, list[0].Chance)
		}
	}
}

// checkReview has a move played and reviewed, and returns whether it was blamed.
func (o oracle) checkReview(m Move) bool {
	g := gameKnowing(layouts(o.view)[0], o.view)
	must(0, g.Play(m))
	mistakes := must(g.Mistakes(background, o.effort))
	for _, mistake := range mistakes {
		o.checkChance("Mistakes", mistake.Chance, m)
		o.checkChance("Mistakes", mistake.Better.Chance, mistake.Better.Moves...)
	}
	// A move is blamed only if what was on show blames it too, so a memory may excuse it.
	if isCounted(o.view) && o.givenUp.hits == 0 && o.view == g.Start().View() {
		lost := float64(o.won(o.view)-o.won.after(o.view, m)) / float64(countLayouts(o.view))
		if (lost >= 0.05) != (len(mistakes) > 0) {
			o.t.Fatalf("%v: %v loses %v of the layouts, and the mistakes are %v", o.view, m, lost, mistakes)
		}
	}
	return len(mistakes) > 0
}

// check returns the hint's chance, and how many legal moves are mistakes.
func (o oracle) check() (chance float64, mistakes int) {
	list := MustChoices(o.view, o.effort)
	for _, c := range list {
		o.checkChance("Choices", c.Chance, c.Moves...)
	}
	if len(list) > 0 {
		o.checkHint(list[0])
		chance = list[0].Chance
	}
	// Moves that differ only in their column are alike.
	for _, m := range slices.CompactFunc(o.view.Legal(), func(a, b Move) bool { return a.Card == b.Card && a.To.IsColumn() == b.To.IsColumn() }) {
		after := must(ChanceAfter(background, o.view, m, o.effort))
		o.checkChance("ChanceAfter", after, m)
		if after != chance && o.checkReview(m) {
			mistakes++
		}
	}
	return chance, mistakes
}

func TestEveryCertaintyAndCountIsTrue(t *testing.T) {
	var lost, won, uncertain, mistakes int
	var givenUp tally
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		o := newOracle(t, genFewUnknown(t, 12, 42), Effort{Samples: 4})
		chance, blamed := o.check()
		givenUp.add(*o.givenUp)
		switch mistakes += blamed; chance {
		case 0:
			lost++
		case 1:
			won++
		default:
			uncertain++
		}
	})
	t.Logf("%d views were lost, %d won and %d uncertain, with %d mistakes", lost, won, uncertain, mistakes)
	if t.Logf("%.0f of %.0f counts were given up", givenUp.hits, givenUp.of); givenUp.percent() > 1 {
		t.Error("that is too many")
	}
	WantTried(t, min(lost, won, uncertain), testsize.Part(10))
	WantTried(t, mistakes, testsize.Part(3))
}

func TestACountIsOfTheBestWayToPlay(t *testing.T) {
	var lost int
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v := genFewUnknown(t, 10, 18)
		wins := bestPlay(winsNow, winnableLayouts())(v)
		if got := wonByAdvice(Effort{})(v); got != wins {
			t.Fatalf("%v: advice wins %d layouts, and the best play %d", v, got, wins)
		}
		if wins > 0 {
			return
		}
		lost++
		if got, want := cardsByChoices(Effort{})(v), bestPlay(cardsNow, mostCardsOfLayouts())(v); got != want {
			t.Fatalf("%v is lost: over all layouts the choices get %d cards home, and the best play %d", v, got, want)
		}
	})
	WantTried(t, lost, testsize.Part(10))
}
