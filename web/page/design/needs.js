// Requirements, between the URL's text and the numbers that Go takes.

/** @import { Needs } from "./design.js" */

/** Each parameter's name is also that of its control. */
export const DEFAULT_NEEDS = {
  years: "50",
  datacenters: "5",
  machines: "200",
  rate: "10,000",
  per: "machine",
  every: "1",
  fit: "signed",
};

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

/**
 * @param {typeof DEFAULT_NEEDS} typed
 * @returns {Needs}
 */
export function toNeeds({ years, datacenters, machines, rate, per, every, fit }) {
  // Go states the limits; a count only has to reach it intact.
  const count = (/** @type {string} */ text) => Math.min(readNumber(text), Number.MAX_SAFE_INTEGER);
  return {
    years: readNumber(years),
    datacenters: count(datacenters),
    machines: count(machines),
    rate: count(rate),
    shared: per === "all",
    tick: Number(every),
    javaScript: fit === "js",
    unsigned: fit === "unsigned",
  };
}

/** @param {Needs} needs */
export function toParams({ years, datacenters, machines, rate, shared, tick, javaScript, unsigned }) {
  const wide = unsigned ? "unsigned" : "signed";
  return {
    years,
    datacenters,
    machines,
    rate,
    per: shared ? "all" : "machine",
    every: tick,
    fit: javaScript ? "js" : wide,
  };
}
