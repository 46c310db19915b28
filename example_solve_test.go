package klondike_test

import (
	"context"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

func ExampleSolve() {
	s, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	// With a limit on nodes in place of a deadline, the answer is the same on every machine.
	solution, err := klondike.Solve(context.Background(), s, klondike.Limits{Nodes: 1_000_000})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Verdict)
	if solution.Verdict != klondike.Winnable { // it is lost, or the limit was reached
		return
	}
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

// The most that a game of Vegas could have paid.
func ExampleMostCards() {
	s, err := klondike.Deal(klondike.Vegas(), "3")
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	best, err := klondike.MostCards(ctx, s, klondike.Limits{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	g := klondike.NewGame(s)
	for _, m := range best.Moves {
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Printf("%v: %d cards, for $%d\n", best.Verdict, g.State().Len(klondike.Foundations), g.Score(klondike.VegasScoring()))
	if !best.Proved {
		fmt.Println("the search was cut short, so more may be possible")
	}
	// Output:
	// unwinnable: 28 cards, for $88
}

func ExampleDealWinnable() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	s, seed, err := klondike.DealWinnable(ctx, klondike.DrawThree(), "10")
	if err != nil {
		fmt.Println("no deal yet:", err) // try again with another seed
		return
	}
	fmt.Println("the first that can be won has the seed", seed)
	fmt.Println(s.View())
	// Output:
	// the first that can be won has the seed 10#1
	// draw3 8H/??:2H/????:4S/??????:TC/????????:9S/??????????:7H/????????????:8S ???????????????????????????????????????????????? - - 0
}

func ExampleDealRated() {
	ctx, cancel := context.WithTimeout(context.Background(), 10*time.Second)
	defer cancel()
	s, seed, err := klondike.DealRated(ctx, klondike.Classic(), "monday", klondike.Easy)
	if err != nil {
		fmt.Println("no easy deal:", err) // time ran out, or the variant has hardly any
		return
	}
	// Keep the seed: Deal gives this deal for it for ever, whatever later releases rate it.
	fmt.Println("the first easy deal has the seed", seed)
	fmt.Println(s.View())
	// Output:
	// the first easy deal has the seed monday#1
	// draw1 KD/??:9D/????:QC/??????:4S/????????:8H/??????????:5H/????????????:QS ???????????????????????????????????????????????? - - 0
}
