package adviser

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A player plays a layout without using a card that it has not seen. It takes
// the exit whose result the network likes best.
type player struct {
	net       network.Network
	game      reduced.Game
	stacks    reduced.Stacks
	gen       reduced.Generator
	inOrder   reduced.Generator // takes no card as wild, for a stock that is not all seen
	describer describer

	// Lines often meet, so values are remembered, each by a hash of its node.
	memo []remembered
	salt uint64

	ratings int64 // values that were not remembered: a measure of work that needs no clock
}

type remembered struct {
	hash  uint32
	value network.Value
}

const memoBits = 13

// forget makes all that has been remembered stale.
func (p *player) forget() { p.salt++ }

func newPlayer(net network.Network) *player {
	p := &player{net: net}
	p.describer = describer{schema: newSchema(), gen: &p.gen}
	return p
}

// A spot is a node, and the cards that a player there has seen.
type spot struct {
	node reduced.Node
	seen cards.Set
}

func (s *spot) won() bool { return s.node.Home == cards.All }

func (s *spot) stockSeen() bool { return s.node.Talon&^s.seen == 0 }

// masked returns n without the cards that have not been seen.
func masked(n *reduced.Node, seen cards.Set) reduced.Node {
	known := *n
	known.Anchors, known.Loose, known.Talon = n.Anchors&seen, n.Loose&seen, n.Talon&seen
	return known
}

// sit prepares p for a layout of which some cards have been seen.
func (p *player) sit(l *reduced.Layout, seen cards.Set) spot {
	n := p.game.Load(l)
	p.gen = reduced.NewGenerator(&p.game, &p.stacks, p.game.RealOrder())
	p.inOrder = reduced.NewGenerator(&p.game, &p.stacks, 1<<reduced.MaxTalon-1)
	return spot{n, seen}
}

// exits returns the moves from s, which are good until the next call. None
// depends on an unseen card.
func (p *player) exits(s *spot) []reduced.Exit {
	p.stacks.Reset(reduced.Mark{})
	if s.stockSeen() {
		p.gen.Expand(&s.node, p.gen.Offered(&s.node))
	} else {
		p.inOrder.Expand(&s.node, p.game.WasteTop(&s.node))
		p.inOrder.PushLook(&s.node)
	}
	return p.stacks.Exits
}

// settleSeen makes the forced steps among the cards seen.
func (p *player) settleSeen(n *reduced.Node, seen cards.Set) {
	for {
		known := masked(n, seen)
		c := p.gen.Forced(&known)
		if c == 0 {
			return
		}
		p.gen.Play(n, reduced.Step{Card: c, Kind: reduced.ToHome})
	}
}

// observe shows the player the cards that a move has exposed, and makes the
// steps that are then forced.
func (p *player) observe(s *spot) {
	n := &s.node
	if !s.stockSeen() {
		if !p.game.Limited {
			// Looking at the rest of the stock is free once the waste's top is of no use.
			s.seen, n.Waste = s.seen|n.Talon, 0
		}
		slots := p.game.Slots(n)
		for range n.Waste {
			s.seen, slots = s.seen|p.game.Talon[slots.First()].Set(), slots.Rest()
		}
	}
	for {
		s.seen |= n.Exposed()
		p.settleSeen(n, s.seen)
		if n.Exposed()&^s.seen == 0 {
			return
		}
	}
}

// value settles n and rates it.
func (p *player) value(n *reduced.Node, seen cards.Set) network.Value {
	p.settleSeen(n, seen)
	if n.Home == cards.All {
		return network.CertainWin
	}
	if p.memo == nil {
		return p.net.Rate(p.describer.describe(n, seen))
	}
	hash := p.salt
	small := uint64(n.Found) | uint64(n.Waste)<<16 | uint64(n.Redeals)<<24
	for _, word := range [...]uint64{n.Unlifted, small, uint64(seen), uint64(n.Anchors & seen), uint64(n.Talon & seen)} {
		hash = (hash ^ hash>>29 ^ word) * 0x9E3779B97F4A7C15
	}
	entry, check := &p.memo[hash>>(64-memoBits)], uint32(hash>>16)|1
	if entry.hash != check {
		p.ratings++
		*entry = remembered{check, p.net.Rate(p.describer.describe(n, seen))}
	}
	return entry.value
}

// best returns where the best exit from s leads, before anything new is seen.
// With no exit its value is CertainLoss.
func (p *player) best(s *spot) (next reduced.Node, best network.Value) {
	best = network.CertainLoss
	exits := p.exits(s)
	for i := range exits {
		if v := p.value(&exits[i].Node, s.seen); v > best {
			next, best = exits[i].Node, v
		}
	}
	return next, best
}

// decided is a value so far from even that playing on would tell little.
const decided = 5 * network.Unit

// playOn makes some moves from the result of one, and returns the chance of a win.
func (p *player) playOn(s spot, moves int) network.Chance {
	v := network.CertainLoss
	for range moves {
		p.observe(&s)
		if p.gen.Ordered == 0 {
			s.node.Waste = 0 // it makes no difference, so let lines meet
		}
		if s.won() {
			return network.Certain
		}
		s.node, v = p.best(&s)
		if v > decided || v < -decided {
			break
		}
	}
	return v.Chance()
}

// NoisyPlayer returns a function that plays a layout to its end as the network
// would, but for some noise in each value, and returns the cards that get home.
func NoisyPlayer(l *reduced.Layout, seen cards.Set) func(*reduced.Dice) cards.Set {
	const noise = network.Unit / 2
	p := newPlayer(familyOf(l).net)
	p.memo = make([]remembered, 1<<memoBits)
	start := p.sit(l, seen)
	return func(dice *reduced.Dice) cards.Set {
		s := start
		for p.observe(&s); !s.won(); p.observe(&s) {
			exits, best := p.exits(&s), network.CertainLoss
			if len(exits) == 0 {
				break
			}
			for i := range exits {
				if v := p.value(&exits[i].Node, s.seen) + network.Value(dice.Roll(int32(noise))); v > best {
					s.node, best = exits[i].Node, v
				}
			}
		}
		return s.node.Home
	}
}
