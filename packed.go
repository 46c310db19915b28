package klondike

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/klondike/klondike/internal/cards"
)

// This file has the packed form of a State, and the steps that keep it
// canonical. No column is stored as a list. Each card has a byte that says
// where it is, and each column a top card and the size of its base: what lies
// beneath its top run. Column 3 holding TC QD face down, then 8S 7D face up, is
//
//	places[TC] = inBase(Column3, 0)    places[8S] = Column3
//	places[QD] = inBase(Column3, 1)    places[7D] = Column3
//	tops.of(Column3) = 7D              bases[2] = 2 cards, 2 face down
//
// The run is read from its top card: of the two cards that 7D fits on, the one
// whose place is Column3 lies under it.

// rules is a Variant in four bytes. Only the zero State has zero rules.
type rules struct {
	draw, passes uint8
	playPile     Pile // where talon cards are played from: Waste, Reserve, or none
	flags        ruleFlags
}

type ruleFlags uint8

const (
	inForce ruleFlags = 1 << iota
	faceUp
	locked
)

func packRules(v Variant) rules {
	r := rules{uint8(v.Draw), uint8(v.Passes), [...]Pile{WithStock: Waste, WithReserve: Reserve, NoStock: 0}[v.Stock], inForce}
	if v.FaceUp {
		r.flags |= faceUp
	}
	if v.LockFoundations {
		r.flags |= locked
	}
	return r
}

func (r rules) variant() Variant {
	return Variant{int(r.draw), r.flags&faceUp != 0, r.stock(), int(r.passes), r.locked()}
}

func (r rules) locked() bool { return r.flags&locked != 0 }

func (r rules) stock() StockMode {
	switch {
	case r.playPile == Reserve:
		return WithReserve
	case r.playPile == 0 && r.flags != 0:
		return NoStock
	}
	return WithStock
}

// stockPile names the part of the talon that is not waste.
func (r rules) stockPile() Pile {
	if r.playPile == Reserve {
		return Reserve
	}
	return Stock
}

// places has a byte for each card, saying where it is. For a card in a top run,
// on a foundation or in the talon, that is the Pile it is played from. For a
// card beneath a run it is inBase, and for one that a View hides it is zero.
//
// A run descends in rank, so knowing its cards is knowing their order. Four
// more bytes, always zero, stand for the parents that a king does not have.
type places [56]byte

func inBase(p Pile, index int) Pile { return p | Pile(index+1)<<4 }

// splitBase undoes inBase.
func (p Pile) splitBase() (column Pile, index int) { return p & 15, int(p>>4) - 1 }

func (ps *places) of(c Card) Pile     { return Pile(ps[c-4]) }
func (ps *places) set(c Card, p Pile) { ps[c-4] = byte(p) }

// baseCard returns a card beneath a column's top run, or zero if it is hidden.
func (ps *places) baseCard(p Pile, index int) Card {
	if i := bytes.IndexByte(ps[:], byte(inBase(p, index))); i >= 0 {
		return Card(i + 4)
	}
	return 0
}

// clearBases zeroes the places of all the cards beneath runs, eight at a time.
func (ps *places) clearBases() {
	const ones = 0x0101010101010101
	for i := 0; i < len(ps); i += 8 {
		word := binary.LittleEndian.Uint64(ps[i:])
		// The sum carries into bit 4 of each byte whose high half is not zero.
		inBase := (word>>4&(15*ones) + 15*ones) >> 4 & ones
		binary.LittleEndian.PutUint64(ps[i:], word&^(inBase*255))
	}
}

// under returns the card that c lies on in the top run of p, or zero.
func (ps *places) under(c Card, p Pile) Card {
	switch parent := Card(c.bits().Parent()); p {
	case ps.of(parent):
		return parent
	case ps.of(parent + 1):
		return parent + 1
	}
	return 0
}

// A base counts the cards beneath a column's top run, and in its high four bits
// how many of them are face down.
type base uint8

func makeBase(n, down int) base { return base(n | down<<4) }

func (b base) len() int  { return int(b & 15) }
func (b base) down() int { return int(b >> 4) }

// tops has the top card of column p in byte p, or zero if the column is empty.
type tops uint64

func (t tops) of(p Pile) Card { return Card(t >> (p * 8 & 63)) }

func (t *tops) replace(p Pile, old, c Card) { *t ^= tops(old^c) << (p * 8 & 63) }

// taking returns the columns that c fits, by comparing all seven bytes at once.
func (t tops) taking(c Card) columnSet {
	// Clearing a card's last bit makes twins equal. The xor then leaves zero in
	// the bytes that hold a parent, and only those keep their high bit below.
	const ones, highs = 0x0101010101010100, 0x8080808080808000
	parent := tops(c.bits().Parent())
	if c >= Card(King)<<2 {
		parent = 0
	}
	return columnSet((highs - (t&^ones ^ parent*ones)) & highs)
}

// A columnSet has the high bit of byte p set for each column p.
type columnSet uint64

func (s columnSet) first() Pile     { return Pile(bits.TrailingZeros64(uint64(s)) >> 3) }
func (s columnSet) rest() columnSet { return s & (s - 1) }

// runStart returns the index at which the top run of a column begins.
func runStart(column []Card, down int) int {
	i := len(column) - 1
	for i > down && column[i].fitsOn(column[i-1]) {
		i--
	}
	return i
}

// setColumn fills a column of a State that is being built.
func (s *State) setColumn(p Pile, column []Card, down int) {
	if len(column) == 0 {
		s.emptyColumns++
		return
	}
	start, top := runStart(column, down), column[len(column)-1]
	for i, c := range column[:start] {
		if c != 0 {
			s.places.set(c, inBase(p, i))
		}
	}
	for _, c := range column[start:] {
		s.places.set(c, p)
		s.inRuns |= c.set()
	}
	s.bases[p-Column1] = makeBase(start, down)
	s.tops.replace(p, 0, top)
	s.free |= top.set()
}

// setTalon fills the talon of a State that is being built.
func (s *State) setTalon(talon []Card, wasteLen int) {
	s.talonLen = uint8(copy(s.talon[:], talon))
	s.setWasteLen(uint8(wasteLen))
	for _, c := range talon {
		if c != 0 {
			s.places.set(c, s.rules.playPile)
		}
		if s.rules.playPile == Reserve {
			s.free |= c.set()
		}
	}
}

// setWasteLen moves the boundary between the waste and the stock.
func (s *State) setWasteLen(n uint8) {
	free := s.columnTops()
	if n > 0 {
		free |= s.talon[n-1].set()
	}
	s.wasteLen, s.free = n, free
}

// takeFromTalon removes the waste's top card, or any card of the reserve.
func (s *State) takeFromTalon(c Card) {
	i := s.wasteLen
	if i > 0 {
		i--
		s.setWasteLen(i)
	} else {
		for s.talon[i] != c {
			i++
		}
		s.free &^= c.set()
	}
	copy(s.talon[i:], s.talon[i+1:])
	s.talon[maxTalon-1] = 0
	s.talonLen--
}

// takeFromColumn removes c from a column, sends the cards on it ahead to
// another, and returns the last of them all.
func (s *State) takeFromColumn(from, to Pile, c Card) (last Card) {
	last = s.tops.of(from)
	top := s.places.under(c, from)
	for on := last; on != c; on = s.places.under(on, from) {
		s.places.set(on, to)
	}
	if top == 0 {
		top = s.uncover(from)
	}
	s.tops.replace(from, last, top)
	s.free = (s.free ^ last.set() | top.set()) & cards.All
	return last
}

// uncover gives a column that has lost its top run a new one from its base: the
// top card, turned up if need be, and the face-up cards that it is built on.
// It returns that top card, or zero if the column is now empty.
func (s *State) uncover(p Pile) (top Card) {
	n, down := s.bases[p-Column1].len(), s.bases[p-Column1].down()
	if n == 0 {
		s.emptyColumns++
		return 0
	}
	top = s.places.baseCard(p, n-1)
	for c := top; c != 0; {
		s.places.set(c, p)
		s.inRuns |= c.set()
		n--
		if n <= down {
			break
		}
		c = s.places.under(c, inBase(p, n-1))
	}
	s.bases[p-Column1] = makeBase(n, min(n, down))
	return top
}

// putOnColumn lays the run from c to last on a column that it fits.
func (s *State) putOnColumn(p Pile, c, last Card) {
	covered := s.tops.of(p)
	if covered == 0 {
		s.emptyColumns--
	}
	s.tops.replace(p, covered, last)
	s.free = s.free&^covered.set() | last.set()
	s.inRuns |= c.set()
}
