// Counts the games of each set of rules. A deal counts once as played, at its first
// move, and once as won. A game that was pasted in halfway does not count. To start
// another before the last is won ends the streak.

import { isStored, setSetting, setting } from "./storage.js";

const NONE = { played: 0, won: 0, streak: 0, best: null, unfinished: false, bank: 0, since: 0 };

// checked returns statistics with every field, or null if they are damaged.
export function checked(stored) {
  if (!Number.isInteger(stored?.played)) return null;
  const stats = { ...NONE, ...stored }, { played, won, streak, best, bank, since } = stats;
  const sound = [won, streak, best ?? 0, since].every(n => Number.isInteger(n) && n >= 0) && Number.isInteger(bank) && won <= played;
  return sound ? stats : null;
}

// statsOf returns null for damaged statistics, which nothing but a reset overwrites.
export const statsOf = variant => isStored("stats:" + variant) ? checked(setting("stats:" + variant)) : { ...NONE };

export const setStats = (variant, stats) => setSetting("stats:" + variant, stats);
export const resetStats = variant => setStats(variant, { ...NONE, since: Date.now() });

// count notes the state of a game. It takes and returns how the game is counted so
// far: as nothing, "played" or "won", with some money banked.
export function count({ counted, banked, when }, { variant, whole, history, won, money }, seconds) {
  const stats = statsOf(variant);
  if (!stats || !whole || history === 0 || counted === "won") return { counted, banked };
  if (!counted || when < stats.since) { // the second has been reset since
    banked = 0;
    stats.played++;
    if (stats.unfinished) stats.streak = 0;
  }
  stats.unfinished = !won;
  stats.bank += (money ?? 0) - banked;
  if (won) {
    stats.won++;
    stats.streak++;
    stats.best = Math.min(stats.best ?? Infinity, Math.floor(seconds));
  }
  setStats(variant, stats);
  return { counted: won ? "won" : "played", banked: money ?? 0 };
}

export function endStreak(variant) {
  const stats = statsOf(variant);
  if (stats) setStats(variant, { ...stats, streak: 0, unfinished: false });
}

export const shareWon = ({ played, won }) => played === 0 ? "–" : Math.round(100 * won / played) + "%";
export const dollars = amount => (amount < 0 ? "−$" : "$") + Math.abs(amount);
