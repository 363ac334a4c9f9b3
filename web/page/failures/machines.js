import { fill, find, stamp } from "../shared/dom.js";
import { duration } from "./display.js";

/** @import { Frame, Machine, Run } from "./failures.js" */

/**
 * A button for each machine, with its number and its clock.
 * @param {HTMLElement} root
 * @param {(machine: number, card: HTMLElement) => void} onPick
 * @returns {(run: Run, frame: Frame) => void}
 */
export function machineCards(root, onPick) {
  const host = find(root, ".machines");
  /** @type {HTMLElement[]} */
  let cards = [];

  return (run, { machines }) => {
    if (cards.length !== machines.length) {
      cards = run.lanes.map(({ name }, i) => {
        const card = stamp(root, "machine", { name });
        card.addEventListener("click", () => onPick(i, card));
        return card;
      });
      host.replaceChildren(...cards);
      find(root, ".cluster").style.setProperty("--lanes", String(cards.length));
    }
    machines.forEach((machine, i) => {
      const { datacenter, worker, clock, state, hasDatacenter } = machine;
      const card = fill(cards[i], { datacenter, worker, clock, status: statusOf(run, machine) });
      card.dataset.state = state;
      card.toggleAttribute(
        "data-shared",
        machines.some((other) => sharesNumber(machine, other)),
      );
      find(card, "[data-tone=node1]").hidden = !hasDatacenter;
    });
  };
}

/**
 * @param {Run} run
 * @param {Machine} machine
 */
function statusOf(run, { state, offset }) {
  if (state !== "running") return state;
  return offset === 0 ? "" : `${offset < 0 ? "−" : "+"}${duration(run, Math.abs(offset))}`;
}

/**
 * @param {Machine} a
 * @param {Machine} b
 */
function sharesNumber(a, b) {
  const areUp = a.state !== "down" && b.state !== "down";
  return a !== b && areUp && a.datacenter === b.datacenter && a.worker === b.worker;
}
