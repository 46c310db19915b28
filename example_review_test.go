package klondike_test

import (
	"context"
	"fmt"
	"log"

	"github.com/klondike/klondike"
)

// Advice that remembers learns from each try, and wins without a peek.
func ExampleGame_View() {
	start, _ := klondike.Deal(klondike.Vegas(), "2")
	g := klondike.NewGame(start)
	for !g.State().Won() {
		advice, err := klondike.Advise(context.Background(), g.View(), klondike.Effort{})
		if err != nil {
			log.Fatal(err)
		}
		if len(advice.Moves) == 0 {
			g.Restart() // g.View keeps the cards that this try has shown
		}
		for _, m := range advice.Moves {
			if err := g.Play(m); err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println("won:", g.State().Won())
	// Output:
	// won: true
}

// What the player knew at a move stays as it was, whatever they see later.
func ExampleGame_ViewBefore() {
	start, _ := klondike.ParseState("draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0")
	g := klondike.NewGame(start)
	for _, typed := range []string{"kc f", "d", "undo", "ks f"} {
		if typed == "undo" {
			g.Undo()
		} else if m, err := g.View().Command(typed); err != nil || g.Play(m) != nil {
			log.Fatal("cannot play ", typed)
		}
	}
	fmt.Println(g.ViewBefore(0))
	fmt.Println(g.ViewBefore(1)) // the draw that was undone has shown the K♦
	// Output:
	// draw1 KC/KS/-/-/-/-/- ???? - QCQSQHQD 0
	// draw1 -/KS/-/-/-/-/- ??KD - KCQSQHQD 0
}

// Someone who is stuck on a deal tells what they saw in an earlier try.
func ExampleView_Knowing() {
	v, _ := klondike.ParseView("draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0")
	v, err := v.Knowing(klondike.Column3, 1, klondike.NewCard(klondike.Queen, klondike.Hearts))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(v)
	_, err = v.Knowing(klondike.Stock, 0, klondike.NewCard(klondike.Queen, klondike.Hearts))
	fmt.Println(err)
	// Output:
	// draw1 -/??:KC/??QH:KS/-/-/-/- ???? - JCJSJHQD 0
	// klondike: QH cannot be at index 0 of the stock: it is at index 1 of column 3
}

// Only the cards that are not known need to be asked for.
func ExampleView_Shows() {
	v, _ := klondike.ParseView("draw3 -/??:KC/??QH:KS/-/-/-/- ??KD - JCJSJHQD 0")
	for _, command := range []string{"kc 1", "ks 1", "d"} {
		m, _ := v.Command(command)
		fmt.Println(m, "shows", v.Shows(m))
	}
	// Output:
	// KC:2-1 shows 1
	// KS:3-1 shows 0
	// draw shows 1
}

// What a move would cost, before it is made.
func ExampleChanceAfter() {
	// In the last pass, a card that is drawn over may never be had again.
	v, _ := klondike.ParseView("draw1-passes2-locked KC/-/-/-/-/-/- QC JC TCKSKHKD 1")
	for _, command := range []string{"jc f", "d"} {
		m, _ := v.Command(command)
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

func ExampleGame_Mistakes() {
	start, _ := klondike.ParseState("draw1-passes2-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 1")
	g := klondike.NewGame(start)
	for range 2 {
		m, _ := g.View().TapStock()
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	mistakes, err := g.Mistakes(context.Background(), klondike.Effort{})
	if err != nil {
		log.Fatal(err)
	}
	for _, m := range mistakes {
		fmt.Println(m)
	}
	// Output:
	// Move 2, a draw, cut your chance from 100% to 0%. Better: play the J♣ to its foundation.
}

func ExampleParseDifficulty() {
	d, _ := klondike.ParseDifficulty("Hard")
	fmt.Println(d == klondike.Hard)
	_, err := klondike.ParseDifficulty("tricky")
	fmt.Println(err)
	// Output:
	// true
	// klondike: invalid difficulty "tricky": want easy, medium, hard, expert or impossible
}

// A review takes too long for a frame loop, so it gets a clone while play goes on.
func ExampleGame_Clone() {
	start, _ := klondike.Deal(klondike.Classic(), "42")
	g := klondike.NewGame(start)

	reviewed := make(chan []klondike.Mistake)
	go func(clone *klondike.Game) {
		mistakes, err := clone.Mistakes(context.Background(), klondike.Effort{})
		if err != nil {
			log.Fatal(err)
		}
		reviewed <- mistakes
	}(g.Clone())

	g.AutoPlay()
	fmt.Println(g.MoveCount(), "moves played, and", len(<-reviewed), "mistakes before them")
	// Output:
	// 2 moves played, and 0 mistakes before them
}
