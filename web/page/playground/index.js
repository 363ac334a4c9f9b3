import { announce, find, messageOf, setError } from "../shared/dom.js";
import { anatomy } from "./anatomy.js";
import { bench } from "./bench.js";
import { comparison } from "./comparison.js";
import { derivation } from "./derivation.js";
import { hero } from "./hero.js";
import { motion } from "./motion.js";
import { pointing } from "./pointing.js";
import { recent } from "./recent.js";

/** @import { Act, View } from "./model.js" */

/** @type {import("../router.js").Mount} */
export const mount = (root, { engine, go, signal }) => {
  const generate = find(root, '[data-act="generate"]');
  /** @type {Record<string, string>} */
  let params = {};
  /** @type {View | undefined} The result of the action under way, which spares working it out again from the URL. */
  let acted;

  /** @type {Act} */
  const act = (action, { source = generate, replace = false } = {}) => {
    /** @type {View} */
    let view;
    try {
      view = engine.call("playground.act", { params, action, now: Date.now() });
    } catch (error) {
      setError(source, messageOf(error));
      return false;
    }
    setError(source);
    enter(view, replace);
    return true;
  };

  /**
   * @param {View} view
   * @param {boolean} replace
   */
  function enter(view, replace) {
    acted = view;
    go(view.params, { replace });
    acted = undefined;
  }

  const player = motion(root, act, signal);
  const parts = [
    hero(root, act),
    anatomy(root, act, signal),
    bench(root, act, engine, signal),
    comparison(root, act),
    recent(root, act),
    derivation(root),
    pointing(root, engine),
    player.draw,
  ];

  for (const button of root.querySelectorAll("button[data-act]")) {
    const kind = button.getAttribute("data-act") ?? "";
    button.addEventListener("click", () => {
      if (!act({ kind })) return;
      announce(summary(root));
      if (button.closest("[hidden]")) generate.focus();
    });
  }

  return (state) => {
    if (!acted) {
      player.pause();
      setError(generate);
    }
    /** @type {View} */
    const view = acted ?? engine.call("playground.show", { params: state, now: Date.now() });
    params = view.params;
    // A link with no ID gets a new one, which the URL must then name.
    if (!state.id && !acted) enter(view, true);
    else for (const draw of parts) draw(view);
  };
};

/**
 * What a button has just led to, for screen readers.
 * @param {HTMLElement} root
 */
function summary(root) {
  const shown = root.querySelectorAll('.regression:not([hidden]) [data-lane], [data-when="waiting"]:not([hidden])');
  const texts = [...shown].map((element) => element.textContent);
  return texts.join(" ") || find(root, '[name="id"]', HTMLInputElement).value;
}
