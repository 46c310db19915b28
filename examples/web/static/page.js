// The text, buttons and dialogs around the board. Everything is set as text,
// never as markup, since seeds and pastes come from anyone.

export const $ = id => document.getElementById(id);

export const sentence = text => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

// A bar shows some text, and perhaps a button.
const bar = id => (text, label, action) => {
  const [paragraph, button] = $(id).children;
  if (paragraph.textContent !== text) paragraph.textContent = text;
  Object.assign(button, { textContent: label ?? "", hidden: !label, onclick: action });
  if (id === "problem") $(id).hidden = !text;
};

export const say = bar("message"); // until the next move
export const warn = bar("problem"); // until it is put right

export function showTitle(variant, link) {
  const rules = [...$("new-form").variant.options].find(option => option.value === variant);
  const fields = new URLSearchParams(link);
  const deal = fields.get("seed") ?? fields.get("deal");
  $("title").textContent = document.title = `${rules?.text ?? variant} · ${deal.length <= 40 ? deal : "own deal"}`;
  $("link").value = location.href;
  if (rules) rules.selected = true;
}

export function showStatus(status) {
  $("score").textContent = status.score;
  $("moves").textContent = status.moves;
  $("said").textContent = status.said;
  // Not disabled, which would take the keyboard's focus away.
  $("undo").ariaDisabled = $("restart").ariaDisabled = !status.canUndo;
  $("redo").ariaDisabled = !status.canRedo;
  $("hint").ariaDisabled = status.won;
}

export function showWin(status, time) {
  $("parts").replaceChildren();
  for (const { name, points } of status.parts) {
    const row = $("parts").insertRow();
    row.insertCell().textContent = name;
    row.insertCell().textContent = points;
  }
  $("length").textContent = `It took ${time} and ${status.moves} moves, ${status.ownMoves} of them your own.`;
  $("par").textContent = "Working out par…";
  $("win-dialog").showModal();
}

export const randomSeed = () => crypto.getRandomValues(new Uint32Array(1))[0].toString(36);

// wantedDeal returns the question that the new-game form stands for.
export function wantedDeal() {
  const { variant, source, seed, paste } = $("new-form");
  const now = new Date(), today = new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
  const special = {
    random: { source: "seed" },
    daily: { source: "winnable", text: today },
    seed: { text: seed.value },
    paste: { text: paste.value },
  };
  return { topic: "deal", variant: variant.value, source: source.value, text: randomSeed(), ...special[source.value] };
}

$("new-form").onchange = () => {
  const { source, seed, paste } = $("new-form");
  $("seed-field").hidden = !(seed.required = source.value === "seed");
  $("paste-field").hidden = !(paste.required = source.value === "paste");
  $("new-status").textContent = "";
};
$("new").onclick = $("again").onclick = () => {
  $("win-dialog").close();
  $("new-form").onchange();
  $("new-dialog").showModal();
};
$("more").onclick = () => $("more-dialog").showModal();
$("link").onfocus = () => $("link").select();
for (const button of document.querySelectorAll(".close")) button.onclick = () => button.closest("dialog").close();
