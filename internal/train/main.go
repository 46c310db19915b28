// Train learns the adviser's weights for one family of variants by self-play,
// from nothing. Its deals come from a generator of their own, so no seed of the
// library is trained on. To make all the weights again:
//
//	go generate ./internal/adviser
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/klondike/klondike/internal/adviser"
	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// rules are those of one variant to train on.
type rules struct {
	draw, redeals int
	faceUp        bool
}

func familyRules(family string) []rules {
	switch family {
	case "wild":
		return []rules{{1, reduced.Unlimited, false}}
	case "cycling":
		return []rules{{3, reduced.Unlimited, false}}
	case "limited1":
		return []rules{{1, 0, true}, {1, 0, true}, {1, 0, false}, {1, 1, false}, {1, 2, false}}
	case "limited3":
		return []rules{{3, 2, false}}
	}
	return nil
}

func main() {
	log.SetFlags(log.Ltime)
	family := flag.String("family", "", "wild, cycling, limited1 or limited3")
	games := flag.Int("games", 1_000_000, "how many games to play")
	out := flag.String("o", "", "the `file` to write")
	flag.Parse()
	variants := familyRules(*family)
	if variants == nil || *out == "" || *games < 10 {
		flag.Usage()
		os.Exit(2)
	}

	const firstRate, lastRate = 0.004, 0.0001
	rng, won := rand.New(rand.NewPCG(1, 2)), 0
	trainer := adviser.NewTrainer(rng)
	for i := range *games {
		layout, seen := deal(variants[i%len(variants)], rng)
		if trainer.Play(&layout, seen, firstRate*math.Pow(lastRate/firstRate, float64(i)/float64(*games))) {
			won++
		}
		if tenth := *games / 10; (i+1)%tenth == 0 {
			log.Printf("%s: %d games, won %.2f%% of the last %d", *family, i+1, 100*float64(won)/float64(tenth), tenth)
			won = 0
		}
	}
	if err := os.WriteFile(*out, []byte(trainer.Network()), 0o666); err != nil {
		log.Fatal(err)
	}
}

// deal returns an opening position, and the cards that the player sees in it.
func deal(r rules, rng *rand.Rand) (l reduced.Layout, seen cards.Set) {
	deck := make([]cards.Card, 0, 52)
	for set := cards.All; set != 0; set = set.Rest() {
		deck = append(deck, set.First())
	}
	rng.Shuffle(len(deck), func(i, j int) { deck[i], deck[j] = deck[j], deck[i] })
	for p := range l.Columns {
		l.Columns[p], deck = deck[:p+1], deck[p+1:]
		if !r.faceUp {
			l.FaceDown[p] = p
		}
		for _, c := range l.Columns[p][l.FaceDown[p]:] {
			seen |= c.Set()
		}
	}
	l.Talon, l.Draw, l.Redeals = deck, r.draw, r.redeals
	return l, seen
}
