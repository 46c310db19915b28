package klondike

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/deals"
	"github.com/klondike/klondike/internal/text"
)

// String returns the text of s, which shows every card, hidden or not. [ParseState]
// describes it. The zero State is "invalid State".
func (s State) String() string { return text.Or(s, "invalid State") }

// AppendText appends the text of s to b. The zero State has the empty text.
// The error is always nil.
func (s State) AppendText(b []byte) ([]byte, error) {
	if !s.IsValid() {
		return b, nil
	}
	b, err := s.Variant().AppendText(b)
	var room Deck
	separator := byte(' ')
	for p := Column1; p <= Column7; p++ {
		column, down := s.appendPile(room[:0], p), s.FaceDown(p)
		b, separator = append(b, separator), '/'
		if down > 0 {
			b = append(appendCards(b, column[:down]...), ':')
		}
		b = appendPileText(b, column[down:])
	}
	b = appendPileText(append(b, ' '), s.appendPile(room[:0], s.rules.stockPile()))
	b = appendPileText(append(b, ' '), s.appendPile(room[:0], Waste))
	tops := room[:0]
	for suit := Clubs; suit <= Diamonds; suit++ {
		if c := s.FoundationTop(suit); c != 0 {
			tops = append(tops, c)
		}
	}
	b = appendPileText(append(b, ' '), tops)
	return strconv.AppendInt(append(b, ' '), int64(s.redeals), 10), err
}

func appendPileText(b []byte, pile []Card) []byte {
	if len(pile) == 0 {
		return append(b, '-')
	}
	return appendCards(b, pile...)
}

// MarshalText returns the text of s, as [State.AppendText] does.
func (s State) MarshalText() ([]byte, error) { return s.AppendText(nil) }

// UnmarshalText sets s to the result of [ParseState], or to the zero State if
// input is empty.
func (s *State) UnmarshalText(input []byte) error {
	return text.Unmarshal(s, input, text.OrZero(ParseState))
}

// MarshalBinary returns the text of s, for [encoding/gob].
func (s State) MarshalBinary() ([]byte, error) { return s.MarshalText() }

// UnmarshalBinary is [State.UnmarshalText], for [encoding/gob].
func (s *State) UnmarshalBinary(data []byte) error { return s.UnmarshalText(data) }

// ParseState reads a position in the form that [State.String] gives, such as
//
//	draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0
//
// Spaces separate six fields. Cards run from bottom to top, and an empty pile is "-".
//
//  1. The variant, as for [ParseVariant].
//  2. The seven columns, separated by "/". Face-down cards stand before a ":".
//  3. The stock, whose last card is drawn first, or the reserve.
//  4. The waste.
//  5. The top card of each foundation that has one: clubs, spades, hearts, diamonds.
//  6. The number of redeals, as [State.Redeals] counts them.
//
// The position need not be reachable from a deal. It is valid when:
//
//   - it has each card once;
//   - it agrees with its variant: no face-down cards if faceup, no waste or
//     redeals without a stock, no stock if nostock, and fewer redeals than passes;
//   - column n has at most n-1 face-down cards, under at least one face-up card;
//   - at most 9 cards lie beneath a column's top run, so a column holds at most 22;
//   - the stock and waste together, or the reserve, hold at most 24.
func ParseState(input string) (State, error) {
	return text.Parse("position", input, func(input string) (State, error) { return readPosition(input, false) })
}

// String returns the text of v: that of a position, with "??" for each unknown
// card. The zero View is "invalid View".
func (v View) String() string { return text.Or(v, "invalid View") }

// AppendText appends the text of v to b. The zero View has the empty text.
// The error is always nil.
func (v View) AppendText(b []byte) ([]byte, error) { return v.s.AppendText(b) }

// MarshalText returns the text of v, as [View.AppendText] does.
func (v View) MarshalText() ([]byte, error) { return v.AppendText(nil) }

// UnmarshalText sets v to the result of [ParseView], or to the zero View if
// input is empty.
func (v *View) UnmarshalText(input []byte) error {
	return text.Unmarshal(v, input, text.OrZero(ParseView))
}

// MarshalBinary returns the text of v, for [encoding/gob].
func (v View) MarshalBinary() ([]byte, error) { return v.MarshalText() }

// UnmarshalBinary is [View.UnmarshalText], for [encoding/gob].
func (v *View) UnmarshalBinary(data []byte) error { return v.UnmarshalText(data) }

// ParseView reads a view in the form that [View.String] gives: a position as for
// [ParseState], with "??" for each unknown card.
//
// Only a face-down card of a column, or a card of the stock until the first redeal,
// can be unknown. If such a card is written out, the player knows it, as by
// [View.Knowing], and it still lies face down. So ParseView(s.String()) is the view
// of a player who sees every card of s, as in "thoughtful" Klondike.
func ParseView(input string) (View, error) {
	s, err := text.Parse("view", input, func(input string) (State, error) { return readPosition(input, true) })
	return View{s}, err
}

// A layout is a position as it was written, not yet checked.
type layout struct {
	variant Variant
	piles   [Foundations + 1][]Card // of the foundations, only the top cards
	down    [Foundations + 1]int
	redeals int
}

func readPosition(input string, isView bool) (State, error) {
	var l layout
	if err := l.read(input); err != nil {
		return State{}, err
	}
	return l.check(isView)
}

func (l *layout) check(isView bool) (State, error) {
	if err := cmp.Or(l.checkUnknown(isView), l.checkCards(), l.checkColumns(), l.checkTalon()); err != nil {
		return State{}, err
	}
	return l.state(), nil
}

// looksLikePosition reports whether text starts with a variant, and has the
// slashes of seven columns.
func looksLikePosition(input string) bool {
	first, _, _ := strings.Cut(text.Unwrap(input), " ")
	_, err := readVariant(first)
	return err == nil && strings.Count(input, "/") >= numColumns-2
}

// boardState makes a position of another program's game in progress.
func boardState(v Variant, b *deals.Board) (State, error) {
	l := layout{variant: v}
	for i, column := range b.Columns {
		p := Column1 + Pile(i)
		l.piles[p], l.down[p] = fromBits(column), b.FaceDown[i]
		// Marks that were lost in pasting would pass for a tableau that is all face up.
		if !b.Marked && !v.FaceUp && runStart(l.piles[p], 0) > 0 {
			return State{}, fmt.Errorf("%v is not one run, but no card is marked as face down", p)
		}
	}
	stock := fromBits(b.Stock)
	slices.Reverse(stock)
	l.piles[packRules(v).stockPile()], l.piles[Waste] = stock, fromBits(b.Waste)
	for tops := b.Home.Tops(); tops != 0; tops = tops.Rest() {
		l.piles[Foundations] = append(l.piles[Foundations], Card(tops.First()))
	}
	return l.check(false)
}

func (l *layout) read(input string) (err error) {
	input = strings.Join(strings.Fields(input), " ")
	for _, mark := range []string{"/", ":"} {
		input = strings.ReplaceAll(strings.ReplaceAll(input, " "+mark, mark), mark+" ", mark)
	}
	fields := strings.Fields(input)
	// The variant may be written in several words, as in "draw 3".
	if tableau := slices.IndexFunc(fields, func(f string) bool { return strings.Contains(f, "/") }); tableau > 1 && len(fields) == tableau+5 {
		fields = append([]string{strings.Join(fields[:tableau], " ")}, fields[tableau:]...)
	}
	if len(fields) != 6 {
		return fmt.Errorf("want 6 fields (variant, tableau, stock, waste, foundations, redeals), got %d", len(fields))
	}
	l.variant, err = readVariant(fields[0])
	if err != nil {
		return fmt.Errorf("variant: %w", err)
	}
	columns := strings.Split(fields[1], "/")
	if len(columns) != numColumns {
		return fmt.Errorf("want 7 columns separated by /, got %d", len(columns))
	}
	for i, input := range append(columns, fields[2:5]...) {
		p := Column1 + Pile(i)
		if !p.IsColumn() {
			p = [...]Pile{packRules(l.variant).stockPile(), Waste, Foundations}[i-numColumns]
		}
		if err := l.readPile(p, input); err != nil {
			return fmt.Errorf("%v: %w", p, err)
		}
	}
	redeals, err := strconv.ParseUint(fields[5], 10, 8)
	if err != nil {
		return fmt.Errorf("redeals: want a number from 0 to %d, got %s", maxPasses-1, text.Quote(fields[5]))
	}
	l.redeals = int(redeals)
	return nil
}

func (l *layout) readPile(p Pile, input string) (err error) {
	if input == "" {
		return errors.New("nothing is written; an empty pile is -")
	}
	if hidden, shown, ok := strings.Cut(input, ":"); ok && p.IsColumn() {
		if l.piles[p], err = readCards(hidden); err != nil {
			return err
		}
		l.down[p], input = len(l.piles[p]), shown
		if l.down[p] == 0 {
			return errors.New("no face-down card stands before the colon")
		}
	}
	if input == "-" {
		return nil
	}
	shown, err := readCards(input)
	l.piles[p] = append(l.piles[p], shown...)
	return err
}

// checkUnknown checks that "??" stands only for cards that a view may hide.
func (l *layout) checkUnknown(isView bool) error {
	for p := Column1; p <= Foundations; p++ {
		for i, c := range l.piles[p] {
			hidden := i < l.down[p] || p == Stock && l.redeals == 0
			switch {
			case c == 0 && !isView:
				return fmt.Errorf("%s has an unknown card, ??, which only a view may have", p.phrase())
			case c == 0 && !hidden:
				return fmt.Errorf("%s has ?? for a card that the player has seen", p.phrase())
			}
		}
	}
	return nil
}

func (l *layout) checkCards() error {
	var count cards.Census
	for p := Column1; p <= Foundations; p++ {
		place := "in " + p.phrase()
		for _, c := range l.piles[p] {
			count.Add(c.bits(), place)
			for r := Ace; p == Foundations && r < c.Rank(); r++ {
				count.Add(NewCard(r, c.Suit()).bits(), place)
			}
		}
	}
	return count.Check()
}

func (l *layout) checkColumns() error {
	for p := Column1; p <= Column7; p++ {
		column, down := l.piles[p], l.down[p]
		switch {
		case down > 0 && down == len(column):
			return fmt.Errorf("%v has only face-down cards", p)
		case down > 0 && l.variant.FaceUp:
			return fmt.Errorf("%v has face-down cards, but the variant is faceup", p)
		case down > int(p-Column1):
			return fmt.Errorf("%v has %d face-down cards, but may have at most %d", p, down, p-Column1)
		case runStart(column, down) > maxBase:
			return fmt.Errorf("%v has %d cards beneath its top run, but may have at most %d", p, runStart(column, down), maxBase)
		}
	}
	return nil
}

func (l *layout) checkTalon() error {
	v := l.variant
	stock, waste, reserve := len(l.piles[Stock]), len(l.piles[Waste]), len(l.piles[Reserve])
	switch {
	case v.Stock != WithStock && stock > 0:
		return fmt.Errorf("the stock has cards, but variant %v has no stock", v)
	case v.Stock != WithStock && waste > 0:
		return fmt.Errorf("the waste has cards, but variant %v has no waste", v)
	case reserve > maxTalon:
		return fmt.Errorf("the reserve holds %d cards, but may hold at most %d", reserve, maxTalon)
	case stock+waste > maxTalon:
		return fmt.Errorf("the stock and waste hold %d cards, but may hold at most %d", stock+waste, maxTalon)
	case v.Stock != WithStock && l.redeals > 0:
		return fmt.Errorf("redeals is %d, but variant %v has no stock", l.redeals, v)
	case v.Passes == 0 && l.redeals > 1:
		return fmt.Errorf("redeals is %d, but with unlimited passes the count stops at 1", l.redeals)
	case v.Passes > 0 && l.redeals >= v.Passes:
		return fmt.Errorf("redeals is %d, but variant %v allows at most %d", l.redeals, v, v.Passes-1)
	}
	return nil
}

// state packs a layout that has passed its checks.
func (l *layout) state() State {
	s := State{rules: packRules(l.variant), redeals: uint8(l.redeals)}
	for p := Column1; p <= Column7; p++ {
		s.setColumn(p, l.piles[p], l.down[p])
	}
	stock := l.piles[s.rules.stockPile()]
	slices.Reverse(stock)
	s.setTalon(append(l.piles[Waste], stock...), len(l.piles[Waste]))
	for _, c := range l.piles[Foundations] {
		for r := Ace; r <= c.Rank(); r++ {
			c := NewCard(r, c.Suit())
			s.home |= c.set()
			s.places.set(c, Foundations)
		}
	}
	return s
}
