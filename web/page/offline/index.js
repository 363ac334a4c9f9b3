import { copyOnClick } from "../shared/copy.js";
import { find } from "../shared/dom.js";
import { calculator } from "./calculator.js";
import { liveTabs } from "./live.js";

/** @type {import("../router.js").Mount} */
export const mount = (root, { engine, go, signal }) => {
  /** @type {Record<string, string>} */
  let state = {};
  const setPaused = liveTabs(find(root, ".live"), root, engine, signal);
  const showOdds = calculator(find(root, ".odds"), engine, (change) => go({ ...state, ...change }, { replace: true }));

  const issuing = find(root, ".issuing");
  issuing.addEventListener("click", () => go({ ...state, paused: state.paused === "1" ? null : 1 }, { replace: true }));
  copyOnClick(find(root, ".copy"), () => `${find(root, ".snippet pre").textContent}\n`);
  navigator.serviceWorker?.ready.then(() => find(root, ".saved").removeAttribute("hidden"));

  return (shown) => {
    state = shown;
    issuing.ariaChecked = String(state.paused !== "1");
    setPaused(state.paused === "1");
    showOdds(state);
  };
};
