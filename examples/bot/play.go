package main

import (
	"context"

	"github.com/klondike/klondike"
)

// A strategy returns the moves to play next, or none to give up.
type strategy func(context.Context, klondike.View) ([]klondike.Move, error)

func greedyStrategy(_ context.Context, v klondike.View) ([]klondike.Move, error) {
	if m := greedy(v); m.IsValid() {
		return []klondike.Move{m}, nil
	}
	return nil, nil
}

// byLines returns the strategy of a function that chooses among two or more lines.
func byLines(choose func(klondike.View, []klondike.Line) (klondike.Line, error)) strategy {
	return func(ctx context.Context, v klondike.View) ([]klondike.Move, error) {
		lines := v.AppendLines(nil)
		switch {
		case len(lines) == 0 || ctx.Err() != nil:
			return nil, ctx.Err()
		case len(lines) == 1:
			return v.Moves(lines[0])
		}
		l, err := choose(v, lines)
		if err != nil {
			return nil, err
		}
		return v.Moves(l)
	}
}

func adviser(e klondike.Effort) strategy {
	return func(ctx context.Context, v klondike.View) ([]klondike.Move, error) {
		advice, err := klondike.Advise(ctx, v, e)
		return advice.Moves, err
	}
}

// play plays a game to its end, and returns the last position and the moves.
func play(ctx context.Context, s klondike.State, choose strategy) (klondike.State, []klondike.Move, error) {
	var played []klondike.Move
	// Lines always end, but single moves can go round the stock for ever. A trip takes at
	// most 25 moves, and a strategy that has made two without playing a card never will.
	for idle := 0; idle < 50; {
		moves, err := choose(ctx, s.View())
		if err != nil || len(moves) == 0 {
			return s, played, err
		}
		for _, m := range moves {
			s, err = s.Apply(m)
			if err != nil {
				return s, played, err
			}
			played, idle = append(played, m), idle+1
			if m.Card.IsValid() {
				idle = 0
			}
		}
	}
	return s, played, nil
}
