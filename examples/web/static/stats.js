// The page's side of the statistics, which Go keeps and works out: see table/stats.go.

import { stats } from "./engine.js";

const standing = ({ start, won, money }, seconds = 0) => ({ start, won, money, seconds: Math.floor(seconds), now: Date.now() });

// count notes a move. A game that was pasted in halfway does not count.
export const count = (status, seconds) => status.whole && status.history > 0 && stats("Count", standing(status, seconds));

export const giveUp = status => stats("GiveUp", standing(status));
export const statsOf = variant => stats("Totals", variant);

export const shareWon = ({ played, won }) => played === 0 ? "–" : Math.round(100 * won / played) + "%";
export const dollars = amount => (amount < 0 ? "−$" : "$") + Math.abs(amount);
