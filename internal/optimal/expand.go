package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file lists the children of a position: those that lift exactly one more
// card, after as few steps within its cluster as that takes.
//
// It walks the cluster breadth first, and each lift from a member gives a child.
// Every win passes through some child, since it must lift a card at last. A member
// or a child is left out only if another does as well (rules 13 to 15), or if it
// cannot beat the limit (rule 16). The walk is not the generator's, since here one
// node may be several members, with other pins and at another cost.

// An expander lists children.
type expander struct {
	game    *reduced.Game
	bounder bounder
	limit   int // a child must be able to win in fewer moves than this

	members  []member
	children []child
	full     bool // memory ran out, so children are missing
}

type member struct {
	position
	// Lifts that an earlier member has, and that could be followed by the steps
	// from there to here at no more cost (rule 14).
	stale    reduced.Options
	step     reduced.Step
	previous int32
}

type child struct {
	position
	least int // moves that a win through it takes in all
	step  reduced.Step
	from  int32
}

// itemBytes is a little above the size of a member or a child.
const itemBytes = 96

// expand lists the children of p, which are good until the next call.
func (e *expander) expand(p *position) []child {
	g := e.game
	e.members, e.children = e.members[:0], e.children[:0]
	if !room(e, &e.members) {
		return nil
	}
	e.members = append(e.members, member{position: *p})
	if safe := g.Safe(&p.node) & p.node.Liftable(); safe != 0 {
		e.lift(0, reduced.Step{Card: safe.First(), Kind: reduced.ToHome}) // rule 13
		return e.children
	}
	offered, stock := e.offered(&p.node), -1
	for i := 0; i < len(e.members) && !e.full; i++ {
		n := e.members[i].node
		allowed, stale := g.Allowed(&n), e.members[i].stale
		inside := reduced.Options{ToHome: n.Loose & n.Home.Safe(g.Locked)}
		if inside.ToHome != 0 {
			// Rule 13 again: the lifts can wait until this card is home.
			inside.ToHome = inside.ToHome.Lowest()
			stale = reduced.Options{ToHome: stale.ToHome & allowed.ToHome, ToColumn: stale.ToColumn & allowed.ToColumn}
		} else {
			e.liftAll(i, allowed.ToHome&^stale.ToHome&(n.Anchors|offered), reduced.ToHome)
			e.liftAll(i, allowed.ToColumn&^stale.ToColumn&(n.Anchors|offered), reduced.ToColumn)
			inside, stale = g.Inside(&n), allowed
		}
		if inside.Cards() != 0 && stock < 0 {
			stock = e.bounder.stock(&n)
		}
		for set := inside.Cards(); set != 0; set = set.Rest() {
			e.join(i, inside.StepOf(set.First()), stale, stock)
		}
	}
	return e.children
}

// offered returns the talon cards that are worth turning the stock for.
func (e *expander) offered(n *reduced.Node) cards.Set {
	if e.game.Draw != 1 {
		return e.game.Reachable(n)
	}
	inOrder := reduced.Generator{Game: e.game, Ordered: e.game.Slots(n)}
	return inOrder.Offered(n) // rule 6
}

// join adds the member that a step leads to, unless an earlier one is as good.
func (e *expander) join(from int, s reduced.Step, stale reduced.Options, stock int) {
	m := member{position: e.members[from].position, step: s, previous: int32(from)}
	m.play(e.game, s)
	if int(m.moves)+e.bounder.tableau(&m.node)+stock >= e.limit {
		return
	}
	// A lift of one of these, before or after the step, leaves different pins.
	related := s.Card.Twins() | s.Card.Set().Parents() | s.Card.Set().Children()
	m.stale = reduced.Options{ToHome: stale.ToHome &^ related, ToColumn: stale.ToColumn &^ related}
	for i := len(e.members) - 1; i >= 0; i-- {
		if other := &e.members[i]; other.node.Found == m.node.Found && other.covers(e.game, &m.position) {
			if other.moves == m.moves && other.pins == m.pins {
				other.stale.ToHome |= m.stale.ToHome
				other.stale.ToColumn |= m.stale.ToColumn
			}
			return
		}
	}
	if room(e, &e.members) {
		e.members = append(e.members, m)
	}
}

func (e *expander) liftAll(from int, set cards.Set, kind reduced.Kind) {
	if kind == reduced.ToColumn {
		set &^= e.members[from].node.Home.Safe(e.game.Locked) // rule 13
	}
	for ; set != 0; set = set.Rest() {
		e.lift(from, reduced.Step{Card: set.First(), Kind: kind})
	}
}

func (e *expander) lift(from int, s reduced.Step) {
	c := child{position: e.members[from].position, step: s, from: int32(from)}
	c.play(e.game, s)
	c.settle(e.game, nil)
	c.least = int(c.moves) + e.bounder.tableau(&c.node)
	if c.least >= e.limit {
		return
	}
	c.least += e.bounder.stock(&c.node)
	if c.least < e.limit && room(e, &e.children) {
		e.children = append(e.children, c)
	}
}

// settle sends the safe loose cards home (rule 13), and notes the steps if asked.
// The lowest goes first, so none is covered.
func (p *position) settle(g *reduced.Game, steps *[]reduced.Step) {
	for n := &p.node; n.Loose&n.Home.Next() != 0; {
		safe := n.Loose & n.Home.Safe(g.Locked)
		if safe == 0 {
			return
		}
		s := reduced.Step{Card: safe.First(), Kind: reduced.ToHome}
		p.play(g, s)
		if steps != nil {
			*steps = append(*steps, s)
		}
	}
}

// appendPath appends the steps from the expanded position to one of its members.
func (e *expander) appendPath(steps []reduced.Step, to int32) []reduced.Step {
	if to == 0 {
		return steps
	}
	return append(e.appendPath(steps, e.members[to].previous), e.members[to].step)
}

// room makes room for one more item of a list, if there is memory for it.
func room[T member | child](e *expander, list *[]T) bool {
	if len(*list) < cap(*list) {
		return true
	}
	size := max(2*cap(*list), 32)
	if !e.bounder.budget.Take(int64(size) * itemBytes) {
		e.full = true
		return false
	}
	*list = append(make([]T, 0, size), *list...)
	return true
}
