import { chooseColumn, EVERY_COLUMN, MAX_COLUMNS, namesIds, Samples } from "./columns.js";
import { valuesOf } from "./json-values.js";
import { checkCount, endOfLine } from "./text.js";

/** @import { Classify } from "./columns.js" */
/** @import { Entries } from "./index.js" */

/** Comments, a code fence, or the `name =` of a Twitter archive, and then a bracket. */
const OPENING = /^\s*(?:(?:\/\/|#|```).*\n\s*|\/\*[^*]*\*\/\s*)*(?:[\w$. ]+=\s*)?(?=[[{])/;
/** The name of the column that a bare array makes. */
const ITEMS = "(items)";

/**
 * Finds the IDs in JSON, where each path of keys is a column, or nothing if it is not JSON.
 * @param {string} text
 * @param {Classify} classify
 * @param {string} [wish] The column to read.
 * @returns {Entries | undefined}
 */
export function jsonEntries(text, classify, wish) {
  const start = OPENING.exec(text.slice(0, 2000))?.[0].length;
  if (start === undefined) return;
  const firstLine = text.slice(start, endOfLine(text, start));
  // A log line or a Markdown link starts with a bracket too.
  if (/^\[[^[\]{}"']*\]\s*[^\s,;/]/.test(firstLine)) return;
  const isLines = isJsonLines(firstLine, text.slice(start + firstLine.length));

  const samples = new Samples();
  for (const value of valuesOf(text, start, isLines)) {
    if (!value.closes && !value.broken) samples.add(value.path || ITEMS, value.text);
    // So many keys are data, not columns.
    if (samples.size > MAX_COLUMNS) return;
  }
  const columns = samples.idColumns(classify);
  if (columns.length === 0) return;
  // Nothing but IDs, under keys such as people's names.
  const isList = columns.length > 1 && columns.length === samples.size && !columns.some(namesIds);
  const column = chooseColumn(columns, samples, wish ?? (isList ? EVERY_COLUMN : undefined));
  const wanted = new Set(column === EVERY_COLUMN ? columns : [column]);
  const record = column.slice(0, Math.max(column.lastIndexOf("."), 0));
  const problem = { code: "empty", message: `This record has nothing in “${column}”.` };

  /** @type {Entries["entries"]} */
  const entries = [];
  let isAccounted = false;
  for (const { line, path, text: value, closes, broken } of valuesOf(text, start, isLines)) {
    if (broken) {
      entries.push({ line, text: value, problem: { code: "syntax", message: broken } });
    } else if (closes && path === record) {
      if (!isAccounted && column !== EVERY_COLUMN) entries.push({ line, text: value, problem });
      isAccounted = false;
    } else if (!closes && value && wanted.has(path || ITEMS)) {
      checkCount(entries.push({ line, text: value }));
      isAccounted = true;
    }
  }
  return { entries, headings: [], columns, column, freeText: false };
}

/**
 * Whether each line is a document of its own, even if the first is damaged.
 * @param {string} firstLine
 * @param {string} rest
 */
function isJsonLines(firstLine, rest) {
  if (!/\n[[{]/.test(rest)) return false;
  const isWhole = ![...valuesOf(firstLine, 0, true)].some((value) => value.broken);
  return isWhole || (firstLine.startsWith("{") && !/[[{,:]\s*$|\/\//.test(firstLine) && /^\s*\n\{/.test(rest));
}
