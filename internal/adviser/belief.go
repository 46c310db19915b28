package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// A belief is one position as it stands on each of the layouts that fit what the player
// knows. It is a value: its methods return new beliefs.
type belief struct {
	known cards.Set
	cases []layoutCase
}

// A layoutCase is the position on one layout.
type layoutCase struct {
	*layout
	node    reduced.Node
	ceiling int // no more cards than this can get home
}

type layout struct {
	game   reduced.Game
	solver *solver.Solver
	dealt  [fewUnknown]cards.Card // the unknown cards, in the order of their spots
}

// everyLayout returns the belief at the standpoint. Its solvers share a budget.
func everyLayout(p *Position, budget *solver.Budget) belief {
	b, s := belief{known: p.known}, newSampler(p.view, p.seed)
	for _, order := range ordersOf(s.unknown) {
		s.deal(order, 0)
		l, n := &layout{game: s.game}, sameNode(&s.game, s.start, p.standpoint, p.known)
		copy(l.dealt[:], order)
		l.solver = solver.New(&l.game, n, budget)
		b.cases = append(b.cases, layoutCase{l, n, cards.All.Len()})
	}
	return b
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

func (b belief) ceiling() (sum int) {
	for i := range b.cases {
		sum += b.cases[i].ceiling
	}
	return sum
}

func (b belief) shows() bool { return player.Shown(&b.cases[0].game, &b.cases[0].node, b.known) != 0 }

// at returns b at a later node of sample 0, such as the end of a plan.
func (b belief) at(n reduced.Node) belief {
	b.cases = slices.Clone(b.cases)
	for i := range b.cases {
		c := &b.cases[i]
		c.node = sameNode(&c.game, c.node, n, b.known)
	}
	return b
}

// after returns b after some steps, of which only the last may show a card.
func (b belief) after(steps []reduced.Step) belief {
	if len(b.cases) == 0 {
		return b
	}
	g, n := &b.cases[0].game, b.cases[0].node
	for _, step := range steps {
		g.Play(&n, step)
	}
	if n.Talon&^b.known == 0 && turnsAreFree(g, &n) {
		n.Waste = 0 // it makes no difference, so let positions meet
	}
	return b.at(n)
}

// parts returns the beliefs that b leads to once the cards that it shows are seen.
func (b belief) parts() (parts []belief) {
	for _, c := range b.cases {
		known := b.known | player.Shown(&c.game, &c.node, b.known)
		i := slices.IndexFunc(parts, func(part belief) bool { return part.cases[0].outlook(part.known) == c.outlook(known) })
		if i < 0 {
			i, parts = len(parts), append(parts, belief{known: known})
		}
		parts[i].cases = append(parts[i].cases, c)
	}
	return parts
}

// An outlook is all that the player can tell a position by.
type outlook struct {
	node  reduced.Node
	dealt [fewUnknown]cards.Card
}

func (c layoutCase) outlook(known cards.Set) outlook {
	o := outlook{node: player.Masked(&c.node, known)}
	o.node.Unlifted = 0 // which tells whether a king lies at the foot of a column
	for i, card := range c.dealt {
		if known.Has(card) {
			o.dealt[i] = card
		}
	}
	return o
}
