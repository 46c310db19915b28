package main

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/klondike/klondike"
)

// A dialogue asks the user questions until it gets good answers.
type dialogue struct {
	in  *bufio.Scanner
	out io.Writer
}

// ask repeats a question until take accepts the answer. It returns false at the
// end of the input, or on "quit".
func (d dialogue) ask(question string, take func(answer string) error) bool {
	for {
		fmt.Fprint(d.out, question, " ")
		if !d.in.Scan() {
			fmt.Fprintln(d.out)
			return false
		}
		answer := strings.TrimSpace(strings.TrimPrefix(d.in.Text(), "\uFEFF"))
		if strings.EqualFold(answer, "quit") || strings.EqualFold(answer, "q") {
			return false
		}
		err := take(answer)
		if err == nil {
			return true
		}
		fmt.Fprintln(d.out, strings.TrimPrefix(err.Error(), "klondike: "))
	}
}

// coach follows a game whose hidden cards nobody here knows, and advises on it.
func coach(ctx context.Context, variant klondike.Variant, e klondike.Effort, in io.Reader, out io.Writer) error {
	d := dialogue{bufio.NewScanner(in), out}
	var views []klondike.View // so far, for undo
	fmt.Fprintln(out, "Type cards such as 10h 4d as, column by column from the left, each from its bottom card, and then any reserve.")
	goOn := d.ask("Which cards are face up?", func(answer string) error {
		v, err := withCards(answer, func(shown ...klondike.Card) (klondike.View, error) { return klondike.OpeningView(variant, shown...) })
		views = []klondike.View{v}
		return err
	})
	for goOn {
		v := views[len(views)-1]
		choices, err := klondike.Choices(ctx, v, e)
		if err != nil {
			return err
		}
		printChoices(out, v, choices)
		if v.Won() {
			break
		}
		var m klondike.Move // stays zero for an undo
		goOn = d.ask("Your move (Enter for the first one above; or such as 7h 5, d, undo, quit)?", func(answer string) (err error) {
			m, err = meant(answer, v, choices, len(views) > 1)
			return err
		})
		if !m.IsValid() {
			views = views[:len(views)-1]
			continue
		}
		// A move that shows no card needs nothing more.
		next, err := v.Apply(m)
		if err != nil {
			goOn = d.ask(fmt.Sprintf("What does %v show, in the order turned (or undo)?", m), func(answer string) (err error) {
				if !strings.EqualFold(answer, "undo") {
					next, err = withCards(answer, func(shown ...klondike.Card) (klondike.View, error) { return v.Apply(m, shown...) })
				}
				return err
			})
		}
		if next.IsValid() && next != v {
			views = append(views, next)
		}
	}
	return d.in.Err()
}

func printChoices(out io.Writer, v klondike.View, choices []klondike.Choice) {
	fmt.Fprintf(out, "\n%s\n", v.Board())
	for _, c := range choices[:min(len(choices), 5)] {
		fmt.Fprintf(out, "%4.0f%%  %v: %v\n", 100*c.Chance, c, c.Moves)
	}
	if v.Won() {
		fmt.Fprintln(out, "You won.")
	} else if len(choices) == 0 {
		fmt.Fprintln(out, "The game is stuck.")
	}
}

// meant returns the move that an answer asks for, or the zero Move for an undo.
func meant(answer string, v klondike.View, choices []klondike.Choice, canUndo bool) (klondike.Move, error) {
	switch undo := strings.EqualFold(answer, "undo"); {
	case undo && canUndo:
		return klondike.Move{}, nil
	case undo:
		return klondike.Move{}, errors.New("there is nothing to undo")
	case answer == "" && len(choices) > 0:
		return choices[0].Moves[0], nil
	}
	return v.Command(answer)
}

// withCards reads a list of cards, and hands them to use.
func withCards(list string, use func(...klondike.Card) (klondike.View, error)) (klondike.View, error) {
	var cards []klondike.Card
	for field := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(list)) {
		c, err := klondike.ParseCard(field)
		if err != nil {
			return klondike.View{}, err
		}
		cards = append(cards, c)
	}
	return use(cards...)
}
