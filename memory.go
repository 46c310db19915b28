package klondike

import (
	"errors"
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

// This file is how a View comes to know cards: as a game shows them, or from memory.

// View returns what the player knows of the current position: the view of
// [Game.State], plus every card that has been on show in moves since undone. A
// save keeps those too.
//
// Give it to [Advise] or [Choices] for advice that learns from each try at a deal.
// A bot that tries out moves with Play and Undo would peek that way, and should
// use [State.View].
func (g *Game) View() View { return g.now.viewKnowing(g.memory.cards) }

// ViewBefore returns what the player knew when move i of the history was played,
// counting from 0: [Game.View] as it was then. Undo, Redo and Seek do not change it,
// and a save keeps it. It returns the zero View if i is not below [Game.HistoryLen].
func (g *Game) ViewBefore(i int) View {
	if i < 0 || i >= len(g.history) {
		return View{}
	}
	return g.stateAfter(i).viewKnowing(g.memory.after(i))
}

// A memory has every card that a move has turned face up, though it was undone.
// Knowledge only grows along the history, so one number for each card holds all of it.
type memory struct {
	cards cards.Set
	since [64]int32 // by card: how many moves of the history were played without it
}

// learn notes that some cards were known once so many moves had been played.
func (m *memory) learn(set cards.Set, moves int) {
	for ; set != 0; set = set.Rest() {
		if c := set.First(); !m.cards.Has(c) || int(m.since[c]) > moves {
			m.cards, m.since[c] = m.cards|c.Set(), int32(moves)
		}
	}
}

// after returns the cards that were known once so many moves had been played.
func (m *memory) after(moves int) (known cards.Set) {
	for set := m.cards; set != 0; set = set.Rest() {
		if c := set.First(); int(m.since[c]) <= moves {
			known |= c.Set()
		}
	}
	return known
}

// Knowing returns v with the face-down card at index i of p, a column or the stock,
// known to be c. The card stays face down, and the legal moves are the same.
//
// A card does not move before it is first shown, so a pile and an index name it in
// every earlier position of a game. Whoever follows a game that is played elsewhere
// can therefore carry what was seen back to its opening, and try again.
//
// If c is already known to be there, v is unchanged. If another card is, or c is
// known to be elsewhere, it returns v and an error that says so.
func (v View) Knowing(p Pile, i int, c Card) (View, error) {
	var fault error
	switch where, index := v.Find(c); {
	case !v.IsValid():
		return v, errZeroView()
	case !c.IsValid():
		return v, errors.New("klondike: cannot know a card: it is not valid")
	case !p.IsValid():
		fault = errors.New("there is no such pile")
	case i < 0 || i >= v.Len(p):
		fault = fmt.Errorf("it has %d cards", v.Len(p))
	case v.At(p, i) == c:
		return v, nil
	case v.At(p, i) != 0:
		fault = fmt.Errorf("%v is there", v.At(p, i))
	case where != 0:
		fault = fmt.Errorf("it is at index %d of %s", index, where.phrase())
	default:
		v.learn(p, i, c)
		return v, nil
	}
	return v, fmt.Errorf("klondike: %v cannot be at index %d of %s: %w", c, i, p.phrase(), fault)
}

// learn puts an unknown card where one lies face down.
func (v *View) learn(p Pile, i int, c Card) {
	if p != Stock {
		v.s.places.set(c, inBase(p, i))
		return
	}
	v.s.talon[int(v.s.talonLen)-1-i] = c
	v.s.places.set(c, Waste)
}

// Shows returns how many cards m would show that v does not know, which is how
// many [View.Apply] needs for it. For a move that is not legal it returns 0.
func (v View) Shows(m Move) int {
	if _, err := v.check(m); err != nil {
		return 0
	}
	return len(v.shows(m))
}

// shows returns the indexes, in the pile that a legal move is from, of the unknown
// cards that it turns, in that order.
func (v *View) shows(m Move) (indexes []int) {
	for n := range v.s.turned(m) {
		if i := v.FaceDown(m.From) - 1 - n; v.At(m.From, i) == 0 {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// turned returns how many face-down cards a legal move turns face up.
func (s *State) turned(m Move) int {
	switch {
	case m == draw():
		return min(int(s.rules.draw), s.len(Stock))
	case s.turnsUp(m):
		return 1
	}
	return 0
}

// OpeningView returns the view of a fresh deal from the cards that it shows, to
// follow a game that is played elsewhere or with real cards. They are in the order
// of a position's text: each column's face-up cards from the bottom, from column 1
// to column 7, and then any reserve. In classic Klondike that is seven cards.
func OpeningView(v Variant, shown ...Card) (View, error) {
	// Any deal of the variant shows where the face-up cards lie.
	deck := NewDeck()
	pattern, err := deal(v, &deck)
	if err != nil {
		return View{}, err
	}
	var spots []int // in the deck
	for p := Column1; p <= Reserve; p++ {
		for i := pattern.FaceDown(p); i < pattern.len(p); i++ {
			spots = append(spots, slices.Index(deck[:], pattern.at(p, i)))
		}
	}
	if err := checkShown(shown, len(spots), cards.All); err != nil {
		return View{}, fmt.Errorf("klondike: invalid cards for an opening of %v: %w", v, err)
	}
	for i, at := range spots {
		other := slices.Index(deck[:], shown[i])
		deck[at], deck[other] = deck[other], deck[at]
	}
	s, err := deal(v, &deck)
	return s.View(), err
}

// Apply returns the view after m, given the unknown cards that m shows, in the
// order in which they are turned: one for a move that uncovers a face-down card,
// those of a draw until the first redeal, and otherwise none. A card that v already
// knows is not given again. [View.Shows] has the number.
//
// If m is not legal, or the cards are too few, too many or already seen, it
// returns v and an error. For an illegal move that is a [*MoveError].
func (v View) Apply(m Move, shown ...Card) (View, error) {
	if _, err := v.check(m); err != nil {
		return v, err
	}
	indexes := v.shows(m)
	if err := checkShown(shown, len(indexes), v.unknown()); err != nil {
		return v, fmt.Errorf("klondike: invalid cards for the move %v: %w", m, err)
	}
	for n, c := range shown {
		v.learn(m.From, indexes[n], c)
	}
	err := v.s.apply(m)
	return v, err
}

// checkShown checks that there are so many cards, all different and all unseen.
func checkShown(shown []Card, want int, unseen cards.Set) error {
	if len(shown) != want {
		return fmt.Errorf("the number of cards shown must be %d, not %d", want, len(shown))
	}
	for i, c := range shown {
		switch {
		case !c.IsValid():
			return fmt.Errorf("number %d is not a card", i+1)
		case slices.Contains(shown[:i], c):
			return fmt.Errorf("%v is given twice", c)
		case !c.in(unseen):
			return fmt.Errorf("%v has already been seen", c)
		}
	}
	return nil
}
