package solver

import "github.com/klondike/klondike/internal/reduced"

// The search tries first the exit with the highest score. These points were
// tuned for speed, and no verdict depends on them. Shunning turns of the stock
// also keeps the win short.

// Points for an exit when all of the talon is wild.
const (
	wildAnchor  = 150 // for lifting an anchor
	wildDepth   = 10  // and for each run beneath it
	wildHome    = 9   // more if it goes home
	wildReady   = 20  // for each anchor that can then move
	wildNearly  = 6   // for each that could after one talon card
	wildFetched = -18 // for each card taken back from home
)

// The same points when some of the talon is ordered, and a few more.
const (
	orderedAnchor   = 21
	orderedDepth    = 30
	orderedReady    = 70
	orderedNearly   = 25
	orderedFetched  = -100
	anchorHome      = 56  // more if the anchor goes home
	talonRank       = 4   // for each rank of a talon card that goes on a column
	talonForAnchor  = 15  // and for each anchor that it might help, up to three
	talonHome       = 56  // for one that goes home
	talonSpent      = 70  // more if it is spent
	talonOnTop      = 77  // more if it needs no turn
	talonTurn       = -54 // for each turn that it needs
	orderedOpen     = 9   // for each two twins that are then open
	orderedUnspent  = 15  // for each card at home that is not spent
	talonNowPlaying = 6   // for each talon card that then has somewhere to go
)

const wildUsed = -20 // for each wild card that the exit plays

func score(gen *reduced.Generator, from *reduced.Node, exit *reduced.Exit) int32 {
	c, home, n := exit.Step.Card, exit.Step.Kind == reduced.ToHome, &exit.Node
	points := wildUsed * (from.Talon &^ n.Talon & gen.Wild).Len()
	switch depth := int(gen.Game.Origins[c&63].Depth); {
	case from.Anchors.Has(c) && gen.Ordered == 0:
		points += wildAnchor + wildDepth*depth
		if home {
			points += wildHome
		}
	case from.Anchors.Has(c):
		points += orderedAnchor + orderedDepth*depth
		if home {
			points += anchorHome
		}
	case from.Talon.Has(c):
		switch {
		case !home:
			points += talonRank*c.Rank() + talonForAnchor*min(from.Anchors.Len(), 3)
		case from.Home.Spent(false).Has(c):
			points += talonHome + talonSpent
		default:
			points += talonHome
		}
		points += talonTurn * int(exit.Turns)
		if exit.Turns == 0 {
			points += talonOnTop
		}
	}

	open := n.Open()
	fits, next := n.Fits(open), n.Home.Next()
	ready := ((fits | next&open) & n.Anchors).Len()
	nearly := ((fits & n.Talon).Children() & n.Anchors).Len()
	fetched := (from.Home &^ n.Home).Len()
	if gen.Ordered == 0 {
		return int32(points + wildReady*ready + wildNearly*nearly + wildFetched*fetched)
	}
	playing := ((fits | next) & n.Talon).Len()
	points += orderedOpen*open.Len()/2 + orderedUnspent*(n.Home&^n.Home.Spent(false)).Len()
	return int32(points + orderedReady*ready + orderedNearly*nearly + orderedFetched*fetched + talonNowPlaying*playing)
}

// bringBest swaps the exit with the best score to the front.
func bringBest(exits []reduced.Exit) {
	best := 0
	for i := range exits {
		if exits[i].Score > exits[best].Score {
			best = i
		}
	}
	if best > 0 {
		exits[0], exits[best] = exits[best], exits[0]
	}
}
