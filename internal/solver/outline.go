package solver

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file is the outline, the easier game that leaves out everything but the
// heights of the columns. Talon cards may be used and put back at will, and the
// loose cards may be rearranged in any way that leaves each a parent. Every real
// sequence of steps can be played in the outline, so what is lost there is lost (rule 9), and there
// are few enough heights to remember them all. It is consulted at every node, once
// a position has proved hard.

// An outline remembers the verdicts on heights. The nil outline knows nothing.
type outline struct {
	game     *reduced.Game
	talon    cards.Set
	goal     Goal
	verdicts []uint8 // four to a byte, by heights
	budget   *Budget
}

// MaxHeights covers every deal with a talon. Set-up positions with more go without.
const MaxHeights = 1 << 17

// newOutline returns the outline of a game, or nil if it is not worth having.
func newOutline(g *reduced.Game, talon cards.Set, goal Goal, b *Budget) *outline {
	size := (g.Heights + 3) / 4
	// The allocator rounds a size up by as much as a quarter.
	if g.Heights > MaxHeights || talon == 0 || !b.Take(int64(size+size/4)) {
		return nil
	}
	return &outline{g, talon, goal, make([]uint8, size), b}
}

func (o *outline) setGoal(goal Goal) {
	if o != nil {
		o.goal = goal
		clear(o.verdicts)
	}
}

// lost reports whether n is lost even in outline.
func (o *outline) lost(n *reduced.Node) bool {
	return o != nil && o.verdict(n.Unlifted>>o.game.TalonLen, (n.Loose|n.Home)&^o.talon, n.Anchors) == Lost
}

// known returns what has been decided about some heights.
func (o *outline) known(heights uint64) Verdict {
	return Verdict(o.verdicts[heights/4] >> (heights % 4 * 2) & 3)
}

// verdict decides some heights, at which the tableau's cards in freed have been
// exposed and are not anchors.
func (o *outline) verdict(heights uint64, freed, anchors cards.Set) Verdict {
	if v := o.known(heights); v != Unknown {
		return v
	}
	if !o.budget.Spend() {
		return Unknown
	}
	v := Lost
	if o.goal.met(couldBeHome(freed|o.talon), freed|anchors) {
		v = Won
	}
	for set := anchors; set != 0 && v == Lost; set = set.Rest() {
		c := set.First()
		origin := &o.game.Origins[c]
		lower := heights - origin.Weight>>o.game.TalonLen
		if o.known(lower) != Lost && CanLift(c, freed, anchors, o.talon) {
			v = o.verdict(lower, freed|c.Set()|origin.Loose, anchors&^c.Set()|origin.Anchor)
		}
	}
	o.verdicts[heights/4] |= uint8(v) << (heights % 4 * 2)
	return v
}

// CanLift reports whether an anchor may leave in outline: whether it and each
// freed card can then be home or have a parent, with help from the talon.
func CanLift(anchor cards.Card, freed, anchors, talon cards.Set) bool {
	// The anchor's own column is not yet free for a king.
	h := housing{freed | anchor.Set(), anchors &^ anchor.Set(), talon, reduced.Columns - anchors.Len()}
	return h.possible(h.freed &^ couldBeHome(h.freed|talon))
}

// CanGoHome is CanLift for an anchor that goes straight home. Neither it nor the
// cards before it in its suit can then serve as parents.
func CanGoHome(anchor cards.Card, freed, anchors, talon cards.Set) bool {
	home, gone := couldBeHome(freed|anchor.Set()|talon), anchor.Below()|anchor.Set()
	h := housing{freed &^ gone, anchors &^ anchor.Set(), talon &^ gone, reduced.Columns - anchors.Len()}
	return home.Has(anchor) && h.possible(h.freed&^home)
}

// couldBeHome returns those of some cards that wait for no other in their suit.
func couldBeHome(set cards.Set) cards.Set { return set &^ (cards.All &^ set).WithHigher() }

// A housing is the problem of finding a parent for every loose card.
type housing struct {
	freed, anchors, talon cards.Set
	spaces                int // columns for kings
}

// possible finds parents for the loose cards, from the lowest rank up. A card
// that serves as a parent is not home, so neither is any above it in its suit.
func (h *housing) possible(loose cards.Set) bool {
	for (loose & cards.Kings).Len() <= h.spaces {
		present := loose | h.anchors
		// Parents of which one is needed and none is there, or two and not both.
		lacking := loose.WithTwins().RankUp()&^present.WithTwins() | loose.Pairs().RankUp()&^present.Pairs()
		if lacking == 0 {
			return true
		}
		spare := lacking.First().Twins() & (h.freed | h.talon) &^ loose
		if spare == 0 {
			return false
		}
		a, b := spare.First(), spare.Last()
		withA := h.freed&a.Set().WithHigher()&^loose | a.Set()
		withB := h.freed&b.Set().WithHigher()&^loose | b.Set()
		// A twin that keeps no other card from home is the better choice.
		switch {
		case a == b || withA == a.Set():
			loose |= withA
		case withB != b.Set() && h.possible(loose|withA):
			return true
		default:
			loose |= withB
		}
	}
	return false
}
