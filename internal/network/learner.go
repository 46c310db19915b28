package network

import (
	"math"
	"math/rand/v2"
)

// A Learner holds weights in floating point while they are trained.
type Learner struct {
	rows [][lanes]float32
	uses []uint32 // of each row, up to mostUses
	rng  *rand.Rand
}

const (
	firstSpread = 0.02 // the standard deviation of a weight when its row is first used

	// Most features are rare, and would never catch up at a rate that suits the
	// common ones. So a new row takes larger steps, and half as much so after rareUses.
	rareBoost = 4
	rareUses  = 50_000
	mostUses  = 1 << 30
)

// NewLearner returns a Learner for some number of features, which knows nothing.
func NewLearner(features int, rng *rand.Rand) *Learner {
	return &Learner{make([][lanes]float32, features), make([]uint32, features), rng}
}

// Network returns what has been learnt so far. It also pulls each weight back
// into the range of a byte, so call it now and then.
func (l *Learner) Network() Network {
	const unit = float32(Unit)
	rounded := make([]byte, 0, len(l.rows)*lanes)
	for f := range l.rows {
		for i, w := range &l.rows[f] {
			w = min(max(w, -1), (unit-1)/unit)
			l.rows[f][i], rounded = w, append(rounded, byte(w*unit+(unit+0.5)))
		}
	}
	return Network(rounded)
}

// Nudge moves a position's chance towards a target, by one step of gradient
// descent on the cross-entropy, and returns the chance as it was.
func (l *Learner) Nudge(position []Feature, target, rate float64) (estimate float64) {
	var sums, slopes [lanes]float32
	for _, f := range position {
		if l.uses[f] = min(l.uses[f]+1, mostUses); l.uses[f] == 1 {
			// Lanes must start unlike. Rows that are never used stay zero, and compress.
			for i := 1; i < lanes; i++ {
				l.rows[f][i] = float32(l.rng.NormFloat64() * firstSpread)
			}
		}
		addScaled(&sums, &l.rows[f], 1)
	}
	var logOdds float32
	for i, sum := range sums {
		switch {
		case i == 0:
			slopes[i] = 1
		case sum > 0:
			slopes[i] = float32(i%2) - 0.5
		}
		logOdds += slopes[i] * sum
	}
	estimate = 1 / (1 + math.Exp(-float64(logOdds)))
	step := float32(rate * (target - estimate))
	for _, f := range position {
		addScaled(&l.rows[f], &slopes, step*(1+rareBoost*rareUses/(rareUses+float32(l.uses[f]))))
	}
	return estimate
}

// addScaled is unrolled, since training spends most of its time here.
func addScaled(to, from *[lanes]float32, k float32) {
	for i := 0; i < lanes; i += 4 {
		to, from := (*[4]float32)(to[i:]), (*[4]float32)(from[i:])
		to[0], to[1], to[2], to[3] = to[0]+k*from[0], to[1]+k*from[1], to[2]+k*from[2], to[3]+k*from[3]
	}
}
