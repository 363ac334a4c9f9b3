import { find, messageOf, stamp } from "./shared/dom.js";
import { fragment, viewOf } from "./shared/links.js";
import { loadMarkup } from "./shared/templates.js";

/** @import { Engine } from "../client/engine.js" */
/** @import { Params } from "./shared/links.js" */

/**
 * What a view is given.
 * @typedef {object} Context
 * @property {Engine} engine
 * @property {(state: Params, options?: { replace?: boolean }) => void} go Puts the view's whole state in the URL, then shows it.
 * @property {AbortSignal} signal Aborts when the reader leaves the view.
 */

/**
 * A view is a folder with a view.html, which links its style sheets, and an
 * index.js that exports this as `mount`. It returns the function that draws a state from the URL.
 * @typedef {(root: HTMLElement, context: Context) => (state: Record<string, string>) => void} Mount
 */

/** Safari throws beyond 100 history writes in 10 seconds. */
const WRITE_INTERVAL_MS = 120;

const main = find(document, "main");
const links = [...document.querySelectorAll("nav a[data-view]")];
const siteTitle = document.title;

/** @type {{ name: string, leave: AbortController, show?: ReturnType<Mount> } | undefined} */
let current;

/** @param {Promise<Engine>} starting */
export function startRouter(starting) {
  const route = () => {
    clearTimeout(pendingWrite?.timer);
    pendingWrite = undefined;
    const name = viewOf(location.hash);
    if (name === current?.name) current.show?.(stateIn(location.hash));
    else void open(name, starting);
  };
  // Unlike hashchange this fires at once, before a view's timer can overwrite the entry that Back has reached.
  addEventListener("popstate", route);
  // A link must not leave the entry behind it out of date.
  addEventListener("click", flushWrite, { capture: true });
  route();
}

/**
 * @param {string} name
 * @param {Promise<Engine>} starting
 */
async function open(name, starting) {
  const isFirst = current === undefined;
  current?.leave.abort();
  /** @type {NonNullable<typeof current>} */
  const view = { name, leave: new AbortController() };
  const { signal } = view.leave;
  current = view;

  const link = links.find((a) => a.getAttribute("data-view") === name);
  for (const a of links) a.ariaCurrent = a === link ? "page" : null;
  if (!link) {
    main.replaceChildren(stamp(document, "no-such-view", { view: name.slice(0, 40) }));
    return;
  }
  document.title = `${link.textContent} · ${siteTitle}`;

  try {
    const [engine, { mount, root }] = await Promise.all([starting, loadView(name)]);
    if (signal.aborted) return;
    main.replaceChildren(root);
    /** @type {Context["go"]} */
    const go = (state, { replace = false } = {}) => {
      if (signal.aborted) return;
      const hash = fragment(name, state);
      write(hash, replace);
      view.show?.(stateIn(hash));
    };
    view.show = mount(root, { engine, go, signal });
    view.show(stateIn(location.hash));
    if (!isFirst) {
      scrollTo(0, 0);
      if (!root.contains(document.activeElement)) main.focus({ preventScroll: true });
    }
  } catch (error) {
    if (signal.aborted) return;
    const failure = stamp(document, "failure", { reason: messageOf(error) });
    find(failure, "button").addEventListener("click", () => location.reload());
    main.replaceChildren(failure);
  }
}

/**
 * @param {string} name
 * @returns {Promise<{ mount: Mount, root: HTMLElement }>}
 */
async function loadView(name) {
  const folder = new URL(`${name}/`, import.meta.url);
  const [{ mount }, root] = await Promise.all([import(new URL("index.js", folder).href), loadRoot(folder)]);
  root.className = `view-${name}`;
  return { mount, root };
}

/**
 * The view's markup, once the style sheets that it links are in force.
 * @param {URL} folder
 */
async function loadRoot(folder) {
  const root = document.createElement("div");
  root.innerHTML = await loadMarkup(new URL("view.html", folder));
  const links = [...root.querySelectorAll("link")];
  for (const link of links) link.remove();
  await Promise.all(links.map((link) => loadStyles(new URL(link.getAttribute("href") ?? "", folder).href)));
  return root;
}

/** @param {string} href */
async function loadStyles(href) {
  if ([...document.styleSheets].some((sheet) => sheet.href === href)) return;
  await new Promise((resolve, reject) => {
    const onerror = () => reject(new Error(`${href} did not load.`));
    document.head.append(
      Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload: resolve, onerror }),
    );
  });
}

/** @param {string} hash */
function stateIn(hash) {
  const { view: _, ...state } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  return state;
}

/** @type {{ hash: string, timer: ReturnType<typeof setTimeout> } | undefined} */
let pendingWrite;
let lastWriteAt = Number.NEGATIVE_INFINITY;

/**
 * @param {string} hash
 * @param {boolean} replace
 */
function write(hash, replace) {
  if (replace) {
    const wait = lastWriteAt + WRITE_INTERVAL_MS - performance.now();
    pendingWrite = { hash, timer: pendingWrite?.timer ?? setTimeout(flushWrite, wait) };
    if (wait <= 0) flushWrite();
    return;
  }
  flushWrite();
  if (hash !== location.hash) history.pushState(null, "", hash);
}

function flushWrite() {
  if (!pendingWrite) return;
  clearTimeout(pendingWrite.timer);
  history.replaceState(null, "", pendingWrite.hash);
  pendingWrite = undefined;
  lastWriteAt = performance.now();
}
