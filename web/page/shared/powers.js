import { h } from "./dom.js";

/**
 * Raises the 41 of a sentence's 2^41. Screen readers and the clipboard still get the caret.
 * @param {string} text
 */
export function withPowers(text) {
  const pieces = text.replaceAll(" × 10^", "\u00a0×\u00a010^").split(/\^(\d+)/);
  const raise = (/** @type {string} */ digits) => h("sup", {}, h("span", { class: "visually-hidden" }, "^"), digits);
  return h("span", {}, ...pieces.map((piece, i) => (i % 2 ? raise(piece) : piece)));
}
