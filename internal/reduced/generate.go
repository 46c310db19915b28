package reduced

import "github.com/klondike/klondike/internal/cards"

// A Generator lists the moves that the searches choose among.
//
// Steps that only carry loose cards home, or home cards back to the columns,
// are not moves of their own. The generator walks the cluster of nodes that
// they connect, and a move is an exit from any member of it. Every exit lifts a
// card, so no line of exits can repeat a node, or be longer than 52.
type Generator struct {
	Game    *Game
	Stacks  *Stacks
	Wild    cards.Set // played only at the moment when another card needs them (rule 5)
	Ordered Slots     // the other talon cards

	// Goal, unless it is 0, is a number of cards at home that ends the game. A
	// member that can get there with wild cards alone then has an exit that does.
	Goal int
}

// NewGenerator returns a generator that keeps the order of some slots of the
// talon, and takes the cards in the others as wild.
func NewGenerator(g *Game, stacks *Stacks, ordered Slots) Generator {
	gen := Generator{Game: g, Stacks: stacks, Ordered: ordered & (1<<g.TalonLen - 1)}
	for slot, c := range g.Talon[:g.TalonLen] {
		if ordered>>slot&1 == 0 {
			gen.Wild |= c.Set()
		}
	}
	return gen
}

// RealOrder returns the slots whose order matters under the real rules.
func (g *Game) RealOrder() Slots {
	if g.AllWild() {
		return 0
	}
	return 1<<g.TalonLen - 1
}

// An Exit leads from a member of a cluster, by any wild cards and then one
// step, to a node.
type Exit struct {
	Node  Node
	Score int32 // for the caller to sort by
	Step  Step
	Turns uint8
	from  int32 // index of the member
}

// A member is one node of a cluster, and the steps that it has.
type member struct {
	loose, home cards.Set
	open, fits  cards.Set
	// What could go home if it were open or on offer, and on a column if it fitted.
	homeward, columnward cards.Set

	found    uint16
	step     Step  // that led here
	previous int32 // index of the member that it led from, or none
}

const none = -1

// OrderedSlots returns the slots that still hold an ordered card.
func (g *Generator) OrderedSlots(n *Node) Slots { return Slots(n.Unlifted) & g.Ordered }

// Forced returns a card that should go home without a choice, or zero.
func (g *Generator) Forced(n *Node) cards.Card {
	safe := n.Home.Safe(g.Game.Locked)
	set := n.Exposed() & safe // rule 1
	if !g.Game.Locked {
		set |= n.Loose & n.Home.Next() // rule 2
	}
	if set != 0 {
		set &= n.Open()
	}
	// Rule 1 again. Taking an ordered card changes what later draws offer,
	// unless they are of one card and it is the first that they come to.
	free := g.Wild
	if g.Game.Draw == 1 && n.Talon&safe&^g.Wild != 0 {
		free |= g.Game.Talon[g.OrderedSlots(n).FromWasteTop(n).First()].Set()
	}
	set |= n.Talon & safe & free
	if set == 0 {
		return 0
	}
	return set.First()
}

// Play is [Game.Play], but turns the stock only for an ordered card.
func (g *Generator) Play(n *Node, s Step) (turns int) {
	if (n.Talon &^ g.Wild).Has(s.Card) {
		turns, _ = g.Game.turnAmong(n, g.OrderedSlots(n), s.Card)
	}
	g.Game.Move(n, s)
	return turns
}

// Settle makes the forced steps.
func (g *Generator) Settle(n *Node) {
	for c := g.Forced(n); c != 0; c = g.Forced(n) {
		g.Play(n, Step{c, ToHome})
	}
}

// Offered returns the ordered talon cards that an exit from n may play.
func (g *Generator) Offered(n *Node) (set cards.Set) {
	slots := g.OrderedSlots(n)
	if g.Game.Draw != 1 || slots == 0 {
		return g.Game.reachableAmong(n, slots)
	}
	// Rule 6: at draw 1 the offers end at the first safe card.
	ahead, behind := slots.FromWasteTop(n), Slots(0)
	if g.Game.CanRedeal(n) {
		behind = slots &^ ahead
	}
	safe := n.Home.Safe(g.Game.Locked)
	for _, pass := range [...]Slots{ahead, behind} {
		for ; pass != 0 && set&safe == 0; pass = pass.Rest() {
			set |= g.Game.Talon[pass.First()].Set()
		}
	}
	return set
}

// Expand pushes the members of n's cluster, and its exits, onto the stacks.
func (g *Generator) Expand(n *Node, offered cards.Set) {
	s := g.Stacks
	first := len(s.members)
	s.join(n, none, Step{})
	at := *n
	for i := first; i < len(s.members); i++ {
		m := &s.members[i]
		at.Loose, at.Home, at.Found = m.loose, m.home, m.found
		g.pushExits(&at, int32(i), offered)
		inside := Options{m.homeward & at.Home.Next() & at.Loose & m.open, m.columnward & at.Home & m.fits}
		for set := inside.Cards(); set != 0; set = set.Rest() {
			next, step := at, inside.StepOf(set.First())
			g.Game.Move(&next, step)
			if !s.inCluster.has(&next) {
				s.join(&next, int32(i), step)
			}
		}
	}
	s.endCluster(first)
}

// pushExits fills in a member, whose node is n, and pushes its exits.
func (g *Generator) pushExits(n *Node, from int32, offered cards.Set) {
	wild, next := n.Talon&g.Wild, n.Home.Next()
	m := &g.Stacks.members[from]
	m.open = n.Open()
	m.fits = n.Fits(m.open)
	m.homeward = next
	for m.homeward&wild != 0 {
		m.homeward = m.homeward&^wild | m.homeward&wild<<4 // wild cards go ahead of the next in their suit
	}
	m.homeward &= n.Exposed() | offered
	m.columnward = n.Anchors | offered
	if !g.Game.Locked {
		m.columnward |= n.Home.Tops() &^ n.Home.Spent(false) // rule 1
	}

	if g.Goal > 0 {
		g.pushGoal(n, from)
	}

	// Rule 3: only a step that the previous member lacked is worth an exit.
	novel, fitChanged := Options{cards.All, cards.All}, cards.All
	if m.previous != none {
		previous := &g.Stacks.members[m.previous]
		fitChanged = m.fits ^ previous.fits
		novel.ToHome = m.homeward&^previous.homeward | (m.open^previous.open)&^offered
		novel.ToColumn = m.columnward&^previous.columnward | fitChanged
	}

	// Rule 4: a card that can go both ways needs only one of them.
	toHome, toColumn := m.homeward&(m.open|offered), m.columnward&m.fits&^n.Home
	if g.Game.Locked {
		toHome &^= toColumn & next
	} else {
		toColumn &^= toHome & next
	}
	for set := toHome & novel.ToHome &^ (n.Loose & next); set != 0; set = set.Rest() {
		g.push(g.clearWayHome(n, set.First()), from, Step{set.First(), ToHome})
	}
	for set := toColumn & novel.ToColumn; set != 0; set = set.Rest() {
		g.push(*n, from, Step{set.First(), ToColumn})
	}

	// Rule 5: a run of wild cards is laid only to give a step its parent, or to
	// give a covered card an open twin.
	layable := wild & m.fits
	if layable == 0 {
		return
	}
	for more := layable; more != 0; layable |= more {
		more = more.Children() & wild &^ layable
	}
	for set := m.homeward &^ (m.open | offered) & layable.WithTwins(); set != 0; set = set.Rest() {
		c := set.First()
		run := wildRun{g, from, Step{c, ToHome}, layable, m.fits, fitChanged}
		run.lay(g.clearWayHome(n, c), c.Twins(), novel.ToHome.Has(c))
	}
	for set := m.columnward &^ m.fits & layable.Children(); set != 0; set = set.Rest() {
		c := set.First()
		run := wildRun{g, from, Step{c, ToColumn}, layable, m.fits, fitChanged}
		run.lay(*n, c.Parent().Twins(), novel.ToColumn.Has(c))
	}
}

// pushGoal pushes the exit that reaches the goal from a member, if there is one.
func (g *Generator) pushGoal(n *Node, from int32) {
	wild := n.Talon & g.Wild
	going := wild &^ (cards.All &^ (n.Home | wild)).WithHigher()
	if (n.Home | going).Len() < g.Goal {
		return
	}
	if going == 0 {
		// The step to this member was the last one needed.
		if m, e := g.Stacks.members[from], g.Stacks.pushExit(); e != nil {
			*e = Exit{Node: *n, Step: m.step, from: m.previous}
		}
		return
	}
	at, last := *n, going.Last()
	for set := going &^ last.Set(); set != 0; set = set.Rest() {
		g.Game.Move(&at, Step{set.First(), ToHome})
	}
	g.push(at, from, Step{last, ToHome})
}

// clearWayHome returns n with the wild cards that precede c in its suit sent home.
func (g *Generator) clearWayHome(n *Node, c cards.Card) Node {
	at := *n
	for set := n.Talon & g.Wild & c.Below(); set != 0; set = set.Rest() {
		g.Game.Move(&at, Step{set.First(), ToHome})
	}
	return at
}

// A wildRun puts a run of wild cards on a column to make room for a step.
type wildRun struct {
	gen                       *Generator
	from                      int32
	last                      Step
	layable, fits, fitChanged cards.Set
}

// lay pushes an exit for each way to put one of two twins on a column, working
// from the top of the run down to the card that fits there now.
func (r *wildRun) lay(n Node, twins cards.Set, novel bool) {
	for set := twins & r.layable; set != 0; set = set.Rest() {
		c, at := set.First(), n
		r.gen.Game.Move(&at, Step{c, ToColumn})
		switch novel := novel || r.fitChanged.Has(c); {
		case !r.fits.Has(c):
			r.lay(at, c.Parent().Twins(), novel)
		case novel:
			r.gen.push(at, r.from, r.last)
		}
	}
}

func (g *Generator) push(n Node, from int32, s Step) {
	if e := g.Stacks.pushExit(); e != nil {
		e.Node, e.from, e.Step = n, from, s
		e.Turns = uint8(g.Play(&e.Node, s))
	}
}

// PushLook pushes the exit that draws unseen cards, straight from the first
// member on the stacks, whose node is n.
func (g *Generator) PushLook(n *Node) {
	if e := g.Stacks.pushExit(); e != nil {
		*e = Exit{Node: *n, Step: Step{Kind: Look}}
		e.Turns = uint8(g.Game.Play(&e.Node, e.Step))
	}
}

// AppendExit appends the steps of an exit from n, before its node is settled.
func (g *Generator) AppendExit(steps []Step, n *Node, e *Exit) []Step {
	steps = g.Stacks.appendPath(steps, e.from)
	used := n.Talon &^ e.Node.Talon & g.Wild
	for set := used & e.Node.Home; set != 0; set = set.Rest() {
		steps = append(steps, Step{set.First(), ToHome})
	}
	for set := used &^ e.Node.Home; set != 0; set &^= set.Last().Set() {
		steps = append(steps, Step{set.Last(), ToColumn})
	}
	return append(steps, e.Step)
}

// AppendSettle settles n, and appends the steps.
func (g *Generator) AppendSettle(steps []Step, n *Node) []Step {
	for c := g.Forced(n); c != 0; c = g.Forced(n) {
		g.Play(n, Step{c, ToHome})
		steps = append(steps, Step{c, ToHome})
	}
	return steps
}
