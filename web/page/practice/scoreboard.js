import { fill, find, h, showWhen, stamp } from "../shared/dom.js";
import { fragment } from "../shared/links.js";
import { KEY, openProgress } from "./progress.js";

/** @import { Ref } from "./practice.js" */

export const LEVELS = 3;
const STREAK_TO_ADVANCE = 3;
const EACH_LEVEL = Array.from({ length: LEVELS }, (_, i) => i + 1);

/** It outlives the view, so that scores that cannot be saved last as long as the page. */
const progress = openProgress(() => localStorage);

/**
 * The list of drills with their scores, the levels, and the reset.
 * @param {HTMLElement} root
 * @param {AbortSignal} signal
 */
export function scoreboard(root, signal) {
  const footer = find(root, ".progress");
  const links = new Map([...find(root, ".kinds").querySelectorAll("a")].map((a) => [a.dataset.kind ?? "", a]));
  const levels = EACH_LEVEL.map((value) =>
    h("label", {}, h("input", { type: "radio", name: "level", value }), h("span")),
  );
  find(root, ".levels").append(...levels);

  /** @type {(kind: string, level: number) => boolean} */
  const isPassed = (kind, level) => progress.score(kind, level).best >= STREAK_TO_ADVANCE;
  /** @param {string} kind */
  const levelFor = (kind) => Math.min((EACH_LEVEL.findLast((level) => isPassed(kind, level)) ?? 0) + 1, LEVELS);

  function drawScores() {
    const total = { tried: 0, right: 0 };
    for (const [kind, link] of links) {
      const scores = EACH_LEVEL.map((level) => progress.score(kind, level));
      const [tried, right] = /** @type {const} */ (["tried", "right"]).map((key) =>
        scores.reduce((sum, score) => sum + score[key], 0),
      );
      total.tried += tried;
      total.right += right;
      const pips = EACH_LEVEL.map((level) => h("i", { "data-passed": isPassed(kind, level) }));
      link.href = fragment("practice", { part: "drills", drill: kind });
      link.replaceChildren(
        find(link, "b"),
        h("span", {}, ...pips, tried > 0 && stamp(root, "score", { tried, right })),
      );
    }
    const trouble = progress.trouble();
    fill(footer, total);
    showWhen(footer, { blocked: trouble === "blocked", damaged: trouble === "damaged", newer: trouble === "newer" });
  }

  footer.addEventListener("click", ({ target }) => {
    const act = target instanceof HTMLButtonElement && target.dataset.act;
    if (!act) return;
    if (act === "erase") progress.reset();
    drawScores();
    showWhen(footer, { confirming: act === "reset", calm: act !== "reset" });
    find(footer, `[data-act="${act === "reset" ? "keep" : "reset"}"]`).focus();
  });

  const reload = () => {
    progress.refresh();
    drawScores();
  };
  window.addEventListener("storage", ({ key }) => (key === KEY || key === null) && reload(), { signal });
  reload();

  return {
    kinds: [...links.keys()],
    levelFor,
    /** @param {string} kind */
    titleOf: (kind) => links.get(kind)?.dataset.title,
    /** Only at the moment of passing: someone who comes back to a level may stay. */
    isPromoted: (/** @type {Ref} */ { kind, level }) =>
      level < LEVELS && progress.score(kind, level).streak === STREAK_TO_ADVANCE,
    /** @type {typeof progress.record} */
    record(ref, isRight) {
      progress.record(ref, isRight);
      drawScores();
    },
    /** @param {Ref} ref */
    show({ kind, level }) {
      for (const [name, link] of links) link.ariaCurrent = name === kind ? "true" : null;
      const names = links.get(kind)?.dataset.levels?.split(",") ?? [];
      levels.forEach((label, i) => {
        find(label, "input", HTMLInputElement).checked = i + 1 === level;
        find(label, "span").textContent = names[i];
      });
    },
  };
}
