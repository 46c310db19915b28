// Package klondike is Klondike solitaire for games and bots: the rules in
// several variants, deals that a seed reproduces, undo, scores and saves, an
// exact solver, and an adviser that does not peek.
//
// [Deal] gives a [State], an immutable position. [State.Legal] lists its moves,
// and [State.Apply] returns the position after one. Each of the next three
// sections has an example of the same name, which is a whole program.
//
// # Writing a game
//
// Start from the folder examples/desktop, which is a small graphical game to copy.
//
// Keep a [Game], which adds undo, scores and saving to a State. Its [View] holds what
// the player knows. A game's author writes only the drawing and the input:
//
//	draw and animate        Game.Spots
//	read a tap or a drag    View.Tap, View.TapStock or View.Drag, and then Game.Play
//	explain a refusal       MoveError.Why
//	give a hint             Choices
//	review a game           Game.Mistakes, Game.LastWinnable
//
// The Server example sends the spots to a client, which then cannot see a hidden card.
//
// # Writing a bot
//
// Choose among the lines of [State.AppendLines], and play one with [State.ApplyLine].
// No [Line] can be taken back, so a game ends by itself. Keep the State in the game loop
// and give the bot only its [State.View], so that it cannot cheat. [Advise] is a strong
// bot to measure yours against. These have examples that play whole games:
//
//   - [Action]: a learning agent that acts by a mask of lines;
//   - [View.Prepare]: labelling each line with its chance of a win;
//   - [Decide]: imagining the hidden cards with [View.Sample], and judging each sample;
//   - [OpeningView]: following a game that is played elsewhere.
//
// # Asking about a deal
//
// [ParseDeck] reads a deal of another program, pasted or by its number. [Solve]
// says whether it can be won, [Shortest] in how few moves, and [Rate] how hard it
// is. These see every card, so they are no fair hint.
//
// # Hints
//
// There is one adviser, and three ways to ask it. For one view and one [Effort]
// they begin with the same move.
//
//   - [Choices] returns the ways to go on that it has weighed, the hint first, each
//     with its [Purpose] and its chance of a win. Use it for a person.
//   - [Advise] returns only the moves of the hint. Use it for a bot.
//   - [Game.Hint] returns only the first move of the hint, for [State.View].
//
// The adviser knows what its view knows. [Game.View] remembers the cards that were seen
// before an undo or a restart, so that hints do better on the next try. State.View does
// not, so a player who loses by Game.Hint, goes back and follows it again, loses in just
// the same way. A game that has undo should therefore call
//
//	choices, err := klondike.Choices(ctx, g.View(), klondike.Effort{})
//
// For a game in which the player sees every card of a State s, the view is
// ParseView(s.String()).
//
// # Rules
//
// Seven columns are dealt, of one to seven cards, with only the last of each
// face up. The other 24 cards are the stock. A [Variant] can change both.
//
//   - The four foundations are built up by suit from the ace. The game is won
//     when they hold all 52 cards, and then it has no legal moves.
//   - The columns are built down in alternating colours. A face-up card moves
//     with all that lies on it, provided that those cards form such a run. Part
//     of a run may move.
//   - Only a king, alone or at the head of a run, enters an empty column. Each
//     empty column is a separate move, even for a king that is already at the
//     bottom of another.
//   - A face-down card that is uncovered turns up as part of the same move.
//   - The top card of the waste, or any card of a reserve, may go to a column or
//     a foundation. The top card of a foundation may come back to a column.
//   - A draw turns Variant.Draw cards from the stock to the waste one by one, or
//     all that are left. A redeal turns the waste over to be the stock, when the
//     stock is empty and a pass remains. N passes allow N-1 redeals.
//
// A lost game seldom runs out of moves, since cards can go to and fro for ever.
// [View.Stuck] says when only such moves are left.
//
// # Conventions
//
// Every sequence of cards, in the API and in text, runs from bottom to top: the
// last card is the one that you would pick up.
//
// The zero [Card], [Pile], [Move], [Line], [State] and [View] are not valid, but are
// harmless. No method panics on them, or on a value that is out of range.
//
// The package has no global state, reads no clock and starts no goroutine.
// Values may be shared freely between goroutines, except a [Game] or an [Alea].
//
// # Notation
//
// Cards, moves, variants, decks, states and views have String methods and Parse
// functions, and pass through [encoding/json] and [flag.TextVar] as text. They also
// pass through [encoding/gob], as do a Game and an Alea. A [Line] passes through JSON and gob too.
//
//	card      AS  TH  7D, and ?? for one that is not known
//	move      7H:2-5  AS:w-f  5D:f-3  KC:r-1  draw  redeal
//	line      AS:4-f  8D:w-2 after moving 9S TS
//	variant   draw3  draw1-faceup-passes1  faceup-reserve-locked
//	position  draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0
//
// In "8D:w-2 after moving 9S TS", the 10♠ and the 9♠ first come down from their foundation, so that
// the 8♦ can go from the waste onto the 9♠ in column 2.
//
// Each Parse function defines its notation, and [Game.MarshalJSON] that of a save.
// All of them read text as people type and paste it. They take:
//
//   - either letter case, 10 for T, and the suits as ♣♠♥♦ or ♧♤♡♢;
//   - extra white space, any newlines, a byte-order mark, and UTF-16;
//   - backticks, code fences, quotes around the whole, and the > of a quotation;
//   - curly quotes, long dashes, invisible characters and a terminal's colour codes.
//
// They refuse text over 64 KiB, and the empty text. In JSON the empty text means
// the zero Move, Line, State, View or Deck, so such a field can be left unset.
//
// Enums, such as [Pile] and [Verdict], are numbers in JSON, and their values never
// change. They are bytes, so encoding/json writes a slice of them, such as a []Pile,
// as one base64 string.
//
// # Promises
//
// These never change: the deal of a seed or of a numbered deal's name, the order
// of [State.Legal], the answer of [DealWinnable], the numbering of actions and
// the encoding of views. Text and saves written by one release are read by every
// later one.
//
// These may change: which win a search finds, the lines of [State.AppendLines], node
// counts, advice, chances, mistakes, ratings, the picture of [View.Board], and the
// wording of errors, refusals and hints.
package klondike
