package player

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file has the player play on from a node, seeing each card only as it is shown.
// It remembers those cards, so Sit it again before another game on the same layout.

// LookAhead plays until cards have been shown some number of times, counting any that n
// shows. It returns the network's chance at the end of the best sequence from there.
func (p *Player) LookAhead(n reduced.Node, shows int, first Breadth) network.Worth {
	b := first
	for range shows - 1 {
		p.observe(&n)
		end := p.search(&n, b)
		if max(end.value, -end.value) >= b.Enough {
			return end.value.Worth()
		}
		n, b.Extensions = end.node, max(first.Extensions/4, 1)
	}
	// It sees no further card, even if a forced step would show one.
	p.known |= p.shown(&n)
	if p.settle(&n, nil); p.shown(&n) != 0 {
		return p.Rate(&n).Worth()
	}
	return p.search(&n, b).value.Worth()
}

// Outcomes has the result from each position that has been played out on one layout.
// Games from nearby positions often meet, and from there on are one game.
type Outcomes map[situation]network.Worth

type situation struct {
	node  reduced.Node
	known cards.Set
}

// PlayOut plays from n until the network's value reaches sure or its opposite, and
// returns that value as a chance.
func (p *Player) PlayOut(n reduced.Node, sure network.Value, met Outcomes) network.Worth {
	p.observe(&n)
	at := situation{n, p.known}
	result, ok := met[at]
	if !ok {
		cheap := Breadth{Extensions: 1, Margin: network.Unit / 4, Enough: sure, StepDoubt: 2}
		if end := p.search(&n, cheap); max(end.value, -end.value) >= sure {
			result = end.value.Worth()
		} else {
			result = p.PlayOut(end.node, sure, met)
		}
		met[at] = result
	}
	return result
}

// Noisy returns a function that plays a layout to its end as the network
// would, but for up to half a unit of noise in each value, and returns the cards that get home.
// An error means that it has gone wrong.
func Noisy(l *reduced.Layout, known cards.Set) func(*reduced.Dice) (cards.Set, error) {
	p, game := New(FamilyOf(l)), new(reduced.Game)
	start := game.Load(l)
	return func(dice *reduced.Dice) (cards.Set, error) {
		n := start
		for p.Sit(game, known); ; {
			p.observe(&n)
			p.stacks.Reset(reduced.Mark{})
			p.pushExits(&n)
			if len(p.stacks.Exits) == 0 {
				return n.Home, p.game.Err()
			}
			best := network.CertainLoss
			for _, exit := range p.stacks.Exits {
				p.settle(&exit.Node, nil)
				if v := p.Rate(&exit.Node) + network.Value(dice.Roll(int32(network.Unit/2))); v > best {
					n, best = exit.Node, v
				}
			}
		}
	}
}
