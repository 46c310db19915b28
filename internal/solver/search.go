package solver

import "github.com/klondike/klondike/internal/reduced"

// This file is the depth-first search. A node is lost if each of its exits is, and
// only then is it entered in the table, so an entry holds however the node is
// reached. Before a node is searched, and again once it has cost some work, the
// easier games are asked about it: what is lost in one of them is lost.

// A level is the search of one game of the ladder.
type level struct {
	solver *Solver
	gen    reduced.Generator
	easier *level
	number uint64 // keeps its keys apart from those of other levels

	trail   []int32 // indexes of the exits that lead to the current node
	hopeful int     // how many nodes of the trail the easier game can win
	hoped   int     // hope has failed to refute the node at this depth, so is not asked about those before it
	noise   int32
	dice    reduced.Dice
}

// attempt searches from n for at most some nodes.
func (l *level) attempt(n reduced.Node, nodes int64) Verdict {
	b := l.solver.budget
	outer := b.pause
	b.pause = min(b.nodes+nodes, outer)
	l.trail, l.hopeful, l.hoped = l.trail[:0], 0, 0
	v := l.search(n)
	b.pause = min(outer, b.limit)
	return v
}

// key identifies a node but for its leeway.
func (l *level) key(n *reduced.Node) (key uint64, time leeway) {
	g := l.gen.Game
	waste, size := int(n.Waste), l.gen.OrderedSlots(n).Len()
	switch whole := g.HoldsWholeDraws(n, size); {
	case size == 0, whole && !g.Limited: // rule 8
		waste = 0
	case whole:
		// A redeal is worth more than any stock, and the first draw costs nothing.
		time = leeway(n.Redeals)*(reduced.MaxTalon+1) + leeway(reduced.MaxTalon-max(waste, min(g.Draw, size)))
		waste = 0
	case g.Limited:
		time = leeway(n.Redeals)
	default:
		waste, time = waste%g.Draw, leeway(reduced.MaxTalon-waste)
	}
	// Unlifted is below 5^7 * 2^24, so this takes at most 63 bits.
	const wasteBits, levelBits = 5, 2
	cards := n.Unlifted*reduced.FoundValues + uint64(n.Found)
	return (cards<<wasteBits|uint64(waste))<<levelBits | l.number, time + 1
}

// search decides n. After a win, the stacks and l.trail still hold its exits.
func (l *level) search(n reduced.Node) Verdict {
	s := l.solver
	l.gen.Settle(&n)
	if s.goal.met(n.Home, n.Exposed()) {
		return Won
	}
	if s.outline.lost(&n) { // rule 9
		return Lost
	}
	key, time := l.key(&n)
	switch known := s.recall(key); {
	case known == reaches(s.goal) && l.needsNoSteps():
		return Won
	case known.rulesOut(time):
		return Lost
	case !s.budget.Spend():
		return Unknown
	}
	// Hope sweeps the talon once for each pass that is left. In the last pass that is
	// cheap and often refutes the node, so it is asked first. With more passes left
	// it is asked below, and only if the node's first exits have failed.
	hopeAsked := l.gen.Ordered == 0 || !s.game.CanRedeal(&n)
	if hopeAsked && l.hopeless(&n) {
		s.remember(key, lostWith(time))
		return Lost
	}

	start, depth, mark, first := s.budget.nodes, len(l.trail), s.stacks.Mark(), len(s.stacks.Exits)
	offered := l.gen.Offered(&n)
	others := l.gen.ExpandItself(&n, offered)
	l.trail, l.hopeful, l.hoped = append(l.trail, 0), min(l.hopeful, depth), min(l.hoped, depth)
	// An easy deal is mostly won without the other members of its clusters, which have most
	// of the exits. So a solver's first nodes list those exits only once the rest have failed.
	if others && start > firstAttempt {
		l.gen.ExpandOthers(&n, offered)
		others = false
	}
	l.score(first, &n)
	for i := first; ; i++ {
		if others && i == len(s.stacks.Exits) {
			l.gen.ExpandOthers(&n, offered)
			l.score(i, &n)
			others = false
		}
		if s.budget.Exhausted() {
			return Unknown // the stacks may have run out of memory, and lack exits
		}
		if i == len(s.stacks.Exits) || l.refuted(&n, depth, s.budget.nodes-start) {
			break
		}
		if !hopeAsked && s.budget.nodes-start > hopeAfter && depth >= l.hoped {
			if hopeAsked = true; l.hopeless(&n) {
				break
			}
			l.hoped = depth
		}
		bringBest(s.stacks.Exits[i:])
		l.trail[depth] = int32(i)
		if v := l.search(s.stacks.Exits[i].Node); v != Lost {
			// The real game mostly needs all the steps of a win, and then takes no short cut.
			if v == Won && l.needsNoSteps() {
				s.remember(key, reaches(s.goal))
			}
			return v
		}
	}
	s.stacks.Reset(mark)
	l.trail = l.trail[:depth]
	s.remember(key, lostWith(time))
	return Lost
}

// score scores the exits of n from one on, and drops those that are known to be lost.
func (l *level) score(first int, n *reduced.Node) {
	s := l.solver
	if s.outline != nil {
		l.dropLost(first)
	}
	for i := first; i < len(s.stacks.Exits); i++ {
		exit := &s.stacks.Exits[i]
		exit.Score = score(&l.gen, n, exit) + l.dice.Roll(l.noise)
	}
}

func (l *level) needsNoSteps() bool { return l != l.solver.real || l.solver.verdictOnly }

// dropLost removes the exits, from one on, whose nodes are known to be lost. In
// a hard search most are. Looking them up together lets the waits for memory overlap.
func (l *level) dropLost(first int) {
	const batch = 16
	s := l.solver
	exits, kept := s.stacks.Exits[first:], first
	for ; len(exits) > 0; exits = exits[min(batch, len(exits)):] {
		var keys [batch]uint64
		var times [batch]leeway
		some := exits[:min(batch, len(exits))]
		for i := range some {
			n := some[i].Node
			l.gen.Settle(&n)
			if !s.outline.lost(&n) {
				keys[i], times[i] = l.key(&n)
			}
		}
		s.table.fetch(keys[:len(some)])
		for i := range some {
			if times[i] != 0 && !s.recall(keys[i]).rulesOut(times[i]) {
				s.stacks.Exits[kept] = some[i]
				kept++
			}
		}
	}
	s.stacks.Exits = s.stacks.Exits[:kept]
}

// hopeless reports whether the order of the talon shows n to be lost (rule 11).
func (l *level) hopeless(n *reduced.Node) bool {
	return l.gen.Ordered != 0 && !l.solver.goal.met(hopeFor(&l.gen, n))
}

// refuted reports whether the easier game shows a node of the trail to be lost
// (rule 10). It asks only about one that has cost some nodes, spends in
// proportion, and leaves the first attempt alone, which mostly wins unaided.
func (l *level) refuted(n *reduced.Node, depth int, cost int64) bool {
	s := l.solver
	cheap := cost <= doubtAfter || s.game.Limited && cost <= limitedDoubtAfter || s.budget.nodes < firstAttempt
	if l.easier == nil || depth < l.hopeful || cheap || s.budget.nodes >= s.budget.pause {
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
