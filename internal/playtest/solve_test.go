package playtest

import (
	"context"
	"slices"
	"strconv"
	"testing"
	"time"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/testsize"
)

// Each case is a batch of positions, since most small ones are trivial.
const batch = 10

// The solver makes safe moves itself, so unpruned search has a say too.
func TestAutoPlayNeverLosesAGame(t *testing.T) {
	checked := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v, rng, lim := GenVariant(t), GenRand(t), Limits{Nodes: 20_000}
		states := []State{GenState(t)}
		for range batch {
			states = append(states, SetUp(v, rng, 4+rng.IntN(40)))
		}
		for _, s := range states {
			moves := s.AutoPlay()
			if len(moves) == 0 {
				continue
			}
			checked++
			if MustSolve(t, Replay(t, s, moves...), lim).Verdict != Unwinnable {
				continue
			}
			if won, _ := Explore(s, isWin); won || MustSolve(t, s, lim).Verdict == Winnable {
				t.Fatalf("%v loses %v", moves, s)
			}
		}
	})
	WantTried(t, checked, testsize.Part(100))
}

func winsByLines(s State, lost map[State]bool) bool {
	if s.Won() || lost[s] {
		return s.Won()
	}
	lost[s] = true
	return slices.ContainsFunc(s.AppendLines(nil), func(l Line) bool { return winsByLines(must(s.ApplyLine(l)), lost) })
}

func TestLinesWinWhateverLegalMovesWin(t *testing.T) {
	counts := map[bool]int{}
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		for range batch {
			s := SetUp(v, rng, 4+rng.IntN(20))
			if winsByLines(s, map[State]bool{}) {
				counts[true]++ // lines are legal moves, so they are the proof
			} else if won, ok := Explore(s, isWin); won {
				t.Fatalf("%v can be won, but not by lines", s)
			} else if ok {
				counts[false]++
			}
		}
	})
	WantTried(t, min(counts[true], counts[false]), testsize.Part(100))
}

func isWin(_ State, _ Move, after State) bool { return after.Won() }

func TestSolveAgreesWithUnprunedSearch(t *testing.T) {
	counts := map[bool]int{}
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		for range batch {
			s := SetUp(v, rng, 4+rng.IntN(36))
			verdict := MustSolve(t, s, Limits{}).Verdict
			if verdict == Winnable {
				counts[true]++ // the replay is the proof
				continue
			}
			if won, ok := Explore(s, isWin); won || verdict == Unknown {
				t.Fatalf("%v is called %v, but search finds won = %v", s, verdict, won)
			} else if ok {
				counts[false]++
			}
		}
	})
	if t.Log(counts); min(counts[true], counts[false]) < counts[true]/10 {
		t.Errorf("too few positions of one kind were decided: %v", counts)
	}
}

func TestSolveAgreesWithOtherSolvers(t *testing.T) {
	for _, row := range ReadRows(t, "verdicts.tsv") {
		v, first := must(ParseVariant(row[0])), must(strconv.Atoi(row[1]))
		t.Run(row[0]+"/"+row[1], func(t *testing.T) {
			t.Parallel()
			for i, letter := range row[2] {
				if letter == '?' || testing.Short() && i > 2 {
					continue
				}
				want := map[rune]Verdict{'W': Winnable, 'U': Unwinnable}[letter]
				if got := MustSolve(t, must(Deal(v, strconv.Itoa(first+i))), Limits{}).Verdict; got != want {
					t.Errorf("seed %d is %v, want %v", first+i, got, want)
				}
			}
		})
	}
}

// fewestMoves is breadth-first search over Legal. It only leaves out positions
// with more cards to send home than a win of some length has moves to spare.
func fewestMoves(start State, most int) (moves int, ok bool) {
	seen := map[State]bool{start: true}
	for layer := []State{start}; len(layer) > 0 && len(seen) < 20_000; moves++ {
		var next []State
		for _, s := range layer {
			if s.Won() {
				return moves, true
			}
			for _, m := range s.Legal() {
				if after := must(s.Apply(m)); !seen[after] && moves+1+52-after.Len(Foundations) <= most {
					seen[after], next = true, append(next, after)
				}
			}
		}
		layer = next
	}
	return 0, false
}

func TestShortestAgreesWithBreadthFirstSearch(t *testing.T) {
	compared := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		for range 2 {
			s := SetUp(v, rng, 4+rng.IntN(20))
			best := must(Shortest(context.Background(), s, Limits{}))
			if !best.Proved || best.Verdict != MustSolve(t, s, Limits{}).Verdict || Replay(t, s, best.Moves...).Won() != (best.Verdict == Winnable) {
				t.Fatalf("%v: got %+v", s, best)
			}
			if want, ok := fewestMoves(s, len(best.Moves)); ok {
				compared++
				if want != len(best.Moves) {
					t.Fatalf("%v: got %v, but %d moves win", s, best.Moves, want)
				}
			}
		}
	})
	WantTried(t, compared, testsize.Part(150))
}

func TestMostCardsAgreesWithUnprunedSearch(t *testing.T) {
	compared := 0
	Slow(t)
	rapid.Check(t, func(t *rapid.T) {
		v, rng := GenVariant(t), GenRand(t)
		for range 3 {
			s := SetUp(v, rng, 4+rng.IntN(48))
			best := must(MostCards(context.Background(), s, Limits{}))
			most := Replay(t, s, best.Moves...).Len(Foundations)
			if !best.Proved || (best.Verdict == Winnable) != (most == 52) {
				t.Fatalf("%v: got %+v", s, best)
			}
			if most == 52 {
				continue
			}
			if more, ok := Explore(s, func(_ State, _ Move, after State) bool { return after.Len(Foundations) > most }); more {
				t.Fatalf("%v: more than %d cards can get home", s, most)
			} else if ok {
				compared++
			}
		}
	})
	WantTried(t, compared, testsize.Part(50))
}

// The small positions above are seldom lost with a wild talon, and then nearly all
// that can go home is spent, and goes by force. These results end with a wild card
// that is not, and a search that claims a card more than its moves get is an error.
func TestMostCardsEndsWithAWildCard(t *testing.T) {
	Slow(t)
	for position, want := range map[State]int{
		must(Deal(Classic(), "212")): 13,
		must(ParseState("draw1-locked -/-/-/-/-/5HQC:6H/QH:KD KH7H4H9HKC8HJHTHQSKS - JCJS3HQD 0")): 41,
	} {
		best := must(MostCards(context.Background(), position, Limits{}))
		if got := Replay(t, position, best.Moves...).Len(Foundations); got != want || !best.Proved {
			t.Errorf("%v: got %d cards, proved %v; want %d", position, got, best.Proved, want)
		}
	}
	lost := 0
	for seed := range 600 {
		s := must(Deal(Classic(), strconv.Itoa(seed)))
		best := must(MostCards(context.Background(), s, Limits{Nodes: 3000}))
		if best.Verdict != Unwinnable || !best.Proved {
			continue
		}
		lost++
		end := Replay(t, s, best.Moves...)
		if more := must(MostCards(context.Background(), end, Limits{})); Replay(t, end, more.Moves...).Len(Foundations) > end.Len(Foundations) {
			t.Errorf("seed %d: %v gets more cards after the best moves", seed, more.Moves)
		}
	}
	WantTried(t, lost, 30)
}

// On these the most promising positions are lost, and plain sweeps die out.
func TestShortestImprovesOnHardDeals(t *testing.T) {
	testsize.OnlyLong(t)
	for seed, most := range map[string]int{"170": 175, "2894": 140} {
		s := must(Deal(Classic(), seed))
		best := must(Shortest(context.Background(), s, Limits{Nodes: 1_000_000}))
		if !Replay(t, s, best.Moves...).Won() || len(best.Moves) > most {
			t.Errorf("seed %s: got %d moves, want at most %d", seed, len(best.Moves), most)
		}
	}
}

func TestBestResultsAreNoWorseThanAnotherSolvers(t *testing.T) {
	Slow(t)
	for _, row := range ReadRows(t, "best.tsv") {
		s, cards, moves := must(Deal(must(ParseVariant(row[0])), row[1])), must(strconv.Atoi(row[3])), must(strconv.Atoi(row[5]))
		search := MostCards
		if cards == 52 {
			search = Shortest
		}
		best := must(search(context.Background(), s, Limits{}))
		if got := Replay(t, s, best.Moves...).Len(Foundations); !best.Proved || got < cards || cards == 52 && len(best.Moves) > moves {
			t.Errorf("%v: got %d cards in %d moves, proved %v", row, got, len(best.Moves), best.Proved)
		}
	}
}

// BenchmarkLastWinnable reviews a game that the greedy player has lost, each loop.
func BenchmarkLastWinnable(b *testing.B) {
	for _, v := range Presets() {
		b.Run(v.String(), func(b *testing.B) {
			var times []time.Duration
			for seed := 0; len(times) < b.N; seed++ {
				if g := PlayGreedily(must(Deal(v, strconv.Itoa(seed)))); !g.State().Won() {
					start := time.Now()
					_, _, err := g.LastWinnable(context.Background(), Limits{})
					times = append(times, must(time.Since(start), err))
				}
			}
			slices.Sort(times)
			b.ReportMetric(times[len(times)/2].Seconds()*1000, "ms/median")
			b.ReportMetric(times[len(times)*99/100].Seconds()*1000, "ms/p99")
		})
	}
}

// BenchmarkBest runs Shortest or MostCards on each deal of best.tsv.
func BenchmarkBest(b *testing.B) {
	for _, row := range ReadRows(b, "best.tsv") {
		b.Run(row[0]+"/"+row[1], func(b *testing.B) {
			s, search := must(Deal(must(ParseVariant(row[0])), row[1])), MostCards
			if row[3] == "52" {
				search = Shortest
			}
			for b.Loop() {
				must(search(context.Background(), s, Limits{}))
			}
			ctx, cancel := context.WithTimeout(context.Background(), 100*time.Millisecond)
			defer cancel()
			early, _ := search(ctx, s, Limits{})
			b.ReportMetric(float64(len(early.Moves)), "moves/after-100ms")
		})
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, v := range Presets() {
		b.Run(v.String(), func(b *testing.B) {
			var times []time.Duration
			var wins, moves, slow int
			for b.Loop() {
				for seed := range 1000 {
					s, start := must(Deal(v, strconv.Itoa(seed))), time.Now()
					got := must(Solve(context.Background(), s, Limits{}))
					took := time.Since(start)
					times = append(times, took)
					if got.Verdict == Winnable {
						wins, moves = wins+1, moves+len(got.Moves)
					}
					if got.Verdict == Unknown || took > time.Second {
						slow++
					}
				}
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)/2].Microseconds()), "µs/median")
			b.ReportMetric(float64(times[len(times)-1].Milliseconds()), "ms/slowest")
			b.ReportMetric(float64(moves)/float64(max(wins, 1)), "moves/win")
			b.ReportMetric(100-100*float64(slow)/float64(len(times)), "%decided-in-1s")
		})
	}
}

// BenchmarkDecide reports the median over 1,000 deals, of Decide and of Solve. A deal counts with its best
// time, and the limit stops only deals that are far above the median.
func BenchmarkDecide(b *testing.B) {
	for _, v := range Presets()[:2] {
		b.Run(v.String(), func(b *testing.B) {
			deals := ThousandDeals(v)
			for unit, search := range map[string]func(State){
				"µs/Decide": func(s State) { must(Decide(background, s, Limits{Nodes: 2000})) },
				"µs/Solve":  func(s State) { must(Solve(background, s, Limits{Nodes: 2000})) },
			} {
				times := slices.Repeat([]time.Duration{time.Hour}, len(deals))
				for i := range b.N * len(deals) {
					start := time.Now()
					search(deals[i%len(deals)])
					times[i%len(deals)] = min(times[i%len(deals)], time.Since(start))
				}
				slices.Sort(times)
				b.ReportMetric(times[len(times)/2].Seconds()*1e6, unit)
			}
		})
	}
}
