// Joins the parts: input goes to the session, and what it reports to the board and the page.

import { linkInAddress, noteDeal, notedDeal } from "./address.js";
import { saveToFile } from "./backup.js";
import { Board } from "./board.js";
import { timeText } from "./clock.js";
import { dayOf, dayText, daysWon, showCalendar, today } from "./days.js";
import { findDeal, randomSeed, setUpDealer, showNewGame } from "./dealer.js";
import { showGames, showShare, showStats, showWin } from "./dialogs.js";
import * as engine from "./engine.js";
import { listenToKeys } from "./keys.js";
import { $, announce, closeDialogs, sentence, showDialog, showStatus, showTitle } from "./page.js";
import { listenToPointer } from "./pointer.js";
import { Review } from "./review.js";
import { askToPersist, checkStats, loadFile, showSaving } from "./saving.js";
import { Session } from "./session.js";
import { giveUp } from "./stats.js";
import { latest, setSetting, setting, storage } from "./storage.js";
import { guardButtons } from "./taps.js";
import { Tutor } from "./tutor.js";
import { keepForOffline } from "./updates.js";

const session = new Session();
const board = new Board($("board"));
const newGame = () => showNewGame(session.status);
const tutor = new Tutor(session, board, { act, actAndTell, newGame, showScore: () => showWin(session) });
const review = new Review(session, board, {
  noteLosses(losses) {
    tutor.noteLosses(losses);
    return tutor.wayBack;
  },
  onClose: () => tutor.repeat(),
  playOn: (moves, text, hint) => actAndTell({ verb: "seek", moves }, text, { hint }),
});

// act carries out something that the player does, and reports whether it could.
function act(request) {
  review.close();
  if (request.verb === "tap" && request.card === tutor.hint?.card) return tutor.playHint();
  try {
    session.act({ ...request, plan: tutor.plan });
  } catch (error) {
    if (!(error instanceof engine.Refusal)) throw error;
    board.shake(request.card);
    tutor.refuse(sentence(error.message));
    return false;
  }
  noteDeal(session.link);
  return true;
}

function actAndTell(request, text, ways) {
  closeDialogs();
  if (!act(request)) return;
  board.hurry();
  if (!session.status.won && !session.status.finish) tutor.tell(text, ways);
}

function restart() {
  const { moves } = session.status;
  actAndTell({ verb: "restart" }, "You are back at the start of this deal.", { back: ["Take it back", () => act({ verb: "seek", moves })] });
}

function showPosition({ detail: status }) {
  const { positionSignal } = session, frames = review.isOpen ? session.framesAt(status.moves) : status.frames;
  review.close(); // another tab has played, or another deal is open
  showStatus(session);
  tutor.forget();
  $("win-dialog").close();
  board.play(frames, async () => {
    if (positionSignal.aborted) return;
    tutor.comment();
    if (status.won && status.said) await board.celebrate();
    if (status.won && !positionSignal.aborted && !review.isOpen && !document.querySelector("dialog[open]")) showWin(session);
  });
}

async function showDeal() {
  const { status: { rules, save }, link, dealSignal } = session, date = dayOf(link), day = date && dayText(date, { month: "short" });
  tutor.forgetLosses();
  checkStats(session);
  showTitle(rules, day);
  if (new URLSearchParams(link).has("unrated")) return showTitle(rules, "Luck of the draw");
  try {
    const answer = await engine.search({ topic: "level", save }, dealSignal);
    if (!answer) return;
    showTitle(rules, !answer.losses && day, answer.text); // a day's deal can be won
    tutor.noteLosses(answer.losses);
    if (answer.losses && tutor.hint) tutor.repeat();
  } catch (error) {
    if (!(error instanceof engine.SearchFailure)) throw error;
    showTitle(rules, day, "The rating failed");
  }
}

// play puts a deal that the player has chosen on the table, and reports whether it could.
function play(link) {
  closeDialogs();
  try {
    session.open(link);
  } catch (error) {
    if (!(error instanceof engine.Refusal)) throw error;
    tutor.refuse(`That game cannot be opened: ${error.message}.`);
    return false;
  }
  noteDeal(link, "pushState");
  session.store(); // to choose a game is to play it, as opening a link is not
  return true;
}

// playDay opens a day's deal by the rules on the table.
async function playDay(day) {
  closeDialogs();
  const link = await findDeal({ variant: session.status.variant, source: "winnable", text: day }, text => tutor.refuse(text));
  if (!link || !play(link) || session.status.won) return;
  tutor.tell(`This is the deal of ${dayText(day)}. ${session.status.finish || (session.status.moves > 0 ? "You have begun it." : "It can be won.")}`, { back: ["Calendar", () => showCalendar(playDay)] });
}

// openAddress opens the link in the address, or else this tab's deal, or the game played last, or an easy one.
async function openAddress() {
  const before = session.status?.start;
  let complaint;
  const opens = (link, what) => {
    try {
      if (link) session.open(link);
      return Boolean(link);
    } catch (error) {
      if (!(error instanceof engine.Refusal)) throw error;
      complaint ??= `${what} cannot be opened: ${error.message}.`;
    }
  };
  const { link, literal } = linkInAddress();
  if (opens(link, "That link")) {
    if (literal) tutor.tell("That link ended in punctuation, which was left off.", { back: ["Put it back", () => play(literal)] });
    return;
  }
  if (!opens(notedDeal(), "That game") && !session.status && !opens(latest()?.link, "The last game")) {
    session.open(await findDeal({ variant: "draw1", source: "easy", text: randomSeed() }, text => complaint ??= text) ?? "seed=" + randomSeed());
    tutor.tell("Tap a card to play it, or drag it. Hint shows a good move.");
  }
  noteDeal(session.link);
  if (complaint) tutor.refuse(`${complaint} ${session.status.start === before ? "Your game is still on the table." : "Here is another deal."}`);
}

const isPaused = () => [session.link, session.save.link].includes(setting("paused"));

// followAddress is openAddress for Back and Forward too. No dialog outlasts its deal, and a paused deal comes back paused.
async function followAddress() {
  closeDialogs();
  await openAddress();
  if (isPaused()) buttons.pause();
}

async function openFile(file) {
  const { report, last } = await loadFile(file);
  $("file-status").textContent = report;
  $("file").value = "";
  applySettings();
  session.catchUp();
  // A first move in the untouched deal would give up the file's game in play, and so end its streak.
  if (last && session.status.history === 0) {
    session.open(last);
    noteDeal(last, "pushState");
  }
  checkStats(session);
}

// Each setting is a tick box, whose id is its name in storage.
function applySettings() {
  const settings = {
    autoplay: on => session.autoPlay = on,
    colours: on => document.body.classList.toggle("four-colours", on),
    left: on => {
      board.leftHanded = document.body.classList.toggle("left-handed", on);
      board.place();
    },
  };
  for (const [name, apply] of Object.entries(settings)) {
    apply($(name).checked = Boolean(setting(name) ?? $(name).defaultChecked));
    $(name).onchange = () => {
      setSetting(name, $(name).checked);
      apply($(name).checked);
    };
  }
}

const buttons = {
  "new": newGame,
  "again": newGame,
  "today": () => daysWon().has(today()) || dayOf(session.link) === today() ? showCalendar(playDay) : playDay(today()),
  "undo": () => act({ verb: "undo" }),
  "redo": () => act({ verb: "redo" }),
  "restart": restart,
  "earlier": () => actAndTell({ verb: "earlier" }, "This is your earlier try. The one that you were playing is kept too."),
  "hint": () => {
    review.close();
    board.hurry();
    tutor.giveHint();
  },
  "look-back": () => review.open(),
  "review": () => {
    closeDialogs();
    review.open();
  },
  "pause": () => {
    session.clock.pause(true);
    // The paused game must be the one that opens next. Looking back through a win is not stored.
    if (session.status.won || !session.status.endsWon) session.store();
    setSetting("paused", session.save.link);
    showDialog("pause-dialog");
  },
  "more": () => {
    $("file-status").textContent = "";
    showDialog("more-dialog");
    askToPersist(why => $("file-status").textContent ||= why);
  },
  "show-days": () => showCalendar(playDay),
  "show-games": () => showGames(play),
  "show-stats": () => showStats(() => checkStats(session)),
  "share": () => showShare(session),
  "share-win": () => showShare(session),
  "save-file": () => {
    session.storeClock();
    saveToFile(session.problem?.kind === "unreadable" && session.stored);
  },
  "load-file": () => $("file").click(),
};

function wire() {
  const press = id => () => $(id).ariaDisabled !== "true" && buttons[id]();
  for (const id of Object.keys(buttons)) $(id).onclick = press(id);
  for (const button of document.querySelectorAll(".close")) button.onclick = () => button.closest("dialog").close();
  $("pause-dialog").onclose = () => {
    session.clock.pause($("pause-dialog").open);
    if (!$("pause-dialog").open && isPaused()) storage.remove("paused");
  };
  $("file").onchange = () => openFile($("file").files[0]);
  setUpDealer(link => {
    const left = session.status;
    if (play(link) && session.status.start !== left.start) giveUp(left);
  });
  listenToPointer(board, act, why => tutor.refuse(why));
  listenToKeys(board, act, {
    u: press("undo"), r: press("redo"), h: press("hint"), n: newGame, v: press("look-back"),
    p: () => review.isOpen || tutor.playHint(), escape: () => review.isOpen && review.leave(),
  });

  addEventListener("popstate", followAddress);
  addEventListener("storage", () => document.hidden || session.catchUp());
  addEventListener("pagehide", () => session.storeClock());
  document.addEventListener("visibilitychange", () => document.hidden ? session.storeClock() : session.catchUp());
  setInterval(() => $("time").textContent = timeText(session.clock.seconds), 250);
  document.querySelector("nav").inert = false;
  if ($("notice").classList.contains("slow")) announce("");
}

session.addEventListener("open", showDeal);
session.addEventListener("change", showPosition);
session.addEventListener("save", () => showSaving(session));
applySettings();
guardButtons(board.root);
keepForOffline(navigator);
// index.html reports whatever is thrown from here on.
await engine.start();
engine.stats("Upgrade");
await followAddress();
wire();
