// Package review tells the story of a game, for the example programs.
//
// The library has two judges. Game.Mistakes is fair, and goes by what the player
// could know. Game.LastWinnable sees every card. This package puts their findings in
// one list, in words that say which is which, so that they never seem to disagree.
package review

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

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

// A Review is the one list of what went wrong in a game.
type Review struct {
	Summary string
	Entries []Entry // in the order of play

	game *klondike.Game
}

// An Entry is a mistake, or the move that lost the game, or both.
type Entry struct {
	Index  int // of the move; Game.Seek(Index) goes to just before it
	Text   string
	Lost   bool             // it lost the game
	Better *klondike.Choice // nil if the move was a fair try
	Chance float64          // after the move, to compare with the chance of Better
	Advice string           // words Better, for a player who goes back to just before the move
}

// Review finds the game's mistakes, and sets them beside its fate.
func (f Fate) Review(ctx context.Context) (Review, error) {
	mistakes, err := f.game.Mistakes(ctx, klondike.Effort{})
	if UnlessLate(err) != nil {
		return Review{}, err
	}
	cutShort := err != nil
	r := Review{Summary: f.String() + " " + f.tally(len(mistakes), cutShort), game: f.game}
	loss, lost := f.loss()
	for _, m := range mistakes {
		text := m.String()
		switch {
		case lost && m.Index == loss:
			text += " This move lost the game."
		case f.After(m.Index) == klondike.Unwinnable:
			text += " The game was already lost, but only the hidden cards could have told you."
		}
		e, err := f.entryOf(ctx, m, text)
		if err != nil {
			return Review{}, err
		}
		r.Entries = append(r.Entries, e)
	}
	at, listed := slices.BinarySearchFunc(r.Entries, loss, func(e Entry, index int) int { return cmp.Compare(e.Index, index) })
	if !lost || listed {
		return r, nil
	}
	e, err := f.judgeLoss(ctx, loss)
	if e.Better != nil && len(mistakes) == 0 && !cutShort {
		r.Summary = f.String() + " You could have known, but by what was on show no move gave much away."
	}
	r.Entries = slices.Insert(r.Entries, at, e)
	return r, err
}

// judgeLoss says whether a move that lost the game, but is no mistake, was bad luck. Game.Mistakes
// blames nobody for forgetting a card. But if the cards seen earlier foretold the loss, it was not luck.
func (f Fate) judgeLoss(ctx context.Context, index int) (Entry, error) {
	const foretold = 0.05 // the least fall in the chance, as for a mistake
	v, m := f.game.ViewBefore(index), klondike.Mistake{Index: index, Move: f.game.Record(index).Move}
	choices, err := klondike.Choices(ctx, v, klondike.Effort{})
	if err == nil && len(choices) > 0 {
		m.Better = choices[0]
		m.Chance, err = klondike.ChanceAfter(ctx, v, m.Move, klondike.Effort{})
	}
	plain := func(judgement string) Entry {
		return Entry{Index: index, Text: f.String() + " " + judgement, Lost: true}
	}
	surelyLoses := m.Chance == 0 && m.Better.Chance > 0
	switch {
	case err != nil:
		return plain("There was no time to judge whether you could have known."), UnlessLate(err)
	case remembers(v) && (surelyLoses || m.Better.Chance-m.Chance >= foretold):
		return f.entryOf(ctx, m, m.String()+" This move lost the game, and the cards that you had seen on an earlier try gave that away.")
	case surelyLoses:
		return f.entryOf(ctx, m, m.String()+" This move lost the game.")
	}
	return plain("That was bad luck: by what you could see, it was a fair try."), nil
}

// remembers reports whether a view knows a card that is not on show.
func remembers(v klondike.View) bool { return v.Sample(nil).View() != v }

// entryOf returns the entry of a move for which there was a better choice.
func (f Fate) entryOf(ctx context.Context, m klondike.Mistake, text string) (Entry, error) {
	loss, lost := f.loss()
	e := Entry{Index: m.Index, Text: text, Lost: lost && m.Index == loss, Better: &m.Better, Chance: m.Chance}
	e.Advice = "By what you could see, it was better to " + m.Better.String() + "."
	loses, err := f.losesToo(ctx, m)
	if loses {
		const warning = " With these hidden cards, though, the better move loses."
		e.Text, e.Advice = e.Text+warning, e.Advice+warning
	}
	return e, err
}

// losesToo reports whether a mistake's better choice would lose a game that could be won.
func (f Fate) losesToo(ctx context.Context, m klondike.Mistake) (bool, error) {
	if f.After(m.Index) != klondike.Winnable {
		return false, nil
	}
	trial := f.game.Clone()
	if err := trial.Seek(m.Index); err != nil {
		return false, err
	}
	for _, move := range m.Better.Moves {
		if err := trial.Play(move); err != nil {
			return false, err
		}
	}
	verdict, err := klondike.Decide(ctx, trial.State(), f.limits)
	return verdict == klondike.Unwinnable, UnlessLate(err)
}

func (f Fate) tally(mistakes int, cutShort bool) string {
	found := fmt.Sprint(mistakes, " mistakes")
	if mistakes == 1 {
		found = "1 mistake"
	}
	switch _, lost := f.loss(); {
	case cutShort:
		return "The review ran out of time, with " + found + " found so far."
	case mistakes > 0:
		return "By what you could see, you made " + found + "."
	case lost:
		return "By what you could see, you made no mistake."
	}
	return "By what you could see, no move gave much away."
}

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
