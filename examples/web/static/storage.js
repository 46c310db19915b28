// Keeps a saved game for each deal, so that opening one never costs the player
// another. Any use of localStorage may throw. docs/web.md has the stored forms.

import * as engine from "./engine.js";

export const PREFIX = "klondike.", GAME = "game:";

export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const getItem = name => attempt(() => localStorage.getItem(PREFIX + name), null);

// What the browser would not take lasts as long as the page, so that it can still be saved to a file.
// Each entry is { text, over }, where over is the stored text that it was to replace.
const unsaved = new Map();
let lastTrouble;

// unsavedText drops a text once another tab has stored a later one. It looks for itself,
// since a page in the back/forward cache gets no storage events.
function unsavedText(name) {
  if (unsaved.has(name) && unsaved.get(name).over !== getItem(name)) unsaved.delete(name);
  return unsaved.get(name)?.text;
}

// storage keeps texts by name. It never throws. Go keeps the statistics in it too.
export const storage = globalThis.klondikeStorage = {
  // trouble is "full" or "blocked" for as long as anything is unsaved.
  get trouble() { return [...unsaved.keys()].some(name => unsavedText(name) !== undefined) ? lastTrouble : undefined; },
  get: name => unsavedText(name) ?? getItem(name),
  names(prefix = "") {
    const stored = attempt(() => Object.keys(localStorage), []).filter(key => key.startsWith(PREFIX));
    return [...new Set([...stored.map(key => key.slice(PREFIX.length)), ...unsaved.keys()])].filter(name => name.startsWith(prefix));
  },
  // set reports whether the browser has taken the text.
  set(name, text) {
    try {
      localStorage.setItem(PREFIX + name, text);
      unsaved.delete(name);
    } catch (error) {
      lastTrouble = error.name === "QuotaExceededError" ? "full" : "blocked";
      unsaved.set(name, { text, over: getItem(name) });
    }
    return !unsaved.has(name);
  },
  remove(name) {
    unsaved.delete(name);
    attempt(() => localStorage.removeItem(PREFIX + name));
  },
  // retry tries again to store what is unsaved.
  retry: () => [...unsaved.keys()].every(name => unsavedText(name) === undefined || storage.set(name, unsavedText(name))),
};

export const setting = name => attempt(() => JSON.parse(storage.get(name)), null);
export const setSetting = (name, value) => storage.set(name, JSON.stringify(value));

// parse returns the stored game that is in some text. It may be marked as damaged.
export function parse(link, text) {
  const { game, seconds, when, start, counted, won = counted === "won", restarted, tries = [] } = attempt(() => JSON.parse(text)) ?? {};
  const isTry = it => typeof it?.game === "string" && it.game !== "" && it.seconds >= 0 && it.seconds < 1e9;
  const whole = isTry({ game, seconds }) && when >= 0 && Array.isArray(tries) && tries.every(isTry);
  return whole ? { link, game, seconds: +seconds, when, start, won, restarted, tries } : { link, game: text, damaged: true };
}

// read returns what is stored under a link, or null.
export function read(link) {
  const text = storage.get(GAME + link);
  return text === null ? null : parse(link, text);
}

export const write = ({ link, ...stored }) => storage.set(GAME + link, JSON.stringify(stored));

// games returns every stored game, from the one played last to the damaged ones.
export const games = () => storage.names(GAME).map(name => read(name.slice(GAME.length)))
  .filter(Boolean).sort((p, q) => (q.when ?? -1) - (p.when ?? -1));

// latest returns the game that was played last. A damaged one has lost its time, and is known by its link.
export function latest() {
  const all = games(), last = setting("last");
  return all.find(stored => stored.damaged && stored.link === last) ?? all.find(stored => !stored.damaged);
}

const glances = new Map(); // the last for each link

// glance returns what Go makes of a stored game, or null if it cannot be opened.
export function glance({ link, game, damaged }) {
  if (damaged) return null;
  if (glances.get(link)?.game !== game) glances.set(link, { game, glance: engine.peek(game) });
  return glances.get(link).glance;
}

// Several links can name one deal, so it is known by its start position.
export const startOf = stored => stored.start ?? glance(stored)?.start;
const gamesOfDeal = start => games().filter(stored => !stored.damaged && startOf(stored) === start);

// A Save is one deal's place in storage.
export class Save {
  #link;
  #start;
  #known; // the stored game that this page has seen, and may overwrite

  constructor(link, start) {
    this.#link = link;
    this.#start = start;
  }

  // link is the one that the deal is stored under.
  get link() { return this.#link; }

  // stored returns the deal's game, under whichever link it has been played.
  stored() {
    const own = read(this.#link), begun = stored => glance(stored)?.history !== 0;
    if (own && begun(own)) return own;
    const same = gamesOfDeal(this.#start), found = same.find(begun) ?? own ?? same[0];
    this.#link = found?.link ?? this.#link;
    return found;
  }

  // news returns the stored game if this page has not seen it, as when another tab has played.
  news() {
    const stored = this.stored();
    return stored && stored.game !== this.#known ? stored : null;
  }

  // adopt allows a game that news has returned to be overwritten.
  adopt(stored) {
    this.#known = stored?.game;
  }

  // write reports false, and does nothing, if the place holds a game that this page has not seen.
  write(fields) {
    if (this.news()) return false;
    write({ ...fields, link: this.#link, start: this.#start });
    this.#known = fields.game;
    setSetting("last", this.#link);
    storage.retry();
    return true;
  }

  // writeClock stores a later time for the same game. It does not count as playing.
  writeClock(game, seconds) {
    const stored = this.stored();
    if (stored?.game === game && seconds > stored.seconds) write({ ...stored, seconds });
  }

  others() {
    return games().filter(stored => stored.link !== this.#link);
  }
}

export const forget = ({ link }) => storage.remove(GAME + link);
