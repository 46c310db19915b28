package reduced

import "github.com/klondike/klondike/internal/cards"

// This file is for players who know only some of the cards. A card is "shown" when it
// comes into view and the player does not know it yet.

// TalonIsKnown reports whether the player knows every card of the talon.
func (n *Node) TalonIsKnown(known cards.Set) bool { return n.Talon&^known == 0 }

// Masked returns n without the cards that are not known.
func (n *Node) Masked(known cards.Set) Node {
	m := *n
	m.Anchors, m.Loose, m.Talon = n.Anchors&known, n.Loose&known, n.Talon&known
	return m
}

// Shown returns the cards that are on show in n, but are not known yet.
func (g *Game) Shown(n *Node, known cards.Set) cards.Set {
	if n.TalonIsKnown(known) {
		return n.Exposed() &^ known
	}
	return (n.Exposed() | g.WasteCards(n)) &^ known
}

// Carry returns the node of g that matches n, which is a node of a game with the unknown cards
// in another order. Earlier is a node of g that comes before it. No unknown card may have
// moved, but one may have been shown.
func (g *Game) Carry(earlier, n Node, known cards.Set) Node {
	freed, same := (n.Loose|n.Home)&known, earlier
	for set := freed &^ (earlier.Loose | earlier.Home); set != 0; set = set.Rest() {
		g.lift(&same, set.First())
	}
	same.Anchors, same.Loose = same.Anchors&^freed, same.Loose&^known|n.Loose&known
	same.Home, same.Found, same.Waste, same.Redeals = n.Home, n.Found, n.Waste, n.Redeals
	return same
}

// SplitAtShow cuts a solver's win after the step that first shows a card. The part before
// the cut is the same however the unknown cards lie. A solver turns the stock without a
// step, so while the stock has unknown cards its draws are spelt out as looks.
func (g *Game) SplitAtShow(n Node, known cards.Set, steps []Step) (before, rest []Step) {
	for len(steps) > 0 && g.Shown(&n, known) == 0 {
		step := Step{Kind: Look}
		if n.TalonIsKnown(known) || !(n.Talon &^ g.WasteTop(&n)).Has(steps[0].Card) {
			step, steps = steps[0], steps[1:]
		}
		g.Play(&n, step)
		before = append(before, step)
	}
	return before, steps
}
