import { setError } from "../shared/dom.js";

/** @import { Act, Action } from "./model.js" */

/**
 * Ties an input to the model: every keystroke is an action, and a refused one
 * leaves the text to be corrected. Escape, or a new value, puts it right.
 * @param {HTMLInputElement} input
 * @param {Act} act
 * @param {(text: string) => Action} actionFor
 * @returns {(value: string) => void} Shows the model's value.
 */
export function liveInput(input, act, actionFor) {
  let modelValue = "";
  let isTyping = false;
  // One edit, however many keystrokes, is one step for Back.
  let hasEntry = false;

  const reset = () => {
    input.value = modelValue;
    if (input.ariaInvalid) setError(input);
  };
  input.addEventListener("input", () => {
    isTyping = true;
    if (act(actionFor(input.value), { source: input, replace: hasEntry })) hasEntry = true;
    isTyping = false;
  });
  input.addEventListener("change", () => {
    hasEntry = false;
    if (!input.ariaInvalid) reset();
  });
  input.addEventListener("keydown", ({ key }) => {
    if (key === "Escape") reset();
  });

  return (value) => {
    if (value === modelValue) return;
    modelValue = value;
    if (isTyping) return;
    hasEntry = false;
    reset();
  };
}
