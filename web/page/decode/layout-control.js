import { find, stamp } from "../shared/dom.js";
import { layoutPicker } from "../shared/layout-picker.js";
import { fragment } from "../shared/links.js";
import { attempt, describe, setValue } from "./parts.js";

/**
 * The layout that every tool uses: the most plausible, a preset, or a definition.
 * @param {import("./decode.js").Bench} bench
 * @returns {(layout: string | undefined, canGuess: boolean) => boolean} Shows a layout, and says whether it is usable.
 */
export function layoutControl({ root, engine, change }) {
  const select = find(root, 'select[name="layout"]', HTMLSelectElement);
  const editor = find(root, ".custom-layout");
  const definition = find(editor, "input", HTMLInputElement);
  const [automatic] = select.options;
  layoutPicker(select, engine);
  const presets = [...select.options].map((option) => option.value);
  select.append(stamp(root, "custom-option"));
  let current = "";

  select.addEventListener("change", () => {
    change({ layout: select.value === "custom" ? describe(engine, current).definition : select.value, page: null });
  });
  definition.addEventListener("input", () => change({ layout: definition.value }, { replace: true }));

  return (layout = "", canGuess) => {
    const isCustom = !presets.includes(layout) || document.activeElement === definition;
    const described = attempt(definition, () => describe(engine, layout));
    current = described?.text ?? "";
    automatic.hidden = automatic.disabled = !canGuess;
    select.value = isCustom ? "custom" : layout || (canGuess ? "" : current);
    editor.hidden = !isCustom;
    setValue(definition, layout);
    find(editor, "a", HTMLAnchorElement).href = fragment("design", { layout: current });
    return described !== undefined;
  };
}
