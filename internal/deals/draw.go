package deals

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// StatedDraws returns the draw counts that some text names for its deal: on a solver's
// command line, in a title such as "Klondike, draw 3", or by Green Felt's page klondike3.
func StatedDraws(text string) (draws []int) {
	for line := range strings.Lines(strings.ToLower(text)) {
		for i := range len(line) {
			if i > 0 && !isBreak(rune(line[i-1])) {
				continue
			}
			for _, key := range [...]string{"draw", "draw count", "drawcount", "/dc", "-d", "greenfelt.net/klondike"} {
				if rest, found := strings.CutPrefix(line[i:], key); found {
					if n := drawCount(rest); n > 0 && !slices.Contains(draws, n) {
						draws = append(draws, n)
					}
				}
			}
		}
	}
	return draws
}

func isBreak(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// drawCount returns the draw count that text starts with, or 0.
func drawCount(text string) int {
	text = strings.TrimLeft(text, ` :="-`)
	word := text
	if end := strings.IndexFunc(text, isBreak); end >= 0 {
		word = text[:end]
	}
	// In a list of moves, "Draw 2 cards" and "draw 2 times" say nothing of the rules.
	if next := text[len(word):]; strings.HasPrefix(next, " card") || strings.HasPrefix(next, " time") {
		return 0
	}
	if n, err := strconv.Atoi(word); err == nil && n <= stockLen {
		return n
	}
	return slices.Index([]string{"one", "two", "three"}, word) + 1
}
