package textfile

import (
	"strings"
	"testing"
	"testing/iotest"
)

func TestReadAll(t *testing.T) {
	for saved, want := range map[string]string{
		"":          "",
		"a":         "a",
		"\uFEFFa\r": "a\r",
		"\xFF\xFE\x65\x26\r\x00\n\x00\x3C\xD8\xA1\xDC": "♥\r\n🂡",
		"\xFE\xFF\x26\x65\x00a":                        "♥a",
	} {
		if got, err := ReadAll(iotest.OneByteReader(strings.NewReader(saved))); string(got) != want || err != nil {
			t.Errorf("%q: got %q, %v, want %q", saved, got, err, want)
		}
	}
}
