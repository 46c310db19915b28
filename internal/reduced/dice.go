package reduced

// Dice give the same numbers from the same seed on every machine.
type Dice uint64

// Roll returns a number from 0 to n-1, or 0 if n is.
func (d *Dice) Roll(n int32) int32 {
	// Knuth's linear congruential generator, of which the high half is good.
	*d = *d*6364136223846793005 + 1442695040888963407
	return int32(uint64(*d) >> 32 * uint64(n) >> 32)
}
