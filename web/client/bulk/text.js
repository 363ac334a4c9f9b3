import { FlakeError } from "../error.js";

/** Bytes of a file, or characters of a string. */
export const MAX_SIZE = 32_000_000;
export const MAX_ENTRIES = 500_000;

/** @param {number} size */
export function checkSize(size) {
  if (size <= MAX_SIZE) return;
  const megabytes = Math.ceil(size / 1e5) / 10;
  throw new FlakeError("too-long", `This is ${megabytes} MB; the limit is ${MAX_SIZE / 1e6} MB. Split it into parts.`);
}

/** @param {number} entries */
export function checkCount(entries) {
  if (entries <= MAX_ENTRIES) return;
  const limit = MAX_ENTRIES.toLocaleString("en-US");
  throw new FlakeError("too-long", `This has more than ${limit} rows or IDs, which is the limit. Split it into parts.`);
}

/**
 * A string or a file's bytes as text whose lines end in \n.
 * @param {string | BufferSource} input
 */
export function toText(input) {
  const text = typeof input === "string" ? input : fromBytes(bytesOf(input));
  checkSize(text.length);
  // One stray NUL spoils a cell; several at the very start mean a binary format.
  if (text.slice(0, 100).split("\0").length > 4) {
    throw new FlakeError(
      "not-text",
      "This is not a text file. Save a workbook as CSV, and UTF-16 text with its byte-order mark or as UTF-8.",
    );
  }
  return text
    .replace(/^\ufeff/, "")
    .replaceAll("\0", "\ufffd")
    .replace(/\r\r?\n|\r/g, "\n");
}

/** @param {BufferSource} source */
function bytesOf(source) {
  try {
    if (ArrayBuffer.isView(source)) return new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
    // Unlike instanceof, this knows a buffer from another frame.
    if (Object.prototype.toString.call(source) === "[object ArrayBuffer]") return new Uint8Array(source);
  } catch {
    // A buffer that was transferred away, or a Proxy that throws.
  }
  throw new FlakeError("bad-argument", "decodeAll takes a string, or a file's bytes as a Uint8Array or ArrayBuffer.");
}

/** @param {Uint8Array} bytes */
function fromBytes(bytes) {
  checkSize(bytes.length);
  const marked = { "255,254": "utf-16le", "254,255": "utf-16be" }[bytes.subarray(0, 2).join()];
  try {
    return new TextDecoder(marked ?? "utf-8", { fatal: !marked }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

/**
 * Whether text says anything, unlike a blank row or the rule under a header.
 * @param {string} text
 */
export function hasContent(text) {
  return /[\p{L}\p{N}]/u.test(text);
}

/**
 * The lines that have content, numbered from 1.
 * @param {string} text
 */
export function* linesOf(text) {
  for (let at = 0, line = 1; at < text.length; line++) {
    const end = endOfLine(text, at);
    const content = text.slice(at, end);
    if (hasContent(content)) yield { line, text: content };
    at = end + 1;
  }
}

/**
 * @param {string} text
 * @param {number} from
 */
export function endOfLine(text, from) {
  const end = text.indexOf("\n", from);
  return end < 0 ? text.length : end;
}
