package klondike_test

import (
	"encoding/binary"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
	"github.com/klondike/klondike/internal/reference"
	"github.com/klondike/klondike/internal/testsize"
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
		want := NewDeck().Shuffled(GenRand(t))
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
	twice := func(f DeckFormat) string { return edit(f) + "\n" + must(NewDeck().Text(f)) }
	for text, want := range map[string]string{
		"hello":                                             "want 52 cards, 156 digits",
		seed42:                                              "this is a position",
		edit(DeckCards, "QS ", ""):                          "there are 51 cards: QS is missing",
		edit(DeckCards, "QS", "TH"):                         "TH appears twice, as card 1 and as card 52; QS is missing",
		edit(DeckCards, "AC", "AX"):                         `line 1: "AX" is not a card`,
		edit(DeckCards, "AC", "AX\n"):                       `"AX" is not a card`,
		twice(DeckCards):                                    "two different deals",
		edit(DeckDigits)[3:]:                                "153 digits, want 156",
		"023" + edit(DeckDigits)[3:]:                        "2H appears twice, as card 1 and as card 2; TH is missing",
		"145" + edit(DeckDigits)[3:]:                        "card 1 is 145",
		twice(DeckDigits):                                   "two different deals",
		edit(DeckPySol, "TH\n", ""):                         "there are 6 columns",
		edit(DeckPySol, " QS", ""):                          "QS is missing",
		edit(DeckPySol, "<QD>", "QD"):                       "QD in column 3 faces the wrong way",
		edit(DeckPySol, " 9S", "", "TH", "TH 9S"):           "column 1 has 2 cards, not 1: this is a game in progress",
		edit(DeckSolvitaire, "Qd", "##"):                    "face-down cards are not given",
		must(ParseState(seed42)).View().Board():             "face-down cards are not given",
		edit(DeckPySol, "Talon: QS ", "Talon: QS ==> "):     "cards on the waste",
		edit(DeckPySol, "Talon", "Foundations: S-A\nTalon"): "AS appears twice",
		edit(DeckPySol, "Talon", "Foundations: S-A\nTalon", " AS", "", "<KD>", "KD"): "game in progress",
		edit(DeckPySol, "Talon:", "", "<", "", ">", ""):                              "needs its Talon: label",
		twice(DeckPySol): "at lines 1 and 9",
		edit(DeckSolvitaire, `, "QS"]`, `], "waste": ["QS"]`):   "cards on the waste: this is a game in progress",
		edit(DeckSolvitaire, "Qd", "QD"):                        "game in progress",
		edit(DeckSolvitaire, "Qd", "Q"):                         `"Q" is not a card`,
		edit(DeckSolvitaire, `"stock"`, `"stock": [], "stock"`): "appears twice",
		edit(DeckSolvitaire)[:200]:                              "the JSON is",
		twice(DeckSolvitaire):                                   "two different deals",
		edit(DeckCards) + strings.Repeat("\n", 64<<10):          "64 KiB",
	} {
		wantError(t, errorOf(ParseDeck)(text), want)
	}
}

// One slip of the finger may be refused or overlooked, but never gives another deal.
func TestParseDeckNeverReadsAnotherDeal(t *testing.T) {
	Slow(t)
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

func TestDealsByNumberNeverChange(t *testing.T) {
	for _, row := range ReadRows(t, "numbered.tsv") {
		program, number, _ := strings.Cut(row[0], ":")
		for _, name := range []string{row[0], strings.ToUpper(row[0]), program + " " + number, program + " #" + number, "`" + program + "#" + number + "`\n"} {
			if d, err := ParseDeck(name); err != nil || d.String() != row[1] {
				t.Errorf("%q: got %v, %v", name, d, err)
			}
		}
	}
	for name, want := range map[string]string{
		"pysolfc:0": "1 to 1000", "pysolfc:ms0": "ms1 to", "pysolfc:ms8589934592": "ms1 to", "pysolfc:-5": "1 to", "pysolfc:100000000000000000001": "1 to",
		"greenfelt:0": "1 to 4294967295", "greenfelt:2147483647": "except", "greenfelt:4294967294": "except", "greenfelt:4294967296": "1 to", "greenfelt:ms1": "1 to",
		"klondike-solver:-1": "except -1", "solvitaire:2147483648": "to 2147483647", "solvitaire:1.5": "not a deal's number", "greenfelt": "not a deal's number",
		"123": "name of its program", "freecell:1": "name of its program", "greenfelt:1\ngreenfelt:2": "two different",
	} {
		wantError(t, errorOf(ParseDeck)(name), want)
	}
}

func TestPastes(t *testing.T) {
	for _, row := range ReadRows(t, "pastes.jsonl") {
		var paste struct{ Case, Want, Text string }
		must(0, json.Unmarshal([]byte(row[0]), &paste))
		d, err := ParseDeck(paste.Text)
		if err == nil && (d != deck42() || paste.Want == "refuse") || err != nil && paste.Want == "read" {
			t.Errorf("%s: want to %s it, got %v, %v", paste.Case, paste.Want, d, err)
		}
	}
}

// rowsOf writes each list of cards as a row.
func rowsOf(separator string, piles ...[]Card) (rows []string) {
	for _, pile := range piles {
		rows = append(rows, strings.Join(texts(pile), separator))
	}
	return rows
}

func pileOf(s State, p Pile) (pile []Card) {
	for i := range s.Len(p) {
		pile = append(pile, s.At(p, i))
	}
	return pile
}

func fromTop(pile []Card) []Card {
	slices.Reverse(pile)
	return pile
}

// printedBoards write a position as other programs print it.
func printedBoards() map[string]func(State) string {
	eachCard := func(s State, p Pile, write func(c Card, down bool) string) (words []string) {
		for i, c := range pileOf(s, p) {
			words = append(words, write(c, i < s.FaceDown(p)))
		}
		return words
	}
	return map[string]func(State) string{
		"arrows": func(s State) string {
			text := "Foundations:"
			for _, suit := range []Suit{Hearts, Clubs, Diamonds, Spades} {
				text += fmt.Sprintf(" %c-%c", " CSHD"[suit], "0A23456789TJQK"[s.FoundationTop(suit).Rank()])
			}
			text += "\nTalon: " + strings.Join(rowsOf(" ", fromTop(pileOf(s, Waste)), fromTop(pileOf(s, Stock))), " ==> ") + " <=="
			for p := Column1; p <= Column7; p++ {
				text += "\n: " + strings.Join(eachCard(s, p, func(c Card, down bool) string {
					return fmt.Sprintf(map[bool]string{false: "%v", true: "<%v>"}[down], c)
				}), " ")
			}
			return text
		},
		"numbered": func(s State) string {
			rows := rowsOf(" ", fromTop(pileOf(s, Waste)))
			for p := Column1; p <= Column7; p++ {
				words := eachCard(s, p, func(c Card, down bool) string {
					return fmt.Sprintf(map[bool]string{false: "%v ", true: "-%v"}[down], c)
				})
				slices.Reverse(words)
				rows = append(rows, strings.Join(words, ""))
			}
			rows = append(rows, rowsOf(" ", fromTop(pileOf(s, Stock)))...)
			for _, suit := range []Suit{Clubs, Diamonds, Spades, Hearts} {
				rows = append(rows, rowsOf(" ", slices.DeleteFunc(fromTop(pileOf(s, Foundations)), func(c Card) bool { return c.Suit() != suit }))...)
			}
			var text string
			for i, row := range rows {
				text += fmt.Sprintf("%2d: %s\n", i, row)
			}
			return text + "Minimum Moves Needed: 84"
		},
		"diagram": func(s State) string {
			cell := func(c Card) string { return " " + strings.Replace(c.String(), "??", "  ", 1) }
			text := "  A        B  C  D  E\n" + cell(s.Top(Waste)) + "      "
			for suit := Clubs; suit <= Diamonds; suit++ {
				text += cell(s.FoundationTop(suit))
			}
			text += "\n  F  G  H  I  J  K  L\n"
			for i, row := 0, "."; strings.TrimSpace(row) != ""; i++ {
				row = ""
				for p := Column1; p <= Column7; p++ {
					if c := s.At(p, i); c != 0 && i >= s.FaceDown(p) {
						row += "+" + c.String()
					} else {
						row += cell(c)
					}
				}
				text += row + "\n"
			}
			for row := range slices.Chunk(fromTop(pileOf(s, Stock)), 7) {
				text += " " + rowsOf(" ", row)[0] + "\n"
			}
			for row := range slices.Chunk(fromTop(pileOf(s, Waste))[min(s.Len(Waste), 1):], 7) {
				text += "+" + rowsOf("+", row)[0] + "\n"
			}
			return text
		},
		"JSON": func(s State) string {
			var tableau [][]string
			for p := Column1; p <= Column7; p++ {
				tableau = append(tableau, append([]string{}, eachCard(s, p, func(c Card, down bool) string {
					return fmt.Sprintf("%d%c", c.Rank(), map[bool]string{false: " CSHD", true: " cshd"}[down][c.Suit()])
				})...))
			}
			return string(must(json.MarshalIndent(map[string]any{
				"tableau piles": tableau, "stock": texts(pileOf(s, Stock)), "waste": texts(pileOf(s, Waste)), "foundations": texts(pileOf(s, Foundations)),
			}, "", " ")))
		},
	}
}

// decorate does to text a few of the things that pasting does.
func decorate(text string, rng *rand.Rand) string {
	habits := []func(string) string{
		func(s string) string { return "Can this be won? I got as far as the AS.\n\n" + s },
		func(s string) string { return "2024\n" + s },
		func(s string) string { return s + "\n\nThanks as always!" },
		func(s string) string { return "```text\n" + s + "\n```" },
		func(s string) string { return "> " + strings.ReplaceAll(s, "\n", "\n> ") },
		func(s string) string { return "\x1b[1;31m" + strings.ReplaceAll(s, "\n", "\x1b[0m\n\u200E") },
		strings.NewReplacer("\n", "\r\n").Replace,
		strings.NewReplacer(" ", "\u00A0").Replace,
		strings.NewReplacer("-", "–").Replace,
		strings.NewReplacer(`"`, "”").Replace,
	}
	for _, habit := range habits {
		if rng.IntN(4) == 0 {
			text = habit(text)
		}
	}
	return text
}

func TestImportStateReadsWhatOtherProgramsPrint(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng, v := GenRand(t), DrawThree()
		deck := NewDeck().Shuffled(rng)
		s := must(DealDeck(v, deck))
		played := []int{0, 3, 30, 300}[rng.IntN(4)]
		win := MustSolve(t, s, Limits{Nodes: 1000}).Moves
		s = Replay(t, s, win[:min(played, rng.IntN(len(win)+1))]...)
		s = must(ParseState(strings.TrimRight(s.String(), "01") + "0")) // redeals are not written
		for name, write := range printedBoards() {
			text := write(s)
			if name == "diagram" && rng.IntN(2) == 0 {
				text = "Deal: " + must(deck.Text(DeckDigits)) + "\n\n" + text
			}
			text = decorate(text, rng)
			if got, err := ImportState(v, text); err != nil || got != s {
				t.Fatalf("%s:\n%s\ngot %v, %v\nwant %v", name, text, got, err, s)
			}
			if got, err := ParseDeck(text); s != must(DealDeck(v, deck)) {
				wantError(t, err, "a game in progress")
			} else if err != nil || got != deck {
				t.Fatalf("%s:\n%s\ngot %v, %v", name, text, got, err)
			}
		}
	})
}

func TestImports(t *testing.T) {
	for _, row := range ReadRows(t, "imports.jsonl") {
		var paste struct {
			Case, Text string
			Want       State
		}
		must(0, json.Unmarshal([]byte(row[0]), &paste))
		if got, err := ImportState(paste.Want.Variant(), paste.Text); got != paste.Want {
			t.Errorf("%s: got %v, %v", paste.Case, got, err)
		}
	}
}

// The first moves often leave rows as long as those of a deal: a move one column to
// the left does, and so does a drawn card that goes on column 7.
func TestDiagramsOfPlayedPositionsReadBack(t *testing.T) {
	Slow(t)
	var leftward, onSeven int
	margin := regexp.MustCompile(`(?m)^ +`)
	readBack := func(want State) {
		text := printedBoards()["diagram"](want)
		if got, err := ImportState(Classic(), text); got != want {
			t.Fatalf("%s\ngot %v, %v", text, got, err)
		}
		if got, err := ImportState(Classic(), margin.ReplaceAllString(text, "")); err == nil && got != want {
			t.Fatalf("%s\nwithout its margin it reads as %v", text, got)
		}
	}
	for i := range testsize.Part(200) {
		seed := 40 + i // the first few have a drawn card that goes on column 7
		deal, rng := must(Deal(Classic(), strconv.Itoa(seed))), rand.New(rand.NewPCG(uint64(seed), 0))
		for _, first := range deal.Legal() {
			s := Replay(t, deal, first)
			readBack(s)
			for _, second := range s.Legal() {
				readBack(Replay(t, s, second))
				if second.From == Waste && second.To == Column7 {
					onSeven++
				}
			}
			if first.To == first.From-1 {
				leftward++
			}
		}
		for s := deal; seed%10 == 0 && s.Len(Stock) > 0; { // redeals are not written
			legal := s.Legal()
			s = Replay(t, s, legal[rng.IntN(len(legal))])
			readBack(s)
		}
	}
	WantTried(t, leftward, testsize.Part(25))
	WantTried(t, onSeven, testsize.Part(3))
}

// wantDiagramReads checks the diagram of a position with its blank lines as printed, spaced, added and lost.
func wantDiagramReads(t *rapid.T, want State, rng *rand.Rand) (refused int) {
	want = must(ParseState(strings.TrimRight(want.String(), "0123456789") + "0")) // redeals are not written
	padded := printedBoards()["diagram"](want)
	for _, printed := range []string{padded, regexp.MustCompile(`(?m) +$`).ReplaceAllString(padded, "")} {
		for _, newline := range []string{"\n", "\n\n", "\r\r\n", "\n\n\n"} {
			text := strings.ReplaceAll(printed, "\n", newline)
			if got, err := ImportState(want.Variant(), text); got != want {
				t.Fatalf("%s\ngot %v, %v", text, got, err)
			}
		}
		lines := strings.SplitAfter(printed, "\n")
		damaged := []string{strings.TrimRight(printed, " \n")}
		for _, newline := range []string{"\n", "\n\n"} { // every blank line lost, and then perhaps double-spaced
			damaged = append(damaged, regexp.MustCompile(`(?m)\n( *\n)*`).ReplaceAllString(printed, newline))
		}
		for _, at := range []int{rng.IntN(len(lines)), len(lines) - 1, len(lines) - 2, len(lines) - 3} {
			damaged = append(damaged, strings.Join(slices.Insert(slices.Clone(lines), at, "\n"), ""))
		}
		for _, text := range damaged {
			if got, err := ImportState(want.Variant(), text); err != nil {
				wantError(t, err, "one blank line after the tableau")
				refused++
			} else if got != want {
				t.Fatalf("%s\nreads as %v, want %v", text, got, want)
			}
		}
	}
	return refused
}

func TestBlankLinesNeverChangeADiagram(t *testing.T) {
	refused := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		s := must(DealDeck(Variant{Draw: 1 + 2*rng.IntN(2)}, NewDeck().Shuffled(rng)))
		// Most of the doubt is in positions with an empty stock and few cards in the waste.
		anywhere, doubtful := []State{s}, []State{s}
		for _, m := range MustSolve(t, s, Limits{Nodes: 1000}).Moves {
			s = Replay(t, s, m)
			if anywhere = append(anywhere, s); s.Len(Stock) == 0 && s.Len(Waste) > 0 && s.Len(Waste) < 4 {
				doubtful = append(doubtful, s)
			}
		}
		for _, states := range [][]State{anywhere, doubtful} {
			refused += wantDiagramReads(t, states[rng.IntN(len(states))], rng)
		}
	})
	WantTried(t, refused, 20)
}

// A web address turns a plus into a space, and some programs drop it. The last plus of a column is
// always missed. Any other may leave the very diagram of a position with one more face-down card.
func TestADiagramThatHasLostAPlusIsNeverAnotherPosition(t *testing.T) {
	Slow(t)
	tried, gap := 0, regexp.MustCompile(`(?m)^ *\n`)
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		s := must(DealDeck(Variant{Draw: 1 + 2*rng.IntN(2)}, NewDeck().Shuffled(rng)))
		for i, m := range MustSolve(t, s, Limits{Nodes: 1000}).Moves {
			if s = Replay(t, s, m); i > 1 && rng.IntN(30) > 0 {
				continue
			}
			want := must(ParseState(strings.TrimRight(s.String(), "01") + "0")) // redeals are not written
			printed := printedBoards()["diagram"](want)
			var damaged []string
			for p := Column1; p <= Column7; p++ {
				if top := s.Top(p).String(); s.Len(p) > 0 {
					damaged = append(damaged, strings.Replace(printed, "+"+top, " "+top, 1), strings.Replace(printed, "+"+top, top, 1))
					damaged = append(damaged, strings.ReplaceAll(printed, "+", " "))
				}
			}
			for _, text := range damaged {
				text = []string{text, strings.TrimRight(text, " \n"), gap.ReplaceAllString(text, ""), strings.ReplaceAll(text, "\n", "\n\n")}[rng.IntN(4)]
				if got, err := ImportState(want.Variant(), text); err == nil && got != want {
					t.Fatalf("%s\nreads as %v, want %v", text, got, want)
				}
				tried++
			}
		}
	})
	WantTried(t, tried, 5000)
}

func TestADiagramMustPrintAsItsRows(t *testing.T) {
	deal := must(ParseState(seed42))
	played := printedBoards()["diagram"](Replay(t, deal, parseMoves("AS:4-f")...))
	for text, want := range map[string]string{
		strings.Replace(played, " QS 5D", "QS 5D", 1):                                                              "lost its spacing",
		strings.Replace(played, " QS 5D", " QS\n 5D", 1):                                                           "lost its spacing",
		strings.Replace(strings.Replace(played, strings.Repeat(" ", 21)+"\n", "", 1), "\n   +4D", "\n\n   +4D", 1): "one blank line after the tableau",
	} {
		_, err := ImportState(DrawThree(), text)
		wantError(t, err, want)
	}
	fresh := regexp.MustCompile(`(?m)^ *\n|^ +`).ReplaceAllString(printedBoards()["diagram"](deal), "")
	if got, err := ImportState(DrawThree(), fresh); got != deal {
		t.Errorf("%s\ngot %v, %v", fresh, got, err)
	}
}

func TestADiagramOfAnEmptyTableauIsNotMisreadWithoutItsBlankLine(t *testing.T) {
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		rng, g := GenRand(t), reference.Game{Variant: "draw1", Foundations: [4]int{13, 13, 13, 13}}
		for range 1 + rng.IntN(24) {
			suit, pile := rng.IntN(4), []*[]reference.Card{&g.Stock, &g.Waste}[rng.IntN(2)]
			if g.Foundations[suit] > 1 {
				*pile = append(*pile, reference.NewCard(g.Foundations[suit], suit))
				g.Foundations[suit]--
			}
		}
		splits := [][2][]reference.Card{{g.Stock, g.Waste}, {slices.Concat(g.Stock, g.Waste)}, {nil, slices.Concat(g.Stock, g.Waste)}}
		piles := splits[rng.IntN(len(splits))]
		g.Stock, g.Waste = piles[0], piles[1]
		wantDiagramReads(t, must(ParseState(g.String())), rng)
	})
}

func TestAReplayReadsAsItsLastBoard(t *testing.T) {
	deal := must(ParseState(seed42))
	for _, moves := range [][]Move{MustSolve(t, deal, Limits{}).Moves, parseMoves(strings.Repeat("draw ", 8) + "redeal AS:4-f")} {
		for name, write := range printedBoards() {
			s, text := deal, write(deal)
			for _, m := range moves {
				s = Replay(t, s, m)
				if name != "JSON" || m.To == Foundations { // all of them would be too long
					text += "\n\nMove: " + m.String() + "\n" + write(s)
				}
			}
			want := must(ParseState(strings.TrimRight(s.String(), "01") + "0"))
			if got, err := ImportState(DrawThree(), text); got != want {
				t.Errorf("%s: got %v, %v", name, got, err)
			}
			_, err := ImportState(DrawThree(), text+"\n\n"+write(Replay(t, deal, parseMoves("draw")...)))
			wantError(t, err, "two different") // a turned card cannot lie face down again
		}
	}
}

func TestCommandLinesAndAddresses(t *testing.T) {
	digits, numbered := must(deck42().Text(DeckDigits)), must(ParseDeck("greenfelt:777"))
	for text, want := range map[string]Deck{
		`C:\bin\KlondikeSolver.exe /DC 3 /D "` + digits + `" /S 5000000 /MOVES`: deck42(),
		`Klondike.exe -D 1 -M "HE KE @@@@AD GD LJ @@AH" ` + digits:              deck42(),
		"$ ./solver --deck=" + digits + " 3":                                    deck42(),
		"-D 3 " + digits:                                                        deck42(),
		"greenfelt.net/klondike3?game=777":                                      numbered,
		"Try <http://www.GreenFelt.net/klondike?from=chat&game=777#top>.":       numbered,
		"[this one](https://greenfelt.net/klondike3?game=777) as well":          numbered,
		"Like https://greenfelt.net/klondike?game=777\n" + digits:               deck42(),
	} {
		if got, err := ParseDeck(text); got != want {
			t.Errorf("%s: got %v, %v", text, got, err)
		}
	}
	for text, want := range map[string]string{
		"https://greenfelt.net/freecell?game=777":                         "no deal of Klondike",
		"https://greenfelt.net/klondike":                                  "no deal of Klondike",
		"https://greenfelt.net/klondike?game=0":                           "out of range",
		"solver /D " + digits[1:] + " /DC 3":                              "something else among them",
		"solver /D " + digits + " /D " + must(NewDeck().Text(DeckDigits)): "something else among them",
	} {
		wantError(t, errorOf(ParseDeck)(text), want)
	}
}

// wantStated wants a text to be refused for other draws than its own, with its words quoted. Draw 0 is any.
func wantStated(t Failer, text string, draw int, words string) {
	t.Helper()
	deck := must(ParseDeck(text))
	for _, v := range []Variant{Classic(), {Draw: 2}, Vegas()} {
		if got, err := ImportState(v, text); draw != 0 && draw != v.Draw {
			wantError(t, err, fmt.Sprintf("says %q, so it is for draw %d, not for variant %v", words, draw, v))
		} else if got != must(DealDeck(v, deck)) {
			t.Fatalf("%s as %v: got %v, %v", text, v, got, err)
		}
	}
}

func TestAStatedDrawMustBeTheVariants(t *testing.T) {
	digits := must(deck42().Text(DeckDigits))
	for _, tt := range []struct {
		text  string
		draw  int
		words string
	}{
		{"KlondikeSolver /D " + digits + " /DC 3", 3, "/DC 3"},
		{"KlondikeSolver /DRAW 1 /DECK " + digits, 1, "/DRAW 1"},
		{"Klondike.exe -D 2 " + digits, 2, "-D 2"},
		{"-dc 3\n" + digits, 3, "-dc 3"},
		{digits + "\nI ran it with --draw-count=2", 2, "-draw-count=2"},
		{"Klondike, draw three\n" + digits, 3, "draw three"},
		{"Klondike: draw 3 cards\n" + digits, 3, "draw 3"},
		{"Turn 3\n" + digits, 3, "Turn 3"},
		{"**Draw:** 3\n" + digits, 3, "Draw:** 3"},
		{"draw_count=3\n" + digits, 3, "draw_count=3"},
		{"Draw count: 1\n" + digits, 1, "Draw count: 1"},
		{"Draw 3\nTurn 1\n" + digits, 3, "Draw 3"},
		{"greenfelt:5 # draw3", 3, "draw3"},
		{"https://greenfelt.net/klondike3?game=5", 3, "greenfelt.net/klondike3"},
		{strings.Replace(must(deck42().Text(DeckSolvitaire)), `"stock"`, "\n\"drawCount\": 3, \"stock\"", 1), 3, `drawCount": 3`},
		{text: "https://greenfelt.net/klondike?game=5"},
		{text: "KlondikeSolver /D " + digits + " /S 3"},
		{text: digits + "\nDraw 3 cards, and redraw 4"},
		{text: "Daily draw 12/03/2026\n" + digits},
		{text: "Daily draw 3/12/2026\n" + digits},
		{text: "# stuck after draw 5\n" + digits},
		{text: "# first draw: 3♠\n" + digits},
	} {
		wantStated(t, tt.text, tt.draw, tt.words)
	}
	for _, v := range []Variant{Classic(), Vegas()} {
		must(ImportState(v, "Won at draw 1, but not at draw 3\n"+digits))
	}
}

func TestADrawIsStatedByItsRule(t *testing.T) {
	stated := 0
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
		deal := pick("greenfelt:7", must(NewDeck().Shuffled(rng).Text(deckFormats()[rng.IntN(3)])))
		for range 20 {
			key := pick("draw", "Turn", "DRAW", "/DC", "-d", "withdraw", "return")
			count := pick("1", "3", "one", "Three", "2", "5", "13", "31", "3rd", "3♠", "3S", "1/2/2026", "3.5", "threefold")
			words := key + pick(" ", ": ", "=", "-", "_count = ", ":** ") + count
			sentence := "# " + pick("", "Klondike, ", "(") + words + pick("", " cards", ".", ")", ", I think")
			place := rng.IntN(3)
			text := []string{sentence + "\n\n" + deal, deal + " " + sentence, deal + "\n" + sentence}[place]

			draw := map[string]int{"1": 1, "one": 1, "3": 3, "Three": 3, "2": 2, "5": 5, "13": 13}[count]
			isFlag := key == "/DC" || key == "-d"
			if !isFlag && (len(key) > 4 || place == 2 || draw != 1 && draw != 3) {
				draw = 0
			}
			wantStated(t, text, draw, words)
			stated += min(draw, 1)
		}
	})
	WantTried(t, stated, 300)
}

func TestImportStateRefusals(t *testing.T) {
	played := Replay(t, must(ParseState(seed42)), parseMoves("AS:4-f draw")...)
	board := printedBoards()["arrows"](played)
	for _, tt := range []struct {
		variant    Variant
		text, want string
	}{
		{Variant{Draw: 99}, board, "Draw is 99"},
		{Territory(), board, "the variant is faceup"},
		{Classic(), regexp.MustCompile(`<(\w\w)>`).ReplaceAllString(board, "$1"), "no card is marked as face down"},
		{Classic(), seed42, "of variant draw3, not draw1"},
		{DrawThree(), strings.Replace(seed42, "TH", "4D", 1), "4D appears twice, in column 1"},
		{DrawThree(), played.View().String(), "unknown card"},
		{DrawThree(), regexp.MustCompile(`(?m)^ +`).ReplaceAllString(printedBoards()["diagram"](played), ""), "lost its spacing"},
	} {
		_, err := ImportState(tt.variant, tt.text)
		wantError(t, err, tt.want)
	}
}

// Piles without labels may be refused, but must never pass for a deck.
func TestPilesAreNeverTakenForADeck(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		pick := func(choices ...string) string { return choices[rng.IntN(len(choices))] }
		deck := NewDeck().Shuffled(rng)
		s := must(DealDeck(Classic(), deck))
		for range 20 {
			var columns [][]Card
			for p := Column1; p <= Column7; p++ {
				columns = append(columns, pileOf(s, p))
			}
			switch rng.IntN(4) {
			case 0:
				slices.Reverse(columns)
			case 1:
				columns = [][]Card{slices.Concat(columns...)}
			}
			piles := append(columns, fromTop(pileOf(s, Stock)))
			if rng.IntN(2) == 0 {
				piles = append(piles[len(columns):], columns...)
			}
			between := pick("\n", "\n\n", "; ", " | ", " / ", "], [", "\" \"", "\t", "   ", ", ", " - ", "\nNext: ", "\n# pile\n", ") (")
			within := pick(" ", " ", "", ", ", ",")
			if strings.TrimSpace(within) == "," && between == ", " {
				continue
			}
			text := decorate(strings.Join(rowsOf(within, piles...), between), rng)
			if got, err := ParseDeck(text); err == nil && got != deck {
				t.Fatalf("%q reads as another deal", text)
			}
		}
	})
}

func TestTwoDifferentDealsAreRefused(t *testing.T) {
	var writers []func(Deck) string
	for _, f := range deckFormats() {
		writers = append(writers, func(d Deck) string { return must(d.Text(f)) })
	}
	for _, write := range printedBoards() {
		writers = append(writers, func(d Deck) string { return write(must(DealDeck(Classic(), d))) })
	}
	for _, first := range writers {
		for _, second := range writers {
			for _, between := range []string{"\n", "\n\n", "\n# second\n", "\nDeal 2:\n"} {
				wantError(t, errorOf(ParseDeck)(first(deck42())+between+second(NewDeck())), "two different")
				if text := first(deck42()) + between + second(deck42()); errorOf(ParseDeck)(text) != nil {
					t.Fatalf("the same deal twice:\n%s\n%v", text, errorOf(ParseDeck)(text))
				}
			}
		}
	}
}

func TestADealMayBeFollowedOnlyByItsOwnGame(t *testing.T) {
	played := Replay(t, must(ParseState(seed42)), parseMoves("AS:4-f draw")...)
	board := "\n\n" + printedBoards()["arrows"](played)
	if got, err := ImportState(DrawThree(), must(deck42().Text(DeckDigits))+board); got != played {
		t.Errorf("got %v, %v", got, err)
	}
	for _, first := range []int{0, 24 + 1} { // two cards of the stock, or two face down in column 7
		other := deck42()
		other[first], other[first+1] = other[first+1], other[first]
		_, err := ImportState(DrawThree(), must(other.Text(DeckDigits))+board)
		wantError(t, err, "two different")
	}
}

func TestDeckOfAnOpeningPosition(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want := NewDeck().Shuffled(GenRand(t))
		s := must(DealDeck(GenVariant(t), want))
		if got, err := s.Deck(); err != nil || got != want {
			t.Fatalf("%v: got %v, %v", s, got, err)
		}
		for _, m := range s.Legal() {
			_, err := Replay(t, s, m).Deck()
			wantError(t, err, "not an opening position")
		}
	})
}

// BenchmarkParseDeck shows that time grows in step with the text, whatever it holds.
func BenchmarkParseDeck(b *testing.B) {
	for name, unit := range map[string]string{
		"cards": "AS ", "lines": "AS\n", "digits": "103\n", "labels": "a:", "empty": ":\n", "quotes": ">", "braces": `{ "tableau piles" `,
		"headers": "F G H I J K L\n", "names": "greenfelt:1\n", "hashes": " #:", "talon": "1:\nTalon:\n",
	} {
		for _, size := range []int{16 << 10, 64 << 10} {
			text := strings.Repeat(unit, size/len(unit))
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				b.SetBytes(int64(len(text)))
				for b.Loop() {
					ParseDeck(text)
				}
			})
		}
	}
}

func FuzzImportState(f *testing.F) {
	var seeds []string
	for _, write := range printedBoards() {
		seeds = append(seeds, write(Replay(f, must(ParseState(seed42)), parseMoves("AS:4-f draw")...)))
	}
	fuzzParser(f, func(text string) (State, error) { return ImportState(DrawThree(), text) }, State.IsValid, append(seeds, "pysolfc:ms617")...)
}
