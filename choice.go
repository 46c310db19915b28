package klondike

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/text"
)

// A Choice is a way to go on that the adviser has weighed: some moves, and what they are for.
type Choice struct {
	Moves  []Move  // as in [Advice]
	Chance float64 // of a win, if Moves are played and the advice is followed from there

	Purpose Purpose
	Card    Card // the card that the last move takes; zero for PurposeLook
	Pile    Pile // the pile that the Purpose names

	// Leaves is the waste's top card, if it could be played, but Moves draw over it
	// because taking it would change what the later draws offer. Otherwise it is zero.
	Leaves Card `json:",omitempty"`

	_ struct{}
}

// A Purpose is what the moves of a [Choice] are for.
type Purpose uint8

// The purposes. A later release may add more.
const (
	PurposeTurnUp     Purpose = iota + 1 // move Card away, to turn up a card in the column Pile
	PurposeFoundation                    // send Card to its foundation
	PurposeBuild                         // play Card from the stock, waste or reserve on the column Pile
	PurposeLook                          // draw cards that have not been seen from the stock
	PurposeIdle                          // none: the game is lost, and playing Card to Pile gets no more cards home
)

// String returns "turn up", "foundation", "build", "look" or "idle".
func (p Purpose) String() string {
	return text.EnumName("Purpose", p, PurposeTurnUp, "turn up", "foundation", "build", "look", "idle")
}

// explain gives a choice in real moves, and reads its purpose from its last move. Only that move can show
// an unknown card, so the view's own cards are enough to play them all.
func (v View) explain(weighed adviser.Choice) (Choice, error) {
	sp := speller{state: v.s}
	for range weighed.Turns {
		sp.turn()
	}
	if err := sp.steps(weighed.Steps); err != nil {
		return Choice{}, err
	}
	last := sp.moves[len(sp.moves)-1]
	c := Choice{Moves: sp.moves, Purpose: PurposeBuild, Card: last.Card, Pile: last.To}
	if weighed.Chance != nil {
		c.Chance = weighed.Chance.Float()
	}
	if weighed.Turns > 0 && !weighed.Idle {
		c.Leaves = v.s.shiftingCard()
	}
	switch from, index := v.Find(last.Card); {
	case weighed.Idle:
		c.Purpose = PurposeIdle
	case last == draw():
		c.Purpose, c.Pile = PurposeLook, Stock
	case from == last.From && from.IsColumn() && index > 0 && index == v.FaceDown(from):
		c.Purpose, c.Pile = PurposeTurnUp, last.From
	case last.To == Foundations:
		c.Purpose = PurposeFoundation
	}
	return c, nil
}

// shiftingCard returns the waste's top card if it can be played, and if taking it would change
// what later draws offer: it closes a gap before other cards, which are drawn several at a time.
func (s *State) shiftingCard() Card {
	top := s.top(Waste)
	if s.rules.draw > 1 && s.canDraw() && s.redealsLeft() != 0 && top.in(s.homeward()|s.wanted()) {
		return top
	}
	return 0
}

// String says in one English sentence what c does, such as "draw until the 9♥, for
// column 7". Where the point is not plain it gives that too, as in "move the 8♠ to
// column 5, to empty column 1 for the K♣", and it says if the moves are many, or
// pass through a redeal. It reads only the exported fields. The wording may change.
func (c Choice) String() string {
	if c.Purpose < PurposeTurnUp || c.Purpose > PurposeIdle || len(c.Moves) == 0 && c.Purpose != PurposeLook {
		return "invalid Choice"
	}
	sentence := c.deed()
	switch {
	case c.Purpose == PurposeIdle:
		sentence += ", though no more cards can go home that way"
	case c.Leaves != 0:
		sentence += fmt.Sprintf(", and leave %s, since taking it would change what the later draws offer", c.Leaves.phrase())
	}
	if len(slices.DeleteFunc(slices.Clone(c.Moves), Move.turnsStock)) >= longManoeuvre {
		sentence += fmt.Sprintf("; this is part of a long manoeuvre, with %d moves to go", len(c.Moves))
	}
	switch redeals := c.redeals(); {
	case redeals == 1 && len(c.Moves) > 1:
		sentence += "; it takes a redeal"
	case redeals > 1:
		sentence += fmt.Sprintf("; it takes %d redeals", redeals)
	}
	return sentence
}

// redeals counts the redeals among c's moves. Each may cost points, or one of a few passes.
func (c Choice) redeals() (count int) {
	for _, m := range c.Moves {
		if m == redeal() {
			count++
		}
	}
	return count
}

// longManoeuvre is more moves of cards than a person sees through from the first and the last.
const longManoeuvre = 5

// deed names c's first move, and what that leads to.
func (c Choice) deed() string {
	if c.Purpose == PurposeLook {
		return "draw, to see more of the stock"
	}
	first, goal := c.Moves[0], c.goal()
	card, place := goal.Card.phrase(), goal.To.destination()
	king := slices.IndexFunc(c.Moves, func(m Move) bool { return m.Card.Rank() == King && m.To == first.From && m.To.IsColumn() })
	switch alone := len(c.Moves) == 1; {
	case alone && c.Purpose == PurposeTurnUp:
		return fmt.Sprintf("%s, to turn up a card in %v", first.phrase(), c.Pile)
	case alone:
		return first.phrase()
	case first.turnsStock():
		return c.draws()
	case king > 0:
		return fmt.Sprintf("%s, to empty %v for %s", first.phrase(), first.From, c.Moves[king].Card.phrase())
	case c.Purpose == PurposeTurnUp:
		return fmt.Sprintf("%s, so that %s can move and turn up a card in %v", first.phrase(), card, c.Pile)
	}
	return fmt.Sprintf("%s, so that %s can go to %s", first.phrase(), card, place)
}

// goal returns the move that c's first move prepares, which is mostly the last. But the first card may
// only step aside, as the 9♦ does in 9D:4-1 8D:4-f 9D:1-f. Then it is the last move of a card that moves just once.
func (c Choice) goal() Move {
	last := c.Moves[len(c.Moves)-1]
	if last.Card != c.Moves[0].Card {
		return last
	}
	timesMoved := map[Card]int{}
	for _, m := range c.Moves {
		timesMoved[m.Card]++
	}
	for _, m := range slices.Backward(c.Moves) {
		if !m.turnsStock() && timesMoved[m.Card] == 1 {
			return m
		}
	}
	return c.Moves[min(1, len(c.Moves)-1)]
}

// draws is deed for a choice that turns the stock first.
func (c Choice) draws() string {
	next := slices.IndexFunc(c.Moves, func(m Move) bool { return !m.turnsStock() })
	drawn := slices.IndexFunc(c.Moves, func(m Move) bool { return m.From == Waste && !m.turnsStock() })
	if drawn < 0 {
		return c.Moves[0].phrase()
	}
	wanted := c.Moves[drawn]
	if next == drawn {
		return fmt.Sprintf("draw until %s, for %s", wanted.Card.phrase(), wanted.To.destination())
	}
	c.Moves = c.Moves[next : drawn+1]
	return fmt.Sprintf("draw until %s, and then %s", wanted.Card.phrase(), c.deed())
}

// turnsStock reports whether m is a draw or a redeal.
func (m Move) turnsStock() bool { return m.Card == 0 }

// phrase returns a move as it stands in a sentence.
func (m Move) phrase() string {
	switch {
	case m.turnsStock():
		return m.String()
	case m.From == Foundations:
		return fmt.Sprintf("bring %s down to %v", m.Card.phrase(), m.To)
	case m.From.IsColumn() && m.To.IsColumn():
		return fmt.Sprintf("move %s to %v", m.Card.phrase(), m.To)
	}
	return fmt.Sprintf("play %s to %s", m.Card.phrase(), m.To.destination())
}

func (c Card) phrase() string { return "the " + c.Rank().String() + c.Suit().Symbol() }

func (p Pile) destination() string {
	if p == Foundations {
		return "its foundation"
	}
	return p.String()
}
