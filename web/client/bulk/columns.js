import { FlakeError } from "../error.js";

/**
 * Asks Go what cells look like: a letter each, of which "i" is an ID and "-" is no number at all.
 * @typedef {(cells: string[]) => string} Classify
 */

export const EVERY_COLUMN = "*";
export const MAX_COLUMNS = 2000;
const SAMPLE_SIZE = 100;

/**
 * A name as lower-case words: tweetId and TWEET_ID are both "tweet id".
 * @param {string} name
 */
const words = (name) =>
  name
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim()
    .toLowerCase();

/** @param {string} name */
export const namesIds = (name) => /\b(ids?( str)?|snowflakes?|ts?ids?|shortcodes?|urls?|links?)$/.test(words(name));

/** Nanoseconds, card numbers and a toy layout's row numbers all look like IDs; only the name tells. */
const NAMES_OTHERS =
  /\b(at|(date|time)\w*|ts|ns|nanos\w*|created|updated|row|index|no|price|amount|total|count|qty|card|phone|iban)$|^$/;

/**
 * Cells spread over the whole of a column.
 * @template T
 * @param {T[]} cells
 */
export function sampleOf(cells) {
  const step = Math.ceil(cells.length / SAMPLE_SIZE);
  return cells.filter((_, i) => i % step === 0);
}

/** Gathers a bounded, evenly spread sample of each column as cells stream by. */
export class Samples {
  /** @type {Map<string, { cells: string[], seen: number, step: number }>} */
  #columns = new Map();

  /**
   * @param {string} name
   * @param {string} cell
   */
  add(name, cell) {
    let column = this.#columns.get(name);
    if (!column) {
      column = { cells: [], seen: 0, step: 1 };
      this.#columns.set(name, column);
    }
    if (!cell || column.seen++ % column.step) return;
    if (column.cells.push(cell) < SAMPLE_SIZE) return;
    column.cells = column.cells.filter((_, i) => i % 2 === 0);
    column.step *= 2;
  }

  get size() {
    return this.#columns.size;
  }

  get names() {
    return [...this.#columns.keys()];
  }

  /** @param {string} name */
  hasSeveral(name) {
    return (this.#columns.get(name)?.seen ?? 0) > 1;
  }

  /**
   * The names of the columns that hold IDs, in the file's order.
   * @param {Classify} classify
   */
  idColumns(classify) {
    const holding = [...this.#columns]
      .filter(([name, { cells }]) => {
        const ids = classify(cells).split("i").length - 1;
        return ids > 0 && (namesIds(name) || ids * 3 >= cells.length);
      })
      .map(([name]) => name);
    const unsuspected = holding.filter((name) => !NAMES_OTHERS.test(words(name)));
    return unsuspected.length > 0 ? unsuspected : holding;
  }
}

/**
 * The column asked for or, failing a wish, the one most like a record's own ID.
 * @param {string[]} columns Those that hold IDs.
 * @param {Samples} samples Of every column.
 * @param {string} [wish]
 */
export function chooseColumn(columns, samples, wish) {
  // A list outweighs one level of nesting: a chat's export is about its messages, not its own ID.
  const score = (/** @type {string} */ name) => merit(name) + (samples.hasSeveral(name) ? 1.25 : 0);
  if (wish === undefined) return columns.reduce((best, name) => (score(name) > score(best) ? name : best));
  if (wish === EVERY_COLUMN || samples.names.includes(wish)) return wish;
  throw noSuchColumn(wish, columns);
}

/**
 * @param {string} wish
 * @param {string[]} columns
 */
export function noSuchColumn(wish, columns) {
  const remedy = columns.length > 0 ? `The IDs are in ${columns.join(", ")}.` : "This text has no columns of IDs.";
  return new FlakeError("bad-argument", `There is no column “${wish.slice(0, 40)}”. ${remedy}`);
}

/**
 * Twitter's JSON has id_str because its id is so often rounded on the way.
 * @param {string} name
 */
function merit(name) {
  const path = name.split(".");
  const own = ["id", "id str"].indexOf(words(path[path.length - 1]));
  return (own >= 0 ? 100 + own / 2 : namesIds(name) ? 50 : 0) - path.length;
}
