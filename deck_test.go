package klondike_test

import (
	"encoding/binary"
	"os"
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	. "github.com/klondike/klondike"
	"pgregory.net/rapid"
)

func deck42() Deck { return NewDeck().Shuffled(NewAlea("42")) }

func deckFormats() []DeckFormat {
	return []DeckFormat{DeckCards, DeckDigits, DeckPySol, DeckSolvitaire}
}

func TestDeckFormatsMatchOtherPrograms(t *testing.T) {
	for f, name := range map[DeckFormat]string{DeckDigits: "digits.txt", DeckPySol: "pysol.txt", DeckSolvitaire: "solvitaire.json"} {
		text := string(must(os.ReadFile("testdata/decks/seed42." + name)))
		if d, err := ParseDeck(text); err != nil || d != deck42() {
			t.Errorf("%s: got %v, %v", name, d, err)
		}
		if diff := cmp.Diff(strings.TrimSpace(text), must(deck42().Text(f))); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func toUTF16(order binary.AppendByteOrder, text string) string {
	var b []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		b = order.AppendUint16(b, unit)
	}
	return string(b)
}

func TestParseDeckAsPeopleSaveIt(t *testing.T) {
	replace := func(pattern, with string) func(string) string {
		re := regexp.MustCompile(pattern)
		return func(text string) string { return re.ReplaceAllString(text, with) }
	}
	habits := map[string]func(string) string{
		"clean":     strings.Clone,
		"CRLF":      replace(`\n|$`, "\r\n"),
		"CR":        replace(`\n`, "\r"),
		"BOM":       replace(`^`, "\uFEFF"),
		"UTF-16":    func(text string) string { return toUTF16(binary.LittleEndian, "\uFEFF"+text+"\r\n") },
		"UTF-16BE":  func(text string) string { return toUTF16(binary.BigEndian, text) },
		"blanks":    replace(`^|\n|$`, "\n \n"),
		"comments":  replace(`^|\n|$`, "\n# AS 2S 101\n// Talon: KD\n"),
		"remarks":   replace(`\n|$`, " # 10H\n"),
		"title":     replace(`^`, "Klondike deal 42, 2026-01-31\nSeed: 42\n"),
		"forum":     func(text string) string { return "```text\n" + replace(`(?m)^`, "> ")(text) + "\n```" },
		"lower":     strings.ToLower,
		"upper":     strings.ToUpper,
		"tens":      replace(`\bT([CSHD])`, "10$1"),
		"T":         replace(`10([CSHDcshd])`, "T$1"),
		"commas":    replace(`([CSHD>]) |(\d{3})`, "$1$2, "),
		"wrapped":   replace(`(\d{50}|(?:\w\w ){22})`, "$1\n"),
		"symbols":   replace(`([2-9AJQKT0])H`, "$1♥\uFE0F"),
		"unmarked":  replace(`[<>]`, ""),
		"empty":     replace(`"stock"`, `"waste": [], "foundations": [[], [], [], []], "foundation": [""], "seed": 42, "stock"`),
		"no aces":   replace(`Talon`, "Foundations: H-0 C-0 D-0 S-0\nTalon"),
		"last wrap": replace(`(Talon:(?: \w\w){23}) `, "$1\n"),
	}
	rapid.Check(t, func(t *rapid.T) {
		want := NewDeck().Shuffled(genRand(t))
		f := rapid.SampledFrom(deckFormats()).Draw(t, "format")
		for name, habit := range habits {
			text := habit(must(want.Text(f)))
			if got, err := ParseDeck(text); err != nil || got != want {
				t.Fatalf("%s: %q: got %v, %v", name, text, got, err)
			}
		}
	})
}

func TestParseDeckRefusals(t *testing.T) {
	edit := func(f DeckFormat, pairs ...string) string {
		return strings.NewReplacer(pairs...).Replace(must(deck42().Text(f)))
	}
	twice := func(f DeckFormat) string { return edit(f) + "\n" + edit(f) }
	for text, want := range map[string]string{
		"hello":                                                 "want 52 cards, 156 digits",
		seed42:                                                  "this is a position",
		edit(DeckCards, "QS ", ""):                              "there are 51 cards: QS is missing",
		edit(DeckCards, "QS", "TH"):                             "TH appears twice, as card 1 and as card 52; QS is missing",
		edit(DeckCards, "AC", "AX"):                             "line 1: want a suit",
		edit(DeckCards, "AC", "AX\n"):                           `line 1, "QS 5D AX", was taken for a title`,
		twice(DeckCards):                                        "104 cards",
		edit(DeckDigits)[3:]:                                    "153 digits, want 156",
		"023" + edit(DeckDigits)[3:]:                            "2H appears twice, as card 1 and as card 2; TH is missing",
		"145" + edit(DeckDigits)[3:]:                            "card 1 is 145",
		twice(DeckDigits):                                       "312 digits",
		edit(DeckPySol, "TH\n", ""):                             "there are 6 columns",
		edit(DeckPySol, " QS", ""):                              "QS is missing",
		edit(DeckPySol, "<QD>", "QD"):                           "QD in column 3 faces the wrong way",
		edit(DeckPySol, " 9S", "", "TH", "TH 9S"):               "column 1 has 2 cards, not 1: this is a game in progress",
		edit(DeckPySol, "Talon", "Foundations: S-A\nTalon"):     "game in progress",
		edit(DeckPySol, "Talon:", "", "<", "", ">", ""):         "needs its Talon: label",
		twice(DeckPySol):                                        "line 9: a second deal",
		edit(DeckSolvitaire, `, "QS"]`, `], "waste": ["QS"]`):   `"waste" is not empty: this is a game in progress`,
		edit(DeckSolvitaire, "Qd", "QD"):                        "game in progress",
		edit(DeckSolvitaire, "Qd", "Q"):                         `"Q" is not a card`,
		edit(DeckSolvitaire, `"stock"`, `"stock": [], "stock"`): "appears twice",
		edit(DeckSolvitaire)[:200]:                              "the JSON is",
		twice(DeckSolvitaire):                                   "after the JSON",
		edit(DeckCards) + strings.Repeat("\n", 64<<10):          "64 KiB",
	} {
		wantError(t, errorOf(ParseDeck)(text), want)
	}
}

// One slip of the finger may be refused or overlooked, but never gives another deal.
func TestParseDeckNeverReadsAnotherDeal(t *testing.T) {
	for _, f := range deckFormats() {
		text := must(deck42().Text(f))
		for i := range text {
			for _, slip := range []string{"", "\n", " ", "1", "A", "S", "#", ":", "<", text[i:i+1] + text[i:i+1]} {
				if d, err := ParseDeck(text[:i] + slip + text[i+1:]); err == nil && d != deck42() {
					t.Errorf("%v with %q at %d reads as another deal", f, slip, i)
				}
			}
		}
	}
}

func FuzzParseDeck(f *testing.F) {
	seeds := []string{toUTF16(binary.LittleEndian, "\uFEFFTitle\r\n"+deck42().String())}
	for _, format := range deckFormats() {
		seeds = append(seeds, must(deck42().Text(format)))
	}
	fuzzParser(f, ParseDeck, Deck.IsValid, seeds...)
}
