package text

import (
	"strings"
	"testing"
)

func TestClean(t *testing.T) {
	for pasted, want := range map[string]string{
		"\xFF\xFEA\x00S\x00":             "AS",
		"a\r\nb\rc\u2028d":               "a\nb\nc\nd",
		"\x1b[38;5;1mAS\x1b[m":           "AS",
		"“a” ‘b’ c–d\u00A0e\u200E\tf":    "\"a\" 'b' c-d e\tf",
		"```json\n{}\n```":               "\n{}\n",
		"```draw3\n```":                  "draw3\n", // not the name of a language
		"cut short \x1b[":                "cut short ",
		"10♥\uFE0F stays, and so does ~": "10♥\uFE0F stays, and so does ~",
	} {
		if got := Clean(pasted); got != want {
			t.Errorf("%q: got %q, want %q", pasted, got, want)
		}
	}
}

func TestDecode(t *testing.T) {
	for saved, want := range map[string]string{
		"\xFF\xFE\x65\x26\r\x00\n\x00\x3C\xD8\xA1\xDC": "♥\r\n🂡",
		"\xFE\xFF\xD8\x3C\x00\r\x00a":                  "\uFFFD\ra", // half of a pair takes nothing with it
		"\uFEFFa\n\nb":                                 "a\n\nb",
	} {
		if got := Decode(saved); got != want {
			t.Errorf("%q: got %q, want %q", saved, got, want)
		}
	}
}

func TestUnwrap(t *testing.T) {
	for text, want := range map[string]string{` "a" `: "a", "> > a\n> b": "a\nb", `"a`: `"a`, `"`: `"`} {
		if got := Unwrap(text); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestQuoteCutsLongText(t *testing.T) {
	if got, want := Quote(strings.Repeat("é", 41)), `"`+strings.Repeat("é", 40)+`"...`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestReadObjectRefusals(t *testing.T) {
	var many strings.Builder
	for i := range maxKeys + 1 {
		many.WriteString(`"` + strings.Repeat("k", i) + `":0,`)
	}
	for text, want := range map[string]string{
		`{"a":1,"A":2}`: "twice", `{"a":[1,2 3]}`: `3]}": invalid character`, `{"a":1`: "cut short", `{} x`: "after the JSON", `[]`: "not a JSON object", "{" + many.String() + `"z":0}`: "keys",
	} {
		if _, err := ReadObject(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %q", text, err, want)
		}
	}
}

func TestTakeStringsStopsAtTheFirstBadEntry(t *testing.T) {
	entries, err := TakeStrings(Object{"k": []byte(`["a",1,"b"]`)}, "k", "a list")
	if err != nil {
		t.Fatal(err)
	}
	var got []bool
	for entry, err := range entries {
		got = append(got, err == nil && entry == "a")
	}
	if len(got) != 2 || !got[0] || got[1] {
		t.Errorf("got %v", got)
	}
}
