import { fill, stamp } from "../shared/dom.js";
import { count } from "../shared/format.js";

/**
 * Previous and Next for a long list.
 * @param {HTMLElement} host
 * @param {HTMLElement} root
 * @param {number} size
 * @param {(page: number) => void} onTurn
 * @returns {<T>(items: T[], page?: string) => T[]} Shows a page, or the nearest that exists, and returns its items.
 */
export function pager(host, root, size, onTurn) {
  host.append(stamp(root, "pager"));
  const buttons = [...host.querySelectorAll("button")];
  let current = 1;
  for (const button of buttons) {
    button.addEventListener("click", () => button.ariaDisabled === "true" || onTurn(current + Number(button.value)));
  }
  return (items, page = "1") => {
    const pages = Math.ceil(items.length / size);
    current = Math.max(Math.min(Number.parseInt(page, 10) || 1, pages), 1);
    const [first, last] = [(current - 1) * size, Math.min(current * size, items.length)];
    host.hidden = pages < 2;
    // Not `disabled`, which would drop the focus on the last page.
    buttons[0].ariaDisabled = String(current === 1);
    buttons[1].ariaDisabled = String(current === pages);
    fill(host, { first: count(first + 1), last: count(last), total: count(items.length) });
    return items.slice(first, last);
  };
}
