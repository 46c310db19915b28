// Says what the worker makes of the position: a hint, or that the game is lost.
//
// The two buttons beside the message follow from the state of the game, whatever was said last:
// Finish while the rest plays itself, and Go back while the player is on a line that they were told is lost.

import * as engine from "./engine.js";
import { say, sentence } from "./page.js";

export class Tutor {
  hint = null; // the one on offer

  #session;
  #board;
  #actions;
  #losses = []; // of this deal, that the player has been told of, the shortest line first; see table.Loss
  #plan = null; // a hint that stays on offer until it is played, or the position changes in another way
  #advice; // a promise, for the position on the table
  #said = { text: "", ways: {} }; // a late answer must not talk over something newer
  #playingHint = false;
  #leading = false; // the last move was a hint's, so a lost game goes straight on to the next

  // actions are { act, actAndTell, newGame, showScore }.
  constructor(session, board, actions) {
    this.#session = session;
    this.#board = board;
    this.#actions = actions;
  }

  get plan() { return this.#plan?.plan; }

  // loss is the one that the position on the table is part of, if any.
  get #loss() {
    const { line, moves } = this.#session.status, played = line.split(" ").slice(0, moves).join(" ") + " ";
    return this.#losses.find(loss => played.startsWith(loss.line));
  }

  // wayBack is the [label, action] of Go back, if the game is known to be lost and once could be won.
  get wayBack() {
    const { seek = null, back } = this.#loss ?? {};
    return seek === null ? undefined : ["Go back", () => this.#actions.actAndTell({ verb: "seek", moves: seek }, back)];
  }

  // noteLosses notes what the player is being told, so that no hint or button disagrees with it.
  noteLosses(losses = []) {
    const news = losses.filter(loss => !this.#losses.some(known => known.line === loss.line));
    if (news.length === 0) return;
    this.#losses = [...this.#losses, ...news].sort((p, q) => p.line.length - q.line.length);
    this.#advice = null;
  }

  forgetLosses() {
    this.#losses = [];
  }

  // forget drops whatever was said of the last position. The new one is not yet on show, so it lights no card.
  forget() {
    this.#leading = this.#playingHint;
    this.#advice = null;
    this.#plan = this.#session.status.next;
    this.#board.point();
    this.#say(this.#plan?.text ?? "", {});
  }

  // tell says something. It may offer a hint, and a way back or on, for a button that has no other use.
  tell(text, ways = {}) {
    if (ways.hint?.plan) this.#plan = ways.hint;
    this.#say(text, ways);
    this.#board.point(this.hint);
  }

  #say(text, ways) {
    const { won, finish } = this.#session.status;
    this.#said = { text, ways };
    this.hint = ways.hint ?? this.#plan;
    const play = this.hint ? ["Play it", () => this.playHint()] : undefined;
    say(text || (this.wayBack ? this.#loss.text : ""), {
      back: this.wayBack ?? ways.back ?? (won ? ["Score", this.#actions.showScore] : finish ? play : undefined),
      on: finish ? ["Finish", () => this.#actions.act({ verb: "finish" })] : play ?? ways.on,
    });
  }

  // comment speaks unasked, once a position is on show. Of the advice it tells only that the game is lost.
  async comment() {
    const { status } = this.#session;
    if (status.won || status.finish) return this.tell(status.finish || "You won!");
    if (this.#plan) return this.tell(this.#plan.text);
    if (status.stuck) this.tell("You are stuck. Looking for a way back…");
    const answer = await this.#advise();
    if (!answer?.lost || this.hint) return;
    this.#show(answer, this.#leading);
  }

  // refuse says why something could not be done. What is known of a lost game stays in sight.
  async refuse(why) {
    this.tell(why);
    const said = this.#said, answer = await this.#advice?.catch(() => null); // whoever asked has reported that
    if (answer?.lost && said === this.#said) this.#show({ ...answer, text: `${why} ${answer.text}` }, false);
  }

  async giveHint() {
    if (this.#plan) return this.tell(this.#plan.text);
    this.tell("Thinking…");
    const answer = await this.#advise();
    if (answer?.hint || answer?.lost) this.#show(answer, true);
    else if (answer) this.#offerRetry(answer.text);
  }

  // repeat says again what was said last, as is right by any loss that has been named since.
  repeat() {
    if (this.hint) this.giveHint();
    else this.tell(this.#said.text, this.#said.ways);
  }

  playHint() {
    if (!this.hint) return;
    this.#playingHint = true;
    this.#actions.act({ verb: "play", move: this.hint.move });
    this.#playingHint = false;
  }

  // show gives the hint of an answer if it has one and that is wanted, and otherwise says that the game is lost.
  #show({ text, hint, losses }, wantsHint) {
    const advice = this.#advice;
    this.noteLosses(losses);
    this.#advice = advice; // which already speaks of its own losses
    if (hint && wantsHint) this.tell(hint.text, { hint });
    else this.tell(text, { back: ["New game", this.#actions.newGame], on: hint ? ["Play on", () => this.giveHint()] : undefined });
  }

  #offerRetry(text) {
    this.#advice = null;
    this.tell(text, { on: ["Try again", () => this.giveHint()] });
  }

  // advise asks once for each position. It resolves to null if the position is gone, or it has told of a failure.
  async #advise() {
    const { status: { save }, positionSignal } = this.#session;
    try {
      const asked = this.#advice ??= engine.search({ topic: "advice", save, told: this.#losses }, positionSignal), answer = await asked;
      return answer && asked !== this.#advice ? this.#advise() : answer; // a loss was named meanwhile
    } catch (error) {
      if (!(error instanceof engine.SearchFailure)) throw error;
      this.#offerRetry(sentence(`the search failed: ${error.message}`));
      return null;
    }
  }
}
