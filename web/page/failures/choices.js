import { fill, find, h } from "../shared/dom.js";

/** @import { Run } from "./failures.js" */

const NO_REMEDY = "none";

/**
 * The remedy's switch, and the choice of remedy and of case.
 * @param {HTMLElement} root
 * @param {{ remedy: (name?: string) => void, case: (name: string) => void }} on
 * @returns {(run: Run, words: HTMLElement) => void}
 */
export function choices(root, on) {
  const toggle = find(root, ".remedies [role=switch]");
  const remedies = radios(find(root, ".remedies fieldset"), "remedy", on.remedy);
  const cases = radios(find(root, ".cases fieldset"), "case", on.case);
  let lesson = "";
  let favourite = "";
  toggle.addEventListener("click", () => on.remedy(toggle.ariaChecked === "true" ? undefined : favourite));

  return (run, words) => {
    if (run.lesson !== lesson) {
      lesson = run.lesson;
      const names = run.outcomes.map(({ remedy }) => remedy).filter((name) => name !== NO_REMEDY);
      favourite = names[0];
      remedies.offer(names, words);
      cases.offer(run.cases, words);
      find(root, ".cases").hidden = run.cases.length === 0;
    }
    if (run.remedy !== NO_REMEDY) favourite = run.remedy;
    toggle.ariaChecked = String(run.remedy !== NO_REMEDY);
    remedies.select(run.remedy);
    cases.select(run.case);
    const caption = find(words, `[data-remedy="${run.remedy}"]`).cloneNode(true);
    fill(root, { caseName: words.dataset.cases, remedyCaption: h("span", {}, ...caption.childNodes) });
  };
}

/**
 * @param {HTMLElement} words
 * @param {string} kind
 * @param {string} name
 */
export function labelOf(words, kind, name) {
  return find(words, `[data-${kind}="${name}"][data-label]`).dataset.label;
}

/**
 * @param {HTMLElement} host
 * @param {string} kind
 * @param {(name: string) => void} onChoose
 */
function radios(host, kind, onChoose) {
  host.addEventListener("change", ({ target }) => onChoose(/** @type {HTMLInputElement} */ (target).value));
  return {
    /**
     * @param {string[]} names
     * @param {HTMLElement} words
     */
    offer(names, words) {
      host.replaceChildren(
        ...names.map((value) =>
          h("label", {}, h("input", { type: "radio", name: kind, value }), labelOf(words, kind, value)),
        ),
      );
    },
    /** @param {string} name */
    select(name) {
      for (const input of host.querySelectorAll("input")) input.checked = input.value === name;
    },
  };
}
