package klondike

import (
	"context"
	"errors"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
)

func TestImpossibleStepIsAnError(t *testing.T) {
	s, _ := Deal(DrawThree(), "42")
	for _, card := range []string{"TH", "2H", "QS", "AS"} {
		for _, kind := range []reduced.Kind{reduced.ToHome, reduced.ToColumn} {
			c, _ := cards.Parse(card)
			sp := speller{state: s}
			err := sp.steps([]reduced.Step{{Card: c, Kind: kind}})
			if possible := card == "AS" && kind == reduced.ToHome; possible != (err == nil) ||
				err != nil && !strings.Contains(err.Error(), "internal error") {
				t.Errorf("%s, kind %d: got %v, %v", card, kind, sp.moves, err)
			}
		}
	}
}

func TestAFalseClaimIsAnError(t *testing.T) {
	s, _ := Deal(DrawThree(), "42")
	ace, _ := cards.Parse("AS")
	steps := []reduced.Step{{Card: ace, Kind: reduced.ToHome}}
	for want, result := range map[string]optimal.Result{
		"get 1 cards home, not 2": {Steps: steps, Home: 2},
		"takes 1 moves, not 3":    {Steps: steps, Home: 1, Moves: 3},
		"out of reach":            {Steps: steps, Home: 1, Err: errors.New("out of reach")},
	} {
		if _, err := s.spellResult(result); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

// A deal that fills the memory must be searched on, or it would be skipped.
func TestDealWinnableOutlastsItsMemory(t *testing.T) {
	const memory = 100 << 10
	ctx, tried := context.Background(), 0
	for seed := 'A'; seed <= 'Z' && tried < 2; seed++ {
		s, _ := Deal(Territory(), string(seed))
		cramped, _ := s.decide(ctx, solver.NewBudget(ctx, solver.Limits{Memory: memory}))
		roomy, _ := s.decide(ctx, solver.NewBudget(ctx, solver.Limits{Memory: defaultMemory, Nodes: 40_000}))
		if cramped != Unknown || roomy != Winnable {
			continue
		}
		tried++
		if _, used, err := dealWinnable(ctx, Territory(), string(seed), memory); err != nil || used != string(seed) {
			t.Errorf("seed %c can be won, but got %q, %v", seed, used, err)
		}
	}
	if tried == 0 {
		t.Error("no deal filled the memory")
	}
}

func TestDealRatedGivesUpWithTheCause(t *testing.T) {
	for want, most := range map[string]patience{
		"of which 1 can be won":                          {winnable: 1, deals: 50_000},
		"no easy deal among 7 of variant faceup-nostock": {winnable: 100, deals: 7},
	} {
		_, _, err := dealRated(context.Background(), TerritoryNoStock(), "1", Easy, most)
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", most, err, want)
		}
	}
}

// A shift has no step. Taken for one, it would seem to lift a card that is already loose.
func TestAShiftBetweenTwinsIsFree(t *testing.T) {
	shifts := 0
	for seed := 'A'; seed <= 'J'; seed++ {
		s, _ := Deal(Territory(), string(seed))
		for turn := 0; turn < 40 && len(s.Legal()) > 0; turn++ {
			for _, m := range s.Legal() {
				next, _ := s.Apply(m)
				if back, _ := next.Apply(Move{m.Card, m.To, m.From}); back == s && m.From.IsColumn() && m.To.IsColumn() {
					if shifts++; s.advised(m).Kind != adviser.ShiftMove {
						t.Fatalf("%v can be taken back in %v, but is no shift", m, s)
					}
				}
			}
			s, _ = s.Apply(s.Legal()[turn%len(s.Legal())])
		}
	}
	if shifts < 10 {
		t.Errorf("only %d shifts were tried", shifts)
	}
}

// For speed, a bot's lines work out the talon's offers from the State, and not by Game.Reach.
func TestOfferedIsWhatTheSearchesCanReach(t *testing.T) {
	rng, compared := rand.New(rand.NewPCG(1, 2)), 0
	for seed := range 300 {
		v := Variant{Draw: 1 + rng.IntN(1+rng.IntN(24)), Passes: rng.IntN(4), Stock: StockMode(max(rng.IntN(12)-9, 0))}
		s, _ := Deal(v, strconv.Itoa(seed))
		for turn := 0; turn < 150 && len(s.Legal()) > 0; turn++ {
			if s.drawnThrough() {
				var g reduced.Game
				layout := s.reduce(new([52]cards.Card))
				n := g.Load(&layout)
				if got, want := s.offered(), g.Reachable(&n); got != want {
					t.Fatalf("%v offers %x, want %x", s, got, want)
				}
				compared++
			}
			s, _ = s.Apply(s.Legal()[rng.IntN(len(s.Legal()))])
		}
	}
	if compared < 10_000 {
		t.Errorf("only %d positions were compared", compared)
	}
}
