import { MAX_ENTRIES, MAX_SIZE } from "../../client/bulk/text.js";
import { fill, find, messageOf, setError } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { exampleList } from "./example-list.js";
import { decodeInWorker } from "./job.js";
import { outcomeView } from "./outcome.js";
import { setValue } from "./parts.js";
import { fileState, heldFile, LONGEST_LIST, listState } from "./source.js";

/** @import { Bench, State } from "./decode.js" */

/** Each run starts a worker, so typing waits for a pause. */
const TYPING_PAUSE_MS = 200;

/**
 * Many IDs at once: takes the list or file, and runs the job.
 * @param {HTMLElement} panel
 * @param {Bench} bench
 * @returns {(state: State) => void}
 */
export function manyTool(panel, bench) {
  const textarea = find(panel, "textarea", HTMLTextAreaElement);
  const prompt = textarea.placeholder;
  const working = find(panel, ".working");
  const progress = find(working, "progress", HTMLProgressElement);
  const showOutcome = outcomeView(panel, bench);
  fill(panel, { limits: `${MAX_SIZE / 1e6} MB and ${count(MAX_ENTRIES)}` });
  listenForSources(panel, textarea, bench);

  /** @type {State} */
  let state = {};
  /** @type {string | undefined} */
  let example;
  /** @type {{ inputs: unknown[], stop: AbortController, outcome?: import("./job.js").Outcome } | undefined} */
  let job;
  bench.signal.addEventListener("abort", () => job?.stop.abort());

  /**
   * @param {NonNullable<typeof job>} own
   * @param {string | File} source
   */
  async function run(own, source) {
    if (own.stop.signal.aborted) return;
    const request = { module: bench.engine.module, source, layout: state.layout, column: state.column };
    try {
      own.outcome = await decodeInWorker(request, (done) => progress.setAttribute("value", `${done}`), own.stop.signal);
    } catch (error) {
      setError(textarea, messageOf(error));
    }
    setWorking(false);
    showOutcome(own.outcome, state);
  }

  /** @param {boolean} isWorking */
  function setWorking(isWorking) {
    working.hidden = !isWorking;
    panel.classList.toggle("busy", isWorking);
    progress.removeAttribute("value");
  }

  return (next) => {
    if (next.list?.length > LONGEST_LIST) return bench.change(listState(next.list), { replace: true });
    state = next;
    example ??= exampleList(bench.engine);
    const file = state.file ? heldFile(state.file) : undefined;
    const source = state.file ? file : state.list || example;
    setValue(textarea, state.list);
    textarea.placeholder = state.file ? prompt : `${prompt}\n\n${example.split("\n", 5).join("\n")}`;
    fill(find(panel, ".source"), { name: state.file?.slice(0, 200) });
    find(panel, ".held").hidden = !file;
    find(panel, ".gone").hidden = source !== undefined;

    const inputs = [source, state.layout, state.column];
    if (job?.inputs.every((input, i) => input === inputs[i])) {
      if (job.outcome) showOutcome(job.outcome, state);
      return;
    }
    job?.stop.abort();
    const own = { inputs, stop: new AbortController() };
    const pause = job && typeof source === "string" ? TYPING_PAUSE_MS : 0;
    job = own;
    setError(textarea);
    setWorking(source !== undefined);
    if (source === undefined) showOutcome(undefined, state);
    else setTimeout(() => run(own, source), pause);
  };
}

/**
 * @param {HTMLElement} panel
 * @param {HTMLTextAreaElement} textarea
 * @param {Bench} bench
 */
function listenForSources(panel, textarea, { change }) {
  const chooser = find(panel, 'input[type="file"]', HTMLInputElement);
  textarea.addEventListener("input", () => change(listState(textarea.value), { replace: true }));
  // Laying out a long list in the textarea would freeze the page for longer than decoding it takes.
  textarea.addEventListener("paste", (event) => {
    const pasted = event.clipboardData?.getData("text") ?? "";
    if (pasted.length <= LONGEST_LIST) return;
    event.preventDefault();
    const { value, selectionStart, selectionEnd } = textarea;
    change(listState(value.slice(0, selectionStart) + pasted + value.slice(selectionEnd)));
  });
  chooser.addEventListener("change", () => {
    const [file] = chooser.files ?? [];
    if (file) change(fileState(file));
    // So that choosing the same file again, once edited, reads it again.
    chooser.value = "";
  });
  find(panel, '[name="forget"]').addEventListener("click", () => {
    change(listState(""));
    textarea.focus();
  });
}
