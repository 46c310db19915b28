package klondike

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/rating"
	"github.com/klondike/klondike/internal/text"
)

// A Difficulty says how hard a position is for a person, who cannot see the
// hidden cards. The zero Difficulty is none of them.
type Difficulty uint8

// The difficulties. In each preset but [TerritoryNoStock], each of the first four
// holds about a quarter of the deals that can be won.
const (
	Easy       Difficulty = iota + 1 // obvious moves go a long way
	Medium                           // they are sometimes enough
	Hard                             // it takes planning
	Expert                           // even a strong player mostly loses
	Impossible                       // it is proved that it cannot be won
)

// String returns "easy", "medium", "hard", "expert" or "impossible".
func (d Difficulty) String() string {
	return text.EnumName("Difficulty", d, Easy, "easy", "medium", "hard", "expert", "impossible")
}

// ParseDifficulty reads the name that [Difficulty.String] gives.
func ParseDifficulty(input string) (Difficulty, error) {
	return text.Parse("difficulty", input, func(name string) (Difficulty, error) {
		for d := Easy; d <= Impossible; d++ {
			if strings.EqualFold(name, d.String()) {
				return d, nil
			}
		}
		return 0, errors.New("want easy, medium, hard, expert or impossible")
	})
}

// Rate says how hard s is, compared with the deals of its variant. It solves s,
// and then has simulated players play it, so no person's results are behind it.
// It uses every card: in the middle of a game, [Impossible] tells more than the player can know.
//
// It usually takes a few milliseconds, but as for [DealWinnable], only ctx limits
// its time. A rating is the same on every machine, though not in every release.
func Rate(ctx context.Context, s State) (Difficulty, error) {
	if !s.IsValid() {
		return 0, errZeroState()
	}
	switch winnable, err := s.winnable(ctx, defaultMemory); {
	case err != nil:
		return 0, err
	case !winnable:
		return Impossible, nil
	case s.AutoFinish() != nil:
		return Easy, nil // it needs no decision at all
	}
	layout, view := s.reduce(new([52]cards.Card)), s.View()
	level, err := rating.Rate(ctx, &layout, cards.All&^view.unknown())
	if err := cmp.Or(s.fault(err), ctx.Err()); err != nil {
		return 0, err
	}
	return Easy + Difficulty(level), nil
}

// DealRated returns the first deal of a difficulty among those of seed, seed+"#1",
// seed+"#2" and so on, with the seed that gives it to [Deal]. Ratings may change
// between releases, so keep that seed to get the same deal again.
//
// Some variants hardly ever have some levels. It gives up with an error after
// 500 deals that can be won, or a million in all.
func DealRated(ctx context.Context, v Variant, seed string, d Difficulty) (s State, usedSeed string, err error) {
	return dealRated(ctx, v, seed, d, patience{winnable: 500, deals: 1_000_000})
}

// A patience is how many deals are tried before giving up.
type patience struct{ winnable, deals int }

func dealRated(ctx context.Context, v Variant, seed string, d Difficulty, most patience) (State, string, error) {
	if d < Easy || d > Impossible {
		return State{}, "", fmt.Errorf("klondike: invalid Difficulty %d: want Easy, Medium, Hard, Expert or Impossible", uint8(d))
	}
	tried, winnable := 0, 0
	return firstDeal(v, seed, func(s State) (bool, error) {
		if tried == most.deals || winnable == most.winnable {
			return false, fmt.Errorf("klondike: no %v deal among %d of variant %v, of which %d can be won", d, tried, v, winnable)
		}
		got, err := Rate(ctx, s)
		tried++
		if got != Impossible {
			winnable++
		}
		return got == d, err
	})
}
