// Tells the player how things stand with storage: what is not being saved or counted, and what a file has brought.

import { loadFromText, saveToFile } from "./backup.js";
import { ask } from "./dialogs.js";
import { Refusal, stats } from "./engine.js";
import { plural, sentence, warn } from "./page.js";
import { statsOf } from "./stats.js";
import { forget, glance, storage } from "./storage.js";

let damaged = false; // the statistics of the rules on the table

// checkStats reads all the results of a variant, so it is not done at every move.
export function checkStats(session) {
  damaged = statsOf(session.status.variant).damaged;
  showSaving(session);
}

export function showSaving(session) {
  const { problem, status: { variant, rules } } = session;
  switch (problem?.kind) {
    case "unreadable":
      return warn(`The saved game of this deal cannot be opened: ${problem.why}. That save is kept, so this game is not being saved.`,
        ["Replace it", () => ask("Replace that save? It cannot be brought back.", "Replace", () => session.replaceUnreadable())]);
    case "full":
      return warn("The browser's storage is full, so your games are not being saved.", ...waysToMakeRoom(session));
    case "blocked":
      return warn("The browser's storage is blocked, so your games are not being saved.");
  }
  if (!damaged) return warn("");
  warn(`Some of your statistics for ${rules} are damaged. They are kept, but left out of the totals.`,
    ["Forget them", () => ask(`Forget the damaged statistics for ${rules}? They cannot be brought back.`, "Forget", () => {
      stats("DropDamaged", variant);
      checkStats(session);
    })]);
}

// waysToMakeRoom returns a button for each kind of game that there is to forget, or else one that saves a file.
function waysToMakeRoom(session) {
  const others = session.save.others(), isWon = stored => glance(stored)?.endsWon;
  if (others.length === 0) return [["Save to a file", () => saveToFile()]];
  return [
    others.some(isWon) && ["Forget won games", () => makeRoom(session, "won game", isWon, "Your unfinished games, statistics and calendar stay.")],
    ["Forget all others", () => makeRoom(session, "other game", () => true, "That includes the unfinished ones. Your statistics and calendar stay.")],
  ].filter(Boolean);
}

// makeRoom saves a file of every game, and then offers to forget some of the others.
function makeRoom(session, noun, isWanted, cost) {
  const chosen = session.save.others().filter(isWanted);
  saveToFile();
  ask(`A file of all your games is being saved. Once you have it, forget the moves of ${plural(chosen.length, noun)}? ${cost} Only the file can bring them back.`, "Forget", () => {
    chosen.forEach(forget);
    session.store();
  });
}

// loadFile resolves to a report of a few sentences, and the link of the file's last game if it has one.
export async function loadFile(file) {
  const text = await file.text().catch(() => null);
  if (text === null) return { report: "That file could not be read, so nothing was loaded." };
  try {
    const { added, changed, settings, damaged, last } = loadFromText(text);
    storage.retry();
    const report = [
      `Loaded ${plural(added, "new game")}, and kept all the games that were here.`,
      changed > 0 && "Your statistics now include the file's.",
      settings > 0 && "Your settings are now the file's.",
      damaged > 0 && `Left out as damaged: ${plural(damaged, "item")}.`,
      storage.trouble && `But the browser's storage is ${storage.trouble}, so not all of this will last when the page is closed. Keep the file.`,
    ].filter(Boolean).join(" ");
    return { report, last };
  } catch (error) {
    if (error instanceof Refusal) return { report: sentence(error.message) };
    throw error;
  }
}

let asked = false;

// askToPersist asks the browser never to drop the games. Firefox passes that question on to the player, so it comes with its reason.
export async function askToPersist(explain) {
  if (asked || !navigator.storage?.persist) return;
  asked = true;
  try {
    if (await navigator.storage.persisted()) return;
    explain("The game has asked the browser to keep your saved games. If it asks you, allow that.");
    await navigator.storage.persist();
  } catch {
    // The games are then kept as any site's data is.
  }
}
