import { h, stamp } from "../shared/dom.js";

/** @import { Child } from "../shared/dom.js" */

/**
 * A template's sentence as plain text.
 * @param {ParentNode} root
 * @param {string} name
 * @param {Record<string, Child>} [values]
 */
export function phrase(root, name, values) {
  return stamp(root, name, values).textContent ?? "";
}

/**
 * Sets the 41 of 2^41 as a power. The caret stays for screen readers and for copying.
 * @param {string} text
 */
export function withPowers(text) {
  const power = (/** @type {string} */ digits) => h("sup", {}, h("span", { class: "caret" }, "^"), digits);
  const unbroken = text.replaceAll(" × 10^", "\u00a0×\u00a010^");
  return h("span", {}, ...unbroken.split(/\^(\d+)/).map((piece, i) => (i % 2 ? power(piece) : piece)));
}

/** @param {number} bits */
export function bitUnit(bits) {
  return bits === 1 ? "bit" : "bits";
}

/**
 * Gives host so many children, keeping those it has and with them the focus.
 * @param {HTMLElement} host
 * @param {number} length
 * @param {(index: number) => HTMLElement} make
 */
export function resize(host, length, make) {
  while (host.children.length > length) host.lastElementChild?.remove();
  while (host.children.length < length) host.append(make(host.children.length));
  return /** @type {HTMLElement[]} */ ([...host.children]);
}
