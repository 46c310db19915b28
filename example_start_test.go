package klondike_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"log"
	"os"
	"slices"
	"strconv"
	"time"

	"github.com/klondike/klondike"
)

// The heart of a game: taps, refusals, a hint, the score, undo and drawing.
// The folder examples/desktop has a whole game to copy.
func Example_writingAGame() {
	start, err := klondike.Deal(klondike.DrawThree(), "42")
	if err != nil {
		log.Fatal(err)
	}
	g := klondike.NewGame(start)

	// The player taps the top cards of two columns.
	for _, column := range []klondike.Pile{klondike.Column3, klondike.Column4} {
		moves, err := g.View().Tap(g.View().Top(column))
		if err == nil {
			err = g.Play(moves[0]) // without an error there is always a move
		}
		var refusal *klondike.MoveError
		if errors.As(err, &refusal) {
			fmt.Println("No:", refusal.Why)
		} else if err != nil {
			log.Fatal(err)
		}
	}

	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	if len(choices) > 0 { // there are none once the game is won or stuck
		fmt.Println("Hint:", choices[0])
	}

	fmt.Println("Score:", g.Score(klondike.StandardScoring()))
	g.Undo()
	fmt.Println("After undo:", g.Score(klondike.StandardScoring()))

	// Draw the columns. A graphical game would put each card where its Pile and Index say.
	faces := map[klondike.Pile][]string{}
	for _, spot := range g.Spots(g.MoveCount()) {
		face := "##"
		if spot.Face.IsValid() {
			face = spot.Face.String()
		}
		faces[spot.Pile] = append(faces[spot.Pile], face)
	}
	for p := klondike.Column1; p <= klondike.Column7; p++ {
		fmt.Println(p, faces[p])
	}
	// Output:
	// No: the 7♦ has nowhere to go
	// Hint: play the A♦ to its foundation, to turn up a card in column 6
	// Score: 15
	// After undo: 0
	// column 1 [TH]
	// column 2 [## 4D]
	// column 3 [## ## 7D]
	// column 4 [## ## ## AS]
	// column 5 [## ## ## ## 6H]
	// column 6 [## ## ## ## ## AD]
	// column 7 [## ## ## ## ## ## TS]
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

// Can game 123 of Green Felt be won at draw 3, how hard is it, and in how few moves?
func Example_askingAboutADeal() {
	deck, err := klondike.ParseDeck("greenfelt:123")
	if err != nil {
		log.Fatal(err)
	}
	s, err := klondike.DealDeck(klondike.DrawThree(), deck)
	if err != nil {
		log.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(context.Background(), 30*time.Second) // a rare deal is very hard
	defer cancel()

	level, err := klondike.Rate(ctx, s)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		fmt.Println("too hard to tell in the time")
		return
	case err != nil:
		log.Fatal(err)
	case level == klondike.Impossible:
		fmt.Println("cannot be won")
		return
	}
	fmt.Println("can be won, and is", level)

	par, err := klondike.Shortest(ctx, s, klondike.Limits{})
	if err != nil && !errors.Is(err, context.DeadlineExceeded) {
		log.Fatal(err)
	}
	switch {
	case par.Verdict != klondike.Winnable:
		fmt.Println("no time was left to count the moves")
	case par.Proved:
		fmt.Println("the shortest win takes", len(par.Moves), "moves")
	default:
		fmt.Println("the shortest win found so far takes", len(par.Moves), "moves")
	}
	// Output:
	// can be won, and is hard
	// the shortest win takes 92 moves
}

// A server that holds each game as a save in its database. The reply has the table as plain
// JSON, with no face for a card that lies face down. The save has every card, so it never goes to the client.
//
// A save does not show moves that were undone, so a save that a client sends in may be the
// last of many tries. Only a game that the server holds, move by move, can be ranked.
func Example_server() {
	type reply struct {
		Spots   []klondike.Spot `json:"spots"`
		Refusal string          `json:"refusal,omitempty"`
		Hint    string          `json:"hint,omitempty"`
	}
	serve := func(ctx context.Context, save []byte, request string) (r reply, newSave []byte, err error) {
		var g klondike.Game
		if err := json.Unmarshal(save, &g); err != nil {
			return reply{}, nil, err
		}
		if request == "hint" {
			ctx, cancel := context.WithTimeout(ctx, time.Second)
			defer cancel()
			// At the deadline Choices returns the best so far, which is still a good hint.
			choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
			if err != nil && !errors.Is(err, context.DeadlineExceeded) {
				return reply{}, nil, err
			}
			if len(choices) > 0 { // there are none once the game is won or stuck
				r.Hint = choices[0].String()
			}
		} else if m, err := klondike.ParseMove(request); err != nil {
			r.Refusal = "that is not a move"
		} else if err := g.Play(m); err != nil {
			var refusal *klondike.MoveError
			if !errors.As(err, &refusal) {
				return reply{}, nil, err
			}
			r.Refusal = refusal.Why // which discloses no hidden card
		}
		r.Spots = g.Spots(g.MoveCount())
		newSave, err = json.Marshal(&g)
		return r, newSave, err
	}

	// A real game starts from Deal, with a seed that cannot be guessed, such as crypto/rand.Text().
	start, err := klondike.ParseState("draw1 -/QS:KC/KHQH:KS/-/-/-/- QCKD - JCJSJHQD 0")
	if err != nil {
		log.Fatal(err)
	}
	save, err := json.Marshal(klondike.NewGame(start))
	if err != nil {
		log.Fatal(err)
	}
	for _, request := range []string{"KC:2-f", "KC:2-1", "hint"} {
		r, newSave, err := serve(context.Background(), save, request)
		if err != nil {
			log.Fatal(err)
		}
		save = newSave
		r.Spots = r.Spots[:2] // of 52, to keep the output short
		if err := json.NewEncoder(os.Stdout).Encode(r); err != nil {
			log.Fatal(err)
		}
	}
	// Output:
	// {"spots":[{"ID":0,"Pile":2,"Index":0},{"ID":1,"Face":"KC","Pile":2,"Index":1,"Lifts":1}],"refusal":"the K♣ cannot go to its foundation before the Q♣"}
	// {"spots":[{"ID":1,"Face":"KC","Pile":1,"Index":0,"Lifts":1},{"ID":0,"Face":"QS","Pile":2,"Index":0,"Lifts":1}]}
	// {"spots":[{"ID":1,"Face":"KC","Pile":1,"Index":0,"Lifts":1},{"ID":0,"Face":"QS","Pile":2,"Index":0,"Lifts":1}],"hint":"play the Q♠ to its foundation"}
}
