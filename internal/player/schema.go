package player

import (
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
)

// A feature is a small pattern among the cards that the player knows, and the
// network has a row of weights for each. This file says which features there
// are, and features.go finds them. A change to either means training new weights.

// A status is where a card is, as far as the player knows.
type status uint8

const (
	atHome   status = iota
	faceDown        // unknown, and sure to be in a column
	undrawn         // unknown, while the stock has such cards too
	isLoose
	isAnchor
	onOffer  // in the talon, and within reach in this pass
	offOffer // in the talon, out of reach
	onHold   // in the talon, within reach after another pass or after other plays
	buried   // known, and beneath a run
)

// A use is what a card would be good for if it could be picked up.
type use uint8

const (
	useless       use = iota
	wantedParent      // an anchor fits on it, but it has nowhere to go
	nearlyPlaying     // talon plays could give it somewhere to go
	fitsColumn
	fitsAndWanted
	goesHome
	noCard // in place of the use of a next card that is unknown, or is not there
)

// A laying is where in the talon a card is.
type laying uint8

const (
	inStock laying = iota
	inWaste
	inLastWaste // which is never turned over, so it is one more column
)

// A blocking is how a talon card lies to the lower cards of its suit there.
type blocking uint8

const (
	notBlocking  blocking = iota
	lowerIsUnder          // it lands on one, or lies on one
	lowerIsLater          // it is drawn before one
)

// A dimension is the number of values that one part of a feature can take.
type dimension int

const (
	yesNo       dimension = 2
	ranks       dimension = 13
	bands       dimension = 7 // of ranks that play alike
	twoAtMost   dimension = 3 // a count of twins
	layings               = dimension(inLastWaste + 1)
	blockings             = dimension(lowerIsLater + 1)
	statuses              = dimension(buried + 1)
	twinStates            = statuses * (statuses + 1) / 2 // the statuses of two twins, in either order
	offers                = dimension(onHold - onOffer + 1)
	uses                  = dimension(noCard)
	distances   dimension = 4 // cards of its suit that must go home first
	blindSpots  dimension = 3 // of those, how many are unknown or buried
	depths      dimension = 7 // cards beneath it, or on it
	phases      dimension = 3 // its place in its draw
	earlier     dimension = 3 // playable cards before it in the talon
	places      dimension = 24
	talonSizes            = places + 1
	baseSizes   dimension = 29 // cards beneath the top runs
	baseThirds  dimension = 8  // the same, in threes
	odds        dimension = 8  // in sevenths
	openPlaces  dimension = 8
	few         dimension = 4 // a small count
	farFromPlay dimension = 12
)

// cap returns n, or the last value of d if n is beyond it.
func (d dimension) cap(n int) int { return min(n, int(d)-1) }

// band returns the band of a card's rank: A, 2, 3 to 5, 6 to 8, 9 to J, Q or K.
// The largest tables go by bands, since a row that is shared learns sooner.
func band(c cards.Card) int {
	const byRank uint64 = 0x65444333222100 // a digit for each, from the king down
	return int(byRank >> (c & 60) & 7)
}

// A schema has a table for each group of features.
type schema struct {
	twins, card, anchor, exit, talon, place, rank, buried, flip, size, undrawn, stock, order, room, prospect table

	features int // in all
}

func newSchema() (s schema) {
	// twins, and their parents or for kings the empty columns
	s.twins = s.table(bands, twinStates, twinStates)
	// a card that is not home; whether it fits a column, and whether it is open
	s.card = s.table(ranks, statuses, distances, blindSpots, yesNo, yesNo)
	// an anchor, and its parents or for a king the empty columns
	s.anchor = s.table(bands, depths, twinStates)
	// an anchor's ways to leave; the status is its twin's
	s.exit = s.table(depths, distances, blindSpots, statuses, uses)
	// a talon card, the use of the next, and whether the next needs this one
	s.talon = s.table(phases, offers, uses, uses+1, earlier, yesNo)
	s.place = s.table(places, offers, uses)
	// a talon card; if it is left in the waste, the place counts from the top
	s.rank = s.table(ranks, places, yesNo)
	s.buried = s.table(ranks, depths, uses)
	// a card about to be turned up, and the odds that it can move
	s.flip = s.table(depths, odds)
	s.size = s.table(baseSizes, talonSizes)
	s.undrawn = s.table(talonSizes, baseThirds)
	// a card of a talon with limited passes, with its laying and blocking as one part;
	// its parents that are earlier, later and unknown; and whether it lands on one
	s.order = s.table(layings*blockings, twoAtMost, twoAtMost, twoAtMost, yesNo, uses)
	// redeals left, the stock, whether any talon card is unknown, and whether the waste's top is
	s.stock = s.table(few, talonSizes, yesNo, yesNo)
	// the last is the empty columns
	s.room = s.table(baseSizes, openPlaces, few)
	// anchors that can move, anchors that nearly can, and talon cards out of reach
	s.prospect = s.table(baseThirds, few, few, farFromPlay)
	return s
}

// A table numbers the combinations of up to six parts, after those of earlier tables.
type table struct {
	first   int
	strides [6]int
}

func (s *schema) table(dimensions ...dimension) table {
	t, size := table{first: s.features}, 1
	for i := len(dimensions) - 1; i >= 0; i-- {
		t.strides[i], size = size, size*int(dimensions[i])
	}
	s.features += size
	return t
}

// of returns the feature with some parts, in a table of at most three.
func (t *table) of(a, b, c int) network.Feature {
	return network.Feature(t.first + a*t.strides[0] + b*t.strides[1] + c*t.strides[2])
}

// ofSix is of for the larger tables.
func (t *table) ofSix(a, b, c, d, e, f int) network.Feature {
	return t.of(a, b, c) + network.Feature(d*t.strides[3]+e*t.strides[4]+f*t.strides[5])
}
