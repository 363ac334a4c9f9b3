// Requirements, between the URL's text and the numbers that Go takes.
import { readNumber } from "../shared/numbers.js";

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
