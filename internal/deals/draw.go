package deals

import (
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// This file finds the draw count that a text states for its deal.
//
// A solver's flag, such as /DC 3, states any count, wherever it is. Elsewhere a count is stated by
// "draw" or "turn" and then the whole word 1, 3, one or three, before the deal or on one of its
// own lines. Other numbers are dates or moves, and so is "draw 3" in a list that follows the deal.

// A Statement is some words that state a draw count.
type Statement struct {
	Words string
	Draw  int
}

// Statements returns the statements of the surest kind in the text that b was read from: flags, or else
// "draw", or else "turn". So the heading "Turn 1" does not contradict a title that says "draw 3".
func (b *Board) Statements() []Statement {
	r := b.source
	all := strings.Split(r.text, "\n")
	near := slices.Clone(all)
	for _, l := range r.lines {
		if l.at > r.boards[0].line && !l.taken && !l.isData() {
			near[l.at-1] = ""
		}
	}
	if flags := find(all, anyCount, "/dc", "/draw", "-d", "-dc", "-draw", "greenfelt.net/klondike"); flags != nil {
		return flags
	}
	if draws := find(near, oneOrThree, "draw"); draws != nil {
		return draws
	}
	return find(near, oneOrThree, "turn")
}

// find returns each place where a key starts a word, and is followed by a word that count accepts.
func find(lines []string, count func(word string) int, keys ...string) (found []Statement) {
	for _, line := range lines {
		for i := range line {
			if before, _ := utf8.DecodeLastRuneInString(line[:i]); inWord(before) {
				continue
			}
			for _, key := range keys {
				rest, ok := cutFold(line[i:], key)
				if !ok {
					continue
				}
				rest, _ = cutFold(strings.TrimLeft(rest, joiners), "count")
				word, after := cutWord(strings.TrimLeft(rest, joiners))
				if n := count(strings.ToLower(word)); n > 0 {
					found = append(found, Statement{line[i : len(line)-len(after)], n})
				}
			}
		}
	}
	return found
}

// joiners may stand between a key and its count, as in "**Draw:** 3" and "draw_count=3".
const joiners = " \t:=-_*\"'([|,;>"

func cutFold(text, prefix string) (rest string, found bool) {
	if len(text) < len(prefix) || !strings.EqualFold(text[:len(prefix)], prefix) {
		return text, false
	}
	return text[len(prefix):], true
}

// cutWord returns the word that text starts with. That is no word if it is the start of a number such as 3/12/2026 or 1.5.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, inWord)
	if len(rest) > 1 && strings.Contains("./:-", rest[:1]) {
		const longestPart = len("2026") // the digits of a deal may follow a count
		if digits := len(rest) - 1 - len(strings.TrimLeft(rest[1:], "0123456789")); digits > 0 && digits <= longestPart {
			return "", text
		}
	}
	return text[:len(text)-len(rest)], rest
}

func oneOrThree(word string) int {
	if n := anyCount(word); (n == 1 || n == 3) && word[0] != '0' {
		return n
	}
	return 0
}

func anyCount(word string) int {
	if n, err := strconv.Atoi(word); err == nil && n <= stockLen {
		return n
	}
	return slices.Index([]string{"one", "two", "three"}, word) + 1
}
