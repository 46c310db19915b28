package main

import (
	"encoding/json"
	"io"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/klondike/klondike"
)

// advisedLoss returns the save of a game that could be won, and that advice has lost.
func advisedLoss(t *testing.T) string {
	for seed := 0; ; seed++ {
		start, _, err := klondike.DealWinnable(t.Context(), klondike.Vegas(), strconv.Itoa(seed))
		if err != nil {
			t.Fatal(err)
		}
		g := klondike.NewGame(start)
		for m, _ := g.Hint(t.Context(), klondike.Effort{}); g.Play(m) == nil; {
			m, _ = g.Hint(t.Context(), klondike.Effort{})
		}
		if save, err := json.Marshal(g); err == nil && !g.State().Won() {
			return string(save)
		}
	}
}

func TestRun(t *testing.T) {
	const (
		position   = "draw1 KC/KS/KH/KD/-/-/- - - QCQSQHQD 0"
		lost       = "draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1"
		save       = `{"version":1,"start":"draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0","moves":["draw","draw"],"redo":[]}`
		inProgress = "Foundations: H-Q C-Q D-Q S-Q\nTalon: KD\n: KC\n: KS\n: KH\n:\n:\n:\n:"
	)
	given := func(flag string) map[string]bool { return map[string]bool{flag: true} }
	for _, tt := range []struct {
		options
		args []string
		want string
	}{
		{options{variant: klondike.DrawThree(), seed: "10", given: given("seed")}, nil, "\nunwinnable"},
		{options{}, []string{position}, "winnable in 4 moves"},
		{options{}, strings.Fields(position), "KC:1-f KS:2-f KH:3-f KD:4-f"},
		{options{}, []string{"../../testdata/decks/seed42.pysol.txt"}, "draw1 TH/2H:4D/"},
		{options{variant: klondike.DrawThree(), from: 9, count: 2, given: given("from")}, nil, "draw3\t10\tunwinnable\t"},
		{options{}, []string{strings.Replace(position, "KD", "KH", 1)}, "KH appears twice"},
		{options{variant: klondike.Vegas(), given: given("variant")}, []string{position}, "but -variant is draw3-passes3"},
		{options{}, []string{"missing.txt"}, "open missing.txt"},
		{options{}, []string{"deal.txt", "-variant", "draw3"}, "go before"},
		{options{}, []string{"42"}, "use -seed 42"},
		{options{}, []string{"greenfelt:123"}, "winnable"},
		{options{}, []string{"PySolFC", "#0"}, "out of range"},
		{options{}, []string{inProgress}, "draw1 KC/KS/KH/-/-/-/- KD - QCQSQHQD 0"},
		{options{shortest: true}, []string{position}, "winnable in 4 moves, proved the best"},
		{options{most: true, rate: true}, []string{lost}, "unwinnable; 48 cards can reach the foundations, proved the best"},
		{options{rate: true}, []string{lost}, "difficulty: impossible"},
		{options{shortest: true, rate: true, count: 1, from: 10, variant: klondike.DrawThree(), given: given("from")}, nil, "\t0\ttrue\timpossible\n"},
		{options{shortest: true, timeout: time.Nanosecond, seed: "42", given: given("seed")}, nil, "unknown: the search ran out"},
		{options{}, []string{save}, "review: Move 2, a draw, lost the game. You made 1 mistake."},
		{options{}, []string{`{"seed": "x", "game": ` + save + `}`}, "Before move 2 it could be won"},
		{options{}, []string{strings.Replace(save, ":1,", ":9,", 1)}, "newer"},
		{options{}, []string{save}, "\n  Move 2, a draw, cut your chance from 100% to 0%."},
		{options{}, []string{save}, "Better: play the J♣ to its foundation. This move lost the game."},
		{options{}, []string{advisedLoss(t)}, "lost the game. That was bad luck"},
		{options{most: true, seed: "212", given: given("seed")}, nil, "13 cards can reach the foundations, proved the best"},
		{options{}, []string{"greenfelt.net/klondike?game=777"}, "draw1 7D/KH:AH/"},
		{options{}, []string{"greenfelt.net/klondike3?game=777"}, "such as draw3, with -variant"},
	} {
		var out strings.Builder
		if err := tt.run(tt.args, &out, io.Discard); err != nil {
			out.WriteString(err.Error())
		}
		if !strings.Contains(out.String(), tt.want) {
			t.Errorf("%q: got %s, want %q", tt.args, &out, tt.want)
		}
	}
}

func TestFlagsAreCheckedBeforeAnythingIsPrinted(t *testing.T) {
	for want, o := range map[string]options{
		"-nodes is -1":    {limits: klondike.Limits{Nodes: -1}},
		"-memory is -1":   {limits: klondike.Limits{Memory: -1}},
		"-timeout is -1s": {timeout: -time.Second},
		"no other deal":   {each: "file", given: map[string]bool{"each": true}},
		"not both":        {shortest: true, most: true},
	} {
		var out strings.Builder
		if err := o.run([]string{"greenfelt:1"}, &out, &out); err == nil || !strings.Contains(err.Error(), want) || out.Len() > 0 {
			t.Errorf("got %v after %q, want %q", err, &out, want)
		}
	}
}
