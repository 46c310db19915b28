package main

import (
	"math/rand/v2"
	"slices"

	"github.com/klondike/klondike"
)

// samplesPerChoice is how often the hidden cards are imagined. The time is in proportion.
const samplesPerChoice = 50

// byPlayouts returns the line after which random games get the most cards home. It plays
// on samples of the view, so it never sees a hidden card.
func byPlayouts(v klondike.View, lines []klondike.Line) (klondike.Line, error) {
	// A fixed seed makes the choice depend on the view alone.
	rng, home := rand.New(rand.NewPCG(1, 2)), make([]int, len(lines))
	for range samplesPerChoice {
		// Every line gets the same sample, which cancels most of the luck.
		sample := v.Sample(rng)
		for i, l := range lines {
			end, err := playOut(sample, l, rng)
			if err != nil {
				return klondike.Line{}, err
			}
			home[i] += end.Len(klondike.Foundations)
		}
	}
	return lines[slices.Index(home, slices.Max(home))], nil
}

// playOut plays a line, and then random ones to the end of the game.
func playOut(s klondike.State, l klondike.Line, rng *rand.Rand) (end klondike.State, err error) {
	for lines := make([]klondike.Line, 0, 32); ; l = lines[rng.IntN(len(lines))] {
		s, err = s.ApplyLine(l)
		if lines = s.AppendLines(lines[:0]); err != nil || len(lines) == 0 {
			return s, err
		}
	}
}
