import { find, stamp } from "../shared/dom.js";
import { markTab } from "../shared/tabs.js";
import { loadMarkup } from "../shared/templates.js";
import { drills } from "./drills.js";
import { sheet } from "./sheet.js";
import { talk } from "./talk.js";

/** @import { Context, Mount } from "../router.js" */

/**
 * Reads one parameter of the link. A value that `accepts` refuses is reported, and answered as undefined.
 * @typedef {(name: string, expected: string, accepts: (text: string) => boolean) => string | undefined} Read
 */

/**
 * The talk, the drills or the sheet: given its markup, it returns what draws a link.
 * @typedef {(host: HTMLElement, context: Context) => (read: Read, state: Record<string, string>) => void} Part
 */

/** @type {Record<string, { start: Part, markup: string }>} */
const PARTS = Object.fromEntries(
  await Promise.all([
    load("talk", talk, ["talk", "talk-design", "talk-failures"]),
    load("drills", drills, ["drills"]),
    load("sheet", sheet, ["sheet"]),
  ]),
);

/**
 * @param {string} name
 * @param {Part} start
 * @param {string[]} files
 */
async function load(name, start, files) {
  const markup = await Promise.all(files.map((file) => loadMarkup(new URL(`${file}.html`, import.meta.url))));
  return [name, { start, markup: markup.join("") }];
}

/** @type {Mount} */
export const mount = (root, context) => {
  const host = find(root, ".part");
  const notices = find(root, ".notices");
  /** @type {{ name: string, leave: AbortController, draw: ReturnType<Part> } | undefined} */
  let current;
  context.signal.addEventListener("abort", () => current?.leave.abort());

  /** @param {string} name */
  function open(name) {
    current?.leave.abort();
    const hadFocus = host.contains(document.activeElement);
    root.dataset.part = name;
    host.innerHTML = PARTS[name].markup;
    markTab(root, name);
    if (hadFocus) find(root, ".tabs [aria-current]").focus();
    const leave = new AbortController();
    return { name, leave, draw: PARTS[name].start(host, { ...context, signal: leave.signal }) };
  }

  return (state) => {
    notices.replaceChildren();
    /** @type {Read} */
    const read = (name, expected, accepts) => {
      const text = state[name] || undefined;
      if (text === undefined || accepts(text)) return text;
      notices.append(stamp(root, "bad-param", { name, expected, text: text.slice(0, 40) }));
      return undefined;
    };
    const name = read("part", Object.keys(PARTS).join(" or "), (text) => Object.hasOwn(PARTS, text)) ?? "talk";
    if (current?.name !== name) current = open(name);
    current.draw(read, state);
  };
};
