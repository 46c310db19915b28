package klondike

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"unicode/utf16"

	"github.com/klondike/klondike/internal/text"
)

// Alea is Johannes Baagøe's random number generator, version 0.9. From the
// same seeds it gives the same numbers as the JavaScript original, on every
// platform. A *Alea is also a [math/rand/v2.Source].
//
// The zero Alea behaves as NewAlea(""). Copying an Alea copies its state. It
// is not safe for concurrent use, and not fit for cryptography.
type Alea struct {
	// JavaScript keeps s as fractions. They are multiples of 2^-32, and a step
	// never rounds, so integers give the same results.
	s     [3]uint32
	carry uint32
}

const aleaMultiplier = 2091639

// NewAlea returns a generator seeded with one or more strings.
//
// JavaScript turns a numeric seed into text first, so Alea(42) there is
// NewAlea("42") here, and Alea(1e21) is NewAlea("1e+21"). A byte that is not
// valid UTF-8 counts as U+FFFD.
func NewAlea(seed string, more ...string) *Alea {
	a := seededAlea(seed, more)
	return &a
}

func seededAlea(seed string, more []string) Alea {
	m := mash(0xefc8249d)
	a := Alea{carry: 1}
	for i := range a.s {
		a.s[i] = m.hash(" ")
	}
	a.mix(&m, seed)
	for _, seed := range more {
		a.mix(&m, seed)
	}
	return a
}

func (a *Alea) mix(m *mash, seed string) {
	for i := range a.s {
		a.s[i] -= m.hash(seed)
	}
}

// mash is Alea's string hash. Between characters it keeps its fraction and may
// exceed 32 bits, as it does in JavaScript.
type mash float64

func (m *mash) hash(input string) uint32 {
	for _, r := range input {
		if r > 0xFFFF {
			var high rune
			high, r = utf16.EncodeRune(r)
			m.add(high)
		}
		m.add(r)
	}
	return uint32(int64(*m))
}

// add hashes one UTF-16 code unit. The float64 conversions round each product,
// which stops the compiler from fusing it with the addition that follows.
func (m *mash) add(unit rune) {
	h := float64(0.02519603282416938 * (float64(*m) + float64(unit)))
	n := float64(uint32(int64(h)))
	h = float64((h - n) * n)
	n = float64(uint32(int64(h)))
	*m = mash(n + float64((h-n)*0x1p32))
}

// Uint32 returns the next output times 2³², as uint32() does in JavaScript.
func (a *Alea) Uint32() uint32 {
	if a.s[0]|a.s[1]|a.s[2]|a.carry == 0 {
		*a = seededAlea("", nil)
	}
	t := aleaMultiplier*uint64(a.s[0]) + uint64(a.carry)
	a.s[0], a.s[1], a.s[2], a.carry = a.s[1], a.s[2], uint32(t), uint32(t>>32)
	return uint32(t)
}

// Float64 returns the next output: a number in [0, 1) with 32 random bits.
func (a *Alea) Float64() float64 { return float64(a.Uint32()) * 0x1p-32 }

// Fract53 returns a number in [0, 1) with 53 random bits, made of two outputs,
// as fract53() does in JavaScript.
func (a *Alea) Fract53() float64 { return float64(a.Uint64()>>11) * 0x1p-53 }

// Uint64 returns two values of Uint32, the first as the high word.
func (a *Alea) Uint64() uint64 {
	high := uint64(a.Uint32())
	return high<<32 | uint64(a.Uint32())
}

// MarshalText saves the generator's state as "[s0,s1,s2,c]", the four numbers
// that JavaScript keeps.
func (a Alea) MarshalText() ([]byte, error) {
	if a == (Alea{}) {
		a = seededAlea("", nil)
	}
	b := []byte{'['}
	for _, s := range a.s {
		b = append(strconv.AppendFloat(b, float64(s)*0x1p-32, 'f', -1, 64), ',')
	}
	return append(strconv.AppendUint(b, uint64(a.carry), 10), ']'), nil
}

// UnmarshalText restores a state that MarshalText saved. It refuses one that
// Alea cannot be in, and then leaves a as it was.
func (a *Alea) UnmarshalText(input []byte) error {
	return text.Unmarshal(a, input, func(input string) (Alea, error) {
		return text.Parse("Alea state", input, readAlea)
	})
}

// MarshalBinary returns the text of [Alea.MarshalText], for [encoding/gob].
func (a Alea) MarshalBinary() ([]byte, error) { return a.MarshalText() }

// UnmarshalBinary is [Alea.UnmarshalText], for [encoding/gob].
func (a *Alea) UnmarshalBinary(data []byte) error { return a.UnmarshalText(data) }

func readAlea(input string) (a Alea, err error) {
	input, opened := strings.CutPrefix(input, "[")
	input, closed := strings.CutSuffix(input, "]")
	fields := strings.Split(text.WithoutSpace(input), ",")
	if !opened || !closed || len(fields) != 4 {
		return a, errors.New("want four numbers, as [s0,s1,s2,c]")
	}
	for i := range a.s {
		f, err := strconv.ParseFloat(fields[i], 64)
		f *= 0x1p32
		if err != nil || f < 0 || f >= 0x1p32 || f != math.Trunc(f) {
			return a, fmt.Errorf("s%d must be a multiple of 2^-32 in [0, 1)", i)
		}
		a.s[i] = uint32(f)
	}
	carry, err := strconv.ParseUint(fields[3], 10, 32)
	if err != nil || carry >= aleaMultiplier {
		return a, fmt.Errorf("c must be a whole number below %d", aleaMultiplier)
	}
	a.carry = uint32(carry)
	const ones = math.MaxUint32
	if a == (Alea{}) || a == (Alea{[3]uint32{ones, ones, ones}, aleaMultiplier - 1}) {
		return a, errors.New("this state would give the same number for ever")
	}
	return a, nil
}

// isNil reports whether a generator is nil, or is a nil pointer of one of the
// usual types, which an interface holds without being nil itself.
func isNil[G any](generator G) bool {
	switch any(generator) {
	case nil, (*Alea)(nil), (*rand.Rand)(nil), (*rand.PCG)(nil), (*rand.ChaCha8)(nil):
		return true
	}
	return false
}
