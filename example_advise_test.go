package klondike_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

// A complete bot. The adviser gets only the view, and says when to stop.
func ExampleAdvise() {
	s, err := klondike.Deal(klondike.Classic(), "2")
	if err != nil {
		log.Fatal(err)
	}
	for {
		// At the deadline Advise returns its best advice so far, which is fit to play.
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		advice, err := klondike.Advise(ctx, s.View(), klondike.Effort{})
		cancel()
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			log.Fatal(err)
		}
		if len(advice.Moves) == 0 { // the game is won or stuck
			break
		}
		for _, m := range advice.Moves {
			s, err = s.Apply(m)
			if err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println("won:", s.Won())
	// Output:
	// won: true
}

// A hint for a person. Choice.String says it in English. The fields are there
// for other languages, and for lighting up cards.
func ExampleChoices() {
	s, err := klondike.Deal(klondike.Classic(), "42")
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	choices, err := klondike.Choices(ctx, s.View(), klondike.Effort{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	if len(choices) == 0 {
		fmt.Println("the game is won or stuck")
		return
	}
	hint := choices[0]
	fmt.Println(hint.Moves, hint)
	if hint.Purpose == klondike.PurposeTurnUp {
		fmt.Printf("Retournez une carte dans la colonne %d.\n", hint.Pile)
	}
	fmt.Println("likely to win:", hint.Chance > 0.5)
	// Output:
	// [AS:4-f] play the A♠ to its foundation, to turn up a card in column 4
	// Retournez une carte dans la colonne 4.
	// likely to win: true
}

// Game.View remembers the cards that earlier tries have shown, so the adviser does better each time.
func ExampleGame_View() {
	start, err := klondike.Deal(klondike.Vegas(), "6")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	followAdvice := func() {
		for {
			advice, err := klondike.Advise(context.Background(), g.View(), klondike.Effort{})
			if err != nil {
				log.Fatal(err)
			}
			if len(advice.Moves) == 0 { // the game is won or stuck
				return
			}
			for _, m := range advice.Moves {
				if err := g.Play(m); err != nil {
					log.Fatal(err)
				}
			}
		}
	}

	for try := 1; ; try++ {
		known := g.View()
		followAdvice()
		if g.State().Won() {
			fmt.Println("won on try", try)
			return
		}
		g.Restart()
		if g.View() == known { // no new card was seen, so the next try would go the same way
			fmt.Println("gave up after try", try)
			return
		}
	}
	// Output:
	// won on try 2
}

// Someone who is stuck on a deal tells what they saw in an earlier try.
func ExampleView_Knowing() {
	v, err := klondike.ParseView("draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	queen := klondike.NewCard(klondike.Queen, klondike.Hearts)
	v, err = v.Knowing(klondike.Column3, 1, queen)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v)
	_, err = v.Knowing(klondike.Stock, 0, queen)
	fmt.Println(err)
	// Output:
	// draw1 -/??:KC/??QH:KS/-/-/-/- ???? - JCJSJHQD 0
	// klondike: QH cannot be at index 0 of the stock: it is at index 1 of column 3
}
