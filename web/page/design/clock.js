import { announce, find, setError, setText, stamp } from "../shared/dom.js";
import { utcTime } from "../shared/format.js";
import { withPowers } from "../shared/powers.js";

/** @import { Bench, Finding, Review } from "./design.js" */

/**
 * The tick and the epoch, and the mistakes, most of which an epoch mends.
 * @param {Bench} bench
 * @returns {(review: Review) => void}
 */
export function mountClock({ root, edit, update, display }) {
  const tick = find(root, "[name=tick]", HTMLInputElement);
  const epoch = find(root, "[name=epoch]", HTMLInputElement);
  /** @type {string | undefined} */
  let announced;

  /** @param {{ tick: string } | { epoch: string }} change */
  const set = (change, /** @type {Element | undefined} */ gesture = undefined) =>
    edit((draft) => Object.assign(draft, change), gesture);

  tick.addEventListener("input", () => set({ tick: tick.value }, tick));
  epoch.addEventListener("input", () => set({ epoch: epoch.value }, epoch));
  find(root, "[name=today]").addEventListener("click", () => set({ epoch: utcTime(Date.now()).split(" ")[0] }));
  for (const button of root.querySelectorAll("button")) {
    const { tick, epoch, layout } = button.dataset;
    if (tick) button.addEventListener("click", () => set({ tick }));
    if (epoch) button.addEventListener("click", () => set({ epoch }));
    if (layout) button.addEventListener("click", () => update({ layout }));
  }

  /** @param {Finding} finding */
  function drawFinding({ grave, title, message, fix }) {
    const item = stamp(root, "finding", { title, message: withPowers(message), fix });
    item.dataset.tone = grave ? "bad" : "warn";
    const button = find(item, "button");
    button.hidden = !fix;
    button.addEventListener("click", () => {
      set({ epoch: fix });
      find(root, "#checks-title").focus();
    });
    return item;
  }

  return ({ draft, fields, layout, problems, epochNote, findings }) => {
    display(tick, draft.tick);
    display(epoch, draft.epoch);
    setError(tick, problems.tick);
    setError(epoch, problems.epoch);
    setText(find(root, "#epoch-note"), epochNote);
    find(root, ".findings").replaceChildren(...findings.map(drawFinding));
    find(root, ".all-clear").hidden = !layout || findings.length > 0;
    find(root, ".unchecked").hidden = Boolean(layout);

    const news = [...Object.values(problems), ...fields.map((f) => f.problem), ...findings.map((f) => `${f.title}.`)];
    const summary = news.filter(Boolean).join(" ");
    if (announced !== undefined && summary !== announced) announce(summary);
    announced = summary;
  };
}
