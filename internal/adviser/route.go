package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// A plan starts from the standpoint, where every loose card that can be is at
// home. A route starts from the real position, and makes the plan's lifts with
// as few steps of loose cards between them as will do.

// route returns the line that begins a plan, or false if it makes no progress.
func (a *adviser) route(p *plan) (Line, bool) {
	g, line := a.game, Line{plan: p, score: p.worth}
	planned, n := a.standpoint, a.here
	steps := p.steps
	for i, step := range steps {
		if step.Kind == reduced.Look {
			line.Steps = append(line.Steps, step)
			return line, true
		}
		lifts := planned.Liftable().Has(step.Card)
		g.Play(&planned, step)
		if !lifts {
			continue
		}
		before := len(line.Steps)
		progress := (n.Talon | g.Hiders).Has(step.Card)
		line.Steps = append(line.Steps, a.approach(&n, step, &planned, progress && !p.whole)...)
		step = a.destination(&n, step, steps[i+1:])
		turns := g.Play(&n, step)
		if before == 0 {
			line.score -= a.price(len(line.Steps), turns)
		}
		line.Steps = append(line.Steps, step)
		if !p.whole && (progress || a.gains(step, &n)) {
			line.Then = steps[i+1:]
			return line, true
		}
	}
	_, rest, _ := walk(g, n, func(at *reduced.Node) bool { return at.Home == planned.Home })
	if len(line.Steps) == 0 {
		line.score -= a.price(len(rest), 0)
	}
	line.Steps = append(line.Steps, rest...)
	if p.whole {
		return line, true
	}
	n = a.here
	for i, step := range line.Steps {
		g.Play(&n, step)
		if a.gains(step, &n) {
			line.Steps = line.Steps[:i+1]
			return line, true
		}
	}
	return line, false
}

// gains reports whether a step, which has led to n, leaves more cards at home
// than there are in the question.
func (a *adviser) gains(step reduced.Step, n *reduced.Node) bool {
	return step.Kind == reduced.ToHome && n.Home.Len() > a.here.Home.Len()
}

// price is what some steps and turns take from a plan's worth.
func (a *adviser) price(steps, turns int) network.Chance {
	perTurn := a.manners.move
	if a.waiting {
		perTurn = a.manners.waitingTurn
	}
	return network.Chance(steps)*a.manners.move + network.Chance(turns)*perTurn
}

// laterTurns counts the turns that steps take after their first talon card. The
// turns up to it depend on where the stock really stands, and are the route's.
func (a *adviser) laterTurns(steps []reduced.Step) (later int) {
	n := a.standpoint
	for _, step := range steps {
		begun := n.Talon != a.standpoint.Talon
		if turns := a.game.Play(&n, step); begun {
			later += turns
		}
	}
	return later
}

// approach takes n to the nearest member of its cluster that allows a lift, and
// from which that lift can still lead to where the plan is after it. If the line
// ends there, it is just as good to have more spent cards at home (rule 1).
func (a *adviser) approach(n *reduced.Node, lift reduced.Step, planned *reduced.Node, last bool) (steps []reduced.Step) {
	g := a.game
	*n, steps, _ = walk(g, *n, func(member *reduced.Node) bool {
		if !g.Allowed(member).Has(lift) {
			return false
		}
		after := *member
		g.Move(&after, lift)
		_, _, joins := walk(g, after, func(at *reduced.Node) bool {
			return at.Home == planned.Home || last && at.Home&^at.Home.Spent(false) == planned.Home&^at.Home.Spent(false) && planned.Home&^at.Home == 0
		})
		return joins
	})
	return steps
}

// destination puts an anchor on a column rather than home if another anchor is
// waiting for it there, and would only fetch it back. Either leads to the other.
func (a *adviser) destination(n *reduced.Node, lift reduced.Step, coming []reduced.Step) reduced.Step {
	c, build := lift.Card, reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	waiting := c.Set().Children() & n.Anchors &^ n.Home.Next() &^ n.Fits(n.Open())
	if len(coming) == 0 && a.game.Hiders.Has(c) && waiting != 0 && !a.game.Locked && a.game.Allowed(n).Has(build) {
		return build
	}
	return lift
}

// pickUpOnTheWay shortens a line that starts by turning a known stock, to the
// first card on the way that is harmless to play. Left in the talon, that card
// would have to be drawn again on every pass. The line's first move stays a move
// towards the plan, or becomes one that cannot be taken back.
func (a *adviser) pickUpOnTheWay(line *Line) {
	g, n, target := a.game, a.here, line.Steps[0].Card
	if g.Draw == 0 || g.Limited || !a.stockSeen() || a.verdict == solver.Won || !n.Talon.Has(target) {
		return
	}
	planned := slices.Concat(line.Steps, line.Then)
	before, ok := a.chanceAfter(n, planned)
	if !ok {
		return
	}
	allowed := g.Allowed(&n)
	turns, _ := g.TurnsTo(n, target)
	for c := range g.OnTheWay(n, allowed.Cards(), turns) {
		step := allowed.StepOf(c)
		i := slices.IndexFunc(planned, func(s reduced.Step) bool { return s.Card == c })
		inPlan := i >= 0 && allowed.Has(planned[i])
		if inPlan {
			step = planned[i]
		}
		others := slices.DeleteFunc(slices.Clone(planned), func(s reduced.Step) bool { return s == step })
		after, ok := a.chanceAfter(n, append([]reduced.Step{step}, others...))
		harmless := after >= before-tolerance
		if step.Kind == reduced.ToHome {
			// The network underrates what a card is worth as a parent, in a close game.
			harmless = harmless && (inPlan || before >= comfortable)
		}
		safe := g.Draw == 1 && step.Kind == reduced.ToHome && n.Home.Safe(g.Locked).Has(c)
		if safe || ok && harmless {
			line.Steps, line.Then = []reduced.Step{step}, others
			return
		}
	}
}

// chanceAfter rates the end of some steps from n, filling in the steps of loose
// cards that each needs, or returns false if they cannot be played.
func (a *adviser) chanceAfter(n reduced.Node, steps []reduced.Step) (network.Chance, bool) {
	for _, step := range steps {
		if !n.Liftable().Has(step.Card) {
			continue
		}
		var ok bool
		n, _, ok = walk(a.game, n, func(at *reduced.Node) bool { return a.game.Allowed(at).Has(step) })
		if _, inReach := a.game.TurnsTo(n, step.Card); !ok || !inReach {
			return 0, false
		}
		a.game.Play(&n, step)
	}
	return a.player.value(&n, a.seen).Chance(), true
}

func walk(g *reduced.Game, n reduced.Node, goal func(*reduced.Node) bool) (reduced.Node, []reduced.Step, bool) {
	gen := reduced.NewGenerator(g, new(reduced.Stacks), 0)
	if end, steps, ok := gen.Nearest(n, goal); ok {
		return end, steps, true
	}
	return n, nil, false
}
