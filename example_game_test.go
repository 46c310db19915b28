package klondike_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

func ExampleGame_Undo() {
	start, err := klondike.ParseState("draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
		log.Fatal(err)
	}
	g.AutoPlay()
	fmt.Println(g.Moves())

	g.Undo() // the automatic moves go back with the player's
	fmt.Println(g.Moves(), g.State() == start)
	g.Redo()
	fmt.Println(g.Moves())
	// Output:
	// [draw KC:1-f KS:2-f KD:w-f]
	// [] true
	// [draw KC:1-f KS:2-f KD:w-f]
}

func ExampleGame_Score() {
	start, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	fmt.Println("played:", g.AutoPlay())

	table := klondike.StandardScoring()
	fmt.Println("standard:", g.Score(table))
	fmt.Println("after a minute:", g.TimedScore(table, time.Minute))
	table.TurnUp = 50
	fmt.Println("house rules:", g.Score(table))
	fmt.Println("Vegas:", g.Score(klondike.VegasScoring()))
	// Output:
	// played: [AS:4-f AD:6-f]
	// standard: 30
	// after a minute: 18
	// house rules: 120
	// Vegas: -42
}

func ExampleGame_MarshalJSON() {
	start, err := klondike.ParseState("draw1 KC/KS/-/-/-/-/- KHKD - QCQSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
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

// One loop animates whatever changes a game. Run it after each Play, AutoPlay, Undo, Redo or Seek.
func ExampleGame_Spots() {
	start, err := klondike.ParseState("draw3 KC/KS:QS/-/-/-/-/- KHKD - QCJSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	shown := 0                  // how many moves the table shows
	var table [52]klondike.Spot // by ID
	for _, spot := range g.Spots(shown) {
		table[spot.ID] = spot
	}
	animate := func() {
		for shown != g.MoveCount() {
			shown += cmp.Compare(g.MoveCount(), shown) // one move on, or one back
			for _, spot := range g.Spots(shown) {
				if from := table[spot.ID].Pile; from != spot.Pile {
					fmt.Printf("card %d glides from %v to %v, and shows %v\n", spot.ID, from, spot.Pile, spot.Face)
				}
				table[spot.ID] = spot
			}
		}
	}

	if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
		log.Fatal(err)
	}
	animate()
	g.Undo()
	animate()
	g.Redo()
	g.AutoPlay()
	animate()
	// Output:
	// card 4 glides from stock to waste, and shows KD
	// card 3 glides from stock to waste, and shows KH
	// card 3 glides from waste to stock, and shows ??
	// card 4 glides from waste to stock, and shows ??
	// card 4 glides from stock to waste, and shows KD
	// card 3 glides from stock to waste, and shows KH
	// card 2 glides from column 2 to foundations, and shows QS
	// card 0 glides from column 1 to foundations, and shows KC
	// card 1 glides from column 2 to foundations, and shows KS
}

// A commentary on whatever changes a game. Call it after each Play, AutoPlay, Undo, Redo or Seek.
func ExampleGame_Record() {
	start, err := klondike.ParseState("draw3 KC/KS:QS/-/-/-/-/- KHKD - QCJSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	g, told := klondike.NewGame(start), 0
	comment := func() {
		for ; told < g.MoveCount(); told++ {
			r := g.Record(told)
			fmt.Printf("%d from %v to %v, for %+d\n", r.Cards, r.Move.From, r.Move.To, r.Points(klondike.StandardScoring()))
			if r.TurnedUp.IsValid() {
				fmt.Println("  turn up", r.TurnedUp)
			}
		}
		for ; told > g.MoveCount(); told-- {
			r := g.Record(told - 1)
			fmt.Printf("%d back from %v to %v\n", r.Cards, r.Move.To, r.Move.From)
		}
	}

	if err := g.Play(klondike.Move{From: klondike.Stock, To: klondike.Waste}); err != nil {
		log.Fatal(err)
	}
	g.AutoPlay()
	comment()
	g.Undo()
	comment()
	// Output:
	// 2 from stock to waste, for +0
	// 1 from column 2 to foundations, for +15
	//   turn up KS
	// 1 from column 1 to foundations, for +10
	// 1 from column 2 to foundations, for +10
	// 1 back from foundations to column 2
	// 1 back from foundations to column 1
	// 1 back from foundations to column 2
	// 2 back from waste to stock
}

// Which cards of the waste to spread out.
func ExampleGame_Fanned() {
	start, err := klondike.ParseState("draw3 -/-/-/-/-/-/- KCKSKHKD - QCQSQHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)
	for _, typed := range []string{"d", "w f", "d"} {
		m, err := g.View().Command(typed)
		if err != nil {
			log.Fatal(err)
		}
		if err := g.Play(m); err != nil {
			log.Fatal(err)
		}
		v := g.View()
		var fan []klondike.Card
		for i := v.Len(klondike.Waste) - g.Fanned(); i < v.Len(klondike.Waste); i++ {
			fan = append(fan, v.At(klondike.Waste, i))
		}
		fmt.Println("after", m, "the fan is", fan)
	}
	// Output:
	// after draw the fan is [KD KH KS]
	// after KS:w-f the fan is [KD KH]
	// after draw the fan is [KC]
}
