package adviser

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/reduced/reducedtest"
)

func rules(preset string) reduced.Rules { return reducedtest.Presets()[preset] }

// position reads a view as reducedtest.Parse does, with ?? for an unknown card.
func position(preset, text string) *Position {
	l := reducedtest.Parse(rules(preset), text)
	return NewPosition(&l, DefaultSamples, 1)
}

// hide returns the view of a layout in which only some cards are known.
func hide(l reduced.Layout, known cards.Set) *reduced.Layout {
	mask := func(pile []cards.Card) []cards.Card {
		pile = slices.Clone(pile)
		for i, c := range pile {
			if !known.Has(c) {
				pile[i] = 0
			}
		}
		return pile
	}
	for i, column := range l.Columns {
		l.Columns[i] = mask(column)
	}
	l.Talon = mask(l.Talon)
	return &l
}

// steps reads steps such as "JS^ QH look", where a ^ sends the card home.
func steps(text string) (list []reduced.Step) {
	for _, word := range strings.Fields(text) {
		switch card, home := strings.CutSuffix(word, "^"); {
		case word == "look":
			list = append(list, look())
		case home:
			list = append(list, reduced.Step{Card: reducedtest.Cards(card)[0], Kind: reduced.ToHome})
		default:
			list = append(list, reduced.Step{Card: reducedtest.Cards(card)[0], Kind: reduced.ToColumn})
		}
	}
	return list
}

func move(text string) Move {
	if text == "turn" {
		return Move{Kind: TurnMove}
	}
	return Move{Step: steps(text)[0]}
}

func TestOneStandpointForAllThatCanBeUndone(t *testing.T) {
	p := position("DrawThree", "KSQH/KC/-/-/-/-/- - 9CTCJCQCKH 8CQSJHKD")
	members := p.game.Walker().Members(p.here)
	for _, at := range members {
		for _, at.Waste = range []uint8{0, 3, 5} {
			if got := p.standpointOf(at); got != p.standpoint {
				t.Errorf("%+v has the standpoint %+v, want %+v", at, got, p.standpoint)
			}
		}
	}
	within := p.here
	within.Waste = 1 // which offers cards that a fresh pass does not
	if len(members) < 3 || p.standpointOf(within) == p.standpoint {
		t.Errorf("%d members; the standpoint within a draw is %+v", len(members), p.standpointOf(within))
	}
}

func TestWhichMovesAreFree(t *testing.T) {
	const columns = "KSQH/KC/-/-/-/-/- "
	for _, tt := range []struct {
		preset, talon, move string
		want                bool
	}{
		{"DrawThree", "- 9CTCJCQCKH", "turn", true},
		{"DrawThree", "9C TCJCQCKH", "turn", false}, // a fresh pass would not offer the 9C
		{"Vegas", "- 9CTCJCQCKH", "turn", false},
		{"DrawThree", "- 9CTCJCQCKH", "QH^", true},
		{"DrawThree", "- 9CTCJCQCKH", "KD", true},
		{"DrawThree", "9CTCKH JCQC", "KH", false},
		{"Classic", "9C TCJCQCKH", "9C^", true},    // it is safe
		{"DrawThree", "9C TCJCQCKH", "9C^", false}, // it would change the later draws
		{"DrawThree", "TCJCQCKH9C -", "9C^", true}, // no draw comes after it
	} {
		if got := position(tt.preset, columns+tt.talon+" 8CQSJHKD").isFree(move(tt.move)); got != tt.want {
			t.Errorf("%+v: got %v", tt, got)
		}
	}
}

func TestARoundTriesEveryCardInEverySpot(t *testing.T) {
	l, known := rules("Classic").Deal(rand.New(rand.NewPCG(1, 2)))
	view := hide(l, known)
	s := newSampler(view, 7)
	var tried cards.Set
	for i := range s.roundLen() {
		s.sample(s.roundLen() + i)
		tried |= s.layout.Columns[6][5].Set()
	}
	if tried != cards.All&^known || view.Columns[6][5] != 0 {
		t.Errorf("tried %x, and the view now has %v", tried, view.Columns[6])
	}
	talonOf := func(number int) []cards.Card {
		s.sample(number)
		return slices.Clone(s.layout.Talon)
	}
	if first := talonOf(3); slices.Equal(talonOf(3+s.roundLen()), first) || !slices.Equal(talonOf(3), first) {
		t.Error("a sample does not follow from its number alone")
	}
}

func TestSameNodeIsWhereTheSameStepsLead(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for name, rules := range reducedtest.Presets() {
		for range 20 {
			l, known := rules.Deal(rng)
			p := NewPosition(hide(l, known|cards.SetOf(l.Talon)), 1, 1)
			s := newSampler(p.view, 2)
			s.sample(5)
			for _, pl := range likelyPlans(p) {
				want, end := s.game.Carry(s.start, p.standpoint, p.known), p.standpoint
				s.game.Replay(&want, pl.steps...)
				p.game.Replay(&end, pl.steps...)
				if got := s.game.Carry(s.start, end, p.known); got != want {
					t.Fatalf("%s: after %v got %+v, want %+v", name, pl.steps, got, want)
				}
			}
		}
	}
}

// viewOf is position for any rules.
func viewOf(draw, redeals int, text string) *Position {
	l := reducedtest.Parse(reduced.Rules{Draw: draw, Redeals: redeals}, text)
	return NewPosition(&l, DefaultSamples, 1)
}

// If a route could fetch a safe card again, advice might send it to and fro for ever.
func TestASafeCardNeverComesBack(t *testing.T) {
	rng, loose := rand.New(rand.NewPCG(1, 2)), 0
	for range 3000 {
		l := reducedtest.Endgame(rng, 3+rng.IntN(6))
		p := NewPosition(&l, 1, 1)
		for _, s := range randomSteps(p, rng) {
			if p.game.Legal(p.here, []reduced.Step{s}) {
				p = p.after(Move{Step: s})
			}
		}
		step, ok := p.safeStep()
		if !ok || !p.here.Loose.Has(step.Card) {
			continue
		}
		loose++
		for _, n := range p.game.Walker().Members(p.after(Move{Step: step}).here) {
			if !n.Home.Has(step.Card) {
				t.Fatalf("%+v: %v is called safe in %+v, but can come back", l, step.Card, p.here)
			}
		}
	}
	if loose < 100 {
		t.Errorf("only %d loose cards were safe", loose)
	}
}

func TestARedealUsesUpAPass(t *testing.T) {
	p := position("Vegas", "KS/KC/-/-/-/-/- QHKH - QCQSJHKD")
	if after := p.after(move("turn")).here; after.Waste != 0 || after.Redeals != p.here.Redeals-1 {
		t.Errorf("a redeal leads from %+v to %+v", p.here, after)
	}
}
