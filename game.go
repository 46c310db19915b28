package klondike

import (
	"fmt"
	"slices"

	"github.com/klondike/klondike/internal/cards"
	"github.com/klondike/klondike/internal/reduced"
)

// A Game is a start position and the moves made from it, with unlimited undo
// and redo. Playing, undoing, redoing and restarting take constant time.
//
// A Game is not safe for concurrent use. Copy it only with [Game.Clone]: a copy made
// by assignment shares its history, and is overwritten as the game goes on.
// The zero Game has no position, and is there to load a save into.
type Game struct {
	start, now State
	history    []entry // the moves made, then those that can be redone
	made       int
	memory     memory
	fault      error // see noteFault

	// The position after every checkpointGap moves of the history. Undo replays
	// from the last one, so a move costs little memory and is still undone exactly.
	checkpoints []State
}

const checkpointGap = 16

// An entry is a move in the history, and how things stand after it.
type entry struct {
	record      Record
	held        cards.Set // what the player has just taken off the foundations
	seen        cards.Set // the cards that the moves so far have turned face up
	playerMoves int32
	redeals     int32 // unlike State.Redeals, it never stops counting
	fanned      uint8
}

// A Record says what one move of a [Game] did, for a list of moves, a sound or a
// screen reader. To animate the move, use [Game.Spots].
type Record struct {
	Move      Move
	Cards     int  // how many moved: the length of a run, of a draw or of a redeal
	TurnedUp  Card // the face-down card that it uncovered, or zero
	Automatic bool // it was made by AutoPlay or AutoFinish

	// What a redeal costs depends on these. For any other move they are zero.
	Redeal  int  `json:",omitempty"` // which one of the game it is, counting from 1
	DrawOne bool `json:",omitempty"` // the variant draws one card at a time

	_ struct{}
}

// NewGame returns a game that starts from a position, usually a fresh deal.
func NewGame(start State) *Game { return &Game{start: start, now: start} }

// Clone returns a copy of g that shares nothing with it, and has the same moves to undo
// and redo and the same memory of cards. Give a clone to a goroutine that reviews the
// game, or saves it, while play goes on.
func (g *Game) Clone() *Game {
	clone := *g
	clone.history, clone.checkpoints = slices.Clone(g.history), slices.Clone(g.checkpoints)
	return &clone
}

// State returns the current position, with its hidden cards. The player gets [Game.View].
func (g *Game) State() State { return g.now }

// Start returns the position that the game started from, with its hidden cards.
func (g *Game) Start() State { return g.start }

// Moves returns a copy of the moves from the start to the current position,
// automatic ones included.
func (g *Game) Moves() []Move {
	moves := make([]Move, g.made)
	for i := range moves {
		moves[i] = g.history[i].record.Move
	}
	return moves
}

// Play makes a move, after which nothing can be redone. A move that
// [State.Apply] refuses gives the same error here, and changes nothing.
func (g *Game) Play(m Move) error {
	if g.fault != nil {
		return g.fault
	}
	return g.play(m, false)
}

// noteFault keeps the refusal of a move that must be legal: a recorded or an automatic
// one. The methods that make those return no error, so Play reports it from then on.
// The game can still be saved.
func (g *Game) noteFault(err error) {
	// The cause is not wrapped, so that it cannot pass for a refusal of the player's move.
	g.fault = fmt.Errorf("klondike: internal error: the game's own move was refused (has the Game been copied without Clone?): %v", nested{err})
}

func (g *Game) play(m Move, automatic bool) error {
	next, e, err := g.last().then(&g.now, m, automatic)
	if err != nil {
		return err
	}
	if g.CanRedo() {
		g.memory.learn(g.memory.cards, g.made) // from the moves that are now replaced
	}
	g.memory.learn(e.seen&^g.last().seen, g.made+1)
	g.history = append(g.history[:g.made], e)
	g.checkpoints = g.checkpoints[:g.made/checkpointGap]
	g.now, g.made = next, g.made+1
	if g.made%checkpointGap == 0 {
		g.checkpoints = append(g.checkpoints, next)
	}
	return nil
}

// then returns the position and the entry after one more move. The entry e led to now.
func (e entry) then(now *State, m Move, automatic bool) (State, entry, error) {
	next, err := now.Apply(m)
	if err != nil {
		return *now, e, err
	}
	e.record = Record{Move: m, Cards: next.len(m.To) - now.len(m.To), Automatic: automatic}
	if now.turnsUp(m) {
		e.record.TurnedUp = next.top(m.From)
	}
	for n := range now.turned(m) {
		e.seen |= now.at(m.From, now.FaceDown(m.From)-1-n).set()
	}
	if !automatic {
		e.playerMoves++
	}
	switch {
	case m == draw():
		e.fanned = uint8(e.record.Cards)
	case m == redeal():
		e.fanned, e.redeals = 0, e.redeals+1
		e.record.Redeal, e.record.DrawOne = int(e.redeals), next.rules.draw == 1
	case m.From == Waste && e.fanned > 0:
		e.fanned--
	}
	switch {
	case m.From == Foundations:
		e.held |= m.Card.set()
	case m.Card != 0 && !automatic:
		e.held = 0
	}
	return next, e, nil
}

// last returns the entry of the last move, or one that stands for the start.
func (g *Game) last() entry {
	if g.made == 0 {
		return entry{redeals: int32(g.start.redeals), fanned: min(g.start.rules.draw, g.start.wasteLen)}
	}
	return g.history[g.made-1]
}

// MoveCount returns the number of [Game.Moves], without copying them.
func (g *Game) MoveCount() int { return g.made }

// PlayerMoveCount returns how many of [Game.Moves] were not automatic.
func (g *Game) PlayerMoveCount() int { return int(g.last().playerMoves) }

// HistoryLen returns the number of moves made plus those that can be redone.
func (g *Game) HistoryLen() int { return len(g.history) }

// Record returns what move i of the history did, counting from 0, or the zero
// Record if i is not below [Game.HistoryLen].
//
// To see what a call such as Undo did, note MoveCount before and after it, and read the
// records in between. If the count has fallen, those moves were taken back.
func (g *Game) Record(i int) Record {
	if i < 0 || i >= len(g.history) {
		return Record{}
	}
	return g.history[i].record
}

// Fanned returns how many cards on top of the waste are left of the last draw,
// which a table shows spread out. When it is 0 the waste's top card can still be
// played. A game that starts with a waste starts with a whole draw fanned.
func (g *Game) Fanned() int { return int(g.last().fanned) }

// CanUndo reports whether there is a move to undo.
func (g *Game) CanUndo() bool { return g.made > 0 }

// CanRedo reports whether there is a move to redo.
func (g *Game) CanRedo() bool { return g.made < len(g.history) }

// Undo takes back the player's last move, with the automatic moves that
// followed it, and reports whether there was one.
func (g *Game) Undo() bool {
	if !g.CanUndo() {
		return false
	}
	n := g.made - 1
	for n > 0 && g.history[n].record.Automatic {
		n--
	}
	g.seek(n)
	return true
}

// Redo plays again what [Game.Undo] last took back, and reports whether there
// was anything.
func (g *Game) Redo() bool {
	if !g.CanRedo() {
		return false
	}
	n := g.made + 1
	for n < len(g.history) && g.history[n].record.Automatic {
		n++
	}
	g.seek(n)
	return true
}

// Restart undoes every move. They can be redone until another is played.
func (g *Game) Restart() { g.seek(0) }

// Seek goes to the position after some moves of the history, from 0 to
// [Game.HistoryLen]. The rest can be redone until another move is played.
func (g *Game) Seek(moves int) error {
	if moves < 0 || moves > len(g.history) {
		return fmt.Errorf("klondike: cannot seek to move %d: the history runs from 0 to %d", moves, len(g.history))
	}
	g.seek(moves)
	return nil
}

// seek goes to the position after n moves of the history.
func (g *Game) seek(n int) { g.now, g.made = g.stateAfter(n), n }

func (g *Game) stateAfter(n int) State {
	s := g.start
	if n >= checkpointGap {
		s = g.checkpoints[n/checkpointGap-1]
	}
	for _, e := range g.history[n-n%checkpointGap : n] {
		if err := s.apply(e.record.Move); err != nil {
			g.noteFault(err)
		}
	}
	return s
}

// AutoPlay makes the safe moves of [State.AutoPlay] and returns them. They
// belong to the player's last move, and are undone and redone with it.
//
// It can be called after every action. It does nothing while there is a move to
// redo, so it does not defeat Undo. A card that the player has taken off a
// foundation stays down until they have moved a card from elsewhere.
func (g *Game) AutoPlay() []Move {
	if g.CanRedo() {
		return nil
	}
	return g.playAutomatic(g.now.autoplay(g.last().held))
}

// AutoFinish makes the moves of [State.AutoFinish], if there are any, and
// returns them. They belong to the player's last move. Unlike AutoPlay it also
// acts after an Undo, so call it when the player asks.
func (g *Game) AutoFinish() []Move { return g.playAutomatic(g.now.AutoFinish()) }

func (g *Game) playAutomatic(moves []Move) []Move {
	for i, m := range moves {
		if err := g.play(m, true); err != nil {
			g.noteFault(err)
			return moves[:i]
		}
	}
	return moves
}

// AutoPlay returns the safe moves to the foundations, to be played in order.
// They never turn a position that can be won into one that cannot.
//
// A move may turn up a card that is safe too, so every move but the first may name a card
// that still lies face down in s. To show the moves, or their number, without playing them
// is therefore a peek. [Game.AutoPlay] plays them.
//
// A card is safe when both foundations of the other colour are within two ranks
// of it and the other one of its own colour is within three. With locked
// foundations it is also safe when both of the other colour are within one. The
// waste is left alone unless the variant draws one card, because taking a card
// from it changes which cards later draws will offer.
func (s State) AutoPlay() []Move { return s.autoplay(0) }

func (s State) autoplay(except cards.Set) (moves []Move) {
	for s.safe()&^except != 0 {
		moves = append(moves, s.sendHome(s.safe()&^except))
	}
	return moves
}

// safe returns the cards that AutoPlay may send to the foundations now.
func (s *State) safe() cards.Set {
	return s.home.Safe(s.rules.locked()) & (s.columnTops() | reduced.Harmless(int(s.rules.draw), s.free))
}

// sendHome moves the first card of a set to its foundation.
func (s *State) sendHome(set cards.Set) Move {
	c := Card(set.First())
	m := Move{c, s.places.of(c), Foundations}
	s.move(m)
	return m
}

// AutoFinish returns the moves that end the game, if no card is hidden from the
// player and the rest needs no decisions: sending cards to the foundations, and
// turning the stock when none can go, is enough to win. Otherwise it returns nil, so
// to offer the finish is no peek.
func (s State) AutoFinish() []Move {
	if v := s.View(); v.unknown() != 0 {
		return nil
	}
	var moves []Move
	// The rest of this pass and all of the next show every card that will show.
	for redeals := 0; !s.Won(); {
		switch {
		case s.homeward() != 0:
			moves, redeals = append(moves, s.sendHome(s.homeward())), 0
		case s.apply(draw()) == nil:
			moves = append(moves, draw())
		case redeals == 0 && s.apply(redeal()) == nil:
			moves, redeals = append(moves, redeal()), 1
		default:
			return nil
		}
	}
	return moves
}
