import { fill, find, h, setText, stamp } from "../shared/dom.js";
import { resize } from "../shared/templates.js";
import { countsAsText, duration, playgroundLink, showOnly } from "./display.js";

/** @import { Counts, Frame, Row, Run } from "./failures.js" */

/**
 * @param {HTMLElement} root
 * @returns {(run: Run, frame: Frame) => void}
 */
export function counters(root) {
  return (run, { counts }) => {
    const text = countsAsText(run, counts);
    for (const name of /** @type {(keyof Counts)[]} */ (Object.keys(text))) {
      const tile = find(root, `[data-count=${name}]`);
      setText(find(tile, "dd"), text[name]);
      tile.toggleAttribute("data-any", counts[name] > 0);
    }
  };
}

/**
 * The latest answers from all machines.
 * @param {HTMLElement} root
 * @returns {(run: Run, frame: Frame) => void}
 */
export function stream(root) {
  const rows = rowPool(root, find(root, ".stream tbody"), "stream-row");
  return (run, frame) => {
    rows(run, frame.stream).forEach((element, i) => {
      showOnly(element, "data-verdict", frame.stream[i].verdict);
    });
  };
}

/**
 * The latest duplicate beside its twin, field by field.
 * @param {HTMLElement} root
 * @returns {(run: Run, frame: Frame) => void}
 */
export function pair(root) {
  const host = find(root, ".pair");
  const rows = rowPool(root, find(host, ".pair-rows"), "pair-row");
  return (run, frame) => {
    const [first, second] = frame.pair;
    const kind = (second ?? first)?.verdict ?? "none";
    host.dataset.kind = kind;
    showOnly(host, "data-clash", kind === "duplicate" && first.id !== second.id ? "rounded" : kind);
    rows(run, frame.pair).forEach((element, i) => {
      const { fields, received } = frame.pair[i];
      const values = fields.map(({ name, tone, text }) =>
        h("span", { "data-tone": tone }, `${name} `, h("b", {}, text)),
      );
      fill(element, { fields: h("span", {}, ...values), received });
      find(element, ".received").hidden = !received;
    });
  };
}

/**
 * Keeps its elements from frame to frame, so that a focused link stays focused.
 * @param {HTMLElement} root
 * @param {HTMLElement} host
 * @param {string} template
 * @returns {(run: Run, rows: Row[]) => HTMLElement[]}
 */
function rowPool(root, host, template) {
  return (run, rows) =>
    resize(host, rows.length, () => stamp(root, template)).map((element, i) => {
      const { at, machine, text, id, verdict } = rows[i];
      element.dataset.kind = verdict;
      const link = find(element, "a", HTMLAnchorElement);
      link.hidden = verdict === "refused";
      link.href = playgroundLink(run, id);
      return fill(element, { at: duration(run, at, 3), machine: run.lanes[machine].name, text });
    });
}
