// Package coach advises on a game with real cards, or in another program. The user
// types the cards that they see, and the coach remembers them from try to try.
package coach

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/klondike/klondike"
	"github.com/klondike/klondike/examples/internal/review"
)

const coachHelp = `  Enter       play the first choice, up to a card that you must type
  7h 5, d     play a move of your own: a card and where it goes, or d to draw
  undo        take back a move
  restart     go back to the start; like undo, it keeps every card that you typed
  fix 7h 8h   the card that you typed as 7h is really the 8h
  quit
`

// warnAt is the chance that a move must give away to be warned of.
const warnAt = 0.05

// Options say how to coach.
type Options struct {
	Variant      klondike.Variant
	VariantGiven bool // so a file of another variant is refused
	Effort       klondike.Effort
	File         string // to keep the game in, and to take it up from, if any
}

// Run asks questions until the game is won, or the user quits.
func (o Options) Run(ctx context.Context, in io.Reader, out io.Writer) error {
	kept, err := load(o.File)
	if err != nil {
		return err
	}
	// A game that was joined in a later pass has fewer left.
	v, given := kept.Opening.Variant(), o.Variant
	if 0 < v.Passes && v.Passes < given.Passes {
		given.Passes = v.Passes
	}
	if kept.Opening.IsValid() && o.VariantGiven && v != given {
		return fmt.Errorf("the game in %s is of variant %v, but -variant is %v", o.File, v, o.Variant)
	}
	c := coach{variant: o.Variant, effort: o.Effort, file: o.File, out: out, notes: kept}
	return c.run(ctx, in)
}

// A coach advises on a game whose hidden cards nobody here knows, and learns them
// from try to try.
type coach struct {
	variant klondike.Variant
	effort  klondike.Effort
	file    string // to keep the notes in, if any
	out     io.Writer

	notes
	joining joining       // until the notes have an opening
	advised klondike.View // the view that choices are for
	choices []klondike.Choice
	pending klondike.Move // waits for the cards that it shows
	warned  klondike.Move // is played if it is typed again
}

func (c *coach) run(ctx context.Context, in io.Reader) error {
	if !c.Opening.IsValid() {
		c.welcome()
	}
	for lines := bufio.NewScanner(in); ; {
		if err := c.advise(ctx); err != nil || c.advised.Won() {
			return err
		}
		fmt.Fprint(c.out, c.question())
		if !lines.Scan() {
			fmt.Fprintln(c.out)
			return lines.Err()
		}
		typed := strings.TrimPrefix(lines.Text(), "\uFEFF")
		if answer := plain(typed); answer == "quit" || answer == "q" {
			return nil
		}
		if err := c.take(ctx, typed); err != nil {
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
	switch shows := c.advised.Shows(c.pending); {
	case !c.Opening.IsValid():
		return c.joining.question(c.variant)
	case shows == 0:
		return "Your move (Enter for the first choice; or such as 7h 5, d, undo, restart, help)? "
	case c.pending.From.IsColumn():
		return fmt.Sprintf("Now %s. Which card turns up in %v (or undo)? ", words(c.pending), c.pending.From)
	case shows == 1:
		return "Now draw. Which card is new (or undo)? "
	default:
		return fmt.Sprintf("Now draw. Which %d cards are new, as they lie, the top one first (or undo)? ", shows)
	}
}

// advise prints the board and the choices, if the position has changed.
func (c *coach) advise(ctx context.Context) error {
	v, _, err := c.replay()
	if err != nil || v == c.advised || !v.IsValid() {
		return err
	}
	c.advised = v
	if c.pending.IsValid() {
		return nil // the board comes once the choice is played out
	}
	c.choices, err = klondike.Choices(ctx, v, c.effort)
	if err != nil {
		return err
	}
	fmt.Fprintf(c.out, "\n%s\n", v.Board())
	for _, choice := range c.choices[:min(len(c.choices), 5)] {
		fmt.Fprintf(c.out, "%5s  %v\n", review.Percent(choice.Chance), choice)
	}
	if len(c.choices) > 0 && len(c.choices[0].Moves) > 1 {
		fmt.Fprintf(c.out, "The first choice in full: %s.\n", words(c.choices[0].Moves...))
	}
	switch {
	case v.Won():
		fmt.Fprintln(c.out, "You won.")
	case isLost(c.choices):
		return c.condole(ctx)
	}
	return nil
}

// condole says what is left to do in a try that is lost.
func (c *coach) condole(ctx context.Context) error {
	news := "This try is lost, whatever is hidden."
	if len(c.choices) == 0 {
		news = "The game is stuck."
	}
	fresh, err := klondike.Choices(ctx, c.Opening, c.effort)
	switch {
	case err != nil:
		return err
	case isLost(fresh):
		fmt.Fprintln(c.out, news, "It cannot be won from the first position that you gave, either.")
	default:
		fmt.Fprintf(c.out, "%s Type restart: with the cards seen so far, the next try has a chance of %s.\n", news, review.Percent(fresh[0].Chance))
	}
	return nil
}

func isLost(choices []klondike.Choice) bool { return len(choices) == 0 || choices[0].Chance == 0 }

// words tells some moves, and counts the draws.
func words(moves ...klondike.Move) string {
	var told []string
	for len(moves) > 0 {
		times := slices.IndexFunc(append(slices.Clip(moves), klondike.Move{}), func(m klondike.Move) bool { return m != moves[0] })
		phrase := moves[0].String() // a draw or a redeal
		if m := moves[0]; m.To == klondike.Foundations {
			phrase = fmt.Sprintf("play the %s to its foundation", review.Written(m.Card))
		} else if m.Card.IsValid() {
			phrase = fmt.Sprintf("move the %s to %v", review.Written(m.Card), m.To)
		}
		if times > 1 {
			phrase += fmt.Sprintf(" %d times", times)
		}
		told, moves = append(told, phrase), moves[times:]
	}
	return strings.Join(told, "; ")
}

func plain(typed string) string { return strings.ToLower(strings.TrimSpace(typed)) }

// take acts on one answer. An error is for the user, who is then asked again.
func (c *coach) take(ctx context.Context, typed string) error {
	answer, warned := plain(typed), c.warned
	c.warned = klondike.Move{}
	command, rest, _ := strings.Cut(answer, " ")
	switch {
	case command == "help" || command == "?":
		fmt.Fprint(c.out, coachHelp)
	case !c.Opening.IsValid():
		return c.join(typed)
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
		return c.begin(c.choices[0].Moves...)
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
	v, dropped, err := c.correct(pair[0], pair[1])
	if err != nil {
		return err
	}
	if dropped > 0 {
		fmt.Fprintf(c.out, "The last moves no longer fit, so %d are taken back.\n", dropped)
	}
	if dropped > 0 || v.Shows(c.pending) == 0 {
		c.goBack(len(c.Moves))
	}
	return nil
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
			fmt.Fprintf(c.out, "Careful: to %s cuts your chance from %s to %s. Better: %v. Type it again to play it.\n",
				words(m), review.Percent(best.Chance), review.Percent(chance), best)
			return nil
		}
	}
	return c.begin(m)
}

// begin plays some moves. Only the last can show cards, and is held until they are typed.
func (c *coach) begin(moves ...klondike.Move) error {
	for _, m := range moves {
		v, _, err := c.replay()
		if err != nil {
			return err
		}
		if v.Shows(m) > 0 {
			c.pending = m
		} else if err := c.play(m); err != nil {
			return err
		}
	}
	return nil
}

func (c *coach) show(list string) error {
	shown, err := readCards(list)
	if err != nil {
		return err
	}
	slices.Reverse(shown) // they are typed from the top, and the last that is turned lies there
	if err := c.play(c.pending, shown...); err != nil {
		return fmt.Errorf("%w (if an earlier card was mistyped, see help for fix)", err)
	}
	c.pending = klondike.Move{}
	v, _, err := c.replay()
	if err == nil && len(shown) > 1 {
		fmt.Fprintf(c.out, "The %s is on top.\n", review.Written(v.Top(klondike.Waste)))
	}
	return err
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
