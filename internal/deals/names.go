package deals

import (
	"errors"
	"fmt"
	"math"
	"net/url"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/text"
)

// takeNames reads the lines that name a numbered deal, such as "greenfelt:123".
// Beside another deal, a looser form such as "PySolFC 123" is only a title,
// and so is a web address.
func (r *reader) takeNames() error {
	alone := len(r.boards) == 0
	for _, l := range r.lines {
		name := strings.ToLower(strings.Trim(l.raw, " \t\"'"))
		if _, address, found := strings.Cut(name, "greenfelt.net/"); found && alone {
			number, ok := greenFeltNumber(address)
			if !ok {
				return l.fault(errors.New("the address names no deal of Klondike: want greenfelt.net/klondike?game=123, or klondike3"))
			}
			name = "greenfelt:" + number
		}
		for _, program := range programs() {
			rest, found := strings.CutPrefix(name, program.name)
			if !found || !alone && !strings.HasPrefix(rest, ":") {
				continue
			}
			number, _ := text.CutComment(strings.TrimLeft(rest, ":# \t"))
			number = strings.TrimSpace(number)
			if !isNumber(strings.TrimPrefix(strings.TrimPrefix(number, "-"), "ms")) {
				if !alone {
					continue
				}
				return l.fault(fmt.Errorf("%.40q is not a deal's number: want %s:%s", number, program.name, program.numbers))
			}
			deck, ok := program.deal(number)
			if !ok {
				return l.fault(fmt.Errorf("the number is out of range: %s has %s", program.name, program.numbers))
			}
			r.boards = append(r.boards, deck.board(l.at))
			l.taken = true
		}
	}
	if len(r.boards) == 0 && len(r.lines) == 1 && r.lines[0].digits != "" {
		return errors.New("a number needs the name of its program, as in greenfelt:123; there are also pysolfc, klondike-solver and solvitaire")
	}
	return nil
}

// greenFeltNumber reads what follows the host in the address of a Green Felt deal.
func greenFeltNumber(address string) (number string, ok bool) {
	if end := strings.IndexAny(address, " \t#\"'<>()[]*"); end >= 0 {
		address = address[:end]
	}
	page, query, _ := strings.Cut(strings.TrimRight(address, ".,;:!?"), "?")
	values, _ := url.ParseQuery(query) // a fault in another parameter does no harm
	page = strings.TrimSuffix(page, "/")
	return values.Get("game"), (page == "klondike" || page == "klondike3") && len(values["game"]) == 1
}

type program struct {
	name    string
	numbers string // in words
	deal    func(number string) (d Deck, inRange bool)
}

func programs() []program {
	const signed = "-2147483648 to 2147483647, except -1" // which tells those programs to choose
	bySigned := func(deal func(int32) Deck) func(string) (Deck, bool) {
		return func(number string) (Deck, bool) {
			n, err := strconv.ParseInt(number, 10, 32)
			return deal(int32(n)), err == nil && n != -1
		}
	}
	return []program{
		{"pysolfc", "1 to 100000000000000000000, and ms1 to ms8589934591", pysolByNumber},
		{"greenfelt", "1 to 4294967295, except 2147483647 and 4294967294", func(number string) (Deck, bool) {
			n, err := strconv.ParseUint(number, 10, 32)
			return greenFelt(n), err == nil && n%lehmerModulus != 0 // the generator would stick at zero
		}},
		{"klondike-solver", signed, bySigned(klondikeSolver)},
		{"solvitaire", signed, bySigned(solvitaire)},
	}
}

func pysolByNumber(number string) (Deck, bool) {
	const firstTwisted, largest, msLimit = 32000, "100000000000000000000", 1 << 33
	number, ms := strings.CutPrefix(number, "ms")
	if n, err := strconv.ParseUint(number, 10, 64); ms || err == nil && n < firstTwisted {
		return pysolMicrosoft(n), err == nil && n > 0 && n < msLimit
	}
	number = strings.TrimLeft(number, "0")
	if !isNumber(number) || len(number) >= len(largest) && number != largest {
		return Deck{}, false
	}
	// The number may not fit 64 bits, so it is turned into base 2^32 by hand.
	var words []uint32
	for _, digit := range number {
		carry := uint64(digit - '0')
		for i, word := range words {
			carry += 10 * uint64(word)
			words[i], carry = uint32(carry&math.MaxUint32), carry>>32
		}
		if carry > 0 {
			words = append(words, uint32(carry))
		}
	}
	return pysolTwisted(words), true
}
