/** @type {Record<string, number>} */
const POWERS = { k: 3, m: 6, b: 9 };

/**
 * Reads 10,000, 10 000, 10k, 2.5M or 1e6. What locales disagree on, such as 1,5 or 10.000, is NaN.
 * @param {string} text
 */
export function readNumber(text) {
  const match = /^(\d{1,3}(?:[,_ ]\d{3})+|\d+)(\.\d+)? ?(?:([kmb])|e\+?(\d\d?))?$/.exec(
    text.normalize("NFKC").trim().toLowerCase(),
  );
  if (!match) return Number.NaN;
  const [, whole, fraction = "", suffix, exponent = POWERS[suffix]] = match;
  if (fraction === ".000" && exponent === undefined) return Number.NaN;
  return Number(`${whole.replace(/\D/g, "")}${fraction}e${exponent ?? 0}`);
}
