package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file gives a lower bound on the moves that a win still takes, by which a
// sweep drops positions that cannot beat the best win (rule 16). It adds up three
// kinds of move, which have none in common: one home for each card that is not
// there, anchors that must first go on a column, and what the talon costs beyond that.

// A bounder works out bounds for the nodes of one game.
type bounder struct {
	game   *reduced.Game
	budget *solver.Budget
	talon  cards.Set // at the start

	// By the heights of the columns: one more than the fewest anchors that must
	// go on a column, or 0 if that is not worked out yet.
	detours []uint8
	// Anchors that lie above a lower card of their suit, for games too large for that.
	blocked cards.Set

	// The talon's parts of recent bounds. The positions of a layer have few talons.
	stocks [1 << stockBits]struct{ key, moves uint32 }
}

const stockBits = 10

// never is more moves than any win takes.
const never = 10_000

const noWay = 255 // in bounder.detours

func newBounder(g *reduced.Game, start *reduced.Node, b *solver.Budget) bounder {
	bd := bounder{game: g, budget: b, talon: start.Talon}
	if g.Heights <= solver.MaxHeights && b.Take(int64(g.Heights+g.Heights/4)) {
		bd.detours = make([]uint8, g.Heights)
	}
	for set := start.Anchors; set != 0; set = set.Rest() {
		bd.findBlocked(set.First())
	}
	return bd
}

// findBlocked notes the blocked anchors from one down, and returns what lies beneath it.
func (b *bounder) findBlocked(anchor cards.Card) cards.Set {
	o := &b.game.Origins[anchor]
	beneath := o.Anchor | o.Loose
	if o.Anchor != 0 {
		beneath |= b.findBlocked(o.Anchor.First())
	}
	if beneath&anchor.Below() != 0 {
		b.blocked |= anchor.Set()
	}
	return beneath
}

// tableau returns the bound but for the talon's part.
func (b *bounder) tableau(n *reduced.Node) int {
	away := cards.All.Len() - n.Home.Len()
	if b.detours == nil {
		return away + (b.blocked &^ (n.Home | n.Loose)).Len()
	}
	heights := n.Unlifted >> b.game.TalonLen
	detours := b.detours[heights]
	if detours == 0 {
		detours = b.fewestDetours(heights, (n.Loose|n.Home)&^b.talon, n.Anchors)
	}
	if detours == noWay {
		return never
	}
	return away + int(detours-1)
}

// fewestDetours plays the solver's outline, counting each anchor that cannot go
// straight home. If the budget ends, it gives a bound that says nothing.
func (b *bounder) fewestDetours(heights uint64, freed, anchors cards.Set) uint8 {
	if known := b.detours[heights]; known != 0 {
		return known
	}
	if anchors == 0 || !b.budget.Spend() {
		return 1
	}
	// No order of lifts does better than to leave only the blocked ones.
	fewest, least := uint8(noWay), uint8(1+(b.blocked&^freed).Len())
	for set := anchors; set != 0 && fewest > least; set = set.Rest() {
		c := set.First()
		var cost uint8
		switch {
		case solver.CanGoHome(c, freed, anchors, b.talon):
		case solver.CanLift(c, freed, anchors, b.talon):
			cost = 1
		default:
			continue
		}
		o := &b.game.Origins[c]
		rest := b.fewestDetours(heights-o.Weight>>b.game.TalonLen, freed|c.Set()|o.Loose, anchors&^c.Set()|o.Anchor)
		if rest != noWay {
			fewest = min(fewest, rest+cost)
		}
	}
	b.detours[heights] = fewest
	return fewest
}

// stock returns the talon's part of the bound: the draws left in this pass, and
// the cost of cards that lie, or will land, on a lower one of their suit.
func (b *bounder) stock(n *reduced.Node) int {
	if b.game.Draw == 0 {
		return 0
	}
	const wasteBits = 5
	key := (uint32(b.game.Slots(n))<<wasteBits|uint32(n.Waste))<<1 | uint32(min(n.Redeals, 1))
	recent := &b.stocks[key*0x9E3779B1>>(32-stockBits)]
	if recent.key != key { // the key 0 is of an empty talon, which costs 0
		recent.key, recent.moves = key, uint32(b.countStock(n))
	}
	return int(recent.moves)
}

func (b *bounder) countStock(n *reduced.Node) int {
	g := b.game
	size := n.Talon.Len()
	ends, _ := g.Reach(n, size)
	last := size
	if g.Draw == 1 {
		last = int(n.Waste)
	}
	var beneath, blocked cards.Set
	for place, slots := 1, g.Slots(n); place <= last; place, slots = place+1, slots.Rest() {
		c := g.Talon[slots.First()]
		blocked |= beneath & c.Set()
		beneath |= cards.Clubs >> 4 << (c & 63) // c and the rest of its suit
		if ends.Has(place) {
			beneath = 0 // all this may be gone before the next draw
		}
	}
	extra := blocked.Len()
	if g.CanRedeal(n) {
		// Those that do not stop on a column are drawn again, with one that they lay on.
		extra = min(extra, 1+g.Draws(extra+1))
	}
	return g.Draws(size-int(n.Waste)) + extra
}
