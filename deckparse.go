package klondike

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

// ParseDeck reads a deal in any [DeckFormat], and returns the deck from which
// [DealDeck] lays it out.
//
// It takes a deal as people save and paste it: in UTF-8 or UTF-16, with any line
// endings, after a title, among blank and comment lines, wrapped, with commas,
// in either case, and with 10 or T. It refuses a short deal, a repeated card, a
// game in progress, and text that could be read in more than one way.
func ParseDeck(input string) (Deck, error) { return text.Parse("deal", input, readDeck) }

func readDeck(input string) (Deck, error) {
	lines := contentLines(input)
	starts := func(prefix string) int {
		return slices.IndexFunc(lines, func(l line) bool { return strings.HasPrefix(strings.ToLower(l.input), prefix) })
	}
	if strings.Contains(strings.ToLower(input), `"tableau piles"`) && starts("{") >= 0 {
		return readSolvitaire(lines, starts("{"))
	}
	if starts("talon") >= 0 {
		return readPySol(lines)
	}
	if _, err := ParseState(input); err == nil {
		return Deck{}, errors.New("this is a position, perhaps of a game in progress, and not a deal; ParseState reads it")
	}
	cardLines, _ := withoutTitle(lines, line.isCards)
	if digitLines, _ := withoutTitle(lines, line.isDigits); cardLines == nil && digitLines != nil {
		return readDigits(lines)
	}
	return readCardList(lines)
}

// A line is a line of a deal that has something in it.
type line struct {
	number int
	input  string
}

// contentLines drops blank lines, comments, and the marks of quoting and code
// blocks that forums add.
func contentLines(input string) (lines []line) {
	for i, input := range strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(input), "\n") {
		input = strings.TrimSpace(strings.TrimLeft(input, "> \t"))
		for _, mark := range []string{"#", "//", ";", "```"} {
			if strings.HasPrefix(input, mark) {
				input = ""
			}
		}
		// After a deal, but not inside a JSON string, a comment may end the line.
		for _, mark := range []string{" #", "\t#", " //", "\t//"} {
			if before, _, ok := strings.Cut(input, mark); ok && strings.Count(before, `"`)%2 == 0 {
				input = before
			}
		}
		if strings.TrimFunc(input, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",-=\x00\x1a", r) }) != "" {
			lines = append(lines, line{i + 1, input})
		}
	}
	return lines
}

func (l line) fault(err error) error { return fmt.Errorf("line %d: %w", l.number, err) }

// words splits a line at anything that people put between cards.
func (l line) words() []string {
	return strings.FieldsFunc(l.input, func(r rune) bool { return unicode.IsSpace(r) || strings.ContainsRune(",;\"'`[]", r) })
}

func (l line) cards() (pile []Card, err error) {
	for _, word := range l.words() {
		more, err := readCards(word)
		if err == nil && slices.Contains(more, 0) {
			err = errors.New("a deal has no unknown cards")
		}
		if err != nil {
			return nil, l.fault(err)
		}
		pile = append(pile, more...)
	}
	return pile, nil
}

func (l line) isCards() bool {
	pile, _ := l.cards()
	return len(pile) > 0
}

func (l line) digits() string { return strings.Join(l.words(), "") }

func (l line) isDigits() bool {
	return l.digits() != "" && strings.Trim(l.digits(), "0123456789") == ""
}

// withoutTitle drops the lines before the first that isData, and a label such
// as "Deal:" in front of it. The note explains a deal that then comes up short.
func withoutTitle(lines []line, isData func(line) bool) (data []line, note string) {
	for i, l := range lines {
		// A short rest is part of the title, as in "Seed: 42".
		if _, rest, ok := strings.Cut(l.input, ":"); ok && len(rest) >= 30 {
			l.input = rest
		}
		if isData(l) {
			return append([]line{l}, lines[i+1:]...), note
		}
		note = fmt.Sprintf(" (line %d, %s, was taken for a title)", l.number, text.Quote(lines[i].input))
	}
	return nil, note
}

func readCardList(lines []line) (Deck, error) {
	data, note := withoutTitle(lines, line.isCards)
	if data == nil {
		return Deck{}, noDealIn(lines)
	}
	var pile []Card
	var count cards.Census
	var shape []int
	for _, l := range data {
		more, err := l.cards()
		if err != nil {
			return Deck{}, err
		}
		for _, c := range more {
			pile = append(pile, c)
			count.Add(c.bits(), fmt.Sprintf("as card %d", len(pile)))
		}
		shape = append(shape, len(more))
	}
	for _, tableau := range [][]int{{1, 2, 3, 4, 5, 6, 7}, {7, 6, 5, 4, 3, 2, 1}} {
		if n := len(shape); n > 7 && (slices.Equal(shape[:7], tableau) || slices.Equal(shape[n-7:], tableau)) {
			return Deck{}, errors.New("the lines look like a tableau and a stock, not a deck; a PySol deal needs its Talon: label")
		}
	}
	if err := count.Check(); err != nil {
		return Deck{}, fmt.Errorf("there are %d cards%s: %w", len(pile), note, err)
	}
	return Deck(pile), nil
}

// noDealIn returns the error for lines of which none is part of a deal. The
// longest is the likeliest to be one with a slip in it.
func noDealIn(lines []line) error {
	const want = "want 52 cards, 156 digits, a PySol deal with its Talon: line, or Solvitaire's JSON"
	if len(lines) > 0 {
		if _, err := slices.MaxFunc(lines, func(a, b line) int { return len(a.input) - len(b.input) }).cards(); err != nil {
			return fmt.Errorf("%s; %w", want, err)
		}
	}
	return errors.New(want)
}

func readDigits(lines []line) (d Deck, err error) {
	data, note := withoutTitle(lines, line.isDigits)
	var digits string
	for _, l := range data {
		if !l.isDigits() {
			return d, l.fault(fmt.Errorf("want only digits, got %s", text.Quote(l.input)))
		}
		digits += l.digits()
	}
	if len(digits) != 3*len(d) {
		return d, fmt.Errorf("there are %d digits, want 156%s", len(digits), note)
	}
	var count cards.Census
	for i, at := range digitOrder() {
		code := digits[3*i : 3*i+3]
		n, _ := strconv.Atoi(code)
		if rank, suit := n/10, n%10; rank >= 1 && rank <= 13 && suit >= 1 && suit <= 4 {
			d[at] = NewCard(Rank(rank), Clubs+Suit(strings.IndexByte(cards.SuitLetters, digitSuits[suit-1])))
			count.Add(d[at].bits(), fmt.Sprintf("as card %d", i+1))
		} else {
			return d, fmt.Errorf("card %d is %s: want a rank from 01 to 13 and a suit from 1 to 4", i+1, code)
		}
	}
	return d, count.Check()
}
