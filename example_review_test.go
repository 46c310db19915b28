package klondike_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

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
