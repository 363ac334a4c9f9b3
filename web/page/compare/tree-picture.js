import { h, setText, svg } from "../shared/dom.js";

/** @import { Shape } from "./tree-shapes.js" */

/** An edge, from (0, 0) to (1, 1), to be stretched into its box. */
const CURVE = "M0 0C0 .6 1 .3 1 1";

/**
 * Draws shapes, keeping each one's element so that the style sheet can move it.
 * @param {HTMLElement} host
 * @returns {(shapes: Shape[]) => void}
 */
export function treePicture(host) {
  const edges = host.appendChild(svg("svg", { viewBox: "0 0 100 100", preserveAspectRatio: "none" }));
  /** @type {Map<string, { element: HTMLElement | SVGElement, box: Shape["box"] }>} */
  let drawn = new Map();

  /** @param {Shape} shape */
  function create({ type, box, origin = "" }) {
    const element =
      type === "edge"
        ? edges.appendChild(svg("path", { d: CURVE }))
        : host.appendChild(h("span", { "data-shape": type }));
    const from = drawn.get(origin);
    moveTo(element, from?.box ?? box);
    // Only a position that has been laid out can be moved from.
    if (from) element.getBoundingClientRect();
    return element;
  }

  return (shapes) => {
    const next = new Map(
      shapes.map((shape) => [shape.id, { ...shape, element: drawn.get(shape.id)?.element ?? create(shape) }]),
    );
    for (const [id, { element }] of drawn) if (!next.has(id)) element.remove();
    for (const { element, box, text = "", mark } of next.values()) {
      moveTo(element, box);
      setText(element, String(text));
      element.dataset.mark = mark || "";
    }
    drawn = next;
  };
}

/**
 * @param {HTMLElement | SVGElement} element
 * @param {Shape["box"]} box
 */
function moveTo(element, [x, y, width, height]) {
  if (element instanceof SVGElement) {
    // A scale of 0 would hide a vertical edge.
    element.style.transform = `translate(${x}px, ${y}px) scale(${Math.abs(width) < 0.01 ? 0.01 : width}, ${height})`;
  } else {
    Object.assign(element.style, { left: `${x}%`, top: `${y}%`, width: `${width}%`, height: `${height}%` });
  }
}
