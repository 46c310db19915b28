// Saves all games and statistics to a file, and loads them again. Loading only adds:
// where the file and the browser have different games of one deal, both are kept.

import { Refusal } from "./engine.js";
import { element } from "./page.js";
import { checked, setStats, statsOf } from "./stats.js";
import { attempt, games, gamesOfDeal, glance, parse, read, write } from "./storage.js";

const VERSION = 1;

export function saveToFile() {
  const storage = Object.fromEntries(attempt(() => Object.entries(localStorage), []).filter(([key]) => key.startsWith("klondike.")));
  const href = URL.createObjectURL(new Blob([JSON.stringify({ klondike: VERSION, storage }, null, 1)], { type: "application/json" }));
  element("a", { href, download: "klondike-games.json" }).click();
}

// loadFromText returns how many games it has added, and how many entries were damaged.
export function loadFromText(text) {
  const { klondike: version, storage } = attempt(() => JSON.parse(text)) ?? {};
  if (version > VERSION) throw new Refusal("that file was saved by a newer version of the game");
  if (version !== VERSION || typeof storage !== "object" || !storage) throw new Refusal("that is not a whole file of saved games");
  const entries = prefix => Object.entries(storage).filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);

  const theirGames = entries("klondike.game:").map(([link, value]) => parse(link, value));
  const theirStats = entries("klondike.stats:").map(([variant, value]) => [variant, checked(attempt(() => JSON.parse(value)))]);
  const sound = theirGames.filter(stored => !stored.damaged && glance(stored));
  const knownDeals = new Set(games().filter(stored => stored.counted).map(stored => glance(stored)?.start));
  const added = sound.filter(addGame);
  for (const [variant, stats] of theirStats.filter(([, stats]) => stats)) {
    addStats(variant, stats, added.filter(stored => glance(stored).variant === variant && !knownDeals.has(glance(stored).start)));
  }
  return { added: added.length, damaged: theirGames.length - sound.length + theirStats.filter(([, stats]) => !stats).length };
}

// addGame reports whether a game had anything new.
function addGame(theirs) {
  const { start, line } = glance(theirs), ours = gamesOfDeal(start).filter(glance);
  if (ours.some(stored => glance(stored).line.startsWith(line))) return false;
  const behind = ours.find(stored => line.startsWith(glance(stored).line));
  let link = behind?.link ?? theirs.link;
  for (let copy = 2; !behind && read(link); copy++) link = `${theirs.link}&copy=${copy}`;
  // The statistics here have counted this deal already, if any game of it is here.
  const { counted, banked } = ours.find(stored => stored.counted) ?? theirs;
  const tries = [...behind?.tries ?? [], ...theirs.tries.filter(it => !behind?.tries.some(own => own.game === it.game))];
  write({ ...theirs, link, start, tries, banked, counted: theirs.counted === "won" ? "won" : counted });
  return true;
}

// addStats counts some games that are new here. The file's totals may include games that
// it no longer holds, so they stand if they are greater. No file is ever counted twice.
function addStats(variant, theirs, fresh) {
  const ours = statsOf(variant);
  if (!ours) return;
  const counted = fresh.filter(stored => stored.counted && stored.when >= theirs.since);
  const played = ours.played + counted.length, won = ours.won + counted.filter(stored => stored.counted === "won").length;
  const bests = [ours.best, theirs.best].filter(best => best !== null);
  setStats(variant, {
    ...ours.played > 0 ? ours : theirs,
    played: Math.max(played, theirs.played),
    won: Math.max(won, theirs.won),
    best: bests.length > 0 ? Math.min(...bests) : null,
    bank: theirs.played > played ? theirs.bank : counted.reduce((sum, stored) => sum + stored.banked, ours.bank),
  });
}
