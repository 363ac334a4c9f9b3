import { find, stamp } from "../shared/dom.js";
import { prediction } from "../shared/prediction.js";
import { showOnly } from "./display.js";

/** @import { Run } from "./failures.js" */

const response = await fetch(new URL("lessons.html", import.meta.url));
if (!response.ok) throw new Error(`${response.url} answered ${response.status}.`);
const prose = document.createRange().createContextualFragment(await response.text());

/**
 * The lesson's title, question and explanation.
 * @param {HTMLElement} root
 * @param {{ guess: (guess: string) => void, act: () => void }} on
 * @returns {(run: Run, guess: string | undefined, isRevealed: boolean) => HTMLElement} Redraws, and returns the lesson's words.
 */
export function lessonPanel(root, on) {
  const ask = find(root, ".ask");
  const why = find(root, ".why");
  /** @type {ReturnType<typeof build> | undefined} */
  let shown;

  /** @param {string} lesson */
  function build(lesson) {
    const copy = stamp(prose, lesson);
    ask.replaceChildren(...find(copy, "[data-part=ask]").children);
    why.replaceChildren(stamp(root, "verdict"), ...find(copy, "[data-part=why]").children);
    for (const link of root.querySelectorAll(".lessons a")) {
      link.ariaCurrent = link.getAttribute("data-lesson") === lesson ? "page" : null;
    }
    root.dataset.lesson = lesson;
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
    why.hidden = !quiz || !isRevealed;
    if (quiz) {
      const isAsked = run.case === (run.cases[0] ?? "");
      const phase = quiz.draw(guess, isRevealed ? run.answer : undefined);
      quiz.question.hidden = !isAsked;
      quiz.act.hidden = !isAsked || phase !== "guessed";
      showOnly(why, "data-phase", isAsked ? phase : "other");
    }
    return words;
  };
}
