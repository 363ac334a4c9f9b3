import { editBits } from "../shared/bit-editing.js";
import { bitStrip } from "../shared/bit-strip.js";
import { fill, find, setText, stamp } from "../shared/dom.js";
import { count, localTime, relativeTime } from "../shared/format.js";
import { liveInput } from "./live-input.js";

/** @import { Part } from "../shared/anatomy.js" */
/** @import { Act, View } from "./model.js" */

/**
 * The bits, each field's value and meaning under them, and any warnings.
 * @param {HTMLElement} root
 * @param {Act} act
 * @param {AbortSignal} signal
 */
export function anatomy(root, act, signal) {
  const host = find(root, ".bits");
  const notes = find(root, ".notes");
  /** @type {Map<string, (field: Part, view: View) => void>} */
  const captions = new Map();
  /** @type {View} */
  let current;
  let shownNotes = "";

  const drawStrip = bitStrip(host, { editable: true, caption });
  editBits(host, ({ continues, ...run }) => act({ kind: "bits", ...run }, { replace: continues }));

  const drawAge = () => fill(host, { relative: relativeTime(current.shown.time) });
  const ageTimer = setInterval(drawAge, 1000);
  signal.addEventListener("abort", () => clearInterval(ageTimer));

  /** @param {Part} field */
  function caption({ name, max, bits }) {
    if (name === "sign") {
      const element = stamp(root, "caption-sign");
      captions.set(name, ({ value }) => setText(element, value === "0" ? "+" : "−"));
      return element;
    }
    const element = stamp(root, name === "timestamp" ? "caption-timestamp" : "caption-field", {
      max: count(max),
      width: `${bits} ${bits === 1 ? "bit" : "bits"}`,
    });
    const showValue = valueInput(find(element, '[name="value"]', HTMLInputElement), name, max);
    const date = element.querySelector('[name="date"]');
    const showDate = date instanceof HTMLInputElement && liveInput(date, act, (text) => ({ kind: "date", text }));
    captions.set(name, ({ value }, { shown, tick }) => {
      showValue(value);
      if (!showDate) return;
      showDate(shown.utc);
      date.style.setProperty("--digits", String(shown.utc.length));
      fill(element, { tick, local: localTime(shown.time) });
    });
    return element;
  }

  /**
   * @param {HTMLInputElement} input
   * @param {string} field
   * @param {string} max
   */
  function valueInput(input, field, max) {
    input.ariaLabel = `${field} value`;
    input.style.setProperty("--digits", String(max.length));
    input.addEventListener("keydown", (event) => {
      const by = { ArrowUp: 1, ArrowDown: -1 }[event.key];
      if (!by) return;
      event.preventDefault();
      act({ kind: "field", field, text: input.value, by }, { source: input, replace: event.repeat });
    });
    return liveInput(input, act, (text) => ({ kind: "field", field, text }));
  }

  /** @param {View} view */
  function drawNotes({ derivation: { negative, positive }, width, problems, warnings }) {
    const notices = [...problems, ...warnings];
    const wanted = JSON.stringify([negative, notices]);
    // The notes are a live region, read out whenever they are replaced.
    if (wanted === shownNotes) return;
    shownNotes = wanted;
    notes.replaceChildren(
      ...(negative ? [stamp(root, "negative", { negative, positive, width })] : []),
      ...notices.map(({ message }) => stamp(root, "warning", { message })),
    );
  }

  return (/** @type {View} */ view) => {
    current = view;
    drawStrip(view.shown.fields);
    for (const field of view.shown.fields) captions.get(field.name)?.(field, view);
    drawAge();
    drawNotes(view);
  };
}
