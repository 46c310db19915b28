package klondike_test

import (
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestActionsMatchLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		mask, legal := v.AppendMask(slices.Repeat([]bool{true}, 500)[:1])[1:], 0
		for a := range Action(NumActions + 1) {
			m, err := v.Move(a)
			if back, ok := m.Action(); err == nil && (!ok || back != a || !slices.Contains(v.Legal(), m)) {
				t.Fatalf("action %d is %v in %v, and that is action %d", a, m, v, back)
			}
			if masked := a < NumActions && mask[a]; masked != (err == nil) || err != nil && !errors.Is(err, ErrIllegalMove) {
				t.Fatalf("action %d in %v: mask %v, error %v", a, v, masked, err)
			}
			if err == nil {
				legal++
			}
		}
		if legal != len(v.Legal()) || len(mask) != NumActions {
			t.Fatalf("%v has %d legal actions of %d", v, legal, len(mask))
		}
	})
}

// Trained agents depend on these numbers.
func TestActionsAreFrozen(t *testing.T) {
	for text, want := range map[string]Action{
		"draw": 0, "redeal": 1, "AC:w-f": 2, "AC:f-1": 3, "AS:4-f": 10, "2C:r-7": 41, "7H:2-5": 215, "KD:1-7": 417,
	} {
		if got, ok := must(ParseMove(text)).Action(); !ok || got != want {
			t.Errorf("%s is action %d, want %d", text, got, want)
		}
	}
	if NumActions != 418 || EncodingLen != 691 {
		t.Errorf("the sizes are %d and %d", NumActions, EncodingLen)
	}
}

func TestEncodingIsFrozen(t *testing.T) {
	v := must(ParseView("draw3-passes2-locked KS/??:JHTS/-/-/-/-/- ?????? KHQD KC9STHJD 0"))
	want := map[int]float32{
		13*49 + 0: 1,                               // KS
		13*42 + 1: 1, 13*42 + 11: 1, 13*42 + 12: 1, // JH
		13*37 + 1: 1, 13*37 + 11: 2, // TS
		13*50 + 8: 1, 13*50 + 12: 1, // KH
		13*47 + 8: 1, 13*47 + 11: 1, // QD
		677: 1, 683: 3, 685: 3, 686: 2, 690: 1,
	}
	for suit, top := range []int{13, 9, 10, 11} {
		for rank := 1; rank <= top; rank++ {
			at := 13 * (4*(rank-1) + suit)
			want[at+10], want[at+11], want[at+12] = 1, float32(rank-1), float32(top-rank)
		}
	}
	values := make([]float32, EncodingLen)
	for i, value := range want {
		values[i] = value
	}
	if diff := cmp.Diff(values, v.AppendEncoding(nil)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}

	var all []float32
	for _, variant := range Presets() {
		s := must(Deal(variant, "42"))
		for i := 0; i < 60 && len(s.Legal()) > 0; i++ {
			all, s = s.View().AppendEncoding(all), must(s.Apply(s.Legal()[(i/2*7)%len(s.Legal())]))
		}
	}
	checkDigest(t, all, "4932d656027aea62")
}

func TestDifferentViewsHaveDifferentEncodings(t *testing.T) {
	views := map[string]View{fmt.Sprint(View{}.AppendEncoding(nil)): {}}
	rapid.Check(t, func(t *rapid.T) {
		// Neighbours, and the same cards under other rules, are the likeliest to collide.
		s := GenState(t)
		states := []State{s, must(Deal(s.Variant(), "1"))}
		for _, m := range s.Legal() {
			states = append(states, Replay(t, s, m))
		}
		for _, s := range states {
			key := fmt.Sprint(s.View().AppendEncoding(nil))
			if other, ok := views[key]; ok && other != s.View() {
				t.Fatalf("%v and %v have one encoding", other, s.View())
			}
			views[key] = s.View()
		}
	})
}

func TestLearningAllocatesNothing(t *testing.T) {
	v := must(Deal(Territory(), "42")).View()
	mask, values := make([]bool, NumActions), make([]float32, EncodingLen)
	n := testing.AllocsPerRun(10, func() {
		mask, values = v.AppendMask(mask[:0]), v.AppendEncoding(values[:0])
		must(v.Move(Action(slices.Index(mask, true))))
	})
	if n != 0 {
		t.Errorf("allocates %v times", n)
	}
}
