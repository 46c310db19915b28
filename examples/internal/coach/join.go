package coach

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/klondike/klondike"
)

// This file is how the coach comes to know a game: from the cards of a fresh deal,
// from a pasted position, or by asking for the piles one by one.

const welcome = `The rules are %s. For others, type their name, such as draw3, vegas or territory.
For a fresh deal, type its face-up cards, such as 10h 4d as: column by column from the
left, each from its bottom card, and then any reserve. To join a game halfway, type
piles to be asked for them, or give a position or a deal; type paste first if it has several lines.
`

// joining is what has been typed of a position that takes several answers.
type joining struct {
	pasting bool
	asking  bool
	answers []string // the lines pasted, or the piles in the notation of a view
	cards   int      // in those piles
}

func (c *coach) welcome() { fmt.Fprintf(c.out, welcome, rulesInWords(c.variant)) }

func rulesInWords(v klondike.Variant) string {
	switch {
	case v.Stock != klondike.WithStock:
		return v.String()
	case v.Passes == 0:
		return fmt.Sprintf("%v: draw %d at a time, with no limit on passes", v, max(v.Draw, 1))
	}
	return fmt.Sprintf("%v: draw %d at a time, with passes limited to %d", v, max(v.Draw, 1), v.Passes)
}

// The questions after those for the seven columns.
const (
	askFoundations = 7 + iota
	askTalon
	askPass
)

func (j *joining) question(v klondike.Variant) string {
	switch n := len(j.answers); {
	case j.pasting && n > 0:
		return ""
	case j.pasting:
		return "Paste it, and then type end on a line of its own.\n"
	case !j.asking:
		return "Which cards are face up? "
	case n < askFoundations:
		return fmt.Sprintf("Column %d: how many cards are face down, and which lie on them (such as 2 9h 8s, or Enter if it is empty)? ", n+1)
	case n == askFoundations:
		return "Which cards are on top of the foundations (Enter for none)? "
	case n == askPass:
		return fmt.Sprintf("Which pass through the stock is this, from 1 to %d? ", v.Passes)
	case v.Stock == klondike.WithReserve:
		return "Which cards are in the reserve? "
	}
	return "Which cards are in the waste, all of them, the top one first (Enter for none)? "
}

// join takes one answer about a game that the coach does not know yet.
func (c *coach) join(typed string) (err error) {
	j, answer := &c.joining, plain(typed)
	switch variant, notVariant := klondike.ParseVariant(answer); {
	case j.pasting && answer == "end":
		c.Opening, err = readPosition(c.variant, strings.Join(j.answers, "\n"))
		*j = joining{}
	case j.pasting:
		j.answers = append(j.answers, typed)
	case j.asking && answer == "undo":
		*j = joining{asking: true}
	case j.asking:
		c.Opening, err = j.takePile(c.variant, answer)
	case answer == "paste" || answer == "piles":
		*j = joining{pasting: answer == "paste", asking: answer == "piles"}
	case notVariant == nil && answer != "":
		c.variant = variant
		fmt.Fprintf(c.out, "The rules are %s.\n", rulesInWords(variant))
	default:
		c.Opening, err = readOpening(c.variant, typed)
	}
	return err
}

// readOpening reads the face-up cards of a fresh deal, or else a position.
func readOpening(v klondike.Variant, typed string) (klondike.View, error) {
	shown, err := readCards(typed)
	if err == nil {
		var opening klondike.View
		opening, err = klondike.OpeningView(v, shown...)
		if err == nil {
			return opening, nil
		}
	}
	// Cards alone may be a whole deck, and anything else is named by the error of a position.
	position, positionErr := readPosition(v, typed)
	_, notDeck := klondike.ParseDeck(typed) // a deck is refused only if it states other rules
	if positionErr != nil && notDeck != nil && !strings.ContainsAny(typed, "/:#") {
		return position, err
	}
	return position, positionErr
}

// readPosition reads a view, or whatever ImportState does. Every card that it gives is known.
func readPosition(v klondike.Variant, text string) (klondike.View, error) {
	view, viewErr := klondike.ParseView(text)
	if viewErr == nil || strings.Contains(text, "??") {
		return view, viewErr
	}
	s, err := klondike.ImportState(v, text)
	if err != nil {
		return klondike.View{}, err
	}
	return klondike.ParseView(s.String())
}

// takePile takes the answer to one question. After the last it returns the view.
func (j *joining) takePile(v klondike.Variant, answer string) (klondike.View, error) {
	if len(j.answers) < askPass {
		if err := j.readPile(answer); err != nil {
			return klondike.View{}, err
		}
	} else {
		pass, err := strconv.Atoi(answer)
		if err != nil || pass < 1 || pass > v.Passes {
			return klondike.View{}, fmt.Errorf("want a number from 1 to %d", v.Passes)
		}
		// After a redeal a view must know the stock. A first pass with fewer to come is the same game.
		v.Passes -= pass - 1
		return j.finish(v)
	}
	switch n := len(j.answers); {
	case n == askTalon && v.Stock == klondike.NoStock:
		j.answers = append(j.answers, "-")
	case n < askPass, v.Passes > 1:
		return klondike.View{}, nil
	}
	return j.finish(v)
}

func (j *joining) readPile(answer string) error {
	n, down := len(j.answers), 0
	if count, rest, _ := strings.Cut(answer, " "); n < askFoundations {
		if number, err := strconv.ParseUint(count, 10, 5); err == nil {
			down, answer = int(number), rest
		}
	}
	pile, err := readCards(answer)
	if err != nil {
		return err
	}
	if down > 0 && len(pile) == 0 {
		return errors.New("a face-up card must lie on those that are face down")
	}
	var text string
	for _, c := range pile {
		if n == askFoundations {
			j.cards += int(c.Rank()) - 1 // those beneath it
		}
		if n == askTalon {
			text = c.String() + text
		} else {
			text += c.String()
		}
	}
	if down > 0 {
		text = strings.Repeat("??", down) + ":" + text
	}
	j.answers, j.cards = append(j.answers, cmp.Or(text, "-")), j.cards+down+len(pile)
	return nil
}

// finish makes a view of the piles. The cards that are in none of them are the stock.
func (j *joining) finish(v klondike.Variant) (klondike.View, error) {
	stock, waste := strings.Repeat("??", max(len(klondike.Deck{})-j.cards, 0)), j.answers[askTalon]
	if v.Stock == klondike.WithReserve {
		stock, waste = stock+strings.Trim(waste, "-"), "-"
	}
	text := fmt.Sprintf("%v %s %s %s %s 0", v, strings.Join(j.answers[:askFoundations], "/"), cmp.Or(stock, "-"), waste, j.answers[askFoundations])
	*j = joining{}
	view, err := klondike.ParseView(text)
	if err != nil {
		return view, fmt.Errorf("%w\nType piles to start again, or mend this line and give it:\n%s", err, text)
	}
	return view, nil
}
