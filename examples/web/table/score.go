package table

import (
	"slices"
	"time"

	"github.com/klondike/klondike"
)

// A Part is one line of a final score.
type Part struct {
	Name   string          `json:"name"`
	Points klondike.Points `json:"points"`
}

func scoring(v klondike.Variant) klondike.Scoring {
	if v == klondike.Vegas() {
		return klondike.VegasScoring()
	}
	return klondike.StandardScoring()
}

// scoreParts returns the parts of the score that are not zero, and then their sum.
func scoreParts(g *klondike.Game, elapsed time.Duration) []Part {
	// A table with one entry scores just that kind of move.
	t := scoring(g.State().Variant())
	unfloored, noBonus := t, t
	unfloored.NeverNegative, noBonus.WinBonus = false, 0
	parts := []Part{
		{"Stake", t.Start},
		{"Cards to the foundations", g.Score(klondike.Scoring{ToFoundation: t.ToFoundation})},
		{"Cards brought into the columns", g.Score(klondike.Scoring{ToTableau: t.ToTableau})},
		{"Cards turned up", g.Score(klondike.Scoring{TurnUp: t.TurnUp})},
		{"Cards taken back down", g.Score(klondike.Scoring{FromFoundation: t.FromFoundation})},
		{"Redeals", g.Score(klondike.Scoring{RedealDrawOne: t.RedealDrawOne, Redeal: t.Redeal, FreeRedeals: t.FreeRedeals})},
		{"Let off, to stay above zero", g.Score(t) - g.Score(unfloored)},
		{"Time", g.TimedScore(noBonus, elapsed) - g.Score(t)},
		{"Bonus for speed", g.TimedScore(t, elapsed) - g.TimedScore(noBonus, elapsed)},
	}
	parts = slices.DeleteFunc(parts, func(p Part) bool { return p.Points == 0 })
	return append(parts, Part{"Final score", g.TimedScore(t, elapsed)})
}
