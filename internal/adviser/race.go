package adviser

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// This file plays whole games. More samples to a horizon only repeat the network's
// bias, and whole games are free of it, but each says little. So they are spent on
// plans that are close, and those play the same samples, which cancels most of the luck.

// A runner is a plan in a race. Its surprise in a game is by how much it did better,
// against the others, than their worths had promised.
type runner struct {
	plan                   *plan
	promised               network.Chance
	surprises, theirSquare network.Chance // added up
}

// race corrects the worths of some plans against each other. Their level stays, since
// the calibration is of that.
func (a *Adviser) race(plans []*plan) {
	if a.effort.games == 0 {
		return
	}
	var field []*runner
	for _, p := range plans {
		field = append(field, &runner{plan: p, promised: p.worth})
	}
	for games := 0; games < a.effort.games && interrupt.Err(a.ctx) == nil; games++ {
		if games%a.sampler.roundLen() == 0 {
			field = contenders(field, games)
			if len(field) < 2 {
				return
			}
		}
		start, met := a.sitTester(games), outcomes{}
		results, total := make([]network.Chance, len(field)), network.Chance(0)
		for i, r := range field {
			results[i] = a.tester.playOut(a.playPlan(r.plan, start), sureInARace, met) - r.promised
			total += results[i]
		}
		for i, r := range field {
			surprise := results[i] - total/network.Chance(len(field))
			r.surprises, r.theirSquare = r.surprises+surprise, r.theirSquare+surprise*surprise
			r.plan.worth = min(max(r.promised+r.surprises/network.Chance(horizonGames+games+1), 0), network.Certain)
		}
	}
}

// contenders returns the leader of a race, and the runners that more games might yet put well ahead of it.
func contenders(field []*runner, games int) []*runner {
	leader := slices.MaxFunc(field, func(r, s *runner) int { return int(r.plan.worth - s.plan.worth) })
	// Before any game is played, two plans are taken to end differently in a fifth of those that are in doubt.
	prior := leader.plan.worth * (network.Certain - leader.plan.worth) / 5 * priorGames
	return slices.DeleteFunc(field, func(r *runner) bool {
		variance := (prior + r.theirSquare + leader.theirSquare) / network.Chance(priorGames+games)
		gap := leader.plan.worth - r.plan.worth + worthRacing
		return r != leader && gap*gap*network.Chance(horizonGames+games) > raceDoubt*variance
	})
}

// outcomes has the result from each position that has been played out on one sample.
// Close plans often meet, and from there on are one game.
type outcomes map[situation]network.Chance

type situation struct {
	node  reduced.Node
	known cards.Set
}

// playOut plays from n until the network's value is as sure as some value, either way,
// and returns that as a chance.
func (p *player) playOut(n reduced.Node, sure network.Value, met outcomes) network.Chance {
	p.observe(&n)
	at := situation{n, p.known}
	result, ok := met[at]
	if !ok {
		cheap := breadth{extensions: 1, margin: network.Unit / 4, enough: sure, stepDoubt: 2}
		if end := p.search(&n, cheap); max(end.value, -end.value) >= sure {
			result = end.value.Chance()
		} else {
			result = p.playOut(end.node, sure, met)
		}
		met[at] = result
	}
	return result
}
