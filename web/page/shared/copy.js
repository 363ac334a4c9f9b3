import { announce, h } from "./dom.js";

const CONFIRMATION_MS = 1200;

/**
 * Makes a button copy text and say whether that worked.
 * @param {HTMLElement} button
 * @param {() => string} getText
 */
export function copyOnClick(button, getText) {
  button.addEventListener("click", async () => {
    const copied = await copy(getText());
    button.focus();
    button.dataset.copied = copied ? "✓" : "✕";
    announce(copied ? "Copied." : "The browser refused to copy. Select the text and copy it by hand.");
    setTimeout(() => delete button.dataset.copied, CONFIRMATION_MS);
  });
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    // Plain http, as on a classroom network, has no navigator.clipboard.
    const holder = h("textarea", { class: "visually-hidden", readonly: true }, text);
    document.body.append(holder);
    holder.select();
    const copied = document.execCommand("copy");
    holder.remove();
    return copied;
  }
}
