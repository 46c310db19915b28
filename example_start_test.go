package klondike_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"slices"
	"strconv"
	"time"

	"github.com/klondike/klondike"
)

// The heart of a game: a tap, a refusal, a hint, the score, undo and drawing.
func Example_writingAGame() {
	start, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)

	tap := func(c klondike.Card) {
		moves, err := g.View().Tap(c)
		if err == nil {
			err = g.Play(moves[0])
		}
		var refusal *klondike.MoveError
		if errors.As(err, &refusal) {
			fmt.Println("No:", refusal.Why)
		} else if err != nil {
			log.Fatal(err)
		}
	}
	tap(klondike.NewCard(klondike.Ace, klondike.Spades))
	tap(klondike.NewCard(7, klondike.Diamonds))

	choices, err := klondike.Choices(context.Background(), g.View(), klondike.Effort{})
	if err != nil {
		log.Fatal(err)
	}
	if len(choices) > 0 { // there are none once the game is won or stuck
		fmt.Println("Hint:", choices[0])
	}
	fmt.Println("Score:", g.Score(klondike.StandardScoring()))
	g.Undo()
	fmt.Println("After undo:", g.Score(klondike.StandardScoring()))

	// The view remembers the card that the ace uncovered, but it lies face down again.
	v, column := g.View(), []string{}
	for i := range v.Len(klondike.Column4) {
		if i < v.FaceDown(klondike.Column4) {
			column = append(column, "##")
		} else {
			column = append(column, v.At(klondike.Column4, i).String())
		}
	}
	fmt.Println("Column 4:", column)
	// Output:
	// No: 7D has nowhere to go
	// Hint: play the A♦ to its foundation, to turn up a card in column 6
	// Score: 15
	// After undo: 0
	// Column 4: [## ## ## AS]
}

// A bot that turns up cards first, the deepest before the others, and draws last. Lines
// always get somewhere, so its loop needs no cap. examples/bot has stronger bots to copy.
func Example_writingABot() {
	// The bot gets only the view, so it cannot cheat.
	choose := func(v klondike.View, lines []klondike.Line) klondike.Line {
		worth := func(l klondike.Line) int {
			if from := l.Last().From; from.IsColumn() {
				return 1 + v.FaceDown(from)
			}
			return 0
		}
		// A draw is listed last, and of equals MaxFunc takes the first.
		return slices.MaxFunc(lines, func(a, b klondike.Line) int { return worth(a) - worth(b) })
	}

	won := 0
	for seed := range 1000 {
		s, err := klondike.Deal(klondike.Classic(), strconv.Itoa(seed))
		if err != nil {
			log.Fatal(err)
		}
		for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
			s, err = s.ApplyLine(choose(s.View(), lines))
			if err != nil {
				log.Fatal(err)
			}
		}
		if s.Won() {
			won++
		}
	}
	fmt.Println("won", won, "of 1000")
	// Output:
	// won 569 of 1000
}

// Can game 123 of Green Felt be won at draw 3, in how few moves, and how hard is it?
func Example_askingAboutADeal() {
	deck, err := klondike.ParseDeck("greenfelt:123")
	if err != nil {
		log.Fatal(err)
	}
	s, err := klondike.DealDeck(klondike.DrawThree(), deck)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Minute) // a rare deal is very hard
	defer cancel()

	solution, err := klondike.Solve(ctx, s, klondike.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	par, err := klondike.Shortest(ctx, s, klondike.Limits{})
	if err != nil {
		log.Fatal(err)
	}
	level, err := klondike.Rate(ctx, s)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%v in %d moves, and %v\n", solution.Verdict, len(par.Moves), level)
	// Output:
	// winnable in 92 moves, and hard
}

// A server that keeps nothing between requests. A save from its database and the
// client's request come in. The reply has only cards that the player has seen. The save
// has them all, so it goes back to the database, and never to the client.
func Example_server() {
	type reply struct {
		View    klondike.View `json:"view"`
		Refusal string        `json:"refusal,omitempty"`
		Hint    string        `json:"hint,omitempty"`
	}
	serve := func(ctx context.Context, save []byte, request string) (r reply, newSave []byte, err error) {
		var g klondike.Game
		if err := json.Unmarshal(save, &g); err != nil {
			return reply{}, nil, err
		}
		if request == "hint" {
			choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
			if err != nil {
				return reply{}, nil, err
			}
			if len(choices) > 0 {
				r.Hint = choices[0].String()
			}
		} else if m, err := klondike.ParseMove(request); err != nil {
			r.Refusal = "that is not a move"
		} else if err := g.Play(m); err != nil {
			var refusal *klondike.MoveError
			if !errors.As(err, &refusal) {
				return reply{}, nil, err
			}
			r.Refusal = refusal.Why // which depends on the view alone
		}
		r.View = g.View()
		newSave, err = json.Marshal(&g)
		return r, newSave, err
	}

	// A real game starts from Deal, with a seed that cannot be guessed, such as crypto/rand.Text().
	save := []byte(`{"version":1,"start":"draw1 -/QS:KC/KHQH:KS/-/-/-/- QCKD - JCJSJHQD 0","moves":[],"redo":[]}`)
	for _, request := range []string{"KC:2-f", "KC:2-1", "hint"} {
		r, newSave, err := serve(context.Background(), save, request)
		if err != nil {
			log.Fatal(err)
		}
		save = newSave
		body, err := json.Marshal(r)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(string(body))
	}
	// Output:
	// {"view":"draw1 -/??:KC/????:KS/-/-/-/- ???? - JCJSJHQD 0","refusal":"KC cannot go to its foundation before QC"}
	// {"view":"draw1 KC/QS/????:KS/-/-/-/- ???? - JCJSJHQD 0"}
	// {"view":"draw1 KC/QS/????:KS/-/-/-/- ???? - JCJSJHQD 0","hint":"play the Q♠ to its foundation"}
}
