package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file is the one ranking. The hint is the shortest of the lines that are
// about as good as the best. Nothing changes a line once it is ranked, and every
// chance that is told is that of a line in the list, so no two answers disagree.

// A Line is a way to go on. It is legal whatever the unknown cards are.
type Line struct {
	Steps  []reduced.Step // up to the first progress, or to a look that shows a card
	Then   []reduced.Step // what is planned after that
	Chance Chance
	Idle   bool       // the game is lost, and the line is no way to more cards at home
	Passes cards.Card // a safe card that it draws over, since taking it would change the later draws

	plan   *plan
	length length
}

// Hint returns the first of Lines, or false if there is none. It weighs nothing
// where there is no choice, so the line may lack its chance.
func (a *Adviser) Hint() (Line, bool) {
	if step, ok := a.safeStep(); ok {
		return Line{Steps: []reduced.Step{step}}, true
	}
	if plans := a.listPlans(); len(plans) == 1 {
		return a.route(plans[0])
	}
	if lines := a.Lines(); len(lines) > 0 {
		return lines[0], true
	}
	return Line{}, false
}

// Lines returns the hint, and then the other lines by their chances. A safe step
// is the only one. There is none if no progress is possible.
func (a *Adviser) Lines() []Line {
	if a.lines != nil {
		return a.lines
	}
	if step, ok := a.safeStep(); ok {
		p := a.planAfterSafe(step)
		a.lines = []Line{{Steps: []reduced.Step{step}, Chance: p.chance, plan: p}}
	} else {
		a.lines = a.distinct(a.ranked())
	}
	return a.lines
}

// planAfterSafe returns the plan that a safe step has its chance from: the one that follows it.
func (a *Adviser) planAfterSafe(step reduced.Step) *plan {
	if next, ok := a.after(step); ok {
		return next.planOf(next.Lines())
	}
	return a.planOf(a.ranked())
}

// planOf returns the plan of the first line, or one without steps if the game is over.
func (a *Adviser) planOf(lines []Line) *plan {
	if len(lines) > 0 {
		return lines[0].plan
	}
	over := a.newPlan(idle, a.here, nil)
	if a.here.Home == cards.All {
		over.chance = Proved
	}
	return over
}

// ranked returns a line for each plan, in the order of Lines.
func (a *Adviser) ranked() (lines []Line) {
	for _, p := range a.weighed(a.listPlans()) {
		if line, ok := a.route(p); ok {
			lines = append(lines, line)
		}
	}
	if len(lines) == 0 {
		return nil
	}
	slices.SortStableFunc(lines, func(l, m Line) int {
		return cmp.Or(cmp.Compare(m.Chance, l.Chance), cmp.Compare(m.plan.worth, l.plan.worth))
	})
	hint := 0
	for i, line := range lines {
		if lines[0].Chance-line.Chance <= aboutAsGood && a.score(line) > a.score(lines[hint]) {
			hint = i
		}
	}
	return slices.Concat(lines[hint:hint+1], lines[:hint], lines[hint+1:])
}

// score is a line's worth less the price of its length. That is a share of the worth,
// since a short game matters only if it is won, but always something for each move.
func (a *Adviser) score(l Line) network.Chance {
	priced := network.Chance(1)
	if l.Chance > 0 {
		priced += a.effort.lengths.move.of(l.plan.worth) / network.Chance(oneMove)
	}
	return l.plan.worth - network.Chance(l.length)*priced
}

// distinct drops the lines that would contradict ChanceAfter, which knows a line only
// by its first move. So one line stands for each move, but for a turn of the stock,
// which leads to many. And a move that is free costs nothing, however poor the line
// that it begins: to list only that would make the move look like a mistake.
func (a *Adviser) distinct(lines []Line) []Line {
	listed := make([]Line, 0, len(lines))
	for _, line := range lines {
		first := a.firstMove(line)
		begun := slices.ContainsFunc(listed, func(l Line) bool { return a.firstMove(l) == first && l.Idle == line.Idle })
		repeated := slices.ContainsFunc(listed, func(l Line) bool { return slices.Equal(l.Steps, line.Steps) })
		poor := lines[0].Chance-line.Chance > aboutAsGood
		switch {
		case repeated, begun && first.Kind != reduced.Look:
		case begun, !poor, !a.IsFree(first):
			listed = append(listed, line)
		}
	}
	return listed
}

// firstMove returns the step that a line's first move makes. As for IsFree, a look
// stands for any turn of the stock, and the zero Step for a shift between twins.
// The turns come before all other moves, so that a card is prepared for only once it is at hand.
func (a *Adviser) firstMove(l Line) reduced.Step {
	talon := slices.IndexFunc(l.Steps, func(s reduced.Step) bool { return a.here.Talon.Has(s.Card) })
	switch step := l.Steps[0]; {
	case talon >= 0 && !a.game.AtHand(&a.here).Has(l.Steps[talon].Card):
		return reduced.Step{Kind: reduced.Look}
	case step.Kind == reduced.ToHome && a.covered.Has(step.Card):
		return reduced.Step{}
	default:
		return step
	}
}

// ChanceAfter returns the chance after a legal move, given as for IsFree.
func (a *Adviser) ChanceAfter(move reduced.Step) Chance { return a.planAfter(move).chance }

// planAfter returns the plan that a move has its chance from. That of a move which
// begins no line is weighed on the same samples as the lines'.
func (a *Adviser) planAfter(move reduced.Step) *plan {
	if a.IsFree(move) {
		return a.planOf(a.Lines())
	}
	for _, line := range a.Lines() {
		if a.firstMove(line) == move {
			return line.plan
		}
	}
	if next, ok := a.after(move); ok {
		p := next.planOf(next.Lines())
		// No plan is listed with a move that can wait, since waiting is as good. If such a
		// move seems better, the player in the samples has only failed to find it later.
		if hint := a.planOf(a.Lines()); p.chance > hint.chance && a.canWait(move, p) {
			return hint
		}
		return p
	}
	p := a.newPlan(sampled, a.here, []reduced.Step{move})
	p.chance = a.chanceOfShowing(p)
	return p
}
