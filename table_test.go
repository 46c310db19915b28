package klondike_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	. "github.com/klondike/klondike/internal/playtest"
)

// cardsByID returns the card that each ID stands for, read from the start of a game.
func cardsByID(t Failer, g *Game) map[int]Card {
	cards := map[int]Card{}
	for i, spot := range g.Spots(0) {
		cards[spot.ID] = inOrder(g.Start())[i]
	}
	for id := range 52 {
		if cards[id] == 0 {
			t.Fatalf("%v: no card has the ID %d", g.Start(), id)
		}
	}
	return cards
}

func inOrder(s State) (cards []Card) {
	for p := Column1; p <= Foundations; p++ {
		for i := range s.Len(p) {
			cards = append(cards, s.At(p, i))
		}
	}
	return cards
}

// plainSpot works out all of a card's spot but its ID, by asking for a tap on the card.
func plainSpot(g *Game, c Card) (spot Spot) {
	s := g.State()
	spot.Pile, spot.Index = s.Find(c)
	above := s.Len(spot.Pile) - 1 - spot.Index
	if spot.Index >= s.FaceDown(spot.Pile) {
		spot.Face = c
	}
	if spot.Pile == Waste && above < g.Fanned() {
		spot.Fan = g.Fanned() - 1 - above
	}
	if spot.Pile == Foundations {
		spot.Index = int(c.Rank()) - 1
	}
	var refusal *MoveError
	if _, err := s.View().Tap(c); !errors.As(err, &refusal) || refusal.Reason == ReasonNoFit {
		spot.Lifts = 1
		if spot.Pile.IsColumn() {
			spot.Lifts += above
		}
	}
	return spot
}

func TestSpotsAgreeWithTheState(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		g, rng := NewGame(GenState(t)), GenRand(t)
		cards := cardsByID(t, g)
		Wander(g, rng, 40, func(g *Game) {
			[]func(){func() { g.Undo() }, func() { g.Redo() }, func() { g.AutoPlay() }, func() {}, func() {}, func() {}}[rng.IntN(6)]()
			moves, before := rng.IntN(g.HistoryLen()+1), g.Clone()
			for _, moves := range []int{g.MoveCount(), moves} {
				spots, then := g.Spots(moves), g.Clone()
				must(0, then.Seek(moves))
				if len(spots) != 52 {
					t.Fatalf("%v has %d spots", then.State(), len(spots))
				}
				for i, c := range inOrder(then.State()) {
					want := plainSpot(then, c)
					want.ID = spots[i].ID
					if spots[i] != want || cards[want.ID] != c {
						t.Fatalf("%v: %v has the spot %+v and the ID of %v, want %+v", then.State(), c, spots[i], cards[want.ID], want)
					}
				}
			}
			if g.View() != before.View() || g.MoveCount() != before.MoveCount() {
				t.Fatalf("Spots changed %v to %v", before.View(), g.View())
			}
		})
	})
}

func TestSpotsTellNothingOfUnseenCards(t *testing.T) {
	differed := 0
	rapid.Check(t, func(t *rapid.T) {
		rng := GenRand(t)
		g := Wander(NewGame(GenState(t)), rng, 40, func(*Game) {})
		here := g.MoveCount()
		g.Restart()
		twin := NewGame(g.View().Sample(rng)) // it keeps every card that the player has seen
		must(0, g.Seek(g.HistoryLen()))
		for _, m := range g.Moves() {
			must(0, twin.Play(m))
		}
		must(0, g.Seek(here))
		for moves := range g.HistoryLen() + 1 {
			if !slices.Equal(g.Spots(moves), twin.Spots(moves)) {
				t.Fatalf("after %d moves, %v and %v have different spots", moves, g.Start(), twin.Start())
			}
		}
		if twin.Start() != g.Start() {
			differed++
		}
	})
	WantTried(t, differed, 50)
}

func TestSpotsOutsideTheHistoryAreNil(t *testing.T) {
	g := play(t, NewGame(must(ParseState(seed42))), "draw")
	if new(Game).Spots(0) != nil || g.Spots(-1) != nil || g.Spots(2) != nil {
		t.Error("got spots, want nil")
	}
	if allocations := testing.AllocsPerRun(10, func() { g.Spots(1) }); allocations != 1 {
		t.Errorf("Spots allocates %v times, want once", allocations)
	}
}

func BenchmarkSpots(b *testing.B) {
	g, rng := NewGame(must(ParseState(seed42))), rand.New(NewAlea("spots"))
	for g.MoveCount() < 10_000 {
		moves := g.State().Legal()
		must(0, g.Play(moves[rng.IntN(len(moves))]))
	}
	for _, moves := range []int{0, 9_999} { // the second is as far from a checkpoint as can be
		b.Run(fmt.Sprint("after ", moves), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				g.Spots(moves)
			}
		})
	}
}

func TestGesturesFindExactlyTheLegalMoves(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		v := GenState(t).View()
		var tapped, dragged []Move
		keep := func(list *[]Move, err error, moves ...Move) {
			if err == nil {
				*list = append(*list, moves...)
			} else if !errors.Is(err, ErrIllegalMove) {
				t.Fatalf("%v: %v", v, err)
			}
		}
		for _, c := range NewDeck() {
			moves, err := v.Tap(c)
			keep(&tapped, err, moves...)
			for to := Pile(0); to <= Foundations+1; to++ {
				m, err := v.Drag(c, to)
				keep(&dragged, err, m)
			}
		}
		m, err := v.TapStock()
		keep(&tapped, err, m)
		keep(&dragged, err, m)
		sorted := func(moves []Move) []string { return slices.Sorted(slices.Values(texts(moves))) }
		if want := sorted(v.Legal()); !slices.Equal(sorted(tapped), want) || !slices.Equal(sorted(dragged), want) {
			t.Fatalf("%v: tapped %v, dragged %v, want %v", v, tapped, dragged, want)
		}
	})
}

func TestATapOnABuriedCardSaysThatItIsCovered(t *testing.T) {
	v := must(ParseView("faceup-nostock QCKS/KC/-/-/-/-/- - - JCQSKHKD 0"))
	wantError(t, second(v.Tap(NewCard(Queen, Clubs))), "the Q♣ is covered by the K♠")
}

func TestTapOrder(t *testing.T) {
	moves := must(must(ParseState(gestures)).View().Tap(NewCard(Jack, Hearts)))
	if got, want := strings.Join(texts(moves), " "), "JH:4-f JH:4-5 JH:4-3"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestEveryRefusalPassesThroughJSON(t *testing.T) {
	v := must(ParseState(seed42)).View()
	refusals := []error{second(v.Tap(NewCard(10, Hearts))), second(v.Command("f")), second(v.Command("1 2")), second(v.Move(NumActions))}
	for _, m := range everyMove() {
		if _, err := v.Drag(m.Card, m.To); err != nil {
			refusals = append(refusals, err)
		}
	}
	for _, err := range refusals {
		var got MoveError
		must(0, json.Unmarshal(must(json.Marshal(err)), &got))
		want := *err.(*MoveError)
		if !want.Move.IsValid() {
			want.Move = Move{}
		}
		if got != want {
			t.Fatalf("%#v came back as %#v", err, got)
		}
	}
}
