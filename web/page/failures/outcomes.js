import { find, h } from "../shared/dom.js";
import { labelOf } from "./choices.js";
import { countsAsText, duration } from "./display.js";

/** @import { Outcome, Run } from "./failures.js" */

const COLUMNS = /** @type {const} */ (["duplicates", "outOfOrder", "refusals", "stalled", "lead", "shardsUsed"]);

/**
 * Every remedy against the same faults.
 * @param {HTMLElement} root
 * @returns {(run: Run, words: HTMLElement, isRevealed: boolean) => void}
 */
export function outcomesTable(root) {
  const table = find(root, ".outcomes");
  /** @type {Run | undefined} */
  let shown;
  return (run, words, isRevealed) => {
    table.hidden = !isRevealed;
    if (run === shown) return;
    shown = run;
    const columns = COLUMNS.filter(
      (name) => name === "duplicates" || run.outcomes.some((outcome) => outcome[name] > 0),
    );
    for (const name of COLUMNS) find(table, `[data-column=${name}]`).hidden = !columns.includes(name);
    const rows = run.outcomes.map((outcome) =>
      h(
        "tr",
        { "aria-current": outcome.remedy === run.remedy && "true" },
        h("th", { scope: "row" }, labelOf(words, "remedy", outcome.remedy)),
        ...columns.map((name) => cell(run, outcome, name)),
      ),
    );
    find(table, "tbody").replaceChildren(...rows);
  };
}

/**
 * @param {Run} run
 * @param {Outcome} outcome
 * @param {(typeof COLUMNS)[number]} name
 */
function cell(run, outcome, name) {
  const { shards, shardsUsed, lead } = outcome;
  if (name === "shardsUsed")
    return h("td", { "data-tone": shardsUsed < shards && "bad" }, `${shardsUsed} of ${shards}`);
  const text = name === "lead" ? duration(run, lead) : countsAsText(run, outcome)[name];
  return h("td", { "data-tone": outcome[name] > 0 && (name === "duplicates" ? "bad" : "warn") }, text);
}
