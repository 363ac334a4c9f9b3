import { FlakeError } from "../../client/error.js";
import { find, h, setError } from "../shared/dom.js";
import { count } from "../shared/format.js";

/** @import { Bench } from "./decode.js" */

const lists = new Intl.ListFormat("en");

/**
 * Ties a text field to the URL parameter of the same name.
 * @param {HTMLElement} panel
 * @param {string} name
 * @param {Bench["change"]} change
 */
export function boundInput(panel, name, change) {
  const input = find(panel, `input[name="${name}"]`, HTMLInputElement);
  input.addEventListener("input", () => change({ [name]: input.value }, { replace: true }));
  return input;
}

/**
 * Leaves an equal value alone, and with it the caret and the undo history.
 * @param {HTMLInputElement | HTMLTextAreaElement} control
 */
export function setValue(control, value = "") {
  if (control.value !== value) control.value = value;
}

/**
 * Runs a step whose failure is a control's to show.
 * @template T
 * @param {HTMLElement} control
 * @param {() => T} step
 * @returns {T | undefined}
 */
export function attempt(control, step) {
  try {
    const result = step();
    setError(control);
    return result;
  } catch (error) {
    if (!(error instanceof FlakeError)) throw error;
    setError(control, error.message);
  }
}

/**
 * @param {HTMLElement} panel
 * @param {(string | Node)[]} messages
 */
export function showWarnings(panel, messages) {
  const list = find(panel, ".warnings");
  list.replaceChildren(...messages.map((message) => h("li", { class: "note", "data-tone": "warn" }, message)));
  list.hidden = messages.length === 0;
}

/** @type {(n: number, noun: string) => string} */
export const plural = (n, noun) => `${count(n)} ${noun}${n === 1 ? "" : "s"}`;

/** @param {string[]} items */
export const inWords = (items) => lists.format(items);

/**
 * @param {Bench["engine"]} engine
 * @param {string} layout
 * @returns {import("../shared/anatomy.js").Layout}
 */
export const describe = (engine, layout) => engine.call("describe", layout);

/**
 * The layouts that some IDs were read in.
 * @param {Bench["engine"]} engine
 * @param {{ layout: string }[]} ids
 */
export const layoutsOf = (engine, ids) =>
  [...new Set(ids.map((id) => id.layout))].map((text) => describe(engine, text));
