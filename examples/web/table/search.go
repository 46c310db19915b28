package table

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/klondike/klondike"
)

// A Topic is a kind of question that may take a while to answer.
type Topic string

// The topics, with the fields of a Question that each reads.
const (
	Hint   Topic = "hint"   // View
	Review Topic = "review" // Save
	Par    Topic = "par"    // Save
	Deal   Topic = "deal"   // Variant, Source and Text
)

// A Source is where a new deal comes from: a Difficulty's name, or one of these.
type Source string

// The other sources.
const (
	Winnable Source = "winnable" // the first from the seed Text that can be won
	Seed     Source = "seed"
	Paste    Source = "paste"
)

// A Question is for the worker.
type Question struct {
	Topic   Topic
	View    klondike.View
	Save    string
	Variant klondike.Variant
	Source  Source
	Text    string
}

// An Answer is something to tell the player, and what they might do about it.
type Answer struct {
	Text string `json:"text"`

	Move klondike.Move `json:"move"` // a hint, whose card and target are:
	Card klondike.Card `json:"card"`
	To   klondike.Pile `json:"to"`
	Seek *int          `json:"seek"` // the way back
	Link Link          `json:"link"` // a new deal
}

// limits are kind to a phone's memory.
var limits = klondike.Limits{Memory: 96 << 20}

// Search answers a question, within a time that a player would wait for it.
func Search(q Question) (Answer, error) {
	patience := map[Topic]time.Duration{Hint: 2 * time.Second, Review: 8 * time.Second, Par: 3 * time.Second, Deal: 30 * time.Second}
	ctx, cancel := context.WithTimeout(context.Background(), patience[q.Topic])
	defer cancel()
	switch q.Topic {
	case Hint:
		return hint(ctx, q.View)
	case Deal:
		link, err := deal(ctx, q.Variant, q.Source, q.Text)
		return Answer{Link: link}, err
	case Review, Par:
		var g klondike.Game
		if err := json.Unmarshal([]byte(q.Save), &g); err != nil {
			return Answer{}, err
		}
		if q.Topic == Par {
			return par(ctx, g.Start())
		}
		return review(ctx, &g)
	}
	return Answer{}, fmt.Errorf("there is no topic %q", q.Topic)
}

func hint(ctx context.Context, v klondike.View) (Answer, error) {
	// At the deadline there is an error, and the best choices so far will do.
	choices, err := klondike.Choices(ctx, v, klondike.Effort{})
	if len(choices) == 0 {
		return Answer{Text: "There is no useful move left."}, err
	}
	best := choices[0]
	m, text := best.Moves[0], best.String()
	if m.Card.IsValid() && (len(best.Moves) > 1 || best.Purpose == klondike.PurposeTurnUp) {
		text = fmt.Sprintf("move the %s, to %s", describe(m, written), text)
	}
	text = fmt.Sprintf("Hint: %s. Chance of a win: %.0f%%.", text, 100*best.Chance)
	if !m.Card.IsValid() {
		return Answer{Text: text, Move: m, To: klondike.Stock}, nil
	}
	return Answer{Text: text, Move: m, Card: m.Card, To: m.To}, nil
}

func review(ctx context.Context, g *klondike.Game) (Answer, error) {
	moves, verdict, err := g.LastWinnable(ctx, limits)
	switch {
	case verdict == klondike.Unwinnable:
		return Answer{Text: "This deal never could be won."}, nil
	case verdict == klondike.Winnable || moves > 0:
		text := fmt.Sprintf("It could still be won %s ago.", count(g.MoveCount()-moves, "move"))
		return Answer{Text: text, Seek: &moves}, nil
	case err == nil || errors.Is(err, context.DeadlineExceeded):
		return Answer{Text: "It is too hard to tell whether this deal could be won."}, nil
	}
	return Answer{}, err
}

func par(ctx context.Context, start klondike.State) (Answer, error) {
	best, err := klondike.Shortest(ctx, start, limits)
	switch {
	case best.Verdict != klondike.Winnable:
		return Answer{Text: "Par is too hard to work out for this deal."}, err
	case best.Proved:
		return Answer{Text: fmt.Sprintf("Par is %d: no win is shorter.", len(best.Moves))}, nil
	}
	return Answer{Text: fmt.Sprintf("Par is %d: the shortest win that was found.", len(best.Moves))}, nil
}

func deal(ctx context.Context, v klondike.Variant, source Source, text string) (Link, error) {
	switch source {
	case Seed:
		return seedLink(v, strings.TrimSpace(text)), nil
	case Paste:
		return pasteLink(v, text)
	case Winnable:
		_, seed, err := klondike.DealWinnable(ctx, v, text)
		return seedLink(v, seed), err
	}
	for level := klondike.Easy; level <= klondike.Expert; level++ {
		if level.String() == string(source) {
			_, seed, err := klondike.DealRated(ctx, v, text, level)
			return seedLink(v, seed), err
		}
	}
	return "", fmt.Errorf("there is no source of deals %q", source)
}
