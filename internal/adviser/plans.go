package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

// This file makes plans. Every candidate ends by showing a card, since what follows cannot
// be planned. Whoever follows advice therefore never gives up the last way to learn
// something, which is why trying a deal again and again wins it.
//
// The plans of progressPlans and climb need show no card. They serve only where the game is lost, or where
// the solver has run out. In the second case every try at the deal may fail in the same way.

// A plan is a sequence of steps among the known cards, from the standpoint.
type plan struct {
	steps   []reduced.Step
	end     reduced.Node
	opening []reduced.Step

	// An evaluator sets these.
	chance Chance
	worth  network.Worth // in a lost game, the share of the cards that get home
	whole  bool          // it is a win that is handed out in one piece
	idle   bool          // the game is lost, and the plan gains nothing
}

// newPlan returns the plan that makes just these steps.
func (p *Position) newPlan(steps []reduced.Step) plan {
	pl := plan{steps: steps, end: p.standpoint, opening: steps}
	for _, s := range steps {
		p.game.Play(&pl.end, s)
	}
	if p.anyOrder(&pl.end) {
		pl.end.Waste = 0 // it makes no difference, so let plans meet
	}
	if count := p.toProgress(steps); count > 0 {
		needed := p.plain(steps[:count])
		pl.opening = needed[:p.toProgress(needed)]
	}
	return pl
}

// plainPlan returns the plan that makes only the steps which the last of them needs.
func (p *Position) plainPlan(steps []reduced.Step) plan { return p.newPlan(p.plain(steps)) }

// plain returns some steps without those that can wait. If a dropped step sent a card
// home, the rest may no longer count as progress. It keeps all the steps then.
func (p *Position) plain(steps []reduced.Step) []reduced.Step {
	if needed := p.withoutWhatCanWait(steps); p.toProgress(needed) > 0 {
		return needed
	}
	return steps
}

// toProgress returns how many steps it takes to make progress or to show a card, or 0
// if they do neither.
func (p *Position) toProgress(steps []reduced.Step) int {
	n := p.standpoint
	for i, s := range steps {
		progress := p.game.Progress(&n, s.Options(), p.standpoint.Home.Len()) != 0
		p.game.Play(&n, s)
		if progress || p.shown(&n) != 0 {
			return i + 1
		}
	}
	return 0
}

// planToShow returns the plan that follows a solver's win until it shows a card.
func (p *Position) planToShow(g *reduced.Game, from reduced.Node, steps []reduced.Step) plan {
	before, _ := g.SplitAtShow(from, p.known, steps)
	return p.plainPlan(before)
}

// newPlayer returns a player who sits at sample 0.
func (p *Position) newPlayer() *player.Player {
	return player.New(p.effort.family).Sit(p.game, p.known)
}

// findCandidates returns plans that show a card. If no card can be shown, no layout can be won.
func findCandidates(ctx context.Context, p *Position) ([]plan, outcome) {
	if p.shows() {
		return []plan{p.newPlan(nil)}, found
	}
	if plans := likelyPlans(p); plans != nil {
		return plans, found
	}
	// The player's search can miss a way to show a card, and the solver cannot.
	s, _ := p.newSolver(ctx, p.effort.nodes)
	s.SetGoal(solver.Goal{Home: cards.All.Len(), Quarry: cards.All &^ p.known})
	if result := outcomeOf(s.Decide(p.standpoint)); result != found {
		return nil, result
	}
	return []plan{p.planToShow(p.game, p.standpoint, s.AppendWin(nil, p.standpoint))}, found
}

// likelyPlans returns the most promising plans that the player's search finds, best first.
func likelyPlans(p *Position) (plans []plan) {
	planner := p.newPlayer()
	endings, best := planner.Endings(p.standpoint, p.effort.planning)
	for i, e := range endings {
		nearBest := best-e.Worth <= trailPrice.of(best)+trailWorth
		wanted := nearBest && i < mostEnds && len(plans) < p.effort.mostPlans
		if !wanted && !e.OneExit {
			continue
		}
		// A person expects a card that can be shown at once to be weighed, however poor that is.
		pl := p.plainPlan(planner.Steps(e))
		lifted := p.standpoint.Liftable() &^ pl.end.Liftable()
		if (wanted || lifted.Len() <= 1) && pl.addsTo(plans) {
			plans = append(plans, pl)
		}
	}
	return append(plans, pickUps(p, planner, plans)...)
}

// addsTo reports whether a plan is unlike enough to some others to be worth weighing.
func (pl plan) addsTo(others []plan) bool {
	alike := 0
	for _, other := range others {
		if slices.Equal(other.opening, pl.opening) {
			alike++
		}
	}
	return alike < mostPerOpening && indexOfEnd(others, pl.end) < 0
}

func indexOfEnd(plans []plan, end reduced.Node) int {
	return slices.IndexFunc(plans, func(pl plan) bool { return pl.end == end })
}

func indexOfCard(steps []reduced.Step, c cards.Card) int {
	return slices.IndexFunc(steps, func(s reduced.Step) bool { return s.Card == c })
}

// pickUps returns plans that play a talon card first, and then go on as the likeliest plan does.
// The search plays a card of a stock that comes round again only when it is needed, which
// loses nothing, but leaves the card to be drawn again on every pass.
func pickUps(p *Position, judge *player.Player, likely []plan) (plans []plan) {
	g, from := p.game, p.standpoint
	if len(likely) == 0 || g.Draw == 0 || g.Limited || !p.knowsStock(&from) {
		return nil
	}
	allowed, without := g.Allowed(&from), judge.Rate(&likely[0].end).Worth()
	for set := allowed.Cards() & g.Reachable(&from); set != 0; set = set.Rest() {
		step, rest := allowed.StepOf(set.First()), likely[0].steps
		if i := indexOfCard(rest, step.Card); i >= 0 {
			step, rest = rest[i], slices.Concat(rest[:i], rest[i+1:])
		}
		steps := slices.Concat([]reduced.Step{step}, rest)
		if !g.Legal(from, steps) {
			continue
		}
		with := p.newPlan(steps)
		if loss := without - judge.Rate(&with.end).Worth(); loss <= pickUpPrice.of(without) {
			plans = append(plans, with)
		}
	}
	return plans
}

// progressPlans returns plans that just make progress, for when nothing better is known.
// There are none only if no progress can be made from the standpoint.
func progressPlans(p *Position) (plans []plan) {
	if !p.knowsStock(&p.standpoint) {
		wholeStock := slices.Repeat([]reduced.Step{look()}, reduced.MaxTalon)
		return []plan{p.newPlan(wholeStock[:p.toProgress(wholeStock)])}
	}
	exits := p.game.EveryExit(p.standpoint)
	for _, steps := range slices.Insert(exits, 0, p.game.FindProgress(p.standpoint)) {
		if p.toProgress(steps) > 0 {
			plans = append(plans, p.newPlan(steps))
		}
	}
	return plans
}

// anyProgress returns plans for a game that the solver could not decide.
func anyProgress(p *Position) []plan {
	if plans := progressPlans(p); plans != nil {
		return plans
	}
	return climb(p)
}

// climb returns the plan that only goes up to the standpoint, if that has more cards home.
func climb(p *Position) []plan {
	if p.standpoint.Home.Len() == p.here.Home.Len() {
		return nil
	}
	return []plan{{end: p.standpoint, worth: -network.Certain}}
}
