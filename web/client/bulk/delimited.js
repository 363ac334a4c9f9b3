import { endOfLine, hasContent } from "./text.js";

/** @typedef {{ line: number, cells: string[], text: string }} Row */

/**
 * The rows of CSV and its kin that have content. A quote that is not properly closed is an
 * ordinary character, so that one bad cell cannot swallow the rows after it.
 * @param {string} text
 * @param {string} separator One character. A space stands for any run of them.
 * @returns {Generator<Row>}
 */
export function* rowsOf(text, separator) {
  let line = 1;
  for (let at = 0; at < text.length; at++, line++) {
    const row = { line, cells: /** @type {string[]} */ ([]), text: "" };
    const start = at;
    for (let lineEnd = endOfLine(text, at); ; at++) {
      while (text[at] === " ") at++;
      let end = text[at] === '"' ? closingQuote(text, at, separator) : -1;
      if (end < 0) {
        for (end = at; end < lineEnd && text[end] !== separator; ) end++;
        row.cells.push(text.slice(at, end).trim());
      } else {
        const quoted = text.slice(at + 1, end++);
        row.cells.push(quoted.replaceAll('""', '"').trim());
        while (separator !== " " && text[end] === " ") end++;
        for (; lineEnd < end; line++) lineEnd = endOfLine(text, lineEnd + 1);
      }
      at = end;
      if (at >= lineEnd) break;
    }
    row.text = text.slice(start, at);
    if (hasContent(row.text)) yield row;
  }
}

/**
 * @param {string} text
 * @param {number} opening
 * @param {string} separator
 */
function closingQuote(text, opening, separator) {
  let at = text.indexOf('"', opening + 1);
  while (at >= 0 && text[at + 1] === '"') at = text.indexOf('"', at + 2);
  if (at < 0) return -1;
  let next = at + 1;
  while (separator !== " " && text[next] === " ") next++;
  return next === text.length || text[next] === "\n" || text[next] === separator ? at : -1;
}
