package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file holds the argument that advice ends, though it remembers no advice:
// if its first move is played and it is asked again, no position comes round twice.
//
//  1. A move that shows a card or lifts one can never be taken back, and a game has
//     only so many. So only the other moves could go round: turns of a known stock,
//     steps within a cluster, and shifts of a run between twins.
//  2. Those moves never add to the nodes that they can reach, so that set changes
//     only so often. While it stays the same, so does the standpoint, which is
//     chosen from it. A safe step is taken only if it makes the set smaller.
//  3. Plans of every kind start from the standpoint, and follow from it, the known
//     cards and the effort, as do their worths and chances. That holds for the samples
//     and the race, whose seed follows from the known cards. It holds for the solver's
//     plans and the endgame's too, since each search starts afresh from the standpoint
//     and is bounded by nodes, not by time. So the same plans contend at each move.
//  4. The real position sets only the moves that a line is charged for: the turns to
//     its first talon card, and the fewest steps to its first lift, or to its end if it
//     lifts nothing. The line's first move takes one from them, or else is a shift, after
//     which the same line begins with a step. Every move has a price, even in a lost
//     game, so the line's score rises.
//  5. The hint's score is at least that, so it rises with each move too, and cannot
//     return to an earlier value.
//
// Two of the solver's plans need a word more. A whole win is the only plan, so it stays
// the hint, and 4 alone brings its first lift. The way up to the standpoint of a lost
// game is listed only below it, against 3. But it is worth less than any other plan, so
// it is the hint only where there is none, and then it ends where nothing is advised.

// standpointOf returns the one node that stands for all that n can reach without
// a lift and come back from: that with the most cards home, at the start of a pass.
func (a *Adviser) standpointOf(n reduced.Node) reduced.Node {
	if a.planner.knowsStock(&n) && a.turnsAreFree(&n) {
		n.Waste = 0
	}
	if a.game.Locked {
		return n
	}
	return slices.MaxFunc(a.router.outer.Members(n), func(x, y reduced.Node) int {
		return cmp.Or(x.Home.Len()-y.Home.Len(), int(x.Found)-int(y.Found))
	})
}

// turnsAreFree reports whether turning the stock from n comes round to n again.
func (a *Adviser) turnsAreFree(n *reduced.Node) bool {
	return !a.game.Limited && a.game.HoldsWholeDraws(n, n.Talon.Len())
}

// IsFree reports whether a legal move loses nothing, because it is safe or can be
// taken back. A look stands for any turn of the stock, and the zero Step for a shift
// between twins.
func (a *Adviser) IsFree(s reduced.Step) bool {
	switch n := a.here; {
	case s == reduced.Step{}:
		return true
	case s.Kind == reduced.Look:
		return a.turnsAreFree(&n)
	case s.Kind == reduced.ToHome && a.safe().Has(s.Card):
		return true
	case n.Liftable().Has(s.Card):
		return false
	default:
		a.game.Move(&n, s)
		return a.standpointOf(n) == a.standpoint
	}
}

// safe returns the cards that it can do no harm to send home now. At any draw, the
// waste's top card changes no later draw if it is the talon's last, or the pass is.
func (a *Adviser) safe() cards.Set {
	g, n := a.game, &a.here
	if int(n.Waste) == n.Talon.Len() || !g.CanRedeal(n) {
		return g.Safe(n) | g.WasteTop(n)&n.Home.Safe(g.Locked)
	}
	return g.Safe(n)
}

// safeStep returns a step that sends a safe card home for good, if there is one.
func (a *Adviser) safeStep() (reduced.Step, bool) {
	g := a.game
	for set := a.safe() & g.Allowed(&a.here).ToHome; set != 0; set = set.Rest() {
		step, after := reduced.Step{Card: set.First(), Kind: reduced.ToHome}, a.here
		if a.here.Liftable().Has(step.Card) {
			return step, true
		}
		// A loose card may be needed again once others have been fetched, and a
		// route that fetched it would be undone here for ever.
		g.Move(&after, step)
		if _, _, returns := a.router.outer.Nearest(after, func(n *reduced.Node) bool { return n.Loose.Has(step.Card) }); !returns {
			return step, true
		}
	}
	return reduced.Step{}, false
}
