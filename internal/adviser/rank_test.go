package adviser

import (
	"slices"
	"testing"
)

func TestRanking(t *testing.T) {
	// A line is named by its steps. It begins with the first, unless it turns the stock.
	line := func(text string, chance Estimate, moves length) Line {
		return Line{Steps: steps(text), Chance: chance, first: Move{Step: steps(text)[0]}, length: moves * oneMove, plan: plan{worth: share(int(chance), 1000)}}
	}
	free := func(l Line) Line { l.beginsFree = true; return l }
	turning := func(l Line) Line { l.Turns, l.first = 1, move("turn"); return free(l) }
	for _, tt := range []struct {
		name  string
		lines []Line
		want  []int
	}{
		{"by chance", []Line{line("2C", 300, 1), line("3C", 500, 1), line("4C", 400, 1)}, []int{1, 2, 0}},
		{"a short line that is about as good", []Line{line("2C", 500, 30), line("3C", 485, 1), line("4C", 490, 30)}, []int{1, 0, 2}},
		{"a short line that is not", []Line{line("2C", 500, 90), line("3C", 484, 1)}, []int{0, 1}},
		{"a line that is hardly shorter", []Line{line("2C", 500, 2), line("3C", 490, 1)}, []int{0, 1}},
		{"one line for a first move", []Line{line("2C 3C", 400, 1), line("2C 4C", 500, 1)}, []int{1}},
		{"many for a turn", []Line{turning(line("2C", 500, 1)), turning(line("3C", 300, 1)), turning(line("3C", 200, 1))}, []int{0, 1}},
		{"a poor line would blame its free move", []Line{line("2C", 500, 1), free(line("3C", 400, 1)), free(line("4C", 495, 1))}, []int{0, 2}},
	} {
		var got []int
		for _, l := range rank(tt.lines, 20) {
			got = append(got, slices.IndexFunc(tt.lines, func(m Line) bool { return m.Chance == l.Chance }))
		}
		if !slices.Equal(got, tt.want) {
			t.Errorf("%s: got %v, want %v", tt.name, got, tt.want)
		}
	}
}
