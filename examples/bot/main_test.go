package main

import (
	"context"
	"fmt"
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
		{games: 0}:                                             "-games is 0",
		{games: 1, strategy: "clever"}:                         "want greedy, playouts, learner, adviser or both",
		{games: 1, train: -1}:                                  "-train is -1",
		{seed: "42", games: 1, strategy: "playouts"}:           "playouts won after",
		{seed: "42", games: 1, strategy: "learner", train: 20}: "trained on 20 games",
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

// Random lines win a third of these deals.
func TestTheLearnerLearns(t *testing.T) {
	var out strings.Builder
	var won int
	err := options{seed: "0", games: 400, strategy: "learner", train: 8000}.run(t.Context(), nil, &out)
	_, result, _ := strings.Cut(out.String(), "learner: ")
	if fmt.Sscanf(result, "won %d", &won); err != nil || won < 180 {
		t.Errorf("got %s, %v", &out, err)
	}
}
