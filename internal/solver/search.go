package solver

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A level is the depth-first search of one game of the ladder.
type level struct {
	solver *Solver
	gen    reduced.Generator
	easier *level
	number uint64 // keeps its keys apart from those of other levels

	line    []int32 // indexes of the exits that lead to the current node
	hopeful int     // how many nodes of the line the easier game can win
	noise   int32
	dice    reduced.Dice
}

// attempt searches from n for at most some nodes.
func (l *level) attempt(n reduced.Node, nodes int64) Verdict {
	b := l.solver.budget
	outer := b.pause
	b.pause = min(b.nodes+nodes, outer)
	l.line, l.hopeful = l.line[:0], 0
	v := l.search(n)
	b.pause = min(outer, b.limit)
	return v
}

// tableWon marks a node that is won in an easier game. Any other value in the
// table is the most time in hand with which the node has been proved lost.
const tableWon = 1<<valueBits - 1

// key identifies a node but for its time in hand, which is never zero. With
// less time a node can do nothing that it could not do with more (rule 7).
func (l *level) key(n *reduced.Node) (key uint64, time uint16) {
	g := l.gen.Game
	waste, size := uint32(n.Waste), uint32(l.gen.OrderedSlots(n).Len())
	switch {
	case size == 0, !g.Limited && (waste == size || waste%uint32(g.Draw) == 0):
		waste = 0 // rule 8
	case g.Draw == 1:
		time = uint16(n.Redeals)*(reduced.MaxTalon+1) + reduced.MaxTalon - uint16(max(waste, 1))
		waste = 0
	default:
		time = uint16(n.Redeals)
	}
	// Unlifted is below 5^7 * 2^24, so this takes at most 63 bits.
	const wasteBits, levelBits = 5, 2
	cards := n.Unlifted*reduced.FoundValues + uint64(n.Found)
	return (cards<<wasteBits|uint64(waste))<<levelBits | l.number, time + 1
}

// search decides n. After a win, the stacks and l.line still hold the line.
func (l *level) search(n reduced.Node) Verdict {
	s := l.solver
	l.gen.Settle(&n)
	if n.Home == cards.All {
		return Won
	}
	if s.outline.Lost(&n) { // rule 9
		return Lost
	}
	key, time := l.key(&n)
	switch known := s.table.get(key); {
	case known == tableWon:
		return Won
	case known >= time:
		return Lost
	case !s.budget.Spend():
		return Unknown
	}

	start, depth, mark, first := s.budget.nodes, len(l.line), s.stacks.Mark(), len(s.stacks.Exits)
	l.gen.Expand(&n, l.gen.Offered(&n))
	if s.budget.Exhausted() {
		return Unknown // the stacks may have run out of memory, and lack exits
	}
	end := len(s.stacks.Exits)
	for i := first; i < end; i++ {
		exit := &s.stacks.Exits[i]
		exit.Score = score(&l.gen, &n, exit) + l.dice.Roll(l.noise)
	}
	l.line, l.hopeful = append(l.line, 0), min(l.hopeful, depth)
	for i := first; i < end && !l.refuted(&n, depth, s.budget.nodes-start); i++ {
		bringBest(s.stacks.Exits[i:end])
		l.line[depth] = int32(i)
		if v := l.search(s.stacks.Exits[i].Node); v != Lost {
			// The real game needs the whole line of a win, so it takes no short cut.
			if v == Won && l != s.real {
				s.table.put(key, tableWon)
			}
			return v
		}
	}
	s.stacks.Reset(mark)
	l.line = l.line[:depth]
	s.table.put(key, time)
	return Lost
}

// refuted reports whether the easier game shows a node of the line to be lost
// (rule 10). It asks only about one that has cost some nodes, and spends in
// proportion.
func (l *level) refuted(n *reduced.Node, depth int, cost int64) bool {
	s := l.solver
	if l.easier == nil || depth < l.hopeful || cost <= doubtAfter || s.budget.nodes >= s.budget.pause {
		return false
	}
	eased, mark := *n, s.stacks.Mark()
	eased.Waste = min(n.Waste, uint8(l.easier.gen.OrderedSlots(n).Len()))
	v := l.easier.attempt(eased, doubtFactor*cost)
	s.stacks.Reset(mark)
	if v == Won {
		l.hopeful = depth + 1
	}
	return v == Lost
}
