package text

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"
	"maps"
	"slices"
	"strings"
)

// An Object is a JSON object whose values are still to be read. Reading into a
// struct would pass over a repeated or misspelt key, and so lose data silently.
type Object map[string]json.RawMessage

// ReadObject reads text that is one JSON object. Its keys become lower case.
func ReadObject(text string) (Object, error) {
	o, rest, err := CutObject(text)
	rest = strings.TrimSpace(rest)
	if rest != "" {
		return nil, fmt.Errorf("unexpected %s after the JSON", Quote(rest))
	}
	return o, err
}

// CutObject reads the JSON object that text starts with.
func CutObject(text string) (o Object, rest string, err error) {
	o = Object{}
	decoder := json.NewDecoder(strings.NewReader(text))
	var syntax *json.SyntaxError
	switch err := o.read(decoder); {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, "", errors.New("the JSON is cut short")
	case errors.As(err, &syntax):
		return nil, "", damage(text, syntax)
	case err != nil:
		return nil, "", err
	}
	return o, text[decoder.InputOffset():], nil
}

// damage says where the JSON goes wrong. An error met among tokens counts its offset from
// no fixed place, so the text is scanned again in one piece.
func damage(text string, syntax *json.SyntaxError) error {
	errors.As(json.NewDecoder(strings.NewReader(text)).Decode(new(json.RawMessage)), &syntax)
	at := min(max(int(syntax.Offset), 1), len(text)) // under GOEXPERIMENT=jsonv2 it is one less, and may be 0
	return fmt.Errorf("the JSON is damaged at byte %d, %s: %w", at, Quote(text[at-1:]), syntax)
}

// maxKeys is far more than any format has, and bounds the memory of an Object.
const maxKeys = 1000

func (o Object) read(decoder *json.Decoder) error {
	if token, err := decoder.Token(); err != nil {
		return err
	} else if token != json.Delim('{') {
		return errors.New("it is not a JSON object")
	}
	for {
		token, err := decoder.Token()
		key, isKey := token.(string)
		if !isKey {
			return err
		}
		key = strings.ToLower(key)
		switch {
		case o[key] != nil:
			return fmt.Errorf("the key %s appears twice", Quote(key))
		case len(o) == maxKeys:
			return fmt.Errorf("the JSON has over %d keys", maxKeys)
		}
		var value json.RawMessage
		if err := decoder.Decode(&value); err != nil {
			return err
		}
		o[key] = value
	}
}

// Take removes a key from o and reads its value, which is described by want.
func Take[T int | string | []string | [][]string](o Object, key, want string, value *T) error {
	raw := o[key]
	delete(o, key)
	if raw == nil {
		return fmt.Errorf("%q is missing", key)
	}
	if string(raw) == "null" || json.Unmarshal(raw, value) != nil {
		return fmt.Errorf("%q is not %s", key, want)
	}
	return nil
}

// TakeStrings is Take for a list of strings that may be huge. The list is read
// only as far as the caller goes, and an entry that is no string is an error.
func TakeStrings(o Object, key, want string) (iter.Seq2[string, error], error) {
	raw := o[key]
	if raw == nil || raw[0] != '[' {
		return nil, Take(o, key, want, new([]string))
	}
	delete(o, key)
	return func(yield func(string, error) bool) {
		decoder := json.NewDecoder(bytes.NewReader(raw))
		_, err := decoder.Token() // the bracket
		for err == nil && decoder.More() {
			var token json.Token
			token, err = decoder.Token()
			entry, isString := token.(string)
			if !isString {
				err = fmt.Errorf("%q is not %s", key, want)
			}
			if !yield(entry, err) {
				return
			}
		}
	}, nil
}

// Keys returns the keys that have not been taken, in order.
func (o Object) Keys() []string { return slices.Sorted(maps.Keys(o)) }
