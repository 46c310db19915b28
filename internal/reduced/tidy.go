package reduced

import "slices"

// A tidier shortens a line. A search cares only where a line leads, so it sends
// cards home to fetch them back, and turns through the whole stock for a card
// that it has just passed. The tidier tries small changes of order, and keeps
// one only if a replay shows it to be legal and no longer.
type tidier struct {
	game  *Game
	steps []Step
	trial []Step // what might replace a stretch of steps
	// A line that does not end the game must leave the stock as it would have.
	keepTalon bool
}

// Tidy returns a line that leaves the cards where steps does, in no more moves.
// It may leave the stock turned otherwise. It reuses the memory of steps.
func (g *Game) Tidy(start Node, steps []Step) []Step {
	t := tidier{game: g, steps: steps, trial: make([]Step, 0, len(steps)+1)}
	if g.Draw > 0 {
		t.saveTurns(start)
	}
	t.dropDetours(start)
	return t.steps
}

// Straighten is like Tidy, but only drops detours, and keeps the talon's cards
// in their order.
func (g *Game) Straighten(start Node, steps []Step) []Step {
	t := tidier{game: g, steps: steps, keepTalon: true}
	t.dropDetours(start)
	return t.steps
}

// turnsFor returns the turns that lines of steps take one after the other,
// looking only at the talon, or false if a card is out of reach.
func (g *Game) turnsFor(n Node, lines ...[]Step) (total int, ok bool) {
	for _, steps := range lines {
		for _, s := range steps {
			if g.Draw == 0 || !n.Talon.Has(s.Card) {
				continue
			}
			turns, ok := g.turnAmong(&n, g.Slots(&n), s.Card)
			if !ok {
				return 0, false
			}
			total += turns
			g.lift(&n, s.Card)
		}
	}
	return total, true
}

// replace puts three stretches in place of steps i to j, which start from n, if
// they are legal and the line then takes no more moves.
func (t *tidier) replace(n *Node, i, j int, first, second, third []Step) bool {
	t.trial = append(append(append(t.trial[:0], first...), second...), third...)
	if !t.game.Legal(*n, t.trial) {
		return false
	}
	// Only a talon card that changes its turn can change what the rest costs.
	if n.Talon.Has(t.steps[j].Card) {
		turns, ok := t.game.turnsFor(*n, t.trial, t.steps[j+1:])
		if !ok {
			return false
		}
		if before, _ := t.game.turnsFor(*n, t.steps[i:]); turns+len(t.trial) > before+j+1-i {
			return false
		}
	}
	t.steps = slices.Replace(t.steps, i, j+1, t.trial...)
	return true
}

// dropDetours merges two steps of one card into one or none, wherever it can.
func (t *tidier) dropDetours(start Node) {
	for length := -1; length != len(t.steps); {
		length = len(t.steps)
		for i, n := 0, start; i < len(t.steps); {
			if !t.dropDetour(&n, i) {
				t.game.Play(&n, t.steps[i])
				i++
			}
		}
	}
}

// dropDetour tries to merge step i with the next step of its card.
func (t *tidier) dropDetour(n *Node, i int) bool {
	c, j := t.steps[i].Card, i+1
	for j < len(t.steps) && t.steps[j].Card != c {
		j++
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
	return !(t.keepTalon && n.Talon.Has(c)) && t.replace(n, i, j, nil, between, second)
}

// saveTurns looks, wherever the line turns the stock, for a later step that
// can be made on the way.
func (t *tidier) saveTurns(n Node) {
	for i := 0; i < len(t.steps); i++ {
		if turns, _ := t.game.TurnsTo(n, t.steps[i].Card); turns > 0 {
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
	var index [64]int // of the next step of each card, or 0
	pending := allowed.Cards()
	for j := i; j < len(t.steps) && pending != 0; j++ {
		s := t.steps[j]
		if !pending.Has(s.Card) {
			continue
		}
		pending &^= s.Card.Set()
		index[s.Card] = j
		if !n.Talon.Has(s.Card) && allowed.Has(s) && t.replace(n, i, j, t.steps[j:j+1], t.steps[i:j], nil) {
			return
		}
	}

	for c := range t.game.OnTheWay(*n, allowed.Cards()&^pending, planned) {
		j := index[c]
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
