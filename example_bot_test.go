package klondike_test

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"slices"

	"github.com/klondike/klondike"
)

// A learning agent plays a whole game. Its actions are the last moves of the lines,
// so it makes its own mask, and cannot go round in circles.
func ExampleAction() {
	// This stands in for a network, which would rate each allowed action from the input.
	rng := rand.New(klondike.NewAlea("agent"))
	agent := func(input []float32, mask [klondike.NumActions]bool) (best klondike.Action) {
		bestRating := -1.0
		for a, allowed := range mask {
			if rating := rng.Float64(); allowed && rating > bestRating {
				best, bestRating = klondike.Action(a), rating
			}
		}
		return best
	}

	s, err := klondike.Deal(klondike.Classic(), "42")
	if err != nil {
		log.Fatal(err)
	}
	var input []float32
	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
		var mask [klondike.NumActions]bool
		var lineOf [klondike.NumActions]klondike.Line
		for _, l := range lines {
			// Two lines may share an action. The first rearranges fewer cards.
			if a, ok := l.Last().Action(); ok && !mask[a] {
				mask[a], lineOf[a] = true, l
			}
		}
		input = s.View().AppendEncoding(input[:0])
		s, err = s.ApplyLine(lineOf[agent(input, mask)])
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("reward:", s.Len(klondike.Foundations))
	// Output:
	// reward: 52
}

// A bot that imagines the hidden cards, and plays the line that the solver finds lost least often.
func ExampleDecide() {
	const samples = 4
	rng := klondike.NewAlea("imagine")
	choose := func(v klondike.View, lines []klondike.Line) klondike.Line {
		losses := make([]int, len(lines))
		for range samples {
			sample := v.Sample(rng)
			for i, l := range lines {
				next, err := sample.ApplyLine(l)
				if err != nil {
					log.Fatal(err)
				}
				verdict, err := klondike.Decide(context.Background(), next, klondike.Limits{Nodes: 1000})
				if err != nil {
					log.Fatal(err)
				}
				// The limit leaves many verdicts Unknown, and most of those positions
				// can be won. So count the proved losses, and not the proved wins.
				if verdict == klondike.Unwinnable {
					losses[i]++
				}
			}
		}
		return lines[slices.Index(losses, slices.Min(losses))]
	}

	s, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
		s, err = s.ApplyLine(choose(s.View(), lines))
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println(s.Len(klondike.Foundations), "cards on the foundations")
	// Output:
	// 52 cards on the foundations
}

// A data set to train on: every line of a game, labelled with the adviser's chance of a win.
func ExampleView_Prepare() {
	type record struct {
		View   klondike.View
		Line   klondike.Line
		Chance float64
	}
	var records []record

	s, err := klondike.Deal(klondike.Classic(), "42")
	if err != nil {
		log.Fatal(err)
	}
	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
		v, best := s.View(), record{}
		for _, l := range lines {
			before, err := v.Prepare(l)
			if err != nil {
				log.Fatal(err)
			}
			chance, err := klondike.ChanceAfter(context.Background(), before, l.Last(), klondike.Effort{})
			if err != nil {
				log.Fatal(err)
			}
			r := record{v, l, chance}
			records = append(records, r)
			if chance >= best.Chance { // of equals take the draw, which is listed last
				best = r
			}
		}
		s, err = s.ApplyLine(best.Line)
		if err != nil {
			log.Fatal(err)
		}
	}

	fmt.Println(len(records), "records; won:", s.Won())
	for _, r := range records[:min(len(records), 1)] {
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// 309 records; won: true
	// {"View":"draw1 TH/??:4D/????:7D/??????:AS/????????:6H/??????????:AD/????????????:TS ???????????????????????????????????????????????? - - 0","Line":"AS:4-f","Chance":0.82}
}

// The adviser's way of playing as a choice of lines, for an agent to imitate.
func ExampleAdvise_lines() {
	advised := func(v klondike.View, lines []klondike.Line) klondike.Line {
		advice, err := klondike.Advise(context.Background(), v, klondike.Effort{})
		if err != nil {
			log.Fatal(err)
		}
		// Find the first move that takes the same card the same way as a line does.
		for _, m := range advice.Moves {
			for _, l := range lines {
				if l.Last().Card == m.Card && l.Last().To.IsColumn() == m.To.IsColumn() {
					return l
				}
			}
		}
		return lines[0] // now and then no line matches
	}

	s, err := klondike.Deal(klondike.Classic(), "2")
	if err != nil {
		log.Fatal(err)
	}
	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
		s, err = s.ApplyLine(advised(s.View(), lines))
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("won:", s.Won())
	// Output:
	// won: true
}

// A line may need other moves before its last. View.Moves lists them all, for a Game or a screen.
func ExampleView_Moves() {
	s, err := klondike.ParseState("draw3 KSQH/KC:TD/KDQSJD/-/-/-/- 7D8D9D KH5DQD6D QCJSJH4D 1")
	if err != nil {
		log.Fatal(err)
	}
	v := s.View()
	for _, l := range v.AppendLines(nil) {
		moves, err := v.Moves(l)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(l, "is", moves)
	}
	// Output:
	// TD:2-1 after moving JS is [JS:f-1 TD:2-1]
	// QD:w-1 after moving QH is [draw redeal draw QH:1-f QD:w-1]
	// 8D:w-2 after moving 9S TS JS is [draw redeal draw draw JS:f-1 TS:f-3 9S:f-2 8D:w-2]
}

// A bot plays a game that runs elsewhere, and is told each card as it is shown.
func ExampleOpeningView() {
	// This stands for the other program. The bot learns cards only from opening and play.
	table, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	var opening []klondike.Card
	for p := klondike.Column1; p <= klondike.Reserve; p++ {
		for i := table.FaceDown(p); i < table.Len(p); i++ {
			opening = append(opening, table.At(p, i))
		}
	}
	play := func(m klondike.Move) (shown []klondike.Card) {
		for n := range table.View().Shows(m) {
			shown = append(shown, table.At(m.From, table.FaceDown(m.From)-1-n))
		}
		table, err = table.Apply(m)
		if err != nil {
			log.Fatal(err)
		}
		return shown
	}

	v, err := klondike.OpeningView(table.Variant(), opening...)
	if err != nil {
		log.Fatal(err)
	}
	for lines := v.AppendLines(nil); len(lines) > 0; lines = v.AppendLines(lines[:0]) {
		moves, err := v.Moves(lines[0]) // a real bot would choose
		if err != nil {
			log.Fatal(err)
		}
		for _, m := range moves {
			v, err = v.Apply(m, play(m)...)
			if err != nil {
				log.Fatal(err)
			}
		}
	}
	fmt.Println("in step with the table:", v == table.View())
	// Output:
	// in step with the table: true
}

// Useful moves can still go round in circles, as the redeal does here. For playouts, use lines.
func ExampleView_AppendUseful() {
	v, err := klondike.ParseView("draw1 KC/KSQH/-/-/-/-/- - KHKD QCQSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(v.Legal()), "legal moves, of which these matter:", v.AppendUseful(nil))
	// Output:
	// 21 legal moves, of which these matter: [QH:2-f KC:1-f KD:w-f QH:2-1 KD:w-3 redeal]
}
