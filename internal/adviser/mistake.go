package adviser

import (
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// leastMistake is the chance that a move must give away.
const leastMistake Chance = 50

// freshRound is a round of samples that no plan is weighed on.
const freshRound = 1 << 24

// IsMistake reports whether a legal move, given as for IsFree, gives away five
// points of the hint's chance. It asks the cheap questions first.
func (a *Adviser) IsMistake(move reduced.Step) bool {
	if a.IsFree(move) {
		return false
	}
	better := a.planOf(a.Lines())
	if better.chance < leastMistake {
		return false
	}
	switch played := a.planAfter(move); {
	case better.chance-played.chance < leastMistake:
		return false
	case a.nothingHidden():
		return played.chance == 0 // a solver that ran out has proved nothing against it
	default:
		return better.kind == counted && played.kind != sampled || a.bearsOut(better, played)
	}
}

// bearsOut reports whether whole games show enough of the gap between the chances of
// two plans. A review picks the largest of many estimated gaps, and those owe a part
// to error. Fresh samples, played to the end, do not share it.
func (a *Adviser) bearsOut(better, played *plan) bool {
	wanted := a.family.borneOut.of(share(int(better.chance-played.chance), int(Proved)))
	round := a.sampler.roundLen()
	var surplus, squares network.Chance // of each game's gap over what is wanted
	for game := 0; game < a.effort.retrials && interrupt.Err(a.ctx) == nil; game++ {
		if plain := surplus*surplus > 6*squares; plain && game >= a.effort.retrials/8 && game%round == 0 {
			break
		}
		start, met := a.sitTester(freshRound*round+game), outcomes{}
		result := func(p *plan) network.Chance { return a.tester.playOut(a.playPlan(p, start), sureInARetrial, met) }
		over := result(better) - result(played) - wanted
		surplus, squares = surplus+over, squares+over*over
	}
	return surplus > 0
}
