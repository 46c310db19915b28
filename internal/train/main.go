// Train learns the player's weights for one family of variants by self-play,
// from nothing. Its deals come from a generator of their own, so no seed of the
// library is trained on. To make all the weights again:
//
//	go generate ./internal/player
package main

import (
	"flag"
	"log"
	"math"
	"math/rand/v2"
	"os"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/player"
	"github.com/klondike/klondike/internal/reduced"
)

// The schedule. The rate falls steadily. The last games are played with a wider
// search, which is slower, but closer to how the adviser plays.
const (
	firstRate, lastRate = 0.002, 0.00004
	wideFrom            = 0.8 // of the games
	wideExtensions      = 12
)

// familyRules returns the variants that a family is trained on, in turn.
func familyRules(family string) []reduced.Rules {
	switch territory := (reduced.Rules{Draw: 1, FaceUp: true}); family {
	case "wild":
		return []reduced.Rules{{Draw: 1, Redeals: reduced.Unlimited}}
	case "cycling":
		return []reduced.Rules{{Draw: 3, Redeals: reduced.Unlimited}}
	case "limited1":
		return []reduced.Rules{territory, {Draw: 1}, territory, {Draw: 1, Redeals: 1}, territory, {Draw: 1, Redeals: 2}, territory}
	case "limited3":
		return []reduced.Rules{{Draw: 3, Redeals: 2}}
	}
	return nil
}

// remembered returns cards that the player knows from the start, as after an
// earlier try. Mostly there are none. With unlimited passes the stock is often
// among them, since the first pass takes long to play and has little to teach.
func remembered(l *reduced.Layout, rng *rand.Rand) (known cards.Set) {
	add := func(pile []cards.Card) {
		for _, c := range pile {
			known |= c.Set()
		}
	}
	switch kind := rng.IntN(16); {
	case kind == 0:
		add(l.Talon[:rng.IntN(len(l.Talon))])
	case kind < 5 && l.FaceDown != [reduced.Columns]int{}:
		add(l.Talon)
		for i, column := range l.Columns {
			add(column[rng.IntN(l.FaceDown[i]+1):])
		}
	case kind < 10 && l.Redeals == reduced.Unlimited:
		add(l.Talon)
	}
	return known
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

	rng, won := rand.New(rand.NewPCG(1, 2)), 0
	trainer := player.NewTrainer(rng)
	for i := range *games {
		layout, shown := variants[i%len(variants)].Deal(rng)
		done, extensions := float64(i)/float64(*games), 1
		if done >= wideFrom {
			extensions = wideExtensions
		}
		if trainer.Play(&layout, shown|remembered(&layout, rng), extensions, firstRate*math.Pow(lastRate/firstRate, done)) {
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
