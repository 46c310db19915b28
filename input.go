package klondike

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"github.com/klondike/klondike/internal/text"
)

// Tap returns the legal moves of one card, most useful first, for tap-to-move:
// the move to its foundation, then moves to columns from left to right. Columns
// are taken in a circle, starting after the card's own, so that repeated taps
// visit each of them.
//
// If the card cannot move, Tap returns a [*MoveError] that says why.
func (v View) Tap(c Card) ([]Move, error) {
	moves := slices.DeleteFunc(v.Legal(), func(m Move) bool { return m.Card != c || c == 0 })
	if len(moves) == 0 {
		m, err := v.locate(c, 0)
		if err == nil {
			err = v.checkPickUp(m)
		}
		if err == nil {
			err = refusal(m, ReasonNoFit, c.phrase()+" has nowhere to go")
		}
		return nil, err
	}
	distance := func(m Move) int {
		switch {
		case m.To == Foundations:
			return 0
		case m.From.IsColumn() && m.To < m.From:
			return int(m.To) + numColumns
		}
		return int(m.To)
	}
	slices.SortFunc(moves, func(a, b Move) int { return distance(a) - distance(b) })
	return moves, nil
}

// TapStock returns the move that a tap on the stock makes: a draw, or a redeal
// if the stock is empty. If neither is legal, it returns a [*MoveError].
func (v View) TapStock() (Move, error) {
	if v.Len(Stock) == 0 && v.Len(Waste) > 0 {
		return v.check(redeal())
	}
	return v.check(draw())
}

// Drag returns the legal move that drops c, with any cards on it, onto a pile.
// If there is none, it returns a [*MoveError] that says why.
func (v View) Drag(c Card, to Pile) (Move, error) {
	m, err := v.locate(c, to)
	if err != nil {
		return Move{}, err
	}
	return v.check(m)
}

// locate makes a move of c from wherever it lies face up.
func (v View) locate(c Card, to Pile) (Move, error) {
	m := Move{Card: c, To: to}
	if err := v.checkInPlay(m); err != nil {
		return m, err
	}
	from, i := v.Find(c)
	switch {
	case !c.IsValid():
		return m, refusal(m, ReasonNotThere, "there is no face-up card there")
	case from == 0 || i < v.FaceDown(from):
		return m, refusal(m, ReasonNotThere, c.phrase()+" is not face up")
	}
	return Move{c, from, to}, nil
}

// check returns m if it is legal.
func (v View) check(m Move) (Move, error) {
	if !v.s.allows(m) {
		return Move{}, v.refuse(m)
	}
	return m, nil
}

// Command returns the legal move that a player means by a short typed command.
// Piles are 1 to 7, w (waste), f (foundations) and r (reserve):
//
//	7h 5     the seven of hearts to column 5
//	7h 8s    the seven of hearts onto the eight of spades
//	2 5      whatever fits from column 2 to column 5
//	w f      the waste's top card to its foundation
//	7h       the first move of [View.Tap]; likewise w, or a column, for its top card
//	d        the move of [View.TapStock]
//
// It takes the words of a hint too, as in "5c to 3", "5c on 6h" and "play the 10♥ to
// its foundation", and whatever [ParseMove] does. If the command is understood but the
// move is not legal, the error is a [*MoveError].
func (v View) Command(input string) (Move, error) {
	if m, err := ParseMove(input); err == nil {
		return v.check(m)
	}
	words, err := text.Parse("command", input, readCommand)
	if err != nil {
		return Move{}, err
	}
	what := words[0]
	if len(words) == 1 {
		return v.commandTap(what)
	}
	to := words[1].pile
	if target := words[1].card; target != 0 {
		m, err := v.locate(target, 0)
		if err != nil {
			return Move{}, err
		}
		to = m.From
		if to.IsColumn() && v.Top(to) != target {
			return Move{}, refusal(Move{Card: what.card, To: to}, ReasonCovered, target.phrase()+" is covered")
		}
	}
	if what.card != 0 {
		return v.Drag(what.card, to)
	}
	return v.between(what.pile, to)
}

// A commandWord names a card or a pile.
type commandWord struct {
	card Card
	pile Pile
}

func readCommand(input string) ([]commandWord, error) {
	fields := strings.FieldsFunc(strings.TrimSuffix(input, "."), func(r rune) bool { return unicode.IsSpace(r) || r == '-' || r == ',' })
	fields = slices.DeleteFunc(fields, func(f string) bool { return isOneOf(f, "move", "play", "bring", "down", "the", "its", "column") })
	if len(fields) == 3 && isOneOf(fields[1], "to", "on", "onto") {
		fields = slices.Delete(fields, 1, 2)
	}
	if len(fields) < 1 || len(fields) > 2 {
		return nil, errors.New("want a card or a pile and where it goes, as in 7h 5, 2 5 or w f, or d to draw")
	}
	words := make([]commandWord, len(fields))
	for i, field := range fields {
		if c, err := readCard(field); err == nil && c != 0 {
			words[i].card = c
		} else if words[i].pile = commandPile(field); words[i].pile == 0 {
			return nil, fmt.Errorf("%s is neither a card nor a pile (1 to 7, w, f or r)", text.Quote(field))
		}
	}
	return words, nil
}

// commandPile returns the pile that a word names, or zero.
func commandPile(word string) Pile {
	switch strings.ToLower(word) {
	case "d", "s", "draw", "stock":
		return Stock
	case "waste":
		return Waste
	case "reserve":
		return Reserve
	case "foundation", "foundations":
		return Foundations
	}
	p, _ := readPile(word)
	return p
}

func isOneOf(word string, list ...string) bool { return slices.Contains(list, strings.ToLower(word)) }

func (v View) commandTap(w commandWord) (Move, error) {
	switch w.pile {
	case Stock:
		return v.TapStock()
	case Foundations, Reserve:
		return Move{}, refusal(Move{From: w.pile}, ReasonAmbiguous, "say which card of "+w.pile.phrase())
	case 0:
	default:
		w.card = v.Top(w.pile)
	}
	moves, err := v.Tap(w.card)
	if err != nil {
		return Move{}, err
	}
	return moves[0], nil
}

// between returns the one legal move from one pile to another.
func (v View) between(from, to Pile) (Move, error) {
	moves := slices.DeleteFunc(v.Legal(), func(m Move) bool { return m.From != from || m.To != to })
	m := Move{From: from, To: to}
	switch {
	case len(moves) == 1:
		return moves[0], nil
	case len(moves) > 1:
		return Move{}, refusal(m, ReasonAmbiguous, fmt.Sprintf("say which card: %v or %v", moves[0].Card.phrase(), moves[1].Card.phrase()))
	case m.IsValid():
		return v.check(m)
	}
	if err := v.checkInPlay(m); err != nil {
		return Move{}, err
	}
	if err := v.checkHasPile(m); err != nil {
		return Move{}, err
	}
	// With one card to choose from, its own refusal says more.
	several := from == Reserve || from == Foundations && !v.s.rules.locked() ||
		from.IsColumn() && to.IsColumn() && from != to && v.s.places.under(v.Top(from), from) != 0
	switch {
	case v.Len(from) == 0 || from == Stock:
		return Move{}, refusal(m, ReasonNotThere, "there is no face-up card in "+from.phrase())
	case several:
		return Move{}, refusal(m, ReasonNoFit, fmt.Sprintf("no card from %s can go to %s", from.phrase(), to.phrase()))
	}
	return v.check(Move{v.Top(from), from, to})
}
