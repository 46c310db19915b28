package review

import (
	"context"

	"github.com/klondike/klondike"
)

// This file looks at the hidden cards, so that a program never offers a move that it has said loses.

// Loses reports whether a choice is proved to leave a position that cannot be won.
func Loses(ctx context.Context, s klondike.State, c klondike.Choice, limits klondike.Limits) (bool, error) {
	verdict, err := verdictAfter(ctx, s, c, limits)
	return verdict == klondike.Unwinnable, err
}

func verdictAfter(ctx context.Context, s klondike.State, c klondike.Choice, limits klondike.Limits) (_ klondike.Verdict, err error) {
	for _, m := range c.Moves {
		s, err = s.Apply(m)
		if err != nil {
			return klondike.Unknown, err
		}
	}
	return klondike.Decide(ctx, s, limits)
}

// WayToWin returns the adviser's best choice after which a game can still be won, or nil if it finds none.
// The adviser's list is short, so every line is tried after it.
func WayToWin(ctx context.Context, g *klondike.Game, limits klondike.Limits) (*klondike.Choice, error) {
	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
	if err != nil {
		return nil, err
	}
	for _, l := range g.View().AppendLines(nil) {
		c := klondike.Choice{Purpose: klondike.PurposeBuild, Card: l.Last().Card, Pile: l.Last().To}
		if !c.Card.IsValid() {
			c.Purpose, c.Pile = klondike.PurposeLook, klondike.Stock
		}
		c.Moves, err = g.View().Moves(l)
		if err != nil {
			return nil, err
		}
		choices = append(choices, c)
	}
	// A choice that is hard to decide must not use up the time of the others, so all get a quick look first.
	for _, nodes := range []int64{100_000, limits.Nodes} {
		for _, c := range choices {
			verdict, err := verdictAfter(ctx, g.State(), c, klondike.Limits{Nodes: nodes, Memory: limits.Memory})
			if err != nil {
				return nil, err
			}
			if verdict == klondike.Winnable {
				return &c, nil
			}
		}
	}
	return nil, nil
}

// ChosenByHiddenCards words a choice of WayToWin.
func ChosenByHiddenCards(c klondike.Choice) string {
	return "The move that looks best loses, so the hidden cards chose this one: " + c.String() + "."
}
