// Package klondike is Klondike solitaire for games and bots: the rules in
// several variants, deals that a seed reproduces, undo, scores and saves, an
// exact solver, and an adviser that does not peek.
//
// # Where to start
//
// [Deal] gives a [State], an immutable position. [State.Legal] lists its moves,
// and [State.Apply] returns the position after one:
//
//	s, err := klondike.Deal(klondike.DrawThree(), "42")
//	...
//	s, err = s.Apply(s.Legal()[0])
//
// The rest stands on those three:
//
//   - To draw a game and read its input, use the [View] of a State. It shows no
//     hidden card, and turns taps, drags and typed commands into moves.
//   - A [Game] adds undo, scores, autoplay and saving. [Game.Record] says what a
//     move did, for animation, and [Game.Seek] jumps through the history.
//   - [Game.Hint] and [Advise] play from a View alone. [Choices] adds the reason
//     for each line, and its chance of a win. Given [Game.View], they remember
//     the cards that were seen before an undo, and win any deal that can be won.
//   - [Game.Mistakes] reviews a game by what the player could see, and
//     [ChanceAfter] weighs any one move.
//   - [Solve], [Shortest], [MostCards] and [Game.LastWinnable] see every card.
//     They give the verdict, par, the best result and the move that lost.
//   - [DealWinnable] finds a deal that can be won, and [DealRated] one of the
//     difficulty that [Rate] gives.
//   - [ParseDeck] reads a pasted or numbered deal of another program, and
//     [ImportState] a game in progress. [State.Deck] leads back.
//   - For bots of your own there are [View.AppendUseful], [View.Sample], [Action]
//     and [View.AppendEncoding]. [OpeningView], [View.Apply] and [View.Knowing]
//     follow a game that is played elsewhere.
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
// Stop when [View.Stuck] says so, and put a cap on the moves of a playout.
//
// # Conventions
//
// Every sequence of cards, in the API and in text, runs from bottom to top: the
// last card is the one that you would pick up.
//
// The zero [Card], [Pile], [Move], [State] and [View] are not valid, but are
// harmless. No method panics on them, or on a value that is out of range.
//
// The package has no global state, reads no clock and starts no goroutine.
// Values may be shared freely between goroutines, except a [Game] or an [Alea].
//
// # Notation
//
// Cards, moves, variants, decks, states and views have String methods and Parse
// functions, and pass through [encoding/json] and [flag.TextVar] as text.
//
//	card      AS  TH  7D, and ?? for one that is not known
//	move      7H:2-5  AS:w-f  5D:f-3  KC:r-1  draw  redeal
//	variant   draw3  draw1-faceup-passes1  faceup-reserve-locked
//	position  draw1 KS/-/QC/KD:JH/QS/-/QD:KC KHQHJS JD JCTSTHTD 0
//
// A position is its variant, the columns, the stock or reserve, the waste, the
// top cards of the foundations, and the number of redeals. Face-down cards stand
// before a colon, and an empty pile is a hyphen. A view is a position with ??
// for each unknown card. Enums, such as [Pile] and [Verdict], are numbers in JSON.
//
// Parsers take text as people type and paste it. docs/formats.md in the
// repository says what they allow.
//
// # Promises
//
// These never change: the deal of a seed or of a numbered deal's name, the order
// of [State.Legal], the answer of [DealWinnable], the numbering of actions and
// the encoding of views. Text and saves written by one release are read by every
// later one.
//
// These may change: which line a search finds, node counts, advice, chances,
// mistakes, ratings, the picture of [View.Board], and the wording of errors and
// reasons.
package klondike
