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
	"github.com/klondike/klondike/internal/reduced"
)

// familyRules returns the variants that a family is trained on, in turn.
func familyRules(family string) []reduced.Rules {
	switch territory := (reduced.Rules{Draw: 1, FaceUp: true}); family {
	case "wild":
		return []reduced.Rules{{Draw: 1, Redeals: reduced.Unlimited}}
	case "cycling":
		return []reduced.Rules{{Draw: 3, Redeals: reduced.Unlimited}}
	case "limited1":
		return []reduced.Rules{territory, territory, {Draw: 1}, {Draw: 1, Redeals: 1}, {Draw: 1, Redeals: 2}}
	case "limited3":
		return []reduced.Rules{{Draw: 3, Redeals: 2}}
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
		layout, seen := variants[i%len(variants)].Deal(rng)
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
