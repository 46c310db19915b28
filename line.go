package klondike

import (
	"errors"
	"fmt"
	"strings"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/lines"
	"github.com/klondike/klondike/internal/reduced"
	"github.com/klondike/klondike/internal/text"
)

// A Line is a bot's move: one that cannot be taken back, together with whatever must
// come first. That may be turns of a stock that has been seen, and moves that only
// rearrange cards, such as bringing one down from its foundation to build on.
//
// Lines always get somewhere, so a whole game needs no cap and no test for being stuck:
//
//	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
//		s, err = s.ApplyLine(choose(lines))
//	}
//
// A Line is a small comparable value without pointers. It means something only in the position
// that listed it, so store the two together. The zero Line is not valid.
type Line struct {
	moved cards.Set // the cards that first go to the foundations, or come from them
	last  Move
}

// Last returns the move that l is for, which is the only one of its moves that can show a card.
// It may not be legal yet: it is legal in the view that [View.Prepare] returns.
//
// An agent can take [Move.Action] of it for its action, as the example of [Action] does. Two
// lines share a last move only if they rearrange the cards in different ways, and so may lead to
// different games. An agent with one output for each action should take the first such line, which
// rearranges least. To keep every win open, rate the lines themselves.
func (l Line) Last() Move { return l.last }

// String returns the text of l: its last move, as in "draw" or "AS:4-f", and then any cards that
// first go to the foundations or come from them. In "8D:w-2 after moving 9S TS", the 10♠ and then the
// 9♠ come down from their foundation to a column, so that the 8♦ can go on the 9♠. A listed card
// that is not on its foundation goes up to it. The zero Line is "invalid Line".
func (l Line) String() string {
	if !l.last.IsValid() {
		return "invalid Line"
	}
	words := []string{l.last.String()}
	if l.moved != 0 {
		words = append(words, afterMoving)
	}
	for set := l.moved; set != 0; set = set.Rest() {
		words = append(words, Card(set.First()).String())
	}
	return strings.Join(words, " ")
}

const afterMoving = "after moving"

// MarshalText returns the text that [Line.String] gives, or the empty text for the zero Line.
// In the same position, that text leads to the same result in every later release, even in
// one that no longer lists the line. The error is always nil.
func (l Line) MarshalText() ([]byte, error) {
	if l == (Line{}) {
		return nil, nil
	}
	return []byte(l.String()), nil
}

// UnmarshalText reads the text that [Line.MarshalText] gives. If that fails, l is left as it was.
func (l *Line) UnmarshalText(input []byte) error {
	return text.Unmarshal(l, input, text.OrZero(func(input string) (Line, error) {
		return text.Parse("line", input, readLine)
	}))
}

// MarshalBinary returns the bytes of [Line.MarshalText], for [encoding/gob].
func (l Line) MarshalBinary() ([]byte, error) { return l.MarshalText() }

// UnmarshalBinary is [Line.UnmarshalText], for [encoding/gob].
func (l *Line) UnmarshalBinary(data []byte) error { return l.UnmarshalText(data) }

func readLine(input string) (Line, error) {
	input = strings.Join(strings.Fields(strings.ToLower(input)), " ")
	move, list, rearranges := strings.Cut(input, " "+afterMoving)
	last, err := readMove(move)
	if err != nil {
		return Line{}, err
	}
	moved, err := readCards(text.WithoutSpace(list))
	switch {
	case err != nil:
		return Line{}, err
	case rearranges && len(moved) == 0:
		return Line{}, fmt.Errorf("no card follows %q", afterMoving)
	}
	l := Line{last: last}
	for _, c := range moved {
		switch {
		case c == 0:
			return Line{}, errors.New("a line moves no unknown card, ??")
		case c.in(l.moved):
			return Line{}, fmt.Errorf("%v is listed twice", c)
		}
		l.moved |= c.set()
	}
	return l, nil
}

// AppendLines appends the lines of s to dst. The last move of each does one of these:
//
//   - It sends a safe card to its foundation, as [State.AutoPlay] would. That is then the only line.
//   - It takes a card from where it was dealt: from the stock, the waste or the reserve, or
//     from the bottom of a column's top run. A card in the stock can be had once the stock
//     has been drawn to its end.
//   - It draws from a stock that has not been drawn to its end. This line comes last.
//   - If there is no other line, it sends the last cards that can go to the foundations.
//
// So there is no line only if the game is won or [View.Stuck]. Whichever lines you choose, none is left
// after 129 have been played. A position that can be won can be won by lines alone. A stuck position
// can still have a line, which only moves face-up cards between columns. To stop sooner, call Stuck.
//
// Lines use no hidden or remembered card: a state, its view and every sample of that view have
// the same ones. Which lines there are, and their order, are the same on every machine, but may
// change between releases. It hardly ever allocates if dst has room.
func (s State) AppendLines(dst []Line) []Line { return s.appendLines(dst) }

// AppendLines is [State.AppendLines] for a view.
func (v View) AppendLines(dst []Line) []Line { return v.s.appendLines(dst) }

func (s *State) appendLines(dst []Line) []Line {
	t, start := s.table(), len(dst)
	if step, ok := t.Safe(); ok {
		return append(dst, s.line(&t, lines.Sketch{Step: step}))
	}
	t.Offered = s.offered()
	for _, l := range t.AppendLifts(make([]lines.Sketch, 0, 16)) {
		dst = append(dst, s.line(&t, l))
	}
	if !s.drawnThrough() {
		return append(dst, Line{last: draw()})
	}
	if len(dst) == start {
		if l, ok := t.Climb(); ok {
			dst = append(dst, s.line(&t, l))
		}
	}
	return dst
}

// table returns the cards on show. The caller adds the cards that the talon offers.
func (s *State) table() lines.Table {
	// A card is loose if it lies on a parent, or is a king at the foot of a column. A card in a
	// run that has a covered parent mostly lies on that parent. The loop looks up the cards for
	// which the sets cannot tell: kings, and twins that have only one covered parent between them.
	covered := s.inRuns &^ s.free
	loose := s.inRuns & covered.Children()
	for set := loose.Pairs()&^covered.Pairs().RankDown() | s.inRuns&cards.Kings; set != 0; set = set.Rest() {
		c := Card(set.First())
		if p := s.places.of(c); c.in(cards.Kings) && s.bases[p-Column1].len() == 0 {
			loose |= c.set()
		} else if s.places.under(c, p) == 0 {
			loose &^= c.set()
		}
	}
	atHand := s.free &^ s.inRuns
	return lines.Table{Loose: loose, Anchors: s.inRuns &^ loose, Home: s.home, Harmless: reduced.Harmless(int(s.rules.draw), atHand), Locked: s.rules.locked()}
}

// drawnThrough reports whether the player has seen all of the stock, without remembering any undone move.
func (s *State) drawnThrough() bool { return s.stockSeen() || s.wasteLen == s.talonLen }

// offered returns the talon cards that can be played, after any turns of a stock that has been seen.
func (s *State) offered() cards.Set {
	set, step := s.free&^s.inRuns, s.rules.draw
	if step == 0 || s.talonLen == 0 || !s.drawnThrough() {
		return set
	}
	set |= s.talon[s.talonLen-1].set()
	from := s.wasteLen + step
	if s.redealsLeft() != 0 {
		for place := step; place < s.talonLen; place += step {
			set |= s.talon[place-1].set()
		}
		if s.wasteLen%step == 0 {
			return set // this pass offers nothing that the next does not
		}
	}
	for place := from; place < s.talonLen; place += step {
		set |= s.talon[place-1].set()
	}
	return set
}

// line finds the piles of a line's last move.
func (s *State) line(t *lines.Table, l lines.Sketch) Line {
	if l.Moved != 0 {
		sp := speller{state: *s, silent: true}
		sp.rearrange(t, l.Moved)
		s = &sp.state
	}
	c, to := Card(l.Step.Card), Foundations
	if l.Step.Kind == reduced.ToColumn {
		to = s.bestColumn(c, nil)
	}
	return Line{l.Moved, Move{c, s.places.of(c), to}}
}

// ApplyLine returns the position after the moves of l, and leaves s as it is. It hardly ever allocates.
//
// A line that s did not list is played if its moves are legal in s. Otherwise ApplyLine
// returns s and a [*MoveError], which matches [ErrIllegalMove].
func (s State) ApplyLine(l Line) (State, error) {
	if s.isOneMove(l) {
		err := s.apply(l.last)
		return s, err
	}
	sp := speller{state: s, silent: true}
	if sp.line(l); sp.err != nil {
		return s, sp.err
	}
	return sp.state, nil
}

// isOneMove reports whether l plainly needs no move before its last, as most lines do not.
func (s *State) isOneMove(l Line) bool {
	return l.moved == 0 && (l.last.Card == 0 || l.last.Card.in(s.free))
}

// Prepare returns the view after every move of l but the last, so that l.Last() is legal in it.
// None of those moves shows a card. To use a function that takes a Move on a Line, pass it the
// returned view and l.Last(). If the returned view is called before:
//
//	before.Shows(l.Last())                      how many cards the line shows
//	before.Apply(l.Last(), shown...)            the view after the line, once you have seen those cards
//	ChanceAfter(ctx, before, l.Last(), effort)  the line's chance of a win
//
// If [State.ApplyLine] would refuse l, Prepare returns v and the same error. It hardly ever allocates.
func (v View) Prepare(l Line) (View, error) {
	if v.s.isOneMove(l) && v.s.allows(l.last) {
		return v, nil
	}
	sp := speller{state: v.s, silent: true}
	if sp.prepare(l); sp.err != nil {
		return v, sp.err
	}
	if !sp.state.allows(l.last) {
		return v, sp.state.refuse(l.last)
	}
	return View{sp.state}, nil
}

// Moves returns the moves that [State.ApplyLine] plays for l, or its error. They
// are for [Game.Play], for a screen, or with [View.Apply] for a game that is played elsewhere.
func (v View) Moves(l Line) ([]Move, error) {
	sp := speller{state: v.s}
	if sp.line(l); sp.err != nil {
		return nil, sp.err
	}
	return sp.moves, nil
}

func (sp *speller) line(l Line) {
	sp.prepare(l)
	sp.play(l.last)
}

// prepare plays every move of l but the last. The turns of the stock come first, so that a card is
// prepared for only once it is at hand. Stored lines depend on the moves that it chooses.
func (sp *speller) prepare(l Line) {
	s, c := &sp.state, l.last.Card
	if l.last.From == Waste && c.in(s.offered()) {
		sp.turnTo(c)
	}
	if l.moved != 0 {
		t := s.table()
		if !sp.rearrange(&t, l.moved) {
			sp.err = refusal(l.last, ReasonNotThere, "its line is for another position")
		}
	}
	if l.last.To == Foundations && c.in(s.inRuns) {
		sp.uncover(c)
	}
}

// rearrange moves some cards to or from the foundations, and reports whether it could.
func (sp *speller) rearrange(t *lines.Table, moved cards.Set) bool {
	steps, ok := t.AppendRearranging(make([]reduced.Step, 0, 16), moved)
	for i, step := range steps {
		sp.step(step, steps[i+1:])
	}
	return ok
}
