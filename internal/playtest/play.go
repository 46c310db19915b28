package playtest

import (
	"context"
	"slices"

	. "github.com/klondike/klondike"
)

func Replay(t Failer, s State, moves ...Move) State {
	t.Helper()
	for i, m := range moves {
		next, err := s.Apply(m)
		if err != nil {
			t.Fatalf("move %d of %v in %v: %v", i+1, moves, s, err)
		}
		s = next
	}
	return s
}

func MustSolve(t Failer, s State, lim Limits) Solution {
	t.Helper()
	solution, err := Solve(context.Background(), s, lim)
	if err != nil {
		t.Fatalf("Solve(%v): %v", s, err)
	}
	if solution.Verdict != Winnable {
		if solution.Moves != nil {
			t.Fatalf("%v is %v, but has moves", s, solution.Verdict)
		}
		return solution
	}
	seen := map[State]bool{s: true}
	at, idle := s, Card(0) // the card just moved, unless that turned another up
	for i, m := range solution.Moves {
		down := at.FaceDown(m.From)
		at = Replay(t, at, m)
		if seen[at] {
			t.Fatalf("the win for %v repeats a position at move %d: %v", s, i+1, solution.Moves)
		}
		seen[at] = true
		if m.Card != 0 && m.Card == idle {
			t.Fatalf("the win for %v moves %v twice running: %v", s, m.Card, solution.Moves)
		}
		idle = m.Card
		if at.FaceDown(m.From) < down {
			idle = 0
		}
	}
	if !at.Won() {
		t.Fatalf("%v does not win %v", solution.Moves, s)
	}
	return solution
}

// Explore searches every sequence of real moves, without pruning, for a move that
// meets a goal. It gives up, with ok false, after some thousands of positions.
func Explore(start State, goal func(before State, m Move, after State) bool) (found, ok bool) {
	seen := map[State]bool{start: true}
	for stack := []State{start}; len(stack) > 0; {
		s := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		for _, m := range slices.Backward(s.Legal()) {
			next := must(s.Apply(m))
			if goal(s, m, next) {
				return true, true
			}
			if !seen[next] {
				seen[next], stack = true, append(stack, next)
			}
		}
		if len(seen) > 20_000 {
			return false, false
		}
	}
	return false, true
}

func MustAdvise(t Failer, v View, e Effort) []Move {
	t.Helper()
	advice, err := Advise(context.Background(), v, e)
	if err != nil {
		t.Fatalf("Advise(%v): %v", v, err)
	}
	return advice.Moves
}

func MustChoices(v View, e Effort) []Choice { return must(Choices(context.Background(), v, e)) }

func MustHint(g *Game, e Effort) Move { return must(g.Hint(context.Background(), e)) }

// FollowAdvice plays the adviser's hints to the end, showing each to check.
func FollowAdvice(t Failer, s State, e Effort, check func(s State, advised []Move)) State {
	t.Helper()
	seen := map[State]bool{s: true}
	for advised := MustAdvise(t, s.View(), e); len(advised) > 0; advised = MustAdvise(t, s.View(), e) {
		check(s, advised)
		s = Replay(t, s, advised...)
		if seen[s] {
			t.Fatalf("%v came back to %v", advised, s)
		}
		seen[s] = true
	}
	return s
}

// PlayGreedily plays as a beginner does, but not as the rating's own player: it
// sends up whatever can go, then digs, then plays from the talon, and never errs.
func PlayGreedily(s State) *Game {
	g := NewGame(s)
	for idle := 0; idle < 50; idle++ {
		v, best, most := g.State().View(), Move{}, 0
		for _, m := range v.AppendUseful(nil) {
			worth := 1
			switch _, i := v.Find(m.Card); {
			case m.To == Foundations:
				worth = 30
			case m.From == Foundations, m.Card.FitsOn(v.At(m.From, i-1)) && m.From.IsColumn():
				worth = 0
			case m.From.IsColumn():
				worth = 10 + i
			case m.Card != 0:
				worth = 2
			}
			if worth > most {
				best, most = m, worth
			}
		}
		if g.Play(best) != nil {
			break
		}
		if best.Card != 0 {
			idle = 0
		}
	}
	return g
}
