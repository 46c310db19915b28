package network

import (
	"math"
	"math/rand/v2"
	"testing"
)

func TestRateAgreesWithPlainArithmetic(t *testing.T) {
	const rows = 300
	rng, weights := rand.New(rand.NewPCG(1, 2)), make([]byte, rows*lanes)
	for i := range weights {
		weights[i] = byte(rng.IntN(256))
	}
	for count := range 257 {
		var features []Feature
		var sums [lanes]int
		for _, f := range rng.Perm(rows)[:count] {
			features = append(features, Feature(f))
			for i := range sums {
				sums[i] += int(weights[f*lanes+i]) - 128
			}
		}
		twice := 2 * sums[0]
		for i := 1; i < lanes; i++ {
			twice += max(sums[i], 0) * (i%2*2 - 1)
		}
		if got := Network(weights).Rate(features); int(got) != twice/2 {
			t.Fatalf("%d features: got %d, want %d", count, got, twice/2)
		}
	}
}

func TestChanceIsLogistic(t *testing.T) {
	for v := -12 * Unit; v <= 12*Unit; v++ {
		if got, want := v.Worth().Float(), 1/(1+math.Exp(-float64(v)/float64(Unit))); math.Abs(got-want) > 0.002 {
			t.Fatalf("%d: got %f, want %f", v, got, want)
		}
	}
	if CertainWin.Worth() != Certain || CertainLoss.Worth() != 0 {
		t.Error("what is certain is not")
	}
}

// No sum of single features gives exclusive or, so this needs the hidden lanes too.
func TestNudgeMovesTowardsItsTarget(t *testing.T) {
	l := NewLearner(4, rand.New(rand.NewPCG(1, 2)))
	positions, targets := [][]Feature{{0, 2}, {1, 3}, {0, 3}, {1, 2}}, []float64{0.8, 0.8, 0.2, 0.2}
	for i := range 40_000 {
		l.Nudge(positions[i%4], targets[i%4], 0.02)
		if i%100 == 0 {
			l.Network()
		}
	}
	for i, position := range positions {
		if got := l.Network().Rate(position).Worth().Float(); math.Abs(got-targets[i]) > 0.05 {
			t.Errorf("%v: learnt %.2f, want %.2f", position, got, targets[i])
		}
	}
}
