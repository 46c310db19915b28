package reduced

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

// This file decides whether any progress is left. The root package asks after
// every move of a game, so it must be quick even where nothing can be found.
//
// It searches depth first. Until it finds progress the talon stays as it is, so
// there are only steps among the columns and the foundations. Most of their orders
// lead to the same nodes, and two ideas spare it those. An anchor that has a berth
// is either moved there at once, or is frozen: it may not move until it has lost
// that berth. And a node is dropped if there would be no progress even with berths
// to spare. docs/solver.md proves both, as rules 17 and 18.

// Stuck reports whether no way of playing makes progress. Face-down cards of the columns may be zeros.
func Stuck(l *Layout) bool {
	var p prober
	n := p.game.Load(l)
	p.offered, p.home = p.game.Reachable(&n), n.Home
	return !p.progresses(n, 0)
}

// FindProgress returns a sequence from n whose last step is progress, or nil.
func (g *Game) FindProgress(n Node) []Step {
	p := prober{game: *g, offered: g.Reachable(&n), home: n.Home, wantsSteps: true}
	p.progresses(n, 0)
	slices.Reverse(p.found)
	return p.found
}

// A prober is one search for progress.
type prober struct {
	game    Game      // not a pointer, or it would be allocated
	offered cards.Set // the talon cards within reach
	home    cards.Set // at the start

	// Most searches visit so few nodes that they need no map.
	first  [16]uint64
	visits int
	later  map[uint64]bool

	wantsSteps bool
	found      []Step // the steps that make progress, the last one first
}

func (p *prober) visited(key uint64) bool {
	return slices.Contains(p.first[:min(p.visits, len(p.first))], key) || p.later[key]
}

func (p *prober) visit(key uint64) {
	switch p.visits++; {
	case p.visits <= len(p.first):
		p.first[p.visits-1] = key
	case p.later == nil:
		p.later = map[uint64]bool{key: true}
	default:
		p.later[key] = true
	}
}

// note adds a step before the steps found so far, and returns true.
func (p *prober) note(s Step) bool {
	if p.wantsSteps {
		p.found = append(p.found, s)
	}
	return true
}

// key identifies a node, and which of its anchors are frozen.
func (p *prober) key(n *Node, frozen cards.Set) uint64 {
	key := (n.Unlifted>>p.game.TalonLen*FoundValues + uint64(n.Found)) << Columns
	for ; frozen != 0; frozen = frozen.Rest() {
		key |= 1 << (n.Anchors & (frozen.Lowest() - 1)).Len()
	}
	return key
}

func (p *prober) progresses(n Node, frozen cards.Set) bool {
	o := p.game.Allowed(&n)
	if goals := p.game.Progress(&n, o, p.home.Len()) & (^n.Talon | p.offered); goals != 0 {
		return p.note(o.StepOf(goals.First()))
	}
	frozen &= o.ToColumn // an anchor that has lost its berth thaws
	o.ToHome &^= n.Talon | frozen
	o.ToColumn &^= n.Talon | frozen | n.Home&n.Home.Spent(false) // rule 1
	key := p.key(&n, frozen)
	if o.Cards() == 0 || p.visited(key) || !p.hopeful(&n, frozen) {
		return false
	}
	p.visit(key)
	if anchor := (o.ToColumn & n.Anchors).Lowest(); anchor != 0 {
		return p.progressesAfter(n, frozen, Step{anchor.First(), ToColumn}) || p.progresses(n, frozen|anchor)
	}
	for set := o.Cards(); set != 0; set = set.Rest() {
		if p.progressesAfter(n, frozen, o.StepOf(set.First())) {
			return true
		}
	}
	return false
}

func (p *prober) progressesAfter(n Node, frozen cards.Set, s Step) bool {
	p.game.Move(&n, s)
	return p.progresses(n, frozen) && p.note(s)
}

// hopeful reports whether there would be progress, and every frozen anchor
// could lose its berth, if a berth that opens stayed open for any number of
// cards. All its sets only grow, but frozen, so it ends when none changes.
func (p *prober) hopeful(n *Node, frozen cards.Set) bool {
	open, exposed, anchors := n.Open(), n.Exposed(), n.Anchors
	fits := n.Fits(open)
	// Twins that have one berth between them, which either can take from the other.
	contested := ^(exposed.Pairs().RankDown()) &^ n.Loose.WithTwins()
	var might Options
	var lifted cards.Set
	for {
		before, frozenBefore := might, frozen
		sources := anchors | p.offered
		if !p.game.Locked {
			sources |= (n.Home &^ might.ToColumn).Tops() | might.ToHome
		}
		might.ToColumn |= sources & fits &^ frozen
		might.ToHome |= (exposed&open | p.offered) & ((n.Home|might.ToHome)<<4 | cards.Aces) &^ frozen

		// An anchor loses its berth when its parent leaves, or a rival takes it.
		frozen &^= might.ToHome.Children() | might.ToColumn.WithTwins()&contested
		if might.ToColumn&cards.Kings != 0 {
			frozen &^= cards.Kings
		}
		progress := might.Cards()&(p.offered|p.game.Hiders) != 0 || (might.ToHome|n.Home).Len() > p.home.Len()
		if frozen == 0 && progress {
			return true
		}
		if might == before && frozen == frozenBefore {
			return false
		}

		// Open the berths that those steps would.
		fetched := might.ToColumn & n.Home
		exposed |= fetched
		open |= fetched.WithTwins() | (might.ToHome & exposed &^ anchors).Parents()
		for set := might.Cards() & anchors &^ lifted; set != 0; set = set.Rest() {
			o := &p.game.Origins[set.First()]
			run := o.Anchor | o.Loose
			anchors, exposed, lifted = anchors|o.Anchor, exposed|run, lifted|set.Lowest()
			open |= run.Lowest().WithTwins()
			if run == 0 {
				fits |= cards.Kings
			}
		}
		fits |= open.RankDown()
		if might.ToHome&cards.Kings != 0 {
			fits |= cards.Kings
		}
	}
}
