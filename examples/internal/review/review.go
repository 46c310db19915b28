package review

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/klondike/klondike"
)

// A Review is the one list of what went wrong in a game.
type Review struct {
	Summary string
	Entries []Entry // in the order of play

	game *klondike.Game
}

// An Entry is a mistake, or the move that lost the game, or both.
type Entry struct {
	Index int // of the move; Game.Seek(Index) goes to just before it
	Text  string
	Lost  bool // it lost the game

	// These are set for a mistake.
	Better      *klondike.Choice // by what the player could know
	Chance      float64          // after the move, to compare with the chance of Better
	BetterLoses bool             // with the real hidden cards, in a game that could still be won
	Offer       *klondike.Choice // to a player who goes back: Better, or if that loses, a way to win, or nil
	Advice      string           // words Offer
}

// Review lists the game's mistakes and the move that lost it, and then sums the list up.
func (f Fate) Review(ctx context.Context) (Review, error) {
	mistakes, err := f.game.Mistakes(ctx, klondike.Effort{})
	if UnlessLate(err) != nil {
		return Review{}, err
	}
	r := Review{game: f.game}
	loss, lost := f.loss()
	for _, m := range mistakes {
		verdict := ""
		switch {
		case lost && m.Index == loss:
			verdict = " This move lost the game."
		case f.After(m.Index) == klondike.Unwinnable:
			verdict = " The game was already lost, but you could not have known that."
		}
		e, err := f.entryOf(ctx, m, verdict)
		if err != nil {
			return Review{}, err
		}
		r.Entries = append(r.Entries, e)
	}
	at, listed := slices.BinarySearchFunc(r.Entries, loss, func(e Entry, index int) int { return cmp.Compare(e.Index, index) })
	if lost && !listed {
		e, lossErr := f.judgeLoss(ctx, loss)
		if UnlessLate(lossErr) != nil {
			return Review{}, lossErr
		}
		r.Entries = slices.Insert(r.Entries, at, e)
		err = cmp.Or(err, lossErr)
	}
	r.Summary = f.String() + " " + tally(r.Entries, err != nil)
	return r, nil
}

func tally(entries []Entry, cutShort bool) string {
	mistakes := 0
	for _, e := range entries {
		if e.Better != nil {
			mistakes++
		}
	}
	found := fmt.Sprint(mistakes, " mistakes")
	switch mistakes {
	case 0:
		found = "no mistake"
	case 1:
		found = "1 mistake"
	}
	if cutShort {
		return "The review ran out of time, with " + found + " found so far."
	}
	return "You made " + found + "."
}

// Noticeable is the least change in a chance that is worth a word, as for Game.Mistakes.
const Noticeable = 0.05

// judgeLoss judges a move that lost the game, but that Game.Mistakes has not listed. Mistakes blames nobody
// for forgetting a card. But if the cards seen earlier foretold the loss, it was a mistake and not bad luck.
func (f Fate) judgeLoss(ctx context.Context, index int) (Entry, error) {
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
		return plain("There was no time to judge whether you could have known."), err
	case remembers(v) && (surelyLoses || m.Better.Chance-m.Chance >= Noticeable):
		return f.entryOf(ctx, m, " This move lost the game, as the cards that you saw on an earlier try could have warned you.")
	case surelyLoses:
		return f.entryOf(ctx, m, " This move lost the game.")
	case knownCards(v) == len(klondike.Deck{}):
		return plain("That was too hard to foresee, even for the hints."), nil
	}
	return plain("That was bad luck: the move looked good, and only the hidden cards made it lose."), nil
}

// remembers reports whether a view knows a card that is not on show.
func remembers(v klondike.View) bool { return v.Sample(nil).View() != v }

// entryOf returns the entry of a mistake. The verdict is a sentence to add, if any.
func (f Fate) entryOf(ctx context.Context, m klondike.Mistake, verdict string) (Entry, error) {
	loss, lost := f.loss()
	e := Entry{Index: m.Index, Text: m.String() + verdict, Lost: lost && m.Index == loss, Better: &m.Better, Chance: m.Chance}
	before := f.game.Clone()
	err := before.Seek(m.Index)
	if err == nil && f.After(m.Index) == klondike.Winnable {
		e.BetterLoses, err = Loses(ctx, before.State(), m.Better, f.limits)
	}
	if !e.BetterLoses {
		e.Offer, e.Advice = e.Better, "It was better to "+m.Better.String()+"."
		return e, UnlessLate(err)
	}
	e.Text += " With these hidden cards, though, the better move loses."
	e.Offer, err = WayToWin(ctx, before, f.limits)
	if e.Offer != nil {
		e.Advice = ChosenByHiddenCards(*e.Offer)
		e.Text += " To win, " + e.Offer.String() + "."
	}
	return e, UnlessLate(err)
}
