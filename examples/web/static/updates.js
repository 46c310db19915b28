// The page's side of offline.js. Without a service worker, which needs https or
// localhost, the game just stays online.

import { announce } from "./page.js";

const versionIn = text => text.match(/game-[0-9a-f]{16}(?=\/app\.js|\/updates\.js)/)?.[0];

// To ask the worker for the page also has it fill its cache again, if that was emptied.
async function checkVersion() {
  const stored = versionIn(await fetch("./").then(response => response.text(), () => "")); // it fails offline, with no cache
  if (stored && stored !== versionIn(import.meta.url)) {
    announce("A new version is ready.", ["Reload", () => location.reload()], ["Later", () => announce("")]);
  }
}

export function keepForOffline({ serviceWorker }) {
  if (!serviceWorker) return;
  serviceWorker.oncontrollerchange = checkVersion;
  document.addEventListener("visibilitychange", () => serviceWorker.controller && checkVersion());
  serviceWorker.register("offline.js").catch(() => {}); // it is tried again on the next visit
}
