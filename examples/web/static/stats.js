// Counts the games of each variant. A deal counts once as played, at its first move,
// and once as won. Starting another while the last is not won ends the streak.

import { setSetting, setting } from "./storage.js";

export const statsOf = variant => ({ played: 0, won: 0, streak: 0, best: null, unfinished: false, ...setting("stats:" + variant) });

// count notes a move in a game that was counted as nothing, "played" or "won", and
// returns what it is counted as now.
export function count(counted, { variant, won }, seconds) {
  const now = won || counted === "won" ? "won" : "played";
  if (now === counted) return now;
  const stats = statsOf(variant);
  if (!counted) {
    stats.played++;
    if (stats.unfinished) stats.streak = 0;
  }
  stats.unfinished = !won;
  if (won) {
    stats.won++;
    stats.streak++;
    stats.best = Math.min(stats.best ?? Infinity, Math.floor(seconds));
  }
  setSetting("stats:" + variant, stats);
  return now;
}
