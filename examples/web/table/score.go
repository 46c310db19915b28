package table

import (
	"fmt"
	"time"

	"github.com/klondike/klondike"
)

// A Part is one line of a final score.
type Part struct {
	Name   string `json:"name"`
	Points string `json:"points"`
}

func scoring(v klondike.Variant) klondike.Scoring {
	if v == klondike.Vegas() {
		return klondike.VegasScoring()
	}
	return klondike.StandardScoring()
}

// winnings returns the dollars of a game that is won, or 0 if a variant is not played for money.
func winnings(v klondike.Variant) klondike.Points {
	if v != klondike.Vegas() {
		return 0
	}
	return scoring(v).Start + 52*scoring(v).ToFoundation
}

// mostMoney returns the most dollars that a game's history reaches, or 0 if its variant is not played for money.
func mostMoney(g *klondike.Game) klondike.Points {
	if g.Start().Variant() != klondike.Vegas() {
		return 0
	}
	table := klondike.VegasScoring()
	score, most := table.Start, table.Start
	for i := range g.HistoryLen() {
		score += g.Record(i).Points(table)
		most = max(most, score)
	}
	return most
}

// scoreText writes points, which in Vegas are dollars.
func scoreText(v klondike.Variant, points klondike.Points) string {
	var sign, unit string
	if points < 0 {
		sign, points = "−", -points
	}
	if v == klondike.Vegas() {
		unit = "$"
	}
	return fmt.Sprint(sign, unit, int64(points))
}

// finishCost reports whether the game can finish itself, and what its redeals would cost.
func finishCost(g *klondike.Game) (cost klondike.Points, ok bool) {
	if g.State().AutoFinish() == nil {
		return 0, false
	}
	trial := g.Clone()
	trial.AutoFinish()
	for i := g.MoveCount(); i < trial.MoveCount(); i++ {
		cost -= min(trial.Record(i).Points(scoring(g.State().Variant())), 0)
	}
	return cost, true
}

// scoreParts returns the parts of the score that are not zero, and then their sum.
func scoreParts(g *klondike.Game, elapsed time.Duration) (parts []Part) {
	// A table with one entry scores just that kind of move.
	v := g.State().Variant()
	t := scoring(v)
	unfloored, noBonus := t, t
	unfloored.NeverNegative, noBonus.WinBonus = false, 0
	for _, part := range []struct {
		name   string
		points klondike.Points
	}{
		{"Stake", t.Start},
		{"Cards to the foundations", g.Score(klondike.Scoring{ToFoundation: t.ToFoundation})},
		{"Cards brought into the columns", g.Score(klondike.Scoring{ToTableau: t.ToTableau})},
		{"Cards turned up", g.Score(klondike.Scoring{TurnUp: t.TurnUp})},
		{"Cards taken back down", g.Score(klondike.Scoring{FromFoundation: t.FromFoundation})},
		{"Redeals", g.Score(klondike.Scoring{RedealDrawOne: t.RedealDrawOne, Redeal: t.Redeal, FreeRedeals: t.FreeRedeals})},
		{"Penalties waived at zero", g.Score(t) - g.Score(unfloored)},
		{"Time", g.TimedScore(noBonus, elapsed) - g.Score(t)},
		{"Bonus for speed", g.TimedScore(t, elapsed) - g.TimedScore(noBonus, elapsed)},
	} {
		if part.points != 0 {
			parts = append(parts, Part{part.name, scoreText(v, part.points)})
		}
	}
	return append(parts, Part{"Final score", scoreText(v, g.TimedScore(t, elapsed))})
}
