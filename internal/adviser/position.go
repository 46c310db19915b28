package adviser

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
)

// This file has the position that is asked about, and the moves there that lose nothing.
// It also holds the argument that advice ends, though it remembers no advice: if the
// hint's first move is played and it is asked again, no position comes round twice.
//
//  1. A move that shows a card or lifts one can never be undone, and a game has only so
//     many. So only the other moves could go round: turns of a known stock, steps
//     within a cluster, and shifts of a run between twins.
//  2. Those other moves never add to the nodes that they can reach, so that set of nodes
//     changes only so often. While it stays the same, so does the standpoint, which is
//     chosen from it. A safe step makes the set smaller.
//  3. Plans and their chances follow from the standpoint, the known cards and the effort
//     alone: the samples' seed follows from the known cards, and every search starts
//     afresh and is bounded by nodes, not by time. So the same plans contend at each move.
//  4. The real position sets only a choice's length: the turns to its first talon card, and
//     the fewest steps to its first lift, or to its end if it lifts nothing. The choice's
//     first move takes one from that length, or else is a shift, after which the same
//     choice begins with a step. Every move has a price, so the choice's score rises.
//  5. The hint's score is at least that choice's, so it rises with each move too, and
//     cannot return to an earlier value.
//
// One plan breaks point 3: the climb, which only goes up to the standpoint, is listed
// only below it. But the climb is worth less than any other plan, so it is the hint only
// where there is no other, and then it ends where nothing is advised.

// A Position is what the player knows, and how hard to think about it. No call changes it.
type Position struct {
	view   *reduced.Layout // with a zero for each unknown card
	seed   uint64
	effort effort
	game   *reduced.Game // of sample 0
	known  cards.Set

	here, standpoint reduced.Node

	// The standpoint of the view itself. Positions after a move keep it, and take
	// the level of their estimates from it, so that their chances compare.
	asked reduced.Node
}

// NewPosition returns the position of a layout that has a zero for each unknown card.
func NewPosition(view *reduced.Layout, samples int, seed uint64) *Position {
	s := newSampler(view, seed)
	s.sample(0)
	p := &Position{view: view, seed: seed, game: &s.game, known: s.known, here: s.start}
	p.effort = effortOf(player.FamilyOf(view), samples, p.unknown(), !p.knowsStock(&p.here))
	p.standpoint = p.standpointOf(p.here)
	p.asked = p.standpoint
	return p
}

// A Move is a legal move of the real game.
type Move struct {
	Kind MoveKind
	Step reduced.Step // of a StepMove
}

// A MoveKind says what a move is in the reduced game.
type MoveKind uint8

// The kinds of move.
const (
	StepMove  MoveKind = iota
	TurnMove           // a draw or a redeal
	ShiftMove          // a run goes from one twin to the other, which changes no node
)

// after returns the position after a move that is no shift. If the move shows a card,
// that card is still unknown.
func (p Position) after(m Move) *Position {
	switch n := &p.here; {
	case m.Kind == StepMove:
		p.game.Play(n, m.Step)
	case int(n.Waste) < n.Talon.Len():
		p.game.Play(n, look())
	default: // a redeal
		n.Waste, n.Redeals = 0, max(n.Redeals, 1)-1
	}
	p.standpoint = p.standpointOf(p.here)
	return &p
}

func look() reduced.Step { return reduced.Step{Kind: reduced.Look} }

func (p *Position) unknown() int                    { return (cards.All &^ p.known).Len() }
func (p *Position) knowsStock(n *reduced.Node) bool { return n.TalonIsKnown(p.known) }
func (p *Position) shown(n *reduced.Node) cards.Set { return p.game.Shown(n, p.known) }
func (p *Position) shows() bool                     { return p.shown(&p.here) != 0 }

// anyOrder reports whether the talon's cards can be had in any order.
func (p *Position) anyOrder(n *reduced.Node) bool { return p.game.AllWild() && p.knowsStock(n) }

// standpointOf returns the one node that stands for all that n can reach without a lift
// and come back from: the node with the most cards home, at the start of a pass.
func (p *Position) standpointOf(n reduced.Node) reduced.Node {
	if p.knowsStock(&n) && p.game.TurnsAreFree(&n) {
		n.Waste = 0
	}
	if p.game.Locked || p.shown(&n) != 0 { // a walk might use the card that is shown
		return n
	}
	return p.game.Walker().Highest(n)
}

// isFree reports whether a move loses nothing, because it is safe or can be undone.
func (p *Position) isFree(m Move) bool {
	switch {
	case m.Kind != StepMove:
		return m.Kind == ShiftMove || p.game.TurnsAreFree(&p.here)
	case m.Step.Kind == reduced.ToHome && p.game.SafeNow(&p.here).Has(m.Step.Card):
		return true
	}
	return !p.here.Liftable().Has(m.Step.Card) && p.after(m).standpoint == p.standpoint
}

// safeStep returns a step that sends a safe card home, if there is one. It goes there for good:
// no route fetches a spent card, and the cards at home that make it spent are spent themselves.
func (p *Position) safeStep() (reduced.Step, bool) {
	safe := p.game.SafeNow(&p.here) & p.game.Allowed(&p.here).ToHome
	if safe == 0 {
		return reduced.Step{}, false
	}
	return reduced.Step{Card: safe.First(), Kind: reduced.ToHome}, true
}
