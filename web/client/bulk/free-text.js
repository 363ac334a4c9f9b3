import { namesIds } from "./columns.js";
import { checkCount, linesOf } from "./text.js";

/** @import { Entries, Entry } from "./index.js" */

const MOST_HEADINGS = 10;
/** Longer lines go to Go in pieces, so that a list on one line shows progress too. */
const PIECE_SIZE = 2000;
/** A place between two IDs: a comma or a space after a few digits may be grouping. */
const BREAK = /[\t;|]|(?<=\d{9}\W?)[, ]|(?<=[^\d\s]) /g;

/**
 * Takes text as lines, each of which should hold an ID or several.
 * @param {string} text
 * @returns {Entries}
 */
export function freeTextEntries(text) {
  /** @type {Entry[]} */
  const lines = [];
  for (const line of linesOf(text)) checkCount(lines.push(line));
  const headings = lines.splice(0, countHeadings(lines));
  const entries = lines.flatMap((line) => (line.text.length > 2 * PIECE_SIZE ? piecesOf(line) : line));
  return { entries, headings, columns: [], column: null, freeText: true };
}

/**
 * A first line may be a title or a mistake. It is a title only if it, or a line under it, looks the part.
 * @param {Entry[]} lines
 */
function countHeadings(lines) {
  let count = 0;
  for (const [i, { line, text }] of lines.slice(0, Math.min(MOST_HEADINGS, lines.length - 1)).entries()) {
    if (/\d{5}|\d(\W\d{3}){2}|\/\/|\.\w+\/|[a-z]\d+[a-z]/i.test(text)) break;
    const isName = namesIds(text) && !/\bnot?\b/i.test(text);
    const isSetOff = /\p{L}/u.test(text) && lines[i + 1].line > line + 1;
    if (isName || isSetOff || /^#|^sep=|:\s*$/.test(text)) count = i + 1;
  }
  return count;
}

/** @param {Entry} entry */
function piecesOf({ line, text }) {
  const pieces = [];
  for (let at = 0; at < text.length; ) {
    BREAK.lastIndex = at + PIECE_SIZE;
    const end = text.length - at > 2 * PIECE_SIZE ? (BREAK.exec(text)?.index ?? text.length) : text.length;
    pieces.push({ line, text: text.slice(at, end) });
    at = end + 1;
  }
  return pieces;
}
