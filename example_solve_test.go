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

func ExampleParseDeck() {
	deck, err := klondike.ParseDeck(`Can this one be won?
		Talon: QS 5D AC 5C 8S 9H QH 7C 2C 9D 8C AH 6S JS 5H QC KC KS 6C 3S JH 9C 3D 9S
		10H
		<2H> 4D
		<10C> <QD> 7D
		<3C> <3H> <KD> AS
		<4S> <2S> <JC> <JD> 6H
		<4C> <10D> <4H> <7S> <8H> AD
		<8D> <2D> <5S> <KH> <7H> <6D> 10S`)
	if err != nil {
		log.Fatal(err)
	}
	s, err := klondike.DealDeck(klondike.DrawThree(), deck)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s)
	// Output:
	// draw3 TH/2H:4D/TCQD:7D/3C3HKD:AS/4S2SJCJD:6H/4CTD4H7S8H:AD/8D2D5SKH7H6D:TS 9S3D9CJH3S6CKSKCQC5HJS6SAH8C9D2C7CQH9H8S5CAC5DQS - - 0
}

// Game 11982 of PySolFC, written for another solver.
func ExampleParseDeck_numbered() {
	deck, err := klondike.ParseDeck("pysolfc:11982")
	if err != nil {
		log.Fatal(err)
	}
	text, err := deck.Text(klondike.DeckPySol)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(text)
	// Output:
	// Talon: 9D TD KH 7C 6C 2C TH QH 6D TC 4S 7S JD 7D 8H 9C 2H QD 4C 5H KC 8D 2S 3S
	// 8C
	// <6S> 5C
	// <2D> <QS> 5D
	// <AC> <3H> <AD> JC
	// <4H> <3D> <7H> <6H> 3C
	// <AS> <JS> <8S> <KD> <4D> 9S
	// <AH> <TS> <QC> <KS> <5S> <9H> JH
}

// A half-played game, as another program prints it.
func ExampleImportState() {
	s, err := klondike.ImportState(klondike.Classic(), `
		Foundations: H-J C-Q D-J S-Q
		Talon: KD QH
		: KC
		: <KS> QD
		: KH
		:
		:
		:
		:`)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(s)
	// Output:
	// draw1 KC/KS:QD/KH/-/-/-/- QHKD - QCQSJHJD 0
}

// Exporting the deal of a game, however far it has been played.
func ExampleState_Deck() {
	start, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	g.AutoPlay()

	deck, err := g.Start().Deck()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(deck)
	// Output:
	// QS 5D AC 5C 8S 9H QH 7C 2C 9D 8C AH 6S JS 5H QC KC KS 6C 3S JH 9C 3D 9S TS 6D 7H KH 5S 2D 8D AD 8H 7S 4H TD 4C 6H JD JC 2S 4S AS KD 3H 3C 7D QD TC 4D 2H TH
}
