// Finds a new deal: the form that asks for one, and the search, which may be long.

import * as engine from "./engine.js";
import { $, element, sentence, showDialog } from "./page.js";
import { setSetting, setting } from "./storage.js";

const QUICK = 400; // milliseconds in which a search needs no dialog
const TYPED = ["seed", "paste"]; // the sources that would give the same deal again

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

let search = new AbortController();

// findDeal resolves to a link, or to null if the player has cancelled or is told why there is none.
export async function findDeal(question, tell) {
  search.abort();
  const mine = search = new AbortController(), started = performance.now(), dialog = $("search-dialog");
  const showProgress = () => {
    const seconds = $("search-progress").value = (performance.now() - started) / 1000;
    $("search-time").textContent = `${Math.floor(seconds)} seconds so far, and a minute at the most.`;
    if (!dialog.open && !mine.signal.aborted) dialog.showModal();
  };
  const timer = setInterval(showProgress, QUICK);
  dialog.oncancel = $("search-cancel").onclick = () => mine.abort();
  mine.signal.onabort = () => {
    clearInterval(timer);
    dialog.close();
  };
  try {
    return (await engine.search({ topic: "deal", ...question }, mine.signal))?.link ?? null;
  } catch (error) {
    if (!(error instanceof engine.Refusal || error instanceof engine.SearchFailure)) throw error;
    tell(sentence(error instanceof engine.Refusal ? error.message : `the search failed: ${error.message}`));
    return null;
  } finally {
    mine.abort();
  }
}

// setUpDealer fills in the form, and has a new deal's link given to onDeal.
export function setUpDealer(onDeal) {
  const form = $("new-form"), tell = text => $("new-status").textContent = text;
  $("presets").append(...engine.presets().map(({ variant, name, about }, i) => element("label", {},
    element("input", { type: "radio", name: "variant", value: variant, checked: i === 0 }),
    element("b", {}, name), element("small", {}, about))));

  form.onchange = () => {
    search.abort();
    for (const name of TYPED) $(name + "-field").hidden = !(form[name].required = form.source.value === name);
    tell("");
  };
  $("new-cancel").onclick = $("new-dialog").oncancel = () => {
    search.abort();
    $("new-dialog").close();
  };
  form.onsubmit = async event => {
    event.preventDefault();
    const source = form.source.value, typed = TYPED.includes(source);
    if (!typed) setSetting("source", source);
    tell("");
    const link = await findDeal({ variant: form.variant.value, source, text: typed ? form[source].value : randomSeed() }, tell);
    if (!link || !$("new-dialog").open) return;
    $("new-dialog").close();
    onDeal(link);
  };
}

export function showNewGame({ variant }) {
  const form = $("new-form");
  form.variant.value = variant; // one that is no preset leaves the choice as it was
  form.source.value = setting("source");
  form.source.value ||= "easy";
  form.onchange();
  showDialog("new-dialog");
}
