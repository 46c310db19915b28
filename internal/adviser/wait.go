package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/reduced"
)

// This file keeps advice plain: a step that can wait does. A search finds lines
// with steps that happened to look good, but that their last step does not need.
// The line without them is as good, and has seen more when it comes to choose.
//
// If the rest of a line is legal without a step, the two results differ by that
// step and both are possible, so it can be made afterwards (rule 3). Only an
// ordered talon card cannot wait until the stock has been turned past it.

// withoutWhatCanWait returns the steps from a node that the last of them needs.
func (a *Adviser) withoutWhatCanWait(from reduced.Node, steps []reduced.Step) []reduced.Step {
	return a.withoutNeedless(from, steps, func(reduced.Step) bool { return false })
}

// canWait reports whether a move could as well be made after the plan that follows it.
func (a *Adviser) canWait(move reduced.Step, then *plan) bool {
	steps := slices.Concat([]reduced.Step{move}, then.steps)
	return then.kind == sampled && a.game.Legal(a.standpoint, steps) && !slices.Contains(a.withoutWhatCanWait(a.standpoint, steps), move)
}

// withoutNeedless is withoutWhatCanWait, but keeps the steps that are wanted for their own sake.
func (a *Adviser) withoutNeedless(from reduced.Node, steps []reduced.Step, wanted func(reduced.Step) bool) []reduced.Step {
	steps = slices.Clone(steps)
	usesStock := func(s reduced.Step) bool { return s.Kind == reduced.Look || from.Talon.Has(s.Card) }
	before := make([]reduced.Node, len(steps))
	for i, n := 0, from; i < len(steps); i++ {
		before[i] = n
		a.game.Play(&n, steps[i])
	}
	for i := len(steps) - 2; i >= 0; i-- {
		s, rest := steps[i], steps[i+1:]
		ordered := s.Kind == reduced.Look || before[i].Talon.Has(s.Card) && !a.anyOrder(&from)
		if wanted(s) || ordered && slices.ContainsFunc(rest, usesStock) {
			continue
		}
		if a.game.Legal(before[i], rest) {
			steps = slices.Delete(steps, i, i+1)
			continue
		}
		// A card that only goes there and back need not go at all.
		back := slices.IndexFunc(rest[:len(rest)-1], func(t reduced.Step) bool { return t.Card == s.Card })
		if back >= 0 && !before[i].Liftable().Has(s.Card) {
			if shorter := slices.Concat(rest[:back], rest[back+1:]); a.game.Legal(before[i], shorter) {
				steps = append(steps[:i], shorter...)
			}
		}
	}
	return steps
}
