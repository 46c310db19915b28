// Says what the worker makes of the position: a hint, or that the game is lost.

import * as engine from "./engine.js";
import { say, sentence } from "./page.js";

export class Tutor {
  hint = null; // the one on show

  #told = new Set(); // the lines of this deal that the player has been told are lost
  #session;
  #board;
  #actions;
  #advice; // a promise, for the position on the table
  #toldWhenAsked = 0; // a hint must be asked for again if it has more to own up to
  #turn = 0; // counts what has been said, so that a late answer does not talk over it
  #leading = false; // the last move was a hint's, so a lost game goes straight on to the next

  // actions are { act, actAndTell, newGame, showScore }.
  constructor(session, board, actions) {
    this.#session = session;
    this.#board = board;
    this.#actions = actions;
  }

  // noteLoss notes that the player has been told of a line that is lost, so that hints own up to it.
  noteLoss(line) {
    if (line !== null) this.#told.add(line);
  }

  forgetLosses() {
    this.#told.clear();
  }

  // forget drops whatever was said of the last position.
  forget() {
    this.#leading = this.hint === PLAYED;
    this.#advice = null;
    this.tell("");
  }

  // tell says something, and points at a hint if there is one.
  tell(text, { hint = null, back, on } = {}) {
    this.#turn++;
    this.#board.point(this.hint = hint);
    say(text, { back, on: hint ? ["Play it", () => this.playHint()] : on });
  }

  // comment speaks unasked, once a position is on show. Of the advice it gives away
  // only that the game is lost.
  async comment() {
    const { status } = this.#session;
    if (status.won || status.finish) return this.tell(status.finish || "You won!", this.#waysToEnd());
    if (status.stuck) this.tell("You are stuck. Looking for a way back…");
    const answer = await this.#advise();
    if (!answer?.lost || this.hint) return;
    if (answer.hint && this.#leading) this.#showHint(answer);
    else this.#sayLost(answer);
  }

  #waysToEnd() {
    const { won, finish } = this.#session.status;
    return won ? { back: ["Score", this.#actions.showScore] } : finish ? { on: ["Finish", () => this.#actions.act({ verb: "finish" })] } : {};
  }

  // refuse says why something could not be done. What is known of a lost game stays in sight.
  async refuse(why) {
    this.tell(why, this.#waysToEnd());
    const turn = this.#turn, answer = await this.#advice?.catch(() => null); // whoever asked has reported that
    if (answer?.lost && turn === this.#turn) this.#sayLost({ ...answer, text: `${why} ${answer.text}` });
  }

  async giveHint() {
    this.tell("Thinking…");
    const answer = await this.#advise();
    if (answer?.hint) this.#showHint(answer);
    else if (answer?.lost) this.#sayLost(answer);
    else if (answer) this.#offerRetry(answer.text);
  }

  // repeatHint shows the hint again, if there is one, with any loss that a review has named.
  repeatHint() {
    if (this.hint) this.giveHint();
    else this.#board.point();
  }

  playHint() {
    if (!this.hint) return;
    const { move } = this.hint;
    this.hint = PLAYED;
    this.#actions.act({ verb: "play", move });
  }

  #showHint({ hint, seek, back }) {
    this.tell(hint.text, { hint, back: this.#wayBack(seek, back) });
  }

  #wayBack(moves, text) {
    return moves === null ? undefined : ["Go back", () => this.#actions.actAndTell({ verb: "seek", moves }, text)];
  }

  #sayLost({ text, hint, seek, back, blamed }) {
    this.noteLoss(blamed);
    this.tell(text, { back: this.#wayBack(seek, back) ?? ["New game", this.#actions.newGame], on: hint ? ["Play on", () => this.giveHint()] : undefined });
  }

  #offerRetry(text) {
    this.#advice = null;
    this.tell(text, { on: ["Try again", () => this.giveHint()] });
  }

  // advise asks once for each position. It resolves to null if the position is gone, or it has told of a failure.
  async #advise() {
    const { status: { save }, positionSignal } = this.#session, told = [...this.#told];
    try {
      if (this.#toldWhenAsked !== told.length) [this.#advice, this.#toldWhenAsked] = [null, told.length];
      const answer = await (this.#advice ??= engine.search({ topic: "advice", save, told }, positionSignal));
      return answer && this.#told.size !== told.length ? this.#advise() : answer; // a loss was told meanwhile
    } catch (error) {
      if (!(error instanceof engine.SearchFailure)) throw error;
      this.#offerRetry(sentence(`the search failed: ${error.message}`));
      return null;
    }
  }
}

const PLAYED = Object.freeze({}); // stands for a hint while its move is being made
