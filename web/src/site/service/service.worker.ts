// Keeps one whole version of the site, to work offline. A new version waits until the user takes it or closes the site.
// Drafts are elsewhere, and no update touches them.
export {};

declare const self: ServiceWorkerGlobalScope;
/** From site.js. The page comes with this script, so that it cannot be of another version than the files. */
declare const SITE: { version: string; page: string; files: string[]; later: string[] };

/** Other copies of the site may share the origin. */
const PREFIX = `polyburr ${self.registration.scope} `;
const CACHE = PREFIX + SITE.version;

/** Fetches those that it does not have yet. */
async function keep(files: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const found = await Promise.all(files.map((file) => cache.match(file, { ignoreVary: true })));
  await cache.addAll(files.filter((_, at) => !found[at]));
}

/** The last few versions stay, for tabs that still run one. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.slice(0, -4).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request: Request): Promise<Response> {
  const path = new URL(request.url).pathname.slice(new URL(self.registration.scope).pathname.length);
  if (request.mode === "navigate" && ["", "index.html"].includes(path))
    return new Response(SITE.page, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  const from = (cacheName?: string) => caches.match(request, { cacheName, ignoreVary: true });
  return (await from(CACHE)) ?? (await from()) ?? fetch(request);
}

self.addEventListener("install", (event) =>
  event.waitUntil(keep(self.registration.active ? [...SITE.files, ...SITE.later] : SITE.files)),
);
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
self.addEventListener("message", (event) =>
  event.waitUntil(event.data === "take over" ? self.skipWaiting() : keep(SITE.later)),
);
