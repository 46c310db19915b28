package klondike_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"time"

	"github.com/klondike/klondike"
)

// The heart of a game: a tap, a refusal, a hint, the score and undo.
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
	// Output:
	// No: 7D has nowhere to go
	// Hint: play the A♦ to its foundation, to turn up a card in column 6
	// Score: 15
	// After undo: 0
}

// A bot that imagines the hidden cards ten times, and makes the move after which the
// solver wins most often. It is short, but weaker than Advise: the solver assumes that
// every later move is made with the cards known.
func Example_writingABot() {
	rng := klondike.NewAlea("bot")
	choose := func(v klondike.View) (best klondike.Move) {
		most := -1
		for _, m := range v.AppendUseful(nil) {
			wins := 0
			for range 10 {
				imagined, err := v.Sample(rng).Apply(m)
				if err != nil {
					log.Fatal(err)
				}
				solution, err := klondike.Solve(context.Background(), imagined, klondike.Limits{Nodes: 1000})
				if err != nil {
					log.Fatal(err)
				}
				if solution.Verdict == klondike.Winnable {
					wins++
				}
			}
			if wins > most {
				best, most = m, wins
			}
		}
		return best
	}

	// Only the loop has the State. A bot may go round in circles, so the loop has a cap.
	s, err := klondike.ParseState("draw1 -/QS:KC/KHQH:KS/-/-/-/- QCKD - JCJSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	for turn := 0; turn < 200 && !s.Won() && !s.View().Stuck(); turn++ {
		s, err = s.Apply(choose(s.View()))
		if err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("won:", s.Won())
	// Output:
	// won: true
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
// client's request come in. The reply has no hidden card. The save has them all, so
// it goes back to the database, and never to the client.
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
