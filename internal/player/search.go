package player

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// The player chooses by a search among the cards that it knows. A sequence ends
// where it shows a new card, since what follows cannot be planned.
//
// The search dives: it takes the exit that the network likes best, again and
// again, until the sequence ends. Then it dives from the best exit that it has passed
// over, and so on while its effort lasts. One dive is the network's own play, and
// however long the sequences are, even that finds the end of one.
//
// The same search lists the adviser's plans, plays its samples and plays the
// games that the network learns from. Only the Breadth differs.

// A tree holds the sequences of the last search. Branch 0 is where it began.
type tree struct {
	branches []branch
	best     int32 // the best of those that end a sequence

	// The last branch with each hash, so that sequences which meet are followed once.
	// A stale entry does no harm, since the nodes are compared.
	byHash [1 << hashBits]int32
}

const hashBits = 11

// A branch is an exit, and the forced steps after it.
type branch struct {
	node   reduced.Node
	value  network.Value // the network's
	doubt  network.Value // what is taken from that when branches are compared
	parent int32
	exit   int32 // its index in the stacks
	state  branchState
}

type branchState uint8

const (
	unexplored branchState = iota
	extended
	ended // by a new card, a win, or the lack of any exit
)

const noBranch = -1

// showBonus favours a sequence that has ended over one that has not.
const showBonus = network.Unit / 4

func (b *branch) score() network.Value {
	if b.state == ended {
		return b.value - b.doubt + showBonus
	}
	return b.value - b.doubt
}

// A Breadth bounds a search.
type Breadth struct {
	Extensions int           // after which no dive is begun
	Margin     network.Value // how far below the best sequence a dive may begin
	Enough     network.Value // a value, or its opposite, at which a sequence may end

	// The best of many sequences owes part of its value to the network's errors, the more
	// so the longer it is. So something is taken off for each exit.
	StepDoubt network.Value
}

// An Ending is the end of a sequence that shows a new card.
type Ending struct {
	Worth   network.Worth // the network's, less the doubt of a long sequence
	OneExit bool
	branch  *branch
}

// Endings searches from a node that shows no new card. It returns the sequences that show
// one, best first, and the chance of the best sequence of any kind.
func (p *Player) Endings(n reduced.Node, b Breadth) (endings []Ending, best network.Worth) {
	best = p.search(&n, b).score().Worth()
	for i := range p.branches {
		if b := &p.branches[i]; b.state == ended && p.shown(&b.node) != 0 {
			endings = append(endings, Ending{b.score().Worth(), b.parent == 0, b})
		}
	}
	slices.SortStableFunc(endings, func(e, f Ending) int { return cmp.Compare(f.branch.score(), e.branch.score()) })
	return endings, best
}

// Steps returns the sequence to an ending of the latest search.
func (p *Player) Steps(e Ending) []reduced.Step { return p.appendSteps(nil, e.branch) }

// Options returns the steps of each way on from a node that shows no new card, in the
// network's order of liking: the forced steps if there are any, and otherwise the exits.
// The goal is a [reduced.Generator.Goal].
func (p *Player) Options(n reduced.Node, goal int) (options [][]reduced.Step) {
	var forced []reduced.Step
	if p.settle(&n, &forced); forced != nil {
		return [][]reduced.Step{forced}
	}
	p.real.Goal, p.inOrder.Goal = goal, goal
	p.plant(&n)
	p.extend(0, &Breadth{})
	exits := p.branches[1:]
	slices.SortStableFunc(exits, func(b, c branch) int { return cmp.Compare(c.value, b.value) })
	for i := range exits {
		options = append(options, p.appendSteps(nil, &exits[i]))
	}
	return options
}

// search grows the tree from a node that shows no new card, and returns
// the end of the best sequence.
func (p *Player) search(root *reduced.Node, b Breadth) *branch {
	p.plant(root)
	if root.Home == cards.All {
		p.branches[0].value = network.CertainWin
		p.end(0)
	}
	for at, left := int32(0), b.Extensions; at != noBranch; at = p.nextDive(b.Margin) {
		for ; at != noBranch && p.branches[at].state == unexplored; left-- {
			at = p.extend(at, &b)
		}
		if left <= 0 && p.best != noBranch {
			break
		}
	}
	return &p.branches[p.best]
}

// plant clears the tree, and gives it a root.
func (p *Player) plant(root *reduced.Node) {
	p.stacks.Reset(reduced.Mark{})
	p.branches, p.best = append(p.branches[:0], branch{node: *root, parent: noBranch}), noBranch
}

// nextDive returns the best unexplored branch, if it is within a margin of the best sequence.
func (t *tree) nextDive(margin network.Value) int32 {
	next, least := int32(noBranch), network.CertainLoss
	if t.best != noBranch {
		least = t.branches[t.best].score() - margin
	}
	for i := range t.branches {
		if b := &t.branches[i]; b.state == unexplored && b.score() > least {
			next, least = int32(i), b.score()
		}
	}
	return next
}

// extend adds a branch for each exit of one that leads somewhere new, and
// returns the best of them.
func (p *Player) extend(from int32, limits *Breadth) (best int32) {
	parent, first := p.branches[from], len(p.stacks.Exits)
	p.branches[from].state = extended
	p.pushExits(&parent.node)
	if len(p.stacks.Exits) == first {
		p.branches[from].value = network.CertainLoss
		p.end(from)
	}
	best = noBranch
	for i := first; i < len(p.stacks.Exits); i++ {
		exit := &p.stacks.Exits[i]
		b := branch{node: exit.Node, doubt: parent.doubt + limits.StepDoubt, parent: from, exit: int32(i)}
		p.settle(&b.node, nil)
		if !p.isNew(&b.node) {
			continue
		}
		b.value = p.Rate(&b.node)
		at := int32(len(p.branches))
		p.branches = append(p.branches, b)
		if p.shown(&b.node) != 0 || max(b.value, -b.value) >= limits.Enough {
			p.end(at)
		}
		if best == noBranch || p.branches[at].score() > p.branches[best].score() {
			best = at
		}
	}
	return best
}

// end marks a branch as the end of its sequence.
func (t *tree) end(at int32) {
	t.branches[at].state = ended
	if t.best == noBranch || t.branches[at].score() > t.branches[t.best].score() {
		t.best = at
	}
}

// isNew reports whether no branch has a node, which the next one is then taken to have.
func (t *tree) isNew(n *reduced.Node) bool {
	key := (n.Unlifted*reduced.FoundValues+uint64(n.Found))<<5 | uint64(n.Waste)
	last := &t.byHash[key*0x9E3779B97F4A7C15>>(64-hashBits)]
	if int(*last) < len(t.branches) && t.branches[*last].node == *n {
		return false
	}
	*last = int32(len(t.branches))
	return true
}

// appendSteps appends the steps from the start of the last search to a branch.
func (p *Player) appendSteps(steps []reduced.Step, b *branch) []reduced.Step {
	if b.parent == noBranch {
		return steps
	}
	parent, exit := &p.branches[b.parent], &p.stacks.Exits[b.exit]
	steps = p.generator(&parent.node).AppendExit(p.appendSteps(steps, parent), &parent.node, exit)
	end := exit.Node
	p.settle(&end, &steps)
	return steps
}
