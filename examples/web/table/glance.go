package table

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/klondike/klondike"
)

// A Glance is what the page needs to list a game, count it, or compare it with
// another. So JavaScript never has to look inside a save.
type Glance struct {
	Variant klondike.Variant `json:"variant"`
	Rules   string           `json:"rules"` // the variant's name
	Start   klondike.State   `json:"start"` // tells one deal from another, whatever its link
	Whole   bool             `json:"whole"` // it began at the deal, and was not pasted in halfway

	Moves   int    `json:"moves"`   // automatic ones too, as par counts them
	Home    int    `json:"home"`    // cards on the foundations
	History int    `json:"history"` // moves, with those that can be redone
	Played  string `json:"line"`    // those moves; a game that goes on from this one begins with the same text
	EndsWon bool   `json:"endsWon"` // they win
}

// Peek glances at a save, and leaves the table as it is.
func Peek(save string) (Glance, error) {
	var g klondike.Game
	if err := json.Unmarshal([]byte(save), &g); err != nil {
		return Glance{}, refuse(err)
	}
	if !g.Start().IsValid() {
		return Glance{}, refuse(errors.New("it holds no game"))
	}
	return glanceAt(&g)
}

func glanceAt(g *klondike.Game) (Glance, error) {
	end := g.Clone()
	if err := end.Seek(g.HistoryLen()); err != nil {
		return Glance{}, err
	}
	v := g.Start().Variant()
	_, noDeck := g.Start().Deck()
	return Glance{
		Variant: v, Rules: rulesName(v), Start: g.Start(), Whole: noDeck == nil,
		Moves: g.MoveCount(), Home: g.State().Len(klondike.Foundations),
		History: g.HistoryLen(), Played: textOf(end.Moves()), EndsWon: end.State().Won(),
	}, nil
}

func textOf(moves []klondike.Move) string {
	var text []byte
	for _, m := range moves {
		text = fmt.Append(text, m, " ")
	}
	return string(text)
}
