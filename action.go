package klondike

import (
	"fmt"
	"slices"
)

// An Action is a move as a number below [NumActions], for learning agents. The
// numbering is the same in every variant, and never changes:
//
//	0               draw
//	1               redeal
//	2 + 8*c         card c to its foundation
//	2 + 8*c + n     card c, with any on it, to column n
//
// Here c is 4*(rank-1) + (suit-1): 0 for the ace of clubs, 1 for the ace of
// spades, and so on to 51. An Action does not say where the card comes from,
// since the position does.
type Action uint16

// NumActions is the number of actions, and so the length of a mask.
const NumActions = 418

// number returns 0 for the ace of clubs to 51 for the king of diamonds.
func (c Card) number() int { return int(c - NewCard(Ace, Clubs)) }

// Action returns the number of m, or false if m is not valid.
func (m Move) Action() (Action, bool) {
	switch {
	case !m.IsValid():
		return 0, false
	case m == draw():
		return 0, true
	case m == redeal():
		return 1, true
	case m.To == Foundations:
		return Action(2 + 8*m.Card.number()), true
	}
	return Action(2 + 8*m.Card.number() + int(m.To)), true
}

// Move returns the legal move that an action stands for in v. If there is none,
// it returns a [*MoveError] that says why.
//
// It is for single moves. The last move of a [Line] may not be legal yet, so an agent
// that plays lines looks its action up among them, as the example of [Action] does.
func (v View) Move(a Action) (Move, error) {
	switch {
	case a == 0:
		return v.check(draw())
	case a == 1:
		return v.check(redeal())
	case a >= NumActions:
		return Move{}, refusal(Move{}, ReasonMalformed, fmt.Sprintf("there is no action %d", a))
	}
	c, to := NewCard(Ace, Clubs)+Card((a-2)/8), Pile((a-2)%8)
	if to == 0 {
		to = Foundations
	}
	return v.Drag(c, to)
}

// AppendMask appends [NumActions] values to dst, true for each legal [Action].
// It allocates nothing if dst has room.
//
// It is for single moves, which can go round in circles. It forbids the last move of many
// a [Line], so an agent that plays lines makes its own mask, as the example of [Action] does.
func (v View) AppendMask(dst []bool) []bool {
	dst, mask := extend(dst, NumActions)
	var room [64]Move
	for _, m := range v.s.appendLegal(room[:0]) {
		a, _ := m.Action()
		mask[a] = true
	}
	return dst
}

// EncodingLen is the number of values that [View.AppendEncoding] appends.
const EncodingLen = 691

const perCard = 13

// AppendEncoding appends v to dst as [EncodingLen] small whole numbers, for
// learning agents. It allocates nothing if dst has room. Different views have
// different encodings, and the zero View is all zeros.
//
// The layout is the same in every variant, and never changes. Card c, numbered
// as in [Action], has 13 values, which are all 0 if it is not known:
//
//	13*c + 0 to 6   1 if it is in that column, from column 1 to column 7
//	13*c + 7 to 10  1 if it is in the stock, the waste, the reserve, a foundation
//	13*c + 11       the number of cards beneath it (on a foundation, of its suit)
//	13*c + 12       the number of cards on it (likewise)
//	676 to 682      the number of face-down cards in each column
//	683             the number of cards in the stock
//	684             Redeals
//	685, 686        the variant's Draw and Passes
//	687 to 690      1 if the variant is FaceUp, WithReserve, NoStock, LockFoundations
func (v View) AppendEncoding(dst []float32) []float32 {
	dst, values := extend(dst, EncodingLen)
	for c := NewCard(Ace, Clubs); c.IsValid(); c++ {
		p, beneath := v.s.find(c)
		if p == 0 {
			continue
		}
		on := v.s.len(p) - 1 - beneath
		if p == Foundations {
			beneath, on = int(c.Rank()-Ace), int(v.FoundationTop(c.Suit()).Rank()-c.Rank())
		}
		card := values[perCard*c.number():]
		card[p-Column1], card[11], card[12] = 1, float32(beneath), float32(on)
	}
	rest, variant := values[:52*perCard], v.Variant()
	for _, b := range v.s.bases {
		rest = append(rest, float32(b.down()))
	}
	rest = append(rest, float32(v.Len(Stock)), float32(v.Redeals()), float32(variant.Draw), float32(variant.Passes))
	for i, on := range [...]bool{variant.FaceUp, variant.Stock == WithReserve, variant.Stock == NoStock, variant.LockFoundations} {
		if on {
			values[len(rest)+i] = 1
		}
	}
	return dst
}

// extend appends n zeros to s, and returns them apart as well.
func extend[T bool | float32](s []T, n int) (all, added []T) {
	all = slices.Grow(s, n)[:len(s)+n]
	clear(all[len(s):])
	return all, all[len(s):]
}
