package klondike

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/klondike/klondike/internal/text"
)

// ErrIllegalMove matches every refusal of a move, with [errors.Is].
var ErrIllegalMove = errors.New("illegal move")

// A MoveError says why a move was refused. It depends only on the [View], so it
// is safe to show to the player.
type MoveError struct {
	Move   Move   // as much of the move as was given
	Reason Reason // for a program to switch on
	Why    string // for the player, such as "the 10♥ cannot go on the 9♠"; the wording may change
}

// Error returns the move and why it was refused.
func (e *MoveError) Error() string {
	if !e.Move.IsValid() {
		return "klondike: illegal move: " + e.Why
	}
	return fmt.Sprintf("klondike: illegal move %v: %s", e.Move, e.Why)
}

// Unwrap returns [ErrIllegalMove].
func (e *MoveError) Unwrap() error { return ErrIllegalMove }

// MarshalJSON writes the three fields. A Move that was given only in part, as by a
// tap on a card that has nowhere to go, has no text, and is written as the zero Move.
func (e MoveError) MarshalJSON() ([]byte, error) {
	type fields MoveError // without this method
	if !e.Move.IsValid() {
		e.Move = Move{}
	}
	return json.Marshal(fields(e))
}

// A Reason is the kind of rule that a refused move breaks.
type Reason uint8

// The reasons for refusing a move. A later release may add more.
const (
	ReasonMalformed     Reason = iota + 1 // no position allows such a move
	ReasonNoGame                          // the game is won, or the position is not valid
	ReasonNoSuchPile                      // the variant has no such pile
	ReasonNotThere                        // the card is not face up in that pile
	ReasonCovered                         // the cards on it cannot move with it
	ReasonLocked                          // cards do not come back from the foundations
	ReasonNoFit                           // the card does not continue that column or foundation
	ReasonNeedsKing                       // only a king enters an empty column
	ReasonStockEmpty                      // there is nothing to draw or to redeal
	ReasonStockNotEmpty                   // a redeal must wait until the stock is empty
	ReasonNoPasses                        // the last pass through the stock is over
	ReasonAmbiguous                       // a typed move could mean more than one legal move
)

// String returns a few words for r, such as "needs king".
func (r Reason) String() string {
	return text.EnumName("Reason", r, ReasonMalformed, "malformed", "no game", "no such pile", "not there", "covered",
		"locked", "no fit", "needs king", "stock empty", "stock not empty", "no passes", "ambiguous")
}

func refusal(m Move, r Reason, why string) error { return &MoveError{m, r, why} }

// refuse is kept out of line, so that legal moves do not pay for its stack.
//
//go:noinline
func (s *State) refuse(m Move) error { return s.View().refuse(m) }

// refuse explains a move that is not legal. It is a method of View so that the
// explanation cannot depend on a hidden card.
func (v View) refuse(m Move) error {
	if err := v.checkInPlay(m); err != nil {
		return err
	}
	if !m.IsValid() {
		return refusal(m, ReasonMalformed, whyMalformed(m))
	}
	if err := v.checkHasPile(m); err != nil {
		return err
	}
	if m.Card == 0 {
		return v.refuseTurn(m)
	}
	if err := v.checkPickUp(m); err != nil {
		return err
	}
	return v.refuseLanding(m)
}

func (v View) checkInPlay(m Move) error {
	switch {
	case !v.IsValid():
		return refusal(m, ReasonNoGame, "no cards have been dealt")
	case v.Won():
		return refusal(m, ReasonNoGame, "the game is already won")
	}
	return nil
}

func whyMalformed(m Move) string {
	switch {
	case !m.Card.IsValid():
		return "the move names no card"
	case !m.From.IsValid() || !m.To.IsValid():
		return "the move names no pile"
	case m.From == Stock:
		return "cards in the stock must be drawn first"
	case m.From == m.To:
		return fmt.Sprintf("%v cannot move to the pile it comes from", m.Card.phrase())
	}
	return fmt.Sprintf("no card can be put in %s", m.To.phrase())
}

func (v View) checkHasPile(m Move) error {
	mode := v.s.rules.stock()
	if m.From == Reserve && mode != WithReserve || (m.From == Stock || m.From == Waste) && mode != WithStock {
		return refusal(m, ReasonNoSuchPile, "this game has no "+m.From.String())
	}
	return nil
}

func (v View) refuseTurn(m Move) error {
	switch {
	case v.s.talonLen == 0:
		return refusal(m, ReasonStockEmpty, "the stock and the waste are empty")
	case m == draw():
		return refusal(m, ReasonStockEmpty, "the stock is empty")
	case v.Len(Stock) > 0:
		return refusal(m, ReasonStockNotEmpty, "the stock is not empty yet")
	}
	return refusal(m, ReasonNoPasses, "no pass through the stock is left")
}

// checkPickUp checks all of a card's move but the place where it lands.
func (v View) checkPickUp(m Move) error {
	c := m.Card
	p, i := v.Find(c)
	switch {
	case p != m.From || i < v.FaceDown(p):
		return refusal(m, ReasonNotThere, fmt.Sprintf("%v is not face up in %s", c.phrase(), m.From.phrase()))
	case p == Foundations && v.s.rules.locked():
		return refusal(m, ReasonLocked, "cards cannot leave the foundations in this game")
	case p.IsColumn() && m.To.IsColumn() && !c.in(v.s.movable()):
		return refusal(m, ReasonCovered, fmt.Sprintf("%v and the cards on it are not a run", c.phrase()))
	case !c.in(v.s.movable()), m.To == Foundations && !c.in(v.s.free):
		return refusal(m, ReasonCovered, fmt.Sprintf("%v is covered by %v", c.phrase(), v.At(p, i+1).phrase()))
	}
	return nil
}

func (v View) refuseLanding(m Move) error {
	c := m.Card
	switch {
	case m.To == Foundations:
		next := NewCard(v.FoundationTop(c.Suit()).Rank()+1, c.Suit())
		return refusal(m, ReasonNoFit, fmt.Sprintf("%v cannot go to its foundation before %v", c.phrase(), next.phrase()))
	case v.Len(m.To) == 0:
		return refusal(m, ReasonNeedsKing, fmt.Sprintf("%v cannot go in an empty column: only a king can", c.phrase()))
	}
	return refusal(m, ReasonNoFit, fmt.Sprintf("%v cannot go on %v", c.phrase(), v.Top(m.To).phrase()))
}
