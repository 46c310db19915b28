package playtest

import (
	"math/rand/v2"
	"slices"
	"strconv"

	"pgregory.net/rapid"

	. "github.com/klondike/klondike"
	"github.com/klondike/klondike/internal/reference"
)

func GenVariant(t *rapid.T) Variant {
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

// GenRand gives the even choices that make good layouts; rapid's own favour
// small numbers.
func GenRand(t *rapid.T) *rand.Rand {
	return rand.New(rand.NewPCG(rapid.Uint64().Draw(t, "rand"), 0))
}

// GenState returns a deal after some random moves, or a set-up position.
func GenState(t *rapid.T) State {
	v, rng := GenVariant(t), GenRand(t)
	if rapid.Bool().Draw(t, "setup") {
		return SetUp(v, rng, 1+rng.IntN(52))
	}
	s := must(Deal(v, rapid.String().Draw(t, "seed")))
	for range rapid.IntRange(0, 150).Draw(t, "moves") {
		if moves := s.Legal(); len(moves) > 0 {
			s = must(s.Apply(moves[rng.IntN(len(moves))]))
		}
	}
	return s
}

// SetUp returns a position, seldom a reachable one, with n cards still in play.
// It favours runs, uneven foundations and crowded columns, which deals take
// long to reach.
func SetUp(v Variant, rng *rand.Rand, n int) State {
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

// Wander plays, undoes, restarts and reloads at random, and shows check each position.
func Wander(g *Game, rng *rand.Rand, actions int, check func(*Game)) *Game {
	for range actions {
		switch n, moves := rng.IntN(40), g.State().Legal(); {
		case n == 0:
			g.Restart()
		case n == 1:
			g = Reload(g)
		case n < 4:
			must(0, g.Seek(rng.IntN(g.HistoryLen()+1)))
		case len(moves) > 0:
			must(0, g.Play(moves[rng.IntN(len(moves))]))
		}
		check(g)
	}
	return g
}

// GenMemory returns a position, and a view of it that knows some face-down cards.
func GenMemory(t *rapid.T) (State, View) {
	s, rng := GenState(t), GenRand(t)
	v, share := s.View(), rng.IntN(5)
	for p := Column1; p <= Stock; p++ {
		for i := range s.FaceDown(p) {
			if rng.IntN(4) < share {
				v = must(v.Knowing(p, i, s.At(p, i)))
			}
		}
	}
	return s, v
}

func ThousandDeals(v Variant) (deals []State) {
	for seed := range 1000 {
		deals = append(deals, must(Deal(v, strconv.Itoa(seed))))
	}
	return deals
}

// KnowingAllBut returns the view of s that has some unknown cards, or as many as s hides.
func KnowingAllBut(s State, unknown int, rng *rand.Rand) View {
	v, deck := s.View(), UnknownCards(s.View())
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for _, c := range deck[min(unknown, len(deck)):] {
		p, i := s.Find(c)
		v = must(v.Knowing(p, i, c))
	}
	return v
}

// StillKnowing returns the view of s that has the face-down cards which an earlier view knew.
func StillKnowing(s State, earlier View) View {
	v := s.View()
	for p := Column1; p <= Stock; p++ {
		for i := range s.FaceDown(p) {
			if where, _ := earlier.Find(s.At(p, i)); where != 0 {
				v = must(v.Knowing(p, i, s.At(p, i)))
			}
		}
	}
	return v
}

func UnknownCards(v View) (unknown []Card) {
	for _, c := range NewDeck() {
		if p, _ := v.Find(c); p == 0 {
			unknown = append(unknown, c)
		}
	}
	return unknown
}

func KnownCards(v View) (n int) {
	for _, c := range NewDeck() {
		if p, _ := v.Find(c); p != 0 {
			n++
		}
	}
	return n
}

func TalonLen(s State) int { return s.Len(Stock) + s.Len(Waste) + s.Len(Reserve) }

func Reload(g *Game) *Game {
	loaded := new(Game)
	must(0, loaded.UnmarshalJSON(must(g.MarshalJSON())))
	return loaded
}
