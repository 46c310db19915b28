package solver

import "slices"

// This file says what the search remembers about a node, and where.

// A leeway is a node's time in hand: its redeals, and how far it has yet to go
// through the stock. With less, a node can do nothing that it could not do with
// more (rule 7). It is never zero.
type leeway uint16

// A finding is what the table holds about a node: the most leeway with which it
// has been proved lost, or else a goal that it reaches. Zero is no finding.
type finding uint16

// firstWin parts the two kinds of finding. No leeway is that large.
const firstWin = 1<<valueBits - 1 - allCards

func lostWith(time leeway) finding { return finding(time) }
func reaches(goal Goal) finding    { return finding(firstWin + goal.Home) }

// rulesOut reports whether f shows the node to be lost with some leeway.
func (f finding) rulesOut(time leeway) bool { return f >= lostWith(time) && f < firstWin }

// A notebook holds a search's first findings. Most deals need no more, and the
// table would take longer to allocate than they do to solve.
type notebook struct {
	keys     [48]uint64
	findings [48]finding
	len      int
	full     bool // its findings have moved to the table
}

func (s *Solver) recall(key uint64) finding {
	if n := &s.notebook; !n.full {
		if i := slices.Index(n.keys[:n.len], key); i >= 0 {
			return n.findings[i]
		}
		return 0
	}
	return finding(s.table.get(key))
}

func (s *Solver) remember(key uint64, f finding) {
	n := &s.notebook
	if n.full {
		s.table.put(key, uint16(f))
		return
	}
	i := slices.Index(n.keys[:n.len], key)
	if i < 0 {
		i, n.len = n.len, n.len+1
	}
	n.keys[i], n.findings[i] = key, f
	if n.full = n.len == len(n.keys); n.full {
		for i, key := range n.keys {
			s.table.put(key, uint16(n.findings[i]))
		}
	}
}

func (s *Solver) forget() {
	s.notebook.len = 0
	s.table.clear()
}
