import { count } from "../shared/format.js";

/**
 * One URL parameter. `parse` answers undefined for text that is not `expected`.
 * @template T
 * @typedef {{ fallback: T, expected: string, parse: (text: string) => T | undefined }} Param
 */

/**
 * @template {Record<string, Param<unknown>>} P
 * @typedef {{ [Name in keyof P]: P[Name]["fallback"] }} Values
 */

/** @typedef {{ name: string, expected: string, text: string }} Problem */

/**
 * @template {number | null} F
 * @param {F} fallback
 * @param {number} min
 * @param {number} max
 * @returns {Param<number | F>}
 */
export function integer(fallback, min, max) {
  return {
    fallback,
    expected: `a whole number from ${count(min)} to ${count(max)}`,
    parse: (text) => (/^\d+$/.test(text) && Number(text) >= min && Number(text) <= max ? Number(text) : undefined),
  };
}

/**
 * @template {string | number} T
 * @param {T[]} options
 * @param {T} [fallback]
 * @returns {Param<T>}
 */
export function oneOf(options, fallback = options[0]) {
  return {
    fallback,
    expected: `one of ${options.join(", ")}`,
    parse: (text) => options.find((option) => String(option) === text),
  };
}

/**
 * Text that something else checks: Go, or the prediction.
 * @type {Param<string>}
 */
export const word = { fallback: "", expected: "at most 40 characters", parse: (t) => (t.length <= 40 ? t : undefined) };

export const seed = integer(1, 0, 2 ** 32 - 1);

/** @param {number} current */
export function nextSeed(current) {
  return (current + 1) >>> 0;
}

/**
 * Reads a URL's state. A bad value is named in `problems`, and its fallback used.
 * @param {Record<string, Param<unknown>>} params
 * @param {Record<string, string>} state
 */
export function readParams(params, state) {
  /** @type {Record<string, any>} */
  const values = {};
  const problems = [];
  for (const [name, { fallback, expected, parse }] of Object.entries(params)) {
    const value = state[name] ? parse(state[name]) : fallback;
    if (value === undefined) problems.push({ name, expected, text: state[name].slice(0, 40) });
    values[name] = value ?? fallback;
  }
  return { values, problems };
}
