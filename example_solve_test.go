package klondike_test

import (
	"context"
	"fmt"
	"log"

	"github.com/klondike/klondike"
)

func ExampleSolve() {
	s, _ := klondike.Deal(klondike.DrawThree(), "42")
	solution, err := klondike.Solve(context.Background(), s, klondike.Limits{Nodes: 1_000_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Verdict)
	for _, m := range solution.Moves {
		s, err = s.Apply(m)
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("won:", s.Won())
	// Output:
	// winnable
	// won: true
}

func ExampleDealWinnable() {
	// The deal of seed "10" is lost, so the next candidate is tried.
	s, seed, err := klondike.DealWinnable(context.Background(), klondike.DrawThree(), "10")
	if err != nil {
		log.Fatal(err)
	}
	again, _ := klondike.Deal(klondike.DrawThree(), seed)
	fmt.Println(seed, again == s)
	// Output:
	// 10#1 true
}

func ExampleState_Stuck() {
	// The stock can be turned for ever, but drawing three only ever offers the
	// queen of clubs, and the red kings are locked away.
	s, err := klondike.ParseState("draw3-locked KC/-/-/-/-/-/- QCJCTC - 9CKSKHKD 1")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s.Stuck())
	fmt.Println(len(s.Legal()), "legal moves")
	// Output:
	// true
	// 7 legal moves
}

// Par for a deal. With a deadline or a node limit, there is a near-shortest win
// long before there is a proof.
func ExampleShortest() {
	s, _ := klondike.Deal(klondike.DrawThree(), "4")
	best, err := klondike.Shortest(context.Background(), s, klondike.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("par:", len(best.Moves), "proved:", best.Proved)
	// Output:
	// par: 137 proved: true
}

// The most that a lost game of Vegas could have paid.
func ExampleMostCards() {
	s, _ := klondike.Deal(klondike.Vegas(), "3")
	best, err := klondike.MostCards(context.Background(), s, klondike.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(s)
	for _, m := range best.Moves {
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(best.Verdict, "with", g.State().Len(klondike.Foundations), "cards at best, for", g.Score(klondike.VegasScoring()))
	// Output:
	// unwinnable with 28 cards at best, for 88
}

// "Take me back to where I could still win."
func ExampleGame_LastWinnable() {
	start, _ := klondike.ParseState("draw1-passes1-locked KC/-/-/-/-/-/- QCJC - TCKSKHKD 0")
	g := klondike.NewGame(start)
	for range 2 { // the second draw buries the jack under the queen
		if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
			log.Fatal(err)
		}
	}
	moves, verdict, err := g.LastWinnable(context.Background(), klondike.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	if verdict == klondike.Winnable && moves < g.MoveCount() {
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

func ExampleRate() {
	for _, seed := range []string{"1", "10"} {
		s, _ := klondike.Deal(klondike.DrawThree(), seed)
		level, err := klondike.Rate(context.Background(), s)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(seed, "is", level)
	}
	// Output:
	// 1 is easy
	// 10 is impossible
}

func ExampleDealRated() {
	ctx := context.Background()
	s, seed, err := klondike.DealRated(ctx, klondike.Classic(), "monday", klondike.Easy)
	if err != nil {
		log.Fatal(err)
	}
	// Keep the seed: it gives this deal for ever, whatever later releases rate it.
	again, _ := klondike.Deal(klondike.Classic(), seed)
	level, _ := klondike.Rate(ctx, again)
	fmt.Println(level, again == s)
	// Output:
	// easy true
}
