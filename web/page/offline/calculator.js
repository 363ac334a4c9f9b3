import { fill, find, setError } from "../shared/dom.js";
import { count } from "../shared/format.js";

/** @import { Odds, OddsAnswer, Point } from "./offline.js" */

/**
 * The odds that random nodes collide.
 * @param {HTMLElement} root
 * @param {import("../../client/engine.js").Engine} engine
 * @param {(change: Record<string, string>) => void} change
 * @returns {(state: { devices?: string, bits?: string }) => void}
 */
export function calculator(root, engine, change) {
  const devicesField = find(root, '[name="devices"]', HTMLInputElement);
  const bitsField = find(root, '[name="bits"]', HTMLInputElement);
  const slider = find(root, '[type="range"]', HTMLInputElement);

  // An empty value would drop out of the URL and come back as the default, under the reader's fingers.
  for (const field of [devicesField, bitsField]) {
    field.addEventListener("input", () => change({ [field.name]: field.value || " " }));
  }
  slider.addEventListener("input", () => change({ devices: slider.value }));

  /** @param {Odds} odds */
  function drawCurve(odds) {
    const most = odds.curve[odds.curve.length - 1].devices;
    const x = (/** @type {Point} */ point) => 100 * Math.min((point.devices - 1) / (most - 1), 1);
    const y = (/** @type {Point} */ point) => 100 * (1 - point.chance);
    const points = odds.curve.map((point) => `${x(point)},${y(point)}`).join(" ");
    find(root, "polyline", SVGPolylineElement).setAttribute("points", points);
    find(root, "polygon", SVGPolygonElement).setAttribute("points", `${points} 100,100`);
    Object.assign(find(root, ".curve-marker").style, { left: `${x(odds)}%`, top: `${y(odds)}%` });
    slider.max = String(most);
    slider.value = String(odds.devices);
    fill(root, { most: count(most) });
  }

  return ({ devices = "38", bits = "10" }) => {
    for (const [field, text] of /** @type {const} */ ([
      [devicesField, devices],
      [bitsField, bits],
    ])) {
      if (field.value.trim() !== text.trim()) field.value = text.trim();
    }
    /** @type {OddsAnswer} */
    const { odds, ...problems } = engine.call("offline.odds", { devices, bits });
    setError(devicesField, problems.devices?.message);
    setError(bitsField, problems.bits?.message);
    root.classList.toggle("unanswered", !odds);
    if (!odds) return;
    const { percent, nodes, onePercent, even } = odds;
    fill(root, {
      percent,
      devices: count(odds.devices),
      nodes: count(nodes),
      onePercent: count(onePercent),
      even: count(even),
    });
    drawCurve(odds);
  };
}
