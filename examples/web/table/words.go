package table

import (
	"cmp"
	"fmt"
	"regexp"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

var variantText = regexp.MustCompile(`"[^"]*"|(variant )?\b(draw\d+|faceup-)[a-z0-9-]*`) // or a quotation, to pass over it

// explain puts an error in words for the player, who knows the rules by their names.
func explain(err error) string {
	return variantText.ReplaceAllStringFunc(strings.TrimPrefix(err.Error(), "klondike: "), func(text string) string {
		v, err := klondike.ParseVariant(strings.TrimPrefix(text, "variant "))
		if err != nil || text[0] == '"' {
			return text
		}
		return rulesName(v)
	})
}

// capital starts some English text with a capital letter.
func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

func spokenRank(r klondike.Rank) string {
	names := map[klondike.Rank]string{klondike.Ace: "ace", klondike.Jack: "jack", klondike.Queen: "queen", klondike.King: "king"}
	return cmp.Or(names[r], r.String())
}

func spoken(c klondike.Card) string { return spokenRank(c.Rank()) + " of " + c.Suit().String() }

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// narrate says what g has done since its MoveCount was before.
func narrate(g *klondike.Game, before int) string {
	const mostTold = 8
	switch moves := g.MoveCount() - before; {
	case moves < 0:
		return "took back " + count(-moves, "move")
	case moves > mostTold:
		return "made " + count(moves, "move")
	}
	var said []string
	for i := before; i < g.MoveCount(); i++ {
		r := g.Record(i)
		said = append(said, review.Describe(r.Move, spoken))
		if r.TurnedUp.IsValid() {
			said = append(said, "turned up the "+spoken(r.TurnedUp))
		}
	}
	if top := g.State().Top(klondike.Waste); len(said) > 0 && top.IsValid() {
		if m := g.Record(before).Move; m.From == klondike.Waste || m.To == klondike.Waste {
			said = append(said, "the waste shows the "+spoken(top))
		}
	}
	return strings.Join(said, ", ")
}
