package klondike

import (
	"context"
	"errors"
	"fmt"
	"strconv"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/search"
	"github.com/klondike/klondike/internal/text"
)

// Limits bound the work of [Solve]. The zero Limits are the defaults.
type Limits struct {
	Nodes  int64 // positions to search; 0 means no limit
	Memory int64 // bytes; 0 means 256 MiB
}

const defaultMemory = 256 << 20

// A Verdict says whether a position can be won by a player who sees every card.
type Verdict uint8

// The verdicts.
const (
	Unknown    Verdict = iota // the search was cut short
	Winnable                  // a winning line was found
	Unwinnable                // it is proved that there is none
)

// String returns "unknown", "winnable" or "unwinnable".
func (v Verdict) String() string {
	return text.EnumName("Verdict", v, Unknown, "unknown", "winnable", "unwinnable")
}

// A Solution is what [Solve] found.
type Solution struct {
	Verdict Verdict
	Moves   []Move // when Winnable: plays through Apply to a win
	Nodes   int64  // positions searched
}

// Solve decides whether s can be won. It sees all the cards, hidden ones too,
// so its moves are no fair hint: [Advise] gives those.
//
// A win comes with moves that are fit to watch, though seldom the fewest. If
// the nodes or the memory run out, the verdict is [Unknown] and the error is
// nil. If ctx ends first, the verdict is Unknown and the error is ctx's. A
// typical deal takes under a millisecond, or a few in [Territory], but some are
// very hard, so give it a deadline or a node limit wherever someone is waiting.
//
// The same state and limits give the same Solution on every machine, though not
// in every release. Solve may be called from many goroutines, and starts none.
func Solve(ctx context.Context, s State, lim Limits) (Solution, error) {
	switch {
	case !s.IsValid():
		return Solution{}, errors.New("klondike: invalid State: the zero State is not a position")
	case lim.Nodes < 0:
		return Solution{}, fmt.Errorf("klondike: invalid Limits: Nodes is negative (%d)", lim.Nodes)
	case lim.Memory < 0:
		return Solution{}, fmt.Errorf("klondike: invalid Limits: Memory is negative (%d)", lim.Memory)
	case lim.Memory == 0:
		lim.Memory = defaultMemory
	}
	result, err := s.search(ctx, search.Limits{Nodes: lim.Nodes, Memory: lim.Memory})
	solution := Solution{Nodes: result.Nodes}
	switch result.Verdict {
	case search.Won:
		solution.Verdict, solution.Moves = Winnable, s.spell(result.Steps)
	case search.Lost:
		solution.Verdict = Unwinnable
	}
	return solution, err
}

func (s *State) search(ctx context.Context, lim search.Limits) (search.Result, error) {
	if err := ctx.Err(); err != nil {
		return search.Result{}, err
	}
	var room [52]cards.Card
	layout := s.forSearch(&room)
	result := search.Solve(ctx, &layout, lim)
	if result.Verdict == search.Unknown {
		return result, ctx.Err()
	}
	return result, nil
}

// DealWinnable returns the first deal that can be won among those of seed,
// seed+"#1", seed+"#2" and so on, with the seed that gives it to [Deal].
// "Can be won" means by a player who sees every card.
//
// It skips only deals that it has proved lost, so its answer depends neither on
// the machine nor on the release, and suits a daily deal. The price is that
// only ctx limits its time. It uses at most 256 MiB.
func DealWinnable(ctx context.Context, v Variant, seed string) (s State, usedSeed string, err error) {
	usedSeed = seed
	for attempt := int64(1); ; attempt++ {
		if s, err = Deal(v, usedSeed); err != nil {
			return State{}, "", err
		}
		result, err := s.search(ctx, search.Limits{Memory: defaultMemory, Persist: true})
		if err != nil {
			return State{}, "", err
		}
		if result.Verdict == search.Won {
			return s, usedSeed, nil
		}
		usedSeed = seed + "#" + strconv.FormatInt(attempt, 10)
	}
}

// Stuck reports whether the game is not won and only pointless moves remain: no
// line of legal moves turns a card up, plays one from the waste or the reserve,
// or gets more cards onto the foundations than are there now. It is quick
// enough to call after every move. A game that is not stuck may still be lost.
//
// Stuck sees the cards in the stock. A fair game reports it only once the stock
// is empty or has been redealt, which is what [View.Stuck] does.
func (s State) Stuck() bool {
	if !s.IsValid() || s.Won() {
		return false
	}
	var room [52]cards.Card
	layout := s.forSearch(&room)
	return search.Stuck(&layout)
}

// Stuck reports whether the player can know that the game is stuck. It is
// [State.Stuck], but false for as long as the stock holds unseen cards.
func (v View) Stuck() bool {
	// Which cards lie face down makes no difference: turning any is progress.
	return (v.s.stockSeen() || v.Len(Stock) == 0) && v.Sample(nil).Stuck()
}
