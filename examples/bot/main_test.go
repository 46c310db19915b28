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
