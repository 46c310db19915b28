package text

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"iter"
	"strings"
	"unicode"
	"unicode/utf16"
)

// Decode returns text as UTF-8 without byte-order marks.
func Decode(text string) string {
	if order := utf16Order(text); order != nil && len(text)%2 == 0 {
		var decoded strings.Builder
		decoded.Grow(len(text) / 2)
		r := bufio.NewReader(strings.NewReader(text))
		for c, err := readRune(r, order); err == nil; c, err = readRune(r, order) {
			decoded.WriteRune(c)
		}
		text = decoded.String()
	}
	return strings.ReplaceAll(text, "\uFEFF", "")
}

// Lines yields the lines of a file of any length as they arrive, decoded and without their
// endings. Of a line that is too long for Parse, it keeps just enough for Parse to refuse it.
func Lines(file io.Reader) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		r := bufio.NewReader(file)
		start, _ := r.Peek(2) // an error comes again at the next read
		order := utf16Order(string(start))
		var line strings.Builder
		for previous := rune(0); ; {
			c, err := readRune(r, order)
			switch {
			case errors.Is(err, io.EOF) && line.Len() == 0:
				return
			case err != nil && !errors.Is(err, io.EOF):
				yield("", err)
				return
			case c == '\n' && previous == '\r', c == '\uFEFF':
			case c == '\n', c == '\r', err != nil:
				if !yield(line.String(), nil) || err != nil {
					return
				}
				line.Reset()
			case line.Len() <= MaxBytes:
				line.WriteRune(c)
			}
			previous = c
		}
	}
}

// utf16Order knows UTF-16 by its mark, or by the zero byte of a first letter. For other text it returns nil.
func utf16Order(text string) binary.ByteOrder {
	switch {
	case len(text) < 2:
	case text[:2] == "\xFF\xFE", text[0] != 0 && text[1] == 0:
		return binary.LittleEndian
	case text[:2] == "\xFE\xFF", text[0] == 0 && text[1] != 0:
		return binary.BigEndian
	}
	return nil
}

// readRune reads a character of UTF-16, or of UTF-8 if order is nil.
func readRune(r *bufio.Reader, order binary.ByteOrder) (rune, error) {
	if order == nil {
		c, _, err := r.ReadRune()
		return c, err
	}
	units, err := r.Peek(2)
	if err != nil {
		return 0, err
	}
	c, size := rune(order.Uint16(units)), 2
	if utf16.IsSurrogate(c) {
		if units, err := r.Peek(4); err == nil {
			if c = utf16.DecodeRune(c, rune(order.Uint16(units[2:]))); c != unicode.ReplacementChar {
				size = 4
			}
		}
	}
	_, err = r.Discard(size)
	return c, err
}
