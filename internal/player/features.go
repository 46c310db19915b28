package player

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file turns a node into the features that the network reads. schema.go says
// what they are. It runs for every position that is rated, and is most of the
// adviser's time. Of an unknown card it reads only the column and the index.

// A describer lists the features of nodes.
type describer struct {
	schema schema
	game   *reduced.Game
	list   []network.Feature

	// What it has worked out about the current node.
	status           [64]status
	parents          [32]uint8 // for each two twins, the twinState of their parents
	open, fits, next cards.Set
	wanted           cards.Set // the parents of anchors
	near             cards.Set // cards that talon plays could give somewhere to go
	soon             cards.Set // talon cards that they could bring within reach
}

// describe lists the features of a node in which only some cards are known.
// A card that has been exposed but is not among them is about to be turned up.
// The list is good until the next call.
func (d *describer) describe(n *reduced.Node, known cards.Set) []network.Feature {
	visible := n.Masked(known)
	d.list = d.list[:0]
	d.open, d.next, d.wanted = visible.Open(), n.Home.Next(), visible.Anchors.Parents()
	d.fits = n.Fits(d.open)
	d.foresee(n, &visible)
	beneath := known &^ (n.Home | n.Exposed() | n.Talon)

	d.status = [64]status{}
	if n.TalonIsKnown(known) {
		d.mark(cards.All&^known, faceDown)
	} else {
		d.mark(cards.All&^known, undrawn)
	}
	d.mark(visible.Loose, isLoose)
	d.mark(visible.Anchors, isAnchor)
	d.mark(beneath, buried)
	if d.game.AllWild() {
		d.mark(visible.Talon, onOffer)
	} else {
		d.describeTalon(n, known)
	}
	if d.game.Limited {
		d.describeOrder(n, known)
	}
	d.describeTwins(n)
	d.describeCards(n, ^known|beneath, beneath)
	d.describeWhole(n, &visible, known)
	return d.list
}

func (d *describer) add(f network.Feature) { d.list = append(d.list, f) }

func (d *describer) mark(set cards.Set, s status) {
	for ; set != 0; set = set.Rest() {
		d.status[set.First()&63] = s
	}
}

// twinState numbers the statuses of c and its twin, in either order.
func (d *describer) twinState(c cards.Card) int {
	a, b := d.status[c&63], d.status[c.Twin()&63]
	high := max(a, b)
	return int(high*(high+1)/2 + min(a, b))
}

// in returns 1 if c is in a set, and otherwise 0.
func in(set cards.Set, c cards.Card) int { return int(set >> (c & 63) & 1) }

func (d *describer) use(c cards.Card) use {
	switch wanted := use(in(d.wanted, c)); {
	case d.next.Has(c):
		return goesHome
	case d.fits.Has(c):
		return fitsColumn + wanted
	case d.near.Has(c):
		return nearlyPlaying
	default:
		return useless + wanted
	}
}

// describeTwins works down from the kings, so that parents come before their children.
func (d *describer) describeTwins(n *reduced.Node) {
	list, table := d.list, &d.schema.twins
	// A rank's black twins are followed by its red ones.
	forBlack, forRed := n.EmptyColumns(), n.EmptyColumns()
	for black := cards.Kings.First(); black >= cards.Aces.First(); black -= 4 {
		red := black + 2
		d.parents[black/2%32], d.parents[red/2%32] = uint8(forBlack), uint8(forRed)
		blacks, reds := d.twinState(black), d.twinState(red)
		list = append(list, table.of(band(black), blacks, forBlack), table.of(band(black), reds, forRed))
		forBlack, forRed = reds, blacks
	}
	d.list = list
}

// describeCards describes each card that is not home. The blind ones are those
// that cannot be picked up yet.
func (d *describer) describeCards(n *reduced.Node, blind, beneath cards.Set) {
	s, list := &d.schema, d.list
	for suit := range 4 {
		before, blindBefore := 0, 0
		for set := (cards.All &^ n.Home).Suit(suit); set != 0; set = set.Rest() {
			c := set.First() & 63
			distance, blindSpot := distances.cap(before), blindSpots.cap(blindBefore)
			list = append(list, s.card.ofSix(c.Rank()-1, int(d.status[c]), distance, blindSpot, in(d.fits, c), in(d.open, c)))
			before++
			blindBefore += in(blind, c)
		}
	}
	d.list = list

	const mostSpaces = 4 // there are only so many kings
	origins := &d.game.Origins
	var anchorAt [reduced.Columns]int
	for set := n.Anchors &^ blind; set != 0; set = set.Rest() {
		c := set.First() & 63
		depth, parents := depths.cap(int(origins[c].Index)), int(d.parents[c/2])
		if cards.Kings.Has(c) {
			parents = min(parents, mostSpaces)
		}
		lower := c.Below() &^ n.Home
		distance, blindSpot := distances.cap(lower.Len()), blindSpots.cap((lower & blind).Len())
		anchorAt[origins[c].Column] = int(origins[c].Index)
		d.add(s.anchor.of(band(c), depth, parents))
		d.add(s.exit.ofSix(depth, distance, blindSpot, int(d.status[c.Twin()]), int(d.use(c)), 0))
	}
	for set := beneath; set != 0; set = set.Rest() {
		c := set.First()
		cover := max(anchorAt[origins[c].Column]-int(origins[c].Index), 0)
		d.add(s.buried.of(c.Rank()-1, depths.cap(cover), int(d.use(c))))
	}
}

// describeWhole adds the features that are of no one card.
func (d *describer) describeWhole(n, visible *reduced.Node, known cards.Set) {
	s, hidden := &d.schema, cards.All&^known
	for set := n.Exposed() & hidden; set != 0; set = set.Rest() {
		lucky := int(odds-1) * (hidden & (d.fits | d.next)).Len() / hidden.Len()
		d.add(s.flip.of(depths.cap(int(d.game.Origins[set.First()].Index)), lucky, 0))
	}
	base := baseSizes.cap((cards.All &^ (n.Home | n.Exposed() | n.Talon)).Len())
	d.add(s.undrawn.of((n.Talon & hidden).Len(), baseThirds.cap(base/3), 0))
	d.add(s.size.of(base, n.Talon.Len(), 0))
	d.add(s.room.of(base, openPlaces.cap(d.open.Len()/2), few.cap(n.EmptyColumns())))
	ready := visible.Anchors & (d.fits | d.next)
	nearly, far := visible.Anchors&d.near&^ready, visible.Talon&^d.soon
	d.add(s.prospect.ofSix(baseThirds.cap(base/3), few.cap(ready.Len()), few.cap(nearly.Len()), farFromPlay.cap(far.Len()), 0, 0))
}

// foresee finds what playing cards from the talon, for two passes, might lead
// to. It is hopeful: a berth that opens is never used up, and any cards may be
// left where they are.
func (d *describer) foresee(n, visible *reduced.Node) {
	g := d.game
	fits, next, played := d.fits, d.next, cards.Set(0)
	play := func(set cards.Set) {
		played |= set
		fits |= (set & fits).Children()
		next |= set & next << 4
		next |= visible.Loose & next << 4
	}
	d.soon = 0
	now, _ := g.Reach(n, n.Talon.Len())
	for range 2 {
		if g.AllWild() {
			d.soon = visible.Talon
			play(visible.Talon & (fits | next))
			continue
		}
		again, before := g.CanRedeal(n), played
		phase, taken, beneath := 0, 0, cards.Set(0)
		for place, slots := 1, g.Slots(n); slots != 0; place, slots = place+1, slots.Rest() {
			c := g.Talon[slots.First()].Set() & visible.Talon
			phase = g.NextPhase(phase)
			// Taking as many earlier cards as its phase brings it to the top of a draw.
			if now.Has(place) || again && phase <= taken {
				d.soon |= c
			}
			if c&d.soon&(fits|next) != 0 {
				play(c)
				taken++
				d.soon |= beneath
				if beneath&(fits|next)&^played != 0 {
					play(beneath)
					taken++
				}
			}
			beneath = c
		}
		if played == before {
			break
		}
	}
	d.near = fits | next
}

// describeTalon marks and describes the cards of a talon whose order matters.
func (d *describer) describeTalon(n *reduced.Node, known cards.Set) {
	s, g := &d.schema, d.game
	size, waste := n.Talon.Len(), int(n.Waste)
	now, later := g.Reach(n, size)
	phase, playable, topUnknown := 0, 0, 0
	for place, slots := 1, g.Slots(n); slots != 0; place++ {
		c := g.Talon[slots.First()] & 63
		slots, phase = slots.Rest(), g.NextPhase(phase)
		if !known.Has(c) {
			if place == waste {
				topUnknown = 1
			}
			continue
		}
		offer := offOffer
		switch {
		case now.Has(place), later.Has(place) && !g.Limited:
			offer = onOffer
		case later.Has(place):
			offer = onHold
		}
		d.status[c] = offer
		if offer == offOffer && d.soon.Has(c) {
			d.status[c] = onHold
		}

		use, nextUse, needed := d.use(c), noCard, 0
		if slots != 0 && known.Has(g.Talon[slots.First()]) {
			next := g.Talon[slots.First()]
			nextUse, needed = d.use(next), in(next.Parent().Twins()|next.Below(), c)
		}
		d.add(s.talon.ofSix(phases.cap(phase), int(offer-onOffer), int(use), int(nextUse), earlier.cap(playable), needed))
		d.add(s.place.of(place-1, int(offer-onOffer), int(use)))
		if g.Limited && place <= waste {
			d.add(s.rank.of(c.Rank()-1, waste-place, 1))
		} else {
			d.add(s.rank.of(c.Rank()-1, place-1, 0))
		}
		if offer != offOffer && use >= fitsColumn {
			playable++
		}
	}
	if g.Limited {
		anyUnknown := yesNo.cap((n.Talon &^ known).Len())
		d.add(s.stock.ofSix(few.cap(int(n.Redeals)), size-waste, anyUnknown, topUnknown, 0, 0))
	}
}

// describeOrder describes how each talon card lies to those that it waits for.
// With limited passes, one that holds them back may do so for good.
func (d *describer) describeOrder(n *reduced.Node, known cards.Set) {
	g := d.game
	now, later := g.Reach(n, n.Talon.Len())
	var before, sameDraw cards.Set // of the known cards before this one
	for place, slots := 1, g.Slots(n); slots != 0; place, slots = place+1, slots.Rest() {
		c := g.Talon[slots.First()] & 63
		if !known.Has(c) {
			continue
		}
		lies, under, after := inStock, sameDraw, n.Talon&known&^before
		switch {
		case place > int(n.Waste):
		case g.CanRedeal(n):
			lies = inWaste
		default:
			lies, under = inLastWaste, before
		}
		blocks, parents := notBlocking, c.Set().Parents()
		switch {
		case c.Below()&under != 0:
			blocks = lowerIsUnder
		case c.Below()&after != 0:
			blocks = lowerIsLater
		}
		d.add(d.schema.order.ofSix(int(lies)*int(blockings)+int(blocks),
			(parents & before).Len(), (parents & after).Len(), (parents &^ known).Len(), yesNo.cap((parents & under).Len()), int(d.use(c))))
		before, sameDraw = before|c.Set(), sameDraw|c.Set()
		if (now | later).Has(place) {
			sameDraw = 0
		}
	}
}
