import { fill, find, h, messageOf, setError, stamp } from "../shared/dom.js";
import { phrase } from "../shared/templates.js";
import { duration, unitOf } from "./display.js";

/** @import { Run } from "./failures.js" */

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)$/;

/**
 * The dialog that adds a fault to a machine, and the list of those added.
 * @param {HTMLElement} root
 * @param {object} faults Both take the whole list, as the URL has it.
 * @param {(text: string) => void} faults.check Throws if it is no good.
 * @param {(text: string, from?: number) => void} faults.change
 */
export function injector(root, { check, change }) {
  const dialog = find(root, ".injector", HTMLDialogElement);
  const list = find(root, ".injected");
  const when = find(dialog, "[name=at]", HTMLInputElement);
  /** @type {Run} */
  let run;
  let target = "";

  const items = () => (run.faults ? run.faults.split(",") : []);

  function clearErrors() {
    for (const input of dialog.querySelectorAll("input")) setError(input);
  }

  /** @param {HTMLFormElement} form */
  function inject(form) {
    clearErrors();
    const input = form.querySelector("input");
    const mistyped = [when, input].find((field) => field && !NUMBER.test(typed(field)));
    if (mistyped) return setError(mistyped, phrase(root, "bad-number"));

    const unit = unitOf(run);
    const value = input ? typed(input) + (form.dataset.unit ? unit : "") : form.querySelector("select")?.value;
    const fault = `${[target, form.name, value].filter(Boolean).join(":")}@${typed(when)}${unit}`;
    const text = [...items(), fault].join(",");
    const at = Number(typed(when)) * run.tick;
    try {
      check(text);
    } catch (error) {
      return setError(at >= 0 && at < run.length && input ? input : when, messageOf(error));
    }
    dialog.close();
    change(text, at);
  }

  for (const form of dialog.querySelectorAll("form")) {
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      inject(form);
    });
  }
  find(dialog, ".close").addEventListener("click", () => dialog.close());

  return {
    /**
     * @param {number} machine
     * @param {HTMLElement} card The dialog opens beside it.
     * @param {number} at
     */
    open(machine, card, at) {
      target = run.lanes[machine].name;
      const others = run.lanes.filter(({ name }) => name !== target);
      find(dialog, "select").replaceChildren(...others.map(({ name }) => h("option", {}, name)));
      find(dialog, "[name=copy]").hidden = others.length === 0;
      when.value = String(Math.min(Number((at / run.tick).toFixed(2)), (run.length / run.tick) * 0.98));
      clearErrors();
      const { right, top } = card.getBoundingClientRect();
      dialog.style.setProperty("--x", `${right}px`);
      dialog.style.setProperty("--y", `${top}px`);
      fill(dialog, { machine: target }).showModal();
      // Not the first field, which would raise a phone's keyboard.
      find(dialog, "[type=submit]").focus();
    },

    /** @param {Run} shown */
    draw(shown) {
      run = shown;
      dialog.close();
      list.hidden = run.injected.length === 0;
      list.replaceChildren(
        ...run.injected.map(({ at, machine, text }, i) => {
          const item = stamp(root, "injected", { machine: run.lanes[machine].name, text, at: duration(run, at) });
          find(item, "button").addEventListener("click", () => {
            find(root, ".play").focus();
            change(items().toSpliced(i, 1).join(","));
          });
          return item;
        }),
      );
    },
  };
}

/** @param {HTMLInputElement} input */
function typed(input) {
  return input.value.trim().replace("−", "-");
}
