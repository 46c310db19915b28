package adviser

import (
	"slices"
	"testing"
)

func TestRanking(t *testing.T) {
	// A choice is named by its steps. It begins with the first, unless it turns the stock.
	choice := func(text string, chance Estimate, moves length) Choice {
		return Choice{Steps: steps(text), Chance: chance, first: Move{Step: steps(text)[0]}, length: moves * oneMove, plan: plan{worth: share(int(chance), 1000)}}
	}
	free := func(l Choice) Choice { l.beginsFree = true; return l }
	turning := func(l Choice) Choice { l.Turns, l.first = 1, move("turn"); return free(l) }
	for _, tt := range []struct {
		name    string
		choices []Choice
		want    []int
	}{
		{"by chance", []Choice{choice("2C", 300, 1), choice("3C", 500, 1), choice("4C", 400, 1)}, []int{1, 2, 0}},
		{"a short choice that is about as good", []Choice{choice("2C", 500, 30), choice("3C", 485, 1), choice("4C", 490, 30)}, []int{1, 0, 2}},
		{"a short choice that is not", []Choice{choice("2C", 500, 90), choice("3C", 484, 1)}, []int{0, 1}},
		{"a choice that is hardly shorter", []Choice{choice("2C", 500, 2), choice("3C", 490, 1)}, []int{0, 1}},
		{"one choice for a first move", []Choice{choice("2C 3C", 400, 1), choice("2C 4C", 500, 1)}, []int{1}},
		{"many for a turn", []Choice{turning(choice("2C", 500, 1)), turning(choice("3C", 300, 1)), turning(choice("3C", 200, 1))}, []int{0, 1}},
		{"a poor choice would blame its free move", []Choice{choice("2C", 500, 1), free(choice("3C", 400, 1)), free(choice("4C", 495, 1))}, []int{0, 2}},
	} {
		var got []int
		for _, l := range rank(tt.choices, 20) {
			got = append(got, slices.IndexFunc(tt.choices, func(m Choice) bool { return m.Chance == l.Chance }))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}
