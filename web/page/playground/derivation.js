import { find, h, stamp } from "../shared/dom.js";

/** @import { Term, View } from "./model.js" */

/**
 * The arithmetic from the ID to its parts, and back.
 * @param {HTMLElement} root
 */
export function derivation(root) {
  const apart = find(root, ".apart");
  const together = find(root, ".together");

  return (/** @type {View} */ { derivation: { terms, tick, timestamp, epochMs, unixMs }, shown }) => {
    const time = { timestamp, epochMs, unixMs };
    apart.replaceChildren(
      ...terms.map(takenApart),
      stamp(root, "apart-time", { ...time, times: tick && ` × ${tick}` }),
    );
    together.replaceChildren(
      stamp(root, "together-time", { ...time, open: tick && "(", over: tick && `) / ${tick}` }),
      ...terms.map(putTogether),
      h("p", { class: "total" }, h("span", {}, "id"), h("span", {}, "="), h("strong", {}, shown.id)),
    );
  };
}

/** @param {Term} term */
function takenApart({ name, tone, shift, shifted, mask, value }) {
  const start = shift > 0 ? `id >> ${shift}` : "id";
  const working = !mask ? start : shift > 0 ? `(${start} = ${shifted}) & ${mask}` : `${start} & ${mask}`;
  return h(
    "p",
    { "data-field": name, "data-tone": tone },
    h("span", { class: "term-name" }, name),
    h("span", {}, `${working} = `, h("b", {}, value)),
  );
}

/**
 * @param {Term} term
 * @param {number} index
 */
function putTogether({ name, tone, shift, value, placed }, index) {
  return h(
    "p",
    { "data-field": name, "data-tone": tone },
    h("span", {}, h("span", { class: "term-name" }, name), " ", h("b", {}, value), shift > 0 && ` << ${shift}`),
    h("span", {}, index === 0 ? "=" : "|"),
    h("b", {}, placed),
  );
}
