// A Session is the page's state: the game on the table, its clock, and its save.
// Nothing else changes them. It tells its listeners what to show, by these events:
//
//   open    another deal is on the table
//   change  so is another position; the detail is Go's reply
//   save    the game was stored, or could not be; see problem

import { Clock } from "./clock.js";
import * as engine from "./engine.js";
import { count } from "./stats.js";
import { read, Save, storage } from "./storage.js";

const LONG_TRY = 8; // moves; to take back fewer is only an undo
const MOST_TRIES = 8;

// dealOf opens the deal of a link. A game that is stored under a link opens even if the link is refused now.
function dealOf(link) {
  try {
    return engine.play({ verb: "open", link });
  } catch (error) {
    const stored = read(link);
    if (!(error instanceof engine.Refusal) || !stored || stored.damaged) throw error;
    return engine.play({ verb: "open", link, save: stored.game });
  }
}

export class Session extends EventTarget {
  link;
  status; // Go's last reply
  clock = new Clock();
  save;
  autoPlay = true;
  tries = []; // that were abandoned, the latest first: { game, seconds, won }

  #unreadable; // why the deal's save cannot be opened, if it cannot
  #won = false; // in any try
  #restarted = false;
  #deal = new AbortController();
  #position = new AbortController();

  // problem is what keeps games from being saved, if anything: { kind, why }, where kind is "unreadable", "full" or "blocked".
  get problem() {
    return this.#unreadable ? { kind: "unreadable", why: this.#unreadable } : storage.trouble && { kind: storage.trouble };
  }

  // These abort when the deal, or the position, is no longer on the table.
  get dealSignal() { return this.#deal.signal; }
  get positionSignal() { return this.#position.signal; }

  // open shows the deal of a link, as far as it has been played. A bad link is a Refusal.
  open(link) {
    const fresh = dealOf(link);
    this.storeClock();
    this.#deal.abort();
    this.#deal = new AbortController();
    this.link = link;
    this.save = new Save(link, fresh.start);
    [this.#unreadable, this.#won, this.tries, this.#restarted] = [undefined, false, [], false];
    this.clock.reset(0);
    this.#show(this.#load(this.save.news()) ?? fresh, "open");
    this.#emit("save");
  }

  // catchUp takes over what another tab has played, and reports whether there was any.
  catchUp() {
    if (!this.save) return false;
    const news = this.save.news(), reply = this.#load(news), stored = this.save.stored();
    if (reply) this.#show(reply);
    if (news) this.#emit("save");
    // Another tab may only have thought about it.
    else if (stored && !this.status.endsWon) this.clock.catchUp(stored.seconds);
    return Boolean(reply);
  }

  // load opens a stored game. One that cannot be opened is left as it is.
  #load(stored) {
    if (!stored) return null;
    try {
      if (stored.damaged) throw new engine.Refusal("it is damaged");
      const reply = this.#ask({ verb: "open", link: this.link, save: stored.game }, stored.seconds);
      this.#resumeClock(reply, stored.seconds);
      this.save.adopt(stored);
      [this.#unreadable, this.#won, this.tries, this.#restarted] = [undefined, stored.won || reply.endsWon, stored.tries, stored.restarted];
      return reply;
    } catch (error) {
      if (!(error instanceof engine.Refusal)) throw error;
      this.#unreadable = error.message;
      return null;
    }
  }

  // A win keeps the very time that it was scored by. Any other clock never goes back.
  #resumeClock({ endsWon }, seconds) {
    this.clock.reset(endsWon ? seconds : Math.max(seconds, this.clock.seconds));
  }

  // act carries out something that the player does, or throws a Refusal.
  act(request) {
    // The request was meant for a position that is gone.
    if (this.catchUp()) throw new engine.Refusal("another tab had played on, and this is where it got to");
    const before = this.#thisTry(), { line, history, moves, endsWon } = this.status;
    const reply = request.verb === "earlier" ? this.#openEarlierTry() : this.#ask(request, before.seconds);
    if (request.verb === "earlier") {
      this.tries = [...this.tries.slice(1), before];
    } else {
      this.clock.reset(before.seconds);
      const worthKeeping = endsWon || this.#restarted || history - moves >= LONG_TRY;
      if (!reply.line.startsWith(line) && worthKeeping) this.#keep(before);
    }
    this.#restarted = request.verb === "restart";
    // To look back through a game that is won leaves it stored as won.
    const isNews = !endsWon || reply.line !== line;
    if (isNews) count(reply, { link: this.link, seconds: this.clock.seconds, wonBefore: this.#won });
    this.#won ||= reply.won || Boolean(reply.finish);
    this.#show(reply);
    if (isNews) this.store();
  }

  #thisTry() {
    return { game: this.status.save, seconds: this.clock.seconds, won: this.status.endsWon };
  }

  #keep(abandoned) {
    this.tries.unshift(abandoned);
    if (this.tries.length > MOST_TRIES) this.tries.splice(this.tries.findLastIndex(it => !it.won), 1);
  }

  // openEarlierTry puts the first of the tries on the table, as far as it went.
  #openEarlierTry() {
    const { game, seconds } = this.tries[0];
    const { history: moves } = this.#ask({ verb: "open", link: this.link, save: game }, seconds);
    this.#resumeClock(this.#ask({ verb: "seek", moves }, seconds), seconds);
    return this.#ask({ verb: "show", moves }, seconds);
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

  // stored is the game as it is kept.
  get stored() {
    return { link: this.link, game: this.status.save, seconds: this.clock.seconds, when: Date.now(), won: this.#won, restarted: this.#restarted, tries: this.tries };
  }

  // store saves the game, as the one played last.
  store() {
    if (this.save.write(this.stored)) this.#unreadable = undefined;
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
