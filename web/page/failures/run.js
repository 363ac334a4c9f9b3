import { FlakeError } from "../../client/error.js";

/** @import { Run } from "./failures.js" */
/** @typedef {Record<string, string>} State */

/** The URL parameters that decide a run. The rest only choose what is shown of it. */
const RUN_KEYS = ["lesson", "case", "remedy", "faults", "seed"];

/** @param {import("../../client/engine.js").Engine} engine */
export function runOpener(engine) {
  /** @type {{ key: string, run: Run } | undefined} */
  let last;

  /**
   * The same Run object comes back for as long as the link names the same run.
   * @param {State} state
   */
  function runOf(state) {
    const link = Object.fromEntries(RUN_KEYS.map((name) => [name, state[name] ?? ""]));
    const key = JSON.stringify(link);
    if (key !== last?.key) last = { key, run: engine.call("failures.open", link) };
    return last.run;
  }

  return {
    /** Throws if the state names no run. */
    check: runOf,

    /**
     * Opens what it can of a state, and says what it had to leave out.
     * @param {State} wanted
     */
    open(wanted) {
      const state = { ...wanted };
      const problems = [];
      for (;;) {
        try {
          return { run: runOf(state), state, problems };
        } catch (error) {
          if (!(error instanceof FlakeError)) throw error;
          const culprit = RUN_KEYS.find((name) => error.code === `bad-${name}` && state[name]);
          if (!culprit) throw error;
          problems.push(error.message);
          delete state[culprit];
        }
      }
    },
  };
}
