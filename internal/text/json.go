package text

import (
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strconv"
	"strings"
)

// An Object is a JSON object whose values are still JSON. Reading into a struct
// would pass over a repeated or misspelt key, and so lose data silently.
type Object map[string]string

// maxKeys is far more than any format has, and bounds the memory of an Object.
const maxKeys = 1000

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
	object, rest := cutValue(text)
	var syntax *json.SyntaxError
	// With a space after it, JSON that is cut short goes wrong beyond its last byte.
	switch damaged := errors.As(json.Unmarshal([]byte(object+" "), new(struct{})), &syntax); {
	case damaged && int(syntax.Offset) > len(text):
		return nil, "", errors.New("the JSON is cut short")
	case damaged:
		return nil, "", fmt.Errorf("the JSON is damaged at byte %d, %s: %w", syntax.Offset, Quote(text[syntax.Offset-1:]), syntax)
	case strings.TrimSpace(object)[0] != '{':
		return nil, "", errors.New("it is not a JSON object")
	}
	o = Object{}
	for members := inside(object); members != ""; {
		key, _ := unquote(nextValue(&members))
		switch key = strings.ToLower(key); {
		case o[key] != "":
			return nil, "", fmt.Errorf("the key %s appears twice", Quote(key))
		case len(o) == maxKeys:
			return nil, "", fmt.Errorf("the JSON has over %d keys", maxKeys)
		}
		o[key] = nextValue(&members)
	}
	return o, rest, nil
}

// cutValue cuts text after its first key or value, going by quotes and brackets alone.
// A json.Decoder would allocate many times the size of a long list.
func cutValue(text string) (value, rest string) {
	depth, quoted := 0, false
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case quoted && c == '\\':
			i++
		case c == '"':
			quoted = !quoted
		case quoted:
		case c == '{' || c == '[':
			depth++
		case c == '}' || c == ']':
			if depth--; depth <= 0 {
				return text[:i+1], text[i+1:]
			}
		case depth == 0 && (c == ',' || c == ':'):
			return text[:i], text[i:]
		}
	}
	return text, ""
}

// inside returns what stands between the brackets of a sound object or list.
func inside(value string) string {
	value = strings.TrimSpace(value)
	return strings.TrimSpace(value[1 : len(value)-1])
}

// nextValue takes the first key or value from what is left of the inside of an object or a list.
func nextValue(members *string) string {
	value, rest := cutValue(*members)
	*members = strings.TrimLeft(rest, ",: \t\r\n")
	return strings.TrimSpace(value)
}

// unquote returns the content of a JSON string. It leaves alone the escapes that Go lacks,
// which stand for a slash or an emoji: no key or entry that we read has one.
func unquote(value string) (content string, isString bool) {
	if content, err := strconv.Unquote(value); err == nil {
		return content, true
	}
	return strings.Trim(value, `"`), value[0] == '"'
}

// Take removes a key from o and reads its value, which is described by want.
func Take[T int | string | []string | [][]string](o Object, key, want string, value *T) error {
	raw := o[key]
	delete(o, key)
	if raw == "" {
		return fmt.Errorf("%q is missing", key)
	}
	if raw == "null" || json.Unmarshal([]byte(raw), value) != nil {
		return fmt.Errorf("%q is not %s", key, want)
	}
	return nil
}

// TakeStrings is Take for a list of strings that may be huge. The list is read only as
// far as the caller goes, each time anew, and an entry that is no string is an error.
func TakeStrings(o Object, key, want string) (iter.Seq2[string, error], error) {
	raw := o[key]
	if !strings.HasPrefix(raw, "[") {
		return nil, Take(o, key, want, new([]string))
	}
	delete(o, key)
	return func(yield func(string, error) bool) {
		for members := inside(raw); members != ""; {
			entry, isString := unquote(nextValue(&members))
			if !isString {
				yield("", fmt.Errorf("%q is not %s", key, want))
				return
			}
			if !yield(entry, nil) {
				return
			}
		}
	}, nil
}

// Keys returns the keys that have not been taken, in order.
func (o Object) Keys() []string { return slices.Sorted(maps.Keys(o)) }
