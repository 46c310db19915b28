package klondike

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
)

// This file joins the real game to the reduced one that is searched.

// reduce describes s to the searches, keeping the cards in room, which must be empty.
func (s *State) reduce(room *[52]cards.Card) reduced.Layout {
	l := reduced.Layout{Waste: int(s.wasteLen), Home: s.home, Draw: int(s.rules.draw), Redeals: s.redealsLeft(), Locked: s.rules.locked()}
	// Each column has a stretch of the room. A card that a view hides leaves a zero there.
	var starts [Column7 + 1]uint8
	end := 0
	for p := Column1; p <= Column7; p++ {
		start := end
		end += s.bases[p-Column1].len()
		run := end
		for c := s.tops.of(p); c != 0; c = s.places.under(c, p) {
			room[end] = c.bits()
			end++
		}
		slices.Reverse(room[run:end])
		starts[p], l.Columns[p-Column1], l.FaceDown[p-Column1] = uint8(start), room[start:end:end], s.bases[p-Column1].down()
	}
	for i, place := range s.places { // the cards beneath the runs; the first place is that of card 4
		if p, index := Pile(place).splitBase(); index >= 0 {
			room[int(starts[p&7])+index] = cards.Card(i + 4)
		}
	}
	l.Talon = room[end : end+int(s.talonLen)]
	for i := range l.Talon {
		l.Talon[i] = s.talon[i].bits()
	}
	return l
}

func (s *State) redealsLeft() int {
	if s.rules.passes == 0 {
		return reduced.Unlimited
	}
	return int(s.rules.passes - 1 - s.redeals)
}

// nodeAfter follows some moves of g in the reduced game of its start.
func (g *Game) nodeAfter(moves int, game *reduced.Game, n reduced.Node) reduced.Node {
	for _, e := range g.history[:moves] {
		// A loose card that changes columns is no step.
		if m := e.record.Move; m.Card != 0 && (m.To == Foundations || !m.Card.in(n.Loose)) {
			game.Move(&n, stepOf(m))
		}
	}
	s := g.stateAfter(moves)
	n.Waste, n.Redeals = s.wasteLen, uint8(max(s.redealsLeft(), 0))
	return n
}

// isShift reports whether a legal move only takes a run from one parent to its
// twin, or a king from one empty column to another. The searches have no step for it.
func (s *State) isShift(m Move) bool {
	if !m.From.IsColumn() || !m.To.IsColumn() {
		return false
	}
	return s.places.under(m.Card, m.From) != 0 || m.Card.Rank() == King && s.bases[m.From-Column1].len() == 0
}

// stepOf returns the step for the move of a card that is no shift.
func stepOf(m Move) reduced.Step {
	if m.To == Foundations {
		return reduced.Step{Card: m.Card.bits(), Kind: reduced.ToHome}
	}
	return reduced.Step{Card: m.Card.bits(), Kind: reduced.ToColumn}
}

// spellResult turns a search's steps into moves, and checks that they do what is claimed.
func (s *State) spellResult(r optimal.Result) ([]Move, error) {
	sp := speller{state: *s, moves: make([]Move, 0, 2*len(r.Steps))}
	err := sp.steps(r.Steps)
	moves, end := sp.moves, &sp.state
	switch {
	case r.Err != nil || err != nil:
		return nil, cmp.Or(s.fault(r.Err), err)
	case end.home.Len() != r.Home:
		return nil, s.fault(fmt.Errorf("its moves get %d cards home, not %d", end.home.Len(), r.Home))
	case r.Moves > 0 && len(moves) != r.Moves:
		return nil, s.fault(fmt.Errorf("it takes %d moves, not %d", len(moves), r.Moves))
	case len(moves) == 0:
		return nil, nil
	}
	return moves, nil
}

// fault reports that a search from s has gone wrong, unless err is nil.
func (s *State) fault(err error) error {
	if err == nil {
		return nil
	}
	// The cause is not wrapped, so that it cannot pass for a refusal of the player's move.
	return fmt.Errorf("klondike: internal error: a search went wrong in %v: %v", *s, err)
}

// A speller plays moves on a state, and notes them unless it is silent. After an illegal one it does nothing.
type speller struct {
	state  State
	silent bool
	moves  []Move
	err    error
}

func (sp *speller) play(m Move) {
	if sp.err == nil {
		sp.err = sp.state.apply(m)
	}
	if !sp.silent {
		sp.moves = append(sp.moves, m)
	}
}

// turn draws, or if the stock is empty, redeals.
func (sp *speller) turn() {
	if sp.state.canDraw() {
		sp.play(draw())
	} else {
		sp.play(redeal())
	}
}

// steps plays the moves that carry out some steps.
// An error means that a search has gone wrong, and its result must not be trusted.
func (sp *speller) steps(steps []reduced.Step) error {
	for i, step := range steps {
		sp.step(step, steps[i+1:])
	}
	if sp.err != nil {
		return sp.state.fault(nested{sp.err})
	}
	return nil
}

func (sp *speller) step(step reduced.Step, coming []reduced.Step) {
	s, c := &sp.state, Card(step.Card)
	from, to := s.places.of(c), Foundations
	switch {
	case from == Waste:
		sp.turnTo(c)
	case from.IsColumn() && step.Kind == reduced.ToHome:
		sp.uncover(c)
	}
	if step.Kind == reduced.ToColumn {
		to = s.bestColumn(c, coming)
	}
	sp.play(Move{c, from, to})
}

// turnTo turns the stock until c is the waste's top card. Two passes show every card that will show.
func (sp *speller) turnTo(c Card) {
	for turns := 0; !c.in(sp.state.free) && turns <= 2*maxTalon; turns++ {
		sp.turn()
	}
}

// uncover shifts any run that lies on c, in a column's top run, to c's twin.
func (sp *speller) uncover(c Card) {
	s := &sp.state
	if c.in(s.free) {
		return
	}
	from := s.places.of(c)
	cover := s.tops.of(from)
	for cover != 0 && !cover.fitsOn(c) {
		cover = s.places.under(cover, from)
	}
	sp.play(Move{cover, from, s.tops.taking(cover).first()})
}

// bestColumn chooses where c goes. Of two twins it leaves free the one that will
// go home first, which saves a shift. Package optimal counts on that, and so do stored lines.
func (s *State) bestColumn(c Card, coming []reduced.Step) Pile {
	to := s.tops.taking(c)
	if to.rest() == 0 || c.in(cards.Kings) {
		return to.first()
	}
	a, b := to.first(), to.rest().first()
	// Until a parent leaves, c stays on this column and c's twin on the other.
	children := c.set()
	for _, step := range coming {
		switch card := Card(step.Card); {
		case card.in(c.bits().Twins()) && step.Kind == reduced.ToColumn:
			children |= card.set()
		case card.in(c.bits().Twins()):
			children &^= card.set()
		case step.Kind == reduced.ToHome && c.fitsOn(card) && c.in(children) == (card == s.tops.of(a)):
			return b
		case step.Kind == reduced.ToHome && c.fitsOn(card):
			return a
		}
		if children == 0 {
			break
		}
	}
	if s.FoundationTop(s.tops.of(a).Suit()).Rank() > s.FoundationTop(s.tops.of(b).Suit()).Rank() {
		return b
	}
	return a
}
