import { fill, find, showWhen, stamp } from "../shared/dom.js";
import { prediction } from "../shared/prediction.js";
import { markTab } from "../shared/tabs.js";
import { loadMarkup } from "../shared/templates.js";
import { showOnly } from "./display.js";

/** @import { Run } from "./failures.js" */

const markup = await loadMarkup(new URL("lessons.html", import.meta.url));
const prose = document.createRange().createContextualFragment(markup);

/**
 * The lesson's title, question and explanation.
 * @param {HTMLElement} root
 * @param {{ guess: (guess: string) => void, act: () => void }} on
 * @returns {(run: Run, guess: string | undefined, isRevealed: boolean) => HTMLElement} Redraws, and returns the lesson's words.
 */
export function lessonPanel(root, on) {
  const ask = find(root, ".ask");
  const why = find(root, ".why");
  const onward = find(root, ".onward");
  // On a phone the link lies far below the question that it leads to.
  find(onward, "a").addEventListener("click", () => {
    find(root, ".tabs [aria-current] + a").focus({ preventScroll: true });
    scrollTo(0, 0);
  });
  /** @type {ReturnType<typeof build> | undefined} */
  let shown;

  /** @param {string} lesson */
  function build(lesson) {
    const copy = stamp(prose, lesson);
    ask.replaceChildren(...find(copy, "[data-part=ask]").children);
    why.replaceChildren(stamp(root, "verdict"), ...find(copy, "[data-part=why]").children);
    markTab(root, lesson);
    const next = root.querySelector(".tabs [aria-current] + a");
    if (next instanceof HTMLAnchorElement) {
      find(onward, "a", HTMLAnchorElement).href = next.href;
      fill(onward, { next: find(stamp(prose, next.dataset.tab ?? ""), "h1").textContent });
    }
    const words = stamp(prose, lesson);
    if (!ask.querySelector(".prediction")) return { lesson, words };
    const question = find(ask, ".prediction");
    const act = find(ask, ".act");
    act.addEventListener("click", on.act);
    return { lesson, words, quiz: { question, act, draw: prediction(question, on.guess) } };
  }

  return (run, guess, isRevealed) => {
    if (shown?.lesson !== run.lesson) shown = build(run.lesson);
    const { quiz, words } = shown;
    for (const part of [ask, why]) showOnly(part, "data-case", run.case);
    why.hidden = onward.hidden = !quiz || !isRevealed;
    if (quiz) {
      const isAsked = run.case === (run.cases[0] ?? "");
      const phase = quiz.draw(guess, isRevealed ? run.answer : undefined);
      quiz.question.hidden = !isAsked;
      quiz.act.hidden = !isAsked || phase !== "guessed";
      const [right, wrong] = [isAsked && phase === "right", isAsked && phase === "wrong"];
      showWhen(why, { right, wrong, ungraded: !right && !wrong });
    }
    return words;
  };
}
