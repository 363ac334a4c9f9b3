// What the topics share.
import { find, stamp } from "../shared/dom.js";

/** @import { Kind } from "./results.js" */

/**
 * Each kind takes the colour of the field that decides its order.
 * @type {Record<Kind, { name: string, tone: string }>}
 */
export const KINDS = {
  serial: { name: "AUTO_INCREMENT", tone: "sequence" },
  snowflake: { name: "Snowflake", tone: "timestamp" },
  uuid7: { name: "UUIDv7", tone: "timestamp" },
  uuid4: { name: "UUIDv4", tone: "node3" },
  text: { name: "UUIDv4 as text", tone: "node3" },
};

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/**
 * Wires the button with a data-action.
 * @param {HTMLElement} root
 * @param {string} name
 * @param {() => void} act
 * @returns {(isEnabled: boolean) => void} Disables it without taking the focus away.
 */
export function action(root, name, act) {
  const button = find(root, `[data-action="${name}"]`);
  button.addEventListener("click", () => button.ariaDisabled !== "true" && act());
  return (isEnabled) => {
    button.ariaDisabled = isEnabled ? null : "true";
  };
}

/**
 * Binds the selects, sliders and radio buttons to the values that they are named after.
 * @param {HTMLElement} root
 * @param {(change: Record<string, any>, options: { replace: boolean }) => void} onChange
 * @returns {(values: Record<string, unknown>) => void}
 */
export function controls(root, onChange) {
  const inputs = /** @type {HTMLInputElement[]} */ ([...root.querySelectorAll("select[name], input[name]")]);
  for (const input of inputs) {
    input.addEventListener("input", () => {
      const value = /^\d+$/.test(input.value) ? Number(input.value) : input.value;
      onChange({ [input.name]: value }, { replace: input.type === "range" });
    });
  }
  return (values) => {
    for (const input of inputs) {
      if (input.type === "radio") input.checked = input.value === String(values[input.name]);
      else input.value = String(values[input.name]);
    }
  };
}

/**
 * Conditions for showWhen, of which only the chosen one holds.
 * @param {string[]} names
 * @param {string} chosen
 */
export function only(names, chosen) {
  return Object.fromEntries(names.map((name) => [name, name === chosen]));
}

/**
 * A template's copy, in a kind's colour and with its name in the slot "kind".
 * @param {HTMLElement} root
 * @param {string} template
 * @param {Kind} kind
 * @param {Parameters<typeof stamp>[2]} [values]
 */
export function stampKind(root, template, kind, values) {
  const element = stamp(root, template, { ...values, kind: KINDS[kind].name });
  Object.assign(element.dataset, { kind, tone: KINDS[kind].tone });
  return element;
}
