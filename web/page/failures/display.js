import { count } from "../shared/format.js";
import { fragment } from "../shared/links.js";

/** @import { Counts, Run } from "./failures.js" */

/**
 * A run counts in its layout's ticks: milliseconds or seconds.
 * @param {Run} run
 */
export function unitOf(run) {
  return run.tick === 1 ? "ms" : "s";
}

/**
 * 14.2 ms
 * @param {Run} run
 * @param {number} ms
 * @param {number} [digits] Fixed decimals, for figures that line up.
 */
export function duration(run, ms, digits) {
  const ticks = ms / run.tick;
  return `${digits === undefined ? Number(ticks.toFixed(2)) : ticks.toFixed(digits)} ${unitOf(run)}`;
}

/**
 * @param {Run} run
 * @param {Counts} counts
 * @returns {Record<keyof Counts, string>}
 */
export function countsAsText(run, { issued, duplicates, outOfOrder, refusals, stalled }) {
  return {
    issued: count(issued),
    duplicates: count(duplicates),
    outOfOrder: count(outOfOrder),
    refusals: count(refusals),
    stalled: duration(run, stalled),
  };
}

/**
 * @param {Run} run
 * @param {string} id
 */
export function playgroundLink(run, id) {
  return fragment("playground", { id, layout: run.layout });
}

/**
 * The elements whose attribute lists the value are shown, and the others that have it hidden.
 * @param {ParentNode} root
 * @param {string} attribute
 * @param {string} value
 */
export function showOnly(root, attribute, value) {
  for (const element of root.querySelectorAll(`[${attribute}]`)) {
    element.toggleAttribute("hidden", !lists(element, attribute, value));
  }
}

/**
 * @param {Element} element
 * @param {string} attribute
 * @param {string} value
 */
export function lists(element, attribute, value) {
  return element.getAttribute(attribute)?.split(" ").includes(value) ?? false;
}
