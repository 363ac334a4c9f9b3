import { FlakeError } from "../../client/error.js";
import { announce, find, h, setError, stamp } from "../shared/dom.js";
import { withPowers } from "../shared/powers.js";
import { phrase } from "../shared/templates.js";
import { drawSegments } from "./bar.js";
import { DEFAULT_NEEDS, toNeeds, toParams } from "./needs.js";

/** @import { Bench, Needs, Plan, Review, Verdict } from "./design.js" */

/** The URL leaves out what is empty, so an emptied box is kept as a space. */
const EMPTIED = " ";

/** @type {Record<string, string>} */
const TONES = { timestamp: "timestamp", datacenter: "node1", machine: "node2", sequence: "sequence" };

/**
 * From requirements to a layout, with the working shown.
 * @param {Bench} bench
 * @returns {(state: Record<string, string>, review: Review) => void}
 */
export function mountPlanner({ root, engine, update, display, review }) {
  const outcome = find(root, ".outcome");
  const controls = /** @type {(HTMLInputElement | HTMLSelectElement)[]} */ ([
    ...root.querySelectorAll(".needs [name]"),
  ]);
  /** @type {string | undefined} */
  let drawnFor;
  /** @type {Needs | undefined} */
  let needs;

  find(root, "[name=plan]").addEventListener("click", () => {
    find(root, "#planner-title").focus({ preventScroll: true });
    find(root, ".planner").scrollIntoView();
  });
  for (const control of controls) {
    control.addEventListener("input", () => {
      update({ [control.name]: control.value || EMPTIED }, control);
      announce(root.querySelector(".sum, .needs .error:not(:empty)")?.textContent ?? "");
    });
  }

  /**
   * @param {HTMLInputElement | HTMLSelectElement} control
   * @param {Needs} read
   */
  function problemWith(control, read) {
    if (control instanceof HTMLSelectElement) return control.value ? "" : phrase(root, "bad-choice");
    const value = read[/** @type {keyof Needs} */ (control.name)];
    if (control.name === "years") return Number.isFinite(value) ? "" : phrase(root, "bad-amount");
    return Number.isInteger(value) ? "" : phrase(root, "bad-count");
  }

  /**
   * Shows the requirements, each with its error if it has one.
   * @param {Record<string, string>} state
   * @returns {Plan | undefined}
   */
  function solve(state) {
    const typed = { ...DEFAULT_NEEDS, ...state };
    const read = toNeeds(typed);
    needs = undefined;
    for (const control of controls) {
      display(control, typed[/** @type {keyof typeof DEFAULT_NEEDS} */ (control.name)].trim());
      setError(control, problemWith(control, read));
    }
    if (root.querySelector(".needs .error:not(:empty)")) return undefined;
    try {
      const plan = engine.call("design.solve", { needs: read, now: Date.now() });
      needs = read;
      return plan;
    } catch (error) {
      const culprit = error instanceof FlakeError && controls.find(({ name }) => name === error.code);
      if (!culprit) throw error;
      setError(culprit, error.message);
      return undefined;
    }
  }

  /** @param {Plan["steps"][number]} step */
  function drawStep({ field, working, power, bits }) {
    const lines = h("div", {}, ...[...working, power].map((line) => h("p", {}, withPowers(line))));
    const item = stamp(root, "step", { field, working: lines, bits, unit: bitUnit(bits) });
    item.dataset.tone = TONES[field];
    return item;
  }

  /** @param {Plan} plan */
  function drawFit({ steps, sum, needed, room, text }) {
    const dealt = steps.filter(({ spare }) => spare > 0).map(({ field, spare }) => `${field} +${spare}`);
    const spare = `${room - needed} ${bitUnit(room - needed)}`;
    const fit = stamp(root, "fits", {
      sum,
      room,
      text,
      spare,
      why: stamp(root, `room-${room}`),
      dealt: dealt.join(", "),
    });
    find(fit, ".spare").hidden = needed === room;
    drawSegments(root, find(fit, ".rival-fields"), review(text));
    find(fit, "button").addEventListener("click", () => {
      update({ layout: text });
      find(root, "[role=slider]").focus({ preventScroll: true });
      scrollTo(0, 0);
    });
    return fit;
  }

  /** @param {Plan} plan */
  function drawOverflow({ sum, needed, room, remedies }) {
    const over = `${needed - room} ${bitUnit(needed - room)}`;
    const overflow = stamp(root, "overflows", { sum, room, over, why: stamp(root, `room-${room}`) });
    for (const remedy of remedies) {
      const button = h("button", { type: "button" }, remedy.advice);
      button.addEventListener("click", () => {
        update(toParams(remedy.needs));
        outcome.focus();
      });
      find(overflow, ".remedies").append(button);
    }
    return overflow;
  }

  return (state, { layout }) => {
    const wanted = JSON.stringify(controls.map(({ name }) => state[name]));
    if (wanted !== drawnFor) {
      drawnFor = wanted;
      const plan = solve(state);
      find(root, ".no-plan").hidden = Boolean(plan);
      find(root, ".steps").replaceChildren(...(plan?.steps.map(drawStep) ?? []));
      outcome.replaceChildren(plan ? (plan.text ? drawFit : drawOverflow)(plan) : "");
    }
    /** @type {Verdict[]} */
    const verdicts = needs && layout ? engine.call("design.check", { layout, needs, now: Date.now() }) : [];
    find(root, ".verdicts").hidden = verdicts.length === 0;
    find(root, ".verdicts ul").replaceChildren(
      ...verdicts.map(({ met, reason }) => stamp(root, met ? "met" : "unmet", { reason: withPowers(reason) })),
    );
  };
}

/** @param {number} bits */
function bitUnit(bits) {
  return bits === 1 ? "bit" : "bits";
}
