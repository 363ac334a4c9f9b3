import { chooseColumn, EVERY_COLUMN, MAX_COLUMNS, namesIds, Samples } from "./columns.js";
import { rowsOf } from "./delimited.js";
import { freeTextEntries } from "./free-text.js";
import { checkCount } from "./text.js";

/** @import { Classify } from "./columns.js" */
/** @import { Row } from "./delimited.js" */
/** @import { Entries, Entry } from "./index.js" */

/** In order of preference: a comma is also a decimal point, and a space is in everything. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
/** 1,51337E+18 is one number with a decimal comma, not two cells. */
const ROUNDED = /^\W*\d,\d+e\+?\d+\W*$/i;
/** What surrounds the names of an INSERT statement's columns. */
const INSERT = /^insert [^(]*\(|\) ?values$/gi;
const OPENING_ROWS = 200;
const OPENING_SIZE = 500_000;

/**
 * Finds the IDs in delimited text, or nothing if it is no table.
 * @param {string} text
 * @param {Classify} classify
 * @param {string} [wish] The column to read.
 * @returns {Entries | undefined}
 */
export function tableEntries(text, classify, wish) {
  const shape = shapeOf(text.slice(0, OPENING_SIZE), classify);
  if (!shape) return;
  const { separator, header, width } = shape;
  const names = namesOf(header?.cells.map((cell) => cell.replace(INSERT, "")) ?? [], width);
  // Files joined end to end repeat their header.
  const isHeading = (/** @type {Row} */ row) => row.line < shape.firstLine || row.text === header?.text;

  const samples = new Samples();
  let count = 0;
  for (const row of rowsOf(text, separator)) {
    checkCount(++count);
    if (!isHeading(row)) for (const [i, name] of names.entries()) samples.add(name, row.cells[i] ?? "");
  }
  const columns = samples.idColumns(classify);
  if (columns.length === 0) return;
  // With no names and nothing but IDs, this is a list that happens to be laid out in rows.
  const isList = !header && columns.length === shape.filledWidth;
  if (isList && (wish ?? EVERY_COLUMN) === EVERY_COLUMN) {
    return count > 1 ? { ...freeTextEntries(text), columns, column: EVERY_COLUMN } : freeTextEntries(text);
  }

  const column = chooseColumn(columns, samples, wish);
  const indexes = (column === EVERY_COLUMN ? columns : [column]).map((name) => names.indexOf(name));
  /** @type {Entries} */
  const found = { entries: [], headings: [], columns, column, freeText: false };
  for (const row of rowsOf(text, separator)) {
    if (isHeading(row)) found.headings.push({ line: row.line, text: row.text });
    else if (header && indexes.length === 1 && mayBeShifted(row, indexes[0], header, classify)) {
      const message = `This row has more cells than the header, so either of two IDs could be “${column}”. Put quotes round the cell that holds a separator.`;
      found.entries.push({ line: row.line, text: row.text, problem: { code: "syntax", message } });
    } else found.entries.push(...entriesOf(row, indexes, column));
  }
  return found;
}

/**
 * An unquoted separator moves every later cell along, and may bring another column's ID into this one.
 * @param {Row} row
 * @param {number} index
 * @param {Row} header
 * @param {Classify} classify
 */
function mayBeShifted({ cells }, index, header, classify) {
  const excess = cells.findLastIndex(Boolean) + 1 - header.cells.length;
  const isNamed = index > 0 && index < header.cells.length;
  return excess > 0 && isNamed && classify([cells[index], cells[index + excess]]) === "ii";
}

/**
 * @param {Row} row
 * @param {number[]} indexes
 * @param {string} column
 * @returns {Entry[]}
 */
function entriesOf({ line, cells, text }, indexes, column) {
  const filled = indexes.filter((i) => cells[i]);
  if (filled.length > 0) return filled.map((i) => ({ line, text: cells[i] }));
  const place = column === EVERY_COLUMN ? "any column of IDs" : `“${column}”`;
  return [{ line, text, problem: { code: "empty", message: `This row has nothing in ${place}.` } }];
}

/**
 * Tries each separator on the opening rows; the one that sets the most IDs apart wins.
 * @param {string} opening
 * @param {Classify} classify
 */
function shapeOf(opening, classify) {
  let best;
  for (const separator of SEPARATORS.filter((candidate) => opening.includes(candidate))) {
    const rows = [];
    for (const row of rowsOf(opening, separator)) if (rows.push(row) === OPENING_ROWS) break;
    if (rows.some((row) => row.cells.length > MAX_COLUMNS)) continue;
    const kinds = rows.map((row) => classify(row.cells));
    const holding = rows.filter((row, i) => row.cells.length > 1 && kinds[i].includes("i") && !ROUNDED.test(row.text));
    // IDs that this separator leaves among words, or cuts to bits, count against it.
    const whole = classify(rows.map((row) => row.text));
    const against = rows.filter(
      (row, i) => (whole[i] === "i" || /\d{15}/.test(row.text)) && !holding.includes(row),
    ).length;
    if (holding.length <= Math.max(against, best?.score ?? 0)) continue;

    const first = rows.indexOf(holding[0]);
    const width = Math.max(...holding.map((row) => row.cells.length));
    const header = headerAmong(rows.slice(0, first).filter((_, i) => !/[ins]/.test(kinds[i])));
    // Prose has commas and spaces too. Only a header or an even width makes it a table.
    const even = holding.filter((row) => row.cells.length === (header ?? holding[0]).cells.length).length;
    const isTable = separator === " " ? header && even === holding.length : header || even * 2 > holding.length;
    if (!isTable) continue;
    const filledWidth = Math.max(...holding.map((row) => row.cells.filter(Boolean).length));
    const firstLine = header ? header.line + 1 : (rows.find((row) => filledCells(row) >= filledWidth)?.line ?? 1);
    best = {
      separator,
      header,
      filledWidth,
      width: Math.max(width, header?.cells.length ?? 0),
      firstLine: Math.min(firstLine, ...rows.filter((_, i) => kinds[i].includes("i")).map((row) => row.line)),
      score: holding.length,
    };
  }
  return best;
}

/** @param {Row} row */
const filledCells = (row) => row.cells.filter(Boolean).length;

/**
 * A title has fewer cells than the header under it, and seldom one called "id".
 * @param {Row[]} rows Those above the first ID that hold no number.
 */
function headerAmong(rows) {
  const merit = (/** @type {Row} */ row) => filledCells(row) + (row.cells.some(namesIds) ? MAX_COLUMNS : 0);
  return rows
    .filter((row) => row.cells.length > 1 && (filledCells(row) > 1 || row.cells.some(namesIds)))
    .reduce((/** @type {Row | undefined} */ best, row) => (best && merit(best) > merit(row) ? best : row), undefined);
}

/**
 * A distinct name for each column.
 * @param {string[]} header
 * @param {number} width
 */
function namesOf(header, width) {
  return Array.from({ length: width }, (_, i) => {
    const name = header[i];
    if (!name || name === EVERY_COLUMN) return `column ${i + 1}`;
    return header.indexOf(name) < i ? `${name} (column ${i + 1})` : name;
  });
}
