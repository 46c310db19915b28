// Joins the parts: input goes to Go, and its replies to the board, the page and storage.

import { Board } from "./board.js";
import { Clock } from "./clock.js";
import * as engine from "./engine.js";
import { listen } from "./input.js";
import { $, randomSeed, say, sentence, showStatus, showTitle, showWin, wantedDeal, warn } from "./page.js";
import { latest, Save, setSetting, setting } from "./storage.js";

const board = new Board($("board"));
const clock = new Clock();
let status; // Go's last reply
let save;
let unreadable; // why the stored game of this deal could not be opened
let hint; // the one on show

// act carries out something that the player does.
function act(request) {
  try {
    show(engine.play({ ...request, autoPlay: $("autoplay").checked, seconds: Math.floor(clock.seconds) }));
    if (request.verb === "restart") clock.reset(0);
    store();
  } catch (error) {
    if (!status.stuck) say(sentence(error.message));
    else review(sentence(error.message));
    board.point(hint = null);
    board.shake(request.card);
  }
}

function show(reply) {
  board.hurry();
  engine.cancel();
  status = reply;
  clock.run(!reply.won && reply.moves > 0);
  board.point(hint = null);
  showStatus(reply);
  say("");
  $("win-dialog").close();
  board.play(reply.frames, () => {
    if (reply.won) celebrate();
    else if (reply.stuck) review();
    else if (reply.canFinish) say("The rest is easy.", "Finish", () => act({ verb: "finish" }));
  });
}

// ask puts a question to the worker. Its answer is null if the game has moved on.
const ask = question => engine.search(question).catch(error => ({ text: sentence(error.message) }));

async function giveHint() {
  board.hurry();
  if (hint) return act({ verb: "play", move: hint.move });
  if (status.won) return;
  if (status.stuck) return review();
  say("Thinking…");
  const answer = await ask({ topic: "hint", view: status.view });
  if (!answer) return;
  if (!answer.move) return say(answer.text);
  board.point(hint = answer);
  say(answer.text, "Play it", giveHint);
}

async function review(opening = "") {
  opening = `${opening} You are stuck.`.trim();
  say(`${opening} Looking for a way back…`);
  const answer = await ask({ topic: "review", save: status.save });
  if (!answer) return;
  const text = `${opening} ${answer.text}`;
  if (Number.isInteger(answer.seek)) say(text, "Go back", () => act({ verb: "seek", moves: answer.seek }));
  else say(text, "New game", $("new").onclick);
}

async function celebrate() {
  say("You won!", "See the score", celebrate);
  showWin(status, clock);
  const answer = await ask({ topic: "par", save: status.save });
  if (answer) $("par").textContent = answer.text;
}

function store() {
  const retry = remedy => () => {
    remedy();
    store();
  };
  switch (save.write(status.save, clock.seconds)) {
    case "taken":
      return warn(`${unreadable ?? "Another tab has played this deal."} That save is kept, so this game is not being saved.`,
        "Replace it", retry(() => save.adopt()));
    case "full":
      return warn("The browser's storage is full, so this game is not being saved.", "Forget other games", retry(() => save.forgetOthers()));
    case "blocked":
      return warn("The browser's storage is blocked, so this game is not being saved.");
    default:
      unreadable = null;
      warn("");
  }
}

// open shows the deal of a link, as far as it has been played. It throws if the link is bad.
function open(link, navigate) {
  if (status) store();
  let reply = engine.play({ verb: "open", link });
  save = new Save(link);
  unreadable = null;
  clock.reset(0);
  try {
    if (save.found?.damaged) throw new Error("it is damaged");
    if (save.found) {
      reply = engine.play({ verb: "open", link, save: save.found.game, seconds: Math.floor(save.found.seconds) });
      clock.reset(save.found.seconds);
      save.adopt();
    }
  } catch (error) {
    unreadable = `The saved game of this deal cannot be opened: ${error.message}.`;
  }
  history[navigate](null, "", "#" + link);
  showTitle(reply.variant, link);
  show(reply);
  store();
}

// openAddress opens the deal in the address, or else the last game, or else an easy one.
async function openAddress() {
  let complaint;
  const opens = (link, what) => {
    try {
      if (link) open(link, "replaceState");
      return Boolean(link);
    } catch (error) {
      complaint ??= `${what} cannot be opened: ${error.message}. Here is another deal.`;
    }
  };
  if (opens(location.hash.slice(1), "That link")) return;
  if (status) {
    history.replaceState(null, "", "#" + save.link);
  } else if (!opens(latest(), "The last game")) {
    const answer = await ask({ topic: "deal", variant: "draw1", source: "easy", text: randomSeed() });
    open(answer.link || "seed=" + randomSeed(), "replaceState");
    say("Tap a card to play it, or drag it. Hint shows a good move.");
  }
  if (complaint) {
    engine.cancel(); // or a review would talk over it
    say(complaint);
  }
}

async function deal(event) {
  event.preventDefault();
  $("new-status").textContent = "Dealing…";
  const answer = await ask(wantedDeal());
  if (!answer || !$("new-dialog").open) return;
  $("new-status").textContent = answer.text;
  if (!answer.link) return;
  $("new-dialog").close();
  open(answer.link, "pushState");
}

function shortcut(event) {
  if (document.querySelector("dialog[open]") || event.altKey) return;
  const plain = { u: "undo", r: "redo", h: "hint", n: "new", d: "draw" };
  const withControl = { z: event.shiftKey ? "redo" : "undo", y: "redo" };
  const name = (event.ctrlKey || event.metaKey ? withControl : plain)[event.key?.toLowerCase()];
  if (!name) return;
  event.preventDefault();
  if (name === "draw") act({ verb: "draw" });
  else $(name).click();
}

function wire() {
  listen($("board"), board, act);
  for (const verb of ["undo", "redo", "restart"]) $(verb).onclick = () => $(verb).ariaDisabled !== "true" && act({ verb });
  $("hint").onclick = giveHint;
  $("new-form").onsubmit = deal;
  $("autoplay").checked = setting("autoplay") !== "false";
  $("autoplay").onchange = () => setSetting("autoplay", $("autoplay").checked);
  addEventListener("keydown", shortcut);
  addEventListener("hashchange", openAddress);
  addEventListener("pagehide", store);
  document.addEventListener("visibilitychange", () => document.hidden && store());
  setInterval(() => $("time").textContent = clock, 250);
  document.querySelector("nav").inert = false;
}

try {
  await engine.start();
  await openAddress();
  wire();
  // Without a service worker, which needs https or localhost, the game just stays online.
  navigator.serviceWorker?.register("offline.js").catch(() => {});
} catch (error) {
  if (!status) say(`The game could not be loaded: ${error.message}`);
}
