/**
 * A scalar, a problem, or the end of an object (`closes`), with the keys that lead to it.
 * @typedef {{ line: number, path: string, text: string, closes?: boolean, broken?: string }} Value
 * @typedef {{ path: string, line: number, at: number, isArray: boolean, isRow: boolean, key: string, index: number }} Frame
 */

const MAX_DEPTH = 100;
/** A comment or code fence, the start of a string, a mark, or a bare word. */
const TOKEN = /(?:\/\/|```).*|\/\*[\s\S]*?(?:\*\/|$)|["'\n[\]{},:;]|[^\s"'[\]{},:;]+/g;
const COLON_NEXT = /\s*:/y;
/** Stands for the keys of an object that is keyed by ID. */
const ANY_KEY = "(key)";

/**
 * Walks JSON, JSON Lines, or a literal from JavaScript or Python. Unlike JSON.parse it keeps
 * every digit of a number, knows its line, and carries on after damage.
 * @param {string} text
 * @param {number} start Where the first bracket is.
 * @param {boolean} isLines Each line is a document of its own.
 * @returns {Generator<Value>}
 */
export function* valuesOf(text, start, isLines) {
  const tokens = new RegExp(TOKEN);
  /** @type {Frame[]} */
  const stack = [];
  let line = text.slice(0, start).split("\n").length;
  /** @type {(at: number, broken: string) => Value} */
  const damage = (at, broken) => ({ line, path: "", text: text.slice(at, at + 200).split("\n")[0], broken });

  tokens.lastIndex = start;
  for (let match = tokens.exec(text); match; match = tokens.exec(text)) {
    const { 0: token, index: at } = match;
    const top = stack.at(-1);
    if (token === "\n") {
      if (isLines && top) yield damage(stack.splice(0)[0].at, "This line's JSON is cut short.");
      line++;
    } else if (token === "{" || token === "[") {
      const path = stack.length < MAX_DEPTH ? pathIn(top) : (top?.path ?? "");
      const isArray = token === "[";
      stack.push({ path, line, at, isArray, isRow: isArray && (top?.isArray ?? isLines), key: "", index: 0 });
    } else if (token === "}" || token === "]") {
      stack.pop();
      if (top && !top.isArray) yield { line: top.line, path: top.path, text: text.slice(top.at, at + 1), closes: true };
    } else if (token === ",") {
      if (top) top.index++;
    } else if (/^(\/[/*]|```)/.test(token)) {
      line += token.split("\n").length - 1;
    } else if (token !== ":" && token !== ";") {
      const isQuoted = token === '"' || token === "'";
      const end = isQuoted ? endOfString(text, at) : tokens.lastIndex;
      if (!top || end < 0) {
        yield damage(at, top ? "This string is never closed." : "This is not part of the JSON.");
        if (isLines) stack.length = 0;
        tokens.lastIndex = at + text.slice(at).search(/\n|$/);
        continue;
      }
      const value = isQuoted ? unquote(text.slice(at + 1, end - 1)) : token;
      tokens.lastIndex = COLON_NEXT.lastIndex = end;
      if (!top.isArray && COLON_NEXT.test(text)) {
        top.key = /^\d+$/.test(value) ? ANY_KEY : value.slice(0, 100);
        if (top.key === ANY_KEY) yield { line, path: join(top.path, "(keys)"), text: value };
      } else if (isQuoted || !isCutOff(text, end, isLines)) {
        yield { line, path: pathIn(top), text: !isQuoted && /^(null|None)$/.test(value) ? "" : value };
      }
    }
  }
  if (stack.length > 0)
    yield damage(text.trimEnd().lastIndexOf("\n") + 1, "The JSON ends early: the file is cut short.");
}

/**
 * A bare number at the very end may have lost its last digits.
 * @param {string} text
 * @param {number} end
 * @param {boolean} isLines
 */
function isCutOff(text, end, isLines) {
  return end === text.length || (text[end] === "\n" && (isLines || end + 1 === text.length));
}

/** @param {Frame} [frame] */
function pathIn(frame) {
  if (!frame) return "";
  if (frame.isRow) return join(frame.path, `column ${frame.index + 1}`);
  return frame.isArray ? frame.path : join(frame.path, frame.key);
}

/** @type {(path: string, key: string) => string} */
const join = (path, key) => (path ? `${path}.${key}` : key);

/**
 * The index after the closing quote, or -1 if the line has none.
 * @param {string} text
 * @param {number} opening
 */
function endOfString(text, opening) {
  for (let at = opening + 1; at < text.length && text[at] !== "\n"; at++) {
    if (text[at] === text[opening]) return at + 1;
    if (text[at] === "\\" && text[at + 1] !== "\n") at++;
  }
  return -1;
}

/** @param {string} body */
function unquote(body) {
  if (!body.includes("\\")) return body;
  try {
    return JSON.parse(`"${body}"`).replaceAll("\0", "\ufffd");
  } catch {
    return body;
  }
}
