import { announce, fill, find, h, stamp } from "../shared/dom.js";
import { fragment } from "../shared/links.js";
import * as alternatives from "./figures-alternatives.js";
import * as design from "./figures-design.js";
import * as failures from "./figures-failures.js";
import { designLink, slotsOf } from "./parts.js";

/** @import { Alternatives, Briefing } from "./practice.js" */

/**
 * Draws into an element of a step that has a data-figure.
 * @typedef {(figure: HTMLElement, context: {
 *   root: HTMLElement,
 *   briefing: Briefing,
 *   others: () => Alternatives,
 *   label: (name: string) => HTMLElement,
 *   dissect: (id: string, layout: string) => import("../shared/anatomy.js").Dissected,
 * }) => void} Figure
 */

/** @type {Record<string, Figure>} */
const FIGURES = { ...alternatives, ...design, ...failures };

/** @type {Record<string, number>} */
const KEYS = { ArrowRight: 1, PageDown: 1, " ": 1, ArrowLeft: -1, PageUp: -1 };
/** Some clickers send these. They are left to scroll a step that does not fit the screen. */
const SCROLL_KEYS = { ArrowDown: 1, ArrowUp: -1 };

/** @type {import("./index.js").Part} */
export const talk = (root, { engine, go, signal }) => {
  const steps = [...root.querySelectorAll("template")].filter(({ dataset }) => dataset.step);
  const names = steps.map(({ dataset }) => dataset.step ?? "");
  const stage = find(root, ".stage");
  const [previous, next] = ["-1", "1"].map((by) => find(root, `[data-by="${by}"]`));
  /** @type {Briefing} */
  const briefing = engine.call("practice.briefing");
  const { specimen, needs } = briefing;
  const slots = slotsOf(briefing);
  /** @type {Alternatives | undefined} */
  let weighed;
  let shown = -1;

  /** @param {number} by */
  const move = (by) => names[shown + by] && go({ step: names[shown + by] });
  previous.addEventListener("click", () => move(-1));
  next.addEventListener("click", () => move(1));
  window.addEventListener(
    "keydown",
    (event) => {
      const by = stepsFor(event);
      if (!by) return;
      event.preventDefault();
      if (!event.repeat) move(by);
    },
    { signal },
  );

  const screen = find(root, '[data-act="screen"]');
  screen.hidden = !document.fullscreenEnabled;
  screen.addEventListener("click", () => {
    void (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
    // Space must now advance, not press this button again.
    next.focus();
  });

  const marks = steps.map(({ content, dataset }) => {
    const title = find(fill(document.importNode(content, true), slots), "h1").textContent;
    return h("a", { href: fragment("practice", { step: dataset.step }), title, "aria-label": title });
  });
  const chapters = [...new Set(steps.map(({ dataset }) => dataset.chapter))].map((chapter) => {
    const own = marks.filter((_, i) => steps[i].dataset.chapter === chapter);
    return h("div", { "--steps": own.length }, h("div", {}, ...own), h("span", {}, chapter));
  });
  find(root, ".contents").append(...chapters);

  /** @param {number} index */
  function build(index) {
    const step = fill(h("section", { class: "step" }, document.importNode(steps[index].content, true)), slots);
    find(step, ".asked").prepend(stamp(root, "interviewer"));
    step.querySelector("[data-needs]")?.setAttribute("href", designLink(needs));
    step.querySelector("[data-specimen]")?.setAttribute("href", fragment("playground", { id: specimen.id }));
    for (const figure of step.querySelectorAll("[data-figure]")) {
      FIGURES[figure.getAttribute("data-figure") ?? ""](/** @type {HTMLElement} */ (figure), {
        root,
        briefing,
        others: () => (weighed ??= engine.call("practice.alternatives")),
        label: (name) => find(figure, `[data-label="${name}"]`),
        dissect: (id, layout) => engine.call("dissect", { id, layout }),
      });
    }
    return step;
  }

  return (read) => {
    const index = names.indexOf(read("step", `one of ${names.join(", ")}`, (text) => names.includes(text)) ?? names[0]);
    if (index === shown) return;
    const hadFocus = stage.contains(document.activeElement);
    stage.replaceChildren(build(index));
    if (shown >= 0) {
      announce(`${index + 1} / ${steps.length}. ${find(stage, ".asked").textContent} ${find(stage, "h1").textContent}`);
      scrollTo(0, 0);
    }
    if (hadFocus) next.focus();
    shown = index;
    marks.forEach((mark, i) => {
      mark.ariaCurrent = i === index ? "step" : null;
      mark.classList.toggle("done", i < index);
    });
    previous.ariaDisabled = index === 0 ? "true" : null;
    next.ariaDisabled = index === steps.length - 1 ? "true" : null;
    fill(find(root, ".remote"), { place: `${index + 1} / ${steps.length}` });
  };
};

/**
 * How far a key moves the talk, if at all.
 * @param {KeyboardEvent} event
 */
function stepsFor({ key, target, altKey, ctrlKey, metaKey, shiftKey }) {
  if (altKey || ctrlKey || metaKey || (key === " " && target instanceof HTMLButtonElement)) return 0;
  if (shiftKey) return key === " " ? -1 : 0;
  const fits = document.documentElement.scrollHeight <= innerHeight;
  return { ...(fits && SCROLL_KEYS), ...KEYS }[key] ?? 0;
}
