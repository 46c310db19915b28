package adviser

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A player sits at a whole layout, but uses only the cards that it knows. This
// file has what it can see and do there, and search.go how it chooses.
type player struct {
	net       network.Network
	game      reduced.Game
	known     cards.Set
	describer describer

	stacks  reduced.Stacks
	real    reduced.Generator
	inOrder reduced.Generator // takes no card as wild, for a stock that is not all known

	tree
}

func newPlayer(net network.Network) *player {
	p := &player{net: net}
	p.describer = describer{schema: newSchema(), game: &p.game}
	return p
}

// sit puts p at a layout of which it knows some cards, and returns the node.
func (p *player) sit(l *reduced.Layout, known cards.Set) reduced.Node {
	n := p.game.Load(l)
	p.begin(known)
	return n
}

// begin readies p for the game that it holds, of which it knows some cards.
func (p *player) begin(known cards.Set) {
	p.known = known
	p.real = reduced.NewGenerator(&p.game, &p.stacks, p.game.RealOrder())
	p.inOrder = reduced.NewGenerator(&p.game, &p.stacks, 1<<reduced.MaxTalon-1)
}

// masked returns n without the cards that are not known.
func masked(n *reduced.Node, known cards.Set) reduced.Node {
	m := *n
	m.Anchors, m.Loose, m.Talon = n.Anchors&known, n.Loose&known, n.Talon&known
	return m
}

func (p *player) knowsStock(n *reduced.Node) bool { return n.Talon&^p.known == 0 }

func (p *player) shown(n *reduced.Node) cards.Set { return shown(&p.game, n, p.known) }

// shown returns the cards that are on show in n, but are not known yet.
func shown(g *reduced.Game, n *reduced.Node, known cards.Set) cards.Set {
	if n.Talon&^known == 0 {
		return n.Exposed() &^ known
	}
	return (n.Exposed() | g.WasteCards(n)) &^ known
}

// generator returns the generator that has the player's moves from n.
func (p *player) generator(n *reduced.Node) *reduced.Generator {
	if p.knowsStock(n) {
		return &p.real
	}
	return &p.inOrder
}

// pushExits pushes the exits of a node that shows no new card. While the stock
// has unknown cards it is drawn one look at a time.
func (p *player) pushExits(n *reduced.Node) {
	if p.knowsStock(n) {
		p.real.Expand(n, p.real.Offered(n))
		return
	}
	p.inOrder.Expand(n, p.game.WasteTop(n))
	p.inOrder.PushLook(n)
}

// settle makes the forced steps among the known cards, up to one that shows a
// new card, and notes them if asked.
func (p *player) settle(n *reduced.Node, steps *[]reduced.Step) {
	for gen := p.generator(n); p.shown(n) == 0; {
		m := masked(n, p.known)
		step := reduced.Step{Card: gen.Forced(&m), Kind: reduced.ToHome}
		if step.Card == 0 {
			return
		}
		gen.Play(n, step)
		if steps != nil {
			*steps = append(*steps, step)
		}
	}
}

// observe lets the player see what n shows, and makes the steps that are then forced.
func (p *player) observe(n *reduced.Node) {
	for p.settle(n, nil); p.shown(n) != 0; p.settle(n, nil) {
		p.known |= p.shown(n)
	}
	if p.knowsStock(n) && p.game.AllWild() {
		n.Waste = 0
	}
}

// rate returns the network's opinion of n, before any new card there is seen.
func (p *player) rate(n *reduced.Node) network.Value {
	if n.Home == cards.All {
		return network.CertainWin
	}
	return p.net.Rate(p.describer.describe(n, p.known))
}

// NoisyPlayer returns a function that plays a layout to its end as the network
// would, but for some noise in each value, and returns the cards that get home.
// An error means that it has gone wrong.
func NoisyPlayer(l *reduced.Layout, known cards.Set) func(*reduced.Dice) (cards.Set, error) {
	const noise = network.Unit / 2
	p := newPlayer(familyOf(l).net)
	start := p.sit(l, known)
	return func(dice *reduced.Dice) (cards.Set, error) {
		n := start
		for p.known = known; ; {
			p.observe(&n)
			p.stacks.Reset(reduced.Mark{})
			p.pushExits(&n)
			if len(p.stacks.Exits) == 0 {
				return n.Home, p.game.Err()
			}
			best := network.CertainLoss
			for _, exit := range p.stacks.Exits {
				p.settle(&exit.Node, nil)
				if v := p.rate(&exit.Node) + network.Value(dice.Roll(int32(noise))); v > best {
					n, best = exit.Node, v
				}
			}
		}
	}
}
