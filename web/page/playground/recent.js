import { bitLine } from "../shared/bit-strip.js";
import { fill, find, h, showWhen, stamp } from "../shared/dom.js";
import { count } from "../shared/format.js";

/** @import { Act, View } from "./model.js" */

/**
 * The latest IDs, one under another, and how full the tick is.
 * @param {HTMLElement} root
 * @param {Act} act
 */
export function recent(root, act) {
  const section = find(root, ".recent");
  const list = find(section, "ol");
  const meter = find(section, "progress", HTMLProgressElement);
  /** Rows by their content, so that a new ID builds one row and not all. @type {Map<string, HTMLElement>} */
  let built = new Map();

  /**
   * @param {View["recent"][number]} row
   * @param {View["recent"][number]} [before]
   */
  function build({ id, bits, mark }, before) {
    const line = bitLine(bits, before?.bits);
    line.ariaHidden = "true";
    const button = h("button", { type: "button", value: id }, h("span", { class: "recent-id" }, id), line);
    if (mark) button.append(stamp(root, `mark-${mark}`));
    button.addEventListener("click", () => act({ kind: "recall", text: id }));
    return h("li", {}, button);
  }

  return (/** @type {View} */ { recent: rows, generator, regression, shown, layout, width }) => {
    const previous = built;
    built = new Map();
    rows.forEach((row, i) => {
      const before = rows.at(i + 1);
      const key = [layout, row.id, row.mark, before?.id].join();
      built.set(built.has(key) ? `${key},${i}` : key, (!built.has(key) && previous.get(key)) || build(row, before));
    });
    const items = [...built.values()];
    for (const item of previous.values()) if (!items.includes(item)) item.remove();
    items.forEach((item, i) => {
      if (list.children[i] !== item) list.insertBefore(item, list.children[i] ?? null);
      find(item, "button").ariaCurrent = rows[i].id === shown.id ? "true" : null;
    });
    list.dataset.roomy = String(width <= 32);

    meter.max = Number(generator.perTick);
    meter.value = Number(generator.used);
    fill(section, {
      used: count(generator.used),
      "per-tick": count(generator.perTick),
      waiting: generator.waiting,
      "not-live": generator.notLive?.message,
    });
    showWhen(section, {
      virtual: generator.time !== "live" && !regression,
      waiting: generator.waiting > 0 && generator.time !== "live",
      few: rows.length < 2 && !generator.unable,
      "not-live": generator.notLive,
    });
  };
}
