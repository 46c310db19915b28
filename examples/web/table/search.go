package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

// A Topic is a kind of question that may take a while to answer.
type Topic string

// The topics. Deal reads a Question's Variant, Source and Text, and the others its Save.
const (
	Advice Topic = "advice"
	Review Topic = "review"
	Par    Topic = "par"
	Level  Topic = "level"
	Deal   Topic = "deal"
)

// A Source is where a new deal comes from: a Difficulty's name, or one of these.
type Source string

// The other sources.
const (
	Winnable Source = "winnable" // the first from the seed Text that can be won
	Random   Source = "random"   // the seed Text, with no word on whether it can be won
	Seed     Source = "seed"
	Paste    Source = "paste"
)

// A Question is for the worker.
type Question struct {
	Topic   Topic
	Save    string
	Told    []Loss // for Advice: what the page has said of this deal
	Variant klondike.Variant
	Source  Source
	Text    string
}

// An Answer is something to tell the player, and what they might do about it.
type Answer struct {
	Text string `json:"text"`

	Hint    *Hint    `json:"hint"`
	Lost    bool     `json:"lost"`             // whatever is hidden; Text then says so
	Losses  []Loss   `json:"losses,omitempty"` // that the answer speaks of
	Lessons []Lesson `json:"lessons"`
	Chart   []Point  `json:"chart"` // one for each position of the game
	Link    Link     `json:"link"`  // a new deal
}

// limits are kind to a phone's memory.
var limits = klondike.Limits{Memory: 96 << 20}

// Search answers a question, within a time that a player would wait for it.
// static/engine.js gives up on the worker a little after the longest of these.
func Search(q Question) (Answer, error) {
	patience := map[Topic]time.Duration{Advice: 8 * time.Second, Review: 12 * time.Second, Par: 3 * time.Second, Level: 3 * time.Second, Deal: time.Minute}
	ctx, cancel := context.WithTimeout(context.Background(), patience[q.Topic])
	defer cancel()
	if q.Topic == Deal {
		link, err := deal(ctx, q.Variant, q.Source, q.Text)
		return Answer{Link: link}, err
	}
	adviseAsTold := func(ctx context.Context, g *klondike.Game) (Answer, error) { return advise(ctx, g, q.Told) }
	answer, ok := map[Topic]func(context.Context, *klondike.Game) (Answer, error){Advice: adviseAsTold, Review: lookBack, Par: par, Level: level}[q.Topic]
	if !ok {
		return Answer{}, fmt.Errorf("there is no topic %q", q.Topic)
	}
	var g klondike.Game
	if err := json.Unmarshal([]byte(q.Save), &g); err != nil {
		return Answer{}, err
	}
	a, err := answer(ctx, &g)
	return a, review.UnlessLate(err) // each search then gives the best that it has, and the answer says so
}

func par(ctx context.Context, g *klondike.Game) (Answer, error) {
	best, err := klondike.Shortest(ctx, g.Start(), limits)
	switch {
	case best.Verdict != klondike.Winnable:
		return Answer{Text: "Par is too hard to work out for this deal."}, err
	case best.Proved:
		return Answer{Text: fmt.Sprintf("Par is %d: no win is shorter.", len(best.Moves))}, err
	}
	return Answer{Text: fmt.Sprintf("Par is %d: the shortest win that is known.", min(len(best.Moves), g.MoveCount()))}, err
}

func level(ctx context.Context, g *klondike.Game) (Answer, error) {
	d, err := klondike.Rate(ctx, g.Start())
	if err != nil {
		return Answer{}, err
	}
	a := Answer{Text: capital(d.String())}
	if d == klondike.Impossible {
		a.Losses = []Loss{{Text: "This deal cannot be won."}}
	}
	return a, nil
}

func deal(ctx context.Context, v klondike.Variant, source Source, text string) (Link, error) {
	switch source {
	case Seed:
		return seedLink(v, strings.TrimSpace(text)), nil
	case Random:
		return seedLink(v, text) + unrated, nil
	case Paste:
		link, err := pasteLink(v, text)
		return link, refuse(err)
	case Winnable:
		_, seed, err := klondike.DealWinnable(ctx, v, text)
		return seedLink(v, seed), refuseIfLate(err)
	}
	d, err := klondike.ParseDifficulty(string(source))
	if err != nil {
		return "", err
	}
	_, seed, err := klondike.DealRated(ctx, v, text, d)
	return seedLink(v, seed), refuseIfLate(err)
}

// refuseIfLate makes a Refusal of a search for a deal that ran out of time. Any other error stays a fault.
func refuseIfLate(err error) error {
	if errors.Is(err, context.DeadlineExceeded) {
		return refuse(errors.New("no such deal was found in a minute; try again, or choose another kind"))
	}
	return err
}
