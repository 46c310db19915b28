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

// What each move would cost, before it is made.
func ExampleChanceAfter() {
	// In the last pass, a card that is drawn over may never be had again.
	v, err := klondike.ParseView("draw1-passes2-locked KC/-/-/-/-/-/- QC JC TCKSKHKD 1")
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range v.AppendUseful(nil) {
		chance, err := klondike.ChanceAfter(context.Background(), v, m, klondike.Effort{})
		if err != nil {
			log.Fatal(err)
		}
		fmt.Printf("%v: %.0f%%\n", m, 100*chance)
	}
	// Output:
	// JC:w-f: 100%
	// draw: 0%
}

// A review takes too long for a frame loop, so a goroutine reviews a clone while play goes on.
func ExampleGame_Mistakes() {
	start, err := klondike.ParseState("draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	for range 2 { // the second draw buries the jack under the queen
		if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
			log.Fatal(err)
		}
	}

	reviewed := make(chan []klondike.Mistake, 1)
	go func(clone *klondike.Game) {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
		defer cancel()
		mistakes, err := clone.Mistakes(ctx, klondike.Effort{})
		if err != nil {
			fmt.Println("the review is not complete:", err)
		}
		reviewed <- mistakes
	}(g.Clone())
	g.Undo() // this does not disturb the review

	for _, m := range <-reviewed {
		fmt.Println(m)
	}
	// Output:
	// Move 2, a draw, cut your chance from 100% to 0%. Better: play the J♣ to its foundation.
}

// What the player knew at a move stays as it was, whatever they see later.
func ExampleGame_ViewBefore() {
	start, err := klondike.ParseState("draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	play := func(typed string) {
		m, err := g.View().Command(typed)
		if err != nil {
			log.Fatal(err)
		}
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	play("kc f")
	play("d")
	g.Undo()
	play("ks f")
	fmt.Println(g.ViewBefore(0))
	fmt.Println(g.ViewBefore(1)) // the draw that was undone has shown the K♦
	// Output:
	// draw1 KC/KS/-/-/-/-/- ???? - QCQSQHQD 0
	// draw1 -/KS/-/-/-/-/- ??KD - KCQSQHQD 0
}

// "Take me back to where I could still win."
func ExampleGame_LastWinnable() {
	start, err := klondike.ParseState("draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	for range 2 { // the second draw buries the jack under the queen
		if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
			log.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	moves, verdict, err := g.LastWinnable(ctx, klondike.Limits{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	switch {
	case verdict == klondike.Unknown:
		fmt.Println("too hard to tell")
	case verdict == klondike.Unwinnable:
		fmt.Println("this deal never could be won")
	case moves == g.MoveCount():
		fmt.Println("no move has lost the game")
	default:
		fmt.Printf("move %d, %v, lost the game\n", moves+1, g.Record(moves).Move)
		if err := g.Seek(moves); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(g.State())
	// Output:
	// move 2, draw, lost the game
	// draw1-passes1-locked KC/-/-/-/-/-/- QC JC TCKSKHKD 0
}
