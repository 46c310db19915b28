// The dialogs that tell of games: a win, the statistics, the unfinished games, and sharing.

import { plainAddress } from "./address.js";
import { timeText } from "./clock.js";
import { dayOf, dayText, streakText } from "./days.js";
import * as engine from "./engine.js";
import { $, element, plural, setText, showDialog } from "./page.js";
import { dollars, shareWon, statsOf } from "./stats.js";
import { games, glance, startOf } from "./storage.js";

const row = (...cells) => element("tr", {}, ...cells.map(text => element("td", {}, text)));
const bestText = stats => stats.best === null ? "–" : timeText(stats.best);

// ask has a question answered before something is done that cannot be undone.
export function ask(question, label, action) {
  $("ask-title").textContent = question;
  $("ask-yes").textContent = label;
  $("ask-yes").onclick = () => {
    $("ask-dialog").close();
    action();
  };
  $("ask-dialog").showModal();
}

export async function showWin({ status, link, clock, positionSignal }) {
  $("parts").replaceChildren(...status.parts.map(({ name, points }) => row(name, points)));
  $("length").textContent = `It took ${timeText(clock.seconds)} and ${plural(status.moves, "move")}, automatic ones included.`;
  const day = dayOf(link);
  setText($("record"), recordText(status) + (day ? ` The deal of ${dayText(day)} is won. ${streakText()}` : ""));
  $("par").textContent = "Working out par…";
  showDialog("win-dialog");
  try {
    const answer = await engine.search({ topic: "par", save: status.save }, positionSignal);
    if (answer) $("par").textContent = answer.text;
  } catch (error) {
    if (!(error instanceof engine.SearchFailure)) throw error;
    $("par").textContent = `Par could not be worked out: ${error.message}.`;
  }
}

function recordText({ variant, rules, whole, money }) {
  const stats = statsOf(variant);
  if (!whole) return "A game that was pasted in halfway does not count in your statistics.";
  return `${rules}: won ${stats.won} of ${stats.played} (${shareWon(stats)}), ${stats.streak} in a row, best time ${bestText(stats)}.` +
    (money === null ? "" : ` Your bank is ${dollars(stats.bank)}.`);
}

export function showStats(afterReset) {
  const presets = engine.presets().map(preset => ({ ...preset, stats: statsOf(preset.variant) }));
  $("stats").replaceChildren(...presets.map(({ name, stats }) => row(name, stats.played, stats.won, shareWon(stats), stats.streak, bestText(stats))));
  setText($("bank"), presets.filter(({ money }) => money).map(({ name, stats }) => `Your ${name} bank: ${dollars(stats.bank)}`).join(" "));
  $("reset").onclick = () => ask("Reset all statistics, and the bank? They cannot be brought back.", "Reset", () => {
    engine.stats("Reset");
    afterReset();
    showStats(afterReset);
  });
  showDialog("stats-dialog");
}

// showGames lists the games that were begun and never won. A tap on one gives its link to resume.
export function showGames(resume) {
  // A deal may have several games, from a file, and the moves of its win may have been forgotten.
  const all = games(), hasWon = stored => stored.won || glance(stored)?.endsWon, won = new Set(all.filter(hasWon).map(startOf));
  const isOfAWonDeal = stored => hasWon(stored) || glance(stored) && (won.has(startOf(stored)) || engine.stats("IsWon", glance(stored).start));
  const unfinished = all.filter(stored => glance(stored)?.history !== 0 && !isOfAWonDeal(stored));
  $("games").replaceChildren(...unfinished.map(stored => {
    const { rules = "A game that cannot be opened", moves, home } = glance(stored) ?? {}, day = dayOf(stored.link);
    const when = new Date(stored.when).toLocaleString("en-GB", { day: "numeric", month: "short", hour: "numeric", minute: "numeric" });
    return element("button", { onclick: () => resume(stored.link) },
      element("b", {}, day ? `${rules}, the deal of ${dayText(day)}` : rules),
      element("small", {}, glance(stored) ? `${when} · ${plural(moves, "move")} · ${plural(home, "card")} on the foundations` : "It is kept as it is."));
  }));
  $("no-games").hidden = unfinished.length > 0;
  showDialog("games-dialog");
}

// showShare offers a link to the deal, and the result if it is won.
export function showShare({ status, link, clock }) {
  const day = dayOf(link), deal = day ? `the Klondike deal of ${dayText(day, { year: "numeric" })}` : "this Klondike deal";
  const words = status.endsWon ? `I won ${deal} (${status.rules}) in ${timeText(clock.seconds)} and ${plural(status.history, "move")}.` : `Try ${deal} (${status.rules}).`;
  const text = $("link").value = `${words}\n${plainAddress()}#${link.replace(/&copy=\d+$/, "")}`, tell = said => $("share-status").textContent = said;
  const byHand = () => {
    $("link").select();
    tell("Copy the selected text.");
  };
  $("copy").onclick = () => navigator.clipboard?.writeText(text).then(() => tell("Copied."), byHand) ?? byHand();
  $("send").hidden = !navigator.share;
  $("send").onclick = () => navigator.share({ text }).catch(error => error.name === "AbortError" || byHand());
  tell("");
  showDialog("share-dialog");
}
