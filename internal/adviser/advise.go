// Package adviser chooses moves without using a hidden card.
//
// Every answer is read from one ranked list of lines. Four stages make that list, and
// each takes a value and returns one:
//
//	position → plans          plans.go searches among the known cards
//	plans    → chances        evaluate.go chooses the one evaluator that weighs them
//	plan     → line           route.go leads from the real position to the plan
//	lines    → ranking        rank.go puts the hint first
//
// Package reduced defines the words of the game, such as cluster, lift and progress.
// These are the adviser's own:
//
//	unknown     said of a card that the player has not seen
//	show        to bring an unknown card into view
//	layout      one way in which the unknown cards might lie
//	sample      a layout that is dealt at random; sample 0 serves wherever any will do
//	here        the node of the real position
//	standpoint  the one node that stands for all that can be reached from here and undone
//	free        said of a move that loses nothing, because it is safe or can be undone
//	plan        steps from the standpoint, which mostly end by showing a card
//	opening     the steps of a plan that its first progress needs; only they are handed out
//	candidate   a plan that an evaluator is given
//	evaluator   what gives plans their chances; evaluate.go lists them
//	worth       how good a plan is, on the network's scale, which is finer than a chance
//	chance      the probability of a win that is told: a Count, or else an Estimate
//	line        an opening as it is played from here, with its chance
//	length      the moves that a line is charged for
//	hint        the first line of the ranking
//
// position.go argues that advice ends, and evaluate.go that its certainties are true.
// If a context ends, each call gives the best answer that it has so far.
package adviser

import (
	"cmp"
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// Hint returns the first of Lines, if there is one. It weighs nothing where there is
// no choice, so the line may lack its chance.
func Hint(ctx context.Context, p *Position) ([]Line, error) {
	if step, ok := p.safeStep(); ok {
		return []Line{safeLine(p, step, plan{})}, nil
	}
	plans, evaluate := plansToWeigh(ctx, p)
	if len(plans) != 1 || p.unknown() <= fewUnknown { // an endgame may have a better plan
		plans = evaluate(ctx, p, plans)
	}
	lines, err := ranked(p, plans)
	return lines[:min(len(lines), 1)], err
}

// Lines returns the hint, and then the other lines by their chances. A safe step is the
// only line. There is none if no progress is possible. An error means that a search has
// gone wrong.
func Lines(ctx context.Context, p *Position) ([]Line, error) {
	if step, ok := p.safeStep(); ok {
		next, err := prospect(ctx, p.after(Move{Step: step}))
		return []Line{safeLine(p, step, next)}, err
	}
	plans, evaluate := plansToWeigh(ctx, p)
	return ranked(p, evaluate(ctx, p, plans))
}

// safeLine returns the line of a safe step, which has the chance of the plan that follows it.
func safeLine(p *Position, step reduced.Step, next plan) Line {
	return Line{Steps: []reduced.Step{step}, Chance: next.chance, first: p.beginning(step), plan: next}
}

func ranked(p *Position, plans []plan) ([]Line, error) {
	lines, err := routes(p, plans)
	return rank(lines, p.effort.lengths.move), err
}

// prospect returns the plan that a position has its chance from: that of its hint.
func prospect(ctx context.Context, p *Position) (plan, error) {
	if p.shows() {
		// Nothing is to be chosen until the card is seen, so there are no lines.
		plans, evaluate := plansToWeigh(ctx, p)
		return evaluate(ctx, p, plans)[0], p.game.Err()
	}
	lines, err := Lines(ctx, p)
	return planOfHint(p, lines), err
}

// planOfHint returns the plan of the first line. Without a line the game is won or stuck.
func planOfHint(p *Position, lines []Line) plan {
	switch {
	case len(lines) > 0:
		return lines[0].plan
	case p.here.Home == cards.All:
		return plan{end: p.here, chance: sureWin()}
	}
	return plan{end: p.here, chance: sureLoss()}
}

// ChanceAfter returns the chance after a legal move.
func ChanceAfter(ctx context.Context, p *Position, m Move) (Chance, error) {
	lines, err := Lines(ctx, p)
	next, laterErr := planAfter(ctx, p, lines, m)
	return next.chance, cmp.Or(err, laterErr)
}

// planAfter returns the plan that a move has its chance from, given the lines of p. A move
// that begins no line is weighed on the same samples as they are, so that the two compare.
func planAfter(ctx context.Context, p *Position, lines []Line, m Move) (plan, error) {
	hint := planOfHint(p, lines)
	if p.isFree(m) || hint.chance.thousandths() == 0 {
		return hint, nil
	}
	if i := slices.IndexFunc(lines, func(l Line) bool { return l.first == m }); i >= 0 {
		return lines[i].plan, nil
	}
	next, err := prospect(ctx, p.after(m))
	// No line begins with a move that can wait, since waiting is as good. If such a move
	// seems better, the player in the samples has only failed to find it later.
	if !isProved(next.chance) && lead(next.chance, hint.chance) > 0 && p.canWait(m, next) {
		return hint, err
	}
	return next, err
}
