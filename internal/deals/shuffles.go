package deals

import "slices"

// Each program starts from its own order of the cards, shuffles with its own
// generator, and deals in its own order. These deals are promised never to change.

// A pack is the array that a program shuffles.
type pack Deck

// bySuit returns ace to king of each of four suits in turn.
func bySuit(suits string) (p pack) {
	for i := range p {
		p[i] = cardOf(i%13+1, suits[i/13])
	}
	return p
}

// byRank returns the aces of four suits, then the twos, and so on.
func byRank(suits string) (p pack) {
	for i := range p {
		p[i] = cardOf(i/4+1, suits[i%4])
	}
	return p
}

func (p *pack) swap(i, j int) { p[i], p[j] = p[j], p[i] }

// shuffle is Fisher and Yates's, from the end. choose returns a number below n.
func (p *pack) shuffle(choose func(n int) int) {
	for i := len(p) - 1; i > 0; i-- {
		p.swap(i, choose(i+1))
	}
}

// deal hands out the cards from p[0] up, to some indexes of a Deck.
func (p *pack) deal(order []int) (d Deck) {
	for i, at := range order {
		d[at] = p[i]
	}
	return d
}

// dealFromEnd hands them out from p[51] down: to the tableau in some order, and
// then to the stock in drawing order.
func (p *pack) dealFromEnd(tableau []int) Deck {
	return p.deal(reversed(append(tableau, countUp(0, stockLen)...)))
}

func countUp(from, to int) (list []int) {
	for i := from; i < to; i++ {
		list = append(list, i)
	}
	return list
}

// rowsRightward deals columns 1 to 7, then 2 to 7, and so on.
func rowsRightward() (order []int) {
	for row := range numColumns {
		for column := row; column < numColumns; column++ {
			order = append(order, DealtAt(column, row))
		}
	}
	return order
}

// rowsLeftward deals columns 7 to 1, then 7 to 2, and so on.
func rowsLeftward() (order []int) {
	for row := range numColumns {
		for column := numColumns - 1; column >= row; column-- {
			order = append(order, DealtAt(column, row))
		}
	}
	return order
}

// pysolOrder is rowsLeftward with the face-up cards kept for last.
func pysolOrder() []int {
	var shown []int
	for column := numColumns - 1; column >= 0; column-- {
		shown = append(shown, DealtAt(column, column))
	}
	return append(slices.DeleteFunc(rowsLeftward(), func(at int) bool { return slices.Contains(shown, at) }), shown...)
}

// pysolMicrosoft uses the generator of Microsoft's FreeCell, which PySolFC
// stretches to larger numbers by changing its output.
func pysolMicrosoft(number uint64) Deck {
	p, x := byRank("CDHS"), uint32(number)
	p.shuffle(func(n int) int {
		x = 214013*x + 2531011
		switch high := int(x >> 16); {
		case number < 1<<31:
			return high & 0x7FFF % n
		case number < 1<<32:
			return (high | 0x8000) % n
		default:
			return (high + 1) % n
		}
	})
	return p.dealFromEnd(pysolOrder())
}

// pysolTwisted uses Python's generator, seeded with a number in base 2^32.
func pysolTwisted(words []uint32) Deck {
	p, t := bySuit("CSHD"), keyedTwister(words)
	p.shuffle(func(n int) int {
		high := uint64(t.next() >> 5)
		fraction := float64(high<<26|uint64(t.next()>>6)) * 0x1p-53
		return int(fraction * float64(n))
	})
	return p.dealFromEnd(pysolOrder())
}

const lehmerModulus = 1<<31 - 1

func greenFelt(x uint64) Deck {
	const sweeps = 7
	p := bySuit("CDHS")
	for i := range sweeps * deckLen {
		x = 16807 * x % lehmerModulus
		p.swap(i%deckLen, int(x%deckLen))
	}
	return p.dealFromEnd(rowsRightward())
}

func klondikeSolver(number int32) Deck {
	const swaps = 269
	v, m, w := number, int32(51651237), int32(895213268)
	next := func() int {
		y := (w - m) ^ w ^ v ^ m
		m ^= w ^ v
		v ^= w - m
		w ^= v ^ y
		v ^= w<<7 ^ m>>16 ^ y<<8
		return int(v & 0x7FFFFFFF)
	}
	for range 50 {
		next()
	}
	v = int32(0x9417B3AF ^ uint32(number^number>>15))
	for range 950 {
		next()
	}
	p := bySuit("CDSH")
	for range swaps {
		p.swap(next()%deckLen, next()%deckLen)
	}
	return p.deal(digitOrder())
}

func solvitaire(number int32) Deck {
	p, t := byRank("CHSD"), newTwister(uint32(number))
	p.shuffle(func(n int) int {
		// Boost's way to an even choice: equal buckets, and another try beyond the last.
		for bucket := 1 << 32 / uint64(n); ; {
			if j := uint64(t.next()) / bucket; j < uint64(n) {
				return int(j)
			}
		}
	})
	return p.deal(append(reversed(rowsLeftward()), countUp(0, stockLen)...))
}
