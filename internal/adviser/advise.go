// Package adviser chooses moves without using a hidden card.
//
// If a safe card can go home, that move is the only choice. Otherwise four stages make a
// ranked list of choices, and the hint and the chances are read from that list:
//
//	position → plans          plans.go searches among the known cards
//	plans    → chances        evaluate.go tries the evaluators in order
//	plan     → choice         route.go leads from the real position to the plan
//	choices  → ranking        rank.go puts the hint first
//
// The function evaluate runs the first two stages together, because the evaluators that prove
// a chance make plans of their own. To judge a move that begins no choice, the stages are run again
// on the position after the move. mistake.go then checks an estimated loss by playing whole games.
//
// Package reduced defines the words of the game, such as cluster, lift and progress.
// These are the adviser's own:
//
//	unknown     said of a card that the player has not seen
//	show        to bring an unknown card into view
//	layout      one way in which the unknown cards might lie
//	sample      a layout that is dealt at random; sample 0 is used where any layout will do
//	here        the node of the real position
//	standpoint  the node that plans start from: the same for all nodes that can be reached from here and undone
//	free        said of a move that loses nothing, because it is safe or can be undone
//	plan        steps from the standpoint, which mostly end by showing a card
//	opening     the steps of a plan that its first progress needs; they are handed out, or else a hard win whole
//	candidate   a plan that ends by showing a card, and has no chance yet
//	evaluator   what gives plans their chances; evaluate.go lists them
//	worth       how good a plan is, on the network's finer scale; in a lost game, by the cards that get home
//	chance      the probability of a win that is told: a Count, or else an Estimate
//	choice      an opening as it is played from here, with its chance
//	length      the moves that a choice is charged for
//	hint        the first choice of the ranking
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

// Hint returns the first of Choices, if there is one. It weighs nothing where there is
// only one plan, so the hint may lack its chance.
func Hint(ctx context.Context, p *Position) ([]Choice, error) {
	if step, ok := p.safeStep(); ok {
		return []Choice{safeChoice(p, step, plan{})}, nil
	}
	choices, err := ranked(p, evaluate(ctx, p, needHint))
	return choices[:min(len(choices), 1)], err
}

// Choices returns the hint, and then the other choices by their chances. A safe step is the
// only choice. There is none if no progress is possible. An error means that a search has
// gone wrong.
func Choices(ctx context.Context, p *Position) ([]Choice, error) {
	if step, ok := p.safeStep(); ok {
		next, err := prospect(ctx, p.after(Move{Step: step}))
		return []Choice{safeChoice(p, step, next)}, err
	}
	return ranked(p, evaluate(ctx, p, needChances))
}

// safeChoice returns the choice of a safe step, which has the chance of the plan that follows it.
func safeChoice(p *Position, step reduced.Step, next plan) Choice {
	return Choice{Steps: []reduced.Step{step}, Chance: next.chance, first: p.beginning(step), plan: next}
}

func ranked(p *Position, plans []plan) ([]Choice, error) {
	choices, err := routes(p, plans)
	return rank(choices, p.effort.lengths.move), err
}

// prospect returns the plan that a position has its chance from: that of its hint.
func prospect(ctx context.Context, p *Position) (plan, error) {
	if p.shows() {
		// Nothing is to be chosen until the card is seen, so there are no choices.
		return evaluate(ctx, p, needChances)[0], p.game.Err()
	}
	choices, err := Choices(ctx, p)
	return planOfHint(p, choices), err
}

// planOfHint returns the plan of the first choice. Without a choice the game is won or stuck.
func planOfHint(p *Position, choices []Choice) plan {
	switch {
	case len(choices) > 0:
		return choices[0].plan
	case p.here.Home == cards.All:
		return plan{end: p.here, chance: sureWin()}
	}
	return plan{end: p.here, chance: sureLoss()}
}

// ChanceAfter returns the chance after a legal move.
func ChanceAfter(ctx context.Context, p *Position, m Move) (Chance, error) {
	choices, err := Choices(ctx, p)
	next, laterErr := planAfter(ctx, p, choices, m)
	return next.chance, cmp.Or(err, laterErr)
}

// planAfter returns the plan that a move has its chance from, given the choices of p. A move
// that begins no choice is weighed on the same samples as they are, so that the two compare.
func planAfter(ctx context.Context, p *Position, choices []Choice, m Move) (plan, error) {
	hint := planOfHint(p, choices)
	if p.isFree(m) || hint.chance.thousandths() == 0 {
		return hint, nil
	}
	if i := slices.IndexFunc(choices, func(c Choice) bool { return c.first == m }); i >= 0 {
		return choices[i].plan, nil
	}
	next, err := prospect(ctx, p.after(m))
	// No choice begins with a move that can wait, since waiting is as good. If such a move
	// seems better, the player in the samples has only failed to find it later.
	if !isProved(next.chance) && lead(next.chance, hint.chance) > 0 && p.canWait(m, next) {
		return hint, err
	}
	return next, err
}
