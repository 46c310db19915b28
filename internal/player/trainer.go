package player

import (
	"math/rand/v2"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A Trainer learns the network's weights from its own games, by temporal
// differences: each position's value is moved towards those that followed it.
type Trainer struct {
	player  *Player
	game    reduced.Game
	learner *network.Learner
	rng     *rand.Rand
	games   int

	// The features of the current game's positions, one after the other.
	history []network.Feature
	ends    []int
}

const (
	refreshEvery = 500 // games before the player takes up the new weights
	exploreEvery = 25  // sequences, on average, before a random branch is taken
	outcomeShare = 0.4 // of a target, against the next position's value
)

// NewTrainer returns a Trainer that knows nothing. Its player gives up its weights at the first game.
func NewTrainer(rng *rand.Rand) *Trainer {
	return &Trainer{player: New(Wild), learner: network.NewLearner(newSchema().features, rng), rng: rng}
}

// Network returns what has been learnt so far.
func (t *Trainer) Network() network.Network { return t.learner.Network() }

// Play plays a layout of which some cards are known, with a search of some
// extensions. It learns from the game at a rate, and reports whether it won.
func (t *Trainer) Play(l *reduced.Layout, known cards.Set, extensions int, rate float64) (won bool) {
	p := t.player
	if t.games%refreshEvery == 0 {
		p.net = t.Network()
	}
	t.games++
	n := t.game.Load(l)
	p.Sit(&t.game, known)
	t.history, t.ends = t.history[:0], append(t.ends[:0], 0)
	for {
		p.observe(&n)
		end := p.search(&n, Breadth{Extensions: extensions, Margin: network.Unit / 2, Enough: network.CertainWin, StepDoubt: network.Unit / 16})
		if t.rng.IntN(exploreEvery) == 0 && len(p.branches) > 1 {
			// It learns about other branches too, but they say nothing of what went before.
			t.learn(end.value.Worth().Float(), rate)
			end = &p.branches[1+t.rng.IntN(len(p.branches)-1)]
			t.note(end)
		} else {
			t.noteLine(end)
		}
		if end.value == network.CertainWin || end.value == network.CertainLoss {
			t.learn(end.value.Worth().Float(), rate)
			return end.value == network.CertainWin
		}
		n = end.node
	}
}

// noteLine adds to the history the positions on the way to a branch.
func (t *Trainer) noteLine(b *branch) {
	if b.parent != noBranch {
		t.noteLine(&t.player.branches[b.parent])
		t.note(b)
	}
}

func (t *Trainer) note(b *branch) {
	t.history = append(t.history, t.player.describer.describe(&b.node, t.player.known)...)
	t.ends = append(t.ends, len(t.history))
}

// learn works back through the history from an outcome, and clears it.
func (t *Trainer) learn(target, rate float64) {
	for i := range slices.Backward(t.ends[1:]) {
		estimate := t.learner.Nudge(t.history[t.ends[i]:t.ends[i+1]], target, rate)
		target = outcomeShare*target + (1-outcomeShare)*estimate
	}
	t.history, t.ends = t.history[:0], t.ends[:1]
}
