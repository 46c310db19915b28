package klondike

import (
	"fmt"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// This file joins the real game to the reduced one that is searched.

// reduce describes s to the searches, keeping the cards in room.
func (s *State) reduce(room *[52]cards.Card) reduced.Layout {
	l := reduced.Layout{Waste: int(s.wasteLen), Home: s.home, Draw: int(s.rules.draw), Redeals: s.redealsLeft(), Locked: s.rules.locked()}
	free := room[:]
	keep := func(pile []Card) (kept []cards.Card) {
		kept, free = free[:len(pile)], free[len(pile):]
		for i, c := range pile {
			kept[i] = c.bits()
		}
		return kept
	}
	var column Deck
	for p := Column1; p <= Column7; p++ {
		l.Columns[p-Column1], l.FaceDown[p-Column1] = keep(s.appendPile(column[:0], p)), s.bases[p-Column1].down()
	}
	l.Talon = keep(s.talon[:s.talonLen])
	return l
}

func (s *State) redealsLeft() int {
	if s.rules.passes == 0 {
		return reduced.Unlimited
	}
	return int(s.rules.passes - 1 - s.redeals)
}

// spell returns the moves that carry out steps from s. An error means that a
// search has gone wrong, and its result must not be trusted.
func (s State) spell(steps []reduced.Step) ([]Move, error) {
	sp := speller{state: s, moves: make([]Move, 0, 2*len(steps))}
	for i, step := range steps {
		sp.step(step, steps[i+1:])
		if sp.err != nil {
			return nil, fmt.Errorf("klondike: internal error: a search made an impossible step in %v: %v", sp.state, nested{sp.err})
		}
	}
	return sp.moves, nil
}

// A speller plays moves, and notes them. After an illegal one it does nothing.
type speller struct {
	state State
	moves []Move
	err   error
}

func (sp *speller) play(m Move) {
	if sp.err == nil {
		sp.err = sp.state.apply(m)
		sp.moves = append(sp.moves, m)
	}
}

func (sp *speller) step(step reduced.Step, coming []reduced.Step) {
	s, c := &sp.state, Card(step.Card)
	if step.Kind == reduced.Look {
		sp.play(draw())
		return
	}
	from := s.places.of(c)
	// Two passes show every card that will show. If c has not, its move fails.
	for turns := 0; from == Waste && !c.in(s.free) && turns <= 2*maxTalon; turns++ {
		if s.canDraw() {
			sp.play(draw())
		} else {
			sp.play(redeal())
		}
	}
	if step.Kind == reduced.ToColumn {
		sp.play(Move{c, from, s.bestColumn(c, coming)})
		return
	}
	if from.IsColumn() && !c.in(s.free) {
		// Shift the run that covers c to its twin.
		cover := s.tops.of(from)
		for cover != 0 && !cover.fitsOn(c) {
			cover = s.places.under(cover, from)
		}
		sp.play(Move{cover, from, s.tops.taking(cover).first()})
	}
	sp.play(Move{c, from, Foundations})
}

// bestColumn chooses where c goes. Of two twins it covers the one that the
// coming steps send home last, which saves shifting c later.
func (s *State) bestColumn(c Card, coming []reduced.Step) Pile {
	to := s.tops.taking(c)
	if to.rest() == 0 || c.in(cards.Kings) {
		return to.first()
	}
	for _, step := range coming {
		if parent := Card(step.Card); step.Kind == reduced.ToHome && c.fitsOn(parent) {
			if s.places.of(parent) == to.first() {
				return to.rest().first()
			}
			break
		}
	}
	return to.first()
}
