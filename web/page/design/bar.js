import { fill, find, h, setText, stamp } from "../shared/dom.js";
import { phrase, resize } from "../shared/templates.js";
import { borderReach, ID_BITS, moveBorder } from "./edits.js";

/** @import { Bench, Review } from "./design.js" */

/** How near a border a press must land to take hold of it. */
const GRAB_PIXELS = 24;

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -4,
  PageUp: 4,
  Home: -Infinity,
  End: Infinity,
};

/**
 * The bar of bits, with a border to drag above each field.
 * @param {Bench} bench
 * @returns {(review: Review, rival?: Review) => void}
 */
export function mountBar({ root, edit }) {
  const bar = find(root, ".bar");
  const borders = find(bar, ".bar-borders");
  /** @type {Review} */
  let shown;
  /** @type {{ pointer: number, index: number, startX: number, bitWidth: number, moved: number } | undefined} */
  let drag;

  const handles = () => [...borders.querySelectorAll("div")];

  /**
   * @param {number} index
   * @param {number} wanted Bits to the right.
   * @returns {number} How far the border went.
   */
  function push(index, wanted) {
    const { left, right } = borderReach(shown.draft, index);
    const step = Math.min(Math.max(wanted, left), right);
    if (step !== 0) edit((draft) => moveBorder(draft, index, step), handles()[index]);
    return step;
  }

  /** @param {PointerEvent} event */
  function borderAt({ target, clientX }) {
    const pressed = handles().findIndex((handle) => target instanceof Node && handle.contains(target));
    if (pressed >= 0) return pressed;
    const distances = handles().map((handle) => {
      const { left, width } = handle.getBoundingClientRect();
      return Math.abs(left + width / 2 - clientX);
    });
    const nearest = Math.min(...distances);
    return nearest <= GRAB_PIXELS ? distances.indexOf(nearest) : -1;
  }

  bar.addEventListener("pointerdown", (event) => {
    const index = borderAt(event);
    if (drag || event.button !== 0 || index < 0) return;
    event.preventDefault();
    const bitWidth = bar.clientWidth / Math.max(shown.width, ID_BITS);
    drag = { pointer: event.pointerId, index, startX: event.clientX, bitWidth, moved: 0 };
    bar.setPointerCapture(event.pointerId);
    bar.dataset.dragging = "";
    handles()[index].focus({ preventScroll: true });
  });
  bar.addEventListener("pointermove", (event) => {
    if (drag?.pointer !== event.pointerId || drag.index >= shown.fields.length) return;
    drag.moved += push(drag.index, Math.round((event.clientX - drag.startX) / drag.bitWidth) - drag.moved);
  });
  bar.addEventListener("lostpointercapture", (event) => {
    if (event.target !== bar) return;
    drag = undefined;
    delete bar.dataset.dragging;
  });
  borders.addEventListener("keydown", (event) => {
    if (!Object.hasOwn(KEY_STEPS, event.key) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    push(handles().indexOf(/** @type {HTMLDivElement} */ (event.target)), KEY_STEPS[event.key]);
  });

  /**
   * @param {HTMLElement} handle
   * @param {number} index
   */
  function drawBorder(handle, index) {
    const { name, bits, shift } = shown.fields[index];
    const { left, right } = borderReach(shown.draft, index);
    const fromLeft = Math.max(shown.width, ID_BITS) - shift - bits;
    const sides = shown.fields.slice(Math.max(index - 1, 0), index + 1);
    handle.style.setProperty("--shift", String(shift + bits));
    handle.dataset.crowded = String(Math.min(...sides.map((side) => side.bits)) < 2);
    setText(find(handle, "span"), String(shift + bits));
    for (const [attribute, value] of Object.entries({
      label: phrase(root, "border-name", { name }),
      valuemin: fromLeft + left,
      valuemax: fromLeft + right,
      valuenow: fromLeft,
      valuetext: sides.map((side) => phrase(root, "field-bits", { name: side.name, bits: side.bits })).join(", "),
    })) {
      handle.setAttribute(`aria-${attribute}`, String(value));
    }
  }

  return (review, rival) => {
    shown = review;
    find(root, ".instrument").style.setProperty("--slots", String(Math.max(review.width, ID_BITS)));
    drawSegments(root, find(bar, ".bar-fields"), review);
    find(bar, ".bar-excess").hidden = review.width <= ID_BITS;
    resize(borders, review.fields.length, () => h("div", { role: "slider", tabindex: 0 }, h("span")));
    handles().forEach(drawBorder);
    find(root, ".rival").hidden = !rival;
    if (rival) drawSegments(root, find(root, ".rival .rival-fields"), rival);
  };
}

/**
 * Draws a layout's bits to scale, the unused ones included.
 * @param {HTMLElement} root
 * @param {HTMLElement} host
 * @param {Review} review
 */
export function drawSegments(root, host, { draft, fields, width }) {
  // The first two are always there, if only with no bits, so that each element keeps its field as it glides.
  const segments = [
    { name: phrase(root, "unused"), bits: Math.max(ID_BITS - width, 0), shift: width, tone: "unused", buys: "" },
    { name: "sign", bits: Number(draft.signed), shift: width - 1, tone: "sign", buys: "" },
    ...fields,
  ];
  resize(host, segments.length, () => stamp(root, "segment")).forEach((element, i) => {
    const { name, bits, shift, tone, buys } = segments[i];
    element.hidden = bits === 0;
    element.dataset.tone = tone;
    element.style.setProperty("--bits", String(bits));
    element.style.setProperty("--shift", String(shift));
    fill(element, { name, bits, buys });
  });
}
