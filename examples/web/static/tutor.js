// Says what the worker makes of the game: a hint, that it is lost, or its review.

import * as engine from "./engine.js";
import { say, sentence } from "./page.js";

export class Tutor {
  hint = null; // the one on show
  reviewing = false; // an earlier position is on the table

  #session;
  #board;
  #actions;
  #advice; // a promise, for the position on the table

  // actions are { act, newGame, showScore }.
  constructor(session, board, actions) {
    this.#session = session;
    this.#board = board;
    this.#actions = actions;
  }

  // forget drops whatever was said of the last position.
  forget() {
    this.hint = this.#advice = null;
    this.#setReviewing(false);
    this.#board.point();
    say("");
  }

  // comment speaks unasked, once a position is on show. Of the advice it gives away
  // only that the game is lost.
  async comment() {
    const { status } = this.#session;
    if (status.won) return say("You won!", ["Score", this.#actions.showScore], ["Review", () => this.review()]);
    if (status.finish) return say(status.finish, ["Finish", () => this.#actions.act({ verb: "finish" })]);
    if (status.stuck) say("You are stuck. Looking for a way back…");
    const answer = await this.#advise(status.stuck);
    if (answer?.lost && !this.hint && !this.reviewing) this.#sayLost(answer);
  }

  // refuse says why something could not be done. What is known of a lost game stays in sight.
  async refuse(why) {
    this.#board.point(this.hint = null);
    say(why);
    const answer = await this.#advice?.catch(() => null);
    if (answer?.lost && !this.hint && !this.reviewing) this.#sayLost({ ...answer, text: `${why} ${answer.text}` });
  }

  async giveHint() {
    this.closeReview();
    if (this.#session.status.won) return;
    say("Thinking…");
    const answer = await this.#advise(true);
    if (!answer || this.reviewing) return;
    if (answer.hint) this.#showHint(answer.hint, ...this.#wayBack(answer));
    else this.#sayLost(answer);
  }

  playHint() {
    if (this.hint) this.#actions.act({ verb: "play", move: this.hint.move });
  }

  #showHint(hint, ...more) {
    this.#board.point(this.hint = hint);
    say(hint.text, ["Play it", () => this.playHint()], ...more);
  }

  #wayBack({ seek }) {
    return seek === null ? [] : [["Go back", () => this.#actions.act({ verb: "seek", moves: seek })]];
  }

  #sayLost(answer) {
    const [wayOut = ["New game", this.#actions.newGame]] = this.#wayBack(answer);
    const playOn = answer.hint ? [["Play on", () => this.giveHint()]] : [];
    const review = this.#session.status.moves > 0 ? [["Review", () => this.review()]] : [];
    say(answer.text, wayOut, ...playOn, ...review);
  }

  // advise asks once for each position. A failure is shown only if someone is waiting.
  async #advise(awaited) {
    const asked = this.#advice ??= this.#search("advice");
    try {
      return await asked;
    } catch (error) {
      if (this.#advice === asked) this.#advice = null;
      if (awaited) this.#sayFailure(error, () => this.giveHint());
      return null;
    }
  }

  #search(topic) {
    return engine.search({ topic, save: this.#session.status.save }, this.#session.positionSignal);
  }

  #sayFailure(error, retry) {
    if (!(error instanceof engine.SearchFailure)) throw error;
    say(sentence(`the search failed: ${error.message}`), ["Try again", retry]);
  }

  async review() {
    say("Reviewing…");
    const answer = await this.#search("review").catch(error => this.#sayFailure(error, () => this.review()));
    if (answer?.lessons) this.#showLesson(answer.lessons, 0);
    else if (answer) say(answer.text, ["OK", () => this.comment()]);
  }

  #showLesson(lessons, i) {
    const { text, moves, played, better } = lessons[i];
    this.hint = null;
    this.#setReviewing(true);
    this.#board.play(this.#session.framesAt(moves));
    this.#board.point(better, played);
    const playOn = () => {
      this.#actions.act({ verb: "seek", moves });
      this.#board.hurry();
      if (this.#session.status.moves === moves) this.#showHint(better);
    };
    const close = () => {
      this.closeReview();
      this.comment();
    };
    const next = lessons.length > 1 ? [["Next", () => this.#showLesson(lessons, (i + 1) % lessons.length)]] : [];
    say(text, ["Play from here", playOn], ...next, ["Close", close]);
  }

  // closeReview puts the game's own position back on the table.
  closeReview() {
    if (!this.reviewing) return;
    this.#setReviewing(false);
    this.#board.point();
    this.#board.play(this.#session.framesAt(this.#session.status.moves));
  }

  #setReviewing(on) {
    this.#board.root.inert = this.reviewing = on;
  }
}
