package reduced

import (
	"slices"

	"github.com/klondike/klondike/internal/cards"
)

// This file shortens a sequence. A search cares only where a sequence leads, so it sends
// cards home to fetch them back, and turns through the whole stock for a card
// that it has just passed. A tidier tries small changes of order, and keeps one
// only if a replay shows it to be legal and no longer.

type tidier struct {
	game  *Game
	steps []Step
	trial []Step // what might replace a stretch of steps
}

// Tidy returns a sequence that leaves the cards where steps does, in no more moves.
// It may leave the stock turned otherwise. It reuses the memory of steps.
func (g *Game) Tidy(start Node, steps []Step) []Step {
	var room [128]Step
	t := tidier{game: g, steps: steps, trial: room[:0]}
	// Where draws of several cards go round for ever, the search has already
	// shunned turns, and less than a move is left to save.
	if g.Draw == 1 || g.Limited {
		t.saveTurns(start)
	}
	// A merge can bring two steps of another card together, which would look foolish.
	for length := -1; len(t.steps) != length; {
		length = len(t.steps)
		if t.dropDetours(start); !repeatsACard(t.steps) {
			break
		}
	}
	return t.steps
}

func repeatsACard(steps []Step) bool {
	for i := 1; i < len(steps); i++ {
		if steps[i].Card == steps[i-1].Card {
			return true
		}
	}
	return false
}

// replace puts three stretches in place of steps i to j, which start from n, if
// they are legal and the sequence then takes no more moves.
func (t *tidier) replace(n *Node, i, j int, first, second, third []Step) bool {
	t.trial = append(append(append(t.trial[:0], first...), second...), third...)
	end := *n
	turns, ok := t.game.Replay(&end, t.trial...)
	// Only a talon card that is played at another time can change the turns.
	if !ok || t.game.Draw > 0 && n.Talon.Has(t.steps[j].Card) && !t.paysForTurns(*n, end, turns, i, j) {
		return false
	}
	t.steps = slices.Replace(t.steps, i, j+1, t.trial...)
	return true
}

// paysForTurns reports whether the trial, which leads to end in some turns, costs
// no more than steps i to j do from n. After the next talon card the stock stands
// the same either way, so the comparison goes no further.
func (t *tidier) paysForTurns(n, end Node, turns, i, j int) bool {
	g, extra := t.game, turns+len(t.trial)-(j+1-i)
	for k := i; k < len(t.steps); k++ {
		c := t.steps[k].Card
		if !n.Talon.Has(c) {
			continue
		}
		before, _ := g.turnAmong(&n, g.Slots(&n), c) // the sequence as it stands is legal
		g.lift(&n, c)
		extra -= before
		if k > j {
			after, ok := g.turnAmong(&end, g.Slots(&end), c)
			return ok && extra+after <= 0 && end.Redeals >= n.Redeals
		}
	}
	return extra <= 0
}

// dropDetours merges two steps of one card into one or none, wherever it can. It
// works from the end, since a card that was laid only for a detour then becomes
// one itself.
func (t *tidier) dropDetours(n Node) {
	var room [128]Node
	nodes := room[:0] // before each step
	for _, s := range t.steps {
		nodes = append(nodes, n)
		t.game.Play(&n, s)
	}
	var later cards.Set // the cards that have a step after step i
	for i := len(t.steps) - 1; i >= 0; i-- {
		c := t.steps[i].Card
		for later.Has(c) && t.dropDetour(&nodes[i], i, c) {
		}
		later |= c.Set()
	}
}

// dropDetour tries to merge step i, if it is one of c, with the next step of c.
func (t *tidier) dropDetour(n *Node, i int, c cards.Card) bool {
	if i == len(t.steps) || t.steps[i].Card != c {
		return false
	}
	var moved, built cards.Set // in between: all, and those that go on a column
	j := i + 1
	for ; j < len(t.steps) && t.steps[j].Card != c; j++ {
		moved |= t.steps[j].Card.Set()
		built |= t.steps[j].Options().ToColumn
	}
	if j == len(t.steps) {
		return false
	}
	between, second := t.steps[i+1:j], t.steps[j:j+1]
	if !n.Liftable().Has(c) {
		return t.replace(n, i, j, nil, between, nil) // there and back
	}
	// Go straight to where the card ends up, either early or late.
	if (second[0].Kind == ToColumn || n.Home.Next().Has(c)) && t.replace(n, i, j, second, between, nil) {
		return true
	}
	// Late is not worth a replay if a card beneath it moves, or one seems to go on it.
	beneath := &t.game.Origins[c&63]
	needed := moved&(beneath.Anchor|beneath.Loose) != 0 || built&c.Set().Children() != 0 && !(n.Exposed()|moved).Has(c.Twin())
	return !needed && t.replace(n, i, j, nil, between, second)
}

// saveTurns looks, wherever the sequence turns the stock, for a later step that
// can be made on the way.
func (t *tidier) saveTurns(n Node) {
	for i := 0; i < len(t.steps); i++ {
		if turns, ok := t.game.TurnsTo(n, t.steps[i].Card); ok && turns > 0 {
			t.advance(&n, i, turns)
		}
		t.game.Play(&n, t.steps[i])
	}
}

// advance brings a later step forward to index i, whose own step takes some
// turns: one that leaves the stock alone if possible, and otherwise one for the
// nearest talon card.
func (t *tidier) advance(n *Node, i, planned int) {
	allowed := t.game.Allowed(n)
	var index [64]int32 // of the next step of each card, or 0
	pending := allowed.Cards()
	for j := i; j < len(t.steps) && pending != 0; j++ {
		s := t.steps[j]
		if !pending.Has(s.Card) {
			continue
		}
		pending &^= s.Card.Set()
		index[s.Card&63] = int32(j)
		if !n.Talon.Has(s.Card) && allowed.Has(s) && t.replace(n, i, j, t.steps[j:j+1], t.steps[i:j], nil) {
			return
		}
	}

	for c := range t.game.OnTheWay(*n, allowed.Cards()&^pending, planned) {
		j := int(index[c&63])
		if allowed.Has(t.steps[j]) && t.replace(n, i, j, t.steps[j:j+1], t.steps[i:j], nil) {
			return
		}
		// A card that cannot go home yet may wait on a column.
		wait := Step{c, ToColumn}
		if t.steps[j].Kind == ToHome && allowed.Has(wait) && t.replace(n, i, j, []Step{wait}, t.steps[i:j+1], nil) {
			return
		}
	}
}
