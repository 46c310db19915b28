// A Session is the page's state: the game on the table, its clock, and its save.
// Nothing else changes them. It tells its listeners what to show, by these events:
//
//   open    another deal is on the table
//   change  so is another position; the detail is Go's reply
//   save    the game was stored, or could not be; see problem

import { Clock } from "./clock.js";
import * as engine from "./engine.js";
import { count } from "./stats.js";
import { Save } from "./storage.js";

export class Session extends EventTarget {
  link;
  status; // Go's last reply
  clock = new Clock();
  save;
  problem; // with saving: { kind, why }, where kind is "unreadable", "full" or "blocked"
  autoPlay = true;

  #counted;
  #deal = new AbortController();
  #position = new AbortController();

  // These abort when the deal, or the position, is no longer on the table.
  get dealSignal() { return this.#deal.signal; }
  get positionSignal() { return this.#position.signal; }

  // open shows the deal of a link, as far as it has been played. A bad link is a Refusal.
  open(link) {
    const fresh = engine.play({ verb: "open", link });
    this.storeClock();
    this.#deal.abort();
    this.#deal = new AbortController();
    this.link = link;
    this.save = new Save(link, fresh.start);
    this.problem = this.#counted = undefined;
    this.clock.reset(0);
    this.#show(this.#load(this.save.news()) ?? fresh, "open");
    this.#emit("save");
  }

  // catchUp takes over what another tab has played, and reports whether there was any.
  catchUp() {
    const stored = this.save?.news(), reply = this.#load(stored);
    if (reply) this.#show(reply);
    if (stored) this.#emit("save");
    return Boolean(reply);
  }

  // load opens a stored game. One that cannot be opened is left as it is.
  #load(stored) {
    if (!stored) return null;
    try {
      if (stored.damaged) throw new engine.Refusal("it is damaged");
      const reply = engine.play({ verb: "open", link: this.link, save: stored.game, seconds: Math.floor(stored.seconds) });
      this.clock.reset(stored.seconds);
      this.save.adopt(stored);
      this.#counted = stored.counted ?? (reply.won ? "won" : undefined);
      this.problem = undefined;
      return reply;
    } catch (error) {
      if (!(error instanceof engine.Refusal)) throw error;
      this.problem = { kind: "unreadable", why: error.message };
      return null;
    }
  }

  // act carries out something that the player does, or throws a Refusal.
  act(request) {
    // The request was meant for a position that is gone.
    if (this.catchUp()) throw new engine.Refusal("another tab had played on, and this is where it got to");
    const seconds = this.clock.seconds, reply = this.#ask(request, seconds);
    this.clock.reset(seconds); // so that a win keeps the very time that it was scored by
    this.#counted = count(this.#counted, reply, seconds);
    this.#show(reply);
    this.store();
  }

  // framesAt pictures the position after some moves, and changes nothing.
  framesAt(moves) {
    return this.#ask({ verb: "show", moves }, this.clock.seconds).frames;
  }

  #ask(request, seconds) {
    return engine.play({ ...request, autoPlay: this.autoPlay, seconds: Math.floor(seconds) });
  }

  #show(reply, alsoEmit) {
    this.#position.abort();
    this.#position = new AbortController();
    this.status = reply;
    this.clock.run(reply.ticking);
    if (alsoEmit) this.#emit(alsoEmit);
    this.#emit("change", reply);
  }

  // store saves the game, as the one played last.
  store() {
    const failure = this.save.write({ game: this.status.save, seconds: this.clock.seconds, counted: this.#counted });
    if (failure !== "taken") this.problem = failure && { kind: failure };
    this.#emit("save");
  }

  storeClock() {
    this.save?.writeClock(this.status.save, this.clock.seconds);
  }

  replaceUnreadable() {
    this.save.adopt(this.save.news());
    this.store();
  }

  #emit(name, detail) {
    this.dispatchEvent(new CustomEvent(name, { detail }));
  }
}
