import { fill, find, h } from "../shared/dom.js";
import { withPowers } from "../shared/powers.js";
import { BUDGET_TONES, fieldBar, slotsOf } from "./parts.js";

/** @import { Child } from "../shared/dom.js" */
/** @import { Briefing } from "./practice.js" */

/** @type {import("./index.js").Part} */
export const sheet = (root, { engine }) => {
  /** @type {Briefing} */
  const briefing = engine.call("practice.briefing");
  const { specimen, derivation, plan, powers, systems } = briefing;
  find(root, "button").addEventListener("click", () => print());
  fill(root, {
    ...slotsOf(briefing),
    epochMs: derivation.epochMs,
    bar: fieldBar(specimen.fields),
    terms: rows(derivation.terms, ({ name, tone, shift, mask, value }) => {
      const shifted = shift > 0 ? `id >> ${shift}` : "id";
      const code = !mask ? shifted : `${shift > 0 ? `(${shifted})` : shifted} & ${mask}`;
      return [h("span", { "data-tone": tone }, name), h("code", {}, code), value];
    }),
    costs: rows(plan.steps, ({ field, working, bits }, i) => [
      h("span", { "data-tone": BUDGET_TONES[i] }, field),
      withPowers(working.join("; ")),
      bits,
    ]),
    powers: rows(powers, ({ bits, count, lasts }) => [bits, withPowers(count), lasts]),
    systems: rows(systems, ({ title, fields, tickText, years, end, nodes, rate }) => [
      title,
      fieldBar(fields),
      tickText,
      years,
      new Date(end).getUTCFullYear(),
      nodes,
      rate,
    ]),
  });
  return () => {};
};

/**
 * A table's rows, each headed by its first cell.
 * @template T
 * @param {T[]} items
 * @param {(item: T, index: number) => Child[]} cellsOf
 */
function rows(items, cellsOf) {
  const all = new DocumentFragment();
  for (const [head, ...cells] of items.map(cellsOf)) {
    all.append(h("tr", {}, h("th", { scope: "row" }, head), ...cells.map((cell) => h("td", {}, cell))));
  }
  return all;
}
