package adviser

import (
	"context"
	"slices"

	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/player"
)

// This file settles close plans by whole games, at a high effort. More samples to a horizon
// only repeat the network's bias. Whole games are free of it, but each says little. So they
// are spent on plans that are close, and those play the same samples, which cancels most of the luck.

// A runner is a plan in a race. Its surprise in a game is by how much it did better,
// against the other runners, than their worths had promised.
type runner struct {
	*plan
	promised             network.Worth
	surprises, ofSquares network.Worth // the sums of the surprises, and of their squares
}

// race returns some plans with their worths corrected by whole games. A race changes only
// the differences between plans. It keeps their mean, which is what the calibration was fitted to.
func race(ctx context.Context, t tester, weighed []plan) []plan {
	plans, field := slices.Clone(weighed), []*runner{}
	for i := range plans {
		field = append(field, &runner{plan: &plans[i], promised: plans[i].worth})
	}
	for games := 0; games < t.effort.games && len(field) > 1 && interrupt.Err(ctx) == nil; games++ {
		if games%t.sampler.roundLen() == 0 {
			field = contenders(field, games)
		}
		t.sampler.sample(games)
		results := make([]network.Worth, len(field))
		var total network.Worth
		met := player.Outcomes{}
		for i, r := range field {
			results[i] = t.playOut(r.end, sureInARace, met) - r.promised
			total += results[i]
		}
		for i, r := range field {
			surprise := results[i] - total/network.Worth(len(field))
			r.surprises += surprise
			r.ofSquares += surprise * surprise
			correction := r.surprises / network.Worth(horizonGames+games+1)
			r.worth = min(max(r.promised+correction, 0), network.Certain)
		}
	}
	return plans
}

// contenders returns the leader of a race, and the runners that more games might yet put well ahead of it.
func contenders(field []*runner, games int) []*runner {
	leader := slices.MaxFunc(field, func(r, s *runner) int { return int(r.worth - s.worth) })
	// Before any game is played, two plans are taken to end differently in a fifth of the games that are in doubt.
	prior := leader.worth * (network.Certain - leader.worth) / 5 * priorGames
	return slices.DeleteFunc(field, func(r *runner) bool {
		variance := (prior + r.ofSquares + leader.ofSquares) / network.Worth(priorGames+games)
		gap := leader.worth - r.worth + worthRacing
		return r != leader && gap*gap*network.Worth(horizonGames+games) > raceDoubt*variance
	})
}
