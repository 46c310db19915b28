package klondike_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

// followLines plays random lines until there is none, and shows check each position with its lines.
func followLines(s State, rng *rand.Rand, check func(State, []Line)) State {
	for lines := s.AppendLines(nil); len(lines) > 0; lines = s.AppendLines(lines[:0]) {
		check(s, lines)
		s = must(s.ApplyLine(lines[rng.IntN(len(lines))]))
	}
	return s
}

// genStart returns a fresh deal, or any other position.
func genStart(t *rapid.T) State {
	if rapid.Bool().Draw(t, "fresh") {
		return must(Deal(GenVariant(t), rapid.String().Draw(t, "seed")))
	}
	return GenState(t)
}

func TestAnyChoiceOfLinesEnds(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		const bound = 129 // as the doc says
		played := 0
		end := followLines(genStart(t), GenRand(t), func(s State, _ []Line) {
			if played++; played > bound {
				t.Fatalf("the lines go on in %v", s)
			}
		})
		if !end.Won() && !end.View().Stuck() {
			t.Fatalf("%v has no line, but is not stuck", end)
		}
	})
}

func TestAStuckPositionCanHaveALine(t *testing.T) {
	s := must(ParseState("draw3 KSQHJSTD9S/KCQDJC/KD/6S5H/4S/KHQCJHTS9D8C7D6C5D4C3H2C/8DQSAC9H6D:4H3S2H 5C5STC7S 3CAH7H9CTH7CJD4D6H8H8S 2S3D 1"))
	if got := texts(s.AppendLines(nil)); !s.View().Stuck() || !slices.Equal(got, []string{"4S:5-4"}) {
		t.Errorf("got the lines %v, and stuck %v", got, s.View().Stuck())
	}
}

func TestALineIsItsMoves(t *testing.T) {
	rearranged := 0
	rapid.Check(t, func(t *rapid.T) {
		followLines(genStart(t), GenRand(t), func(s State, lines []Line) {
			results := map[State]bool{}
			for _, l := range lines {
				moves, v := must(s.View().Moves(l)), s.View()
				last := len(moves) - 1
				for _, m := range moves[:last] {
					v = must(v.Apply(m)) // which fails if m shows a card
				}
				end := must(s.ApplyLine(l))
				if moves[last] != l.Last() || end != Replay(t, s, moves...) || results[end] {
					t.Fatalf("in %v, %v has the moves %v and leads to %v", s, l, moves, end)
				}
				results[end] = true
				if slices.ContainsFunc(moves[:last], func(m Move) bool { return m.Card != 0 }) {
					rearranged++
				}
			}
			if len(s.AutoPlay()) > 0 && (len(lines) != 1 || lines[0].Last().To != Foundations) {
				t.Fatalf("%v has a safe card, but the lines %v", s, lines)
			}
		})
	})
	WantTried(t, rearranged, 200)
}

func TestLinesUseNoHiddenCard(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		followLines(genStart(t), rng, func(s State, want []Line) {
			if rng.IntN(8) > 0 {
				return
			}
			remembering := KnowingAllBut(s, rng.IntN(30), rng)
			for _, got := range [][]Line{s.View().AppendLines(nil), remembering.AppendLines(nil), s.View().Sample(rng).AppendLines(nil)} {
				if !slices.Equal(got, want) {
					t.Fatalf("%v has the lines %v, but got %v", s, want, got)
				}
			}
			if l := want[rng.IntN(len(want))]; !slices.Equal(must(remembering.Moves(l)), must(s.View().Moves(l))) {
				t.Fatalf("the moves of %v in %v depend on what is remembered", l, remembering)
			}
		})
	})
}

// shownBy returns the cards that a legal move shows to a view of s, in the order in which they are turned.
func shownBy(s State, v View, m Move) (shown []Card) {
	for i := s.FaceDown(m.From) - 1; len(shown) < v.Shows(m); i-- {
		if v.At(m.From, i) == 0 {
			shown = append(shown, s.At(m.From, i))
		}
	}
	return shown
}

func TestPrepareAndThenTheLastMoveIsApplyLine(t *testing.T) {
	prepared, remembered := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		followLines(genStart(t), rng, func(s State, lines []Line) {
			v := s.View()
			if rng.IntN(4) == 0 {
				v = KnowingAllBut(s, rng.IntN(30), rng)
			}
			for _, l := range lines {
				before := must(v.Prepare(l))
				got := must(before.Apply(l.Last(), shownBy(s, before, l.Last())...))
				if want := StillKnowing(must(s.ApplyLine(l)), v); got != want {
					t.Fatalf("%v in %v leads to %v, want %v", l, v, got, want)
				}
				if before != v {
					prepared++
				}
				if before != v && v != s.View() {
					remembered++
				}
			}
		})
	})
	WantTried(t, prepared, 500)
	WantTried(t, remembered, 50)
}

func TestALineSurvivesJSON(t *testing.T) {
	rearranging := 0
	rapid.Check(t, func(t *rapid.T) {
		followLines(genStart(t), GenRand(t), func(_ State, lines []Line) {
			sent := append([]Line{{}}, lines...)
			data := must(json.Marshal(sent))
			var got []Line
			if err := json.Unmarshal(data, &got); err != nil || !slices.Equal(got, sent) {
				t.Fatalf("%s came back as %v, %v", data, got, err)
			}
			rearranging += strings.Count(string(data), "after moving")
		})
	})
	WantTried(t, rearranging, 100)
}

func TestReadingALine(t *testing.T) {
	var l Line
	const want = "8D:w-2 after moving 9S TS"
	for _, typed := range []string{want, " 8♦:W-2  After\tMoving 10s 9♠\r\n", "\uFEFF`8d:w–2 after moving 9STS`"} {
		if err := l.UnmarshalText([]byte(typed)); err != nil || l.String() != want {
			t.Errorf("%q: got %v, %v", typed, l, err)
		}
	}
	for typed, cause := range map[string]string{
		" ":                         "the text is empty",
		"invalid Line":              "want draw, redeal, or a card",
		"after moving 9S":           "want draw, redeal, or a card",
		"8D:w-9":                    "unknown pile",
		"8D:w-2 after 9S":           "unknown pile",
		"8D:w-2 after moving":       "no card follows",
		"8D:w-2 after moving 9X":    "9x",
		"8D:w-2 after moving ??":    "no unknown card",
		"8D:w-2 after moving 9S 9S": "9S is listed twice",
	} {
		if wantError(t, l.UnmarshalText([]byte(typed)), cause); l.String() != want {
			t.Errorf("%q changed the line to %v", typed, l)
		}
	}
}

// A stored line must keep its meaning, whichever lines are listed.
func TestStoredLinesLeadWhereTheyDid(t *testing.T) {
	for _, row := range ReadRows(t, "lines.tsv") {
		var l Line
		must(0, l.UnmarshalText([]byte(row[1])))
		if got := must(must(ParseState(row[0])).ApplyLine(l)); got.String() != row[2] {
			t.Errorf("%v in %s leads to %v, want %s", l, row[0], got, row[2])
		}
	}
}

// This reaches positions of full size, which unpruned search does not.
func TestSomeLineKeepsAWin(t *testing.T) {
	tried := 0
	rapid.Check(t, func(t *rapid.T) {
		verdict := func(s State) Verdict { return must(Decide(background, s, Limits{Nodes: 500})) }
		s, rng := genStart(t), GenRand(t)
		for winnable := verdict(s) == Winnable; winnable && !s.Won(); tried++ {
			lines := s.AppendLines(nil)
			rng.Shuffle(len(lines), func(i, j int) { lines[i], lines[j] = lines[j], lines[i] })
			i := slices.IndexFunc(lines, func(l Line) bool { return verdict(must(s.ApplyLine(l))) != Unwinnable })
			if i < 0 {
				t.Fatalf("%v can be won, but after none of %v", s, lines)
			}
			s = must(s.ApplyLine(lines[i]))
			winnable = verdict(s) == Winnable
		}
	})
	WantTried(t, tried, 2000)
}

func TestAStrangeLineIsHarmless(t *testing.T) {
	played, refused := 0, 0
	rapid.Check(t, func(t *rapid.T) {
		rng, states, lines := GenRand(t), []State{{}, must(ParseState(wonGame))}, []Line{{}}
		for range 2 {
			followLines(genStart(t), rng, func(s State, listed []Line) { states, lines = append(states, s), append(lines, listed...) })
		}
		for range 100 {
			s, l := states[rng.IntN(len(states))], lines[rng.IntN(len(lines))]
			got, err := s.ApplyLine(l)
			moves, viewErr := s.View().Moves(l)
			before, prepareErr := s.View().Prepare(l)
			switch {
			case fmt.Sprint(prepareErr) != fmt.Sprint(err) || err != nil && before != s.View():
				t.Fatalf("%v in %v: ApplyLine gives the error %v, and Prepare %v, %v", l, s, err, before, prepareErr)
			case err == nil && viewErr == nil && got == Replay(t, s, moves...):
				played++
			case errors.Is(err, ErrIllegalMove) && got == s && moves == nil && viewErr != nil && viewErr.Error() == err.Error():
				refused++
			default:
				t.Fatalf("%v in %v: got %v, %v, and the moves %v, %v", l, s, got, err, moves, viewErr)
			}
		}
	})
	WantTried(t, min(played, refused), 200)
	if (State{}).AppendLines(nil) != nil || (Line{}).String() != "invalid Line" || (Line{}).Last().IsValid() {
		t.Error("the zero State has lines, or the zero Line seems valid")
	}
}

// playedPositions returns the positions of some games of random lines, the last ones too.
func playedPositions(v Variant, games int) (states []State) {
	for seed := range games {
		end := followLines(must(Deal(v, strconv.Itoa(seed))), rand.New(NewAlea("")), func(s State, _ []Line) { states = append(states, s) })
		states = append(states, end)
	}
	return states
}

func TestABotsLoopHardlyEverAllocates(t *testing.T) {
	lines, allocating, all := make([]Line, 0, 64), 0, 0
	for _, v := range Presets() {
		for _, s := range playedPositions(v, 8) {
			all++
			allocating += min(int(testing.AllocsPerRun(1, func() {
				s.View().Stuck()
				for _, l := range s.AppendLines(lines) {
					must(s.ApplyLine(l))
					must(s.View().Prepare(l))
				}
			})), 1)
		}
	}
	if allocating*100 > all {
		t.Errorf("%d of %d positions allocate", allocating, all)
	}
}

// BenchmarkLines times AppendLines, a random pick and ApplyLine, over whole games.
func BenchmarkLines(b *testing.B) {
	for _, v := range Presets()[:5] {
		b.Run(v.String(), func(b *testing.B) {
			deals, rng, lines := ThousandDeals(v), rand.NewPCG(1, 2), make([]Line, 0, 64)
			var s State
			games, won := 0, 0
			for b.Loop() {
				for lines = s.AppendLines(lines[:0]); len(lines) == 0; lines = s.AppendLines(lines) {
					won += s.Len(Foundations) / 52
					s, games = deals[games%len(deals)], games+1
				}
				s, _ = s.ApplyLine(lines[rng.Uint64()>>32*uint64(len(lines))>>32])
			}
			b.ReportMetric(100*float64(won)/float64(games), "%won")
			b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(games), "ns/game")
		})
	}
}

// BenchmarkPrepare times Prepare beside ApplyLine, on every line of some games.
func BenchmarkPrepare(b *testing.B) {
	for _, v := range Presets()[:5] {
		var states []State
		var views []View
		var lines []Line
		for _, s := range playedPositions(v, 50) {
			for _, l := range s.AppendLines(nil) {
				states, views, lines = append(states, s), append(views, s.View()), append(lines, l)
			}
		}
		b.Run(v.String()+"/ApplyLine", func(b *testing.B) {
			for i := 0; b.Loop(); i = (i + 1) % len(lines) {
				must(states[i].ApplyLine(lines[i]))
			}
		})
		b.Run(v.String()+"/Prepare", func(b *testing.B) {
			for i := 0; b.Loop(); i = (i + 1) % len(lines) {
				must(views[i].Prepare(lines[i]))
			}
		})
	}
}
