import { copyOnClick } from "../shared/copy.js";
import { find, showWhen } from "../shared/dom.js";
import { liveInput } from "./live-input.js";

/** @import { Act, View } from "./model.js" */

/**
 * The large number and its copy buttons.
 * @param {HTMLElement} root
 * @param {Act} act
 */
export function hero(root, act) {
  const section = find(root, ".hero");
  const showID = liveInput(find(section, '[name="id"]', HTMLInputElement), act, (text) => ({ kind: "id", text }));
  /** @type {View} */
  let current;

  const forms = {
    decimal: () => current.shown.id,
    hex: () => current.hex,
    binary: () => current.binary,
    link: () => location.href,
  };
  for (const [name, getText] of Object.entries(forms)) copyOnClick(find(section, `[data-copy="${name}"]`), getText);

  return (/** @type {View} */ view) => {
    current = view;
    showID(view.shown.id);
    section.classList.toggle("is-duplicate", view.isDuplicate);
    showWhen(section, { duplicate: view.isDuplicate });
  };
}
