// The review: a chart of the chance over the game, and a list of what went wrong.
// It only pictures earlier positions. The game moves when the player plays on from one.

import * as engine from "./engine.js";
import { $, element, sentence } from "./page.js";

export class Review {
  #session;
  #board;
  #search = null; // while it is open
  #answer;
  #refocus;
  #noteLosses;

  // playOn is given the moves to go back to, a sentence, and the better move there if there is one.
  // noteLosses is given the losses that the review names, and returns the [label, action] of any way back.
  constructor(session, board, { playOn, noteLosses, onClose }) {
    this.#session = session;
    this.#board = board;
    this.#noteLosses = noteLosses;
    this.leave = () => {
      this.close();
      onClose();
    };
    $("review-close").onclick = this.leave;
    $("review-at").oninput = () => this.#goTo($("review-at").valueAsNumber);
    $("review-play").onclick = () => {
      const moves = $("review-at").valueAsNumber, { better } = this.#lessonAt(moves) ?? {};
      if (moves === session.status.moves) return this.leave();
      playOn(moves, `${this.#answer.chart[moves].outlook} ${better?.text ?? ""}`.trim(), better);
    };
  }

  get isOpen() { return this.#search !== null; }

  async open() {
    if (this.isOpen) return;
    this.#refocus = this.#board.noteFocus();
    this.#board.hurry();
    this.#board.point();
    this.#setOpen(new AbortController());
    this.#draw({ text: "Reviewing…", lessons: [], chart: [] });
    $("review-close").focus();
    try {
      const answer = await engine.search({ topic: "review", save: this.#session.status.save }, this.#search.signal);
      if (!answer) return;
      this.#draw(answer, this.#noteLosses(answer.losses));
      const loss = answer.lessons.find(lesson => lesson.lost);
      this.#goTo((loss ?? answer.lessons[0])?.moves ?? answer.chart.length - 1, Boolean(loss));
    } catch (error) {
      if (!(error instanceof engine.SearchFailure)) throw error;
      $("summary").textContent = sentence(`the review failed: ${error.message}`);
    }
  }

  // close puts the game's own position back on the table.
  close() {
    if (!this.isOpen) return;
    this.#search.abort();
    this.#setOpen(null);
    this.#picture(this.#session.status.moves);
    this.#refocus();
  }

  #setOpen(search) {
    this.#search = search;
    $("review-panel").hidden = !search;
    this.#board.root.inert = Boolean(search);
  }

  #picture(moves, { better, played } = {}) {
    this.#board.play(this.#session.framesAt(moves));
    this.#board.point(better, played);
  }

  #lessonAt(moves) {
    return this.#answer.lessons.find(lesson => lesson.moves === moves);
  }

  // nearestMark returns the mark whose middle is nearest to a click. The marks of neighbouring moves overlap.
  #nearestMark({ clientX, clientY, detail, currentTarget }) {
    const distance = mark => {
      const { x, y, width, height } = mark.getBoundingClientRect();
      return Math.hypot(x + width / 2 - clientX, y + height / 2 - clientY);
    };
    return detail === 0 ? currentTarget : [...$("chart-marks").children].sort((p, q) => distance(p) - distance(q))[0];
  }

  #draw(answer, [, goBack] = []) {
    const { text, lessons, chart } = this.#answer = answer, last = Math.max(chart.length - 1, 1);
    const place = (moves, chance = chart[moves].chance ?? 0) => [100 * moves / last, 100 * (1 - chance)];
    const kinds = ({ mistake, lost }) => [mistake && "mistake", lost && "loss"].filter(Boolean).join(" ");
    const button = (lesson, properties, ...children) => {
      const made = element("button", { onclick: () => this.#goTo(lesson.moves), ...properties }, ...children);
      made.dataset.moves = lesson.moves;
      return made;
    };
    $("summary").textContent = text;
    $("lessons").replaceChildren(...lessons.map(lesson => element("li", {}, button(lesson, {}, element("i", { className: kinds(lesson) }), lesson.text))));
    // A move leads to its own chance. What was found out after it goes straight up or down from there.
    const corners = ({ chance, moved }, moves) => chance === null ? [] : [...moved === chance ? [] : place(moves, moved), ...place(moves)];
    $("chart-line").setAttribute("points", chart.flatMap(corners).join(" "));
    $("chart-learnt").setAttribute("d", chart.map((point, moves) => point.learnt && "M" + corners(point, moves).join(" ")).join(""));
    $("learnt-key").hidden = !chart.some(point => point.learnt);
    // The list has the same buttons, for the keyboard.
    $("chart-marks").replaceChildren(...lessons.map(lesson => {
      const [x, y] = place(lesson.moves);
      return button(lesson, { tabIndex: -1, onclick: event => this.#goTo(+this.#nearestMark(event).dataset.moves), style: `left: ${x}%; top: ${y}%` }, element("i", { className: kinds(lesson) }));
    }));
    $("review-at").max = chart.length - 1;
    $("review-at").disabled = $("review-play").disabled = chart.length === 0;
    Object.assign($("review-back"), { onclick: goBack, hidden: !goBack });
    $("outlook").textContent = "";
  }

  #goTo(moves, scroll = true) {
    const { chart } = this.#answer, where = moves === chart.length - 1 ? "The game as it stands." : `Before move ${moves + 1}.`;
    this.#picture(moves, this.#lessonAt(moves));
    $("review-at").value = moves;
    $("outlook").textContent = $("review-at").ariaValueText = [where, chart[moves].learnt, chart[moves].outlook].filter(Boolean).join(" ");
    for (const button of $("lessons").querySelectorAll("button")) {
      button.ariaCurrent = +button.dataset.moves === moves;
      if (+button.dataset.moves === moves && scroll) button.scrollIntoView({ block: "nearest" });
    }
  }
}
