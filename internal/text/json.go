package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
)

// An Object is a JSON object whose values are still to be read. Reading into a
// struct would pass over a repeated or misspelt key, and so lose data silently.
type Object map[string]json.RawMessage

// ReadObject reads text that is one JSON object. Its keys become lower case.
func ReadObject(text string) (Object, error) {
	o, decoder := Object{}, json.NewDecoder(strings.NewReader(text))
	err := o.read(decoder)
	var syntax *json.SyntaxError
	switch {
	case errors.Is(err, io.EOF), errors.Is(err, io.ErrUnexpectedEOF):
		return nil, errors.New("the JSON is cut short")
	case errors.As(err, &syntax):
		return nil, fmt.Errorf("the JSON is damaged after byte %d: %w", decoder.InputOffset(), err)
	case err != nil:
		return nil, err
	}
	if rest := strings.TrimSpace(text[decoder.InputOffset():]); rest != "" {
		return nil, fmt.Errorf("unexpected %s after the JSON", Quote(rest))
	}
	return o, nil
}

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
		if key = strings.ToLower(key); o[key] != nil {
			return fmt.Errorf("the key %s appears twice", Quote(key))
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

// Keys returns the keys that have not been taken, in order.
func (o Object) Keys() []string { return slices.Sorted(maps.Keys(o)) }
