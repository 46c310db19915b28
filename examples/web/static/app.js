// Joins the parts: input goes to the session, and what it reports to the board and the page.

import { Board } from "./board.js";
import { timeText } from "./clock.js";
import { randomSeed, setUpDialogs, showMore, showNewGame, showWin } from "./dialogs.js";
import * as engine from "./engine.js";
import { listenToKeys } from "./keys.js";
import { $, announce, say, sentence, showSaving, showStatus, showTitle } from "./page.js";
import { listenToPointer } from "./pointer.js";
import { Session } from "./session.js";
import { latest, setSetting, setting } from "./storage.js";
import { Tutor } from "./tutor.js";

const session = new Session();
const board = new Board($("board"));
const newGame = () => showNewGame(session.status);
const tutor = new Tutor(session, board, { act, newGame, showScore: () => showWin(session) });

// act carries out something that the player does, and reports whether it could.
function act(request) {
  if (request.verb !== "seek") tutor.closeReview();
  if (request.verb === "tap" && request.card === tutor.hint?.card) request = { verb: "play", move: tutor.hint.move };
  try {
    session.act(request);
    return true;
  } catch (error) {
    if (!(error instanceof engine.Refusal)) throw error;
    board.shake(request.card);
    tutor.refuse(sentence(error.message));
    return false;
  }
}

function showPosition({ detail: status }) {
  const { positionSignal } = session, wasReviewing = tutor.reviewing;
  showStatus(status);
  tutor.forget();
  $("win-dialog").close();
  // The table held an earlier position, so the moves cannot be flown from there.
  board.play(wasReviewing ? session.framesAt(status.moves) : status.frames, async () => {
    if (positionSignal.aborted) return;
    tutor.comment();
    if (status.won && status.said) await board.celebrate();
    if (status.won && !positionSignal.aborted && !tutor.reviewing && !document.querySelector("dialog[open]")) showWin(session);
  });
}

async function showDeal() {
  const { status: { rules, save }, link, dealSignal } = session;
  showTitle(rules);
  if (new URLSearchParams(link).has("unrated")) return showTitle(rules, "Luck of the draw");
  try {
    const answer = await engine.search({ topic: "level", save }, dealSignal);
    if (answer) showTitle(rules, answer.text);
  } catch (error) {
    if (!(error instanceof engine.SearchFailure)) throw error; // the title can go without
  }
}

function restart() {
  const { moves } = session.status;
  if (!act({ verb: "restart" })) return;
  board.hurry();
  say("Back at the deal. Hints remember what you have seen.", ["Take it back", () => act({ verb: "seek", moves })]);
}

function open(link, navigate) {
  session.open(link);
  history[navigate](null, "", "#" + link);
}

// openAddress opens the deal in the address, or else the game played last, or else an easy one.
async function openAddress() {
  let complaint;
  const opens = (link, what) => {
    try {
      if (link) open(link, "replaceState");
      return Boolean(link);
    } catch (error) {
      if (!(error instanceof engine.Refusal)) throw error;
      complaint ??= `${what} cannot be opened: ${error.message}. Here is another deal.`;
    }
  };
  if (opens(location.hash.slice(1), "That link")) return;
  if (session.status) {
    history.replaceState(null, "", "#" + session.link);
  } else if (!opens(latest(), "The last game")) {
    const question = { topic: "deal", variant: "draw1", source: "easy", text: randomSeed() };
    const answer = await engine.search(question, session.dealSignal).catch(() => null); // any deal will do
    open(answer?.link ?? "seed=" + randomSeed(), "replaceState");
    say("Tap a card to play it, or drag it. Hint shows a good move.");
  }
  if (complaint) tutor.refuse(complaint);
}

function wire() {
  const unlessOff = (id, action) => $(id).onclick = () => $(id).ariaDisabled !== "true" && action();
  unlessOff("undo", () => act({ verb: "undo" }));
  unlessOff("redo", () => act({ verb: "redo" }));
  unlessOff("restart", restart);
  unlessOff("hint", () => {
    board.hurry();
    tutor.giveHint();
  });
  $("new").onclick = $("again").onclick = newGame;
  $("more").onclick = showMore;
  $("review").onclick = () => {
    $("win-dialog").close();
    tutor.review();
  };
  $("autoplay").onchange = () => setSetting("autoplay", session.autoPlay = $("autoplay").checked);
  setUpDialogs(link => {
    open(link, "pushState");
    session.store(); // to deal a game is to play it, as opening a link is not
  });
  listenToPointer(board, act);
  listenToKeys(board, act, { u: $("undo").onclick, r: $("redo").onclick, h: $("hint").onclick, n: newGame, p: () => tutor.playHint() });

  addEventListener("hashchange", openAddress);
  addEventListener("storage", () => document.hidden || session.catchUp());
  addEventListener("pagehide", () => session.storeClock());
  document.addEventListener("visibilitychange", () => document.hidden ? session.storeClock() : session.catchUp());
  setInterval(() => $("time").textContent = timeText(session.clock.seconds), 250);
  document.querySelector("nav").inert = false;
  announce(""); // in case loading was slow
}

// Without a service worker, which needs https or localhost, the game just stays online.
function keepForOffline({ serviceWorker }) {
  if (serviceWorker?.controller) {
    serviceWorker.oncontrollerchange = () => announce("A new version is ready.", ["Reload", () => location.reload()], ["Later", () => announce("")]);
  }
  serviceWorker?.register("offline.js").catch(() => {});
}

session.addEventListener("open", showDeal);
session.addEventListener("change", showPosition);
session.addEventListener("save", () => showSaving(session));
session.autoPlay = $("autoplay").checked = setting("autoplay") !== false;
keepForOffline(navigator);
// index.html reports whatever is thrown from here on.
await engine.start();
await openAddress();
wire();
