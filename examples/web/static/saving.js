// Tells the player how things stand with storage: what is not being saved or counted, and what a file has brought.

import { loadFromText } from "./backup.js";
import { isDayWon } from "./days.js";
import { ask } from "./dialogs.js";
import { Refusal } from "./engine.js";
import { plural, sentence, warn } from "./page.js";
import { resetStats, statsOf } from "./stats.js";
import { forget } from "./storage.js";

export function showSaving(session) {
  const { problem, status: { variant, rules } } = session;
  switch (problem?.kind) {
    case "unreadable":
      return warn(`The saved game of this deal cannot be opened: ${problem.why}. That save is kept, so this game is not being saved.`,
        ["Replace it", () => ask("Replace that save? It cannot be brought back.", "Replace", () => session.replaceUnreadable())]);
    case "full":
      return warn("The browser's storage is full, so this game is not being saved.", ["Forget other games", () => {
        const others = session.save.others().filter(stored => !isDayWon(stored)); // which the calendar is read from
        ask(`Forget ${plural(others.length, "other saved game")}? They cannot be brought back.`, "Forget", () => {
          others.forEach(forget);
          session.store();
        });
      }]);
    case "blocked":
      return warn("The browser's storage is blocked, so this game is not being saved.");
  }
  if (statsOf(variant)) return warn("");
  warn(`Your statistics for ${rules} are damaged. They are kept, so this game is not being counted.`,
    ["Reset them", () => ask(`Reset your statistics for ${rules}? They cannot be brought back.`, "Reset", () => {
      resetStats(variant);
      showSaving(session);
    })]);
}

// loadFile resolves to a sentence on how it went.
export async function loadFile(file) {
  try {
    const { added, damaged } = loadFromText(await file.text());
    return `Loaded ${plural(added, "new game")}, and kept all that was here.` + (damaged > 0 ? ` Left out as damaged: ${damaged}.` : "");
  } catch (error) {
    if (error instanceof Refusal) return sentence(error.message);
    if (error instanceof DOMException) return sentence(`the file could not be loaded whole: ${error.message}`);
    throw error;
  }
}
