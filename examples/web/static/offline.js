// The service worker. It serves one whole version of the site from its cache, and
// never waits for the network. A new version is taken up only when all of it has
// arrived. site.go fills in the version and the files.

const VERSION = "{{version}}";
const FILES = "{{files}}".split(" ").map(file => file.split(":"));
const PREFIX = `klondike ${registration.scope} `; // other copies may share the host
const CACHE = PREFIX + VERSION;

// fill stores the whole version, or fails. The page goes in last, so it stands for all the rest.
async function fill() {
  const page = await (await fetch("index.html", { cache: "reload" })).text();
  if (!page.includes(VERSION)) throw new Error("the page is of another version");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map(([path, integrity]) => new Request(path, { integrity, cache: "no-cache" })));
  // A fresh response, since a browser refuses to navigate to one that was redirected.
  await cache.put("./", new Response(page, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
}

// Any app on this origin can empty its caches. If this fails, the next request for the page tries again.
async function refill() {
  const stored = await (await caches.open(CACHE)).keys();
  if (stored.length <= FILES.length) await fill().catch(() => {});
}

// If it fails, so does the install, and the version in use stays.
addEventListener("install", event => event.waitUntil(fill().then(() => skipWaiting())));

// The version before this one is kept, for a page that is loading it just now.
addEventListener("activate", event => event.waitUntil((async () => {
  const others = (await caches.keys()).filter(name => name.startsWith(PREFIX) && name !== CACHE);
  const whole = await Promise.all(others.map(cacheName => caches.match("./", { cacheName })));
  const previous = others.findLast((_, i) => whole[i]);
  await Promise.all(others.filter(name => name !== previous).map(name => caches.delete(name)));
  await clients.claim();
})()));

addEventListener("fetch", event => {
  const path = event.request.url.split(/[?#]/)[0].slice(registration.scope.length);
  const stored = async lookup => await lookup ?? fetch(event.request);
  if (!event.request.url.startsWith(registration.scope)) return;
  if (path === "" || path === "index.html") {
    event.respondWith(stored(caches.match("./", { cacheName: CACHE })));
    event.waitUntil(refill());
  } else if (FILES.some(([own]) => own === path)) {
    event.respondWith(stored(caches.match(event.request, { cacheName: CACHE, ignoreVary: true })));
  } else if (path.startsWith("game-")) {
    event.respondWith(stored(caches.match(event.request, { ignoreVary: true })));
  }
});
