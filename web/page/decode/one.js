import { bitStrip } from "../shared/bit-strip.js";
import { copyOnClick } from "../shared/copy.js";
import { fill, find, setText, showWhen, stamp } from "../shared/dom.js";
import { localTime, relativeTime } from "../shared/format.js";
import { fragment } from "../shared/links.js";
import { drawLanes } from "./lanes.js";
import { attempt, boundInput, plural, setValue, showWarnings } from "./parts.js";
import { listState } from "./source.js";

/** @import { Bench, Report, State } from "./decode.js" */

/** Beyond this an ID is in a link, and needs smaller type. */
const LONG_TEXT = 26;
const LONGEST_LINK = 4096;

/**
 * "Whose ID is this?"
 * @param {HTMLElement} panel
 * @param {Bench} bench
 * @returns {(state: State) => void}
 */
export function oneTool(panel, { root, engine, change }) {
  const input = boundInput(panel, "id", change);
  const encoding = find(panel, 'select[name="encoding"]', HTMLSelectElement);
  const result = find(panel, ".result");
  const asList = find(panel, ".as-list", HTMLAnchorElement);
  const drawBits = bitStrip(find(panel, ".bits"));
  const drawForms = formList(panel, root);

  encoding.addEventListener("change", () => change({ encoding: encoding.value }));
  for (const example of find(panel, ".examples").querySelectorAll("button")) {
    example.addEventListener("click", () => change({ id: example.value, layout: null, encoding: null }));
  }
  // A one-line field would run the lines of a list together.
  input.addEventListener("paste", (event) => {
    const text = event.clipboardData?.getData("text") ?? "";
    if (!/[\r\n]/.test(text.trim()) && text.length <= LONGEST_LINK) return;
    event.preventDefault();
    change(listState(text));
    find(root, "textarea").focus();
  });

  return (state) => {
    setValue(input, state.id);
    encoding.value = state.encoding ?? "";
    const text = state.id || input.placeholder;
    input.classList.toggle("long", text.length > LONG_TEXT);
    const now = Date.now();
    const options = { layout: state.layout, encoding: state.id && state.encoding };
    /** @type {Report | undefined} */
    const report = attempt(input, () => engine.call("decode.inspect", { text, options, now }));
    result.hidden = !report;
    asList.hidden = report !== undefined || !/\d{15}\D+\d{15}/.test(text);
    asList.href = fragment("decode", { tool: "many", list: text, layout: state.layout });
    if (!report) return;

    drawAnswer(result, report, state);
    fill(result, { encoding: [...encoding.options].find(({ value }) => value === report.chosen.encoding)?.text });
    showWarnings(
      panel,
      report.chosen.warnings.map(({ message }) => message),
    );
    drawBits(report.anatomy.fields);
    drawLanes(find(panel, ".ranking"), root, report, now);
    drawForms(report.forms);
    for (const program of /** @type {const} */ (["javaScript", "spreadsheet"])) {
      fill(find(panel, `[data-damage="${program}"]`), { ...report[program], cellShows: report.cellShows });
    }
  };
}

/**
 * @param {HTMLElement} result
 * @param {Report} report
 * @param {State} state
 */
function drawAnswer(result, { chosen, lanes, anatomy, isLinked }, state) {
  const answer = find(result, ".answer");
  const rivals = isLinked ? [] : lanes.filter((lane) => lane.verdict !== "ruled-out" && lane.layout !== chosen.layout);
  const isUndated = chosen.warnings.some(({ code }) => code === "pre-snowflake");
  const isGuess = !isLinked && !state.layout;
  showWhen(answer, {
    example: !state.id,
    certain: isLinked,
    chosen: !isLinked && !isGuess,
    likely: isGuess && chosen.verdict === "likely",
    weak: isGuess && chosen.verdict === "possible",
    none: isGuess && chosen.verdict === "ruled-out",
    rivals: rivals.length > 0,
    encoded: !isLinked && !state.encoding && chosen.encoding !== "decimal",
    unofficial: chosen.reverseEngineered,
    dated: !isUndated,
    undated: isUndated,
  });
  fill(answer, {
    title: chosen.title,
    utc: anatomy.utc,
    relative: relativeTime(chosen.unixMs),
    local: localTime(chosen.unixMs),
    rivals: plural(rivals.length, "other layout"),
  });
  find(answer, ".to-epoch", HTMLAnchorElement).href = fragment("decode", { tool: "epoch", id: chosen.id });
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLElement} root
 * @returns {(forms: Report["forms"]) => void}
 */
function formList(panel, root) {
  const rows = [...panel.querySelectorAll("[data-form]")].map((row) => {
    row.append(stamp(root, "form", { name: ` ${row.textContent}` }));
    const code = find(row, "code");
    copyOnClick(find(row, "button"), () => code.textContent ?? "");
    return { row, code };
  });
  return (forms) => {
    for (const { row, code } of rows) {
      const form = forms.find(({ name }) => name === row.getAttribute("data-form"));
      row.toggleAttribute("hidden", !form);
      setText(code, form?.text ?? "");
    }
  };
}
