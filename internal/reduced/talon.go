package reduced

import (
	"iter"
	"math/bits"

	"github.com/klondike/klondike/internal/cards"
)

// Turning the stock never changes the order of the talon. It only moves the
// boundary between the waste and the stock, so which cards it can bring to the
// top of the waste is arithmetic on their places, and Reach is all of it.

// Slots is a set of slots of the talon, a bit for each.
type Slots uint32

// Len returns the number of slots in s.
func (s Slots) Len() int { return bits.OnesCount32(uint32(s)) }

// First returns the lowest slot of s, which must not be empty.
func (s Slots) First() int { return bits.TrailingZeros32(uint32(s)) }

// Rest returns s without its first slot.
func (s Slots) Rest() Slots { return s & (s - 1) }

// FromWasteTop returns those of s from the waste's top card onwards.
func (s Slots) FromWasteTop(n *Node) Slots {
	for range int(n.Waste) - 1 {
		s = s.Rest()
	}
	return s
}

// Places is a set of places in the talon, a bit for each.
type Places uint32

// Has reports whether a place is in p.
func (p Places) Has(place int) bool { return p>>(place&31)&1 != 0 }

// Slots returns the slots that still hold a card.
func (g *Game) Slots(n *Node) Slots { return Slots(n.Unlifted) & (1<<g.TalonLen - 1) }

// AllWild reports whether every talon card can be had at any time.
func (g *Game) AllWild() bool { return g.Draw == 0 || g.Draw == 1 && !g.Limited || g.TalonLen == 0 }

// CanRedeal reports whether another pass through the stock is allowed.
func (g *Game) CanRedeal(n *Node) bool { return !g.Limited || n.Redeals > 0 }

// Reach returns the places, in a talon of some size, that turning alone brings
// to the top of the waste: in this pass, and in a later one.
func (g *Game) Reach(n *Node, size int) (now, later Places) {
	last := Places(1) << (size & 31)
	all := last<<1 - 2
	now = (g.stride<<(n.Waste&31) | last) & all
	if g.CanRedeal(n) {
		later = g.stride & all
	}
	return now, later
}

// HoldsWholeDraws reports whether the waste holds whole draws, or all of a talon
// of some size. A fresh pass then offers all that is left of this one (rule 8).
func (g *Game) HoldsWholeDraws(n *Node, size int) bool {
	return int(n.Waste) == size || g.stride.Has(int(n.Waste))
}

// TurnsAreFree reports whether turning the stock from n comes round to n again.
func (g *Game) TurnsAreFree(n *Node) bool { return !g.Limited && g.HoldsWholeDraws(n, n.Talon.Len()) }

// WasteTop returns the set of the waste's top card, if there is one.
func (g *Game) WasteTop(n *Node) cards.Set {
	if n.Waste == 0 {
		return 0
	}
	return g.Talon[g.Slots(n).FromWasteTop(n).First()].Set()
}

// WasteCards returns the cards of the waste.
func (g *Game) WasteCards(n *Node) (set cards.Set) {
	for count, slots := n.Waste, g.Slots(n); count > 0; count, slots = count-1, slots.Rest() {
		set |= g.Talon[slots.First()].Set()
	}
	return set
}

// AtHand returns the talon cards that can be played without a turn.
func (g *Game) AtHand(n *Node) cards.Set {
	if g.Draw == 0 {
		return n.Talon
	}
	return g.WasteTop(n)
}

// Harmless returns those of some talon cards at hand that can be taken without
// changing what later draws offer: all of them, unless a draw is of several cards.
// A safe talon card goes home without a choice only if it is harmless (rule 1).
func Harmless(draw int, atHand cards.Set) cards.Set {
	if draw > 1 {
		return 0
	}
	return atHand
}

// Reachable returns the talon cards that can be played after turning alone.
func (g *Game) Reachable(n *Node) cards.Set {
	if g.Draw == 0 {
		return n.Talon
	}
	return g.reachableAmong(n, g.Slots(n))
}

func (g *Game) reachableAmong(n *Node, slots Slots) (set cards.Set) {
	now, later := g.Reach(n, slots.Len())
	for places := (now | later) >> 1; places != 0; places, slots = places>>1, slots.Rest() {
		set |= cards.Set(places&1) << (g.Talon[slots.First()] & 63)
	}
	return set
}

// TurnTo turns the stock to a card, and leaves the waste as it will be once
// that card is played. It returns the turns that this takes, or false if the
// card is out of reach. A card that is not in a stock or a waste takes none.
func (g *Game) TurnTo(n *Node, c cards.Card) (turns int, ok bool) {
	if g.Draw == 0 || !n.Talon.Has(c) {
		return 0, true
	}
	return g.turnAmong(n, g.Slots(n), c)
}

// TurnsTo is TurnTo without the turning.
func (g *Game) TurnsTo(n Node, c cards.Card) (turns int, ok bool) { return g.TurnTo(&n, c) }

// OnTheWay yields the talon cards of a set that take fewer than some turns to
// reach, nearest first.
func (g *Game) OnTheWay(n Node, set cards.Set, turns int) iter.Seq[cards.Card] {
	return func(yield func(cards.Card) bool) {
		var byTurns [2*MaxTalon + 2]cards.Card // no two cards are equally far
		var found uint64                       // a bit for each of those
		for set := set & n.Talon; set != 0; set = set.Rest() {
			if away, ok := g.TurnsTo(n, set.First()); ok && away < turns {
				byTurns[away], found = set.First(), found|1<<away
			}
		}
		for found != 0 && yield(byTurns[bits.TrailingZeros64(found)]) {
			found &= found - 1
		}
	}
}

// turnAmong is TurnTo for a talon that has only the given slots.
func (g *Game) turnAmong(n *Node, slots Slots, c cards.Card) (turns int, ok bool) {
	place := (slots & Slots(g.Origins[c&63].Weight-1)).Len() + 1
	turns, ok = g.TurnToPlace(n, slots.Len(), place)
	if ok {
		n.Waste--
	}
	return turns, ok
}

// TurnToPlace turns a talon of some size until the waste has that many cards.
func (g *Game) TurnToPlace(n *Node, size, place int) (turns int, ok bool) {
	switch now, later := g.Reach(n, size); {
	case now.Has(place):
		turns = g.Draws(place - int(n.Waste))
	case later.Has(place):
		turns = g.Draws(size-int(n.Waste)) + 1 + g.Draws(place)
		if g.Limited {
			n.Redeals--
		}
	default:
		return 0, false
	}
	n.Waste = uint8(place)
	return turns, true
}

// Draws returns how many draws it takes to turn some cards.
func (g *Game) Draws(count int) int {
	return bits.OnesCount32(uint32(g.stride) & (1<<(count&31) - 1))
}

// NextPhase counts places modulo the draw, without a division.
func (g *Game) NextPhase(phase int) int {
	if phase+1 == g.Draw {
		return 0
	}
	return phase + 1
}
