/** @import { Note } from "./storage.js" */

const when = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
export const find = (selector, root = document) => /** @type {HTMLElement} */ (root.querySelector(selector));

/**
 * @param {"synced" | "offline" | "unregistered" | "failed"} status
 * @param {{ message: string, code?: unknown }} [problem]
 */
export function showStatus(status, problem) {
  for (const label of find("#status").querySelectorAll("span")) label.hidden = label.dataset.status !== status;
  find("#problem").hidden = !problem;
  find("#problem button").hidden = problem?.code !== "unknown-device";
  const message = find("#problem p");
  // A screen reader would repeat an alert that was written again.
  if (problem && message.textContent !== problem.message) message.textContent = problem.message;
}

/** @param {number} node */
export function showDevice(node) {
  find("#device span").textContent = String(node);
  find("#device").hidden = false;
  find("form button").removeAttribute("disabled");
}

/**
 * Brings the list up to date, keeping the elements that stay, and with them the focus and any selection.
 * @param {Note[]} notes
 * @param {import("./client/decoder.js").Decoder} flake
 */
export function showNotes(notes, flake) {
  const list = find("ol");
  const items = new Map(Array.from(list.querySelectorAll("li"), (item) => [item.dataset.id, item]));
  const wanted = new Set(notes.map(({ id }) => id));
  for (const [id = "", item] of items) if (!wanted.has(id)) item.remove();

  let next = list.firstElementChild;
  for (const note of notes) {
    const item = items.get(note.id) ?? newItem(note, flake);
    if (item === next) next = item.nextElementSibling;
    else list.insertBefore(item, next);
    if (item.dataset.state === note.state) continue;
    item.dataset.state = note.state;
    find(".state", item).textContent = note.state;
    find(".refusal span", item).textContent = note.refusal ?? "";
  }
}

/**
 * A note stores no time and no author: both are in its ID.
 * @param {Note} note
 * @param {import("./client/decoder.js").Decoder} flake
 */
function newItem({ id, text }, flake) {
  const { unixMs, fields } = flake.decode(id, { layout: "bwmarrin" }); // Twitter's, with the node as one field
  const item = find("li", document.importNode(/** @type {HTMLTemplateElement} */ (find("#note")).content, true));
  item.dataset.id = id;
  find(".text", item).textContent = text;
  find("code", item).textContent = id;
  find("time", item).textContent = when.format(unixMs);
  find("time", item).setAttribute("datetime", new Date(unixMs).toISOString());
  find(".node", item).textContent = String(fields.node);
  return item;
}
