// The text and buttons around the board. Everything is set as text, never as
// markup, since links and pastes come from anyone.

export const $ = id => document.getElementById(id);

export const sentence = text => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

export const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// setText keeps each minus sign on the line of its sum, or a debt would read as a gain.
export function setText(target, text) {
  target.replaceChildren(...text.split(/(−\$?\d+)/).map((part, i) => i % 2 ? element("span", { className: "sum" }, part) : part));
}

export function closeDialogs() {
  for (const open of document.querySelectorAll("dialog[open]")) open.close();
}

export function showDialog(id) {
  closeDialogs();
  $(id).showModal();
  $(id).querySelector(".body")?.scrollTo(0, 0);
}

// hide hides something, or shows it. If it has the focus, that goes to Hint, or the keyboard would lose its place.
function hide(what, hidden) {
  if (hidden && what.contains(document.activeElement)) $("hint").focus();
  what.hidden = hidden;
}

// A bar shows some text, and a button for each [label, action].
const bar = id => (text, ...buttons) => {
  const [paragraph, row] = $(id).children;
  if (paragraph.textContent === text && row.textContent === buttons.map(([label]) => label).join("")) return;
  hide($(id), true);
  paragraph.textContent = text;
  row.replaceChildren(...buttons.map(([label, onclick]) => element("button", { onclick }, label)));
  $(id).hidden = !text;
};

export const warn = bar("problem"); // until it is put right
export const announce = bar("notice"); // until the page is reloaded

// say shows some text until the next move. It may offer a way back and a way on, each as
// [label, action]. They have a place each, so that one never appears where the other was.
export function say(text, ways = {}) {
  const paragraph = $("message").firstElementChild;
  if (paragraph.textContent !== text) setText(paragraph, text);
  for (const way of ["back", "on"]) {
    const [label = "", action = null] = ways[way] ?? [];
    hide($("way-" + way), !label);
    Object.assign($("way-" + way), { textContent: label, onclick: action });
  }
}

export function showTitle(rules, ...more) {
  const [first, second] = $("title").children;
  [first.textContent, second.textContent] = [rules, more.filter(Boolean).join(" · ")];
  document.title = [rules, ...more].filter(Boolean).join(" · ");
}

export function showStatus({ status, tries }) {
  $("score").textContent = status.score;
  $("moves").textContent = status.moves;
  $("said").textContent = status.said;
  // Not disabled, which would take the keyboard's focus away.
  $("undo").ariaDisabled = $("restart").ariaDisabled = !status.canUndo;
  $("redo").ariaDisabled = !status.canRedo;
  $("hint").ariaDisabled = status.won;
  hide($("look-back"), status.moves === 0);
  hide($("earlier"), tries.length === 0);
}
