// Package network is the small neural network that rates a position, and the
// gradient step that trains it. It knows nothing of cards.
//
// The network has a row of weights for each feature that a position can have.
// The rows of a position's features are added up, lane by lane. The value, as
// log-odds of a win, is the first lane, plus half of each odd lane that is
// positive, less half of each other even lane that is.
//
// A weight is a byte, in 128ths, with 128 for zero. Whole numbers make the
// values the same on every machine, and let one addition serve four lanes.
package network

import "math"

const lanes = 16

// A Feature is the number of a row of weights.
type Feature uint16

// A Network is its rows of weights, one after the other.
type Network string

// A Value is the log-odds of a win, in Units.
type Value int32

// Some values.
const (
	Unit        Value = 128
	CertainWin  Value = 1 << 20
	CertainLoss       = -CertainWin
)

// Rate returns the value of a position from its features, of which there must
// be at most 256, so that their sums fit 16 bits.
func (n Network) Rate(features []Feature) Value {
	// A word holds eight lanes. The odd ones are summed apart as well, with a
	// byte of room each, and taking them from the whole sum leaves the even ones.
	const evenBytes = 0x00FF00FF00FF00FF
	var low, lowOdd, high, highOdd uint64
	for _, f := range features {
		row := n[int(f)*lanes : int(f)*lanes+lanes]
		a, b := row[:8].word(), row[8:].word()
		low, lowOdd, high, highOdd = low+a, lowOdd+a>>8&evenBytes, high+b, highOdd+b>>8&evenBytes
	}
	lowEven, highEven := low-lowOdd<<8, high-highOdd<<8
	zero := Value(len(features)) * Unit
	positive := func(sums uint64, shift int) Value { return max(Value(uint16(sums>>shift))-zero, 0) }
	// The loop takes the first lane for an even one, so that is put right here.
	twice := 2*(Value(uint16(lowEven))-zero) + positive(lowEven, 0)
	for shift := 0; shift < 64; shift += 16 {
		twice += positive(lowOdd, shift) + positive(highOdd, shift) - positive(lowEven, shift) - positive(highEven, shift)
	}
	return twice / 2
}

// word reads eight bytes, which the compiler makes one load.
func (n Network) word() uint64 {
	_ = n[7]
	return uint64(n[0]) | uint64(n[1])<<8 | uint64(n[2])<<16 | uint64(n[3])<<24 |
		uint64(n[4])<<32 | uint64(n[5])<<40 | uint64(n[6])<<48 | uint64(n[7])<<56
}

// A Worth is a probability in whole numbers.
type Worth int64

// Certain is the Worth of what is sure to happen.
const Certain Worth = 1 << 24

// Float returns c as a number from 0 to 1.
func (c Worth) Float() float64 { return float64(c) / float64(Certain) }

// Worth is the logistic function, taking e^-x as (1 - x/256)^256.
func (v Value) Worth() Worth {
	if v < 0 {
		return Certain - (-v).Worth()
	}
	const one = 1 << 30
	against := max(one-int64(min(v, math.MaxInt16))*(one/int64(Unit)/256), 0)
	for range 8 {
		against = against * against / one
	}
	return Worth(int64(Certain) * one / (one + against))
}
