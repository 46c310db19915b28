// Saves all games, statistics and settings to a file, and loads them again. Loading loses no
// game: where the file and the browser have different games of one deal, both are kept.

import { Refusal, stats } from "./engine.js";
import { element } from "./page.js";
import { attempt, GAME, games, glance, parse, PREFIX, read, startOf, storage, write } from "./storage.js";

const VERSION = 1;
const SETTINGS = ["autoplay", "colours", "left", "source"];

// saveToFile takes the game on the table too, if it is barred from its place in storage.
export function saveToFile(homeless) {
  const entries = storage.names().map(name => [PREFIX + name, storage.get(name)]);
  if (homeless) entries.push([PREFIX + GAME + freeLink(homeless.link), JSON.stringify(homeless)]);
  const text = JSON.stringify({ klondike: VERSION, storage: Object.fromEntries(entries) }, null, 1);
  element("a", { href: URL.createObjectURL(new Blob([text], { type: "application/json" })), download: "klondike-games.json" }).click();
}

// loadFromText returns how many games it has added, how many variants' statistics and
// how many settings it has changed, how many entries were damaged, and the link of the game that was played last.
export function loadFromText(text) {
  const { klondike: version, storage: stored } = attempt(() => JSON.parse(text)) ?? {};
  if (version > VERSION) throw new Refusal("that file was saved by a newer version of the game");
  if (version !== VERSION || typeof stored !== "object" || !stored) throw new Refusal("that is not a whole file of saved games");
  const entries = Object.entries(stored).filter(([key]) => key.startsWith(PREFIX)).map(([key, value]) => [key.slice(PREFIX.length), String(value)]);

  const { changed, damaged } = stats("Load", Object.fromEntries(entries));
  const theirs = entries.filter(([name]) => name.startsWith(GAME)).map(([name, value]) => parse(name.slice(GAME.length), value));
  const sound = theirs.filter(glance);
  const settings = entries.filter(([name, value]) => SETTINGS.includes(name) && value !== storage.get(name));
  for (const [name, value] of settings) storage.set(name, value);
  const byDeal = new Map();
  for (const stored of games()) byDeal.set(startOf(stored), [...byDeal.get(startOf(stored)) ?? [], stored]);
  const added = sound.filter(stored => addGame(stored, byDeal)).length;
  const [newest] = sound.sort((p, q) => q.when - p.when);
  const last = newest && byDeal.get(glance(newest).start).find(stored => glance(stored)?.line.startsWith(glance(newest).line)).link;
  return { added, changed, settings: settings.length, damaged: damaged + theirs.length - sound.length, last };
}

// addGame reports whether a game had anything new. It keeps byDeal, the stored games of each start, up to date.
function addGame(theirs, byDeal) {
  const { start, line } = glance(theirs), ours = (byDeal.get(start) ?? []).filter(glance);
  const ahead = ours.find(stored => glance(stored).line.startsWith(line)), same = ahead ?? ours.find(stored => line.startsWith(glance(stored).line));
  const newTries = theirs.tries.filter(it => !same?.tries.some(own => own.game === it.game));
  if (ahead && newTries.length === 0 && (ahead.won || !theirs.won)) return false;
  const joined = { ...ahead ?? theirs, link: same?.link ?? freeLink(theirs.link), start, tries: [...same?.tries ?? [], ...newTries], won: theirs.won || same?.won };
  write(joined);
  byDeal.set(start, [joined, ...ours.filter(stored => stored !== same)]);
  return true;
}

// freeLink returns a link, or else a copy of it, under which nothing is stored.
function freeLink(link) {
  let free = link;
  for (let copy = 2; read(free); copy++) free = `${link.replace(/&copy=\d+$/, "")}&copy=${copy}`;
  return free;
}
