// The page's address. It stays plain, so that a bookmark opens the game that was played
// last. Which deal a tab shows is kept in the state of its history, for reloads and Back.

import * as engine from "./engine.js";
import { attempt, read } from "./storage.js";

export const plainAddress = () => location.href.split("#")[0];

// noteDeal leaves the history alone unless there is news, since Safari throws after 100 changes in ten seconds.
export function noteDeal(link, navigate = "replaceState") {
  if (navigate === "pushState" || link !== notedDeal() || location.hash) attempt(() => history[navigate]({ link }, "", plainAddress()));
}

export const notedDeal = () => history.state?.link;

// linkInAddress returns the link that the page was opened by, if any, without the full stop or
// bracket that a chat program may have left on it. If that mark could be meant, literal has it.
export function linkInAddress() {
  const link = location.hash.slice(1);
  return !link || read(link) ? { link } : engine.readLink(link);
}
