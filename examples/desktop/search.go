package main

import (
	"context"
	"crypto/rand"
	"fmt"
	"slices"
	"time"

	"github.com/klondike/klondike"
)

// search runs find off the frame loop, so find must not touch g. The function that it
// returns is run by tick, unless the position has changed or another search has begun.
func (g *game) search(patience time.Duration, find func(context.Context) (show func())) {
	g.stopSearch()
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	answer := make(chan func(), 1)
	g.answer = answer
	g.stopSearch = cancel
	go func() { answer <- find(ctx) }()
}

// dealAnew looks for a deal that can be won, and puts it on the table.
func (g *game) dealAnew(v klondike.Variant) {
	g.search(dealPatience, func(ctx context.Context) func() {
		start, _, err := klondike.DealWinnable(ctx, v, rand.Text())
		if err != nil {
			return func() { g.say("No deal that can be won was found in time. Try again.") }
		}
		return func() {
			g.switchTo(newDeal(start))
			g.say("A new deal: " + rulesName(v) + ".")
		}
	})
}

func (g *game) askForHint() {
	view := g.View()
	g.search(hintPatience, func(ctx context.Context) func() {
		choices, err := klondike.Choices(ctx, view, klondike.Effort{})
		if len(choices) == 0 { // a deadline alone still leaves the best choices so far
			return func() { g.say(fmt.Sprintf("There is no hint: %v.", err)) }
		}
		return func() { g.suggest(choices) }
	})
}

// suggest lights up the first of the adviser's choices that achieves anything.
func (g *game) suggest(choices []klondike.Choice) {
	const lost = "This game can no longer be won. Undo, or take a new deal."
	best := slices.IndexFunc(choices, func(c klondike.Choice) bool { return c.Purpose != klondike.PurposeIdle })
	if best < 0 {
		g.say(lost)
		return
	}
	g.catchUp()
	g.hint = choices[best].Moves
	if choices[best].Chance == 0 { // which is proved, and never an estimate
		g.say(fmt.Sprintf("%s For more points, %v.", lost, choices[best]))
	} else {
		g.say(fmt.Sprintf("Hint: %v.", choices[best]))
	}
}

// litMove returns the move that the hint asks for next, or the zero Move.
func (g *game) litMove() klondike.Move {
	if len(g.hint) == 0 {
		return klondike.Move{}
	}
	return g.hint[0]
}
