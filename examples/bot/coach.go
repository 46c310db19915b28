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

const coachHelp = `  Enter       play the first move of the first line
  7h 5, d     play a move of your own: a card and where it goes, or d to draw
  undo        take back a move
  restart     go back to the deal; like undo, it keeps every card that you typed
  fix 7h 8h   the card that you typed as 7h is really the 8h
  quit
`

// warnAt is the chance that a move must give away to be warned of.
const warnAt = 0.05

// A coach advises on a game whose hidden cards nobody here knows, and learns them
// from try to try.
type coach struct {
	variant klondike.Variant
	effort  klondike.Effort
	file    string // to keep the notes in, if any
	out     io.Writer

	notes
	advised klondike.View // the view that choices are for
	choices []klondike.Choice
	pending klondike.Move // waits for the cards that it shows
	warned  klondike.Move // is played if it is typed again
}

// run asks questions until the game is won, or the user quits.
func (c *coach) run(ctx context.Context, in io.Reader) error {
	if !c.Opening.IsValid() {
		fmt.Fprintln(c.out, "Type cards such as 10h 4d as, column by column from the left, each from its bottom card, and then any reserve.")
	}
	for lines := bufio.NewScanner(in); ; {
		if err := c.advise(ctx); err != nil || c.advised.Won() {
			return err
		}
		fmt.Fprint(c.out, c.question(), " ")
		if !lines.Scan() {
			fmt.Fprintln(c.out)
			return lines.Err()
		}
		answer := strings.ToLower(strings.TrimSpace(strings.TrimPrefix(lines.Text(), "\uFEFF")))
		if answer == "quit" || answer == "q" {
			return nil
		}
		if err := c.take(ctx, answer); err != nil {
			fmt.Fprintln(c.out, strings.TrimPrefix(err.Error(), "klondike: "))
		}
		if c.file != "" && c.Opening.IsValid() {
			if err := c.save(c.file); err != nil {
				fmt.Fprintln(c.out, "The game cannot be saved:", err)
			}
		}
	}
}

func (c *coach) question() string {
	switch {
	case !c.Opening.IsValid():
		return "Which cards are face up?"
	case !c.pending.IsValid():
		return "Your move (Enter for the first one above; or such as 7h 5, d, undo, restart, help)?"
	case c.advised.Shows(c.pending) > 1:
		return fmt.Sprintf("What does %v show, in the order turned (%d cards, or undo)?", c.pending, c.advised.Shows(c.pending))
	}
	return fmt.Sprintf("What does %v show (one card, or undo)?", c.pending)
}

// advise prints the board and the choices, if the position has changed.
func (c *coach) advise(ctx context.Context) (err error) {
	v := c.view()
	if v == c.advised || !v.IsValid() {
		return nil
	}
	c.advised = v
	if c.choices, err = klondike.Choices(ctx, v, c.effort); err != nil {
		return err
	}
	fmt.Fprintf(c.out, "\n%s\n", v.Board())
	for _, choice := range c.choices[:min(len(c.choices), 5)] {
		fmt.Fprintf(c.out, "%5s  %v: %v\n", percent(choice.Chance), choice, choice.Moves)
	}
	if v.Won() {
		fmt.Fprintln(c.out, "You won.")
		return nil
	}
	if !isLost(c.choices) {
		return nil
	}
	news := "This try is lost, whatever is hidden."
	if len(c.choices) == 0 {
		news = "The game is stuck."
	}
	fresh, err := klondike.Choices(ctx, c.Opening, c.effort)
	if isLost(fresh) {
		fmt.Fprintln(c.out, news, "This deal cannot be won.")
	} else {
		fmt.Fprintf(c.out, "%s Type restart: with the cards seen so far, the next try has a chance of %s.\n", news, percent(fresh[0].Chance))
	}
	return err
}

func isLost(choices []klondike.Choice) bool { return len(choices) == 0 || choices[0].Chance == 0 }

// percent rounds a chance, but never to a certainty that it is not.
func percent(chance float64) string {
	if chance > 0 && chance < 1 {
		chance = min(max(chance, 0.01), 0.99)
	}
	return fmt.Sprintf("%.0f%%", 100*chance)
}

// take acts on one answer. An error is for the user, who is then asked again.
func (c *coach) take(ctx context.Context, answer string) error {
	warned := c.warned
	c.warned = klondike.Move{}
	command, rest, _ := strings.Cut(answer, " ")
	switch {
	case command == "help" || command == "?":
		fmt.Fprint(c.out, coachHelp)
	case !c.Opening.IsValid():
		shown, err := readCards(answer)
		if err == nil {
			c.Opening, err = klondike.OpeningView(c.variant, shown...)
		}
		return err
	case answer == "undo" && c.pending.IsValid():
		c.goBack(len(c.Moves))
	case answer == "undo" && len(c.Moves) == 0:
		return errors.New("there is nothing to undo")
	case answer == "undo":
		c.goBack(len(c.Moves) - 1)
	case answer == "restart":
		c.goBack(0)
	case command == "fix":
		return c.fix(rest)
	case c.pending.IsValid():
		return c.show(answer)
	case answer == "" && len(c.choices) > 0:
		return c.begin(c.choices[0].Moves[0])
	default:
		return c.ownMove(ctx, answer, warned)
	}
	return nil
}

// goBack keeps some moves, and has the position shown again.
func (c *coach) goBack(moves int) {
	c.Moves, c.pending, c.advised = c.Moves[:moves], klondike.Move{}, klondike.View{}
}

func (c *coach) fix(list string) error {
	pair, err := readCards(list)
	if err != nil || len(pair) != 2 {
		return errors.New("want the card as you typed it and the card that it is, as in fix 7h 8h")
	}
	dropped, err := c.correct(pair[0], pair[1])
	if dropped > 0 {
		fmt.Fprintf(c.out, "The last moves no longer fit, so %d are taken back.\n", dropped)
	}
	if dropped > 0 || c.view().Shows(c.pending) == 0 {
		c.pending = klondike.Move{}
	}
	return err
}

// ownMove plays the user's move, unless it is a mistake that they have not been warned of.
func (c *coach) ownMove(ctx context.Context, answer string, warned klondike.Move) error {
	m, err := c.advised.Command(answer)
	if err != nil {
		return err
	}
	if m != warned && len(c.choices) > 0 {
		chance, err := klondike.ChanceAfter(ctx, c.advised, m, c.effort)
		if err != nil {
			return err
		}
		if best := c.choices[0]; best.Chance-chance >= warnAt {
			c.warned = m
			fmt.Fprintf(c.out, "Careful: %v leaves a chance of %s, against %s if you %v. Type it again to play it.\n", m, percent(chance), percent(best.Chance), best)
			return nil
		}
	}
	return c.begin(m)
}

// begin plays a move, or holds it until the cards that it shows are typed.
func (c *coach) begin(m klondike.Move) error {
	if c.advised.Shows(m) > 0 {
		c.pending = m
		return nil
	}
	return c.play(m)
}

func (c *coach) show(list string) error {
	shown, err := readCards(list)
	if err != nil {
		return err
	}
	if err := c.play(c.pending, shown...); err != nil {
		return fmt.Errorf("%w (if an earlier card was mistyped, see help for fix)", err)
	}
	c.pending = klondike.Move{}
	return nil
}

func readCards(list string) (cards []klondike.Card, err error) {
	for field := range strings.FieldsSeq(strings.NewReplacer(",", " ", ";", " ").Replace(list)) {
		c, err := klondike.ParseCard(field)
		if err != nil {
			return nil, err
		}
		cards = append(cards, c)
	}
	return cards, nil
}
