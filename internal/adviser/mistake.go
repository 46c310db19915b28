package adviser

import (
	"context"

	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/player"
)

// leastMistake is the chance that a move must give away, in thousandths.
const leastMistake = 50

// freshRound is a round of samples that no plan is weighed on.
const freshRound = 1 << 24

// Judge returns the hint and the chance after a legal move, if that move gives away five
// points or more. Two counts are taken at their word, and any other gap must survive a retrial.
func Judge(ctx context.Context, p *Position, m Move) (hint *Choice, after Chance, _ error) {
	if p.isFree(m) {
		return nil, nil, nil
	}
	choices, err := Choices(ctx, p)
	better := planOfHint(p, choices)
	if err != nil || better.chance.thousandths() < leastMistake {
		return nil, nil, err
	}
	played, err := planAfter(ctx, p, choices, m)
	if err != nil || lead(better.chance, played.chance) < leastMistake {
		return nil, nil, err
	}
	bothProved := isProved(better.chance) && isProved(played.chance)
	// With one layout, an estimate only means that the solver has run out.
	if bothProved || p.unknown() > 1 && bearsOut(ctx, newTester(p), better, played) {
		return &choices[0], played.chance, nil
	}
	return nil, nil, nil
}

// bearsOut is the retrial: it reports whether whole games show enough of the gap between the
// chances of two plans. A review picks the largest of many estimated gaps, and those owe a
// part to error. Fresh samples, played to the end, do not share that error.
func bearsOut(ctx context.Context, t tester, better, played plan) bool {
	estimatedLoss := share(lead(better.chance, played.chance), 1000)
	wanted := t.effort.borneOut.of(estimatedLoss)
	round := t.sampler.roundLen()
	var surplus, squares network.Worth // of each game's gap over what is wanted
	for game := 0; game < t.effort.retrials && interrupt.Err(ctx) == nil; game++ {
		// It stops early once the surplus is some two and a half standard errors from nothing.
		isClear := surplus*surplus > 6*squares
		if isClear && game >= t.effort.retrials/8 && game%round == 0 {
			break
		}
		t.sampler.sample(freshRound*round + game)
		met := player.Outcomes{}
		afterBetter := t.playOut(better.end, sureInARetrial, met)
		afterPlayed := t.playOut(played.end, sureInARetrial, met)
		over := afterBetter - afterPlayed - wanted
		surplus += over
		squares += over * over
	}
	return surplus > 0
}
