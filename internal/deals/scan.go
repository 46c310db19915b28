package deals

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

// The scanner takes each line apart, and knows no format. It decides only what a
// line is: cards, digits, a pile's label, or prose such as a title. What it cannot
// be sure of it keeps: the marks and gaps around the cards, by which the formats
// tell a deck from piles, and an error for cards with something else among them.
// So a damaged line is refused, where passing over it might give another deal.

// A line is one line of the text that is not blank, taken apart.
type line struct {
	at         int    // its number, from 1
	raw        string // without the marks of a quotation
	text       string // and without its comment
	comment    string
	afterBlank bool
	below      blanks

	label  string // in lower case: what stands before the last colon that precedes the data
	pile   pileKind
	number int // of a pile that has one

	cards  []mention
	arrow  int    // how many cards stand before "==>", or -1
	digits string // if it has numbers and nothing else
	tail   gap    // what follows the last card
	hidden bool   // it has ## or ?? in place of cards
	err    error  // why its cards cannot be trusted
	taken  bool   // by a format, or as a title
}

// blanks are the blank lines between two others.
type blanks struct {
	lines  int
	padded bool // whether one is a diagram's whole row of spaces
}

func (l *line) fault(err error) error { return fmt.Errorf("line %d: %w", l.at, err) }

// isData reports whether l is a pile or holds cards, and is still to be read.
func (l *line) isData() bool {
	return !l.taken && (len(l.cards) > 0 || l.pile != noPile || l.err != nil)
}

// count returns how many cards l accounts for.
func (l *line) count() int {
	if l.pile != foundationsPile {
		return len(l.cards)
	}
	var home cards.Set
	for _, m := range l.cards {
		home |= m.card.Set() | m.card.Below()
	}
	return home.Len()
}

// A pileKind is what a line's label says that it is.
type pileKind uint8

const (
	noPile pileKind = iota
	talonPile
	wastePile
	foundationsPile
	columnPile   // a bare colon, or "column 3"
	numberedPile // a bare number
)

// A gap is the kinds of separator that stand between two cards.
type gap uint16

const (
	space gap = 1 << iota
	wideSpace
	comma
	semicolon
	bracket
	bar // or a slash
	quote
	otherSign
	newLine
	blankLine // or a comment
)

func gapOf(r rune) gap {
	switch r {
	case ',':
		return comma
	case ';':
		return semicolon
	case '[', ']', '(', ')', '{', '}':
		return bracket
	case '|', '/':
		return bar
	case '"', '\'':
		return quote
	case '\t':
		return space | wideSpace
	case ' ':
		return space
	}
	return otherSign
}

func scan(input string) (lines []*line) {
	blank := false
	for i, raw := range strings.Split(strings.TrimSuffix(input, "\n"), "\n") {
		l := &line{at: i + 1, raw: unquote(raw), afterBlank: blank, arrow: -1}
		l.text, l.comment = text.CutComment(l.raw)
		blank = strings.TrimSpace(l.raw) == ""
		if !blank {
			l.read()
			lines = append(lines, l)
		} else if len(lines) > 0 {
			below := &lines[len(lines)-1].below
			below.lines++
			below.padded = below.padded || len(l.raw) >= rowWidth
		}
	}
	return lines
}

// unquote drops the marks that mail and forums put before a quoted line.
func unquote(raw string) string {
	for {
		rest, quoted := strings.CutPrefix(strings.TrimLeft(raw, " \t"), ">")
		if !quoted {
			return raw
		}
		raw = strings.TrimPrefix(rest, " ")
	}
}

// inWord reports whether r is a letter, a digit, a suit's sign, or a selector that may follow a sign.
func inWord(r rune) bool {
	return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("♣♧♠♤♥♡♦♢\uFE0E\uFE0F", r)
}

// A token is a run of letters, digits and suit signs.
type token struct {
	text  string
	cards []cards.Card // if that is what it is
	mention
}

// tokenize splits text, and returns the gap after the last token too.
func tokenize(text string) (tokens []token, tail gap) {
	runes := []rune(text)
	var next mention
	inAngles := false
	for i := 0; i < len(runes); i++ {
		r := runes[i]
		if !inWord(r) {
			if r == ' ' && i > 0 && runes[i-1] == ' ' {
				next.gap |= wideSpace
			}
			next.gap |= gapOf(r)
			next.down, next.up = r == '-', r == '+'
			inAngles = r == '<' || inAngles && (r == ' ' || gapOf(r) == quote)
			continue
		}
		end := i
		for end < len(runes) && inWord(runes[end]) {
			end++
		}
		t := token{text: string(runes[i:end]), mention: next}
		t.cards, _ = cards.ParseAll(t.text)
		t.at, t.down = i, t.down || inAngles
		tokens = append(tokens, t)
		i, next, inAngles = end-1, mention{}, false
	}
	return tokens, next.gap
}

func isNumber(word string) bool { return word != "" && strings.Trim(word, "0123456789") == "" }

// A line with fewer cards or digits than these may be prose that happens to have some.
const (
	fewCards  = 3
	fewDigits = 25
)

// weigh counts the cards of some tokens, the digits of their numbers, and their
// words. A short word that could be a card with a slip in it is none of those.
func weigh(tokens []token) (cardCount, digits, words int) {
	for _, t := range tokens {
		upper := strings.ToUpper(t.text)
		switch {
		case t.cards != nil:
			cardCount += len(t.cards)
		case isNumber(t.text):
			digits += len(t.text)
		case len(upper) > 3 || !strings.ContainsAny(upper, "0123456789") && len(upper) > 1 && upper != t.text:
			words++
		}
	}
	return cardCount, digits, words
}

// isProse reports whether some tokens could not be part of a deal, though some
// look like cards: a sentence with "as" in it, or a solver's list of moves.
func isProse(tokens []token) bool {
	cardCount, _, words := weigh(tokens)
	var distinct cards.Set
	others := 0
	for _, t := range tokens {
		for _, c := range t.cards {
			distinct |= c.Set()
		}
		if t.cards == nil && !isNumber(t.text) {
			others++
		}
	}
	isSentence := cardCount <= words && cardCount < suitLen
	isListOfMoves := others >= max(cardCount, suitLen) && distinct.Len() <= stockLen
	return isSentence || isListOfMoves
}

// read fills in what l's text holds.
func (l *line) read() {
	body, labelled := l.text, false
	for {
		label, rest, found := strings.Cut(body, ":")
		if !found {
			break
		}
		tokens, _ := tokenize(label)
		if n, digits, words := weigh(tokens); n >= fewCards || n > 0 && words == 0 || digits >= fewDigits {
			break
		}
		l.label, body, labelled = strings.ToLower(strings.Trim(label, " \t\"'*[")), rest, true
	}
	tokens, tail := tokenize(body)
	l.digits = argumentDigits(tokens)
	if l.digits != "" {
		return
	}
	cardCount, digits, _ := weigh(tokens)
	// Words in front of plenty of data are a label, even without a colon.
	if first := slices.IndexFunc(tokens, func(t token) bool { return t.cards != nil || len(t.text) >= fewDigits && isNumber(t.text) }); first > 0 && !labelled {
		if _, _, words := weigh(tokens[:first]); words > 0 && cardCount+digits/3 >= suitLen {
			l.label, labelled = strings.ToLower(strings.TrimSpace(string([]rune(body)[:tokens[first].at]))), true
			tokens = tokens[first:]
		}
	}
	l.tail, l.hidden = tail, hasHiddenCards(l.raw)
	if labelled {
		l.pile, l.number = pileOf(l.label)
	}
	if before, _, found := strings.Cut(body, "==>"); found {
		tokens, _ := tokenize(before)
		l.arrow, _, _ = weigh(tokens)
	}
	switch {
	case l.label == "moves": // a solver's answer, in which some moves look like cards
	case l.pile == foundationsPile:
		l.readFoundations(tokens)
	default:
		l.readTokens(tokens, labelled)
	}
}

// argumentDigits returns the digits of a deal that stand whole among other words,
// as on a solver's command line, if the rest could not be a second deal.
func argumentDigits(tokens []token) string {
	deal := slices.IndexFunc(tokens, func(t token) bool { return len(t.text) == digitsLen && isNumber(t.text) })
	hasWord := slices.ContainsFunc(tokens, func(t token) bool { return t.cards == nil && !isNumber(t.text) })
	cardCount, digits, _ := weigh(tokens)
	if deal < 0 || !hasWord || cardCount > stockLen || digits-digitsLen >= 2*fewDigits {
		return ""
	}
	return tokens[deal].text
}

func (l *line) readTokens(tokens []token, labelled bool) {
	if l.pile != noPile && len(tokens) == 1 && meansEmpty(tokens[0].text) {
		return
	}
	cardCount, digits, _ := weigh(tokens)
	stranger := slices.IndexFunc(tokens, func(t token) bool { return t.cards == nil })
	switch allNumbers := !slices.ContainsFunc(tokens, func(t token) bool { return !isNumber(t.text) }); {
	case allNumbers && digits > 0 && l.pile != talonPile && l.pile != wastePile:
		l.pile = noPile
		for _, t := range tokens {
			l.digits += t.text
		}
		return
	case slices.ContainsFunc(tokens, func(t token) bool { return len(t.text) > 2*fewDigits && t.cards == nil }), digits > 3*fewDigits:
		l.err = errors.New("a deal's digits or cards have something else among them")
		return
	case stranger >= 0 && isProse(tokens) && l.pile != talonPile && l.pile != wastePile,
		labelled && l.pile == noPile && cardCount < fewCards && !namesPile(l.label):
		l.pile = noPile
		return
	case stranger >= 0:
		_, l.err = cards.ParseAll(tokens[stranger].text)
		l.err = fmt.Errorf("%.40q is not a card: %w", tokens[stranger].text, l.err)
	}
	for _, t := range tokens {
		for _, c := range t.cards {
			t.card = c
			l.cards = append(l.cards, t.mention)
			t.mention = mention{at: t.at + 2}
		}
	}
}

// readFoundations reads cards, or PySol's "H-5 C-0".
func (l *line) readFoundations(tokens []token) {
	for i := 0; i < len(tokens); i++ {
		t := tokens[i]
		if len(t.text) == 1 && i+1 < len(tokens) && tokens[i+1].down {
			i++
			if tokens[i].text == "0" {
				continue
			}
			t.text = tokens[i].text + t.text
			t.cards, _ = cards.ParseAll(t.text)
		}
		if t.cards == nil && !meansEmpty(t.text) {
			l.err = fmt.Errorf("%.40q is not a foundation: want a card, or a suit and a rank as in H-5", t.text)
		}
		for _, c := range t.cards {
			l.cards = append(l.cards, mention{card: c})
		}
	}
}

func meansEmpty(word string) bool {
	return slices.Contains([]string{"empty", "none", "nothing", "nil", "null", "0"}, strings.ToLower(word))
}

func pileOf(label string) (kind pileKind, number int) {
	words := strings.Fields(label)
	if len(words) == 0 {
		return columnPile, 0
	}
	switch words[len(words)-1] {
	case "talon":
		return talonPile, 0
	case "waste":
		return wastePile, 0
	case "foundations", "foundation":
		return foundationsPile, 0
	}
	name := strings.TrimRight(label, "0123456789")
	number, err := strconv.Atoi(label[len(name):])
	name = strings.TrimSpace(name)
	switch {
	case err != nil || number > 12:
	case name == "":
		return numberedPile, number
	case slices.Contains([]string{"column", "col", "pile", "tableau", "stack", "c", "t"}, name):
		return columnPile, number
	}
	return noPile, 0
}

// hasHiddenCards reports whether a line has cards that are written ## or ??, and no prose.
func hasHiddenCards(raw string) bool {
	marks := strings.Count(raw, "##") + strings.Count(raw, "??")
	if marks == 0 {
		return false
	}
	tokens, _ := tokenize(raw[strings.LastIndex(raw, ":")+1:])
	cardCount, _, words := weigh(tokens)
	return words == 0 && cardCount > 0
}
