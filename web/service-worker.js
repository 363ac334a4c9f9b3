// Keeps a checked copy of the site, so that every view works with no network. See docs/hosting.md.

// web/site/release.go fills in these two.
const RELEASE = "{{release}}";
/** @type {Record<string, string>} Each file's digest, by its path. */
const FILES = JSON.parse("{{files}}");

/** A tab that stays open through this many updates can still open its own views. */
const OLDER_RELEASES_KEPT = 2;

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
const isLoopback = /^(localhost|127(\.\d+){3}|\[::1\])$/.test(location.hostname);

/** Caches belong to the whole origin, where there may be other copies of this site. */
const cacheName = (/** @type {string} */ release) => `flakelab ${scope} ${release}`;

worker.addEventListener("install", (event) => event.waitUntil(saveRelease().then(() => worker.skipWaiting())));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  const release = path.match(/^(release-[0-9a-f]+)\//)?.[1];
  if (release) {
    event.respondWith(savedFirst(request, path, release));
  } else if (Object.hasOwn(FILES, path)) {
    event.respondWith(isLoopback ? serverFirst(request, path) : savedFirst(request, path, RELEASE));
    if (request.mode === "navigate") event.waitUntil(checkUp(request.url));
  }
});

/** Saves every file or none. A failure leaves the last release in charge, and the next visit tries again. */
async function saveRelease() {
  const files = await Promise.all(Object.keys(FILES).map(download));
  const name = cacheName(RELEASE);
  const isNew = !(await caches.has(name));
  const cache = await caches.open(name);
  try {
    await Promise.all(files.map(({ url, response }) => cache.put(url, response)));
  } catch (error) {
    if (isNew) await caches.delete(name);
    throw error;
  }
}

/** @param {string} path */
async function download(path) {
  const url = scope + path;
  const get = (/** @type {RequestCache} */ cache) => fetch(url, { cache, integrity: FILES[path], priority: "low" });
  // The HTTP cache has what the page just loaded, but may also have something stale.
  const fetched = await get("force-cache").catch(() => get("reload"));
  // A new Response forgets any redirect, which a navigation would refuse.
  return { url, response: new Response(await fetched.blob(), fetched) };
}

async function takeOver() {
  const older = (await ownCaches()).filter((name) => name !== cacheName(RELEASE));
  await Promise.all(older.slice(0, -OLDER_RELEASES_KEPT).map((name) => caches.delete(name)));
  await worker.clients.claim();
  for (const tab of await worker.clients.matchAll()) tab.postMessage({ release: RELEASE });
}

/** Oldest first. */
async function ownCaches() {
  return (await caches.keys()).filter((name) => name.startsWith(cacheName("")));
}

/**
 * @param {string} path
 * @param {string} release
 */
function saved(path, release) {
  return caches.match(scope + path, { cacheName: cacheName(release), ignoreVary: true }).catch(() => undefined);
}

/**
 * @param {Request} request
 * @param {string} path
 * @param {string} release
 */
async function savedFirst(request, path, release) {
  return (await saved(path, release)) ?? fetch(request);
}

/**
 * On a developer's machine whatever answers is the truth, however long it compiles first.
 * @param {Request} request
 * @param {string} path
 */
async function serverFirst(request, path) {
  try {
    return await fetch(request, { cache: "no-cache" });
  } catch (error) {
    const copy = await saved(path, RELEASE);
    if (!copy) throw error;
    if (path !== "index.html") return copy;
    const labelled = (await copy.text()).replace('id="saved-copy" hidden', 'id="saved-copy"');
    return new Response(labelled, { headers: { "Content-Type": "text/html; charset=utf-8" } });
  }
}

/**
 * Steps aside for good once the address belongs to something else. Otherwise restores a copy that has gone, as when
 * another app on this origin deletes every cache.
 * @param {string} url
 */
async function checkUp(url) {
  const response = await fetch(url, { cache: "no-cache" }).catch(() => undefined);
  const page = await response?.text();
  // A host's error or empty file is more likely an upload under way.
  const isAnswer = isLoopback ? response : response?.ok && page;
  if (!isAnswer) return;
  if (!page?.includes('name="application-name" content="Flakelab"')) {
    await worker.registration.unregister();
    await Promise.all((await ownCaches()).map((name) => caches.delete(name)));
  } else if (page.includes(RELEASE) && !(await caches.has(cacheName(RELEASE)))) {
    await saveRelease();
  }
}
