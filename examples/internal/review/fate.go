// Package review tells the story of a game, for the example programs.
//
// The library has two judges. Game.Mistakes is fair, and uses only what the player
// could know. Game.LastWinnable sees every card. This package puts their findings in
// one list, in words that say which is which, so that they never seem to disagree.
package review

import (
	"context"
	"errors"
	"fmt"

	"github.com/klondike/klondike"
)

// A Fate is what all the cards, the hidden ones too, say of a game's moves.
type Fate struct {
	game    *klondike.Game
	limits  klondike.Limits
	verdict klondike.Verdict
	won     int // the most moves after which it is known that it could be won
}

// FateOf works out the fate of a game, which must not change while that is in use.
// To run out of time is no error here, since every answer then says what is not known.
func FateOf(ctx context.Context, g *klondike.Game, limits klondike.Limits) (Fate, error) {
	won, verdict, err := g.LastWinnable(ctx, limits)
	return Fate{g, limits, verdict, won}, UnlessLate(err)
}

// UnlessLate returns an error, unless it only says that a deadline has passed.
func UnlessLate(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}

// After says whether the game could be won after some moves.
func (f Fate) After(moves int) klondike.Verdict {
	switch {
	case f.verdict == klondike.Unwinnable, f.verdict == klondike.Winnable && moves > f.won:
		return klondike.Unwinnable
	case f.verdict == klondike.Winnable, f.won > 0 && moves <= f.won:
		return klondike.Winnable
	}
	return klondike.Unknown
}

// WayBack returns the latest earlier position that is known to be winnable, for Game.Seek.
func (f Fate) WayBack() (moves int, ok bool) {
	return f.won, f.won < f.game.MoveCount() && f.After(f.won) == klondike.Winnable
}

// WentBack is for a player who has just taken the way back.
func (f Fate) WentBack() string {
	if index, ok := f.loss(); ok {
		return fmt.Sprintf("You are back before move %d, %s, which lost the game. %s", index+1, f.describe(index), f.Outlook(index))
	}
	return fmt.Sprintf("You are back after move %d. %s", f.won, f.Outlook(f.won))
}

// Outlook is for a player who goes back to the position after some moves.
func (f Fate) Outlook(moves int) string {
	return map[klondike.Verdict]string{
		klondike.Winnable:   "It can be won from here.",
		klondike.Unwinnable: "It cannot be won from here.",
		klondike.Unknown:    "It is too hard to tell whether it can be won from here.",
	}[f.After(moves)]
}

// String names the move that lost the game, or says why there is none.
func (f Fate) String() string {
	switch index, ok := f.loss(); {
	case ok:
		return f.name(index) + ", lost the game."
	case f.verdict == klondike.Unwinnable:
		return "This deal never could be won."
	case f.game.State().Won():
		return "You won this game."
	case f.verdict == klondike.Winnable:
		return "This game can still be won."
	case f.won > 0:
		return fmt.Sprintf("It could still be won after move %d, and perhaps later.", f.won)
	}
	return "It is too hard to tell how long this game could be won."
}

// Loss is the one thing to say of a game that the adviser has proved lost, or that is stuck.
// If the cards say that it can be won, that is all that it says.
func (f Fate) Loss(stuck bool) string {
	switch {
	case f.After(f.game.MoveCount()) == klondike.Winnable:
		return f.String()
	case stuck:
		return "You are stuck. " + f.String()
	case f.verdict == klondike.Unwinnable:
		return f.String()
	}
	return "This game can no longer be won. " + f.String()
}

// loss returns the index of the move that lost the game.
func (f Fate) loss() (index int, ok bool) {
	return f.won, f.verdict == klondike.Winnable && f.won < f.game.MoveCount()
}

// name begins a sentence about a move, as Mistake.String does.
func (f Fate) name(index int) string {
	return fmt.Sprintf("Move %d, %s", index+1, f.describe(index))
}

func (f Fate) describe(index int) string { return Describe(f.game.Record(index).Move, Written) }

// Written returns a card as it is printed, such as "10♥".
func Written(c klondike.Card) string { return c.Rank().String() + c.Suit().Symbol() }

// Describe says what a move does, with a way of naming cards.
func Describe(m klondike.Move, name func(klondike.Card) string) string {
	switch {
	case !m.Card.IsValid():
		return "a " + m.String()
	case m.To == klondike.Foundations:
		return "the " + name(m.Card) + " to its foundation"
	}
	return "the " + name(m.Card) + " to " + m.To.String()
}

// Percent writes a chance just as Mistake.String does: never rounded to a certainty that it is not.
func Percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}
