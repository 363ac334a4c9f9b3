import { h } from "./dom.js";

/** @import { Layout } from "./anatomy.js" */

/**
 * Adds the presets to a select.
 * @param {HTMLSelectElement} select
 * @param {import("../../client/engine.js").Engine} engine
 * @returns {(layout: string) => void} Selects a layout by its text. A custom one joins the list.
 */
export function layoutPicker(select, engine) {
  /** @type {Layout[]} */
  const presets = engine.call("presets");
  select.append(...presets.map(({ text, title }) => h("option", { value: text }, title)));
  const custom = h("option", {}, "Custom");
  return (layout) => {
    if (select.value === layout) return;
    if (![...select.options].some((option) => option.value === layout)) {
      custom.value = layout;
      select.append(custom);
    }
    select.value = layout;
  };
}
