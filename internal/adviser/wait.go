package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/reduced"
)

// This file keeps advice plain: a step that can wait does. A search finds sequences with steps
// that happened to look good, but that their last step does not need.
//
// A step can wait only if the sequence is still legal with that step made last, and then ends
// where it did before. Nothing is lost by stopping short of such steps, since making them
// leads to the old end. They must be legal without the card that the sequence shows, which
// could be any card.
//
// It is not enough that the rest of the sequence is legal without the step. Say that the J♦
// goes on the Q♠ and uncovers the Q♣, and the J♥ then goes on the Q♣. The J♥ could go on
// the Q♠ at once, but that would leave the J♦ no berth, and the Q♣ buried.

// withoutWhatCanWait returns the steps from the standpoint that the last of them needs.
func (p *Position) withoutWhatCanWait(steps []reduced.Step) []reduced.Step {
	end, _ := p.endOf(steps, nil)
	var waiting []reduced.Step
	keepsEnd := func(now, later []reduced.Step) bool {
		n, legal := p.endOf(now, later)
		if legal && n == end {
			steps, waiting = now, later
		}
		return legal && n == end
	}
	usesStock := func(s reduced.Step) bool { return s.Kind == reduced.Look || p.standpoint.Talon.Has(s.Card) }
	for i := len(steps) - 2; i >= 0; i-- {
		s, rest := steps[i], steps[i+1:]
		// Without this step, the way to a later card of the stock might pass unknown cards.
		if !p.anyOrder(&p.standpoint) && usesStock(s) && slices.ContainsFunc(rest, usesStock) {
			continue
		}
		without := slices.Concat(steps[:i], rest)
		if keepsEnd(without, slices.Concat([]reduced.Step{s}, waiting)) {
			continue
		}
		// A card that moves again may need only its second step, or if it only goes there and back, neither.
		if again := slices.IndexFunc(rest, func(t reduced.Step) bool { return t.Card == s.Card }); again >= 0 && !keepsEnd(without, waiting) && again < len(rest)-1 {
			keepsEnd(slices.Concat(steps[:i], rest[:again], rest[again+1:]), waiting)
		}
	}
	return steps
}

// endOf plays some steps from the standpoint, blanks any card that they turn up, and plays
// the later steps. It returns the node that this leads to, and whether all was legal.
func (p *Position) endOf(now, later []reduced.Step) (reduced.Node, bool) {
	const blank = 1 // no card: it takes up a column, and nothing fits on it
	n := p.standpoint
	_, legal := p.game.Replay(&n, now...)
	if n.Exposed()&^p.known != 0 {
		n.Anchors, n.Loose = n.Anchors&p.known|blank, n.Loose&p.known
	}
	_, stillLegal := p.game.Replay(&n, later...)
	if p.anyOrder(&n) {
		n.Waste = 0
	}
	return n, legal && stillLegal
}

// canWait reports whether a move could as well be made after the plan that follows it.
func (p *Position) canWait(m Move, next plan) bool {
	step := m.Step
	if m.Kind == TurnMove {
		step = look()
	}
	steps := slices.Concat([]reduced.Step{step}, next.steps)
	return p.game.Legal(p.standpoint, steps) && !slices.Contains(p.withoutWhatCanWait(steps), step)
}
