package solver

import (
	"context"
	"math"

	"github.com/klondike/klondike/internal/interrupt"
)

// Limits bound a search.
type Limits struct {
	Nodes   int64 // 0 means no limit
	Memory  int64 // bytes
	Persist bool  // when memory is full, forget and search on
}

// A Budget counts nodes and memory, and says when to stop. Searches may share one.
type Budget struct {
	ctx     context.Context
	nodes   int64
	pause   int64 // the count at which the current attempt ends
	limit   int64 // the count at which all attempts end
	memory  int64 // not yet taken
	persist bool
	solver  *Solver // the latest to search, whose table is tended at each look at the context
}

// checkEvery is how many nodes pass between looks at the context.
const checkEvery = 128

// NewBudget returns a budget of which nothing is spent.
func NewBudget(ctx context.Context, lim Limits) *Budget {
	b := &Budget{ctx: ctx, limit: lim.Nodes, memory: lim.Memory, persist: lim.Persist}
	if b.limit == 0 {
		b.limit = math.MaxInt64
	}
	b.pause = b.limit
	b.Interrupted()
	return b
}

// Nodes returns how many nodes have been spent.
func (b *Budget) Nodes() int64 { return b.nodes }

// Exhausted reports whether all searching must end.
func (b *Budget) Exhausted() bool { return b.nodes >= b.limit }

func (b *Budget) end() { b.limit, b.pause = b.nodes, b.nodes }

// Interrupted looks at the context, and exhausts the budget if it has ended.
func (b *Budget) Interrupted() bool {
	if interrupt.Err(b.ctx) == nil {
		return false
	}
	b.end()
	return true
}

// Spend counts a node, if there is one to spend.
func (b *Budget) Spend() bool {
	if b.nodes >= b.pause {
		return false
	}
	b.nodes++
	if b.nodes%checkEvery == 0 && !b.Interrupted() && b.solver != nil {
		b.solver.tend()
	}
	return true
}

// Spare returns the memory that has not been taken.
func (b *Budget) Spare() int64 { return b.memory }

// Take sets some memory aside, if there is enough. Nothing is ever given back,
// so a search stays within its limit even if the collector never runs.
func (b *Budget) Take(bytes int64) bool {
	if bytes > b.memory {
		return false
	}
	b.memory -= bytes
	return true
}

// need takes memory that a search cannot do without, and ends it if there is none.
func (b *Budget) need(bytes int64) bool {
	if b.Take(bytes) || b.persist {
		return true
	}
	b.end()
	return false
}
