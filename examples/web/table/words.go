package table

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/klondike/klondike"
)

var (
	cardText    = regexp.MustCompile(`\b[A2-9TJQK][CSHD]\b`)
	variantText = regexp.MustCompile(`"[^"]*"|(variant )?\b(draw\d+|faceup-)[a-z0-9-]*`) // or a quotation, to pass over it
)

// explain puts an error in words for the player.
func explain(err error) string {
	var refusal *klondike.MoveError
	switch {
	case errors.As(err, &refusal):
		return cardText.ReplaceAllStringFunc(refusal.Why, func(text string) string {
			c, _ := klondike.ParseCard(text) // the pattern matches only cards
			return written(c)
		})
	case errors.Is(err, context.DeadlineExceeded):
		return "the search ran out of time"
	}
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

// percent rounds a chance, but never to a certainty that it is not.
func percent(chance float64) string {
	switch {
	case chance > 0 && chance < 0.01:
		return "under 1%"
	case chance > 0.99 && chance < 1:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

func written(c klondike.Card) string { return c.Rank().String() + c.Suit().Symbol() }

func spoken(c klondike.Card) string {
	names := map[klondike.Rank]string{klondike.Ace: "ace", klondike.Jack: "jack", klondike.Queen: "queen", klondike.King: "king"}
	return cmp.Or(names[c.Rank()], c.Rank().String()) + " of " + c.Suit().String()
}

func count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// describe says what a move does, with a way of naming cards.
func describe(m klondike.Move, name func(klondike.Card) string) string {
	switch m.To {
	case klondike.Waste:
		return "a draw"
	case klondike.Stock:
		return "a redeal"
	case klondike.Foundations:
		return name(m.Card) + " to its foundation"
	}
	return name(m.Card) + " to " + m.To.String()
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
		said = append(said, describe(r.Move, spoken))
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
