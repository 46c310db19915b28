package deals

// A twister is MT19937, the Mersenne Twister of Matsumoto and Nishimura.
type twister struct {
	state [twisterWords]uint32
	at    int
}

const twisterWords = 624

func fold(x uint32) uint32 { return x ^ x>>30 }

func newTwister(seed uint32) *twister {
	t := &twister{state: [twisterWords]uint32{seed}}
	for i := 1; i < twisterWords; i++ {
		t.state[i] = 1812433253*fold(t.state[i-1]) + uint32(i)
	}
	return t
}

// keyedTwister seeds a twister with one or more words, as Python does.
func keyedTwister(key []uint32) *twister {
	t, i := newTwister(19650218), 1
	mix := func(factor, addend uint32) {
		t.state[i] = (t.state[i] ^ factor*fold(t.state[i-1])) + addend
		i++
		if i == twisterWords {
			t.state[0], i = t.state[i-1], 1
		}
	}
	for k := range twisterWords {
		j := k % len(key)
		mix(1664525, key[j]+uint32(j))
	}
	for range twisterWords - 1 {
		mix(1566083941, -uint32(i))
	}
	t.state[0] = 1 << 31
	return t
}

func (t *twister) next() uint32 {
	const top, far = 1 << 31, 397
	s, i := &t.state, t.at
	t.at = (i + 1) % twisterWords
	y := s[i]&top | s[t.at]&^top
	s[i] = s[(i+far)%twisterWords] ^ y>>1 ^ y&1*0x9908B0DF
	z := s[i] ^ s[i]>>11
	z ^= z << 7 & 0x9D2C5680
	z ^= z << 15 & 0xEFC60000
	return z ^ z>>18
}
