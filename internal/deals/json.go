package deals

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/text"
)

const tableauKey = "tableau piles"

// takeJSON reads each of Solvitaire's JSON objects, and returns the input with
// only their line breaks left, so that the other lines keep their numbers.
func (r *reader) takeJSON(input string) (string, error) {
	if !strings.Contains(strings.ToLower(input), `"`+tableauKey+`"`) {
		return input, nil
	}
	lines := strings.Split(input, "\n")
	for i, l := range lines {
		lines[i], _ = text.CutComment(unquote(l))
		if strings.Trim(lines[i], "-= ") == "" {
			lines[i] = "" // a rule across the page
		}
	}
	var others strings.Builder
	rest, at := strings.Join(lines, "\n"), 1
	for {
		before, after, found := strings.Cut(rest, "{")
		others.WriteString(before)
		at += strings.Count(before, "\n")
		if !found {
			return others.String(), nil
		}
		if !strings.HasPrefix(strings.TrimLeft(after, " \t\n"), `"`) {
			rest = after // a brace in a title
			continue
		}
		object, remainder, err := text.CutObject(rest[len(before):])
		if err == nil {
			err = r.add(readSolvitaire(object, at))
		}
		if err != nil {
			return "", err
		}
		breaks := strings.Count(after[:len(after)-len(remainder)], "\n")
		others.WriteString(strings.Repeat("\n", breaks))
		rest, at = remainder, at+breaks
	}
}

// readSolvitaire reads piles that run from bottom to top, so the stock is drawn
// from its end. A suit in lower case is face down.
func readSolvitaire(object text.Object, at int) (*Board, error) {
	p := piles{line: at}
	var tableau [][]string
	if err := text.Take(object, tableauKey, "a list of lists of cards", &tableau); err != nil {
		return nil, err
	}
	for _, words := range tableau {
		column, err := readJSONCards(words)
		if err != nil {
			return nil, err
		}
		p.columns = append(p.columns, column)
	}
	for _, key := range object.Keys() {
		value := string(object[key])
		pile := map[string]*[]cards.Card{"stock": &p.stock, "waste": &p.waste, "foundations": &p.home, "foundation": &p.home}[key]
		isList := value[0] == '[' || value[0] == '{'
		switch empty := value == "null" || strings.Trim(text.WithoutSpace(value), `[]{},"`) == ""; {
		case empty, pile == nil && !isList: // a key such as a name does no harm
			continue
		case pile == nil:
			return nil, fmt.Errorf("%s is not empty, and Klondike has no such pile", text.Quote(key))
		}
		var words []string
		var lists [][]string
		if json.Unmarshal([]byte(value), &lists) == nil && pile == &p.home {
			words = slices.Concat(lists...)
		} else if err := text.Take(object, key, "a list of cards", &words); err != nil {
			return nil, err
		}
		mentions, err := readJSONCards(slices.DeleteFunc(words, func(w string) bool { return w == "" }))
		if err != nil {
			return nil, err
		}
		*pile = append(*pile, cardsOf(mentions)...)
	}
	p.stock = reversed(p.stock)
	// Solvitaire itself may list the columns from 7 to 1.
	if !fitsDeal(p.columns) && fitsDeal(reversed(p.columns)) {
		p.columns = reversed(p.columns)
	}
	return p.board()
}

// fitsDeal reports whether no column has more cards beneath its top run than are dealt there.
func fitsDeal(columns [][]mention) bool {
	for i, column := range columns {
		beneath := len(column) - 1
		for beneath > 0 && column[beneath].card.FitsOn(column[beneath-1].card) && column[beneath].down == column[beneath-1].down {
			beneath--
		}
		if beneath > i {
			return false
		}
	}
	return true
}

func readJSONCards(words []string) (pile []mention, err error) {
	for _, word := range words {
		word = strings.TrimSpace(word)
		if word == "##" || word == "??" {
			return nil, errHidden
		}
		spelled, suit := word, strings.TrimLeft(word, "0123456789")
		if rank, _ := strconv.Atoi(word[:len(word)-len(suit)]); rank >= 1 && rank <= len(cards.RankLetters) {
			spelled = cards.RankLetters[rank-1:rank] + suit
		}
		c, err := cards.Parse(spelled)
		if err != nil {
			return nil, fmt.Errorf("%s is not a card", text.Quote(word))
		}
		pile = append(pile, mention{card: c, down: strings.ContainsAny(word, "cshd")})
	}
	return pile, nil
}
