package klondike_test

import (
	"context"
	"errors"
	"flag"
	"math/rand/v2"
	"slices"
	"strconv"
	"sync"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func TestDecideIsSolveWithoutTheMoves(t *testing.T) {
	seen := map[Verdict]int{}
	rapid.Check(t, func(t *rapid.T) {
		s, lim := GenState(t), Limits{Nodes: rapid.Int64Range(1, 300).Draw(t, "nodes"), Memory: rapid.SampledFrom([]int64{0, 0, 1, 80 << 10}).Draw(t, "memory")}
		want := MustSolve(t, s, lim).Verdict
		if got, err := Decide(background, s, lim); got != want || err != nil {
			t.Fatalf("%v: got %v, %v, want %v", s, got, err, want)
		}
		seen[want]++
	})
	WantTried(t, min(seen[Unknown], seen[Winnable], seen[Unwinnable]), 10)
	wantError(t, second(Decide(background, State{}, Limits{})), "zero State")
	wantError(t, second(Decide(background, hardDeal(), Limits{Nodes: -1})), "Nodes is negative")
}

// A position is winnable if and only if some move keeps it so. Unlike unpruned
// search, this check reaches positions of full size.
func TestSolveAgreesWithItself(t *testing.T) {
	tried := 0
	rapid.Check(t, func(t *rapid.T) {
		s, lim := GenState(t), Limits{Nodes: 20_000}
		if MustSolve(t, s, lim).Verdict != Unwinnable {
			return
		}
		for _, m := range s.Legal() {
			if MustSolve(t, Replay(t, s, m), lim).Verdict == Winnable {
				t.Fatalf("%v is called unwinnable, but %v wins", s, m)
			}
			tried++
		}
	})
	WantTried(t, tried, 100)
}

// Each position along a win is winnable. Deals whose wins are hard to
// find make this a sharp test of the pruning.
func TestSolveKeepsAWinInSight(t *testing.T) {
	tried := 0
	rapid.Check(t, func(t *rapid.T) {
		s, lim := must(Deal(GenVariant(t), rapid.String().Draw(t, "seed"))), Limits{Nodes: 5_000}
		moves := MustSolve(t, s, lim).Moves
		for _, m := range moves[:len(moves)/2] {
			s = Replay(t, s, m)
			if m.Card == 0 {
				continue
			}
			if MustSolve(t, s, lim).Verdict == Unwinnable {
				t.Fatalf("%v is called unwinnable, but lies on the way to a win", s)
			}
			tried++
		}
	})
	WantTried(t, tried, 500)
}

// The search meets some nodes of these deals first with few redeals left, and
// wins only if it tries them again with more.
func TestSolveTriesALostPositionAgainWithMoreTime(t *testing.T) {
	for _, seed := range []string{"70", "75", "128", "202", "203", "216"} {
		if got := MustSolve(t, must(Deal(Vegas(), seed)), Limits{}).Verdict; got != Winnable {
			t.Errorf("seed %s is %v", seed, got)
		}
	}
}

// Solutions may change between releases, and this digest with them, but every
// platform must give the same one.
func TestSolveIsReproducible(t *testing.T) {
	const want = "e2d31c0bfc286306"
	solutions := make([]Solution, 60)
	var wg sync.WaitGroup
	for i := range solutions {
		wg.Add(1)
		go func() {
			defer wg.Done()
			s := must(Deal(Presets()[i%6], strconv.Itoa(i)))
			solutions[i] = must(Solve(context.Background(), s, Limits{Nodes: 30_000}))
		}()
	}
	wg.Wait()
	checkDigest(t, solutions, want)
}

const hardSeed = "1027"

// hardDeal takes hundreds of thousands of nodes to prove lost.
func hardDeal() State { return must(Deal(Territory(), hardSeed)) }

func TestSolveStopsAtItsLimits(t *testing.T) {
	for _, nodes := range []int64{1, 100, 101, 5000} {
		if got := MustSolve(t, hardDeal(), Limits{Nodes: nodes}); got.Verdict != Unknown || got.Nodes != nodes {
			t.Errorf("with %d nodes: got %v after %d", nodes, got.Verdict, got.Nodes)
		}
	}
	if got := MustSolve(t, hardDeal(), Limits{Memory: 200 << 10}); got.Verdict != Unknown {
		t.Errorf("with little memory: got %v", got.Verdict)
	}
}

func TestSolveKeepsToItsMemory(t *testing.T) {
	rng := rand.New(NewAlea("memory"))
	for i := range 300 {
		s, memory := SetUp(Presets()[i%6], rng, 30+i%23), []int64{1, 60 << 10, 74 << 10, 80 << 10, 100 << 10, 128 << 10, 1 << 20}[i%7]
		if i%2 == 0 {
			s = must(Deal(Presets()[i/2%6], strconv.Itoa(i)))
		}
		used := allocated(func() { must(Solve(context.Background(), s, Limits{Nodes: 50_000, Memory: memory})) })
		if used > max(memory, 1024) {
			t.Errorf("%v: used %d bytes of %d", s, used, memory)
		}
	}
}

// A countdown is a context that is cancelled after some looks at it.
type countdown struct {
	context.Context
	looks int
}

func cancelAfter(looks int) context.Context { return &countdown{context.Background(), looks} }

func (c *countdown) Err() error {
	if c.looks--; c.looks < 0 {
		return context.Canceled
	}
	return nil
}

func TestSolveStopsWhenCancelled(t *testing.T) {
	Slow(t)
	for looks := range 100 {
		got, err := Solve(cancelAfter(looks), hardDeal(), Limits{})
		if got.Verdict != Unknown || !errors.Is(err, context.Canceled) || got.Nodes > int64(looks)*128 {
			t.Fatalf("after %d looks: got %v, %v", looks, got, err)
		}
	}
	if _, _, err := DealWinnable(cancelAfter(5), Territory(), hardSeed); !errors.Is(err, context.Canceled) {
		t.Errorf("DealWinnable: got %v", err)
	}
}

func TestSolveRefusesBadInput(t *testing.T) {
	ctx := context.Background()
	_, err := Solve(ctx, State{}, Limits{})
	wantError(t, err, "zero State")
	_, err = Solve(ctx, hardDeal(), Limits{Nodes: -1})
	wantError(t, err, "Nodes is negative")
	_, err = Solve(ctx, hardDeal(), Limits{Memory: -1})
	wantError(t, err, "Memory is negative")
	_, _, err = DealWinnable(ctx, Variant{Draw: 25}, "1")
	wantError(t, err, "Draw is 25")
}

func TestSolveWonGame(t *testing.T) {
	if got := MustSolve(t, must(ParseState(wonGame)), Limits{}); got.Verdict != Winnable || len(got.Moves) > 0 {
		t.Errorf("got %v", got)
	}
}

// These answers are API: a daily deal must stay the same deal.
func TestDealWinnableIsFrozen(t *testing.T) {
	for _, tt := range []struct {
		variant    Variant
		seed, want string
	}{
		{DrawThree(), "0", "0"},
		{DrawThree(), "10", "10#1"},
		{Territory(), "0", "0#2"},
		{TerritoryNoStock(), "1490", "1490"},
		{TerritoryNoStock(), "0", "0#263"},
	} {
		s, used, err := DealWinnable(context.Background(), tt.variant, tt.seed)
		if err != nil || used != tt.want || s != must(Deal(tt.variant, used)) || MustSolve(t, s, Limits{}).Verdict != Winnable {
			t.Errorf("%v %s: got %q, %v, want %q", tt.variant, tt.seed, used, err, tt.want)
		}
	}
}

// Wherever the nodes run out, nothing less than the best may be called proved.
func TestMostCardsCutShortIsNotProved(t *testing.T) {
	Slow(t)
	cutInTheClimb := 0
	for seed := range 40 {
		s := must(Deal(Vegas(), strconv.Itoa(seed)))
		whole := must(MostCards(context.Background(), s, Limits{Nodes: 20_000}))
		for nodes := int64(50); whole.Proved && nodes < whole.Nodes; nodes += nodes {
			best := must(MostCards(context.Background(), s, Limits{Nodes: nodes}))
			if best.Proved {
				t.Fatalf("seed %d is proved in %d nodes, but takes %d", seed, nodes, whole.Nodes)
			}
			if best.Verdict == Unwinnable {
				cutInTheClimb++
			}
		}
	}
	WantTried(t, cutInTheClimb, 5)
}

func TestBestResultsStopAtTheirLimits(t *testing.T) {
	for _, tt := range []struct {
		search func(context.Context, State, Limits) (Best, error)
		s      State
	}{{Shortest, must(Deal(DrawThree(), "22"))}, {MostCards, must(Deal(Vegas(), "55"))}} {
		for _, lim := range []Limits{{Nodes: 3000}, {Memory: 1}, {Memory: 100 << 10}, {Memory: 160 << 10}, {Memory: 1 << 20, Nodes: 40_000}} {
			var best Best
			used := allocated(func() { best = must(tt.search(context.Background(), tt.s, lim)) })
			Replay(t, tt.s, best.Moves...)
			if best.Proved || lim.Nodes > 0 && (best.Nodes > lim.Nodes || len(best.Moves) == 0) || lim.Memory > 0 && used > max(lim.Memory, 2048) {
				t.Errorf("%+v: got %+v, using %d bytes", lim, best, used)
			}
			if again := must(tt.search(context.Background(), tt.s, lim)); !slices.Equal(again.Moves, best.Moves) || again.Nodes != best.Nodes {
				t.Errorf("%+v: got %+v, and then %+v", lim, best, again)
			}
		}
		best, err := tt.search(cancelAfter(60), tt.s, Limits{})
		if !errors.Is(err, context.Canceled) || best.Proved || Replay(t, tt.s, best.Moves...) == tt.s {
			t.Errorf("cancelled: got %+v, %v", best, err)
		}
		_, err = tt.search(context.Background(), State{}, Limits{})
		wantError(t, err, "zero State")
	}
}

func TestLastWinnableAgreesWithSolve(t *testing.T) {
	blamed := 0
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		g := NewGame(SetUp(v, rng, 10+rng.IntN(30)))
		if v.Passes == 0 && v.Stock != NoStock {
			g = NewGame(must(Deal(v, strconv.Itoa(rng.IntN(1000)))))
		}
		for range rng.IntN(200) {
			if moves := g.State().Legal(); len(moves) > 0 {
				must(0, g.Play(moves[rng.IntN(len(moves))]))
			}
		}
		g.Undo() // what can be redone does not count
		n, verdict, err := g.LastWinnable(context.Background(), Limits{Nodes: 20_000})
		after := func(n int) Verdict { return MustSolve(t, Replay(t, g.Start(), g.Moves()[:n]...), Limits{}).Verdict }
		if err != nil || verdict == Unwinnable && (n != 0 || after(0) != Unwinnable) || (verdict == Winnable || n > 0) && after(n) != Winnable {
			t.Fatalf("%v from %v: got %d, %v, %v", g.Moves(), g.Start(), n, verdict, err)
		}
		if verdict == Winnable && n < g.MoveCount() {
			blamed++
			if after(n+1) != Unwinnable {
				t.Fatalf("%v from %v: move %d is blamed", g.Moves(), g.Start(), n+1)
			}
		}
	})
	WantTried(t, blamed, 15)
	if n, v, err := NewGame(hardDeal()).LastWinnable(cancelAfter(2), Limits{}); n != 0 || v != Unknown || !errors.Is(err, context.Canceled) {
		t.Errorf("cancelled: got %d, %v, %v", n, v, err)
	}
	_, _, err := new(Game).LastWinnable(context.Background(), Limits{})
	wantError(t, err, "zero State")
}

func TestLastWinnableKeepsWhatItProvedWhenCutShort(t *testing.T) {
	partial := 0
	for seed := range 20 {
		g := PlayGreedily(must(Deal(DrawThree(), strconv.Itoa(seed))))
		for nodes := int64(10); nodes < 5000; nodes += nodes / 2 {
			n, v, _ := g.LastWinnable(context.Background(), Limits{Nodes: nodes})
			if v != Unknown || n == 0 {
				continue
			}
			partial++
			if s := Replay(t, g.Start(), g.Moves()[:n]...); MustSolve(t, s, Limits{}).Verdict != Winnable {
				t.Errorf("seed %d, %d nodes: it cannot be won after %d moves", seed, nodes, n)
			}
		}
	}
	WantTried(t, partial, 3)
}

var lateness = flag.Duration("lateness", 10*time.Second, "how long after its deadline a call may return")

// Under WebAssembly no timer fires unless the search gives way. Each call here
// would take far longer than its deadline, so it must come back with the error.
func TestDeadlines(t *testing.T) {
	huge, view := Effort{Samples: 1 << 20}, must(ParseState(seed42)).View()
	draw := Move{From: Stock, To: Waste}
	view = must(view.Apply(draw, NewCard(2, Clubs), NewCard(3, Clubs), NewCard(9, Hearts)))
	for _, m := range parseMoves("AS:4-f AD:6-f") {
		view = must(view.Apply(m, NewCard(King, m.Card.Suit())))
	}
	for name, call := range map[string]func(context.Context) error{
		"Solve":        func(ctx context.Context) error { return second(Solve(ctx, hardDeal(), Limits{})) },
		"Decide":       func(ctx context.Context) error { return second(Decide(ctx, hardDeal(), Limits{})) },
		"Shortest":     func(ctx context.Context) error { return second(Shortest(ctx, must(Deal(DrawThree(), "22")), Limits{})) },
		"MostCards":    func(ctx context.Context) error { return second(MostCards(ctx, hardDeal(), Limits{})) },
		"Rate":         func(ctx context.Context) error { return second(Rate(ctx, hardDeal())) },
		"LastWinnable": func(ctx context.Context) error { return third(NewGame(hardDeal()).LastWinnable(ctx, Limits{})) },
		"DealWinnable": func(ctx context.Context) error { return third(DealWinnable(ctx, hardDeal().Variant(), hardSeed)) },
		"DealRated":    func(ctx context.Context) error { return third(DealRated(ctx, TerritoryNoStock(), "1", Easy)) },
		"Advise":       func(ctx context.Context) error { return second(Advise(ctx, view, huge)) },
		"Choices":      func(ctx context.Context) error { return second(Choices(ctx, view, huge)) },
		"ChanceAfter":  func(ctx context.Context) error { return second(ChanceAfter(ctx, view, draw, huge)) },
		"Mistakes":     func(ctx context.Context) error { return second(PlayGreedily(view.Sample(nil)).Mistakes(ctx, huge)) },
		"Hint":         func(ctx context.Context) error { return second(NewGame(view.Sample(nil)).Hint(ctx, huge)) },
	} {
		ctx, cancel := context.WithTimeout(context.Background(), 10*time.Millisecond)
		deadline, _ := ctx.Deadline()
		err := call(ctx)
		late := time.Since(deadline)
		cancel()
		t.Logf("%s returned %v after its deadline", name, late)
		if !errors.Is(err, context.DeadlineExceeded) || late > *lateness {
			t.Errorf("%s: got %v, %v after the deadline", name, err, late)
		}
	}
}

func second[T any](_ T, err error) error        { return err }
func third[T, U any](_ T, _ U, err error) error { return err }

// BenchmarkCancel reports the longest wait for Solve to return after a deadline.
func BenchmarkCancel(b *testing.B) {
	var longest time.Duration
	for i := 0; b.Loop(); i++ {
		ctx, cancel := context.WithTimeout(context.Background(), time.Duration(1+i*37%400)*time.Millisecond)
		if _, err := Solve(ctx, hardDeal(), Limits{}); err != nil {
			deadline, _ := ctx.Deadline()
			longest = max(longest, time.Since(deadline))
		}
		cancel()
	}
	b.ReportMetric(float64(longest.Microseconds()), "µs/longest")
}

func isProgress(start State) func(before State, m Move, after State) bool {
	return func(before State, m Move, after State) bool {
		return m.Card != 0 && (m.From == Waste || m.From == Reserve || after.FaceDown(m.From) < before.FaceDown(m.From)) ||
			after.Len(Foundations) > start.Len(Foundations)
	}
}

// exhaust plays at random, while there is progress within one move or by
// drawing, since only the positions after that make Stuck search.
func exhaust(s State, rng *rand.Rand) State {
	for turns := 0; turns < 50; {
		var choices []Move
		for _, m := range s.Legal() {
			if isProgress(s)(s, m, must(s.Apply(m))) {
				choices = append(choices, m)
			}
		}
		if m, err := s.View().TapStock(); len(choices) > 0 {
			s, turns = must(s.Apply(choices[rng.IntN(len(choices))])), 0
		} else if turns++; err == nil {
			s = must(s.Apply(m))
		}
	}
	return s
}

func TestStuckAgreesWithUnprunedSearch(t *testing.T) {
	counts := map[bool]int{}
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		for i := range 10 { // since most small positions are trivial
			s := SetUp(v, rng, 4+rng.IntN(49))
			if i > 0 {
				s = exhaust(s, rng)
			}
			if fair := s.Len(Stock) == 0 || s.Redeals() > 0; s.View().Stuck() != (fair && s.Stuck()) {
				t.Fatalf("View.Stuck() = %v in %v", s.View().Stuck(), s)
			}
			if progress, ok := Explore(s, isProgress(s)); ok {
				counts[progress]++
				if s.Stuck() != (!progress && !s.Won()) {
					t.Fatalf("Stuck() = %v in %v", s.Stuck(), s)
				}
			}
		}
	})
	if t.Log(counts); min(counts[true], counts[false]) < counts[false]/10 {
		t.Errorf("too few positions of one kind were decided: %v", counts)
	}
}

func BenchmarkStuck(b *testing.B) {
	var ends []State
	for seed := range 600 {
		ends = append(ends, exhaust(must(Deal(Presets()[seed%6], strconv.Itoa(seed))), rand.New(NewAlea(""))))
	}
	b.Run("ends", func(b *testing.B) {
		for i := 0; b.Loop(); i++ {
			ends[i%len(ends)].Stuck()
		}
	})
	b.Run("played", func(b *testing.B) {
		played := playedPositions(DrawThree(), 200)
		b.ReportAllocs()
		for i := 0; b.Loop(); i++ {
			played[i%len(played)].View().Stuck()
		}
	})
	// The slowest position that hill climbing over set-up positions has found.
	worst := must(ParseState("territory 8S8H/TC6H7H4S7S/9H3CAC5C9SJC/QHKHKS8C/9D6S/KC7C8DTDJSQSKDQD/4C3S2C5S9C6CTH - JHQCJDTS 2S5H7D 0"))
	b.Run("worst", func(b *testing.B) {
		for b.Loop() {
			worst.Stuck()
		}
	})
}
