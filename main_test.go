package klondike_test

import (
	"context"
	"crypto/sha256"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/reference"
)

var vectors = flag.String("vectors", "testdata", "folder of expected values")

// TestMain seeds rapid, so that a run can be repeated. The command line
// overrides it: -rapid.seed=0 -rapid.checks=10000 explores further.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "200", "rapid.nofailfile": "true"} {
		if err := flag.Set(name, value); err != nil {
			panic(err)
		}
	}
	debug.SetGCPercent(800) // the tests make much garbage, and keep little
	os.Exit(m.Run())
}

// A failer is a *testing.T, a *testing.B or a *rapid.T.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// noFailure is a failer for code that has no test at hand.
type noFailure struct{}

func (noFailure) Helper()                           {}
func (noFailure) Fatalf(format string, args ...any) { panic(fmt.Sprintf(format, args...)) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func presets() []Variant {
	return []Variant{Classic(), DrawThree(), Vegas(), Territory(), TerritoryReserve(), TerritoryNoStock()}
}

func readVectors(name string) []byte { return must(os.ReadFile(filepath.Join(*vectors, name))) }

// readRows returns the tab-separated lines of a file of expected values.
func readRows(t failer, name string) (rows [][]string) {
	t.Helper()
	for line := range strings.Lines(string(readVectors(name))) {
		if !strings.HasPrefix(line, "#") {
			rows = append(rows, strings.Split(strings.TrimSuffix(line, "\n"), "\t"))
		}
	}
	if len(rows) == 0 {
		t.Fatalf("%s is empty", name)
	}
	return rows
}

func replay(t failer, s State, moves ...Move) State {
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

func parseMoves(text string) (moves []Move) {
	for _, field := range strings.Fields(text) {
		moves = append(moves, must(ParseMove(field)))
	}
	return moves
}

func texts[T interface{ String() string }](values []T) []string {
	list := []string{}
	for _, value := range values {
		list = append(list, value.String())
	}
	return list
}

func wantError(t failer, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one that says %q", err, part)
	}
}

func checkDigest[T any](t failer, values []T, want string) {
	t.Helper()
	if got := fmt.Sprintf("%.8x", sha256.Sum256(fmt.Append(nil, values))); got != want {
		t.Fatalf("got digest %s, want %s", got, want)
	}
}

const (
	seed42 = "draw3 TH/2H:4D/TCQD:7D/3C3HKD:AS/4S2SJCJD:6H/4CTD4H7S8H:AD/8D2D5SKH7H6D:TS " +
		"9S3D9CJH3S6CKSKCQC5HJS6SAH8C9D2C7CQH9H8S5CAC5DQS - - 0"
	wonGame = "draw1 -/-/-/-/-/-/- - - KCKSKHKD 0"
)

func genVariant(t *rapid.T) Variant {
	v := Variant{
		FaceUp:          rapid.Bool().Draw(t, "faceup"),
		Stock:           rapid.SampledFrom([]StockMode{WithStock, WithStock, WithStock, WithReserve, NoStock}).Draw(t, "stock"),
		LockFoundations: rapid.Bool().Draw(t, "locked"),
	}
	if v.Stock == WithStock {
		v.Draw = rapid.OneOf(rapid.IntRange(1, 3), rapid.IntRange(1, 24)).Draw(t, "draw")
		v.Passes = rapid.OneOf(rapid.IntRange(0, 3), rapid.IntRange(0, 15)).Draw(t, "passes")
	}
	return v
}

// genRand gives the even choices that make good layouts; rapid's own favour
// small numbers.
func genRand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rand"), 0))
}

// genState returns a deal after some random moves, or a set-up position.
func genState(t *rapid.T) State {
	v, rng := genVariant(t), genRand(t)
	if rapid.Bool().Draw(t, "setup") {
		return setUp(v, rng, 1+rng.IntN(52))
	}
	s := must(Deal(v, rapid.String().Draw(t, "seed")))
	for range rapid.IntRange(0, 150).Draw(t, "moves") {
		if moves := s.Legal(); len(moves) > 0 {
			s = must(s.Apply(moves[rng.IntN(len(moves))]))
		}
	}
	return s
}

// setUp returns a position, seldom a reachable one, with n cards still in play.
// It favours runs, uneven foundations and crowded columns, which deals take
// long to reach.
func setUp(v Variant, rng *rand.Rand, n int) State {
	g := reference.Game{Variant: v.String(), Foundations: [4]int{13, 13, 13, 13}}
	var inPlay []reference.Card
	for suit := 0; len(inPlay) < n; {
		if rng.IntN(3) > 0 {
			suit = rng.IntN(4)
		}
		if g.Foundations[suit] > 0 {
			inPlay = append(inPlay, reference.NewCard(g.Foundations[suit], suit))
			g.Foundations[suit]--
		}
	}
	// A partial shuffle leaves low cards early, so that they end up buried.
	slices.Reverse(inPlay)
	for range rng.IntN(2 * n) {
		i, j := rng.IntN(n), rng.IntN(n)
		inPlay[i], inPlay[j] = inPlay[j], inPlay[i]
	}
	take := func(i int) reference.Card {
		c := inPlay[i]
		inPlay = slices.Delete(inPlay, i, i+1)
		return c
	}
	var talon []reference.Card
	for size := rng.IntN(min(n, 24) + 1); v.Stock != NoStock && len(talon) < size; {
		talon = append(talon, take(rng.IntN(len(inPlay))))
	}
	switch cut := rng.IntN(len(talon) + 1); {
	case v.Stock == WithReserve:
		g.Reserve = talon
	case v.Stock == WithStock && v.Passes == 0:
		g.Stock, g.Waste, g.Redeals = talon[:cut], talon[cut:], rng.IntN(2)
	case v.Stock == WithStock:
		g.Stock, g.Waste, g.Redeals = talon[:cut], talon[cut:], rng.IntN(v.Passes)
	}
	order := rng.Perm(7)[:max(1+rng.IntN(7), (len(inPlay)+9)/10)]
	for runs := rng.IntN(4); len(inPlay) > 0; {
		column := &g.Columns[order[rng.IntN(len(order))]].Up
		fit := -1
		if n := len(*column); n > 0 && rng.IntN(4) < runs {
			fit = slices.IndexFunc(inPlay, func(c reference.Card) bool { return c.FitsOn((*column)[n-1]) })
		}
		if fit >= 0 || len(*column) < 10 {
			*column = append(*column, take(max(fit, 0)))
		}
	}
	for i := range g.Columns {
		if column := &g.Columns[i]; !v.FaceUp && len(column.Up) > 0 {
			down := rng.IntN(min(i, len(column.Up)-1) + 1)
			column.Down, column.Up = column.Up[:down], column.Up[down:]
		}
	}
	return must(ParseState(g.String()))
}

// model copies s into the reference model, through the methods that read piles.
func model(s State) *reference.Game {
	read := func(p Pile, from, to int) (pile []reference.Card) {
		for i := from; i < to; i++ {
			pile = append(pile, reference.Card(s.At(p, i).String()))
		}
		return pile
	}
	v := s.Variant()
	g := &reference.Game{
		Variant: v.String(), Draw: v.Draw, Passes: v.Passes, Locked: v.LockFoundations, Redeals: s.Redeals(),
		Stock: read(Stock, 0, s.Len(Stock)), Waste: read(Waste, 0, s.Len(Waste)), Reserve: read(Reserve, 0, s.Len(Reserve)),
	}
	for p := Column1; p <= Column7; p++ {
		g.Columns[p-1] = reference.Column{Down: read(p, 0, s.FaceDown(p)), Up: read(p, s.FaceDown(p), s.Len(p))}
	}
	for suit := Clubs; suit <= Diamonds; suit++ {
		g.Foundations[suit-Clubs] = int(s.FoundationTop(suit).Rank())
	}
	return g
}

// reshuffled returns s with its hidden cards in another order.
func reshuffled(s State, rng *rand.Rand) State {
	g := model(s)
	var hidden []*reference.Card
	for _, column := range g.Columns {
		for i := range column.Down {
			hidden = append(hidden, &column.Down[i])
		}
	}
	for i := 0; g.Redeals == 0 && i < len(g.Stock); i++ {
		hidden = append(hidden, &g.Stock[i])
	}
	rng.Shuffle(len(hidden), func(i, j int) { *hidden[i], *hidden[j] = *hidden[j], *hidden[i] })
	return must(ParseState(g.String()))
}

// everyMove returns each combination of card and piles, invalid ones included.
func everyMove() (moves []Move) {
	deck := NewDeck()
	for _, c := range append(deck[:], 0, 1, 56, 64+deck[0], 255) {
		for from := Pile(0); from <= Foundations+1; from++ {
			for to := Pile(0); to <= Foundations+1; to++ {
				moves = append(moves, Move{c, from, to})
			}
		}
	}
	return moves
}

// allocated returns the bytes that f allocates. Nothing may run beside it.
func allocated(f func()) int64 {
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	f()
	runtime.ReadMemStats(&after)
	return int64(after.TotalAlloc - before.TotalAlloc)
}

var background = context.Background()
