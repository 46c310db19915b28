package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/network"
)

// This file is the one ranking. The lines whose chances are about as good as the best contend
// for the hint, and the one with the best score gets it. A score is a worth less a small price
// for each move, so the hint is often not the shortest of them.

// rank returns the hint, and then the other lines by their chances.
func rank(lines []Line, perMove price) []Line {
	if len(lines) < 2 {
		return lines
	}
	lines = slices.SortedStableFunc(slices.Values(lines), func(l, m Line) int {
		return cmp.Or(lead(m.Chance, l.Chance), cmp.Compare(m.plan.worth, l.plan.worth))
	})
	hint := 0
	for i, line := range lines {
		if lead(lines[0].Chance, line.Chance) <= aboutAsGood && line.score(perMove) > lines[hint].score(perMove) {
			hint = i
		}
	}
	return distinct(slices.Concat(lines[hint:hint+1], lines[:hint], lines[hint+1:]))
}

// score is a line's worth less the price of its length. The price is a share of the worth,
// since a short game matters only if it is won, but always something for each move.
func (l Line) score(perMove price) network.Worth {
	priced := network.Worth(1)
	if l.Chance.thousandths() > 0 {
		priced += perMove.of(l.plan.worth) / network.Worth(oneMove)
	}
	return l.plan.worth - network.Worth(l.length)*priced
}

// distinct drops the lines that would contradict ChanceAfter, which knows a line only by its
// first move. So one line stands for each move, except for a turn of the stock, which leads
// to many. And a poor line is dropped if it would be the only one to begin with a free move,
// since it would make that move look like a mistake.
func distinct(lines []Line) (listed []Line) {
	for _, line := range lines {
		begun := slices.ContainsFunc(listed, func(l Line) bool { return l.first == line.first && l.Idle == line.Idle })
		repeated := slices.ContainsFunc(listed, func(l Line) bool { return l.Turns == line.Turns && slices.Equal(l.Steps, line.Steps) })
		poor := lead(lines[0].Chance, line.Chance) > aboutAsGood
		if !repeated && (begun && line.first.Kind == TurnMove || !begun && !(poor && line.beginsFree)) {
			listed = append(listed, line)
		}
	}
	return listed
}
