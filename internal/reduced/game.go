// Package reduced is the smaller game that the searches play. It can be won
// exactly when the real one can, but nobody tracks which of two twins a run
// lies on, and draws are not moves. docs/solver.md argues that, and each
// numbered rule that the code cites.
//
// These words have one meaning each, here and in the searches:
//
//	home     on the foundations
//	twins    the two cards of one rank and colour
//	parent   a card that another fits on in a column; that other is its child
//	anchor   the bottom card of a column's top run, while it lies where it started
//	hider    an anchor that lies on a face-down card
//	loose    any other card of a top run; also a king at the foot of a column
//	open     said of twins, when one of them is the top of a column
//	berth    somewhere on a column for a card: an open parent, or for a king an empty column
//	talon    the stock and the waste together, or the reserve
//	slot     where a card started in the talon, counted from 0
//	place    where it is in the talon now, counted from 1
//	wild     said of a talon card that can be had at any time; the others are ordered
//	lift     to take an anchor or a talon card from where it started
//	turn     a draw or a redeal; a face-down card is "turned up"
//	spent    said of a card that no column can need any more
//	safe     said of a spent card that is next for its foundation
//	cluster  the nodes that steps of loose cards and of home cards connect
//	member   one node of a cluster
//	exit     a way out of a cluster, which lifts at least one card
//	progress turning a card up, playing one from the talon, or getting more cards home
//
// docs/solver.md draws a position that shows them.
package reduced

import (
	"fmt"

	"github.com/klondike/klondike/internal/cards"
)

// The size of the table.
const (
	Columns  = 7
	MaxTalon = 24
)

// Unlimited is the Layout.Redeals of a game without a limit on passes.
const Unlimited = -1

// A Layout is a valid position. Only the adviser and Stuck are given one with zeros
// for unknown cards; a Game that is played needs them all.
type Layout struct {
	Columns  [Columns][]cards.Card // bottom to top
	FaceDown [Columns]int
	Talon    []cards.Card // the waste from the bottom, then the stock from the top; or the reserve
	Waste    int          // cards of Talon that are in the waste
	Home     cards.Set
	Draw     int // 0 for a reserve, or for no stock
	Redeals  int // still allowed, or Unlimited
	Locked   bool
}

// A Step moves a card from wherever it is, after any turns of the stock and
// any shift between twins that this takes.
type Step struct {
	Card cards.Card // zero for Look
	Kind Kind
}

// Options returns the options that have s alone.
func (s Step) Options() Options {
	if s.Kind == ToHome {
		return Options{ToHome: s.Card.Set()}
	}
	return Options{ToColumn: s.Card.Set()}
}

// A Kind is what a Step does.
type Kind uint8

// The kinds of step.
const (
	ToColumn Kind = iota + 1
	ToHome
	Look // draw once from a stock that is not all known; only the adviser's plans have it
)

// A Game is what stays fixed while a layout is played.
type Game struct {
	Origins  [64]Origin           // by card
	Talon    [MaxTalon]cards.Card // by slot
	TalonLen uint
	Heights  uint64    // how many combinations of column heights there are
	Hiders   cards.Set // cards that lie on a face-down card, and so are anchors when exposed
	Draw     int
	Limited  bool // whether passes are
	Locked   bool

	stride Places // 0 and the multiples of Draw
	err    error
}

// Err reports the first step that was played for a talon card out of reach. It
// means that a search has gone wrong, and that its result must not be trusted.
func (g *Game) Err() error { return g.err }

func (g *Game) outOfReach(c cards.Card) {
	if g.err == nil {
		g.err = fmt.Errorf("%v was played from the talon, where it is out of reach", c)
	}
}

// An Origin says where a card starts, and what happens when it is lifted.
type Origin struct {
	Anchor, Loose cards.Set // the run that is then exposed
	Weight        uint64    // what the card adds to Node.Unlifted
	Depth         uint8     // runs beneath it
	Column, Index uint8
}

// A Node is a position of the reduced game.
type Node struct {
	Loose, Anchors, Home, Talon cards.Set

	// Unlifted and Found say in a few bits all that the four sets say.
	// Unlifted has a bit for each slot that is still filled, and above them the
	// heights of the columns, counted in runs, as a number in mixed radix.
	Unlifted uint64
	Found    uint16 // the heights of the foundations, in base 14
	Waste    uint8  // cards in the waste
	Redeals  uint8  // still allowed, if Game.Limited
}

// FoundValues is the number of values that Node.Found can take.
const FoundValues = 14 * 14 * 14 * 14

// foundWeight returns what a card at home adds to Node.Found.
func foundWeight(c cards.Card) uint16 {
	const powersOf14 uint64 = 1 | 14<<16 | 14*14<<32 | 14*14*14<<48
	return uint16(powersOf14 >> (c & 3 * 16))
}

// Load sets g up for a layout and returns the starting node.
func (g *Game) Load(l *Layout) Node {
	*g = Game{TalonLen: uint(len(l.Talon)), Heights: 1, Draw: l.Draw, Limited: l.Redeals != Unlimited && l.Draw > 0, Locked: l.Locked}
	for place := 0; l.Draw > 0 && place <= MaxTalon; place += l.Draw {
		g.stride |= 1 << place
	}
	n := Node{Home: l.Home, Waste: uint8(l.Waste), Redeals: uint8(max(l.Redeals, 0))}
	for home := l.Home; home != 0; home = home.Rest() {
		n.Found += foundWeight(home.First())
	}
	for slot, c := range l.Talon {
		g.Talon[slot], g.Origins[c].Weight = c, 1<<slot
		n.Talon |= c.Set()
		n.Unlifted |= 1 << slot
	}
	for p, column := range l.Columns {
		// Each anchor's origin is the run that was on top just before it.
		top := Origin{Weight: g.Heights << g.TalonLen}
		for i, c := range column {
			if i == 0 && cards.Kings.Has(c) || i > l.FaceDown[p] && c.FitsOn(column[i-1]) {
				top.Loose |= c.Set()
				g.Origins[c] = Origin{Column: uint8(p), Index: uint8(i)}
				continue
			}
			if i > 0 && i <= l.FaceDown[p] {
				g.Hiders |= c.Set()
			}
			top.Column, top.Index = uint8(p), uint8(i)
			g.Origins[c] = top
			top.Anchor, top.Loose = c.Set(), 0
			top.Depth++
			n.Unlifted += top.Weight
		}
		n.Anchors |= top.Anchor
		n.Loose |= top.Loose
		g.Heights *= uint64(top.Depth) + 1
	}
	return n
}

// Exposed returns the cards of the top runs.
func (n *Node) Exposed() cards.Set { return n.Loose | n.Anchors }

// Liftable returns the anchors and the talon cards.
func (n *Node) Liftable() cards.Set { return n.Anchors | n.Talon }

// Open returns the open twins: those of which more are exposed than loose
// children lie on them. Either can be uncovered, by shifting its run to the other.
func (n *Node) Open() cards.Set {
	return (n.Exposed().Tally() - n.Loose.Tally().RankUp()).WithTwins()
}

// EmptyColumns counts the columns that have neither an anchor nor a loose king.
func (n *Node) EmptyColumns() int { return Columns - (n.Anchors | n.Loose&cards.Kings).Len() }

// Fits returns the cards that some column takes, given the open ones.
func (n *Node) Fits(open cards.Set) cards.Set {
	if n.EmptyColumns() > 0 {
		return open.RankDown() | cards.Kings
	}
	return open.RankDown()
}

// Options are the cards that each kind of step is allowed for.
type Options struct{ ToHome, ToColumn cards.Set }

// Has reports whether s is among the options.
func (o Options) Has(s Step) bool {
	if s.Kind == ToHome {
		return o.ToHome.Has(s.Card)
	}
	return o.ToColumn.Has(s.Card)
}

// Cards returns the cards that have some step.
func (o Options) Cards() cards.Set { return o.ToHome | o.ToColumn }

// StepOf returns a step for one of those cards: home, if it can go there.
func (o Options) StepOf(c cards.Card) Step {
	if o.ToHome.Has(c) {
		return Step{c, ToHome}
	}
	return Step{c, ToColumn}
}

// Allowed returns the legal steps, counting the whole talon as within reach.
func (g *Game) Allowed(n *Node) Options {
	open := n.Open()
	return Options{n.Home.Next() & (n.Exposed()&open | n.Talon), g.movable(n) & n.Fits(open)}
}

// movable returns the cards for which going on a column is a step.
func (g *Game) movable(n *Node) cards.Set {
	if g.Locked {
		return n.Liftable()
	}
	return n.Liftable() | n.Home.Tops()
}

// lift takes an anchor or a talon card from its origin.
func (g *Game) lift(n *Node, c cards.Card) {
	o := &g.Origins[c&63]
	n.Unlifted -= o.Weight
	n.Anchors = n.Anchors&^c.Set() | o.Anchor
	n.Loose |= o.Loose
	n.Talon &^= c.Set()
}

// Move makes a step that is known to be legal, but leaves the stock unturned.
func (g *Game) Move(n *Node, s Step) {
	c := s.Card
	if n.Liftable().Has(c) {
		g.lift(n, c)
	} else if s.Kind == ToColumn {
		n.Home &^= c.Set()
		n.Found -= foundWeight(c)
	}
	if s.Kind == ToHome {
		n.Loose &^= c.Set()
		n.Home |= c.Set()
		n.Found += foundWeight(c)
	} else {
		n.Loose |= c.Set()
	}
}

// Play makes a step that is known to be legal, and returns the turns it takes.
// If they cannot reach its card, [Game.Err] says so.
func (g *Game) Play(n *Node, s Step) (turns int) {
	if s.Kind == Look {
		n.Waste = uint8(min(int(n.Waste)+g.Draw, n.Talon.Len()))
		return 1
	}
	turns, ok := g.TurnTo(n, s.Card)
	if !ok {
		g.outOfReach(s.Card)
	}
	g.Move(n, s)
	return turns
}

// Replay plays steps that may not be legal. It returns the turns that they take,
// or false at the first that cannot be made.
func (g *Game) Replay(n *Node, steps ...Step) (turns int, ok bool) {
	for _, s := range steps {
		switch {
		case s.Kind == Look && int(n.Waste) < n.Talon.Len():
			turns += g.Play(n, s)
			continue
		case !g.allows(n, s):
			return turns, false
		case g.Draw > 0 && n.Talon.Has(s.Card):
			more, ok := g.turnAmong(n, g.Slots(n), s.Card)
			if !ok {
				return turns, false
			}
			turns += more
		}
		g.Move(n, s)
	}
	return turns, true
}

// allows is Allowed for one step.
func (g *Game) allows(n *Node, s Step) bool {
	if s.Kind == ToHome {
		return (n.Home.Next() & (n.Exposed()&n.Open() | n.Talon)).Has(s.Card)
	}
	return (g.movable(n) & n.Fits(n.Open())).Has(s.Card)
}

// Legal reports whether a sequence of steps can be played from n.
func (g *Game) Legal(n Node, steps []Step) bool {
	_, ok := g.Replay(&n, steps...)
	return ok
}

// Safe returns the safe cards that can go home without a turn, and without
// changing what later draws offer (rule 1). A covered one is among them.
func (g *Game) Safe(n *Node) cards.Set {
	safe := n.Home.Safe(g.Locked)
	if Harmless(g.Draw, safe&n.Talon) == 0 { // as mostly, which saves finding the waste's top
		return safe & n.Exposed()
	}
	return safe & (n.Exposed() | g.AtHand(n))
}

// Progress returns the cards for which one of some steps is progress, counting
// from a node that had so many cards home.
func (g *Game) Progress(n *Node, o Options, home int) cards.Set {
	set := o.Cards() & (n.Talon | n.Anchors&g.Hiders)
	if n.Home.Len() >= home {
		set |= o.ToHome
	}
	return set
}

// SafeNow is Safe, and at any draw the waste's top card too if taking it changes no later
// draw: because it is the talon's last card, or the pass is the last.
func (g *Game) SafeNow(n *Node) cards.Set {
	if int(n.Waste) == n.Talon.Len() || !g.CanRedeal(n) {
		return g.Safe(n) | g.WasteTop(n)&n.Home.Safe(g.Locked)
	}
	return g.Safe(n)
}

// LeftToPlay counts the cards whose order of lifting a search has to choose: those of the
// columns that are not loose, and the talon's. Wild cards are played only when needed, and so
// count half. In the last pass the waste can only be taken from the top, so its cards do not count.
func (g *Game) LeftToPlay(n *Node) int {
	left := (cards.All &^ (n.Home | n.Loose)).Len()
	switch {
	case g.AllWild():
		return left - n.Talon.Len()/2
	case !g.CanRedeal(n):
		return left - int(n.Waste)
	}
	return left
}
