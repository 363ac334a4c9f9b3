import { bitStrip } from "../shared/bit-strip.js";
import { copyOnClick } from "../shared/copy.js";
import { fill, find, setText, showWhen } from "../shared/dom.js";
import { utcTime } from "../shared/format.js";
import { fragment } from "../shared/links.js";
import { attempt, boundInput, describe, setValue, showWarnings } from "./parts.js";

/** @import { Bench, Bounds, State } from "./decode.js" */

/**
 * From dates to the lowest and highest ID.
 * @param {HTMLElement} panel
 * @param {Bench} bench
 * @returns {(state: State) => void}
 */
export function rangeTool(panel, { engine, change }) {
  const [fromInput, toInput] = ["from", "to"].map((name) => boundInput(panel, name, change));
  const usualExample = fromInput.placeholder;
  const exampleFor = (/** @type {import("../shared/anatomy.js").Layout} */ { epoch, end }) =>
    epoch <= Date.parse(usualExample) && Date.parse(usualExample) < end ? usualExample : utcTime(epoch).split(" ")[0];
  const result = find(panel, ".result");
  const ends = /** @type {const} */ (["lowest", "highest"]).map((name) => {
    const element = find(panel, `[data-bound="${name}"]`);
    return { name, element, drawBits: bitStrip(find(element, ".bits")) };
  });
  const queries = /** @type {const} */ (["sql", "signedSQL"]).map((name) => {
    const code = find(panel, `[data-sql="${name}"] code`);
    copyOnClick(find(panel, `[data-sql="${name}"] button`), () => code.textContent ?? "");
    return { name, code };
  });

  return (state) => {
    setValue(fromInput, state.from);
    setValue(toInput, state.to);
    fromInput.placeholder = state.to || exampleFor(describe(engine, state.layout));
    const { layout } = state;
    const from = state.from || fromInput.placeholder;
    const to = state.to || from;
    const isToValid = attempt(toInput, () => !state.to || engine.call("decode.period", to));
    /** @type {Bounds | undefined} */
    const bounds = attempt(fromInput, () => isToValid && engine.call("decode.bounds", { layout, from, to }));
    result.hidden = !bounds;
    if (!bounds) return;

    for (const { name, element, drawBits } of ends) {
      const { id, utc, fields } = bounds[name];
      fill(element, { id, utc });
      find(element, "a", HTMLAnchorElement).href = fragment("playground", { id, layout });
      drawBits(fields);
    }
    for (const { name, code } of queries) setText(code, bounds[name]);
    showWhen(result, { signed: bounds.signedSQL });
    showWarnings(panel, bounds.notes);
  };
}
