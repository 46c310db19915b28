package klondike

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/text"
)

// A Variant is a set of rules. Every combination of its options is a game, and
// the zero Variant is classic Klondike, drawing one card at a time.
//
// Without a stock, Draw and Passes are ignored. The presets, [ParseVariant]
// and [State.Variant] give the normal form, which compares with ==: Draw is at
// least 1 with a stock, and Draw and Passes are 0 without one.
type Variant struct {
	Draw            int       // cards turned by a draw, 1 to 24; 0 means 1
	FaceUp          bool      // deal the whole tableau face up
	Stock           StockMode // what becomes of the 24 cards left after the tableau is dealt
	Passes          int       // trips through the stock, 1 to 15; 0 means unlimited
	LockFoundations bool      // cards never come back from a foundation
}

const maxPasses = 15

// A StockMode says what becomes of the 24 cards left after the tableau is dealt.
type StockMode uint8

// The modes.
const (
	// WithStock makes them a stock to draw from.
	WithStock StockMode = iota
	// WithReserve lays them face up in a reserve. Any of them may be played,
	// and none goes back.
	WithReserve
	// NoStock deals them face up onto the columns, from left to right, in the
	// order in which they would have been drawn.
	NoStock
)

// String returns "stock", "reserve" or "nostock".
func (m StockMode) String() string {
	return text.EnumName("StockMode", m, WithStock, "stock", "reserve", "nostock")
}

// Classic returns Klondike that draws one card, with unlimited passes: "draw1".
func Classic() Variant { return Variant{Draw: 1} }

// DrawThree returns Klondike that draws three cards, with unlimited passes:
// "draw3".
func DrawThree() Variant { return Variant{Draw: 3} }

// Vegas returns Klondike that draws three cards, with three passes:
// "draw3-passes3".
func Vegas() Variant { return Variant{Draw: 3, Passes: 3} }

// Territory returns Klondike Territory, with a face-up tableau and one pass
// through the stock: "draw1-faceup-passes1".
func Territory() Variant { return Variant{Draw: 1, FaceUp: true, Passes: 1} }

// TerritoryReserve returns Territory with a reserve in place of the stock, so
// that all cards are in play from the start: "faceup-reserve".
func TerritoryReserve() Variant { return Variant{FaceUp: true, Stock: WithReserve} }

// TerritoryNoStock returns Territory with all cards in the tableau:
// "faceup-nostock".
//
// Almost no deal of it can be won. Get one that can from [DealWinnable], or
// play [TerritoryReserve].
func TerritoryNoStock() Variant { return Variant{FaceUp: true, Stock: NoStock} }

// IsValid reports whether the options of v are in range.
func (v Variant) IsValid() bool {
	_, err := v.normal()
	return err == nil
}

// normal returns the normal form of v, or says which option is out of range.
func (v Variant) normal() (Variant, error) {
	switch {
	case v.Stock > NoStock:
		return v, fmt.Errorf("option Stock is %d, want WithStock, WithReserve or NoStock", v.Stock)
	case v.Stock != WithStock:
		v.Draw, v.Passes = 0, 0
	case v.Draw < 0 || v.Draw > maxTalon:
		return v, fmt.Errorf("option Draw is %d, want 1 to %d", v.Draw, maxTalon)
	case v.Passes < 0 || v.Passes > maxPasses:
		return v, fmt.Errorf("option Passes is %d, want 1 to %d, or 0 for unlimited", v.Passes, maxPasses)
	case v.Draw == 0:
		v.Draw = 1
	}
	return v, nil
}

// String returns the text of v, such as "draw3-passes3": those that apply of
// drawN, faceup, reserve or nostock, passesN and locked, joined by hyphens.
// If v is not valid it returns "invalid Variant".
func (v Variant) String() string { return text.Or(v, "invalid Variant") }

// AppendText appends the text of v to b. It is an error if v is not valid.
func (v Variant) AppendText(b []byte) ([]byte, error) {
	v, err := v.normal()
	if err != nil {
		return b, fmt.Errorf("klondike: invalid variant: %w", err)
	}
	var words []string
	if v.Draw > 0 {
		words = append(words, "draw"+strconv.Itoa(v.Draw))
	}
	if v.FaceUp {
		words = append(words, "faceup")
	}
	if v.Stock != WithStock {
		words = append(words, v.Stock.String())
	}
	if v.Passes > 0 {
		words = append(words, "passes"+strconv.Itoa(v.Passes))
	}
	if v.LockFoundations {
		words = append(words, "locked")
	}
	return append(b, strings.Join(words, "-")...), nil
}

// MarshalText returns the text of v. It is an error if v is not valid.
func (v Variant) MarshalText() ([]byte, error) { return v.AppendText(nil) }

// UnmarshalText sets v to the result of [ParseVariant].
func (v *Variant) UnmarshalText(input []byte) error { return text.Unmarshal(v, input, ParseVariant) }

// ParseVariant reads a variant such as "draw3-passes3", and returns its normal form.
// The options may come in any order, joined by hyphens or spaces:
//
//	drawN     1 to 24 cards a draw; "draw 3" and "drawthree" do too; the default is 1
//	passesN   1 to 15 trips through the stock; the default is no limit
//	faceup    the whole tableau is dealt face up
//	reserve   a reserve in place of the stock
//	nostock   all cards are dealt to the columns
//	locked    cards never come back from a foundation
//
// A variant without a stock takes neither drawN nor passesN. The name of a preset,
// such as "vegas" or "TerritoryReserve", may come first, and options after it change
// it, as in "vegas-locked".
func ParseVariant(input string) (Variant, error) { return text.Parse("variant", input, readVariant) }

func readVariant(input string) (Variant, error) {
	r := variantReader{strings.ToLower(input)}
	var preset, v Variant
	switch {
	case r.take("classic"):
	case r.take("vegas"):
		preset = Vegas()
	case r.take("territory"):
		preset = Territory()
	case r.done():
		return v, errors.New("an option is missing")
	}
	for !r.done() {
		if err := r.option(&v); err != nil {
			return v, err
		}
	}
	if v.Stock != WithStock && v.Draw+v.Passes > 0 {
		return v, fmt.Errorf("a %v game has no stock, so it takes neither drawN nor passesN", v.Stock)
	}
	v.Draw, v.Passes, v.FaceUp = cmp.Or(v.Draw, preset.Draw), cmp.Or(v.Passes, preset.Passes), v.FaceUp || preset.FaceUp
	return v.normal()
}

// A variantReader takes words from text in which separators do not matter.
type variantReader struct{ rest string }

const variantSeparators = "-_, \t\n"

func (r *variantReader) done() bool {
	r.rest = strings.TrimLeft(r.rest, variantSeparators)
	return r.rest == ""
}

// take consumes a word if it comes next, even with separators inside it.
func (r *variantReader) take(word string) bool {
	ahead := *r
	for i := range len(word) {
		if ahead.done() || ahead.rest[0] != word[i] {
			return false
		}
		ahead.rest = ahead.rest[1:]
	}
	*r = ahead
	return true
}

func (r *variantReader) option(v *Variant) (err error) {
	word := r.rest
	if end := strings.IndexAny(word, variantSeparators); end >= 0 {
		word = word[:end]
	}
	var again bool
	switch {
	case r.take("faceup"):
		again, v.FaceUp = v.FaceUp, true
	case r.take("locked"):
		again, v.LockFoundations = v.LockFoundations, true
	case r.take("reserve"):
		again, v.Stock = v.Stock != WithStock, WithReserve
	case r.take("nostock"):
		again, v.Stock = v.Stock != WithStock, NoStock
	case r.take("draw"):
		again = v.Draw > 0
		v.Draw, err = r.number("draw", maxTalon)
	case r.take("passes"):
		again = v.Passes > 0
		v.Passes, err = r.number("passes", maxPasses)
	default:
		return fmt.Errorf("unknown option %s: want drawN, faceup, reserve, nostock, passesN or locked, "+
			"after classic, vegas or territory if you like", text.Quote(word))
	}
	if again {
		return fmt.Errorf("%s repeats or contradicts an earlier option", text.Quote(word))
	}
	return err
}

func (r *variantReader) number(name string, most int) (int, error) {
	for i, word := range [...]string{"one", "two", "three"} {
		if r.take(word) {
			return i + 1, nil
		}
	}
	r.done()
	after := strings.TrimLeft(r.rest, "0123456789")
	digits := r.rest[:len(r.rest)-len(after)]
	r.rest = after
	if digits == "" {
		return 0, fmt.Errorf("%s needs a number: want %[1]s1 to %[1]s%d", name, most)
	}
	n, err := strconv.Atoi(digits)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("%s is out of range: want %s1 to %[2]s%d", text.Quote(name+digits), name, most)
	}
	return n, nil
}
