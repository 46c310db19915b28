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
// Steps of a card that moves twice may be deleted outright: the first, as when a card goes on a
// column and then home, or both, as when it is fetched and sent back. The test is the same, that
// the sequence is still legal and ends where it did, so nothing is lost by that either.
//
// It is not enough that the rest of the sequence is legal without the step. Say that the J♦
// goes on the Q♠ and uncovers the Q♣, and the J♥ then goes on the Q♣. The J♥ could go on
// the Q♠ at once, but that would leave the J♦ no berth, and the Q♣ buried.

// withoutWhatCanWait returns the steps from the standpoint that the last of them needs.
func (p *Position) withoutWhatCanWait(steps []reduced.Step) []reduced.Step {
	end, _ := p.endOf(steps, nil)
	endsAlike := func(now, later []reduced.Step) bool {
		n, legal := p.endOf(now, later)
		return legal && n == end
	}
	usesStock := func(s reduced.Step) bool {
		return s.Kind == reduced.Look || p.standpoint.Talon.Has(s.Card)
	}
	var waiting []reduced.Step
	for i := len(steps) - 2; i >= 0; i-- {
		s, rest := steps[i], steps[i+1:]
		// Without this step, the way to a later card of the stock might pass unknown cards.
		if !p.anyOrder(&p.standpoint) && usesStock(s) && slices.ContainsFunc(rest, usesStock) {
			continue
		}
		without := slices.Concat(steps[:i], rest)
		later := slices.Concat([]reduced.Step{s}, waiting)
		switch again := indexOfCard(rest, s.Card); {
		case endsAlike(without, later):
			steps, waiting = without, later
		case again < 0:
		case endsAlike(without, waiting): // the card needs only its second step
			steps = without
		case again < len(rest)-1:
			neither := slices.Concat(steps[:i], rest[:again], rest[again+1:])
			if endsAlike(neither, waiting) { // the card only goes there and back
				steps = neither
			}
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
		n.Anchors = n.Anchors&p.known | blank
		n.Loose &= p.known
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
