package klondike_test

import (
	"bytes"
	"encoding/gob"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

func play(t Failer, g *Game, moves string) *Game {
	t.Helper()
	for _, m := range parseMoves(moves) {
		if err := g.Play(m); err != nil {
			t.Fatalf("%v", err)
		}
	}
	return g
}

// TestGameAgreesWithSnapshots compares a Game with a list of whole copies.
func TestGameAgreesWithSnapshots(t *testing.T) {
	type snapshot struct {
		state State
		moves string
		score Points
	}
	rapid.Check(t, func(t *rapid.T) {
		start, rng := GenState(t), GenRand(t)
		g := NewGame(start)
		take := func() snapshot {
			return snapshot{g.State(), strings.Join(texts(g.Moves()), " "), g.Score(StandardScoring())}
		}
		taken, at := []snapshot{take()}, 0
		automatic := func(moves []Move) {
			if len(moves) > 0 {
				at = max(at, 1) // before any move of the player's, they are a group of their own
				taken = append(taken[:at], take())
			}
		}
		t.Repeat(map[string]func(*rapid.T){
			"play": func(t *rapid.T) {
				for range rng.IntN(20) {
					if moves := g.State().Legal(); len(moves) > 0 {
						play(t, g, moves[rng.IntN(len(moves))].String())
						taken, at = append(taken[:at+1], take()), at+1
					}
				}
			},
			"refused": func(t *rapid.T) {
				wantError(t, g.Play(Move{NewCard(Ace, Clubs), Column1, Stock}), "illegal move")
			},
			"undo": func(t *rapid.T) {
				if g.Undo() != (at > 0) {
					t.Fatalf("Undo at %d", at)
				}
				at = max(at-1, 0)
			},
			"redo": func(t *rapid.T) {
				if g.Redo() != (at < len(taken)-1) {
					t.Fatalf("Redo at %d of %d", at, len(taken))
				}
				at = min(at+1, len(taken)-1)
			},
			"restart": func(*rapid.T) { g.Restart(); at = 0 },
			"autoplay": func(t *rapid.T) {
				moves := g.AutoPlay()
				if len(moves) > 0 && at < len(taken)-1 {
					t.Fatalf("autoplay made %v after an undo", moves)
				}
				automatic(moves)
			},
			"finish": func(*rapid.T) { automatic(g.AutoFinish()) },
			"reload": func(t *rapid.T) {
				data := must(json.Marshal(g))
				g = new(Game)
				if json.Unmarshal(data, g) != nil {
					t.Fatalf("cannot load %s", data)
				}
			},
			"": func(t *rapid.T) {
				if take() != taken[at] || g.Start() != start || g.CanUndo() != (at > 0) || g.CanRedo() != (at < len(taken)-1) {
					t.Fatalf("got %v, want %v", take(), taken[at])
				}
				if Replay(t, start, g.Moves()...) != g.State() {
					t.Fatalf("%v do not lead to %v", g.Moves(), g.State())
				}
			},
		})
	})
}

func TestAutoPlayLeavesACardThatWasTakenDown(t *testing.T) {
	g := play(t, NewGame(must(ParseState("draw1 KS/KH/-/-/-/-/- KCKD - QCQSQHQD 0"))), "QH:f-1 draw")
	if got := strings.Join(texts(g.AutoPlay()), " "); got != "KD:w-f" {
		t.Errorf("just after QH came down, autoplay made %q", got)
	}
	if got := strings.Join(texts(play(t, g, "KH:2-3").AutoPlay()), " "); got != "QH:1-f KS:1-f KH:3-f" {
		t.Errorf("after another card moved, autoplay made %q", got)
	}
}

func TestAutomaticMovesDoNotReleaseACardThatWasTakenDown(t *testing.T) {
	g := play(t, NewGame(must(ParseState("draw1 KS/KH/-/-/-/-/- KCKD - QCQSQHQD 0"))), "QH:f-1 draw")
	if first, second := g.AutoPlay(), g.AutoPlay(); len(first) != 1 || len(second) != 0 {
		t.Errorf("autoplay made %v, and then %v", first, second)
	}
}

// Each record is checked against the positions before and after its move.
func TestRecordsSayWhatEachMoveDid(t *testing.T) {
	table := StandardScoring()
	table.NeverNegative = false
	rapid.Check(t, func(t *rapid.T) {
		g, rng := NewGame(GenState(t)), GenRand(t)
		var automatic []bool
		for range 40 {
			if moves := g.State().Legal(); len(moves) > 0 {
				must(0, g.Play(moves[rng.IntN(len(moves))]))
				automatic = append(append(automatic, false), slices.Repeat([]bool{true}, len(g.AutoPlay()))...)
			}
		}
		moves, before := g.Moves(), g.Start()
		players, points, fanned := 0, Points(0), min(before.Variant().Draw, before.Len(Waste))
		for i, m := range moves {
			after, turnedUp := Replay(t, before, m), Card(0)
			if m.From.IsColumn() && after.FaceDown(m.From) < before.FaceDown(m.From) {
				turnedUp = after.Top(m.From)
			}
			r := g.Record(i)
			if r.Move != m || r.Cards != before.Len(m.From)-after.Len(m.From) || r.TurnedUp != turnedUp || r.Automatic != automatic[i] {
				t.Fatalf("%v in %v: got %+v", m, before, r)
			}
			if !r.Automatic {
				players++
			}
			if m.To == Waste {
				fanned = r.Cards
			} else if m.From == Waste {
				fanned = max(fanned-r.Cards, 0)
			}
			points, before = points+r.Points(table), after

			must(0, g.Seek(i+1))
			g = Reload(g) // even between a move and its automatic ones
			if g.State() != after || g.MoveCount() != i+1 || g.HistoryLen() != len(moves) ||
				g.PlayerMoveCount() != players || g.Fanned() != fanned || g.Score(table) != points {
				t.Fatalf("after %v: %v, %d of the player's, %d fanned", moves[:i+1], g.State(), g.PlayerMoveCount(), g.Fanned())
			}
		}
		for _, beyond := range []int{-1, len(moves) + 1} {
			wantError(t, g.Seek(beyond), "the history runs from 0 to")
			if g.Record(beyond) != (Record{}) || g.State() != before {
				t.Fatalf("there is something at %d", beyond)
			}
		}
	})
}

// genGame returns a game that has automatic moves and moves to redo, and remembers cards.
func genGame(t *rapid.T) *Game {
	return Wander(NewGame(GenState(t)), GenRand(t), 60, func(g *Game) { g.AutoPlay() })
}

// portrait writes all that the methods of a game tell of it.
func portrait(g *Game) string {
	b := fmt.Appendln(nil, g.Start(), g.State(), g.View(), g.Moves(), g.PlayerMoveCount(), g.Fanned(), g.Score(StandardScoring()))
	for i := range g.HistoryLen() {
		b = fmt.Appendln(b, g.Record(i), g.ViewBefore(i))
	}
	return string(b)
}

func TestACloneIsEqualAndIndependent(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, rng := genGame(t), GenRand(t)
		games, want := []*Game{g, g.Clone()}, portrait(g)
		if !reflect.DeepEqual(games[0], games[1]) {
			t.Fatalf("the clone of\n%s is\n%s", want, portrait(games[1]))
		}
		changed := rng.IntN(2)
		games[changed].Restart()
		Wander(games[changed], rng, 60, func(*Game) {})
		if got := portrait(games[1-changed]); got != want {
			t.Fatalf("playing one game changed the other from\n%s to\n%s", want, got)
		}
	})
}

func throughGob[T any](t Failer, value T) (back T) {
	t.Helper()
	var wire bytes.Buffer
	if err := errors.Join(gob.NewEncoder(&wire).Encode(value), gob.NewDecoder(&wire).Decode(&back)); err != nil {
		t.Fatalf("%T: %v", value, err)
	}
	return back
}

func TestALinePassesThroughGob(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		lines := append(GenState(t).AppendLines(nil), Line{})
		if got := throughGob(t, lines); !slices.Equal(got, lines) {
			t.Fatalf("%v came back as %v", lines, got)
		}
	})
}

func TestGob(t *testing.T) {
	type message struct {
		State   State
		View    View
		Game    Game
		Pointer *Game
		Move    Move
		Variant Variant
		Alea    Alea
	}
	check := func(t Failer, g *Game) {
		s, v, want := g.State(), g.View(), portrait(g)
		if throughGob(t, s) != s || throughGob(t, v) != v || portrait(throughGob(t, g)) != want {
			t.Fatalf("something changed in\n%s", want)
		}
		sent := message{s, v, *g, g, g.Record(0).Move, s.Variant(), *NewAlea(s.String())}
		got := throughGob(t, sent)
		if got.State != s || got.View != v || portrait(&got.Game) != want || portrait(got.Pointer) != want ||
			got.Move != sent.Move || got.Variant != sent.Variant || got.Alea != sent.Alea {
			t.Fatalf("a field changed in\n%s", want)
		}
	}
	check(t, new(Game))
	rapid.Check(t, func(t *rapid.T) { check(t, genGame(t)) })
	wantError(t, new(State).UnmarshalBinary([]byte("draw1")), "invalid position")
	wantError(t, new(View).UnmarshalBinary([]byte("draw1")), "invalid view")
	wantError(t, new(Alea).UnmarshalBinary([]byte("[1]")), "invalid Alea state")
	if got := throughGob(t, new(Alea)); got.Float64() != NewAlea("").Float64() {
		t.Errorf("the zero Alea came back as %v", got)
	}
	wantError(t, new(Game).UnmarshalBinary([]byte("{")), "invalid save")
}

func TestZeroGame(t *testing.T) {
	var g Game
	wantError(t, g.Play(Move{From: Stock, To: Waste}), "no cards have been dealt")
	g.Restart()
	if g.Undo() || g.Redo() || len(g.Moves())+len(g.AutoPlay())+len(g.AutoFinish()) > 0 || g.Score(VegasScoring()) != -52 {
		t.Errorf("the zero Game did something: %+v", g)
	}
	_, err := json.Marshal(g)
	wantError(t, err, "no start position")
}

// longGame turns the stock for some moves.
func longGame(moves int) *Game {
	g := NewGame(must(Deal(Classic(), "42")))
	for range moves {
		if g.Play(Move{From: Stock, To: Waste}) != nil {
			must(0, g.Play(Move{From: Waste, To: Stock}))
		}
	}
	return g
}

func BenchmarkGame(b *testing.B) {
	for _, moves := range []int{104, 100_008} { // equally far from a checkpoint
		g := longGame(moves)
		b.Run("undo-redo-undo-play/"+strconv.Itoa(moves), func(b *testing.B) {
			last := g.Moves()[moves-1]
			for b.Loop() {
				if !g.Undo() || !g.Redo() || !g.Undo() || g.Play(last) != nil {
					b.Fatal("refused")
				}
			}
		})
		b.Run("score/"+strconv.Itoa(moves), func(b *testing.B) {
			for b.Loop() {
				g.Score(StandardScoring())
			}
		})
	}
}

func TestAutomaticMoves(t *testing.T) {
	for _, tt := range []struct{ position, autoplay, finish string }{
		// KC is unsafe: with JH still out, QH may need it.
		{"draw1 KC/KHJHQH/-/-/-/-/- - - QCKSTHKD 0", "", ""},
		{"draw1 KC/KHQHJH/-/-/-/-/- - - QCKSTHKD 0", "JH:2-f QH:2-f KC:1-f KH:2-f", "JH:2-f QH:2-f KC:1-f KH:2-f"},
		// Both red foundations are within one of QC, but the spades lag.
		{"draw1 QC/KCKS8S9STSJSQS/-/-/-/-/- - - JC7SKHKD 0", "", ""},
		{"draw1-locked QC/KCKS8S9STSJSQS/-/-/-/-/- - - JC7SKHKD 0", "QC:1-f", ""},
		{"draw1 -/-/-/-/-/-/- - KCQC JCKSKHKD 0", "QC:w-f KC:w-f", "QC:w-f KC:w-f"},
		{"draw3 -/-/-/-/-/-/- - KCQC JCKSKHKD 0", "", "QC:w-f KC:w-f"},
		{"draw1 -/-/-/-/-/-/- - QCKC JCKSKHKD 0", "", "redeal draw QC:w-f draw KC:w-f"},
		{"draw3 -/-/-/-/-/-/- - QCKC JCKSKHKD 0", "", ""},
		// Something is hidden.
		{"draw1 -/-/-/-/-/-/- KCQC - JCKSKHKD 0", "", ""},
		{"draw1 -/KC:QC/-/-/-/-/- - - JCKSKHKD 0", "QC:2-f KC:2-f", ""},
	} {
		s := must(ParseState(tt.position))
		autoplay, finish := strings.Join(texts(s.AutoPlay()), " "), strings.Join(texts(s.AutoFinish()), " ")
		if autoplay != tt.autoplay || finish != tt.finish {
			t.Errorf("%s: got %q and %q, want %q and %q", tt.position, autoplay, finish, tt.autoplay, tt.finish)
		}
	}
}

func TestAutoFinishWins(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := SetUp(GenVariant(t), GenRand(t), rapid.IntRange(1, 20).Draw(t, "cards"))
		if moves := s.AutoFinish(); moves != nil && (!Replay(t, s, moves...).Won() || strings.Contains(s.View().String(), "??")) {
			t.Fatalf("%v finishes %v", moves, s)
		}
	})
}

// A copy shares its history with the original, which is the one way to damage it.
func TestADamagedHistoryIsReported(t *testing.T) {
	g := NewGame(must(ParseState(seed42)))
	for _, m := range parseMoves("draw AD:6-f") {
		must(0, g.Play(m))
	}
	copied := *g
	copied.Restart()
	must(0, copied.Play(parseMoves("AD:6-f")[0]))
	must(0, g.Seek(2)) // which now plays the ace twice
	if err := g.Play(parseMoves("draw")[0]); err == nil || errors.Is(err, ErrIllegalMove) || !strings.Contains(err.Error(), "internal error") {
		t.Errorf("got %v", err)
	}
}
