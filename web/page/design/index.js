import { find, messageOf, setText } from "../shared/dom.js";
import { layoutPicker } from "../shared/layout-picker.js";
import { phrase } from "../shared/templates.js";
import { mountBar } from "./bar.js";
import { mountClock } from "./clock.js";
import { mountSnippets, mountTextForm } from "./exports.js";
import { mountFields } from "./fields.js";
import { mountPlanner } from "./planner.js";
import { mountReadings } from "./readings.js";

/** @import { Bench, Gesture, Review } from "./design.js" */

const DEFAULT_LAYOUT = "twitter";

/** @type {import("../router.js").Mount} */
export function mount(root, { engine, go }) {
  /** @type {Record<string, string>} */
  let state = {};
  /** @type {Review} */
  let shown;
  /** @type {Gesture | undefined} The gesture that made the newest step of history, until it ends. */
  let ongoing;
  /** @type {Gesture | undefined} The gesture whose edit is being drawn. */
  let cause;

  /** @type {Bench} */
  const bench = {
    root,
    engine,
    review: (text) => engine.call("design.review", { text, now: Date.now() }),
    update(changes, gesture) {
      cause = gesture;
      go({ ...state, ...changes }, { replace: gesture !== undefined && gesture === ongoing });
      cause = undefined;
    },
    edit(change, gesture) {
      const draft = structuredClone(shown.draft);
      change(draft);
      bench.update({ layout: engine.call("design.write", { draft }) }, gesture);
    },
    display(control, value) {
      if (control !== cause && control.value !== value) control.value = value;
    },
  };
  for (const ending of ["focusout", "pointerup"]) root.addEventListener(ending, () => (ongoing = undefined));

  const preset = find(root, "[name=preset]", HTMLSelectElement);
  const compare = find(root, "[name=compare]", HTMLSelectElement);
  preset.addEventListener("change", () => bench.update({ layout: preset.value }));
  compare.addEventListener("change", () => bench.update({ compare: compare.value }));
  const [showPreset, showCompared] = [preset, compare].map((select) => layoutPicker(select, engine));
  const [drawBar, drawReadings] = [mountBar(bench), mountReadings(bench)];
  const [drawFields, drawClock, drawText] = [mountFields(bench), mountClock(bench), mountTextForm(bench)];
  const [drawPlanner, drawSnippets] = [mountPlanner(bench), mountSnippets(bench)];

  /**
   * @param {string} text From the URL, so it may be anything.
   * @returns {{ review?: Review, unreadable?: { text: string, reason: string } }}
   */
  function open(text) {
    try {
      return { review: bench.review(text) };
    } catch (error) {
      return { unreadable: { text, reason: messageOf(error) } };
    }
  }

  return (next) => {
    const isNewDraft = !shown || next.layout !== state.layout || cause !== undefined;
    state = next;
    ongoing = cause;
    const ours = open(state.layout || DEFAULT_LAYOUT);
    const theirs = state.compare ? open(state.compare) : {};
    shown = ours.review ?? bench.review(DEFAULT_LAYOUT);

    const notice = find(root, ".link-problems");
    const problems = [
      ours.unreadable && phrase(root, "bad-layout", ours.unreadable),
      theirs.unreadable && phrase(root, "bad-rival", theirs.unreadable),
    ].filter(Boolean);
    setText(notice, problems.join(" "));
    notice.hidden = problems.length === 0;

    showPreset(shown.layout && !shown.layout.includes(":") ? shown.layout : shown.text);
    showCompared(theirs.review?.layout ?? "");
    drawBar(shown, theirs.review);
    drawReadings(shown, theirs.review);
    if (isNewDraft) {
      drawFields(shown);
      drawClock(shown);
      drawText(shown, ours.unreadable);
    }
    drawPlanner(state, shown);
    drawSnippets(state.lang || "go", shown);
  };
}
