package klondike_test

import (
	"fmt"
	"log"

	"github.com/klondike/klondike"
)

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
