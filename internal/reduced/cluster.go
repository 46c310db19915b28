package reduced

import "slices"

// Walk visits the nodes of n's cluster, nearest first, until one meets a goal.
// It returns that node and the fewest steps that lead there.
func (g *Game) Walk(n Node, goal func(*Node) bool) (end Node, steps []Step, ok bool) {
	type visit struct {
		node     Node
		step     Step
		previous int
	}
	var visited foundSet
	visited.add(&n)
	queue := append(make([]visit, 0, 8), visit{node: n})
	for i := 0; i < len(queue); i++ {
		if goal(&queue[i].node) {
			for at := i; at > 0; at = queue[at].previous {
				steps = append(steps, queue[at].step)
			}
			slices.Reverse(steps)
			return queue[i].node, steps, true
		}
		inside := g.Inside(&queue[i].node)
		for set := inside.Cards(); set != 0; set = set.Rest() {
			next := visit{queue[i].node, inside.StepOf(set.First()), i}
			g.Move(&next.node, next.step)
			if !visited.has(&next.node) {
				visited.add(&next.node)
				queue = append(queue, next)
			}
		}
	}
	return n, nil, false
}

// Inside returns the steps that stay in n's cluster. No spent card comes back (rule 1).
func (g *Game) Inside(n *Node) Options {
	o := g.Allowed(n)
	return Options{o.ToHome & n.Loose, o.ToColumn & n.Home &^ n.Home.Spent(false)}
}

// A foundSet is a set of members of one cluster, which Node.Found tells apart.
type foundSet [FoundValues/64 + 1]uint64

func (s *foundSet) add(n *Node)      { s[n.Found/64] |= 1 << (n.Found % 64) }
func (s *foundSet) has(n *Node) bool { return s[n.Found/64]>>(n.Found%64)&1 != 0 }
