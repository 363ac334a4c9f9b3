// Saves the app, so that it opens with no network. app.go fills in these two.
const CACHE = "notes {{version}}";
/** @type {Record<string, string>} Each file's digest, by its path. */
const FILES = JSON.parse("{{files}}");

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const isDevelopment = ["localhost", "127.0.0.1", "[::1]"].includes(location.hostname);

// addAll saves every file or none, and the digests make sure that all are of one version.
worker.addEventListener("install", (event) => {
  const requests = Object.entries(FILES).map(([path, integrity]) => new Request(path, { integrity }));
  event.waitUntil(caches.open(CACHE).then((cache) => cache.addAll(requests)));
});

// This comes once the last tab of the old version has closed.
worker.addEventListener("activate", (event) => event.waitUntil(removeOldVersions()));

worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (event.request.url.startsWith(scope) && Object.hasOwn(FILES, path)) event.respondWith(answer(event.request, path));
});

async function removeOldVersions() {
  const old = (await caches.keys()).filter((name) => name.startsWith("notes ") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
}

/**
 * @param {Request} request
 * @param {string} path
 */
async function answer(request, path) {
  const saved = await caches.match(path, { cacheName: CACHE });
  if (!saved) return fetch(request);
  // A developer wants the latest edit, or whatever else now runs on this port. A user wants no wait.
  return isDevelopment ? fetch(request).catch(() => saved) : saved;
}
