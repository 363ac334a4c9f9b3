import { bitStrip } from "../shared/bit-strip.js";
import { copyOnClick } from "../shared/copy.js";
import { fill, find, showWhen } from "../shared/dom.js";
import { count, utcTime } from "../shared/format.js";
import { fragment } from "../shared/links.js";
import { attempt, boundInput, describe, inWords, setValue } from "./parts.js";

/** @import { Decoded } from "../../client/decoder.js" */
/** @import { Bench, Epoch, Period, State } from "./decode.js" */

/**
 * From an ID and the time it was made to the epoch.
 * @param {HTMLElement} panel
 * @param {Bench} bench
 * @returns {(state: State) => void}
 */
export function epochTool(panel, { engine, change }) {
  const [idInput, madeInput] = ["id", "made"].map((name) => boundInput(panel, name, change));
  const result = find(panel, ".result");
  const drawBits = bitStrip(find(panel, ".bits"));
  copyOnClick(find(panel, ".sql button"), () => find(panel, ".sql code").textContent ?? "");

  return (state) => {
    setValue(idInput, state.id);
    setValue(madeInput, state.made);
    const example = !state.id && !state.made;
    const [text, made] = [idInput, madeInput].map((input) => (example ? input.placeholder : input.value));
    /** @type {Decoded | undefined} */
    const read = attempt(idInput, () => engine.call("decode", { text, options: { layout: state.layout } }));
    /** @type {[Period, Epoch | undefined] | undefined} */
    const answer = attempt(madeInput, () => [
      engine.call("decode.period", made),
      read && engine.call("decode.epoch", { id: read.id, layout: read.layout, made }),
    ]);
    const [period, epoch] = answer ?? [];
    result.hidden = !epoch;
    if (!read || !period || !epoch) return;

    const { id } = read;
    const layout = describe(engine, epoch.layout);
    drawBits(engine.call("dissect", { id, layout: layout.text }).fields);
    fill(result, {
      made: span(period),
      ticks: count(epoch.ticks),
      tick: count(layout.tick),
      // An epoch is a whole millisecond.
      window: span({ first: Math.min(Math.ceil(epoch.window.first), epoch.window.last), last: epoch.window.last }),
      best: utcTime(epoch.best),
      unixMs: epoch.best,
      why: epoch.why,
      definition: layout.definition,
      matches: inWords(epoch.matches.map((name) => describe(engine, name).title)),
    });
    showWhen(result, { example, matches: epoch.matches.length });
    for (const link of result.querySelectorAll("a")) {
      const view = link.dataset.view ?? "";
      link.href = fragment(view, { id: view === "design" ? null : id, layout: layout.text });
    }
  };
}

/** @param {Period} period */
function span({ first, last }) {
  const [from, to] = [first, last].map(utcTime);
  if (from === to) return from;
  const [day, time] = to.split(" ");
  return `${from} to ${from.startsWith(day) ? time : to}`;
}
