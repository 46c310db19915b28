package reduced

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

// Stuck reports whether no line of play turns a card up, plays one from the
// talon, or has more cards home than there are now.
func Stuck(l *Layout) bool {
	var g Game
	return g.Progress(g.Load(l)) == nil
}

// Progress returns a line that shows n not to be stuck, or nil.
func (g *Game) Progress(n Node) []Step {
	p := prober{game: g, offered: g.Reachable(&n), home: n.Home}
	p.progresses(n, 0)
	slices.Reverse(p.line)
	return p.line
}

// A prober looks for progress, depth first. Until it finds any, the talon stays
// as it is, so it searches only steps among the columns and the foundations.
//
// Moving an anchor onto a column can only help, unless its place is wanted for
// something else. So the prober either moves it at once, or freezes it until it
// has lost that place. That spares it every other order of the same moves.
type prober struct {
	game    *Game
	offered cards.Set // the talon cards within reach
	home    cards.Set // at the start
	visited map[uint64]bool
	line    []Step // that makes progress, last step first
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
	goals := o.Cards() & (p.offered | p.game.Hiders)
	if n.Home.Len() == p.home.Len() {
		goals |= o.ToHome &^ n.Talon
	}
	if goals != 0 {
		p.line = append(p.line, o.StepOf(goals.First()))
		return true
	}
	frozen &= o.ToColumn // an anchor that has lost its place thaws
	o.ToHome &^= n.Talon | frozen
	o.ToColumn &^= n.Talon | frozen | n.Home&n.Home.Spent(false) // rule 1
	key := p.key(&n, frozen)
	if o.Cards() == 0 || p.visited[key] || !p.hopeful(&n, frozen) {
		return false
	}
	if p.visited == nil {
		p.visited = map[uint64]bool{}
	}
	p.visited[key] = true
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
	if !p.progresses(n, frozen) {
		return false
	}
	p.line = append(p.line, s)
	return true
}

// hopeful reports whether there would be progress, and every frozen anchor
// could lose its place, if a place that opens stayed open for any number of
// cards. All its sets only grow, but frozen, so it ends when none changes.
func (p *prober) hopeful(n *Node, frozen cards.Set) bool {
	open, exposed, anchors := n.Open(), n.Exposed(), n.Anchors
	fits := n.Fits(open)
	// Twins that have one place between them, which either can take from the other.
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

		// An anchor loses its place when its parent leaves, or a rival takes it.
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

		// Open the places that those steps would.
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
