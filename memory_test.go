package klondike_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestGameViewKnowsExactlyWhatHasBeenOnShow(t *testing.T) {
	remembered, versions := 0, map[int]int{}
	rapid.Check(t, func(t *rapid.T) {
		onShow := map[Card]bool{}
		check := func(g *Game) {
			s, plain, v := g.State(), g.State().View(), g.View()
			for _, c := range NewDeck() {
				if p, _ := plain.Find(c); p != 0 {
					onShow[c] = true
				}
				p, i := v.Find(c)
				if (p != 0) != onShow[c] || p != 0 && s.At(p, i) != c {
					t.Fatalf("%v of %v: %v has been on show: %v", v, s, c, onShow[c])
				}
			}
			if v != plain {
				remembered++
			}
		}
		g := NewGame(GenState(t))
		check(g)
		g = Wander(g, GenRand(t), 60, check)

		// A save has the oldest version that can hold it.
		var save struct{ Version int }
		must(0, json.Unmarshal(must(json.Marshal(g)), &save))
		want := 1
		for i := range g.HistoryLen() {
			if must(0, g.Seek(i)); g.ViewBefore(i) != g.State().View() {
				want = 3
			}
		}
		if must(0, g.Seek(g.HistoryLen())); g.View() != g.State().View() {
			want = max(want, 2)
		}
		if versions[want]++; save.Version != want {
			t.Fatalf("%v is saved as version %d, want %d", g.View(), save.Version, want)
		}
	})
	WantTried(t, remembered, 1000)
	WantTried(t, min(versions[1], versions[3]), 20)
}

func TestViewBeforeIsTheViewAtEachPlay(t *testing.T) {
	remembered := 0
	rapid.Check(t, func(t *rapid.T) {
		g, rng := NewGame(GenState(t)), GenRand(t)
		var want []View
		for range 60 {
			view, made := g.View(), g.MoveCount()
			switch n, moves := rng.IntN(12), g.State().Legal(); {
			case n == 0:
				g = Reload(g)
			case n == 1:
				g.Undo()
			case n == 2:
				g.Redo()
			case n == 3:
				must(0, g.Seek(rng.IntN(g.HistoryLen()+1)))
			case len(moves) > 0:
				must(0, g.Play(moves[rng.IntN(len(moves))]))
				want = append(want[:made], view)
			}
			for i, v := range append(slices.Clip(want), View{}) {
				if g.ViewBefore(i) != v || g.ViewBefore(-1).IsValid() {
					t.Fatalf("before move %d of %d: got %v, want %v", i, g.HistoryLen(), g.ViewBefore(i), v)
				}
			}
			if view != g.State().View() && made == g.MoveCount() {
				remembered++
			}
		}
	})
	WantTried(t, remembered, 100)
}

func TestAKnownCardStaysFaceDown(t *testing.T) {
	moves := everyMove()
	t.Parallel()
	rapid.Check(t, func(t *rapid.T) {
		s, v := GenMemory(t)
		rng, plain := GenRand(t), s.View()
		sample := v.Sample(rng)
		if must(ParseView(v.String())) != v || !slices.Equal(v.Legal(), s.Legal()) || sample.View() != plain ||
			!slices.Equal(v.AppendUseful(nil), plain.AppendUseful(nil)) {
			t.Fatalf("%v does not read as %v", v, plain)
		}
		encoding := v.AppendEncoding(nil)
		for p := Column1; p <= Stock; p++ {
			for i := range s.FaceDown(p) {
				c := v.At(p, i)
				if c == 0 {
					continue
				}
				values := encoding[13*(4*int(c.Rank()-Ace)+int(c.Suit()-Clubs)):]
				if sample.At(p, i) != c || v.FaceDown(p) != s.FaceDown(p) || values[p-Column1] != 1 || values[11] != float32(i) {
					t.Fatalf("%v of %v is sampled as %v, and encoded as %v", c, v, sample.At(p, i), values[:13])
				}
			}
		}
		for range 50 {
			m := moves[rng.IntN(len(moves))]
			command := string("1234567"[rng.IntN(7)]) + " " + string("1234567"[rng.IntN(7)])
			for _, ask := range []func(View) error{
				func(v View) error { return second(v.Drag(m.Card, m.To)) },
				func(v View) error { return second(v.Tap(m.Card)) },
				func(v View) error { return second(v.Command(m.String())) },
				func(v View) error { return second(v.Command(command)) },
			} {
				if got, want := ask(v), ask(plain); (got == nil) != (want == nil) || got != nil && got.Error() != want.Error() {
					t.Fatalf("%v: got %v, but without memory %v", v, got, want)
				}
			}
		}
	})
}

func TestApplyAsksOnlyForUnknownCards(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s, v := GenMemory(t)
		for _, m := range s.Legal() {
			after := Replay(t, s, m)
			shown := slices.DeleteFunc(append(pileOf(after, Waste), after.Top(m.From)), func(c Card) bool {
				now, _ := after.View().Find(c)
				before, _ := v.Find(c)
				return now == 0 || before != 0
			})
			got, err := v.Apply(m, shown...)
			if v.Shows(m) != len(shown) || err != nil || got.Sample(nil).View() != after.View() || KnownCards(got) != KnownCards(v)+len(shown) {
				t.Fatalf("%v in %v shows %d cards, want %v; got %v, %v", m, v, v.Shows(m), shown, got, err)
			}
		}
		if v.Shows(Move{}) != 0 {
			t.Fatal("the zero Move shows cards")
		}
	})
}

func TestKnowing(t *testing.T) {
	card := func(text string) Card { return must(ParseCard(text)) }
	v := must(must(ParseState(seed42)).View().Knowing(Column2, 0, card("2H")))
	if !strings.Contains(v.Board(), "TH  2h  ##") {
		t.Errorf("got\n%s", v.Board())
	}
	for _, tt := range []struct {
		p          Pile
		i          int
		card, want string
	}{
		{Column2, 0, "2H", ""},
		{Column2, 1, "4D", ""},
		{Column2, 0, "3H", "2H is there"},
		{Column2, 1, "3H", "4D is there"},
		{Stock, 5, "2H", "it is at index 0 of column 2"},
		{Column3, 0, "TH", "it is at index 0 of column 1"},
		{Stock, 24, "3H", "it has 24 cards"},
		{Waste, -1, "3H", "it has 0 cards"},
		{0, 0, "3H", "no such pile"},
		{Stock, 0, "??", "not valid"},
	} {
		c, _ := ParseCard(tt.card)
		got, err := v.Knowing(tt.p, tt.i, c)
		if got != v || tt.want == "" && err != nil {
			t.Errorf("%+v: got %v, %v", tt, got, err)
		}
		if tt.want != "" {
			wantError(t, err, tt.want)
		}
	}
	wantError(t, second(View{}.Knowing(Stock, 0, card("2H"))), "zero View")
}

func TestStuckUsesAKnownStock(t *testing.T) {
	for stock, want := range map[string]bool{"QCTCJC": true, "QC??JC": false, "TCQCJC": false} {
		if v := must(ParseView("draw3-locked KC/-/-/-/-/-/- " + stock + " - 9CKSKHKD 0")); v.Stuck() != want {
			t.Errorf("%v: Stuck is %v", v, v.Stuck())
		}
	}
}
