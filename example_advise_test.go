package klondike_test

import (
	"context"
	"fmt"
	"log"
	"slices"

	"github.com/klondike/klondike"
)

// A complete bot. The adviser gets only the view, and says when to stop.
func ExampleAdvise() {
	s, _ := klondike.Deal(klondike.Classic(), "2")
	for {
		advice, err := klondike.Advise(context.Background(), s.View(), klondike.Effort{})
		if err != nil {
			log.Fatal(err)
		}
		if len(advice.Moves) == 0 {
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

// The simplest hint: one move, with no reason.
func ExampleGame_Hint() {
	start, _ := klondike.Deal(klondike.Classic(), "42")
	g := klondike.NewGame(start)
	m, err := g.Hint(context.Background(), klondike.Effort{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("try", m)
	// Output:
	// try AS:4-f
}

// A bot can describe a game that is played elsewhere, and imagine its hidden cards.
func ExampleView_Sample() {
	v, err := klondike.ParseView("draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	s := v.Sample(klondike.NewAlea("imagine"))
	fmt.Println(s)
	fmt.Println(s.View() == v)
	// Output:
	// draw1 -/QS:KC/KHQH:KS/-/-/-/- QCKD - JCJSJHQD 0
	// true
}

// One step of a learning agent.
func ExampleAction() {
	s, _ := klondike.Deal(klondike.Classic(), "42")
	v := s.View()
	input, mask := v.AppendEncoding(nil), v.AppendMask(nil)
	fmt.Println(len(input), "inputs,", len(mask), "actions")

	// A real agent would choose among the legal actions by its input.
	action := klondike.Action(1 + slices.Index(mask[1:], true))
	m, err := v.Move(action)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("action", action, "is", m)
	// Output:
	// 691 inputs, 418 actions
	// action 10 is AS:4-f
}

// A hint for a person. Choice.String says it in English; the fields are there
// for other languages, and for lighting up cards.
func ExampleChoices() {
	s, _ := klondike.Deal(klondike.Classic(), "42")
	choices, err := klondike.Choices(context.Background(), s.View(), klondike.Effort{})
	if err != nil {
		log.Fatal(err)
	}
	best := choices[0]
	fmt.Println(best.Moves, best)
	if best.Purpose == klondike.PurposeTurnUp {
		fmt.Printf("Retournez une carte dans la colonne %d.\n", best.Pile)
	}
	fmt.Println("likely to win:", best.Chance > 0.5)
	// Output:
	// [AS:4-f] play the A♠ to its foundation, to turn up a card in column 4
	// Retournez une carte dans la colonne 4.
	// likely to win: true
}

// Following a game with real cards: each move is told what it has shown.
func ExampleOpeningView() {
	cards := func(texts ...string) (list []klondike.Card) {
		for _, text := range texts {
			c, _ := klondike.ParseCard(text)
			list = append(list, c)
		}
		return list
	}
	v, err := klondike.OpeningView(klondike.DrawThree(), cards("TH", "4D", "7D", "AS", "6H", "AD", "TS")...)
	if err != nil {
		log.Fatal(err)
	}
	ace, _ := v.Command("as f")
	v, err = v.Apply(ace, cards("KD")...)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("column 4 shows", v.Top(klondike.Column4))
	// Output:
	// column 4 shows KD
}

func ExampleView_Apply() {
	v, _ := klondike.ParseView("draw1 KC/KS/-/-/-/-/- ???? - QCQSQHQD 0")
	draw, _ := v.TapStock()

	_, err := v.Apply(draw) // it shows a card, which must be given
	fmt.Println(err)
	v, _ = v.Apply(draw, klondike.NewCard(klondike.King, klondike.Hearts))
	fmt.Println(v)
	// Output:
	// klondike: invalid cards for the move draw: the number of cards shown must be 1, not 0
	// draw1 KC/KS/-/-/-/-/- ?? KH QCQSQHQD 0
}

func ExampleView_AppendUseful() {
	s, _ := klondike.ParseState("draw1 KC/KSQH/-/-/-/-/- - KHKD QCQSJHQD 0")
	moves := make([]klondike.Move, 0, 64) // one slice serves a whole playout
	moves = s.View().AppendUseful(moves[:0])
	fmt.Println(len(s.Legal()), "legal moves, of which these matter:", moves)
	// Output:
	// 21 legal moves, of which these matter: [QH:2-f KC:1-f KD:w-f QH:2-1 KD:w-3 redeal]
}
