package adviser

import (
	"math/rand/v2"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/network"
	"github.com/klondike/klondike/internal/reduced"
)

// A Trainer learns the network's weights from its own games, by temporal
// differences: each position's value is moved towards those that followed it.
type Trainer struct {
	player  *player
	learner *network.Learner
	rng     *rand.Rand
	games   int

	// The features of the current game's positions, one after the other.
	history []network.Feature
	ends    []int
}

const (
	refreshEvery = 250 // games before the player takes up the new weights
	exploreEvery = 100 // moves, on average, before a random one
	outcomeShare = 0.3 // of a target, against the next position's value
)

// NewTrainer returns a Trainer that knows nothing.
func NewTrainer(rng *rand.Rand) *Trainer {
	return &Trainer{player: newPlayer(""), learner: network.NewLearner(newSchema().features, rng), rng: rng}
}

// Network returns what has been learnt so far.
func (t *Trainer) Network() network.Network { return t.learner.Network() }

// Play plays a layout, learns from it at a rate, and reports whether it won.
// Now and then it makes a random move, to learn about those too.
func (t *Trainer) Play(l *reduced.Layout, seen cards.Set, rate float64) (won bool) {
	p := t.player
	if t.games%refreshEvery == 0 {
		p.net = t.Network()
	}
	t.games++
	s := p.sit(l, seen)
	t.history, t.ends = t.history[:0], append(t.ends[:0], 0)
	for p.observe(&s); !s.won(); p.observe(&s) {
		next, v := p.best(&s)
		if v == network.CertainLoss {
			t.learn(0, rate)
			return false
		}
		if t.rng.IntN(exploreEvery) == 0 {
			// What follows a random move says nothing of the positions before it.
			t.learn(v.Chance().Float(), rate)
			next = p.stacks.Exits[t.rng.IntN(len(p.stacks.Exits))].Node
		}
		s.node = next
		t.history = append(t.history, p.describer.describe(&s.node, s.seen)...)
		t.ends = append(t.ends, len(t.history))
	}
	t.learn(1, rate)
	return true
}

// learn works back through the history from an outcome, and clears it.
func (t *Trainer) learn(target, rate float64) {
	for i := len(t.ends) - 1; i > 0; i-- {
		estimate := t.learner.Nudge(t.history[t.ends[i-1]:t.ends[i]], target, rate)
		target = outcomeShare*target + (1-outcomeShare)*estimate
	}
	t.history, t.ends = t.history[:0], t.ends[:1]
}
