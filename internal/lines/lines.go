// Package lines lists a bot's choices: the exits of a cluster, as package reduced defines them.
//
// It differs from reduced.Generator in what it is given. A line stops at its lift, so it
// needs only the cards on show, and no game has to be loaded. No talon card is wild, so
// each line lifts just one card.
//
// Three rules of docs/solver.md keep the list short, and each keeps a win if there is one. A
// safe card goes home without a choice (rule 1). A card that can go both ways goes one (rule 4).
// Rule 3 is stronger here than there: a lift is left out if any earlier neighbour has it, and not just
// the member that the walk came from. The proof of rule 3 holds for any two neighbours, so the
// earlier one's result can reach the later one's. The earlier lift may be left out in turn, but
// such a chain ends at a lift that is listed, whose result can reach all the others.
//
// Lines always get somewhere. A card is lifted only once, and a safe card never comes back.
package lines

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A Table has the cards on show.
type Table struct {
	Loose, Anchors, Home cards.Set
	Offered              cards.Set // the talon cards that can be played, after any turns
	Harmless             cards.Set // those of them that take no turn, and change no later draw
	Locked               bool
}

// A Sketch is a line whose piles are not chosen yet. It rearranges the loose cards, and then makes a step.
type Sketch struct {
	Moved cards.Set // the cards that the rearranging sends home, or fetches
	Step  reduced.Step
}

// A member is one arrangement of the loose cards. Its cards at home tell it from any other.
type member struct {
	home     cards.Set
	previous int             // index of the member that it was first reached from
	had      reduced.Options // the lifts of its neighbours that come before it
}

// Most clusters have no more members than this, and so are walked without allocating.
const fewMembers = 32

// Safe returns the step of a safe card that can go home, if there is one. It is the only line.
func (t *Table) Safe() (reduced.Step, bool) {
	safe := t.Home.Safe(t.Locked) & (t.Loose | t.Anchors | t.Harmless)
	if safe != 0 {
		n := t.node(t.Home)
		safe &= n.Open() | t.Harmless
	}
	return reduced.Step{Card: safe.First(), Kind: reduced.ToHome}, safe != 0
}

// AppendLifts appends the lines that lift a card, those with the least rearranging first.
func (t *Table) AppendLifts(dst []Sketch) []Sketch {
	members := append(make([]member, 0, fewMembers), member{home: t.Home})
	for i := 0; i < len(members); i++ {
		m := members[i]
		lifts, inside := t.options(m.home)
		toHome, toColumn := lifts.ToHome&^m.had.ToHome, lifts.ToColumn&^m.had.ToColumn
		// Rule 4: with unlocked foundations, a card that can go both ways goes home. Even that is left out
		// if an earlier neighbour could put the card on a column, from where it can still go home. Say that the
		// 8♥ can go on the 9♠ now, and home once the 7♥ is there. Then only the 8♥ on the 9♠ is listed.
		if both := lifts.ToHome & lifts.ToColumn; t.Locked {
			toHome &^= both
		} else {
			toHome, toColumn = toHome&^(both&m.had.ToColumn), toColumn&^both
		}
		for ; toHome != 0; toHome = toHome.Rest() {
			dst = append(dst, Sketch{m.home ^ t.Home, reduced.Step{Card: toHome.First(), Kind: reduced.ToHome}})
		}
		for ; toColumn != 0; toColumn = toColumn.Rest() {
			dst = append(dst, Sketch{m.home ^ t.Home, reduced.Step{Card: toColumn.First(), Kind: reduced.ToColumn}})
		}
		if inside != 0 {
			members = join(members, i, inside, lifts)
		}
	}
	return dst
}

// Climb returns the line to the member that has the most cards home, if that has more than now.
func (t *Table) Climb() (Sketch, bool) {
	members := t.walk(make([]member, 0, fewMembers), 0)
	top := slices.MaxFunc(members, func(m, n member) int { return m.home.Len() - n.home.Len() })
	// The step to the highest member cannot be a fetch, which would come from a higher one.
	before := members[top.previous].home
	return Sketch{before ^ t.Home, reduced.Step{Card: (top.home ^ before).First(), Kind: reduced.ToHome}}, top.home != t.Home
}

// AppendRearranging appends the fewest steps that move some cards as a Sketch does, or reports that none do.
func (t *Table) AppendRearranging(dst []reduced.Step, moved cards.Set) (_ []reduced.Step, ok bool) {
	members, start := t.walk(make([]member, 0, fewMembers), moved), len(dst)
	i := indexOf(members, t.Home^moved)
	for ; i > 0; i = members[i].previous {
		step := reduced.Step{Card: (members[i].home ^ members[members[i].previous].home).First(), Kind: reduced.ToColumn}
		if members[i].home.Has(step.Card) {
			step.Kind = reduced.ToHome
		}
		dst = append(dst, step)
	}
	slices.Reverse(dst[start:])
	return dst, i == 0
}

// walk appends the members of the cluster, nearest first. If some cards are
// to be moved, it stops once it has the member in which they are.
func (t *Table) walk(members []member, moved cards.Set) []member {
	members = append(members, member{home: t.Home})
	for i := 0; i < len(members) && (moved == 0 || indexOf(members, t.Home^moved) < 0); i++ {
		_, inside := t.options(members[i].home)
		members = join(members, i, inside, reduced.Options{})
	}
	return members
}

// join adds the neighbours of a member, which some cards lead to, and tells them of its lifts.
func join(members []member, from int, inside cards.Set, lifts reduced.Options) []member {
	for ; inside != 0; inside = inside.Rest() {
		home := members[from].home ^ inside.Lowest()
		i := indexOf(members, home)
		if i < 0 {
			i, members = len(members), append(members, member{home: home, previous: from})
		}
		members[i].had.ToHome |= lifts.ToHome
		members[i].had.ToColumn |= lifts.ToColumn
	}
	return members
}

// indexOf searches from the end, where the neighbours of the latest members are.
func indexOf(members []member, home cards.Set) int {
	i := len(members) - 1
	for i >= 0 && members[i].home != home {
		i--
	}
	return i
}

func (t *Table) node(home cards.Set) reduced.Node {
	return reduced.Node{Loose: (t.Loose | t.Home) &^ home, Anchors: t.Anchors, Home: home}
}

// options returns the lifts of the member with some cards at home, and the cards whose steps stay in the cluster.
func (t *Table) options(home cards.Set) (lifts reduced.Options, inside cards.Set) {
	n := t.node(home)
	open := n.Open()
	next, fits := home.Next(), n.Fits(open)
	inside = next & n.Loose & open
	if fetchable := home.Tops() & fits; fetchable != 0 && !t.Locked {
		inside |= fetchable &^ home.Spent(false) // rule 1
	}
	return reduced.Options{ToHome: next & (t.Anchors&open | t.Offered), ToColumn: fits & (t.Anchors | t.Offered)}, inside
}
