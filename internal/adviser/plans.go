package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file lists the plans. Every plan ends by showing a new card, or wins, for
// as long as the search or the solver can find one that does. Whoever follows
// advice therefore never gives up the last way to learn something, and that is why
// trying a deal again and again wins it in the end.

// A plan is a line of steps among the known cards.
type plan struct {
	from, end reduced.Node
	steps     []reduced.Step
	opening   []reduced.Step // those that the first progress needs
	then      []reduced.Step // those after it

	outsider bool // it is listed since a player would expect it, but does not contend

	// These are for the plans of solved.go.
	solved  bool
	verdict solver.Verdict // if it is proved to win, or the game to be lost
	worth   network.Chance
	whole   bool // it wins, and is too hard to find again to be handed out in parts
	idle    bool // in a lost game, it gets no more cards home, and may give some up
}

// newPlan returns the plan that makes some steps from a node.
func (a *Adviser) newPlan(from reduced.Node, steps []reduced.Step) *plan {
	p := &plan{from: from, end: from, steps: steps, opening: steps}
	for _, s := range steps {
		a.game.Play(&p.end, s)
	}
	if count := a.toProgress(from, steps); count > 0 {
		p.opening, p.then = steps[:count], steps[count:]
	}
	// Without a step home, another may no longer make the foundations higher than they were.
	if needed := a.withoutWhatCanWait(from, p.opening); a.toProgress(from, needed) == len(needed) {
		p.opening = needed
	}
	if a.anyOrder(&p.end) {
		p.end.Waste = 0 // it makes no difference, so let plans meet
	}
	return p
}

// toProgress returns how many steps from n it takes to make progress or to show a
// card, or 0 if they do neither.
func (a *Adviser) toProgress(n reduced.Node, steps []reduced.Step) int {
	home := n.Home.Len()
	for i, s := range steps {
		progress := a.game.Progress(&n, s.Options(), home) != 0
		if a.game.Play(&n, s); progress || a.planner.shown(&n) != 0 {
			return i + 1
		}
	}
	return 0
}

// anyOrder reports whether the talon's cards can be had in any order.
func (a *Adviser) anyOrder(n *reduced.Node) bool { return a.game.AllWild() && a.planner.knowsStock(n) }

// sameOpening reports whether two plans give the same advice for now.
func (p *plan) sameOpening(q *plan) bool { return slices.Equal(p.opening, q.opening) }

// listPlans returns the plans from the standpoint.
func (a *Adviser) listPlans() []*plan {
	if a.listed || a.here.Home == cards.All {
		return a.plans
	}
	a.listed = true
	if !a.nothingHidden() {
		a.plans = a.likelyPlans()
	}
	if len(a.plans) == 0 {
		a.plans = a.solvedPlans()
	}
	return a.plans
}

// likelyPlans returns the most promising plans that the search finds.
func (a *Adviser) likelyPlans() (plans []*plan) {
	p := a.planner
	best := p.search(&a.standpoint, a.effort.planning).score().Chance()
	var ends []*branch
	for i := range p.branches {
		if b := &p.branches[i]; b.state == ended && p.shown(&b.node) != 0 {
			ends = append(ends, b)
		}
	}
	slices.SortStableFunc(ends, func(b, c *branch) int { return cmp.Compare(c.score(), b.score()) })
	for i, b := range ends {
		near := best-b.score().Chance() <= trailShare.of(best)+trailChance
		wanted := near && i < mostEnds && len(plans) < a.effort.contenders
		if !wanted && b.parent != 0 {
			continue
		}
		// What a player would expect to be weighed is always listed.
		plan := a.newPlan(a.standpoint, a.withoutWhatCanWait(a.standpoint, p.appendSteps(nil, b)))
		if plan.outsider = !near; (wanted || plan.isDirect()) && plan.addsTo(plans) {
			plans = append(plans, plan)
		}
	}
	return plans
}

// addsTo reports whether a plan is unlike enough to some others to be worth weighing.
func (p *plan) addsTo(others []*plan) bool {
	alike := 0
	for _, other := range others {
		if other.end == p.end {
			return false
		}
		if other.sameOpening(p) {
			alike++
		}
	}
	return alike < mostPerOpening
}

// isDirect reports whether a plan shows a card without playing another first.
func (p *plan) isDirect() bool {
	return (p.from.Liftable() &^ p.end.Liftable()).Len() <= 1
}
