package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file finds the best way to play with a few unknown cards. Four have only 24 layouts,
// so it plays on all of them at once, as a player would who counts the cases. Until a card is
// shown, the layouts look alike and get the same steps. Then they part by what was shown, and
// each part is played by itself. So no step depends on a hidden card.
//
// The score is the cards that get home, added up over the layouts. No player gets more from
// a layout than the solver does, who sees every card, so the solver's results are a ceiling.
// The search gives a position up once its ceiling is down to the floor, which is the best
// score that another way of playing has reached.
//
// The exits are enough here, as they are for the solver, because no proof of a rule needs to know
// a hidden card. Rules 1 and 6 send home cards that are safe by the foundations alone. Rules 3 and 5
// put a step off or bring it forward. Rules 2 and 4 send home cards that may not be safe, but such a card
// can come straight back to a parent that is on show. A card that is turned up meanwhile covers no parent.

// An endgame is one such search. Once its budget is exhausted, a score may be too low, but never too high.
type endgame struct {
	*Position
	aim    aim
	start  belief
	player *player.Player
	budget *solver.Budget
	scores map[outlook]bound
}

// An aim says which cards at home count towards the score.
type aim uint8

const (
	forCards aim = iota // all, since no layout can be won
	forWins             // only those of a win
)

// A bound is what is known of the score of an outlook.
type bound struct {
	most  int  // no way of playing scores more
	exact bool // whether some way does score most; if not, most is a floor that a search failed to beat
}

func newEndgame(ctx context.Context, p *Position, aim aim) *endgame {
	budget := newBudget(ctx, p.effort.endgameNodes/countDivisor)
	return &endgame{p, aim, everyLayout(p, budget), p.newPlayer(), budget, map[outlook]bound{}}
}

// bestPlans returns the best score, a plan that keeps it, and the candidates that keep it too.
// There is no plan if to stop at once scores as much, or if the budget is too small.
func (e *endgame) bestPlans(candidates []plan) (plans []plan, score int) {
	start := e.tighten(e.start, -1) // no ceiling is as low as -1, so every case is asked about
	// A lost game mostly reaches its ceiling, which is quick to check. A count of wins
	// often does not, and a failed check costs as much as the search for the best score.
	score = start.ceiling()
	if e.aim == forWins || e.score(start, score-1) < score {
		score = e.score(start, -1)
	}
	steps := e.bestSteps(start, score)
	if score <= e.scoreOnStopping(start) || e.budget.Exhausted() {
		return nil, 0
	}
	for _, pl := range candidates {
		if e.score(start.at(pl.end), score-1) == score {
			plans = append(plans, pl)
		}
	}
	return append(plans, e.plainPlan(steps)), score
}

// bestSteps returns steps that keep the score of b, until they show a card or have that score.
func (e *endgame) bestSteps(b belief, score int) (best []reduced.Step) {
	for e.scoreOnStopping(b) < score && !b.shows() {
		options := e.options(b)
		i := slices.IndexFunc(options, func(steps []reduced.Step) bool {
			return e.score(b.after(steps), score-1) == score
		})
		if i < 0 {
			return nil // the budget is exhausted
		}
		b, best = b.after(options[i]), append(best, options[i]...)
	}
	return best
}

func (e *endgame) scoreOnStopping(b belief) int {
	if e.aim == forWins {
		return 0 // a win has shown every card, and so is left to the solver
	}
	return len(b.cases) * b.cases[0].node.Home.Len()
}

// score returns the best score of one way of playing from b, or floor if that is more.
func (e *endgame) score(b belief, floor int) int {
	switch {
	case b.ceiling() <= floor || len(b.cases) == 0 || e.budget.Exhausted():
		return max(floor, 0)
	case len(b.cases) == 1:
		return max(e.tighten(b, floor).ceiling(), floor)
	case b.shows():
		return e.scoreApart(b, floor)
	}
	key := b.cases[0].outlook(b.known)
	if known, ok := e.scores[key]; ok && (known.exact || known.most <= floor) {
		return max(known.most, floor)
	}
	best := max(floor, e.scoreOnStopping(b))
	for i, steps := range e.options(b) {
		// The first option mostly reaches the ceiling, which spares asking the solver.
		if i == 1 && best < b.ceiling() {
			b = e.tighten(b, best)
		}
		if best < b.ceiling() {
			best = e.score(b.after(steps), best)
		}
	}
	e.scores[key] = bound{most: best, exact: best > floor}
	return best
}

// scoreApart is score for a position that shows a card.
func (e *endgame) scoreApart(b belief, floor int) int {
	total, others := 0, b.ceiling()
	for _, part := range b.parts() {
		others -= part.ceiling()
		// Unless this part scores more than partFloor, the whole cannot beat the floor.
		partFloor := floor - total - others
		score := e.score(part, partFloor)
		if score <= partFloor {
			return floor
		}
		total += score
	}
	return total
}

// tighten has the solver lower the ceiling of each case, and drops the cases that can score
// nothing. It stops asking once the ceiling of all is down to floor.
func (e *endgame) tighten(b belief, floor int) belief {
	b.cases = slices.Clone(b.cases)
	for i := 0; i < len(b.cases) && b.ceiling() > floor; i++ {
		c := &b.cases[i]
		c.solver.SetGoal(solver.Goal{Home: c.ceiling})
		switch {
		case len(b.cases) > 1 && c.solver.Glance(c.node, glanceNodes) == solver.Won:
			// A likely win will do for a ceiling.
		case c.solver.Decide(c.node) == solver.Won:
		case e.aim == forWins:
			b.cases = slices.Delete(b.cases, i, i+1)
			i--
		default:
			c.ceiling = optimal.MostFrom(c.solver, &c.game, c.node).Home
		}
	}
	return b
}

// options returns the steps of each way on from b, the likeliest first.
func (e *endgame) options(b belief) [][]reduced.Step {
	for range optionNodes { // so that the budget bounds this search as well as its solvers
		e.budget.Spend()
	}
	c, goal := &b.cases[0], 0
	if !c.node.TalonIsKnown(b.known) && c.game.TurnsAreFree(&c.node) {
		return [][]reduced.Step{{look()}} // to see the stock costs nothing
	}
	if e.aim == forCards {
		goal = c.node.Home.Len() + 1 // so that cards go home for their own sake
	}
	return e.player.Sit(&c.game, b.known).Options(c.node, goal)
}
