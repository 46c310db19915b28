// Package rating says how hard a position that can be won is for a person.
//
// What a solver finds hard says little about that, so two simulated players, who
// do not see hidden cards, play the position many times over with some noise in
// their choices. How far the simple one gets picks out the easy and the medium
// positions. It seldom wins any of the others, so a strong one tells those apart.
package rating

import (
	"context"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/interrupt"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
)

// A Level is a difficulty.
type Level uint8

// The levels, from the easiest.
const (
	Easy Level = iota
	Medium
	Hard
	Expert
)

const (
	simpleGames = 96
	strongGames = 16
)

// A share is how many of the cards in play a player gets home, on average, in thousandths.
type share int

// cuts are the least shares of the levels above Expert: the simple player's for
// Easy and Medium, and both players' together for Hard. They were set to cut the
// winnable deals of each preset about into quarters (see BenchmarkQuartiles).
type cuts struct {
	easy, medium, hard share
	discount           share // divides the strong player's share
}

// cutsFor returns the cuts of the preset that is most like a layout.
func cutsFor(l *reduced.Layout) cuts {
	switch limited := l.Redeals != reduced.Unlimited; {
	case l.Draw == 0:
		// With nothing hidden the strong player nearly always wins, so its few
		// losses would fill Expert with deals that simple play can win.
		return cuts{827, 587, 577, 4} // TerritoryReserve
	case l.Draw == 1 && limited:
		return cuts{322, 218, 343, 1} // Territory
	case l.Draw == 1:
		return cuts{929, 540, 1031, 1} // Classic
	case limited:
		return cuts{253, 155, 232, 1} // Vegas
	}
	return cuts{350, 177, 451, 1} // DrawThree
}

// Rate rates a layout that can be won, of which some cards are seen. An error means
// that a player has gone wrong. If ctx ends, the level means nothing.
func Rate(ctx context.Context, l *reduced.Layout, seen cards.Set) (Level, error) {
	c := cutsFor(l)
	simple, err := measure(ctx, l, simpleGames, newSimplePlayer(l).play)
	switch {
	case err != nil:
		return 0, err
	case simple >= c.easy:
		return Easy, nil
	case simple >= c.medium:
		return Medium, nil
	}
	strong, err := measure(ctx, l, strongGames, player.Noisy(l, seen))
	if simple+strong/c.discount >= c.hard {
		return Hard, err
	}
	return Expert, err
}

// A playing is a player at one layout. It plays one game, and returns the cards that it gets home.
type playing func(*reduced.Dice) (cards.Set, error)

// measure has a player play some games.
func measure(ctx context.Context, l *reduced.Layout, games int, play playing) (share, error) {
	const whole = 1000
	inPlay := (cards.All &^ l.Home).Len()
	if inPlay == 0 {
		return whole, nil
	}
	dice, gained := reduced.Dice(0), 0
	for i := 0; i < games && interrupt.Err(ctx) == nil; i++ {
		home, err := play(&dice)
		if err != nil {
			return 0, err
		}
		gained += home.Len() - l.Home.Len()
	}
	return share(whole * gained / (games * inPlay)), nil
}
