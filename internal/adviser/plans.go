package adviser

import (
	"cmp"
	"slices"

	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// Plans are found best first: the plan whose end the network likes most is
// extended by each of its exits, for as long as the effort lasts. A plan stops
// where it shows a card, since what follows cannot be planned.

// A plan is a line of steps among the known cards, from the standpoint.
type plan struct {
	steps []reduced.Step
	worth network.Chance // what plans are compared by

	end      reduced.Node
	value    network.Value // the network's opinion of end
	opening  int           // steps up to the first progress, or 0 if there is none yet
	shows    bool          // it ends by showing a card
	turnsUp  bool          // and that card is face down in a column
	atOnce   bool          // and it does so without touching the talon
	extended bool
	whole    bool // it wins, and is too hard to find again to be handed out in parts
}

// sameOpening reports whether two plans give the same advice for now.
func (p *plan) sameOpening(q *plan) bool {
	return slices.Equal(p.steps[:p.opening], q.steps[:q.opening])
}

// likelyPlans returns the most promising plans that make progress, best first.
func (a *adviser) likelyPlans() []*plan {
	type identity struct {
		unlifted       uint64
		found          uint16
		waste, redeals uint8
	}
	listed := map[identity]bool{}
	plans := []*plan{{end: a.standpoint}}
	for from, left := plans[0], extensionsFor(a.samples); from != nil && left > 0; from, left = a.nextToExtend(plans), left-1 {
		from.extended = true
		gen, exits := a.exits(&from.end)
		for i := range exits {
			end, settled := &exits[i].Node, exits[i].Node
			value := a.valueOf(&settled)
			if id := (identity{end.Unlifted, settled.Found, end.Waste, end.Redeals}); !listed[id] {
				listed[id] = true
				plans = append(plans, a.extend(from, gen, &exits[i], value))
			}
		}
	}
	return a.shortlist(plans)
}

// exits returns the exits of a node that use no unseen card, and their generator.
func (a *adviser) exits(n *reduced.Node) (*reduced.Generator, []reduced.Exit) {
	exits := a.player.exits(&spot{*n, a.seen})
	if a.stockSeen() {
		return &a.player.gen, exits
	}
	return &a.player.inOrder, exits
}

// valueOf settles n and rates it.
func (a *adviser) valueOf(n *reduced.Node) network.Value {
	if a.freeLook() {
		// The network has only played with such a stock seen, so it is shown the sample's.
		imagined := *n
		a.player.settleSeen(n, a.seen&^n.Talon)
		return a.player.value(&imagined, a.seen|imagined.Talon)
	}
	return a.player.value(n, a.seen)
}

func (a *adviser) extend(from *plan, gen *reduced.Generator, e *reduced.Exit, value network.Value) *plan {
	p := &plan{steps: gen.AppendExit(slices.Clip(from.steps), &from.end, e), end: e.Node, value: value, opening: from.opening}
	p.turnsUp = (a.game.Hiders & from.end.Anchors).Has(e.Step.Card)
	p.shows = p.turnsUp || e.Step.Kind == reduced.Look
	p.atOnce = p.turnsUp && p.end.Talon == a.standpoint.Talon
	moreHome := e.Step.Kind == reduced.ToHome && p.end.Home.Len() > a.standpoint.Home.Len()
	if p.opening == 0 && (p.shows || moreHome || p.end.Talon != from.end.Talon) {
		p.opening = len(p.steps)
	}
	return p
}

func (a *adviser) nextToExtend(plans []*plan) (best *plan) {
	if interrupt.Err(a.ctx) != nil {
		return nil
	}
	for _, p := range plans {
		if !p.extended && !p.shows && (best == nil || p.value > best.value) {
			best = p
		}
	}
	return best
}

func (a *adviser) shortlist(plans []*plan) []*plan {
	// Wild cards keep, so there is no reason to play one unless a card is shown.
	mustShow := a.player.gen.Ordered == 0 && slices.ContainsFunc(plans, func(p *plan) bool { return p.shows })
	plans = slices.DeleteFunc(plans, func(p *plan) bool {
		if a.freeLook() {
			// What does not turn a card up is planned no further than its opening.
			return p.opening == 0 || p.opening < len(p.steps) && !p.turnsUp
		}
		return p.opening == 0 || mustShow && !p.shows
	})
	// The best of many plans owes part of its value to the network's errors, the
	// more so the longer it is, and if it stops short of showing a card.
	for _, p := range plans {
		p.value -= stepDoubt * network.Value(len(p.steps))
		if !p.shows {
			p.value -= unfinishedDoubt
		}
	}
	slices.SortStableFunc(plans, func(p, q *plan) int { return cmp.Compare(q.value, p.value) })
	// What a player would expect to be weighed is always kept.
	best := min(len(plans), contendersFor(a.samples))
	kept := slices.Clip(plans[:best])
	for _, obvious := range [...]func(*plan) bool{
		func(p *plan) bool { return p.atOnce },
		func(p *plan) bool { return p.steps[0].Kind == reduced.Look },
		a.takesSafeCard,
	} {
		if i := slices.IndexFunc(plans, obvious); i >= best && !slices.Contains(kept, plans[i]) {
			kept = append(kept, plans[i])
		}
	}
	return kept
}

// takesSafeCard reports whether a plan starts by sending a safe talon card home.
func (a *adviser) takesSafeCard(p *plan) bool {
	first := p.steps[0]
	return first.Kind == reduced.ToHome && (a.standpoint.Talon & a.standpoint.Home.Safe(a.game.Locked)).Has(first.Card)
}
