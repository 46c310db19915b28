// Package adviser chooses moves without using a hidden card.
package adviser

import (
	"cmp"
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

const (
	contenders = 8  // plans that are tried on samples
	horizon    = 10 // moves played on a sample before the network's value is taken

	// The best of many plans owes part of its value to the network's errors, the
	// more so the longer it is, and if it stops short of showing a card.
	unfinishedCost = network.Unit / 2
	stepCost       = network.Unit / 8
)

// Advise returns a line to play in a layout of which some cards are seen, and
// shuffles the others. The line ends in progress, or with a Look. It is legal whatever the unknown cards are, and it
// is nil only if no progress is possible. If ctx ends, the line is the best so far.
func Advise(ctx context.Context, l *reduced.Layout, seen cards.Set, samples int, seed uint64) []reduced.Step {
	a := adviser{player: newPlayer(weightsFor(l)), layout: l, seen: seen, dice: reduced.Dice(seed)}
	a.findHidden()
	root := a.sample()
	if step, ok := a.obvious(&root); ok {
		return []reduced.Step{step}
	}
	plans := a.plans(ctx, root, 40+min(samples/2, 500))
	if len(plans) == 0 {
		return a.player.game.Progress(root.node)
	}
	steps := a.race(ctx, plans, samples)
	// The last step stays last, since it may show a card.
	last := len(steps) - 1
	return append(a.player.game.Straighten(a.sample().node, slices.Clone(steps[:last])), steps[last])
}

// An adviser lists plans among the known cards, and tries them on samples.
type adviser struct {
	player *player
	layout *reduced.Layout
	seen   cards.Set
	hidden []*cards.Card // the places of the unknown cards in the layout
	dice   reduced.Dice
}

func (a *adviser) findHidden() {
	for _, pile := range append(a.layout.Columns[:], a.layout.Talon) {
		for i, c := range pile {
			if !a.seen.Has(c) {
				a.hidden = append(a.hidden, &pile[i])
			}
		}
	}
	unknown := cards.All &^ a.seen
	for _, place := range a.hidden {
		*place, unknown = unknown.First(), unknown.Rest()
	}
}

// sample deals the unknown cards afresh.
func (a *adviser) sample() spot {
	for i, place := range a.hidden {
		other := a.hidden[a.dice.Roll(int32(i+1))]
		*place, *other = *other, *place
	}
	return a.player.sit(a.layout, a.seen)
}

// obvious returns a step that can do no harm, if there is one: a safe card
// goes home, or the stock is looked at for free.
func (a *adviser) obvious(s *spot) (reduced.Step, bool) {
	g, n := &a.player.game, &s.node
	safe := g.Allowed(n).ToHome & n.Home.Safe(g.Locked) & s.seen
	switch {
	case g.Draw == 1:
		// A safe card elsewhere in the talon is not worth the draws.
		safe &= ^n.Talon | g.WasteTop(n)
	case g.Draw > 1:
		safe &^= n.Talon
	}
	if safe != 0 {
		return reduced.Step{Card: safe.First(), Kind: reduced.ToHome}, true
	}
	return reduced.Step{Kind: reduced.Look}, !s.stockSeen() && !g.Limited && int(n.Waste)%g.Draw == 0
}

// A plan is a line of steps among the known cards.
type plan struct {
	node     reduced.Node
	steps    []reduced.Step
	value    network.Value
	progress bool // it ends in some
	final    bool // it ends by showing a card, so what follows cannot be planned
	expanded bool
	total    network.Chance // over the samples
}

// plans returns the most promising plans that end in progress, best first. It
// extends some of them, always taking the best so far.
func (a *adviser) plans(ctx context.Context, root spot, extensions int) []plan {
	plans := []plan{{node: root.node}}
	type identity struct {
		unmoved uint64
		found   uint16
		stock   [2]uint8
	}
	listed := map[identity]bool{}
	for at := 0; at >= 0 && extensions > 0; extensions-- {
		from := plans[at]
		plans[at].expanded = true
		exits := a.player.exits(&spot{from.node, root.seen})
		for i := range exits {
			mv := &exits[i]
			settled := mv.Node
			v := a.player.value(&settled, root.seen)
			if id := (identity{mv.Node.Unlifted, settled.Found, [2]uint8{mv.Node.Waste, mv.Node.Redeals}}); !listed[id] {
				listed[id] = true
				final := mv.Step.Kind == reduced.Look || a.player.game.Hiders.Has(mv.Step.Card) && from.node.Anchors.Has(mv.Step.Card)
				plans = append(plans, plan{
					node: mv.Node, steps: a.player.gen.AppendExit(slices.Clip(from.steps), &from.node, mv), value: v, final: final,
					progress: final || mv.Node.Talon != from.node.Talon || mv.Node.Home.Len() > root.node.Home.Len() && mv.Step.Kind == reduced.ToHome,
				})
			}
		}
		at = -1
		for i := range plans {
			if p := &plans[i]; !p.expanded && !p.final && (at < 0 || p.value > plans[at].value) && interrupt.Err(ctx) == nil {
				at = i
			}
		}
	}
	return a.shortlist(plans)
}

func (a *adviser) shortlist(plans []plan) []plan {
	// Wild cards keep, so there is no reason to play one unless a card is shown.
	onlyFinal := a.player.gen.Ordered == 0 && slices.ContainsFunc(plans, func(p plan) bool { return p.final })
	plans = slices.DeleteFunc(plans, func(p plan) bool { return !p.progress || onlyFinal && !p.final })
	for i := range plans {
		if plans[i].value -= stepCost * network.Value(len(plans[i].steps)); !plans[i].final {
			plans[i].value -= unfinishedCost
		}
	}
	slices.SortStableFunc(plans, func(p, q plan) int { return cmp.Compare(q.value, p.value) })
	return plans[:min(len(plans), contenders)]
}

// race plays every plan on, for a few moves, on the same samples, and drops the
// worse half after each round. The player in a sample sees no more than a real
// one would, so a plan earns nothing from knowing where the cards are.
func (a *adviser) race(ctx context.Context, plans []plan, samples int) []reduced.Step {
	// The network's own opinion counts as some samples.
	for i := range plans {
		plans[i].total = plans[i].value.Chance() * network.Chance(8+min(samples/8, 64))
	}
	for done, round := 0, max(samples/4, 1); len(plans) > 1; round += min(round, samples-round) {
		for ; done < round && interrupt.Err(ctx) == nil; done++ {
			root := a.sample()
			for i := range plans {
				plans[i].total += a.player.playOn(a.follow(root, plans[i].steps), horizon)
			}
		}
		slices.SortStableFunc(plans, func(p, q plan) int { return cmp.Compare(q.total, p.total) })
		plans = plans[:(len(plans)+1)/2]
	}
	return plans[0].steps
}

func (a *adviser) follow(s spot, steps []reduced.Step) spot {
	for _, step := range steps {
		if step.Kind == reduced.Look {
			a.player.game.Play(&s.node, step)
		} else {
			a.player.gen.Play(&s.node, step)
		}
	}
	return s
}
