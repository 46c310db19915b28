package klondike_test

import (
	"encoding/json"
	"errors"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestGesturesFindExactlyTheLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		var tapped, dragged []Move
		keep := func(list *[]Move, err error, moves ...Move) {
			if err == nil {
				*list = append(*list, moves...)
			} else if !errors.Is(err, ErrIllegalMove) {
				t.Fatalf("%v: %v", v, err)
			}
		}
		for _, c := range NewDeck() {
			moves, err := v.Tap(c)
			keep(&tapped, err, moves...)
			for to := Pile(0); to <= Foundations+1; to++ {
				m, err := v.Drag(c, to)
				keep(&dragged, err, m)
			}
		}
		m, err := v.TapStock()
		keep(&tapped, err, m)
		keep(&dragged, err, m)
		sorted := func(moves []Move) []string { return slices.Sorted(slices.Values(texts(moves))) }
		if want := sorted(v.Legal()); !slices.Equal(sorted(tapped), want) || !slices.Equal(sorted(dragged), want) {
			t.Fatalf("%v: tapped %v, dragged %v, want %v", v, tapped, dragged, want)
		}
	})
}

const (
	gestures        = "draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0"
	gesturesReserve = "reserve KS/-/QC/KD:JH/QS/-/QD:KC KHQHJSJD - JCTSTHTD 0"
)

func TestTapOrder(t *testing.T) {
	moves := must(must(ParseState(gestures)).View().Tap(NewCard(Jack, Hearts)))
	if got, want := strings.Join(texts(moves), " "), "JH:4-f JH:4-5 JH:4-3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestCommand(t *testing.T) {
	for position, commands := range map[string]map[string]string{
		gestures: {
			"jh 5": "JH:4-5", "J♥ qc": "JH:4-3", "4 3": "JH:4-3", "4-f": "JH:4-f", " W  F ": "JD:w-f", "f 4": "TS:f-4",
			"jh": "JH:4-f", "w": "JD:w-f", "7": "KC:7-2", "d": "draw", "Draw": "draw", "JD:w-5": "JD:w-5",
			"3 1": "the Q♣ cannot go on the K♠", "2 1": "no face-up card in column 2", "r 1": "no reserve", "kd 2": "the K♦ is not face up",
			"f 1": "no card from the foundations can go to column 1", "f": "say which card", "ts": "TS:f-4", "td": "the 10♦ has nowhere to go",
			"4 4": "cannot move to the pile it comes from", "redeal": "not empty", "9 1": "neither a card nor a pile", "1 2 3": "as in 7h 5",
			"jh to 5": "JH:4-5", "jh on qc": "JH:4-3", "J♥ to column 3": "JH:4-3", "Play the J♥ to its foundation.": "JH:4-f",
			"column 4 onto column 3": "JH:4-3", "waste to foundations": "JD:w-f", "bring the 10♠ down to column 4": "TS:f-4", "Draw.": "draw",
			"to 3": `"to" is neither`, "jh to": `"to" is neither`, "jh from 4": "as in 7h 5", "move": "as in 7h 5", "jhx": "neither",
		},
		// TS would fit JH, which lies on the card that is named.
		"draw1 KSQDJC/QCJH/TS/KCJSKD/KHQS/QH/- - - TC9STHJD 0": {"ts qc": "the Q♣ is covered", "ts jh": "TS:3-2"},
		gesturesReserve: {"r 2": "KH:r-2", "r f": "say which card: the J♠ or the J♦", "d": "no stock"},
	} {
		v := must(ParseState(position)).View()
		for text, want := range commands {
			m, err := v.Command(text)
			if _, notAMove := ParseMove(want); notAMove != nil {
				wantError(t, err, want)
			} else if err != nil || m.String() != want {
				t.Errorf("%q: got %v, %v, want %s", text, m, err, want)
			}
		}
	}
}

func TestCommandTakesEveryLegalMoveInFull(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		for _, want := range v.Legal() {
			if m, err := v.Command(want.String()); err != nil || m != want {
				t.Fatalf("%v in %v: got %v, %v", want, v, m, err)
			}
		}
	})
}

func TestTheSentenceOfAOneMoveHintCanBeTypedBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		for _, want := range v.Legal() {
			for purpose := PurposeTurnUp; purpose <= PurposeIdle; purpose++ {
				if purpose == PurposeLook && want.From != Stock {
					continue
				}
				sentence, _, _ := strings.Cut(Choice{Moves: []Move{want}, Purpose: purpose, Pile: want.From}.String(), ",")
				if m, err := v.Command(sentence); err != nil || m != want {
					t.Fatalf("%q in %v: got %v, %v, want %v", sentence, v, m, err, want)
				}
			}
		}
	})
}

func FuzzCommand(f *testing.F) {
	for _, text := range []string{"jh 5", "4 3", "w f", "d", "r 2", "JD:w-5", "jh qc"} {
		f.Add(text)
	}
	states := []State{must(ParseState(gestures)), must(ParseState(gesturesReserve)), must(ParseState(seed42))}
	f.Fuzz(func(t *testing.T, text string) {
		for _, s := range states {
			if m, err := s.View().Command(text); err == nil {
				Replay(t, s, m)
			}
		}
	})
}

func TestEveryRefusalPassesThroughJSON(t *testing.T) {
	v := must(ParseState(seed42)).View()
	refusals := []error{second(v.Tap(NewCard(10, Hearts))), second(v.Command("f")), second(v.Command("1 2")), second(v.Move(NumActions))}
	for _, m := range everyMove() {
		if _, err := v.Drag(m.Card, m.To); err != nil {
			refusals = append(refusals, err)
		}
	}
	for _, err := range refusals {
		var got MoveError
		must(0, json.Unmarshal(must(json.Marshal(err)), &got))
		want := *err.(*MoveError)
		if !want.Move.IsValid() {
			want.Move = Move{}
		}
		if got != want {
			t.Fatalf("%#v came back as %#v", err, got)
		}
	}
}
