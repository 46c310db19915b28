package table

import (
	"cmp"
	"fmt"

	"github.com/klondike/klondike"
)

// A Frame is a picture of the table: its piles in reading order. It holds no card that the player has not seen.
type Frame []Pile

// A Pile is a place on the table. Each foundation is one.
type Pile struct {
	Kind    string        `json:"kind"` // stock, waste, reserve, foundation or column
	ID      klondike.Pile `json:"id"`   // for a drop
	Suit    string        `json:"suit"` // of a foundation
	Label   string        `json:"label"`
	Caption string        `json:"caption"` // to show above it
	Note    string        `json:"note"`    // to show on it
	Cards   []*Card       `json:"cards"`   // nil for one that is face down, and has not been seen
	Down    int           `json:"down"`    // how many, from the bottom, are face down
	Spread  int           `json:"spread"`  // how many, from the top, the player can see and point at
	Keys    []int         `json:"keys"`    // the Spot.ID of each card, by which the page follows it from frame to frame
}

// A Card is the face of a card.
type Card struct {
	ID    klondike.Card `json:"id"`
	Rank  string        `json:"rank"`
	Suit  string        `json:"suit"`
	Label string        `json:"label"`
}

// frames returns a frame for each move of g's history that leads from one count of
// moves to another, forwards or backwards, or just the last if that is none or too
// many. Face-down cards that memory knows are marked as seen.
func frames(g *klondike.Game, from, to int, memory klondike.View) ([]Frame, error) {
	const mostFrames = 200
	if max(to-from, from-to) > mostFrames {
		from = to
	}
	var all []Frame
	for film := g.Clone(); len(all) == 0 || from != to; {
		from += cmp.Compare(to, from)
		if err := film.Seek(from); err != nil {
			return nil, err
		}
		all = append(all, frame(film, memory))
	}
	return all, nil
}

func frame(g *klondike.Game, memory klondike.View) (all Frame) {
	v, spots := g.View(), g.Spots(g.MoveCount())
	// pile gathers the cards of a pile. The suit is zero, except for a foundation.
	pile := func(kind string, id klondike.Pile, suit klondike.Suit) Pile {
		p := Pile{Kind: kind, ID: id, Cards: []*Card{}, Keys: []int{}, Down: v.FaceDown(id)}
		for _, spot := range spots {
			if spot.Pile == id && (suit == 0 || suit == spot.Face.Suit()) {
				p.Cards = append(p.Cards, face(known(g, spot, memory)))
				p.Keys = append(p.Keys, spot.ID)
			}
		}
		p.Spread, p.Label = len(p.Cards)-p.Down, kind+", "+count(len(p.Cards), "card")
		return p
	}
	if v.Variant().Stock == klondike.WithStock {
		const widestFan = 3
		stock, waste := pile("stock", klondike.Stock, 0), pile("waste", klondike.Waste, 0)
		stock.Note = stockNote(v)
		if passes := v.Variant().Passes; passes > 0 {
			stock.Label += fmt.Sprintf(", pass %d of %d", v.Redeals()+1, passes)
		}
		waste.Spread = min(waste.Spread, max(g.Fanned(), 1), widestFan)
		all = append(all, stock, waste)
	}
	for suit := klondike.Clubs; suit <= klondike.Diamonds; suit++ {
		p := pile("foundation", klondike.Foundations, suit)
		p.Suit, p.Spread = suit.String(), min(p.Spread, 1)
		p.Label = fmt.Sprintf("foundation of %v, %s", suit, count(len(p.Cards), "card"))
		all = append(all, p)
	}
	if v.Variant().Stock == klondike.WithReserve {
		p := pile("reserve", klondike.Reserve, 0)
		p.Caption = "Reserve: play any card"
		all = append(all, p)
	}
	for id := klondike.Column1; id <= klondike.Column7; id++ {
		p := pile("column", id, 0)
		p.Label = fmt.Sprintf("%v, %d face down and %d face up", id, p.Down, p.Spread)
		for _, c := range p.Cards[:p.Down] {
			if c != nil {
				p.Label += ", seen face down: " + c.Label
			}
		}
		p.Caption = fmt.Sprint(int(id))
		all = append(all, p)
	}
	return all
}

// known returns the card at a spot if it lies face up, or lies in a column and memory knows it. Otherwise it returns zero.
func known(g *klondike.Game, spot klondike.Spot, memory klondike.View) klondike.Card {
	if spot.Face.IsValid() || !spot.Pile.IsColumn() {
		return spot.Face
	}
	c := g.State().At(spot.Pile, spot.Index)
	if seenIn, _ := memory.Find(c); seenIn == 0 {
		return 0
	}
	return c
}

func stockNote(v klondike.View) string {
	_, err := v.TapStock()
	switch left, passes := v.Len(klondike.Stock), v.Variant().Passes; {
	case err != nil:
		return "Empty"
	case left == 0:
		return "Redeal"
	case passes > 1:
		return fmt.Sprintf("%d · %d/%d", left, v.Redeals()+1, passes)
	default:
		return fmt.Sprint(left)
	}
}

func face(c klondike.Card) *Card {
	if c == 0 {
		return nil
	}
	return &Card{c, c.Rank().String(), c.Suit().String(), spoken(c)}
}
