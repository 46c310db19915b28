package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file works out endgames. Four unknown cards have only 24 layouts, so it plays
// on all of them at once, as a player would who counts the cases. Until a card is
// shown, the layouts look alike and get the same steps. Then they part by what was
// shown, and each part is played by itself. So no step depends on a hidden card, and
// the count is of the layouts that one way of playing wins.
//
// The solver keeps that search small. A layout that it cannot win with every card known
// is dropped, and a position is given up once too few are left to beat the best so far.
// The exits are enough here as they are for the solver: the proofs of its rules only
// put steps off, or send safe cards home, and neither needs to know a hidden card.

const fewUnknown = 4

// An endgame is one such search.
type endgame struct {
	player *player
	budget *solver.Budget // of its own positions; each layout's solver has another
	counts map[outlook]count
	ranOut bool // no count from then on can be trusted
}

// A world is one layout of the unknown cards.
type world struct {
	game   reduced.Game
	solver *solver.Solver
	dealt  [fewUnknown]cards.Card // to the sampler's spots
}

// A belief is a position in each of the worlds that fit what the player knows.
type belief struct {
	known cards.Set
	cases []position
}

type position struct {
	*world
	node reduced.Node
}

// An outlook is all that the player can tell a position by.
type outlook struct {
	node  reduced.Node
	dealt [fewUnknown]cards.Card
}

// A count is what has been proved of the worlds that can be won from an outlook.
type count struct {
	most  int
	exact bool
}

// countIfFew weighs some sampled plans on every layout instead, with the best plan of
// all among them. It leaves them as they are if the unknown cards are many, or the
// budget is too small.
func (a *Adviser) countIfFew(plans []*plan) []*plan {
	if len(a.sampler.unknown) > fewUnknown {
		return plans
	}
	e, start := a.newEndgame(a.standpoint)
	value, whole := e.wins, len(start.cases)
	lost := e.wins(start, 0) == 0
	if lost {
		value, whole = e.mostCards, len(start.cases)*cards.All.Len()
	}
	best := e.bestLine(start, value)
	if e.ranOut {
		return plans
	}
	if best != nil {
		plans = slices.Insert(plans, 0, a.showingPlan(best))
	}
	var weighed []*plan
	for _, p := range plans {
		part := value(start.after(p.steps), 0)
		if e.ranOut {
			break
		}
		p.kind, p.worth = counted, share(part, whole)
		if !lost {
			p.chance = countedChance(part, whole)
		}
		weighed = append(weighed, p)
	}
	if weighed == nil {
		return plans
	}
	return weighed
}

func countedChance(won, all int) Chance { return (Proved*Chance(won) + Chance(all)/2) / Chance(all) }

// chanceOfShowing returns the chance of a plan that is not listed, weighed as those are that are.
func (a *Adviser) chanceOfShowing(p *plan) Chance {
	if plans := a.listPlans(); len(plans) > 0 && plans[0].kind == counted {
		e, start := a.newEndgame(p.from)
		if won := e.wins(start.after(p.steps), 0); !e.ranOut {
			return countedChance(won, len(start.cases))
		}
	}
	a.weigh(p)
	return a.estimate(p.worth)
}

// newEndgame returns a search, and a member of the real position's cluster in every world.
func (a *Adviser) newEndgame(from reduced.Node) (*endgame, belief) {
	e := &endgame{player: a.tester, budget: solver.NewBudget(a.ctx, solver.Limits{Nodes: endgamePositions}), counts: map[outlook]count{}}
	start, orders := belief{known: a.known}, ordersOf(a.sampler.unknown)
	limits := solver.Limits{Nodes: max(a.effort.nodes, DefaultSamples*nodesPerSample) / int64(len(orders)), Memory: solverMemory / int64(len(orders))}
	for _, order := range orders {
		w := new(world)
		copy(w.dealt[:], order)
		n := a.newPlan(counted, from, nil).endIn(&w.game, w.game.Load(a.sampler.deal(order, 0)))
		w.solver = solver.New(&w.game, n, solver.NewBudget(a.ctx, limits))
		start.cases = append(start.cases, position{w, n})
	}
	return e, start
}

// ordersOf returns every order of some cards.
func ordersOf(pile []cards.Card) (orders [][]cards.Card) {
	if len(pile) == 0 {
		return [][]cards.Card{nil}
	}
	for i, c := range pile {
		for _, rest := range ordersOf(slices.Concat(pile[:i], pile[i+1:])) {
			orders = append(orders, append(rest, c))
		}
	}
	return orders
}

// wins returns the most cases of b that one way of playing wins, or floor if that is more.
func (e *endgame) wins(b belief, floor int) int {
	switch {
	case len(b.cases) <= floor || e.ranOut:
		return floor
	case len(b.cases) == 1:
		return len(e.winnable(b, floor).cases)
	case b.shows():
		return e.winsApart(b, floor)
	}
	key := b.cases[0].outlook(b.known)
	if known, ok := e.counts[key]; ok && (known.exact || known.most <= floor) {
		return max(known.most, floor)
	}
	best := floor
	b = e.winnable(b, floor)
	if len(b.cases) == 1 {
		best = max(best, 1)
	}
	if len(b.cases) > best {
		for _, steps := range e.options(b) {
			best = e.wins(b.after(steps), best)
			if best == len(b.cases) {
				break
			}
		}
	}
	e.counts[key] = count{most: best, exact: best > floor}
	return best
}

// winsApart is wins for a position that shows a new card.
func (e *endgame) winsApart(b belief, floor int) int {
	won, left := 0, len(b.cases)
	for _, part := range b.parts() {
		left -= len(part.cases)
		// Unless it wins more than this, the whole cannot beat the floor.
		partFloor := floor - won - left
		partWon := e.wins(part, max(partFloor, 0))
		if partWon <= partFloor {
			return floor
		}
		won += partWon
	}
	return won
}

// winnable returns the cases of b that the solver wins, or none once they are no more than floor.
func (e *endgame) winnable(b belief, floor int) belief {
	kept := belief{known: b.known}
	for i, c := range b.cases {
		if len(kept.cases)+len(b.cases)-i <= floor {
			return belief{}
		}
		switch c.solver.Decide(c.node) {
		case solver.Won:
			kept.cases = append(kept.cases, c)
		case solver.Unknown:
			e.ranOut = true
		}
	}
	return kept
}

// mostCards stands in for wins in a lost game. It adds up the cards that get home in each
// case, as if the rest were then known.
func (e *endgame) mostCards(b belief, _ int) (total int) {
	for _, c := range b.cases {
		total += optimal.MostFrom(c.solver, &c.game, c.node).Home
	}
	return total
}

// bestLine returns the steps to a new card that keep the most of a value, or nil if they lead to none.
func (e *endgame) bestLine(b belief, value func(b belief, floor int) int) (line []reduced.Step) {
	for most := value(b, 0); !b.shows(); {
		var best []reduced.Step
		kept := -1
		for _, steps := range e.options(b) {
			if v := value(b.after(steps), max(most-1, 0)); v > kept {
				best, kept = steps, v
			}
			if kept >= most {
				break
			}
		}
		if best == nil {
			return nil
		}
		b, line, most = b.after(best), append(line, best...), kept
	}
	return line
}

// options returns the steps of each way on from b, in the network's order of liking.
func (e *endgame) options(b belief) (options [][]reduced.Step) {
	if !e.budget.Spend() {
		e.ranOut = true
		return nil
	}
	p, n := e.player, b.cases[0].node
	p.game = b.cases[0].game
	p.begin(b.known)
	var forced []reduced.Step
	if p.settle(&n, &forced); forced != nil {
		return [][]reduced.Step{forced}
	}
	p.plant(&n)
	p.extend(0, &breadth{})
	exits := slices.Clone(p.branches[1:])
	slices.SortStableFunc(exits, func(b, c branch) int { return cmp.Compare(c.value, b.value) })
	for i := range exits {
		options = append(options, p.appendSteps(nil, &exits[i]))
	}
	return options
}

// after returns b after some steps, of which only the last may show a card.
func (b belief) after(steps []reduced.Step) belief {
	b.cases = slices.Clone(b.cases)
	for i := range b.cases {
		c := &b.cases[i]
		for _, step := range steps {
			c.game.Play(&c.node, step)
		}
		if c.game.AllWild() && c.node.Talon&^b.known == 0 {
			c.node.Waste = 0 // it makes no difference, so let positions meet
		}
	}
	return b
}

func (b belief) shows() bool { return shown(&b.cases[0].game, &b.cases[0].node, b.known) != 0 }

// parts returns the beliefs that b leads to once the cards that it shows are seen.
func (b belief) parts() (parts []belief) {
	for _, c := range b.cases {
		known := b.known | shown(&c.game, &c.node, b.known)
		i := slices.IndexFunc(parts, func(part belief) bool { return part.cases[0].outlook(part.known) == c.outlook(known) })
		if i < 0 {
			i, parts = len(parts), append(parts, belief{known: known})
		}
		parts[i].cases = append(parts[i].cases, c)
	}
	return parts
}

func (p position) outlook(known cards.Set) outlook {
	o := outlook{node: masked(&p.node, known)}
	o.node.Unlifted = 0 // which tells whether a king lies at the foot of a column
	for i, c := range p.dealt {
		if known.Has(c) {
			o.dealt[i] = c
		}
	}
	return o
}
