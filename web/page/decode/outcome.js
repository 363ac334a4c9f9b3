import { fill, find, h, showWhen, stamp } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { download, toCSV, toJSON } from "./export.js";
import { pager } from "./pager.js";
import { inWords, layoutsOf, plural, showWarnings } from "./parts.js";
import { plot } from "./plot.js";
import { idTable } from "./table.js";

/** @import { Bench, State } from "./decode.js" */
/** @import { Outcome } from "./job.js" */

const PROBLEMS_A_PAGE = 10;
const HEADINGS_QUOTED = 5;

/**
 * Shows what was found in a list: summary, plot, problems and table.
 * @param {HTMLElement} panel
 * @param {Bench} bench
 * @returns {(outcome: Outcome | undefined, state: State) => void}
 */
export function outcomeView(panel, bench) {
  const { root, engine, change } = bench;
  const [figure, result] = ["figure.result", "div.result"].map((selector) => find(panel, selector));
  const drawPlot = plot(figure, bench.signal);
  const table = idTable(find(panel, ".found"), bench);
  const pageProblems = pager(find(panel, ".problems .pager"), root, PROBLEMS_A_PAGE, (issues) => change({ issues }));
  const picker = find(panel, ".columns .segmented");
  /** @type {Outcome | undefined} */
  let shown;

  picker.addEventListener("change", ({ target }) => {
    if (target instanceof HTMLInputElement) change({ column: target.value, page: null, issues: null });
  });
  find(panel, '[name="csv"]').addEventListener("click", () => {
    if (shown) download("ids.csv", "text/csv", toCSV(table.sorted(), shown.problems));
  });
  find(panel, '[name="json"]').addEventListener("click", () => {
    if (shown) download("ids.json", "application/json", toJSON(table.sorted(), shown.problems));
  });

  /** @param {Outcome} outcome */
  function summarise({ ids, problems, headings, columns, guess }) {
    const layouts = layoutsOf(engine, ids);
    const duplicates = ids.filter((id) => id.duplicateOf).length;
    const quoted = headings.slice(0, HEADINGS_QUOTED).map(({ line, text }) => `line ${line} (${text.slice(0, 60)})`);
    if (headings.length > quoted.length) quoted.push(`${count(headings.length - quoted.length)} more`);
    fill(result, {
      ids: plural(ids.length, "ID"),
      layouts: inWords(layouts.map(({ title }) => title)),
      duplicates: plural(duplicates, "duplicate"),
      problems: count(problems.length),
      headings: inWords(quoted),
    });
    showWhen(panel, {
      any: ids.length,
      rows: ids.length + problems.length,
      guessed: guess && ids.length,
      duplicates,
      problems: problems.length,
      headings: headings.length,
      columns: columns.length > 1,
    });
    showWarnings(
      panel,
      tallyWarnings(ids).map((first) => stamp(root, "warned", { ...first, ids: plural(first.total, "ID") })),
    );
    drawPlot(ids, layouts);
  }

  /** @param {Outcome} outcome */
  function offerColumns({ columns, column }) {
    // Rebuilt only for another file, so that arrow keys keep their focus.
    if (picker.dataset.columns !== columns.join("\n")) {
      picker.dataset.columns = columns.join("\n");
      const choices = columns.map((value) =>
        h("label", {}, h("input", { type: "radio", name: "column", value }), value),
      );
      picker.replaceChildren(...choices, stamp(root, "every-column"));
    }
    for (const radio of picker.querySelectorAll("input")) radio.checked = radio.value === column;
  }

  return (outcome, state) => {
    result.hidden = !outcome;
    figure.hidden = !outcome?.ids.length;
    if (outcome && outcome !== shown) {
      summarise(outcome);
      offerColumns(outcome);
    }
    shown = outcome;
    if (!outcome) return;
    showWhen(result, { example: !state.list && !state.file });
    table.show(outcome.ids, state);
    const problems = pageProblems(outcome.problems, state.issues);
    find(panel, ".problems ul").replaceChildren(...problems.map((problem) => stamp(root, "problem", problem)));
  };
}

/**
 * The first warning of each code, with how many IDs have it.
 * @param {Outcome["ids"]} ids
 */
function tallyWarnings(ids) {
  /** @type {Map<string, { code: string, message: string, line: number, total: number }>} */
  const tally = new Map();
  for (const { warnings, line } of ids) {
    for (const warning of warnings) {
      const first = tally.get(warning.code) ?? { ...warning, line, total: 0 };
      first.total++;
      tally.set(warning.code, first);
    }
  }
  return [...tally.values()];
}
