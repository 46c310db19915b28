package main

import (
	"context"
	"strings"
	"testing"

	"github.com/klondike/klondike"
)

func TestRun(t *testing.T) {
	quick := klondike.Effort{Samples: 1}
	for o, want := range map[options]string{
		{seed: "42", games: 1}: "greedy won after",
		{seed: "2", games: 1, strategy: "adviser", effort: quick}:           "adviser won after",
		{seed: "x", games: 4, effort: quick}:                                "draw1, adviser: won",
		{seed: "0", games: 2000, strategy: "greedy"}:                        "draw1, greedy: won 6",
		{games: 9, strategy: "greedy", variant: klondike.Variant{Draw: 99}}: "Draw is 99",
		{seed: "0", games: 50, strategy: "greedy"}:                          " moves a win",
		{games: 1, effort: quick}:                                           "the strategy is greedy",
		{games: 2, strategy: "greedy", effort: quick}:                       "the strategy is greedy",
		{games: 0}:                     "-games is 0",
		{games: 1, strategy: "clever"}: "want greedy, adviser or both",
	} {
		var out strings.Builder
		if err := o.run(context.Background(), nil, &out); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), want) {
			t.Errorf("%+v: got %s, want %q", o, &out, want)
		}
	}
}

func TestCoach(t *testing.T) {
	// Each answer, and what must follow it. The deal is that of seed 42.
	script := [][2]string{
		{"10h 4d", "7"},
		{"10h, 4d, 7d, as, 6h, ad, 10s\r", "%  turn up a card in column 4: [AS:4-f]"},
		{"undo", "nothing to undo"},
		{"", "What does AS:4-f show"},
		{"4d", "4D"},
		{"kd", "[AD:6-f]"},
		{"7d 1", "7D cannot go on TH"},
		{"d", "What does draw show"},
		{"undo", "Stock 24"},
		{"d", "What does draw show"},
		{"qs 5d ac", "Stock 21"},
		{"undo", "Stock 24"},
		{"quit", ""},
	}
	var typed string
	for _, step := range script {
		typed += step[0] + "\n"
	}
	var out strings.Builder
	if err := coach(t.Context(), klondike.DrawThree(), klondike.Effort{Samples: 1}, strings.NewReader(typed), &out); err != nil {
		t.Fatal(err)
	}
	replies := strings.Split(out.String(), "? ")[1:]
	for i, step := range script {
		if len(replies) != len(script) || !strings.Contains(replies[i], step[1]) {
			t.Fatalf("%q is not answered with %q:\n%s", step[0], step[1], &out)
		}
	}
}
