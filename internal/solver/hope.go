package solver

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file is hope, the easier game that keeps the order of the talon (rule 11).
// A card that cannot be played when it is drawn gets buried in the waste, and may
// there hold back the very card that it is waiting for. Hope finds such knots.
//
// It plays the passes that are left in a game where no move has a drawback: a card
// can be at home, on a column and in the talon all at once, and takes up no parent.
// Making every move as soon as it is possible is then best, so one sweep through
// each pass shows all that could ever get home.

// A hope is the state of that game. Its sets only grow, but for anchors.
type hope struct {
	game     *reduced.Game
	home     cards.Set // might be at home
	standing cards.Set // might be exposed on a column
	loose    cards.Set // are loose from the start, or when their run is exposed
	anchors  cards.Set
	inHand   cards.Set // talon cards that might have been on top of the waste
	playable cards.Set // what would have somewhere to go
}

// hopeFor returns the cards that might get home from a node, and those that might be exposed.
func hopeFor(gen *reduced.Generator, n *reduced.Node) (home, exposed cards.Set) {
	g, slots := gen.Game, gen.OrderedSlots(n)
	h := hope{game: g, home: n.Home, standing: n.Exposed(), loose: n.Loose, anchors: n.Anchors, inHand: n.Talon & gen.Wild}
	h.spread()
	now, _ := g.Reach(n, slots.Len())
	h.pass(slots, now)
	for redeals := int(n.Redeals); (redeals > 0 || !g.Limited) && h.home != cards.All; redeals-- {
		before := h.inHand
		h.pass(slots, h.drawEnds(slots))
		if h.inHand == before {
			break
		}
	}
	return h.home, h.standing
}

// drawEnds returns the places at which a draw of the next pass might end. Each
// card that might have left the talon can bring that one place earlier.
func (h *hope) drawEnds(slots reduced.Slots) (ends reduced.Places) {
	place, phase, gone := 0, 0, 0
	for ; slots != 0; slots = slots.Rest() {
		place, phase = place+1, h.game.NextPhase(phase)
		if h.inHand.Has(h.game.Talon[slots.First()]) {
			gone++
		}
		if phase <= gone {
			ends |= 1 << place
		}
	}
	return ends | 1<<place
}

// pass turns through the talon, and plays from the waste at the end of each draw.
func (h *hope) pass(slots reduced.Slots, ends reduced.Places) {
	var waste [reduced.MaxTalon + 1]cards.Set // from 1 up
	top := 0
	for ; slots != 0; slots = slots.Rest() {
		if c := h.game.Talon[slots.First()].Set(); c&h.inHand == 0 {
			top++
			waste[top] = c
		}
		ends >>= 1
		for ends&1 != 0 && waste[top]&h.playable != 0 {
			// What is playable stays so, so one spread serves several cards.
			for ; waste[top]&h.playable != 0; top-- {
				h.inHand |= waste[top]
			}
			h.spread()
		}
	}
}

// spread makes every move that is possible, until there is none.
func (h *hope) spread() {
	for {
		// A loose card that cannot have gone home still takes up its parent.
		stays := h.loose &^ h.home
		open := (h.standing.Tally() - stays.Tally().RankUp()).WithTwins()
		fits, next := open.RankDown(), h.home.Next()
		if (h.anchors | stays&cards.Kings).Len() < reduced.Columns {
			fits |= cards.Kings
		}
		h.playable = fits | next
		sources := h.anchors | h.inHand
		if !h.game.Locked {
			sources |= h.home
		}
		toHome, toColumn := next&(h.standing&open|h.inHand), fits&sources
		lifted := (toHome | toColumn) & h.anchors
		if toHome|toColumn&^h.standing|lifted == 0 {
			return
		}
		h.home, h.standing, h.anchors = h.home|toHome, h.standing|toColumn, h.anchors&^lifted
		for ; lifted != 0; lifted = lifted.Rest() {
			o := &h.game.Origins[lifted.First()]
			h.standing, h.loose, h.anchors = h.standing|o.Anchor|o.Loose, h.loose|o.Loose, h.anchors|o.Anchor
		}
	}
}
