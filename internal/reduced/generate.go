package reduced

import "github.com/klondike/klondike/internal/cards"

// This file lists the moves that the solver and the adviser choose among. A move
// is an exit: some steps within a cluster, then any wild cards that the last step
// needs, then that step, which lifts a card. So no sequence of exits can repeat a
// node, or be longer than 52. Exits are left out only by rules 1 and 3 to 6, each
// of which keeps a win if there is one.
//
// Take the position that docs/solver.md draws, where the talon is wild:
//
//	column 1  9S 8H        home   AS to 7S, AC to 4C, AH to 7H, AD to 4D
//	column 2  ## 6D        talon  5C, 7C, ...
//	column 3  ## 6C
//
// The anchors are 9S, 6D and 6C, and 8H is loose. The cluster has the node
// itself, the member with 8H at home, and those with 7S, or more, fetched.
//
//   - From the node itself, 6C goes home behind the wild 5C, and 6D goes on the
//     wild 7C, which is laid on 8H. No exit plays 5C or 7C for its own sake (rule 5).
//   - From the member with 7S fetched onto 8H, 6D goes on 7S.
//   - 6C can go home from every member, but only the first has that exit (rule 3).

// A Generator lists the exits of nodes.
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
	from  pathID // to the member
}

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
	// Rule 1 again: for wild cards, and the first ordered one that draws come to.
	free := g.Wild
	if Harmless(g.Game.Draw, n.Talon&safe&^g.Wild) != 0 {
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
		var ok bool
		if turns, ok = g.Game.turnAmong(n, g.OrderedSlots(n), s.Card); !ok {
			g.Game.outOfReach(s.Card)
		}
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

// Expand pushes the exits of n's cluster onto the stacks.
func (g *Generator) Expand(n *Node, offered cards.Set) {
	if g.ExpandItself(n, offered) {
		g.ExpandOthers(n, offered)
	}
}

// ExpandItself pushes the exits that start from n, and reports whether its cluster has other members.
func (g *Generator) ExpandItself(n *Node, offered cards.Set) bool {
	m := member{path: noPath}
	g.survey(n, &m, offered)
	g.pushExits(n, &m, offered)
	return m.inside(n).Cards() != 0
}

// ExpandOthers pushes the exits of those other members, and the paths to them.
func (g *Generator) ExpandOthers(n *Node, offered cards.Set) {
	g.walk(n, func(at *Node, m *member) (Options, bool) {
		if g.survey(at, m, offered); m.path != noPath {
			g.pushExits(at, m, offered)
		}
		return m.inside(at), true
	})
}

// pushExits pushes the exits of a surveyed member, whose node is n.
func (g *Generator) pushExits(n *Node, m *member, offered cards.Set) {
	if g.Goal > 0 {
		g.pushGoal(n, m.path)
	}
	news := g.noveltyOf(m, offered)
	g.pushSteps(n, m.path, g.oneWayEach(n, m, offered), news)
	g.pushWildRuns(n, m, offered, news)
}

// inside is Game.Inside, from what the survey has already worked out.
func (m *member) inside(n *Node) Options {
	return Options{m.homeward & n.Home.Next() & n.Loose & m.open, m.columnward & n.Home & m.fits}
}

// survey works out the steps of a member, whose node is n.
func (g *Generator) survey(n *Node, m *member, offered cards.Set) {
	m.open = n.Open()
	m.fits = n.Fits(m.open)
	wild, homeward := n.Talon&g.Wild, n.Home.Next()
	for homeward&wild != 0 {
		homeward = homeward&^wild | homeward&wild<<4 // wild cards go ahead of the next in their suit
	}
	m.homeward = homeward & (n.Exposed() | offered)
	m.columnward = n.Anchors | offered
	if !g.Game.Locked {
		m.columnward |= n.Home.Tops() &^ n.Home.Spent(false) // rule 1
	}
}

// A novelty is how a member differs from the one that it was reached from.
type novelty struct {
	Options           // the cards whose steps may be new
	berths  cards.Set // the cards that have gained or lost a berth
}

// noveltyOf is rule 3: only a step that the previous member lacked is worth an exit.
func (g *Generator) noveltyOf(m *member, offered cards.Set) novelty {
	if m.path == noPath {
		return novelty{Options{cards.All, cards.All}, cards.All}
	}
	previous := &g.Stacks.members[m.previous]
	berths, uncovered := m.fits^previous.fits, (m.open^previous.open)&^offered
	return novelty{Options{m.homeward&^previous.homeward | uncovered, m.columnward&^previous.columnward | berths}, berths}
}

// oneWayEach returns the steps that leave the cluster with no wild card laid for
// them. By rule 4, a card that can go both ways needs only one of them.
func (g *Generator) oneWayEach(n *Node, m *member, offered cards.Set) Options {
	next := n.Home.Next()
	o := Options{m.homeward & (m.open | offered) &^ (n.Loose & next), m.columnward & m.fits &^ n.Home}
	both := o.ToHome & o.ToColumn & next
	if g.Game.Locked {
		o.ToHome &^= both
	} else {
		o.ToColumn &^= both
	}
	return o
}

// pushSteps pushes an exit for each of some steps that is new.
func (g *Generator) pushSteps(n *Node, from pathID, o Options, news novelty) {
	for set := o.ToHome & news.ToHome; set != 0; set = set.Rest() {
		g.push(n, from, Step{set.First(), ToHome})
	}
	for set := o.ToColumn & news.ToColumn; set != 0; set = set.Rest() {
		g.push(n, from, Step{set.First(), ToColumn})
	}
}

// pushWildRuns is rule 5: a run of wild cards is laid only to give a step its
// parent, or to give a covered card an open twin.
func (g *Generator) pushWildRuns(n *Node, m *member, offered cards.Set, news novelty) {
	wild := n.Talon & g.Wild
	layable := wild & m.fits
	if layable == 0 {
		return
	}
	for more := layable; more != 0; layable |= more {
		more = more.Children() & wild &^ layable
	}
	run := wildRun{gen: g, from: m.path, layable: layable, fits: m.fits, newBerths: news.berths}
	covered := m.homeward &^ (m.open | offered)
	for set := covered & layable.WithTwins(); set != 0; set = set.Rest() {
		c, at := set.First(), *n
		g.clearWayHome(&at, c)
		run.last = Step{c, ToHome}
		run.lay(at, c.Twins(), news.ToHome.Has(c))
	}
	for set := m.columnward &^ m.fits & layable.Children(); set != 0; set = set.Rest() {
		c := set.First()
		run.last = Step{c, ToColumn}
		run.lay(*n, c.Parent().Twins(), news.ToColumn.Has(c))
	}
}

// pushGoal pushes the exit that reaches the goal from a member, if there is one.
func (g *Generator) pushGoal(n *Node, from pathID) {
	wild := n.Talon & g.Wild
	going := wild &^ (cards.All &^ (n.Home | wild)).WithHigher()
	if (n.Home | going).Len() < g.Goal {
		return
	}
	if going == 0 {
		// The step to this member was the last one needed.
		if p, e := g.Stacks.paths[from], g.Stacks.pushExit(); e != nil {
			*e = Exit{Node: *n, Step: p.step, from: p.before}
		}
		return
	}
	at, last := *n, going.Last()
	for set := going &^ last.Set(); set != 0; set = set.Rest() {
		g.Game.Move(&at, Step{set.First(), ToHome})
	}
	g.push(&at, from, Step{last, ToHome})
}

// clearWayHome sends home the wild cards that precede c in its suit.
func (g *Generator) clearWayHome(n *Node, c cards.Card) {
	for set := n.Talon & g.Wild & c.Below(); set != 0; set = set.Rest() {
		g.Game.Move(n, Step{set.First(), ToHome})
	}
}

// A wildRun puts a run of wild cards on a column to make room for a step.
type wildRun struct {
	gen                      *Generator
	from                     pathID
	last                     Step
	layable, fits, newBerths cards.Set
}

// lay pushes an exit for each way to put one of two twins on a column, working
// from the top of the run down to the card that fits there now.
func (r *wildRun) lay(n Node, twins cards.Set, novel bool) {
	for set := twins & r.layable; set != 0; set = set.Rest() {
		c, at := set.First(), n
		r.gen.Game.Move(&at, Step{c, ToColumn})
		switch novel := novel || r.newBerths.Has(c); {
		case !r.fits.Has(c):
			r.lay(at, c.Parent().Twins(), novel)
		case novel:
			r.gen.push(&at, r.from, r.last)
		}
	}
}

// push pushes the exit that makes a step from n, which is a member or has had
// wild cards played in it.
func (g *Generator) push(n *Node, from pathID, s Step) {
	if e := g.Stacks.pushExit(); e != nil {
		e.Node, e.from, e.Step = *n, from, s
		if s.Kind == ToHome {
			g.clearWayHome(&e.Node, s.Card)
		}
		e.Turns = uint8(g.Play(&e.Node, s))
	}
}

// PushLook pushes the exit that draws once from n.
func (g *Generator) PushLook(n *Node) {
	if e := g.Stacks.pushExit(); e != nil {
		*e = Exit{Node: *n, Step: Step{Kind: Look}, from: noPath}
		e.Turns = uint8(g.Game.Play(&e.Node, e.Step))
	}
}

// AppendExit appends the steps of an exit from n, before its node is settled.
func (g *Generator) AppendExit(steps []Step, n *Node, e *Exit) []Step {
	steps = g.Stacks.appendPath(steps, e.from)
	used := n.Talon &^ e.Node.Talon & g.Wild &^ e.Step.Card.Set() // a goal's last step may be wild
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

// EveryExit returns the steps of each exit of n. Draws take moves, so no card of a stock counts as wild.
func (g *Game) EveryExit(n Node) (exits [][]Step) {
	var ordered Slots
	if g.Draw > 0 {
		ordered = ^ordered
	}
	gen := NewGenerator(g, new(Stacks), ordered)
	gen.Expand(&n, g.Reachable(&n)&^gen.Wild)
	for i := range gen.Stacks.Exits {
		exits = append(exits, gen.AppendExit(nil, &n, &gen.Stacks.Exits[i]))
	}
	return exits
}
