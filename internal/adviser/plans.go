package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file lists the plans. Every plan ends by showing a new card, or wins, for
// as long as the search or the solver can find one that does. Whoever follows
// advice therefore never gives up the last way to learn something, and that is why
// trying a deal again and again wins it in the end.

// A plan is a line of steps among the known cards.
type plan struct {
	kind      kind
	supposed  []reduced.Step // the Adviser's
	from, end reduced.Node
	steps     []reduced.Step
	opening   []reduced.Step // those that the first progress needs
	then      []reduced.Step // those after it

	chance Chance         // of a win, as it is told
	worth  network.Chance // the same more finely, or in a lost game the share of the cards that get home
}

// A kind says what a plan does, and so where its worth comes from.
type kind uint8

const (
	sampled  kind = iota // it shows a new card, and is weighed on samples
	counted              // it shows one of the last few, and is weighed on every layout
	winning              // it wins, with nothing hidden
	wholeWin             // the same, but too hard to find again to be handed out in parts
	scoring              // in a lost game, it gets the most cards home
	idle                 // in a lost game, it gets no more cards home, and may give some up
	guessed              // the solver has run out; it makes progress, and the network rates it
)

// newPlan returns the plan that makes some steps from a node. It is not weighed yet.
func (a *Adviser) newPlan(k kind, from reduced.Node, steps []reduced.Step) *plan {
	p := &plan{kind: k, supposed: a.supposed, from: from, end: from, steps: steps, opening: steps}
	for _, s := range steps {
		a.game.Play(&p.end, s)
	}
	if a.anyOrder(&p.end) {
		p.end.Waste = 0 // it makes no difference, so let plans meet
	}
	if k == wholeWin {
		return p
	}
	if count := a.toProgress(from, steps); count > 0 {
		p.opening, p.then = steps[:count], steps[count:]
	}
	// Without a step home, another may no longer make the foundations higher than they were.
	if needed := a.withoutWhatCanWait(from, p.opening); a.toProgress(from, needed) == len(needed) {
		p.opening = needed
	}
	return p
}

// showingPlan returns the plan for some steps from the standpoint, of which the last shows a card.
func (a *Adviser) showingPlan(steps []reduced.Step) *plan {
	return a.newPlan(sampled, a.standpoint, a.withoutWhatCanWait(a.standpoint, steps))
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

// listPlans returns the plans from the standpoint. Only the sampled ones are left to be weighed.
func (a *Adviser) listPlans() []*plan {
	if a.plans != nil || a.here.Home == cards.All {
		return a.plans
	}
	if !a.nothingHidden() {
		a.plans = a.likelyPlans()
	}
	if len(a.plans) == 0 {
		a.plans = a.solvedPlans()
	}
	if len(a.plans) > 0 && a.plans[0].kind == sampled {
		a.plans = a.countIfFew(append(a.plans, a.pickUps(a.plans[0])...))
	}
	return a.plans
}

// likelyPlans returns the most promising plans that the search finds, best first.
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
		if plan := a.showingPlan(p.appendSteps(nil, b)); (wanted || plan.isDirect()) && plan.addsTo(plans) {
			plans = append(plans, plan)
		}
	}
	return plans
}

// pickUps returns plans that play a talon card first, and then go on as p does. The
// search plays a card of a stock that comes round again only when it is needed, which
// loses nothing, but leaves it to be drawn again on every pass.
func (a *Adviser) pickUps(p *plan) (plans []*plan) {
	g, from := a.game, a.standpoint
	if g.Draw == 0 || g.Limited || !a.planner.knowsStock(&from) {
		return nil
	}
	allowed, without := g.Allowed(&from), a.planner.rate(&p.end).Chance()
	for set := allowed.Cards() & g.Reachable(&from); set != 0; set = set.Rest() {
		step, rest := allowed.StepOf(set.First()), p.steps
		if i := slices.IndexFunc(rest, func(s reduced.Step) bool { return s.Card == step.Card }); i >= 0 {
			step, rest = rest[i], slices.Concat(rest[:i], rest[i+1:])
		}
		if steps := slices.Concat([]reduced.Step{step}, rest); g.Legal(from, steps) {
			if with := a.newPlan(sampled, from, steps); without-a.planner.rate(&with.end).Chance() <= pickUpShare.of(without) {
				plans = append(plans, with)
			}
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
