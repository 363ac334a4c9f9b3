import { copyOnClick } from "../shared/copy.js";
import { announce, fill, find } from "../shared/dom.js";
import { fragment } from "../shared/links.js";
import { SKIP } from "../shared/prediction.js";
import { phrase } from "../shared/templates.js";
import { choices } from "./choices.js";
import { countsAsText, unitOf } from "./display.js";
import { injector } from "./injector.js";
import { lessonPanel } from "./lesson.js";
import { machineCards } from "./machines.js";
import { outcomesTable } from "./outcomes.js";
import { picture } from "./pictures.js";
import { counters, pair, stream } from "./readouts.js";
import { runOpener } from "./run.js";
import { timeline } from "./timeline.js";
import { transport } from "./transport.js";

/** @import { Frame, Run } from "./failures.js" */
/** @import { Params } from "../shared/links.js" */

/** @type {import("../router.js").Mount} */
export function mount(root, { engine, go, signal }) {
  const openRun = runOpener(engine);
  /** @type {Record<string, string>} */
  let state = {};
  /** @type {Run} */
  let run;
  let now = 0;

  /** @param {number} t */
  function seek(t) {
    go({ ...state, t: Number(t.toFixed(3)) }, { replace: true });
    if (t < run.length) return;
    const summary = phrase(root, "summary", countsAsText(run, frame().counts));
    announce(`${summary} ${root.querySelector(".verdict [data-graded]:not([hidden])")?.textContent ?? ""}`);
  }

  /**
   * Changes the run and plays it, from the lesson's cue or an earlier fault of the learner's.
   * @param {Params} changes
   * @param {number} [from]
   */
  function rerun(changes, from) {
    go({ ...state, ...changes, t: undefined });
    player.demonstrate(from ?? Math.min(run.cue, ...run.injected.map(({ at }) => at)));
  }

  /** @returns {Frame} */
  const frame = () => engine.call("failures.frame", now);

  const player = transport(root, seek, signal);
  const faults = injector(root, {
    check: (text) => openRun.check({ ...state, faults: text }),
    change: (text, from) => rerun({ faults: text }, from),
  });
  const drawLesson = lessonPanel(root, {
    guess: (guess) => (guess === SKIP ? act({ guess }) : go({ ...state, guess })),
    act: () => act({}),
  });
  const drawChoices = choices(root, {
    remedy: (remedy) => rerun({ remedy }),
    // The learner's faults name machines and times that another case may lack.
    case: (name) => rerun({ case: name, faults: undefined }),
  });
  const drawOutcomes = outcomesTable(root);
  const parts = [
    counters(root),
    machineCards(root, (machine, card) => {
      player.stop();
      faults.open(machine, card, now < run.length ? now : run.cue);
    }),
    timeline(root, player.scrub, signal),
    picture(root, engine),
    pair(root),
    stream(root),
    player.draw,
  ];

  /** @param {Params} changes */
  function act(changes) {
    rerun({ ...changes, remedy: undefined });
    find(root, ".play").focus({ preventScroll: true });
    find(root, ".instrument").scrollIntoView({ block: "nearest" });
  }

  find(root, ".reseed").addEventListener("click", () => rerun({ seed: (Number(run.seed) + 1) % 2 ** 32 }));
  copyOnClick(find(root, ".share"), () => new URL(fragment("failures", state), location.href).href);

  /**
   * @param {string | undefined} text
   * @param {string[]} problems
   */
  function timeIn(text, problems) {
    if (!text) return run.cue;
    const t = Number(text);
    if (t >= 0 && t <= run.length) return t;
    problems.push(phrase(root, "bad-time", { t: `"${text.slice(0, 40)}"`, length: run.length }));
    return run.cue;
  }

  return (wanted) => {
    const opened = openRun.open(wanted);
    const isNewRun = opened.run !== run;
    const problems = [...opened.problems];
    ({ run, state } = opened);
    now = timeIn(state.t, problems);

    fill(find(root, ".link-problem"), { problem: problems.join(" ") }).hidden = problems.length === 0;
    // Once the end has been seen, going back in time keeps the explanation.
    if (now >= run.length) state.seen = "1";
    const isRevealed = state.seen === "1";
    const words = drawLesson(run, state.guess, isRevealed);
    if (isNewRun) {
      fill(root, { unit: unitOf(run), seed: run.seed });
      drawChoices(run, words);
      faults.draw(run);
    }
    drawOutcomes(run, words, isRevealed);
    const shown = frame();
    for (const draw of parts) draw(run, shown, now);
  };
}
