package klondike_test

import (
	"context"
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"runtime"
	"strings"
	"testing"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
	"github.com/klondike/klondike/internal/reference"
)

func TestMain(m *testing.M) { Main(m, "testdata", FullChecks) }

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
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

func wantError(t Failer, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Fatalf("got error %v, want one that says %q", err, part)
	}
}

func checkDigest[T any](t Failer, values []T, want string) {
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
