// Keeps a saved game for each deal, so that opening one never costs the player
// another. Any use of localStorage may throw.
//
// A game is stored under the link by which it was first played, as
// { game, seconds, when, counted }: the library's save, the clock, the time of the
// last move, and whether the statistics have it as "played" or "won".

const PREFIX = "klondike.game:";

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// read returns what is stored under a link, which may be marked as damaged, or null.
function read(link) {
  const text = localStorage.getItem(PREFIX + link);
  if (text === null) return null;
  const { game, seconds, when, counted } = attempt(() => JSON.parse(text)) ?? {};
  const whole = typeof game === "string" && game !== "" && seconds >= 0 && seconds < 1e9 && when >= 0;
  return whole ? { link, game, seconds: +seconds, when, counted } : { link, game: text, damaged: true };
}

const links = () => Object.keys(localStorage).filter(key => key.startsWith(PREFIX)).map(key => key.slice(PREFIX.length));

// newestFirst returns the games that are not damaged.
const newestFirst = () => links().map(read).filter(stored => stored && !stored.damaged).sort((p, q) => q.when - p.when);

// latest returns the link of the game that was played last.
export const latest = () => attempt(() => newestFirst()[0]?.link);

export const setting = name => attempt(() => JSON.parse(localStorage.getItem("klondike." + name)), null);
export const setSetting = (name, value) => attempt(() => localStorage.setItem("klondike." + name, JSON.stringify(value)));

// A Save is one deal's place in storage.
export class Save {
  #link;
  #start;
  #known; // the stored game that this page has seen, and may overwrite

  // Several links can name one deal, so it is known by its start position.
  constructor(link, start) {
    this.#link = link;
    this.#start = start;
  }

  #find() {
    const own = read(this.#link), untouched = stored => stored.game.includes(`"moves":[],"redo":[]`);
    if (own && !untouched(own)) return own;
    const same = newestFirst().filter(stored => stored.game.includes(`"start":"${this.#start}"`));
    const found = same.find(stored => !untouched(stored)) ?? own ?? same[0];
    this.#link = found?.link ?? this.#link;
    return found;
  }

  // news returns the stored game if this page has not seen it, as when another tab has played.
  news() {
    const stored = attempt(() => this.#find());
    return stored && stored.game !== this.#known ? stored : null;
  }

  // adopt allows a game that news has returned to be overwritten.
  adopt(stored) {
    this.#known = stored?.game;
  }

  // write returns nothing if all is well, or "taken", "full" or "blocked".
  write({ game, seconds, counted }) {
    try {
      if (this.news()) return "taken";
      localStorage.setItem(PREFIX + this.#link, JSON.stringify({ game, seconds, when: Date.now(), counted }));
      this.#known = game;
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  // writeClock stores a later time for the same game. It does not count as playing.
  writeClock(game, seconds) {
    attempt(() => {
      const { link, ...stored } = this.#find();
      if (stored.game === game && seconds > stored.seconds) localStorage.setItem(PREFIX + link, JSON.stringify({ ...stored, seconds }));
    });
  }

  others() {
    return links().filter(link => link !== this.#link);
  }

  forgetOthers() {
    for (const link of this.others()) localStorage.removeItem(PREFIX + link);
  }
}
