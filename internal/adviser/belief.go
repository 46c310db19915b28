package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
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
	factorial := [fewUnknown + 1]int{1, 1, 2, 6, 24}
	for number := range factorial[p.unknown()] {
		// The digits of the number, in the factorial base, choose the swaps of a shuffle.
		s.shuffle(func(n int32) int32 {
			digit := int32(number) % n
			number /= int(n)
			return digit
		})
		s.deal(0)
		l := &layout{game: s.game}
		n := s.game.Carry(s.start, p.standpoint, p.known)
		copy(l.dealt[:], s.order)
		l.solver = solver.New(&l.game, n, budget)
		b.cases = append(b.cases, layoutCase{l, n, cards.All.Len()})
	}
	return b
}

func (b belief) ceiling() (sum int) {
	for i := range b.cases {
		sum += b.cases[i].ceiling
	}
	return sum
}

func (b belief) shows() bool { return b.cases[0].game.Shown(&b.cases[0].node, b.known) != 0 }

// at returns b at a later node of sample 0, such as the end of a plan.
func (b belief) at(n reduced.Node) belief {
	b.cases = slices.Clone(b.cases)
	for i := range b.cases {
		b.cases[i].node = b.cases[i].game.Carry(b.cases[i].node, n, b.known)
	}
	return b
}

// after returns b after some steps, of which only the last may show a card.
func (b belief) after(steps []reduced.Step) belief {
	g, n := &b.cases[0].game, b.cases[0].node
	for _, step := range steps {
		g.Play(&n, step)
	}
	if n.TalonIsKnown(b.known) && g.TurnsAreFree(&n) {
		n.Waste = 0 // it makes no difference, so let positions meet
	}
	return b.at(n)
}

// parts returns the beliefs that b leads to once the cards that it shows are seen.
func (b belief) parts() (parts []belief) {
	for _, c := range b.cases {
		known := b.known | c.game.Shown(&c.node, b.known)
		i := slices.IndexFunc(parts, func(part belief) bool {
			return part.cases[0].outlook(part.known) == c.outlook(known)
		})
		if i < 0 {
			i = len(parts)
			parts = append(parts, belief{known: known})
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
	o := outlook{node: c.node.Masked(known)}
	o.node.Unlifted = 0 // which tells whether a king lies at the foot of a column
	for i, card := range c.dealt {
		if known.Has(card) {
			o.dealt[i] = card
		}
	}
	return o
}
