package deals

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/cards"
)

// Klondike-Solver and MinimalKlondike write a card as two digits for its rank and
// one for its suit: the tableau row by row, then the stock as it is drawn.
const (
	digitsPerCard = 3
	digitsLen     = digitsPerCard * deckLen
	digitSuits    = "CDHS" // numbered from 1
)

// digitOrder returns the indexes of a Deck in the order of the digits.
func digitOrder() []int { return append(rowsRightward(), countUp(0, stockLen)...) }

// takeDigits reads every stretch of whole lines that has 156 digits and is a
// deal. A number that is a title may stand right next to one.
func (r *reader) takeDigits() error {
	var lines []*line
	for _, l := range r.lines {
		if l.digits != "" {
			lines = append(lines, l)
		}
	}
	var refusal error
	order := digitOrder()
	for first, end, count := 0, 0, 0; first < len(lines); first, count = first+1, count-len(lines[first].digits) {
		for ; end < len(lines) && count < digitsLen; end++ {
			count += len(lines[end].digits)
		}
		if count != digitsLen {
			continue
		}
		var digits strings.Builder
		for _, l := range lines[first:end] {
			digits.WriteString(l.digits)
		}
		deck, err := readDigits(digits.String(), order)
		if err != nil {
			if !lines[first].taken && refusal == nil {
				refusal = lines[first].fault(err)
			}
			continue
		}
		r.boards = append(r.boards, deck.board(lines[first].at))
		for _, l := range lines[first:end] {
			l.taken = true
		}
	}
	// Numbers that are left over must be too short to be a deal gone wrong.
	for i := 0; i < len(lines); i++ {
		first, count := lines[i], 0
		for ; i < len(lines) && !lines[i].taken && lines[i].label == ""; i++ {
			count += len(lines[i].digits)
		}
		if count == 0 && !first.taken {
			count = len(first.digits)
		} else if count > 0 {
			i--
		}
		if count >= 2*fewDigits {
			return cmp.Or(refusal, first.fault(fmt.Errorf("there are %d digits, want %d", count, digitsLen)))
		}
	}
	return nil
}

func readDigits(digits string, order []int) (d Deck, err error) {
	var seen cards.Set
	for i, at := range order {
		code := digits[digitsPerCard*i:][:digitsPerCard]
		n, _ := strconv.Atoi(code)
		rank, suit := n/10, n%10
		if rank < 1 || rank > 13 || suit < 1 || suit > len(digitSuits) {
			return d, fmt.Errorf("card %d is %s: want a rank from 01 to 13 and a suit from 1 to 4", i+1, code)
		}
		d[at] = cardOf(rank, digitSuits[suit-1])
		seen |= d[at].Set()
	}
	if seen != cards.All {
		return d, repeatedDigits{d, order}
	}
	return d, nil
}

// repeatedDigits is the error for digits that repeat a card. Most stretches that
// fail are never reported, so its words are found only when they are wanted.
type repeatedDigits struct {
	deck  Deck
	order []int
}

func (r repeatedDigits) Error() string {
	var count cards.Census
	for i, at := range r.order {
		count.Add(r.deck[at], fmt.Sprintf("as card %d", i+1))
	}
	return count.Check().Error()
}

func cardOf(rank int, suit byte) cards.Card {
	return cards.New(rank, strings.IndexByte(cards.SuitLetters, suit))
}
