// The text and buttons around the board. Everything is set as text, never as
// markup, since seeds and pastes come from anyone.

export const $ = id => document.getElementById(id);

export const sentence = text => text[0].toUpperCase() + text.slice(1).replace(/\.?$/, ".");

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

// A bar shows some text, and a button for each [label, action].
const bar = id => (text, ...buttons) => {
  const [paragraph, row] = $(id).children, hadFocus = row.contains(document.activeElement);
  if (paragraph.textContent !== text) paragraph.textContent = text;
  paragraph.scrollTop = 0;
  row.replaceChildren(...buttons.map(([label, onclick]) => element("button", { onclick }, label)));
  if (hadFocus) row.firstChild?.focus();
  if (id !== "message") $(id).hidden = !text;
};

export const say = bar("message"); // until the next move
export const warn = bar("problem"); // until it is put right
export const announce = bar("notice"); // until the page is reloaded

export function showTitle(rules, level = "") {
  const [first, second] = $("title").children;
  [first.textContent, second.textContent] = [rules, level];
  document.title = [rules, level].filter(Boolean).join(" · ");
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

// showSaving says why a session's game is not being saved, if it is not.
export function showSaving(session) {
  const confirm = (question, label, action) => () => warn(question, [label, action], ["Keep", () => showSaving(session)]);
  const forget = () => {
    session.save.forgetOthers();
    session.store();
  };
  switch (session.problem?.kind) {
    case "unreadable":
      return warn(`The saved game of this deal cannot be opened: ${session.problem.why}. That save is kept, so this game is not being saved.`,
        ["Replace it", confirm("Replace that save? It cannot be brought back.", "Replace", () => session.replaceUnreadable())]);
    case "full":
      return warn("The browser's storage is full, so this game is not being saved.",
        ["Forget other games", confirm(`Forget all ${session.save.others().length} other saved games? They cannot be brought back.`, "Forget", forget)]);
    case "blocked":
      return warn("The browser's storage is blocked, so this game is not being saved.");
    default:
      warn("");
  }
}
