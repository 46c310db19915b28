package klondike

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/optimal"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/solver"
	"github.com/klondike/klondike/internal/text"
)

// Limits bound the work of a search. The zero Limits are the defaults.
//
// Memory bounds all that the search allocates, but for a few hundred bytes. A
// search needs about 72 KiB to start, and gives [Unknown] at once with less.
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
	Winnable                  // a win was found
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
// typical deal takes under a millisecond, but some are very hard, so give it a
// deadline or a node limit wherever someone is waiting.
//
// The same state and limits give the same Solution on every machine, though not
// in every release. Solve may be called from many goroutines, and starts none.
func Solve(ctx context.Context, s State, lim Limits) (Solution, error) {
	budget, err := lim.budget(ctx, s)
	if err != nil {
		return Solution{}, err
	}
	var room [52]cards.Card
	layout := s.reduce(&room)
	verdict, steps, err := solver.Solve(&layout, budget)
	solution := Solution{Verdict: verdictOf(verdict), Nodes: budget.Nodes()}
	if err = s.fault(err); err == nil && verdict == solver.Won {
		solution.Moves, err = s.spellResult(optimal.Result{Steps: steps, Home: cards.All.Len()})
	}
	switch {
	case err != nil:
		return Solution{}, err
	case verdict == solver.Unknown:
		return solution, ctx.Err()
	}
	return solution, nil
}

// Decide is [Solve] without the moves, for labelling deals and for judging samples. It has the
// same limits, errors and verdicts, and takes a fraction of the time on an easy position.
//
// It sees every card, so a fair bot asks it only about the states of [View.Sample]. Under a
// small limit many verdicts are [Unknown], and most of those positions can be won.
func Decide(ctx context.Context, s State, lim Limits) (Verdict, error) {
	budget, err := lim.budget(ctx, s)
	if err != nil {
		return Unknown, err
	}
	return s.decide(ctx, budget)
}

func (s *State) decide(ctx context.Context, budget *solver.Budget) (Verdict, error) {
	var room [52]cards.Card
	layout := s.reduce(&room)
	switch verdict, err := solver.Decide(&layout, budget); {
	case err != nil:
		return Unknown, s.fault(err)
	case verdict == solver.Unknown:
		return Unknown, ctx.Err()
	default:
		return verdictOf(verdict), nil
	}
}

// budget checks what a search is given, and returns what it may spend.
func (lim Limits) budget(ctx context.Context, s State) (*solver.Budget, error) {
	switch {
	case !s.IsValid():
		return nil, errZeroState()
	case lim.Nodes < 0:
		return nil, fmt.Errorf("klondike: invalid Limits: Nodes is negative (%d)", lim.Nodes)
	case lim.Memory < 0:
		return nil, fmt.Errorf("klondike: invalid Limits: Memory is negative (%d)", lim.Memory)
	}
	return solver.NewBudget(ctx, solver.Limits{Nodes: lim.Nodes, Memory: cmp.Or(lim.Memory, defaultMemory)}), nil
}

func errZeroState() error {
	return errors.New("klondike: invalid State: the zero State is not a position")
}

// winnable is for answers that must be exact: only ctx can end its search.
func (s *State) winnable(ctx context.Context, memory int64) (bool, error) {
	verdict, err := s.decide(ctx, solver.NewBudget(ctx, solver.Limits{Memory: memory, Persist: true}))
	return verdict == Winnable, err
}

func verdictOf(v solver.Verdict) Verdict {
	return [...]Verdict{solver.Unknown: Unknown, solver.Won: Winnable, solver.Lost: Unwinnable}[v]
}

// Best is what [Shortest] or [MostCards] found.
type Best struct {
	Verdict Verdict
	Moves   []Move // the best sequence found
	Proved  bool   // there is no better one
	Nodes   int64  // positions searched

	_ struct{}
}

// Shortest returns a win in the fewest moves, counting draws and redeals: the par
// of a deal. Par compares with [Game.MoveCount], since it counts the moves that
// AutoPlay would make too. Like [Solve] it sees every card. If s cannot be won,
// there are no moves and Proved is true.
//
// It is usually within a few moves of the fewest after a tenth of a second, but the
// proof can take seconds, and may need more than the limits allow. If they or
// ctx end the search, it returns the best win so far, with the error as Solve
// does. The same state and limits give the same result on every machine.
func Shortest(ctx context.Context, s State, lim Limits) (Best, error) {
	return s.best(ctx, lim, optimal.Shortest)
}

// MostCards returns moves that get the most cards onto the foundations: a win
// if there is one, and otherwise the best result of a lost game, as in [Vegas].
// They are seldom the fewest that do so. Like [Solve] it sees every card, and its moves name
// hidden ones. Limits and errors are as for [Shortest], and moves may come with any verdict.
func MostCards(ctx context.Context, s State, lim Limits) (Best, error) {
	return s.best(ctx, lim, optimal.MostCards)
}

func (s *State) best(ctx context.Context, lim Limits, search func(*reduced.Layout, *solver.Budget) optimal.Result) (Best, error) {
	budget, err := lim.budget(ctx, *s)
	if err != nil {
		return Best{}, err
	}
	layout := s.reduce(new([52]cards.Card))
	result := search(&layout, budget)
	best := Best{Verdict: verdictOf(result.Verdict), Proved: result.Proved, Nodes: budget.Nodes()}
	best.Moves, err = s.spellResult(result)
	if err != nil {
		return Best{}, err
	}
	if !best.Proved {
		return best, ctx.Err()
	}
	return best, nil
}

// LastWinnable finds the move that lost the game, for "undo to where I could
// still win". It counts in [Game.Moves], and [Game.Seek] goes there.
//
//   - [Winnable]: the game could be won after that many moves, and not after the
//     next, if there is one.
//   - [Unwinnable], with 0: it never could.
//   - [Unknown]: the search was cut short, and the count is the latest that is
//     proved winnable, or 0. The error is as for [Solve].
//
// It sees the hidden cards, so the move that it blames may have been a fair guess.
func (g *Game) LastWinnable(ctx context.Context, lim Limits) (moves int, v Verdict, err error) {
	budget, err := lim.budget(ctx, g.start)
	if err != nil {
		return 0, Unknown, err
	}
	layout := g.start.reduce(new([52]cards.Card))
	s, game, start := solver.Load(&layout, budget)
	// A game that is lost stays lost, so the moves can be bisected. One solver
	// serves them all, and what it proves of a late position shortens the rest.
	won, lost := -1, g.made+1
	for at := g.made; lost-won > 1; at = (won + lost) / 2 {
		verdict := solver.Unknown
		if s != nil {
			verdict = s.Decide(g.nodeAfter(at, game, start))
			if game.Err() != nil {
				return 0, Unknown, g.start.fault(game.Err())
			}
		}
		switch verdict {
		case solver.Won:
			won = at
		case solver.Lost:
			lost = at
		default:
			return max(won, 0), Unknown, ctx.Err()
		}
	}
	if won < 0 {
		return 0, Unwinnable, nil
	}
	return won, Winnable, nil
}

// DealWinnable returns the first deal that can be won among those of seed,
// seed+"#1", seed+"#2" and so on, with the seed that gives it to [Deal].
// "Can be won" means by a player who sees every card.
//
// It skips only deals that it has proved lost, so its answer depends neither on
// the machine nor on the release, and suits a daily deal. The price is that
// only ctx limits its time. It uses at most 256 MiB.
func DealWinnable(ctx context.Context, v Variant, seed string) (s State, usedSeed string, err error) {
	return dealWinnable(ctx, v, seed, defaultMemory)
}

func dealWinnable(ctx context.Context, v Variant, seed string, memory int64) (State, string, error) {
	return firstDeal(v, seed, func(s State) (bool, error) { return s.winnable(ctx, memory) })
}

// firstDeal tries the deals of seed, seed+"#1" and so on until one is wanted.
func firstDeal(v Variant, seed string, wanted func(State) (bool, error)) (State, string, error) {
	for attempt, candidate := int64(1), seed; ; attempt++ {
		s, err := Deal(v, candidate)
		if err != nil {
			return State{}, "", err
		}
		switch ok, err := wanted(s); {
		case err != nil:
			return State{}, "", err
		case ok:
			return s, candidate, nil
		}
		candidate = seed + "#" + strconv.FormatInt(attempt, 10)
	}
}

// Stuck reports whether the game is not won and only pointless moves remain: no
// sequence of legal moves turns a card up, plays one from the waste or the reserve,
// or gets more cards onto the foundations than are there now. It is quick
// enough to call after every move. A game that is not stuck may still be lost.
//
// Stuck sees the cards in the stock, so to report it is a peek. [View.Stuck] waits
// until the player has seen them all.
func (s State) Stuck() bool { return s.stuck() }

// Stuck reports whether the player can know that the game is stuck. It is
// [State.Stuck], but false for as long as the stock holds unknown cards.
// A stuck position can still have legal moves, and even a [Line].
func (v View) Stuck() bool { return !slices.Contains(v.s.talon[:v.s.talonLen], 0) && v.s.stuck() }

// stuck needs no face-down card of a column, since to turn up any is progress.
func (s *State) stuck() bool {
	// Mostly some card can go home, or leave the talon, and there is nothing to search.
	if !s.IsValid() || s.Won() || s.homeward() != 0 || s.offered()&(s.wanted()|s.home.Next()) != 0 {
		return false
	}
	var room [52]cards.Card
	layout := s.reduce(&room)
	return reduced.Stuck(&layout)
}
