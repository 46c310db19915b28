package klondike

import "slices"

// This file is the table as a game's author meets it: the cards to draw, and what a tap or a drag on them does.

// A Spot is one card as it lies on the table. It tells nothing of a card that lies face down.
type Spot struct {
	ID    int  // 0 to 51, and the same all through a game; it comes from where the card lay at the start
	Face  Card `json:",omitempty"` // zero while it lies face down, even if it has been seen
	Pile  Pile
	Index int // from the bottom of its pile; on the foundations, from its own ace
	Fan   int `json:",omitempty"` // how many cards of the waste's fan lie beneath it
	Lifts int `json:",omitempty"` // how many cards a drag of it picks up, itself included; 0 if none

	_ struct{}
}

// Spots returns all 52 cards as they lie after some moves of the history, each pile from the bottom up.
// It does not change g. It returns nil for the zero Game, or if moves is not from 0 to [Game.HistoryLen].
//
// A game draws g.Spots(g.MoveCount()). To animate, count from the moves on show towards
// MoveCount, and glide each ID from one spot to the next, as the example does. That one loop
// animates a move, autoplay, the finish, undo and redo.
//
// The piles come in the order of [Pile], and the foundations in the order of [Suit]. So a
// drag of spots[i] picks up spots[i : i+spots[i].Lifts]. A card can be lifted even if it has
// nowhere to go.
//
// The result is safe to show or send to the player: two deals that differ only in unseen
// cards give equal spots, IDs included.
func (g *Game) Spots(moves int) []Spot {
	if !g.start.IsValid() || moves < 0 || moves > len(g.history) {
		return nil
	}
	then := *g // it shares the history, which seek only reads
	then.seek(moves)
	s, ids := &then.now, g.start.numbered()
	spots := make([]Spot, 0, len(ids))
	for p := Column1; p <= Foundations; p++ {
		size, faceDown := s.len(p), s.FaceDown(p)
		for i := range size {
			c := s.at(p, i)
			spot := Spot{ID: ids[c.number()], Pile: p, Index: i}
			if i >= faceDown {
				spot.Face = c
			}
			switch p {
			case Waste:
				spot.Fan = max(i-(size-then.Fanned()), 0)
			case Foundations:
				spot.Index = int(c.Rank() - Ace)
			}
			switch {
			case !c.in(s.movable()):
			case p.IsColumn():
				spot.Lifts = size - i
			default:
				spot.Lifts = 1
			}
			spots = append(spots, spot)
		}
	}
	return spots
}

// numbered counts the cards off from 0, pile by pile. The result is indexed by [Card.number].
func (s *State) numbered() (ids [len(Deck{})]int) {
	next := 0
	for p := Column1; p <= Foundations; p++ {
		for i := range s.len(p) {
			ids[s.at(p, i).number()] = next
			next++
		}
	}
	return ids
}

// Tap returns the legal moves of one card, most useful first, for tap-to-move:
// the move to its foundation, then moves to columns from left to right. Columns
// are taken in a circle, starting after the card's own, so that repeated taps
// visit each of them.
//
// If the card cannot move, Tap returns a [*MoveError] that says why.
func (v View) Tap(c Card) ([]Move, error) {
	moves := slices.DeleteFunc(v.Legal(), func(m Move) bool { return m.Card != c || c == 0 })
	if len(moves) == 0 {
		m, err := v.locate(c, 0)
		if err == nil {
			err = v.checkPickUp(m)
		}
		if err == nil {
			err = refusal(m, ReasonNoFit, c.phrase()+" has nowhere to go")
		}
		return nil, err
	}
	distance := func(m Move) int {
		switch {
		case m.To == Foundations:
			return 0
		case m.From.IsColumn() && m.To < m.From:
			return int(m.To) + numColumns
		}
		return int(m.To)
	}
	slices.SortFunc(moves, func(a, b Move) int { return distance(a) - distance(b) })
	return moves, nil
}

// TapStock returns the move that a tap on the stock makes: a draw, or a redeal
// if the stock is empty. If neither is legal, it returns a [*MoveError].
func (v View) TapStock() (Move, error) {
	if v.Len(Stock) == 0 && v.Len(Waste) > 0 {
		return v.check(redeal())
	}
	return v.check(draw())
}

// Drag returns the legal move that drops c, with any cards on it, onto a pile.
// If there is none, it returns a [*MoveError] that says why.
func (v View) Drag(c Card, to Pile) (Move, error) {
	m, err := v.locate(c, to)
	if err != nil {
		return Move{}, err
	}
	return v.check(m)
}

// locate makes a move of c from wherever it lies face up.
func (v View) locate(c Card, to Pile) (Move, error) {
	m := Move{Card: c, To: to}
	if err := v.checkInPlay(m); err != nil {
		return m, err
	}
	from, i := v.Find(c)
	switch {
	case !c.IsValid():
		return m, refusal(m, ReasonNotThere, "there is no face-up card there")
	case from == 0 || i < v.FaceDown(from):
		return m, refusal(m, ReasonNotThere, c.phrase()+" is not face up")
	}
	return Move{c, from, to}, nil
}

// check returns m if it is legal.
func (v View) check(m Move) (Move, error) {
	if !v.s.allows(m) {
		return Move{}, v.refuse(m)
	}
	return m, nil
}
