package adviser

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file turns plans into lines. A plan starts from the standpoint, where every
// loose card that can be is at home. Its route starts from the real position, and
// makes the plan's lifts with as few steps of loose cards between them as will do.

// A router walks clusters. It has two generators, since a walk may hold another.
type router struct{ outer, inner reduced.Generator }

func newRouter(g *reduced.Game) router {
	return router{reduced.NewGenerator(g, new(reduced.Stacks), 0), reduced.NewGenerator(g, new(reduced.Stacks), 0)}
}

// routes returns the lines that begin some plans.
func (a *Adviser) routes(plans []*plan) (lines []Line) {
	for _, p := range plans {
		if line, ok := a.route(p); ok {
			lines = append(lines, line)
		}
	}
	return lines
}

// route returns the line that begins a plan. There always is one, since the real
// position can reach the standpoint, so a failure is an error.
func (a *Adviser) route(p *plan) (line Line, ok bool) {
	if p.idle {
		return a.routeOverTheTop(p)
	}
	line = Line{Then: p.then, plan: p, moves: a.movesOf(p)}
	g, planned, n := a.game, p.from, a.here
	for i, step := range p.opening {
		lifts, last := planned.Liftable().Has(step.Card), i == len(p.opening)-1 && !p.whole
		g.Play(&planned, step)
		var approach []reduced.Step
		// Earlier lifts were made for the planned way, so only the first may change it.
		first := line.Steps == nil
		if lifts {
			if n, approach, step, ok = a.router.approach(n, a.ways(&n, step, first), &planned, last); !ok {
				return a.impossible(step)
			}
		} else if step.Kind != reduced.Look {
			continue
		}
		if first {
			line.moves += len(approach)
		}
		if last && (step.Kind == reduced.Look || g.Progress(&n, step.Options(), a.here.Home.Len()) != 0) {
			if first {
				step = a.destination(&n, step, p.then)
			}
			line.Steps = append(append(line.Steps, approach...), step)
			return line, true
		}
		line.Steps = append(append(line.Steps, approach...), step)
		g.Play(&n, step)
	}
	// The progress, or the end of a whole win, is that of loose cards going home.
	_, rest, ok := a.router.outer.Nearest(n, func(at *reduced.Node) bool { return planned.Home&^at.Home == 0 })
	if !ok || len(line.Steps)+len(rest) == 0 {
		return a.impossible(reduced.Step{})
	}
	if line.Steps == nil {
		line.moves += len(rest)
	}
	line.Steps = append(line.Steps, rest...)
	return line, true
}

// routeOverTheTop is the route of an idle plan, which is played only because advice
// goes on until the game is stuck. It leads through the standpoint, so that a player
// can stop there with the most cards, and then follows the plan exactly.
func (a *Adviser) routeOverTheTop(p *plan) (Line, bool) {
	for i, n := 0, p.from; i < len(p.opening) && n.Unlifted == p.from.Unlifted; i++ {
		if n.Home == a.here.Home {
			return Line{Steps: p.opening[i:], plan: p, moves: a.movesOf(p) - i}, true
		}
		a.game.Play(&n, p.opening[i])
	}
	_, up, ok := a.router.outer.Nearest(a.here, func(at *reduced.Node) bool { return at.Home == p.from.Home })
	if !ok {
		return a.impossible(p.opening[0])
	}
	line := Line{Steps: up, plan: p, moves: a.movesOf(p) + len(up)}
	if p.from.Home.Len() == a.here.Home.Len() {
		line.Steps = append(up, p.opening...) // the way up is no progress by itself
	}
	return line, true
}

func (a *Adviser) impossible(s reduced.Step) (Line, bool) {
	a.err = fmt.Errorf("no route leads to the planned step of %v", s.Card)
	return Line{}, false
}

// ways returns the steps that may stand for a planned lift. A plan sends a card home
// if it can go either way (rule 4), but from the real position a column may be nearer.
func (a *Adviser) ways(n *reduced.Node, lift reduced.Step, free bool) []reduced.Step {
	build := reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	if free && build != lift && a.game.Progress(n, build.Options(), 0) != 0 {
		return []reduced.Step{lift, build}
	}
	return []reduced.Step{lift}
}

// approach returns the nearest member of n's cluster from which one of the ways to
// lift a card leads to where the plan is after it, the steps to that member, and that way.
func (r *router) approach(n reduced.Node, ways []reduced.Step, planned *reduced.Node, last bool) (_ reduced.Node, _ []reduced.Step, made reduced.Step, ok bool) {
	g := r.outer.Game
	asPlanned := func(at *reduced.Node) bool {
		missing, extra := planned.Home&^at.Home, at.Home&^planned.Home
		if last {
			extra &^= at.Home.Spent(false) // where the line ends, these do no harm (rule 1)
		}
		return missing|extra == 0
	}
	leadsOn := func(from reduced.Node, s reduced.Step) bool {
		if !g.Allowed(&from).Has(s) {
			return false
		}
		g.Move(&from, s)
		_, _, joins := r.inner.Nearest(from, asPlanned)
		return joins
	}
	end, steps, ok := r.outer.Nearest(n, func(member *reduced.Node) bool {
		i := slices.IndexFunc(ways, func(s reduced.Step) bool { return leadsOn(*member, s) })
		made = ways[max(i, 0)]
		return i >= 0
	})
	return end, steps, made, ok
}

// destination puts a card on a column rather than home if another is waiting for
// it there, and would only fetch it back. Either leads to the other.
func (a *Adviser) destination(n *reduced.Node, lift reduced.Step, then []reduced.Step) reduced.Step {
	g, build := a.game, reduced.Step{Card: lift.Card, Kind: reduced.ToColumn}
	waiting := lift.Card.Set().Children() & n.Anchors &^ n.Home.Next() &^ n.Fits(n.Open())
	stillProgress := g.Progress(n, build.Options(), 0) != 0
	if !g.Locked && stillProgress && g.Allowed(n).Has(build) && (len(then) == 0 && waiting != 0 || slices.Contains(then, build)) {
		return build
	}
	return lift
}

// movesOf counts the moves by which a plan from the real position lengthens a game,
// but for the steps to its first lift. Every card goes home in any win, so those
// moves do not count, and a card that is fetched counts there and back.
func (a *Adviser) movesOf(p *plan) (moves int) {
	n := p.from
	n.Waste = a.here.Waste
	for _, s := range p.steps {
		switch {
		case s.Kind != reduced.ToColumn:
		case n.Liftable().Has(s.Card):
			moves++
		case p.verdict == solver.Won: // otherwise the route may not need it
			moves += 2
		}
		moves += a.game.Play(&n, s)
	}
	// The unknown cards of the stock must be drawn in any case.
	return moves + a.game.Draws((n.Talon &^ a.known &^ a.planner.shown(&n)).Len())
}

// priceOfEnd is for the moves that will still be needed after a plan.
func (a *Adviser) priceOfEnd(p *plan) price {
	prices, n := &a.effort.prices, &p.end
	total := prices.talonCard*price(n.Talon.Len()) + prices.columnCard*price((cards.All&^(n.Home|n.Loose|n.Talon)).Len())
	if turnsUp := a.planner.shown(n)&^n.Talon != 0; !turnsUp || n.Talon != p.from.Talon {
		total += prices.delay
	}
	return total
}

// pickUpOnTheWay shortens a line that starts by turning a known stock, to the
// first card on the way that is worth playing. Left in the talon, that card would
// have to be drawn again on every pass.
func (a *Adviser) pickUpOnTheWay(line Line) Line {
	g, n, p := a.game, a.here, line.plan
	target := line.Steps[0].Card
	if g.Draw == 0 || g.Limited || p.solved || !a.planner.knowsStock(&n) || !n.Talon.Has(target) {
		return line
	}
	rate := func(end reduced.Node) network.Chance { return a.planner.rate(&end).Chance() }
	before, allowed := rate(p.end), g.Allowed(&n)
	turns, ok := g.TurnsTo(n, target)
	if !ok {
		a.impossible(line.Steps[0])
	}
	for c := range g.OnTheWay(n, allowed.Cards(), turns) {
		step, rest := allowed.StepOf(c), p.steps
		if i := slices.IndexFunc(rest, func(s reduced.Step) bool { return s.Card == c }); i >= 0 {
			step, rest = rest[i], slices.Concat(rest[:i], rest[i+1:])
		}
		steps := slices.Concat([]reduced.Step{step}, rest)
		if !allowed.Has(step) || !g.Legal(p.from, steps) {
			continue
		}
		with := a.newPlan(p.from, steps)
		after := rate(with.end)
		safe := step.Kind == reduced.ToHome && reduced.Harmless(g.Draw, n.Home.Safe(g.Locked)).Has(c)
		if safe || before-after <= a.effort.prices.pickUp.of(before) {
			return Line{Steps: steps[:1], Then: rest, plan: with}
		}
	}
	return line
}
