// Keeps a saved game for each deal, under its link, so that opening one deal
// never costs the player another. Any use of localStorage may throw.

const PREFIX = "klondike.game:";

const links = () => Object.keys(localStorage).filter(key => key.startsWith(PREFIX)).map(key => key.slice(PREFIX.length));

// read returns what is stored for a link: null, or { game, seconds, when }.
function read(link) {
  const text = localStorage.getItem(PREFIX + link);
  if (text === null) return null;
  try {
    const { game, seconds, when } = JSON.parse(text);
    if (typeof game === "string" && game !== "" && seconds >= 0 && seconds < 1e9 && when >= 0) return { game, seconds: +seconds, when };
  } catch {
    // It is damaged, as below.
  }
  return { damaged: true, when: Infinity };
}

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

// latest returns the link of the game that was saved last, or of a damaged
// one, which the player should hear about.
export const latest = () => attempt(() => links().map(link => [read(link).when, link]).sort(([p], [q]) => q - p)[0]?.[1]);

export const setting = name => attempt(() => localStorage.getItem("klondike." + name), null);
export const setSetting = (name, value) => attempt(() => localStorage.setItem("klondike." + name, value));

export class Save {
  #known; // the stored game that this page may overwrite

  constructor(link) {
    this.link = link;
    this.found = attempt(() => read(link), null);
  }

  // adopt allows whatever is stored now to be overwritten.
  adopt() {
    this.#known = attempt(() => this.#stored());
  }

  #stored() {
    const stored = read(this.link);
    return stored?.damaged ? "damaged" : stored?.game;
  }

  // write returns nothing if all is well, or "taken", "full" or "blocked".
  write(game, seconds) {
    try {
      const stored = this.#stored();
      if (stored !== undefined && stored !== this.#known) return "taken";
      localStorage.setItem(PREFIX + this.link, JSON.stringify({ game, seconds, when: Date.now() }));
      this.#known = game;
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "blocked";
    }
  }

  forgetOthers() {
    for (const link of links()) if (link !== this.link) localStorage.removeItem(PREFIX + link);
  }
}
