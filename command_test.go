package klondike_test

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

const (
	gestures        = "draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0"
	gesturesReserve = "reserve KS/-/QC/KD:JH/QS/-/QD:KC KHQHJSJD - JCTSTHTD 0"
)

func TestCommand(t *testing.T) {
	for position, commands := range map[string]map[string]string{
		gestures: {
			"jh 5": "JH:4-5", "J♥ qc": "JH:4-3", "4 3": "JH:4-3", "4-f": "JH:4-f", " W  F ": "JD:w-f", "f 4": "TS:f-4",
			"jh": "JH:4-f", "w": "JD:w-f", "7": "KC:7-2", "d": "draw", "Draw": "draw", "JD:w-5": "JD:w-5",
			"3 1": "the Q♣ cannot go on the K♠", "2 1": "no face-up card in column 2", "r 1": "no reserve", "kd 2": "the K♦ is not face up",
			"f 1": "no card from the foundations can go to column 1", "f": "say which card", "ts": "TS:f-4", "td": "the 10♦ has nowhere to go",
			"4 4": "cannot move to the pile it comes from", "redeal": "not empty", "9 1": "no 9 can move", "1 2 3": "as in 7h 5",
			"jh to 5": "JH:4-5", "jh on qc": "JH:4-3", "J♥ to column 3": "JH:4-3", "Play the J♥ to its foundation.": "JH:4-f",
			"column 4 onto column 3": "JH:4-3", "waste to foundations": "JD:w-f", "bring the 10♠ down to column 4": "TS:f-4", "Draw.": "draw",
			"to 3": `"to" is not a card`, "jh to": `"to" is not a card`, "jh from 4": `"from" is not`, "move": "as in 7h 5", "jhx": "not a card, a rank or a pile",
			"jh home": "JH:4-f", "jh->5": "JH:4-5", "4→3": "JH:4-3", "4 => 5": "JH:4-5", "jh, to 5": "JH:4-5", "jd on td": "JD:w-f", "stock on jd": "cannot go on the J♦", "kd on td": "the K♦ is not face up", "jd on th": "cannot go on the 10♥",
			"flip": "draw", "draw 3": "draw", "Draw 1 card": "draw", "turn three": "draw", "flip 5": "no face-up card in the stock", "s w": "draw",
			"k 2": "say which card", "10 on j": "TS:f-4", "q on k": "no Q can move", "7h on 8": "no 8 can take",
			"move the J♥ to column 5, to turn up a card in column 4": "JH:4-5", "draw until the K♥, for column 2; it takes a redeal": "draw",
		},
		// TS would fit JH, which lies on the card that is named.
		"draw1 KSQDJC/QCJH/TS/KCJSKD/KHQS/QH/- - - TC9STHJD 0": {"ts qc": "the Q♣ is covered", "ts jh": "TS:3-2"},
		gesturesReserve: {"r 2": "KH:r-2", "r f": "play the J♠ to its foundation, or play the J♦ to its foundation", "d": "no stock"},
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

func TestTwoOnThreeIsAmbiguous(t *testing.T) {
	v := must(Deal(Classic(), "104")).View()
	_, err := v.Command("2 on 3")
	var refusal *MoveError
	if !errors.As(err, &refusal) || refusal.Reason != ReasonAmbiguous || !strings.Contains(refusal.Why, "2♠") || !strings.Contains(refusal.Why, "3♦") {
		t.Errorf("got %v", err)
	}
	for typed, want := range map[string]string{"2 3": "3D", "2 to 3": "3D", "column 2 on 3": "3D", "the 2 on the 3": "2S"} {
		if m, err := v.Command(typed); err != nil || m.Card.String() != want {
			t.Errorf("%q: got %v, %v, want a move of %s", typed, m, err, want)
		}
	}
}

// Each legal move is written in every way that a player might. A phrase must give
// its move if no other move is written the same, and otherwise be refused.
func TestACommandIsReadOnlyIfItMeansOneMove(t *testing.T) {
	unique, ambiguous := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		v, meant := GenState(t).View(), map[string][]Move{}
		pile := func(p Pile) string { return " 1234567swrf"[p : p+1] }
		for _, m := range v.Legal() {
			if m.Card == 0 {
				continue
			}
			phrases := []string{
				pile(m.From) + " " + pile(m.To), pile(m.From) + " to " + pile(m.To), pile(m.From) + "→" + pile(m.To), m.Card.String() + "->" + pile(m.To),
			}
			onto := v.Top(m.To)
			if m.To == Foundations {
				onto = v.FoundationTop(m.Card.Suit())
				phrases = append(phrases, m.Card.String()+" home")
			}
			if m.From.IsColumn() && m.To.IsColumn() {
				phrases = append(phrases, pile(m.From)+" on "+pile(m.To))
			}
			if rank := m.Card.Rank(); m.To.IsColumn() && (rank == Ace || rank > 7) { // which cannot be a column
				phrases = append(phrases, rank.String()+" on "+pile(m.To))
			}
			if onto != 0 {
				phrases = append(phrases, fmt.Sprintf("%v on %v", m.Card.Rank(), onto.Rank()), fmt.Sprintf("%v onto %v", m.Card, onto))
			}
			for _, phrase := range phrases {
				if !slices.Contains(meant[phrase], m) {
					meant[phrase] = append(meant[phrase], m)
				}
			}
		}
		for from := range 7 {
			for to := range 7 {
				phrase := strconv.Itoa(from+1) + " on " + strconv.Itoa(to+1)
				meant[phrase] = slices.Clip(meant[phrase]) // so that it is tried, though it may mean nothing
			}
		}
		for phrase, moves := range meant {
			m, err := v.Command(phrase)
			var refusal *MoveError
			switch {
			case len(moves) == 1 && m == moves[0]:
				unique++
			case len(moves) > 1 && errors.As(err, &refusal) && refusal.Reason == ReasonAmbiguous:
				ambiguous++
			case len(moves) > 0 || !errors.Is(err, ErrIllegalMove):
				t.Fatalf("%q in %v: got %v, %v; it could mean %v", phrase, v, m, err, moves)
			}
		}
	})
	WantTried(t, unique, 1000)
	WantTried(t, ambiguous, 50)
}

func FuzzCommand(f *testing.F) {
	for _, text := range []string{"jh 5", "4 3", "w f", "d", "r 2", "JD:w-5", "jh qc", "2 on 3", "draw until the 9♥, for column 7"} {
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
