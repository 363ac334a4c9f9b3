import { announce, fill, find, setError, setText, stamp } from "../shared/dom.js";
import { phrase, resize } from "../shared/templates.js";
import { addField, ID_BITS, toggleSign } from "./edits.js";

/** @import { Bench, Review } from "./design.js" */

/**
 * The list in which fields are added, named, sized, ordered and removed.
 * @param {Bench} bench
 * @returns {(review: Review) => void}
 */
export function mountFields({ root, edit, display }) {
  const list = find(root, ".field-rows");
  const add = find(root, "[name=add]");
  const sign = find(root, "[name=signed]");
  const problem = find(root, ".fields-problem");
  let whyFull = "";

  /**
   * @param {number} index
   * @param {string} name
   */
  const control = (index, name) => find(list.children[Math.min(index, list.children.length - 1)], `[name=${name}]`);

  /** @param {number} index */
  function buildRow(index) {
    const row = stamp(root, "field-row");
    for (const element of row.querySelectorAll("[aria-label]")) {
      element.setAttribute("aria-label", `${element.getAttribute("aria-label")} ${index + 1}`);
    }
    const [name, bits] = row.querySelectorAll("input");
    row.querySelectorAll(".error").forEach((error, i) => {
      error.id = `field-${index}-error-${i}`;
      [name, bits][i].setAttribute("aria-describedby", error.id);
    });

    name.addEventListener("input", () => edit(({ fields }) => (fields[index].name = name.value), name));
    bits.addEventListener("input", () => {
      const isValid = bits.value !== "" && bits.validity.valid;
      setError(bits, isValid ? "" : phrase(root, "bad-bits"));
      if (isValid) edit(({ fields }) => (fields[index].bits = bits.valueAsNumber), bits);
    });
    for (const [button, to] of Object.entries({ up: index - 1, down: index + 1, remove: index })) {
      find(row, `[name=${button}]`).addEventListener("click", () => {
        if (control(index, button).getAttribute("aria-disabled") === "true") return;
        edit(({ fields }) => {
          const taken = fields.splice(index, 1);
          if (button !== "remove") fields.splice(to, 0, ...taken);
        });
        control(to, button).focus();
      });
    }
    return row;
  }

  add.addEventListener("click", () => {
    if (whyFull) {
      setText(problem, whyFull);
      announce(whyFull);
      return;
    }
    let index = 0;
    edit((draft) => (index = addField(draft)));
    const name = find(list.children[index], "[name=name]", HTMLInputElement);
    name.focus();
    name.select();
  });
  sign.addEventListener("click", () => edit(toggleSign));

  return ({ draft, fields, full, width, problems }) => {
    whyFull = full;
    resize(list, fields.length, buildRow).forEach((row, i) => {
      const [name, bits] = row.querySelectorAll("input");
      row.dataset.tone = fields[i].tone;
      display(name, fields[i].name);
      display(bits, String(fields[i].bits));
      setError(name, fields[i].problem);
      setError(bits);
      const stuck = { up: i === 0, down: i === fields.length - 1, remove: fields.length === 1 };
      for (const [button, isStuck] of Object.entries(stuck)) {
        control(i, button).setAttribute("aria-disabled", String(isStuck));
      }
    });
    sign.setAttribute("aria-checked", String(draft.signed));
    fill(find(root, ".width"), { width }).dataset.tone = width > ID_BITS ? "bad" : "sign";
    setText(problem, problems.fields);
  };
}
