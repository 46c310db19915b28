// Package reducedtest makes layouts for the tests of the searches.
package reducedtest

import (
	"math/rand/v2"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// Presets returns the rules of the presets that have a talon, by name.
func Presets() map[string]reduced.Rules {
	return map[string]reduced.Rules{
		"Classic":          {Draw: 1, Redeals: reduced.Unlimited},
		"DrawThree":        {Draw: 3, Redeals: reduced.Unlimited},
		"Vegas":            {Draw: 3, Redeals: 2},
		"Territory":        {Draw: 1, FaceUp: true},
		"TerritoryReserve": {Redeals: reduced.Unlimited, FaceUp: true},
	}
}

// Cards reads cards that are written without a gap, or "-" for none. It panics on anything else.
func Cards(text string) []cards.Card {
	pile, err := cards.ParseAll(strings.TrimPrefix(text, "-"))
	if err != nil {
		panic(err)
	}
	return pile
}

// Set is Cards as a set.
func Set(text string) cards.Set { return cards.SetOf(Cards(text)) }

// Parse reads the columns, the waste from the bottom, the stock in drawing order,
// and the tops of the foundations, as in "KS/QD:JH/-/-/-/-/- KH QHJS KCTSTHJD".
func Parse(r reduced.Rules, text string) reduced.Layout {
	fields := strings.Fields(text)
	l := reduced.Layout{Draw: r.Draw, Redeals: r.Redeals, Waste: len(Cards(fields[1]))}
	for i, column := range strings.Split(fields[0], "/") {
		l.Columns[i], l.FaceDown[i] = Cards(strings.Replace(column, ":", "", 1)), max(strings.Index(column, ":"), 0)/2
	}
	l.Talon = append(Cards(fields[1]), Cards(fields[2])...)
	for _, c := range Cards(fields[3]) {
		l.Home |= c.Set() | c.Below()
	}
	return l
}

// Endgame returns a layout of random rules in which only the top few ranks are in
// play, so that a search without pruning can decide it. The foundations are often
// uneven: with level ones nearly every card that can go home is spent.
func Endgame(rng *rand.Rand, ranks int) reduced.Layout {
	l := reduced.Layout{Draw: rng.IntN(5), Redeals: rng.IntN(4) - 1, Locked: rng.IntN(3) == 0, Home: cards.All >> (4 * ranks) & cards.All}
	for range rng.IntN(ranks) {
		l.Home |= l.Home.Next().Suit(rng.IntN(2) * 2)
		l.Home &^= l.Home.Tops().Suit(rng.IntN(2)*2 + 1)
	}
	var deck []cards.Card
	for set := cards.All &^ l.Home; set != 0; set = set.Rest() {
		deck = append(deck, set.First())
	}
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	cut := rng.IntN(len(deck) * 2 / 3)
	l.Talon, deck = deck[:cut], deck[cut:]
	if l.Draw > 0 {
		l.Waste = rng.IntN(cut + 1)
	}
	columns := 2 + rng.IntN(reduced.Columns-1)
	for _, c := range deck {
		p := rng.IntN(columns)
		l.Columns[p] = append(l.Columns[p], c)
	}
	return l
}

// A Reach is what the sequences from a node come to.
type Reach struct {
	MostHome int
	Exposed  cards.Set // by any of them; incomplete if one wins
}

// Explore follows every sequence from n, without pruning, until one wins.
func Explore(g *reduced.Game, n reduced.Node) (r Reach) {
	visited := map[reduced.Node]bool{n: true}
	for stack := []reduced.Node{n}; len(stack) > 0 && r.MostHome < cards.All.Len(); {
		n, stack = stack[len(stack)-1], stack[:len(stack)-1]
		r = Reach{max(r.MostHome, n.Home.Len()), r.Exposed | n.Exposed()}
		o := g.Allowed(&n)
		for set := o.Cards() & (^n.Talon | g.Reachable(&n)); set != 0; set = set.Rest() {
			for _, kind := range [...]reduced.Kind{reduced.ToColumn, reduced.ToHome} {
				step, next := reduced.Step{Card: set.First(), Kind: kind}, n
				if !o.Has(step) {
					continue
				}
				g.Play(&next, step)
				if !visited[next] {
					visited[next], stack = true, append(stack, next)
				}
			}
		}
	}
	return r
}
