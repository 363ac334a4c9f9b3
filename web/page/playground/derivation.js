import { fill, find, stamp } from "../shared/dom.js";

/** @import { Term, View } from "./model.js" */

/**
 * The arithmetic from the ID to its parts, and back.
 * @param {HTMLElement} root
 */
export function derivation(root) {
  const section = find(root, ".derivation");
  /** @type {HTMLElement[][]} Each term's line in both directions. */
  let lines = [];
  let shape = "";

  /**
   * @param {string} template
   * @param {Term} term
   */
  function line(template, { name, tone }) {
    const element = stamp(root, template);
    Object.assign(element.dataset, { field: name, tone });
    return element;
  }

  /** @param {Term[]} terms */
  function build(terms) {
    for (const old of lines.flat()) old.remove();
    lines = terms.map((term) => [
      line(!term.mask ? "apart-shift" : term.shift > 0 ? "apart-shift-mask" : "apart-mask", term),
      line("together-term", term),
    ]);
    find(section, ".apart").prepend(...lines.map(([apart]) => apart));
    find(section, ".total").before(...lines.map(([, together]) => together));
  }

  return (/** @type {View} */ { derivation: { terms, tick, timestamp, epochMs, unixMs }, shown, layout }) => {
    const wanted = `${layout} ${terms.length}`;
    if (wanted !== shape) build(terms);
    shape = wanted;
    const scaling = { times: tick && ` × ${tick}`, open: tick && "(", over: tick && `) / ${tick}` };
    fill(section, { timestamp, epochMs, unixMs, id: shown.id, ...scaling });
    terms.forEach((term, i) => {
      const values = { ...term, lift: term.shift > 0 && ` << ${term.shift}`, joint: i === 0 ? "=" : "|" };
      for (const element of lines[i]) fill(element, values);
    });
  };
}
