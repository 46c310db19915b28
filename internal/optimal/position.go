package optimal

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A position is a node, with what the reduced game leaves out and a count of
// moves needs: which parent each loose card lies on.
//
// A pair of twins can lie on their two parents in two ways, and pins has the
// pair's first bit for one way and its second for the other. If a card was put
// down when both parents were free, neither is set: the choice is left open
// until a parent goes home, and is then taken to have been the right one.
type position struct {
	node  reduced.Node
	pins  cards.Set
	moves int16 // real ones, from the start
}

// pin returns the bit which says that child lies on parent.
func pin(child, parent cards.Card) cards.Set { return (child&^1 | (child^parent)&1).Set() }

// dealtPins returns the pins of the loose cards of some runs, which still lie
// where they started.
func dealtPins(g *reduced.Game, loose, runs cards.Set) (pins cards.Set) {
	for set := loose &^ cards.Kings; set != 0; set = set.Rest() {
		c := set.First()
		for parents := runs & c.Parent().Twins(); parents != 0; parents = parents.Rest() {
			if g.Origins[parents.First()].Column == g.Origins[c].Column {
				pins |= pin(c, parents.First())
			}
		}
	}
	return pins
}

func startAt(g *reduced.Game, n reduced.Node) position {
	return position{node: n, pins: dealtPins(g, n.Loose, n.Exposed())}
}

// play makes a legal step, and counts its moves: the turns of the stock, a shift
// if the card must be uncovered (rule 12), and the step itself.
func (p *position) play(g *reduced.Game, s reduced.Step) {
	n, c := &p.node, s.Card
	twinIsLoose := n.Loose.Has(c.Twin())
	if s.Kind == reduced.ToColumn {
		if parents := n.Exposed() & c.Parent().Twins(); parents.Len() == 1 && !twinIsLoose {
			p.pins |= pin(c, parents.First())
		}
	} else {
		if n.Loose.Has(c) && !twinIsLoose {
			p.pins &^= c.Twins()
		}
		// The step is legal, so there is at most one child, and room for it on c's twin.
		if children := n.Loose & c.Set().Children(); children != 0 && n.Exposed().Has(c) {
			child := children.First()
			if p.pins&pin(child, c) != 0 {
				p.moves++
			}
			p.pins = p.pins&^child.Twins() | pin(child, c.Twin())
		}
	}
	if o := &g.Origins[c&63]; o.Loose != 0 && n.Anchors.Has(c) {
		p.pins |= dealtPins(g, o.Loose, o.Anchor|o.Loose)
	}
	p.moves += int16(g.Play(n, s) + 1)
}

// after returns the position after a sequence of legal steps.
func (p position) after(g *reduced.Game, steps []reduced.Step) position {
	for _, s := range steps {
		p.play(g, s)
	}
	return p
}

// covers reports whether p, which has the same cards lifted and at home as q,
// can do all that q can in no more moves (rule 15).
func (p *position) covers(g *reduced.Game, q *position) bool {
	lead := int(q.moves-p.moves) - (p.pins &^ q.pins).Len()
	if lead < 0 {
		return false
	}
	n, size := p.node, p.node.Talon.Len()
	turns, ok := 0, true
	switch {
	case n.Waste == q.node.Waste:
	case q.node.Waste > 0:
		turns, ok = g.TurnToPlace(&n, size, int(q.node.Waste))
	default:
		turns, ok = g.Draws(size-int(n.Waste))+1, g.CanRedeal(&n)
		if g.Limited {
			n.Redeals--
		}
	}
	return ok && turns <= lead && n.Redeals >= q.node.Redeals
}
