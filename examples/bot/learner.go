package main

import (
	"math"
	"math/rand/v2"

	"github.com/klondike/klondike"
)

// A learner rates a line by adding up a weight for each of its features, and learns those
// weights from its own games, by REINFORCE. It gets only views, so it never sees a hidden card.
type learner struct {
	weights  weights
	baseline float64 // the reward of recent games
}

const (
	kinds        = 14 // of last move
	values       = 14 // that a feature can have
	learningRate = 0.01
)

// Each feature is crossed with the kind of the line's last move.
type (
	features [7]int
	weights  [kinds][len(features{})][values]float64
)

func describe(v klondike.View, l klondike.Line) (kind int, f features) {
	m := l.Last()
	if v.Redeals() == 0 && v.Len(klondike.Stock) > 0 {
		kind = kinds / 2 // the first pass is another game
	}
	if !m.Card.IsValid() {
		return kind, features{v.Len(klondike.Stock) / 2}
	}
	switch _, index := v.Find(m.Card); {
	case !m.From.IsColumn():
		kind, f[0] = kind+1, index/2
	case index == 0: // it empties a column
		kind += 3
	default:
		kind, f[0] = kind+5, min(index, values-1)
	}
	if m.To == klondike.Foundations {
		kind++
	}
	f[1], f[2] = int(m.Card.Rank()), v.Len(klondike.Foundations)/4
	for p := klondike.Column1; p <= klondike.Column7; p++ {
		switch first := v.At(p, v.FaceDown(p)); { // the first card that is face up
		case !first.IsValid():
			f[3]++ // empty columns
		case first.FitsOn(m.Card):
			f[4] = max(f[4], 1+v.FaceDown(p)) // how deep a column waits for this card
		case m.To.IsColumn() && first.FitsOn(v.Top(m.To)) && first != m.Card:
			f[5] = 1 + v.FaceDown(p) // how deep a column wanted the same place
		case first.Rank() == klondike.King && v.FaceDown(p) > 0:
			f[6]++ // kings that wait for an empty column
		}
	}
	return kind, f
}

func (w *weights) rate(kind int, f features) (sum float64) {
	for i, value := range f {
		sum += w[kind][i][value]
	}
	return sum
}

func (w *weights) add(kind int, f features, amount float64) {
	for i, value := range f {
		w[kind][i][value] += amount
	}
}

// choose returns the line with the best rating.
func (a *learner) choose(v klondike.View, lines []klondike.Line) (best klondike.Line, _ error) {
	most := math.Inf(-1)
	for _, l := range lines {
		if rating := a.weights.rate(describe(v, l)); rating > most {
			best, most = l, rating
		}
	}
	return best, nil
}

// train plays one game, and makes its choices more likely if it got more cards home than usual.
func (a *learner) train(s klondike.State, rng *rand.Rand) (end klondike.State, err error) {
	var gradient weights
	for lines := s.AppendLines(nil); len(lines) > 0 && err == nil; lines = s.AppendLines(lines[:0]) {
		chosen := 0
		if len(lines) > 1 {
			chosen = a.explore(s.View(), lines, rng, &gradient)
		}
		s, err = s.ApplyLine(lines[chosen])
	}
	surprise := float64(s.Len(klondike.Foundations))/52 - a.baseline
	a.baseline += surprise / 500
	for kind := range gradient {
		for i := range gradient[kind] {
			for value, slope := range gradient[kind][i] {
				a.weights[kind][i][value] += learningRate * surprise * slope
			}
		}
	}
	return s, err
}

// explore picks a line by the softmax of the ratings, and adds to a gradient that of the pick's log-probability.
func (a *learner) explore(v klondike.View, lines []klondike.Line, rng *rand.Rand, gradient *weights) (chosen int) {
	type option struct {
		kind int
		f    features
		odds float64
	}
	options, total := make([]option, 0, 32), 0.0
	for i, l := range lines {
		kind, f := describe(v, l)
		odds := math.Exp(a.weights.rate(kind, f))
		options, total = append(options, option{kind, f, odds}), total+odds
		if rng.Float64()*total < odds {
			chosen = i
		}
	}
	for _, o := range options {
		gradient.add(o.kind, o.f, -o.odds/total)
	}
	gradient.add(options[chosen].kind, options[chosen].f, 1)
	return chosen
}
