package klondike

import "time"

// Points are a score, or a change in one.
type Points int64

// A Scoring is a table of points. Start from [StandardScoring] or
// [VegasScoring] and change what you like. Penalties are negative.
type Scoring struct {
	Start          Points // before the first move
	ToFoundation   Points // for a card that goes to a foundation
	ToTableau      Points // for a card from the waste or reserve to a column
	TurnUp         Points // for a face-down card that is turned up
	FromFoundation Points // for a card that comes back from a foundation

	RedealDrawOne Points // for each redeal at draw 1
	Redeal        Points // for each redeal at other draws, after the free ones
	FreeRedeals   int

	NeverNegative bool // a move that would take the score below 0 leaves it at 0

	// These count only in TimedScore.
	PerTenSeconds Points // for each full 10 seconds
	WinBonus      Points // divided by the seconds, for a win that took over 30
}

// StandardScoring returns the usual table: 10 points for a card to a foundation,
// 5 for one from the waste or reserve to a column, 5 for turning one up, and -15
// for taking one off a foundation. A redeal costs 100 at draw 1, and otherwise
// 20 from the fourth on. The score never falls below 0. When timed, 10 seconds
// cost 2 points, and a win earns 700,000 divided by the seconds.
//
// The floor holds move by move, so at a score of 0 a card that is taken off a
// foundation and put back gains points. Time is charged once, at the end.
func StandardScoring() Scoring {
	return Scoring{
		ToFoundation: 10, ToTableau: 5, TurnUp: 5, FromFoundation: -15,
		RedealDrawOne: -100, Redeal: -20, FreeRedeals: 3, NeverNegative: true,
		PerTenSeconds: -2, WinBonus: 700_000,
	}
}

// VegasScoring returns the casino's table: the game costs 52, and each card on a
// foundation pays 5. Time does not count.
func VegasScoring() Scoring { return Scoring{Start: -52, ToFoundation: 5, FromFoundation: -5} }

// Score adds up the points for the moves from the start to the current
// position. It reads each move once, without replaying it.
func (g *Game) Score(table Scoring) Points {
	score := table.floor(table.Start)
	for i := range g.history[:g.made] {
		score = table.floor(score + g.history[i].record.points(&table))
	}
	return score
}

// Points returns what the move earned or cost by a table. If the table is
// NeverNegative, [Game.Score] may have taken less than the whole of a penalty.
func (r Record) Points(table Scoring) Points { return r.points(&table) }

func (r *Record) points(table *Scoring) (points Points) {
	switch m := r.Move; {
	case m.To == Foundations:
		points = table.ToFoundation
	case m.From == Foundations:
		points = table.FromFoundation
	case m == redeal() && r.DrawOne:
		points = table.RedealDrawOne
	case m == redeal() && r.Redeal > table.FreeRedeals:
		points = table.Redeal
	case m.To.IsColumn() && (m.From == Waste || m.From == Reserve):
		points = table.ToTableau
	}
	if r.TurnedUp != 0 {
		points += table.TurnUp
	}
	return points
}

// TimedScore is [Game.Score] with the points for time added. The library has no
// clock, so the caller says how long the game has taken. Only whole seconds
// count, and a negative time counts as none.
func (g *Game) TimedScore(table Scoring, elapsed time.Duration) Points {
	seconds := Points(max(elapsed, 0) / time.Second)
	score := table.floor(g.Score(table) + seconds/10*table.PerTenSeconds)
	if g.now.Won() && seconds > 30 {
		score += table.WinBonus / seconds
	}
	return table.floor(score)
}

func (table *Scoring) floor(score Points) Points {
	if table.NeverNegative {
		return max(score, 0)
	}
	return score
}
