package klondike

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/klondike/klondike/internal/text"
)

// Command returns the legal move that a player means by a short typed command. It names what
// moves, and then where that goes, each as a card, a rank or a pile. Piles are 1 to 7, w (waste),
// f (foundations, or home) and r (reserve). Between the two may stand "to", "on" or an arrow.
//
//	7h 5      the seven of hearts to column 5
//	7h 8s     the seven of hearts onto the eight of spades
//	q on k    a queen onto a king
//	2 5       whatever fits from column 2 to column 5; likewise 2 to 5, and 2->5
//	2 on 3    either column 2 to column 3, or a two onto a three
//	w home    the waste's top card to its foundation
//	7h        the first move of View.Tap; likewise a rank, or w or a column for its top card
//	d, flip   the move of View.TapStock
//	draw 3    one draw
//
// If a command can be read as two different legal moves, it is refused with [ReasonAmbiguous], and
// both are named. If just one reading gives a legal move, that is the move.
//
// It also takes whatever [ParseMove] does, and the sentence of any [Choice], as its first move.
// If the command is understood but the move is not legal, the error is a [*MoveError].
func (v View) Command(input string) (Move, error) {
	if m, err := ParseMove(input); err == nil {
		return v.check(m)
	}
	readings, err := text.Parse("command", input, readCommand)
	if err != nil {
		return Move{}, err
	}
	moves := slices.DeleteFunc(v.Legal(), func(m Move) bool {
		return !slices.ContainsFunc(readings, func(c command) bool { return v.means(c, m) })
	})
	switch len(moves) {
	case 0:
		return Move{}, v.refuseCommand(readings[0])
	case 1:
		return moves[0], nil
	}
	given := Move{readings[0].what.card, readings[0].what.pile, readings[0].where.pile}
	why := fmt.Sprintf("say which card and where: %s, or %s", moves[0].phrase(), moves[1].phrase())
	return Move{}, refusal(given, ReasonAmbiguous, why)
}

// A command is one reading of what a player has typed.
type command struct {
	what  term
	where term // zero for a tap
}

// A term names a card, a rank or a pile. Its other two fields are zero.
type term struct {
	card Card
	rank Rank
	pile Pile
}

func (t term) names(c Card, p Pile) bool {
	return c != 0 && (c == t.card || c.Rank() == t.rank) || p == t.pile
}

// readCommand returns the readings of a command: with its numbers as columns, and perhaps as ranks.
func readCommand(input string) ([]command, error) {
	words := strings.FieldsFunc(withoutPurpose(strings.ToLower(input)), func(r rune) bool {
		return unicode.IsSpace(r) || strings.ContainsRune(",-=>→⇒", r)
	})
	if isCountedDraw(words) {
		return []command{{term{pile: Stock}, term{pile: Waste}}}, nil
	}
	var asColumns, asRanks []term
	saysOn, before := false, ""
	for i, word := range words {
		switch {
		case isOneOf(word, "move", "play", "put", "bring", "down", "the", "its", "column"):
		case isOneOf(word, "to", "on", "onto") && len(asColumns) == 1 && i < len(words)-1:
			saysOn = saysOn || word != "to"
		default:
			t := readTerm(word)
			if t == (term{}) {
				return nil, fmt.Errorf("%s is not a card, a rank or a pile (1 to 7, w, f or r)", text.Quote(word))
			}
			other := t
			if rank := readRank(word); t.pile.IsColumn() && rank != 0 && before != "column" {
				other = term{rank: rank}
			}
			if before == "the" { // nobody calls a column "the 2"
				t = other
			}
			asColumns, asRanks = append(asColumns, t), append(asRanks, other)
		}
		before = word
	}
	switch {
	case len(asColumns) == 1:
		return []command{{what: asColumns[0]}}, nil
	case len(asColumns) != 2:
		return nil, errors.New("want a card or a pile and where it goes, as in 7h 5, 2 5 or w f, or d to draw")
	case saysOn && !asRanks[0].pile.IsColumn() && !asRanks[1].pile.IsColumn():
		return []command{{asColumns[0], asColumns[1]}, {asRanks[0], asRanks[1]}}, nil
	}
	return []command{{asColumns[0], asColumns[1]}}, nil
}

// withoutPurpose cuts the sentence of a Choice after its first move. It leaves "7h, to 5" whole.
func withoutPurpose(sentence string) string {
	clause := sentence
	if end := strings.IndexAny(sentence, ",;"); end >= 0 {
		clause = sentence[:end]
	}
	words := strings.Fields(clause)
	switch n := len(words); {
	case n > 0 && words[0] == "draw" && (n == 1 || words[1] == "until"):
		return "draw"
	case n == 1 && words[0] == "redeal":
		return "waste to stock"
	case n > 3 && words[n-3] == "to" && isOneOf(words[n-2], "column", "its"):
		sentence = clause
	}
	return strings.TrimSuffix(sentence, ".")
}

// isCountedDraw reports whether some words are such as "draw 3" or "turn three cards".
func isCountedDraw(words []string) bool {
	if len(words) == 3 && isOneOf(words[2], "card", "cards") {
		words = words[:2]
	}
	// With another number, "flip 5" is more likely to be about column 5.
	return len(words) == 2 && (words[0] == "draw" && strings.Trim(words[1], "0123456789") == "" ||
		isOneOf(words[0], "draw", "flip", "turn", "deal") && isOneOf(words[1], "a", "1", "one", "3", "three"))
}

// readTerm returns what a word names, or the zero term. A number up to 7 is a column.
func readTerm(word string) term {
	switch word {
	case "d", "s", "draw", "flip", "turn", "deal", "stock":
		return term{pile: Stock}
	case "waste":
		return term{pile: Waste}
	case "reserve":
		return term{pile: Reserve}
	case "foundation", "foundations", "home", "up":
		return term{pile: Foundations}
	}
	if c, err := readCard(word); err == nil {
		return term{card: c}
	}
	if p, err := readPile(word); err == nil {
		return term{pile: p}
	}
	return term{rank: readRank(word)}
}

// readRank returns the rank that a word names, or zero.
func readRank(word string) Rank {
	if isOneOf(word, "ace", "jack", "queen", "king") {
		word = word[:1]
	}
	if c, err := readCard(word + "c"); err == nil {
		return c.Rank()
	}
	return 0
}

func isOneOf(word string, list ...string) bool { return slices.Contains(list, word) }

// means reports whether a legal move is one that a command could mean.
func (v View) means(c command, m Move) bool {
	if c.where == (term{}) {
		tapped, _ := v.tapTerm(c.what, m.Card) // zero if there is none
		return tapped == m
	}
	onto := v.Top(m.To)
	if m.To == Foundations {
		onto = v.FoundationTop(m.Card.Suit())
	}
	if m.turnsStock() {
		onto = 0
	}
	return c.what.names(m.Card, m.From) && c.where.names(onto, m.To)
}

// tapTerm returns the move of a tap on what a term names. For a rank, it taps the candidate if that has the rank.
func (v View) tapTerm(t term, candidate Card) (Move, error) {
	switch {
	case t.pile == Stock:
		return v.TapStock()
	case t.pile == Foundations, t.pile == Reserve:
		return Move{}, refusal(Move{From: t.pile}, ReasonAmbiguous, "say which card of "+t.pile.phrase())
	case t.pile != 0:
		t.card = v.Top(t.pile)
	case t.rank != 0 && t.rank == candidate.Rank():
		t.card = candidate
	}
	moves, err := v.Tap(t.card)
	if err != nil {
		return Move{}, err
	}
	return moves[0], nil
}

// refuseCommand explains a command that means no legal move.
func (v View) refuseCommand(c command) error {
	m := Move{c.what.card, c.what.pile, c.where.pile}
	if err := v.checkInPlay(m); err != nil {
		return err
	}
	switch {
	case c.what.rank != 0:
		return refusal(m, ReasonNoFit, fmt.Sprintf("no %v can move that way", c.what.rank))
	case c.where.rank != 0:
		return refusal(m, ReasonNoFit, fmt.Sprintf("no %v can take that card", c.where.rank))
	case c.where == term{}:
		_, err := v.tapTerm(c.what, 0)
		return err
	}
	if target := c.where.card; target != 0 {
		at, err := v.locate(target, 0)
		if err != nil {
			return err
		}
		m.To = at.From
		if m.To.IsColumn() && v.Top(m.To) != target {
			return refusal(m, ReasonCovered, target.phrase()+" is covered")
		}
		// The move to the target's pile may be legal, but end on another card.
		toPile := command{c.what, term{pile: m.To}}
		if slices.ContainsFunc(v.Legal(), func(m Move) bool { return v.means(toPile, m) }) {
			return refusal(m, ReasonNoFit, "that card cannot go on "+target.phrase())
		}
	}
	if m.Card != 0 {
		_, err := v.Drag(m.Card, m.To)
		return err
	}
	return v.refuseBetween(m)
}

// refuseBetween explains why no card can go from one pile to another.
func (v View) refuseBetween(m Move) error {
	if m.IsValid() {
		return v.refuse(m)
	}
	if err := v.checkHasPile(m); err != nil {
		return err
	}
	// With one card to choose from, its own refusal says more.
	from, to := m.From, m.To
	several := from == Reserve || from == Foundations && !v.s.rules.locked() ||
		from.IsColumn() && to.IsColumn() && from != to && v.s.places.under(v.Top(from), from) != 0
	switch {
	case v.Len(from) == 0 || from == Stock:
		return refusal(m, ReasonNotThere, "there is no face-up card in "+from.phrase())
	case several:
		return refusal(m, ReasonNoFit, fmt.Sprintf("no card from %s can go to %s", from.phrase(), to.phrase()))
	}
	return v.refuse(Move{v.Top(from), from, to})
}
