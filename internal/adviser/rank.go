package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/network"
)

// This file is the one ranking. The choices whose chances are about as good as the best contend
// for the hint, and the one with the best score gets it. A score is a worth less a small price
// for each move, so the hint is often not the shortest of them.

// rank returns the hint, and then the other choices by their chances.
func rank(choices []Choice, perMove price) []Choice {
	if len(choices) < 2 {
		return choices
	}
	choices = slices.SortedStableFunc(slices.Values(choices), func(c, d Choice) int {
		return cmp.Or(lead(d.Chance, c.Chance), cmp.Compare(d.plan.worth, c.plan.worth))
	})
	hint := 0
	for i, choice := range choices {
		contends := lead(choices[0].Chance, choice.Chance) <= aboutAsGood
		if contends && choice.score(perMove) > choices[hint].score(perMove) {
			hint = i
		}
	}
	return distinct(slices.Concat(choices[hint:hint+1], choices[:hint], choices[hint+1:]))
}

// score is a choice's worth less the price of its length. The price is a share of the worth,
// since a short game matters only if it is won, but always something for each move.
func (c Choice) score(perMove price) network.Worth {
	priced := network.Worth(1)
	if c.Chance.thousandths() > 0 {
		priced += perMove.of(c.plan.worth) / network.Worth(oneMove)
	}
	return c.plan.worth - network.Worth(c.length)*priced
}

// distinct drops the choices that would contradict ChanceAfter, which knows a choice only by its
// first move. So one choice stands for each move, except for a turn of the stock, which leads
// to many. And a poor choice is dropped if it would be the only one to begin with a free move,
// since it would make that move look like a mistake.
func distinct(choices []Choice) (listed []Choice) {
	for _, choice := range choices {
		begun := slices.ContainsFunc(listed, func(c Choice) bool {
			return c.first == choice.first && c.Idle == choice.Idle
		})
		repeated := slices.ContainsFunc(listed, func(c Choice) bool {
			return c.Turns == choice.Turns && slices.Equal(c.Steps, choice.Steps)
		})
		poor := lead(choices[0].Chance, choice.Chance) > aboutAsGood
		switch {
		case repeated:
		case begun && choice.first.Kind != TurnMove:
		case !begun && poor && choice.beginsFree:
		default:
			listed = append(listed, choice)
		}
	}
	return listed
}
