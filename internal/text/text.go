// Package text is what all readers and writers of text share: decoding,
// cleaning, quoting for error messages, and strict JSON.
package text

import (
	"encoding"
	"fmt"
	"strconv"
	"strings"
)

// MaxBytes bounds the work that hostile input can cause.
const MaxBytes = 64 << 10

// Parse does what all parsers of one value share: it refuses long text, cleans
// and unwraps it, and quotes it in any error.
func Parse[T any](what, text string, read func(string) (T, error)) (T, error) {
	return ParseLines(what, text, func(text string) (T, error) { return read(Unwrap(text)) })
}

// ParseLines is Parse for text whose lines and their indentation matter.
func ParseLines[T any](what, text string, read func(string) (T, error)) (T, error) {
	var zero T
	if len(text) > MaxBytes {
		return zero, fmt.Errorf("klondike: invalid %s: %d bytes of text is over the limit of 64 KiB", what, len(text))
	}
	text = Clean(text)
	trimmed := strings.TrimSpace(text)
	if trimmed == "" {
		return zero, fmt.Errorf("klondike: invalid %s: the text is empty", what)
	}
	value, err := read(text)
	if err != nil {
		return zero, fmt.Errorf("klondike: invalid %s %s: %w", what, Quote(trimmed), err)
	}
	return value, nil
}

// Unmarshal stores what a parser reads, and leaves dst alone if it fails.
func Unmarshal[T any](dst *T, text []byte, parser func(string) (T, error)) error {
	value, err := parser(string(text))
	if err == nil {
		*dst = value
	}
	return err
}

// OrZero extends a parser to the empty text, which a zero value marshals to.
func OrZero[T any](parser func(string) (T, error)) func(string) (T, error) {
	return func(text string) (zero T, err error) {
		if text == "" {
			return zero, nil
		}
		return parser(text)
	}
}

// Or returns the text of a value, or invalid if it has none.
func Or(value encoding.TextAppender, invalid string) string {
	text, err := value.AppendText(nil)
	if err != nil || len(text) == 0 {
		return invalid
	}
	return string(text)
}

// Quote quotes the start of text for an error message.
func Quote(text string) string {
	n := 0
	for i := range text {
		n++
		if n > 40 {
			return strconv.Quote(text[:i]) + "..."
		}
	}
	return strconv.Quote(text)
}

// WithoutSpace removes all white space.
func WithoutSpace(text string) string { return strings.Join(strings.Fields(text), "") }

// EnumName names a constant of a type whose values count up from first.
func EnumName[E ~uint8](typ string, e, first E, names ...string) string {
	if e < first || int(e-first) >= len(names) {
		return fmt.Sprintf("%s(%d)", typ, uint8(e))
	}
	return names[e-first]
}
