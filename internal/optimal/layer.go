package optimal

import (
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file holds the layers of a sweep. A position that another covers is left
// out, which loses nothing (rule 15). When a layer is full it drops its worse half
// by rank, which may lose the best win, so it notes that the sweep is no proof.

// A layer holds positions that have the same number of cards lifted.
type layer struct {
	entries list[entry]
	width   int   // the most entries that it may hold
	cutoff  int16 // the rank from which entries are refused
	dropped bool  // whether it has dropped or refused any
}

type entry struct {
	position
	link link
	rank int16 // lower is better
}

// A link says how a position was reached: which child it is, of which entry of
// the layer before.
type link struct{ parent, child int32 }

// Fixed sizes, no smaller than the true ones, make a limit on memory mean the
// same on every machine.
const (
	entryBytes = 80
	linkBytes  = 8
	indexBytes = 4
)

const (
	maxRank = 1<<12 - 1
	covered = maxRank + 1 // the rank of an entry that a later one, or the vetter, has made useless
)

// A builder fills a layer. It finds entries with the same cards by a hash table
// of their numbers, counted from 1, with linear probing.
type builder struct {
	game   *reduced.Game
	budget *solver.Budget
	layer  *layer
	index  []int32
	full   bool // memory has run out, so a wider layer cannot be had
}

const firstIndex = 256

// begin starts on an empty layer. It reports false if there is no memory at all.
func (b *builder) begin(l *layer, width int) bool {
	l.entries.len, l.width, l.cutoff, l.dropped = 0, width, maxRank+1, false
	b.layer = l
	return b.reindex(firstIndex)
}

func (b *builder) firstProbe(n *reduced.Node) int {
	hash := (n.Unlifted*reduced.FoundValues + uint64(n.Found)) * 0x9E3779B97F4A7C15
	return int(hash>>33) & (len(b.index) - 1)
}

// add puts an entry in the layer, unless one that is there covers it.
func (b *builder) add(e *entry) {
	l := b.layer
	if e.rank >= l.cutoff {
		return
	}
	var replaced *entry
	at := b.firstProbe(&e.node)
	for ; b.index[at] != 0; at = (at + 1) & (len(b.index) - 1) {
		switch other := l.entries.at(int(b.index[at] - 1)); {
		case other.node.Unlifted != e.node.Unlifted || other.node.Found != e.node.Found:
		case other.rank != covered && other.covers(b.game, &e.position) && replaced == nil:
			return
		case other.rank == covered || e.covers(b.game, &other.position):
			other.rank, replaced = covered, other
		}
	}
	if replaced != nil {
		*replaced = *e
		return
	}
	if !l.entries.push(e, b.budget, entryBytes) {
		b.full, l.dropped = true, true
		b.halve()
		return
	}
	b.index[at] = int32(l.entries.len)
	switch {
	case l.entries.len >= l.width:
		b.halve()
	case 2*l.entries.len > len(b.index) && !b.reindex(2*len(b.index)):
		b.full = true
		b.halve()
	}
}

// halve keeps the better half of the layer, and refuses what is no better than
// the rest from then on.
func (b *builder) halve() {
	l := b.layer
	var count [covered + 1]int32
	least := int16(maxRank)
	for i := range l.entries.len {
		rank := l.entries.at(i).rank
		count[rank]++
		least = min(least, rank)
	}
	spare := int32(l.entries.len / 2) // room left for the rank at the cutoff
	for l.cutoff = least; l.cutoff < maxRank && count[l.cutoff] < spare; l.cutoff++ {
		spare -= count[l.cutoff]
	}
	kept := 0
	for i := 0; i < l.entries.len && !b.interrupted(i); i++ {
		e := l.entries.at(i)
		if e.rank == l.cutoff {
			spare--
		}
		if e.rank < l.cutoff || e.rank == l.cutoff && spare >= 0 {
			*l.entries.at(kept) = *e
			kept++
		}
	}
	l.entries.len, l.dropped = kept, true
	b.reindex(len(b.index))
}

// reindex builds the index afresh at some size, if there is memory for it.
func (b *builder) reindex(size int) bool {
	if size > cap(b.index) {
		if !b.budget.Take(int64(size) * indexBytes) {
			return false
		}
		b.index = make([]int32, size)
	}
	b.index = b.index[:size]
	clear(b.index)
	for i := 0; i < b.layer.entries.len && !b.interrupted(i); i++ {
		at := b.firstProbe(&b.layer.entries.at(i).node)
		for b.index[at] != 0 {
			at = (at + 1) & (size - 1)
		}
		b.index[at] = int32(i + 1)
	}
	return true
}

// interrupted looks at the context now and then during a long loop. What is left
// undone does no harm, since the search ends.
func (b *builder) interrupted(i int) bool { return i%4096 == 4095 && b.budget.Interrupted() }

// A list grows by chunks, so it leaves no garbage and is never copied.
type list[T entry | link] struct {
	chunks []*[chunkLen]T
	len    int
}

const (
	chunkLen = 256
	// chunkOverhead is a chunk's share of the list of chunks, outgrown ones included.
	chunkOverhead = 64
)

func (l *list[T]) at(i int) *T { return &l.chunks[uint(i)/chunkLen][uint(i)%chunkLen] }

// push appends an item of some bytes, if there is memory for it.
func (l *list[T]) push(item *T, b *solver.Budget, bytes int64) bool {
	if l.len == len(l.chunks)*chunkLen {
		if !b.Take(chunkLen*bytes + chunkOverhead) {
			return false
		}
		l.chunks = append(l.chunks, new([chunkLen]T))
	}
	*l.at(l.len) = *item
	l.len++
	return true
}
