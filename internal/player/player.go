// Package player is a simulated player, led by a small neural network. It sits at a
// whole layout, but uses only the cards that it knows, so it never peeks.
//
// This file has what the player can see and do. search.go is how it chooses, and
// games.go how it plays on. features.go and schema.go describe a position to the
// network, and trainer.go learns the weights.
//
// Package reduced defines the words used here.
package player

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A Player plays one game at a time, and keeps its memory from one to the next.
type Player struct {
	net       network.Network
	game      *reduced.Game
	known     cards.Set
	describer describer

	stacks  reduced.Stacks
	real    reduced.Generator
	inOrder reduced.Generator // takes no card as wild, for a stock that is not all known

	tree
}

// Sit puts p at a game of which it knows just some cards, and returns p.
func (p *Player) Sit(g *reduced.Game, known cards.Set) *Player {
	p.game, p.describer.game, p.known = g, g, known
	p.real = reduced.NewGenerator(g, &p.stacks, p.game.RealOrder())
	p.inOrder = reduced.NewGenerator(g, &p.stacks, 1<<reduced.MaxTalon-1)
	return p
}

func (p *Player) knowsStock(n *reduced.Node) bool { return n.TalonIsKnown(p.known) }

func (p *Player) shown(n *reduced.Node) cards.Set { return p.game.Shown(n, p.known) }

// generator returns the generator that has the player's moves from n.
func (p *Player) generator(n *reduced.Node) *reduced.Generator {
	if p.knowsStock(n) {
		return &p.real
	}
	return &p.inOrder
}

// pushExits pushes the exits of a node that shows no new card. While the stock
// has unknown cards it is drawn one look at a time.
func (p *Player) pushExits(n *reduced.Node) {
	if p.knowsStock(n) {
		p.real.Expand(n, p.real.Offered(n))
		return
	}
	p.inOrder.Expand(n, p.game.WasteTop(n))
	p.inOrder.PushLook(n)
}

// settle makes the forced steps among the known cards, up to one that shows a
// new card, and notes them if asked.
func (p *Player) settle(n *reduced.Node, steps *[]reduced.Step) {
	for gen := p.generator(n); p.shown(n) == 0; {
		m := n.Masked(p.known)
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
func (p *Player) observe(n *reduced.Node) {
	for p.settle(n, nil); p.shown(n) != 0; p.settle(n, nil) {
		p.known |= p.shown(n)
	}
	if p.knowsStock(n) && p.game.AllWild() {
		n.Waste = 0
	}
}

// Rate returns the network's opinion of n, before any new card there is seen.
func (p *Player) Rate(n *reduced.Node) network.Value {
	if n.Home == cards.All {
		return network.CertainWin
	}
	return p.net.Rate(p.describer.describe(n, p.known))
}
