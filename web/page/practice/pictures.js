// What a drill shows between its numbers and its questions.

import { editBits } from "../shared/bit-editing.js";
import { bitStrip } from "../shared/bit-strip.js";
import { find, h, stamp, svg } from "../shared/dom.js";
import { BUDGET_TONES, fieldBar } from "./parts.js";

/** @import { Engine } from "../../client/engine.js" */
/** @import { Dissected } from "../shared/anatomy.js" */
/** @import { Drill } from "./practice.js" */

/** @typedef {{ root: HTMLElement, host: HTMLElement, inputs: HTMLInputElement[], engine: Engine }} Context */
/** @typedef {(drill: Drill, context: Context) => (isSolved: boolean) => void} Picture */

/**
 * @param {HTMLElement} root
 * @param {Drill} drill
 * @param {{ inputs: HTMLInputElement[] }} sheet
 * @param {Engine} engine
 * @returns {(isSolved: boolean) => void} Redraws.
 */
export function drawPicture(root, drill, { inputs }, engine) {
  // A new element, so that the last drill's listeners go with it.
  const host = h("div");
  find(root, ".picture").replaceChildren(host);
  const picture = { decode: bits, compose: drill.showsBits ? canvas : bits, fit: tally, policy: clock }[drill.kind];
  return picture?.(drill, { root, host, inputs, engine }) ?? (() => {});
}

/** An ID's bits, held back until they are no longer the answer. @type {Picture} */
const bits = ({ id, showsBits }, { host }) => {
  const draw = bitStrip(host, { caption: () => new Text() });
  const fields = id?.fields ?? [];
  const hidden = fields.map((field) => ({ ...field, binary: "?".repeat(field.bits) }));
  return (isSolved) => draw(showsBits || isSolved ? fields : hidden);
};

/** Bits to click, kept in step with the typed answer. @type {Picture} */
const canvas = ({ layout }, { host, inputs: [input], engine }) => {
  const draw = bitStrip(host, { editable: true, caption: () => new Text() });
  /** @type {(text: string) => Dissected} */
  const dissect = (text) => engine.call("practice.bits", { layout, text });
  const redraw = () => draw(dissect(input.value).fields);
  input.addEventListener("input", redraw);
  editBits(host, ({ from, to, on }) => {
    const digits = [
      ...dissect(input.value)
        .fields.map(({ binary }) => binary)
        .join(""),
    ];
    digits.reverse().fill(on ? "1" : "0", Math.min(from, to), Math.max(from, to) + 1);
    input.value = dissect(`0b${digits.reverse().join("")}`).id;
    input.dispatchEvent(new Event("input", { bubbles: true }));
  });
  return redraw;
};

/** The bits spent so far. @type {Picture} */
const tally = ({ room, questions }, { root, host, inputs }) => {
  function redraw() {
    const fields = BUDGET_TONES.map((tone, i) => {
      const typed = Number.parseInt(inputs[i].value, 10);
      return { name: questions[i].label.split(" ")[0], tone, bits: typed > 0 && typed <= 64 ? typed : 0 };
    });
    const used = fields.reduce((sum, field) => sum + field.bits, 0);
    const spare = { name: "spare", tone: "spare", bits: Math.max(room - used, 0) };
    host.replaceChildren(fieldBar([...fields, spare]), stamp(root, "bit-count", { used, room }));
  }
  for (const input of inputs) input.addEventListener("input", redraw);
  return redraw;
};

/** The readings as a line, and once solved, the timestamps that they led to. @type {Picture} */
const clock = ({ log }, { root, host }) => {
  const [width, height, margin] = [360, 110, 22];
  const values = log.flatMap(({ clock, kind, timestamp }) => (kind === "refused" ? [clock] : [clock, timestamp]));
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const x = (/** @type {number} */ i) => margin + (i * (width - 2 * margin)) / (log.length - 1);
  const y = (/** @type {number} */ value) => 10 + ((high - value) / (high - low)) * (height - 10 - margin);
  const line = log.map(({ clock }, i) => `${x(i)} ${y(clock)}`).join("L");
  const marks = log.flatMap(({ clock, kind, timestamp }, i) => [
    svg("circle", { cx: x(i), cy: y(clock), r: 3 }),
    svg("text", { x: x(i), y: y(clock) + 17 }, clock),
    kind !== "refused" && svg("circle", { class: i > 0 ? "issued fate" : "issued", cx: x(i), cy: y(timestamp), r: 6 }),
  ]);
  const picture = { class: "readings", viewBox: `0 0 ${width} ${height}`, "aria-hidden": "true" };
  host.className = "clock";
  host.append(svg("svg", picture, svg("path", { d: `M${line}` }), ...marks), stamp(root, "policy-key"));
  return () => {};
};
