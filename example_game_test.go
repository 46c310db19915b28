package klondike_test

import (
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

func ExampleGame_Undo() {
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
	g := klondike.NewGame(start)

	m, _ := klondike.ParseMove("AS:4-f")
	if err := g.Play(m); err != nil {
		log.Fatal(err)
	}
	g.AutoPlay()
	fmt.Println(g.Moves())

	g.Undo() // the automatic move goes back with the player's
	fmt.Println(g.Moves(), g.State() == start)
	g.Redo()
	fmt.Println(g.Moves())
	// Output:
	// [AS:4-f AD:6-f]
	// [] true
	// [AS:4-f AD:6-f]
}

func ExampleGame_Score() {
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
	g := klondike.NewGame(start)
	g.AutoPlay() // two aces go up, and two cards are turned

	table := klondike.StandardScoring()
	fmt.Println("standard:", g.Score(table))
	fmt.Println("after a minute:", g.TimedScore(table, time.Minute))
	table.TurnUp = 50
	fmt.Println("house rules:", g.Score(table))
	fmt.Println("Vegas:", g.Score(klondike.VegasScoring()))
	// Output:
	// standard: 30
	// after a minute: 18
	// house rules: 120
	// Vegas: -42
}

func ExampleGame_MarshalJSON() {
	start, _ := klondike.ParseState("draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0")
	g := klondike.NewGame(start)
	if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
		log.Fatal(err)
	}
	saved, err := json.Marshal(g)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(string(saved))

	var loaded klondike.Game
	if err := json.Unmarshal(saved, &loaded); err != nil {
		log.Fatal(err)
	}
	fmt.Println(loaded.State() == g.State())
	// Output:
	// {"version":1,"start":"draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0","moves":["draw"],"redo":[]}
	// true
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
	s, _ := klondike.DealDeck(klondike.DrawThree(), deck)
	fmt.Println(s)

	digits, _ := deck.Text(klondike.DeckDigits)
	fmt.Println(digits)
	// Output:
	// draw3 TH/2H:4D/TCQD:7D/3C3HKD:AS/4S2SJCJD:6H/4CTD4H7S8H:AD/8D2D5SKH7H6D:TS 9S3D9CJH3S6CKSKCQC5HJS6SAH8C9D2C7CQH9H8S5CAC5DQS - - 0
	// 103023101031044041082042122033024102022072132111043054014112074133063083073012062104124052011051084093123071021092081013064114053121131134061034113091032094
}

// Game 11982 of PySolFC, written for another solver.
func ExampleParseDeck_numbered() {
	deck, err := klondike.ParseDeck("pysolfc:11982")
	if err != nil {
		log.Fatal(err)
	}
	text, _ := deck.Text(klondike.DeckPySol)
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
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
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

// One function animates whatever changes a game: Play, AutoPlay, Undo, Redo or Seek.
func ExampleGame_Record() {
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
	g, shown := klondike.NewGame(start), 0
	animate := func() {
		for ; shown < g.MoveCount(); shown++ {
			r := g.Record(shown)
			fmt.Printf("%d from %v to %v, for %+d\n", r.Cards, r.Move.From, r.Move.To, r.Points(klondike.StandardScoring()))
			if r.TurnedUp.IsValid() {
				fmt.Println("  turn up", r.TurnedUp)
			}
		}
		for ; shown > g.MoveCount(); shown-- {
			r := g.Record(shown - 1)
			fmt.Printf("%d back from %v to %v\n", r.Cards, r.Move.To, r.Move.From)
		}
	}

	if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
		log.Fatal(err)
	}
	g.AutoPlay()
	animate()
	g.Undo()
	animate()
	// Output:
	// 3 from stock to waste, for +0
	// 1 from column 4 to foundations, for +15
	//   turn up KD
	// 1 from column 6 to foundations, for +15
	//   turn up 8H
	// 1 back from foundations to column 6
	// 1 back from foundations to column 4
	// 3 back from waste to stock
}

// A slider over the history.
func ExampleGame_Seek() {
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
	g := klondike.NewGame(start)
	for range 3 {
		if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
			log.Fatal(err)
		}
		g.AutoPlay()
	}
	for _, moves := range []int{1, g.HistoryLen()} {
		if err := g.Seek(moves); err != nil {
			log.Fatal(err)
		}
		fmt.Printf("move %d of %d, %d by the player\n", g.MoveCount(), g.HistoryLen(), g.PlayerMoveCount())
	}
	// Output:
	// move 1 of 5, 1 by the player
	// move 5 of 5, 3 by the player
}

func ExampleGame_Fanned() {
	start, _ := klondike.Deal(klondike.DrawThree(), "42")
	g := klondike.NewGame(start)
	for _, typed := range []string{"d", "w f"} {
		m, _ := g.State().View().Command(typed)
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
		fmt.Println("after", m, "the waste fans", g.Fanned())
	}
	// Output:
	// after draw the waste fans 3
	// after AC:w-f the waste fans 2
}
