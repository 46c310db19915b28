package reduced

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

// A loose card that goes home can come straight back to the parent that it left,
// and one that is fetched from home can go there again. Such steps lift nothing,
// and only lead about within a cluster. This file walks a cluster breadth first.
// Its members have the same cards lifted, so Node.Found tells them apart.

// A member is one node of the cluster that is being walked.
type member struct {
	loose, home cards.Set
	found       uint16
	path        pathID
	previous    int32 // index of the member that it was reached from, unless it is the first

	// The steps that it has, which Generator.survey works out.
	open, fits cards.Set
	homeward   cards.Set // could go home, behind wild cards, if it were open or on offer
	columnward cards.Set // could go on a column if it had a berth
}

// walk calls visit for the members of n's cluster, nearest first. It returns the
// steps to go on by, or false to stop.
func (g *Generator) walk(n *Node, visit func(at *Node, m *member) (Options, bool)) {
	s := g.Stacks
	s.members, s.visiting = s.members[:0], *n
	s.join(n, 0, noPath)
	for i, at := 0, &s.visiting; i < len(s.members); i++ {
		m := &s.members[i]
		at.Loose, at.Home, at.Found = m.loose, m.home, m.found
		inside, more := visit(at, m)
		if !more {
			break
		}
		for set, before := inside.Cards(), m.path; set != 0; set = set.Rest() {
			next, step := *at, inside.StepOf(set.First())
			g.Game.Move(&next, step)
			if s.hasMember(&next) {
				continue
			}
			if p := push(s, &s.paths, pathsSize()); p != nil {
				p.before, p.step = before, step
				s.join(&next, int32(i), pathID(len(s.paths)-1))
			}
		}
	}
	for i := 0; i < len(s.members) && s.inCluster != nil; i++ {
		s.inCluster[s.members[i].found/64] = 0
	}
}

// join adds a node to the cluster that is being walked.
func (s *Stacks) join(n *Node, previous int32, path pathID) {
	m := push(s, &s.members, membersSize())
	if m == nil {
		return
	}
	m.loose, m.home, m.found, m.path, m.previous = n.Loose, n.Home, n.Found, path, previous
	switch {
	case s.inCluster != nil:
		s.inCluster.add(n.Found)
	case len(s.members) == fewMembers:
		s.inCluster = new(foundSet)
		for i := range s.members {
			s.inCluster.add(s.members[i].found)
		}
	}
}

// Most games have no cluster of this many members, and go without a foundSet.
const fewMembers = 24

func (s *Stacks) hasMember(n *Node) bool {
	if s.inCluster != nil {
		return s.inCluster.has(n.Found)
	}
	for i := range s.members {
		if s.members[i].found == n.Found {
			return true
		}
	}
	return false
}

// Nearest visits the members of n's cluster until one meets a goal, which must
// not use the generator's stacks. It returns that member, and the fewest steps
// that lead there.
func (g *Generator) Nearest(n Node, goal func(*Node) bool) (end Node, steps []Step, ok bool) {
	defer g.Stacks.Reset(g.Stacks.Mark())
	g.walk(&n, func(at *Node, m *member) (Options, bool) {
		if ok = goal(at); ok {
			end, steps = *at, g.Stacks.appendPath(nil, m.path)
		}
		return g.Game.Inside(at), !ok
	})
	return end, steps, ok
}

// Members returns the nodes of n's cluster, nearest first.
func (g *Generator) Members(n Node) (members []Node) {
	g.Nearest(n, func(at *Node) bool {
		members = append(members, *at)
		return false
	})
	return members
}

// Highest returns the member of n's cluster that has the most cards home. It is the same from every member.
func (g *Generator) Highest(n Node) Node {
	return slices.MaxFunc(g.Members(n), func(x, y Node) int { return cmp.Or(x.Home.Len()-y.Home.Len(), int(x.Found)-int(y.Found)) })
}

// Walker returns a generator for walking clusters.
func (g *Game) Walker() *Generator { return &Generator{Game: g, Stacks: new(Stacks)} }

// Inside returns the steps that stay in n's cluster. No spent card comes back (rule 1).
func (g *Game) Inside(n *Node) Options {
	o := g.Allowed(n)
	return Options{o.ToHome & n.Loose, o.ToColumn & n.Home &^ n.Home.Spent(false)}
}

// A foundSet is a set of members of one cluster.
type foundSet [FoundValues/64 + 1]uint64

func (s *foundSet) add(found uint16)      { s[found/64] |= 1 << (found % 64) }
func (s *foundSet) has(found uint16) bool { return s[found/64]>>(found%64)&1 != 0 }
