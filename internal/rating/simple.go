package rating

import (
	"math"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A simplePlayer plays as a beginner does. It moves an anchor if it can, and
// otherwise draws until some card can be played. It never takes a card back from
// the foundations, and never looks at a card before it is face up. Once all the
// cards can simply be sent home, it sees that, and builds no more.
type simplePlayer struct {
	game  reduced.Game
	start reduced.Node
}

// What it thinks of a step, before the noise.
const (
	likeHome   = 30
	likeAnchor = 60
	likeDepth  = 3 // for each card beneath an anchor
	noise      = 50
	overlook   = 25 // it passes over one in this many talon cards that it could play
)

func newSimplePlayer(l *reduced.Layout) *simplePlayer {
	p := new(simplePlayer)
	p.start = p.game.Load(l)
	return p
}

// play plays one game, and returns the cards that it gets home.
func (p *simplePlayer) play(dice *reduced.Dice) (cards.Set, error) {
	g, n := &p.game, p.start
	for !p.finishes(n) {
		o := g.Allowed(&n)
		o.ToColumn &^= n.Home
		step, ok := p.choose(&n, o, n.Exposed()|g.AtHand(&n), dice)
		if !ok {
			step, ok = p.draw(&n, o, dice)
		}
		if !ok {
			return n.Home, g.Err()
		}
		g.Play(&n, step)
	}
	return cards.All, g.Err()
}

// finishes reports whether no card lies face down in n, and sending cards home wins.
func (p *simplePlayer) finishes(n reduced.Node) bool {
	g := &p.game
	for g.Hiders&^(n.Home|n.Loose) == 0 {
		next := g.Allowed(&n).ToHome
		if next != 0 && next&^n.Talon == 0 {
			next &= g.Reachable(&n)
		} else {
			next &^= n.Talon
		}
		if next == 0 {
			break
		}
		g.Play(&n, reduced.Step{Card: next.First(), Kind: reduced.ToHome})
	}
	return n.Home == cards.All
}

// choose picks a step for one of the cards at hand.
func (p *simplePlayer) choose(n *reduced.Node, o reduced.Options, atHand cards.Set, dice *reduced.Dice) (best reduced.Step, ok bool) {
	most := int32(-1)
	for set := o.Cards() & atHand; set != 0; set = set.Rest() {
		step, liking := o.StepOf(set.First()), dice.Roll(noise)
		if step.Kind == reduced.ToHome {
			liking += likeHome
		}
		if n.Anchors.Has(step.Card) {
			liking += likeAnchor + likeDepth*int32(p.game.Origins[step.Card].Index)
		}
		if liking > most {
			best, most, ok = step, liking, true
		}
	}
	return best, ok
}

// draw picks the first card that turning the stock shows to be playable.
func (p *simplePlayer) draw(n *reduced.Node, o reduced.Options, dice *reduced.Dice) (step reduced.Step, ok bool) {
	if p.game.Draw == 0 {
		return step, false
	}
	for c := range p.game.OnTheWay(*n, o.Cards(), math.MaxInt) {
		step, ok = o.StepOf(c), true
		if dice.Roll(overlook) > 0 {
			break
		}
	}
	return step, ok
}
