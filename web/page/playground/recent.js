import { bitLine } from "../shared/bit-strip.js";
import { fill, find, h, setAttribute, showWhen, stamp } from "../shared/dom.js";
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
   * @param {View["recent"][number] | undefined} before
   * @param {import("../shared/anatomy.js").Field[]} fields
   */
  function build({ id, binary, mark }, before, fields) {
    const line = bitLine(cut(binary, fields), before && cut(before.binary, fields));
    line.ariaHidden = "true";
    const button = h("button", { type: "button", value: id }, h("span", { class: "recent-id" }, id), line);
    if (mark) button.append(stamp(root, `mark-${mark}`));
    button.addEventListener("click", () => act({ kind: "recall", text: id }));
    return h("li", {}, button);
  }

  return (/** @type {View} */ { recent: rows, generator, regression, shown, layout, width, lifetime, epoch }) => {
    section.hidden = Boolean(generator.unable);
    const previous = built;
    built = new Map();
    rows.forEach((row, i) => {
      const before = rows.at(i + 1);
      const key = [layout, row.id, row.mark, before?.id].join();
      built.set(
        built.has(key) ? `${key},${i}` : key,
        (!built.has(key) && previous.get(key)) || build(row, before, shown.fields),
      );
    });
    const items = [...built.values()];
    for (const item of previous.values()) if (!items.includes(item)) item.remove();
    items.forEach((item, i) => {
      if (list.children[i] !== item) list.insertBefore(item, list.children[i] ?? null);
      setAttribute(find(item, "button"), "aria-current", String(rows[i].id === shown.id));
    });
    setAttribute(list, "data-roomy", String(width <= 32));

    meter.max = Number(generator.perTick);
    meter.value = Number(generator.used);
    fill(section, {
      used: count(generator.used),
      "per-tick": count(generator.perTick),
      waiting: generator.waiting,
      lifetime,
      epoch,
    });
    showWhen(section, {
      virtual: generator.time !== "live" && !regression,
      waiting: generator.waiting > 0 && generator.time !== "live",
      few: rows.length < 2,
      "not-live": generator.notLive,
    });
  };
}

/**
 * Groups a row's digits for colouring.
 * @param {string} digits
 * @param {import("../shared/anatomy.js").Field[]} fields
 */
function cut(digits, fields) {
  let end = 0;
  return fields.map(({ tone, bits }) => {
    end += bits;
    return { tone, binary: digits.slice(end - bits, end) };
  });
}
