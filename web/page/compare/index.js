import { FlakeError } from "../../client/error.js";
import { find, stamp } from "../shared/dom.js";
import { markTab } from "../shared/tabs.js";
import { loadMarkup } from "../shared/templates.js";
import * as keys from "./keys.js";
import { oneOf, readParams } from "./params.js";
import * as scale from "./scale.js";
import * as shards from "./shards.js";
import * as tree from "./tree.js";
import * as unique from "./unique.js";

/** @import { Engine } from "../../client/engine.js" */
/** @import { Mount } from "../router.js" */
/** @import { Param, Problem, Values } from "./params.js" */

/**
 * A topic is NAME.html with a NAME.js that exports its URL `params` and this as `start`.
 * @template {Record<string, Param<unknown>>} P
 * @typedef {(root: HTMLElement, context: {
 *   engine: Engine,
 *   signal: AbortSignal,
 *   update: (changes: Partial<Values<P>>, options?: { replace?: boolean }) => void,
 * }) => (values: Values<P>) => void} Start
 */

/** @type {Record<string, { params: Record<string, Param<unknown>>, start: Start<any> }>} */
const TOPICS = { unique, shards, keys, tree, scale };
const TOPIC_PARAM = { topic: oneOf(Object.keys(TOPICS)) };

const markup = Object.fromEntries(
  await Promise.all(
    Object.keys(TOPICS).map(async (name) => [name, await loadMarkup(new URL(`${name}.html`, import.meta.url))]),
  ),
);

/** @type {Mount} */
export function mount(root, { engine, go, signal }) {
  const host = find(root, ".topic");
  const notices = find(root, ".notices");
  /** @type {{ name: string, leave: AbortController, show: (state: Record<string, string>) => Problem[] } | undefined} */
  let current;
  signal.addEventListener("abort", () => current?.leave.abort());

  /** @param {string} name */
  function open(name) {
    current?.leave.abort();
    const hadFocus = host.contains(document.activeElement);
    host.dataset.topic = name;
    host.innerHTML = markup[name];
    markTab(root, name);
    if (hadFocus) find(root, ".tabs [aria-current]").focus();

    const { params, start } = TOPICS[name];
    const leave = new AbortController();
    /** @type {Record<string, any>} */
    let shown = {};
    const draw = start(host, {
      engine,
      signal: leave.signal,
      update(changes, options) {
        const state = Object.entries({ ...shown, ...changes }).filter(([key, value]) => value !== params[key].fallback);
        go({ topic: name, ...Object.fromEntries(state) }, options);
      },
    });
    /** @param {Record<string, string>} state */
    const show = (state) => {
      const { values, problems } = readParams(params, state);
      shown = values;
      draw(values);
      return problems;
    };
    return { name, leave, show };
  }

  return (state) => {
    const { values, problems } = readParams(TOPIC_PARAM, state);
    const topic = current && current.name === values.topic ? current : open(values.topic);
    current = topic;
    notices.replaceChildren();
    try {
      problems.push(...topic.show(state));
    } catch (error) {
      if (!(error instanceof FlakeError)) throw error;
      notices.append(stamp(root, "bad-link", { reason: error.message }));
      topic.show({});
    }
    notices.append(...problems.map((problem) => stamp(root, "bad-param", problem)));
  };
}
