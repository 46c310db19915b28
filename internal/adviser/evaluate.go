package adviser

import (
	"context"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/solver"
)

// This file has the order in which the evaluators are tried. None of them calls another.
//
//	solved   at most one card is unknown, so there is one layout   a Count
//	lost     no layout can be won                                  a Count
//	counted  a few cards are unknown, and few are left to play     a Count
//	guarded  a few cards are unknown, and many are left to play    limits for an Estimate
//	sampled  many cards are unknown, or a search has run out       an Estimate
//
// A Count is of the position, and goes only to plans that are proved to keep it. So it is
// true of a plan's opening too, and of the opening's first move: from either, the plan's end
// can still be reached, and nothing does better than the position.
//
// A Count lasts, because the unknown cards and the cards left to play only become fewer, so the
// evaluator only ever moves up the table. The exception is a later search that runs out of nodes.
// Such a search has proved nothing, and the chance is then an Estimate again.
//
// A hint never leads to a chance of 0 without showing a card. With many unknown cards every
// plan shows one, and with few every plan keeps a layout that can be won, if there is one.

// An outcome says how a search for plans has ended.
type outcome uint8

const (
	found  outcome = iota // it has plans
	noWin                 // it has proved that no layout can be won
	ranOut                // its nodes or its time have run out, and it has proved nothing
)

// A need says what the caller of evaluate will use.
type need uint8

const (
	needChances need = iota
	needHint         // only which plan is best, so a single plan need not be weighed
)

// evaluate returns the plans that are worth offering, with their chances and worths.
func evaluate(ctx context.Context, p *Position, need need) []plan {
	if p.here.Home == cards.All {
		return nil
	}
	var plans []plan
	var result outcome
	oneLayout := p.unknown() <= 1 && !p.shows()
	if oneLayout {
		plans, result = solved(ctx, p)
	} else {
		plans, result = findCandidates(ctx, p)
	}
	switch {
	case result == noWin:
		return lost(ctx, p, nil)
	case result == ranOut:
		return sampled(ctx, p, anyProgress(p))
	case oneLayout:
		return plans
	case p.unknown() > fewUnknown && need == needHint && len(plans) == 1:
		return plans
	case p.unknown() > fewUnknown:
		return sampled(ctx, p, plans)
	}
	// Few cards are unknown. The guard serves where a count is too large to try, or runs out.
	if p.canCount() {
		switch best, result := counted(ctx, p, plans); result {
		case found:
			return best
		case noWin:
			return lost(ctx, p, plans)
		}
	}
	kept, limits := guarded(ctx, p, plans)
	return limits.apply(sampled(ctx, p, kept))
}

// canCount reports whether so few cards are left to play that every layout can be played at once.
func (p *Position) canCount() bool {
	mostToPlay := fewToPlay + morePerKnownCard*(fewUnknown-p.unknown())
	return p.unknown() <= 1 || p.game.LeftToPlay(&p.standpoint) <= mostToPlay
}

// newSolver returns a solver for sample 0, which may spend some nodes.
func (p *Position) newSolver(ctx context.Context, nodes int64) (*solver.Solver, *solver.Budget) {
	budget := newBudget(ctx, nodes)
	return solver.New(p.game, p.standpoint, budget), budget
}

func newBudget(ctx context.Context, nodes int64) *solver.Budget {
	return solver.NewBudget(ctx, solver.Limits{Nodes: nodes, Memory: solverMemory})
}

// outcomeOf returns what the solver's verdict means for a search for plans.
func outcomeOf(v solver.Verdict) outcome {
	switch v {
	case solver.Won:
		return found
	case solver.Lost:
		return noWin
	}
	return ranOut
}
