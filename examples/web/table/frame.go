package table

import (
	"fmt"

	"github.com/klondike/klondike"
)

// A Frame is a picture of the table. It holds no card that the player has not seen.
type Frame struct {
	Piles  []Pile  `json:"piles"`
	Flight *Flight `json:"flight"` // how it came from the frame before, if by one move
}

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

	suit klondike.Suit
}

// A Card is the face of a card.
type Card struct {
	ID    klondike.Card `json:"id"`
	Rank  string        `json:"rank"`
	Suit  string        `json:"suit"`
	Label string        `json:"label"`
}

// A Flight takes some cards from one place to another.
type Flight struct {
	From     Place `json:"from"`
	To       Place `json:"to"`
	Cards    int   `json:"cards"`
	Reversed bool  `json:"reversed"` // they are turned over, between the stock and the waste
}

// A Place is where in a Frame the lowest of some cards lies.
type Place struct {
	Pile  int `json:"pile"`
	Index int `json:"index"`
}

// frames returns a frame for each move of g's history that leads from one count of
// moves to another, forwards or backwards, or just the last if that is none or too
// many. Face-down cards that memory knows are marked as seen.
func frames(g *klondike.Game, from, to int, memory klondike.View) ([]Frame, error) {
	const mostFrames = 200
	if max(to-from, from-to) > mostFrames {
		from = to
	}
	first, last := min(from, to), max(from, to)
	var stills [][]Pile // after each number of moves from first to last
	film := g.Clone()
	for moves := first; moves <= last; moves++ {
		if err := film.Seek(moves); err != nil {
			return nil, err
		}
		stills = append(stills, piles(film, memory))
	}
	if from == to {
		return []Frame{{Piles: stills[0]}}, nil
	}
	var all []Frame
	for at := from; at != to; {
		old, r := stills[at-first], g.Record(at)
		if at < to {
			at++
		} else {
			at--
			r = g.Record(at)
			r.Move.From, r.Move.To = r.Move.To, r.Move.From
		}
		m, next := r.Move, stills[at-first]
		all = append(all, Frame{next, &Flight{find(old, m.From, r), find(next, m.To, r), r.Cards, !m.Card.IsValid()}})
	}
	return all, nil
}

// find returns where the cards of a record lie in one of the piles.
func find(all []Pile, id klondike.Pile, r klondike.Record) (place Place) {
	for i, p := range all {
		if p.ID != id || id == klondike.Foundations && p.suit != r.Move.Card.Suit() {
			continue
		}
		place = Place{i, len(p.Cards) - r.Cards}
		// Only in a reserve are they not on top.
		for j, c := range p.Cards {
			if c != nil && c.ID == r.Move.Card {
				place.Index = j
			}
		}
	}
	return place
}

// piles returns the piles in reading order.
func piles(g *klondike.Game, memory klondike.View) (all []Pile) {
	s := g.State()
	v := s.View()
	pile := func(kind string, id klondike.Pile, spread int, label string) Pile {
		p := Pile{Kind: kind, ID: id, Label: label, Cards: make([]*Card, v.Len(id)), Spread: min(spread, v.Len(id))}
		p.Down = v.FaceDown(id)
		for i := range p.Cards {
			if seenIn, _ := memory.Find(s.At(id, i)); i >= p.Down || seenIn != 0 && id.IsColumn() {
				p.Cards[i] = face(s.At(id, i))
			}
		}
		return p
	}
	if v.Variant().Stock == klondike.WithStock {
		const widestFan = 3
		stock := pile("stock", klondike.Stock, 0, "stock, "+count(v.Len(klondike.Stock), "card"))
		stock.Note = stockNote(v)
		if passes := v.Variant().Passes; passes > 0 {
			stock.Label += fmt.Sprintf(", pass %d of %d", v.Redeals()+1, passes)
		}
		all = append(all, stock, pile("waste", klondike.Waste, min(max(g.Fanned(), 1), widestFan), "waste, "+count(v.Len(klondike.Waste), "card")))
	}
	for suit := klondike.Clubs; suit <= klondike.Diamonds; suit++ {
		p := Pile{Kind: "foundation", ID: klondike.Foundations, Suit: suit.String(), Cards: []*Card{}, suit: suit}
		for rank := klondike.Ace; rank <= v.FoundationTop(suit).Rank(); rank++ {
			p.Cards, p.Spread = append(p.Cards, face(klondike.NewCard(rank, suit))), 1
		}
		p.Label = fmt.Sprintf("foundation of %v, %s", suit, count(len(p.Cards), "card"))
		all = append(all, p)
	}
	if id := klondike.Reserve; v.Variant().Stock == klondike.WithReserve {
		p := pile("reserve", id, v.Len(id), "reserve, "+count(v.Len(id), "card"))
		p.Caption = "Reserve: play any card"
		all = append(all, p)
	}
	for id := klondike.Column1; id <= klondike.Column7; id++ {
		up := v.Len(id) - v.FaceDown(id)
		p := pile("column", id, up, fmt.Sprintf("%v, %d face down and %d face up", id, v.FaceDown(id), up))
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
	return &Card{c, c.Rank().String(), c.Suit().String(), spoken(c)}
}
