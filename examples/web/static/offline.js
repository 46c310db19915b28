// The service worker. It keeps a copy of the site, for when the network fails.
// site.go fills in the files and the version.

const FILES = "{{files}}".split(" ");
const PREFIX = `klondike ${registration.scope} `; // other copies may share the host
const CACHE = PREFIX + "{{version}}";

addEventListener("install", event => event.waitUntil((async () => {
  const cache = await caches.open(CACHE);
  await cache.addAll(["./", ...FILES].map(file => new Request(file, { cache: "no-cache" })));
  await skipWaiting();
})()));

addEventListener("activate", event => event.waitUntil((async () => {
  const stale = (await caches.keys()).filter(name => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(stale.map(name => caches.delete(name)));
  await clients.claim();
})()));

addEventListener("fetch", event => event.respondWith((async () => {
  const response = await fetch(event.request).catch(() => Response.error());
  if (response.ok) return response;
  return await caches.match(event.request, { cacheName: CACHE, ignoreSearch: true }) ?? response;
})()));
