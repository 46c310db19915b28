// The page's side of the statistics, which Go keeps and works out: see table/stats.go.

import { stats } from "./engine.js";

// count notes a move. A game that was pasted in halfway does not count, and one whose rest plays itself is won.
export function count({ start, won, finish, money, whole, history }, { link, seconds, wonBefore }) {
  const standing = { start, link, money, won: won || Boolean(finish), wonBefore, seconds: Math.max(Math.floor(seconds), 1), now: Date.now() };
  if (whole && history > 0) stats("Count", standing);
}

export const giveUp = ({ start }) => stats("GiveUp", { start, now: Date.now() });
export const statsOf = variant => stats("Totals", variant);

export const shareWon = ({ played, won }) => played === 0 ? "–" : Math.round(100 * won / played) + "%";
export const dollars = amount => (amount < 0 ? "−$" : "$") + Math.abs(amount);
