package klondike_test

import (
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strconv"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestDealMatchesJavaScript(t *testing.T) {
	for _, row := range ReadRows(t, "deals.tsv") {
		s := must(Deal(DrawThree(), row[0]))
		if s.String() != row[1] {
			t.Errorf("seed %s: got %v, want %s", row[0], s, row[1])
		}
		if must(DealDeck(DrawThree(), NewDeck().Shuffled(NewAlea(row[0])))) != s {
			t.Errorf("seed %s: DealDeck differs from Deal", row[0])
		}
	}
}

func TestDealDigest(t *testing.T) {
	Slow(t)
	const want = "5a52800f78bf87c9ac4dd2a9deb7043a73204101b5cf23e43c2060178291b0c8"
	digest := sha256.New()
	for seed := range 100_000 {
		fmt.Fprintln(digest, must(Deal(DrawThree(), strconv.Itoa(seed))))
	}
	if got := fmt.Sprintf("%x", digest.Sum(nil)); got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestDealRefusesBadInput(t *testing.T) {
	for v, want := range map[Variant]string{
		{Draw: 25}: "Draw is 25", {Draw: -1}: "Draw is -1", {Passes: 16}: "Passes is 16", {Passes: -1}: "Passes is -1", {Stock: 3}: "Stock is 3",
	} {
		_, err := Deal(v, "1")
		wantError(t, err, want)
	}
	d := NewDeck()
	d[5] = d[0]
	_, err := DealDeck(Classic(), d)
	wantError(t, err, "AC appears twice, at index 0 and at index 5; 6C is missing")
	_, err = DealDeck(Classic(), Deck{})
	wantError(t, err, "index 0 holds no card")
}

func TestDealNormalizesVariant(t *testing.T) {
	for v, want := range map[Variant]Variant{
		{}: Classic(),
		{Draw: 99, Passes: -1, FaceUp: true, Stock: WithReserve}: TerritoryReserve(),
	} {
		if got := must(Deal(v, "1")).Variant(); got != want {
			t.Errorf("%#v deals %#v, want %#v", v, got, want)
		}
	}
}

type constant float64

func (c constant) Float64() float64 { return float64(c) }

func TestShuffledKeepsTheCards(t *testing.T) {
	for _, r := range []interface{ Float64() float64 }{rand.New(rand.NewPCG(1, 2)), nil, constant(-3), constant(1), constant(math.NaN())} {
		if d := NewDeck().Shuffled(r); !d.IsValid() {
			t.Errorf("%v shuffled to %v", r, d)
		}
	}
}

func TestReadingPiles(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := GenState(t)
		if model(s).String() != s.String() {
			t.Fatalf("%v reads as %v", s, model(s))
		}
		for _, c := range NewDeck() {
			if p, i := s.Find(c); s.At(p, i) != c {
				t.Fatalf("Find(%v) = %v, %d in %v", c, p, i, s)
			}
		}
		for p := Column1; p <= Foundations; p++ {
			if n := s.Len(p); s.Top(p) != s.At(p, n-1) || s.At(p, n) != 0 || s.At(p, -1) != 0 {
				t.Fatalf("the ends of %v are wrong in %v", p, s)
			}
		}
	})
}

func TestLongestColumn(t *testing.T) {
	const text = "draw1 -/-/-/-/-/-/2C3C4C5C6C7C:8C9CTCKSQHJSTH9S8H7S6H5S4H3S2HAS " +
		"ACJCQCKC2S4S6S8STSQSAH3H5H7H9HJHKH - KD 0"
	if s := must(ParseState(text)); s.String() != text || s.Len(Column7) != 22 {
		t.Errorf("got %v with %d cards in column 7", s, s.Len(Column7))
	}
}

// TestNothingPanics calls every method on zero, out-of-range and ordinary
// values, with arguments of the same kinds.
func TestNothingPanics(t *testing.T) {
	s := must(Deal(Vegas(), "1"))
	samples := []any{
		State{}, View{}, s, s.View(), must(ParseState(wonGame)).View(), Deck{}, Deck{200}, NewDeck(), Move{}, Move{200, 200, 200},
		Move{Card: 4, From: Waste, To: 200}, Variant{}, Variant{Draw: -1, Stock: 9}, new(Alea), new(MoveError),
		Choice{}, Choice{Purpose: PurposeBuild, Card: 200, Pile: 200}, Record{}, -1, 0, 99, "", "\xff",
	}
	for _, n := range []uint8{0, 1, 4, 8, 11, 12, 56, 68, 255} {
		samples = append(samples, Card(n), Rank(n), Suit(n), Color(n), Pile(n), StockMode(n), Reason(n), Verdict(n), DeckFormat(n), Difficulty(n), Purpose(n))
	}
	calls := 0
	var call func(method reflect.Value, args []reflect.Value)
	call = func(method reflect.Value, args []reflect.Value) {
		if n := method.Type().NumIn(); len(args) == n || len(args) == n-1 && method.Type().IsVariadic() {
			method.Call(args)
			calls++
			return
		}
		want := method.Type().In(len(args))
		call(method, append(args, reflect.Zero(want)))
		for _, sample := range samples {
			if reflect.TypeOf(sample) == want {
				call(method, append(args, reflect.ValueOf(sample)))
			}
		}
	}
	for _, sample := range samples {
		for value, i := reflect.ValueOf(sample), 0; i < value.NumMethod(); i++ {
			call(value.Method(i), nil)
		}
	}
	if calls < 1000 {
		t.Errorf("made only %d calls", calls)
	}
	if (State{}).IsValid() || (State{}).Won() || len(State{}.Legal()) > 0 || (State{}).View() != (View{}) {
		t.Error("the zero State passes for a position")
	}
}

func TestSizeOfState(t *testing.T) {
	if size := reflect.TypeFor[State]().Size(); size > 128 {
		t.Errorf("State has %d bytes, want at most 128", size)
	}
}

func TestNoAllocs(t *testing.T) {
	for _, v := range Presets() {
		s := must(Deal(v, "42"))
		moves := make([]Move, 0, 64)
		var sum int
		for name, f := range map[string]func(){
			"Deal":    func() { s = must(Deal(v, "42")) },
			"playout": func() { sum += playout(s, moves, 1) },
			"reading": func() {
				view := s.View()
				for p := Column1; p <= Foundations; p++ {
					_, i := s.Find(s.Top(p))
					sum += s.Len(p) + s.FaceDown(p) + int(s.At(p, i)+view.At(p, i)+view.FoundationTop(Hearts))
				}
			},
		} {
			if n := testing.AllocsPerRun(10, f); n != 0 {
				t.Errorf("%v: %s allocates %v times", v, name, n)
			}
		}
	}
}

// playout makes up to 100 random moves and returns how many. Its generator is a
// xorshift, so that the engine is what gets timed.
func playout(s State, moves []Move, random uint64) (steps int) {
	for ; steps < 100; steps++ {
		moves = s.AppendLegal(moves[:0])
		if len(moves) == 0 {
			break
		}
		random ^= random << 13
		random ^= random >> 7
		random ^= random << 17
		s, _ = s.Apply(moves[random>>32*uint64(len(moves))>>32])
	}
	return steps
}

func BenchmarkPlayout(b *testing.B) {
	for _, v := range Presets() {
		b.Run(v.String(), func(b *testing.B) {
			deals, moves, steps := ThousandDeals(v), make([]Move, 0, 64), 0
			b.ReportAllocs()
			for i := uint64(1); b.Loop(); i++ {
				steps += playout(deals[i%1000], moves, i*0x9E3779B97F4A7C15)
			}
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(steps), "ns/step")
		})
	}
}

func BenchmarkDeal(b *testing.B) {
	b.ReportAllocs()
	for b.Loop() {
		must(Deal(DrawThree(), "12345"))
	}
}
