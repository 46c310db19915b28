// The dialogs: a new game, a win, and the rest.

import { timeText } from "./clock.js";
import * as engine from "./engine.js";
import { $, element, sentence } from "./page.js";
import { statsOf } from "./stats.js";

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

function show(id) {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
  $(id).showModal();
  $(id).querySelector(".body").scrollTop = 0;
}

const row = (...cells) => element("tr", {}, ...cells.map(text => element("td", {}, text)));
const bestText = stats => stats.best === null ? "–" : timeText(stats.best);

// setUpDialogs fills in the dialogs, and has a new deal's link given to onDeal.
export function setUpDialogs(onDeal) {
  const form = $("new-form");
  $("presets").append(...engine.presets().map(({ variant, name, about }, i) => element("label", {},
    element("input", { type: "radio", name: "variant", value: variant, checked: i === 0 }),
    element("b", {}, name), element("small", {}, about))));

  let search = new AbortController();
  form.onchange = () => {
    search.abort();
    $("seed-field").hidden = !(form.seed.required = form.source.value === "seed");
    $("paste-field").hidden = !(form.paste.required = form.source.value === "paste");
    $("new-status").textContent = "";
  };
  $("new-dialog").addEventListener("close", () => $("new-dialog").open || search.abort());
  form.onsubmit = async event => {
    event.preventDefault();
    search.abort();
    search = new AbortController();
    $("new-status").textContent = "Dealing…";
    try {
      const answer = await engine.search(wantedDeal(form), search.signal);
      if (!answer || !$("new-dialog").open) return;
      $("new-dialog").close();
      onDeal(answer.link);
    } catch (error) {
      if (!(error instanceof engine.Refusal || error instanceof engine.SearchFailure)) throw error;
      $("new-status").textContent = sentence(error instanceof engine.Refusal ? error.message : `the search failed: ${error.message}`);
    }
  };
  $("link").onfocus = () => $("link").select();
  for (const button of document.querySelectorAll(".close")) button.onclick = () => button.closest("dialog").close();
}

// wantedDeal returns the question that the new-game form stands for.
function wantedDeal({ variant, source, seed, paste }) {
  const now = new Date(), today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const special = { daily: { source: "winnable", text: today }, seed: { text: seed.value }, paste: { text: paste.value } };
  return { topic: "deal", variant: variant.value, source: source.value, text: randomSeed(), ...special[source.value] };
}

export function showNewGame({ variant }) {
  $("new-form").variant.value = variant; // one that is no preset leaves the choice as it was
  $("new-form").onchange();
  show("new-dialog");
}

export function showMore() {
  $("link").value = location.href;
  $("stats").replaceChildren(...engine.presets().map(({ variant, name }) => {
    const stats = statsOf(variant);
    return row(name, stats.played, stats.won, stats.streak, bestText(stats));
  }));
  show("more-dialog");
}

export async function showWin({ status, clock, positionSignal }) {
  const stats = statsOf(status.variant);
  $("parts").replaceChildren(...status.parts.map(({ name, points }) => row(name, points)));
  $("length").textContent = `It took ${timeText(clock.seconds)} and ${status.moves} moves, automatic ones included.`;
  $("record").textContent = `${status.rules}: won ${stats.won} of ${stats.played}, streak ${stats.streak}, best time ${bestText(stats)}.`;
  $("par").textContent = "Working out par…";
  show("win-dialog");
  try {
    const answer = await engine.search({ topic: "par", save: status.save }, positionSignal);
    if (answer) $("par").textContent = answer.text;
  } catch (error) {
    if (!(error instanceof engine.SearchFailure)) throw error;
    $("par").textContent = "Par could not be worked out.";
  }
}
