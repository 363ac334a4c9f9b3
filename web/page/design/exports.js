// The ways in which a layout leaves the view: as text, as links and as code.
import { copyOnClick } from "../shared/copy.js";
import { find, h, messageOf, setError, setText } from "../shared/dom.js";
import { fragment } from "../shared/links.js";
import { phrase } from "../shared/templates.js";

/** @import { Bench, Review } from "./design.js" */

/** Captures a comment, in any of the five languages. None of the snippets has a URL or a `--` operator. */
const COMMENT = /((?:^[ \t]*(?:\/\/|--|\/\*\*|""")|# ).*)/m;

/**
 * @param {Bench} bench
 * @returns {(review: Review, unreadable?: { text: string, reason: string }) => void}
 */
export function mountTextForm({ root, update, display, review }) {
  const box = find(root, "[name=text]", HTMLTextAreaElement);
  copyOnClick(find(root, "[name=copy-text]"), () => box.value);
  box.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
  box.addEventListener("input", () => {
    try {
      review(box.value);
    } catch (error) {
      // Half-typed text stays in the box, and the draft stays as it was.
      setError(box, messageOf(error));
      return;
    }
    update({ layout: box.value.trim() }, box);
  });

  return ({ text, layout, problems, fields }, unreadable) => {
    const problem = [...Object.values(problems), ...fields.map((field) => field.problem)].filter(Boolean).join(" ");
    display(box, unreadable?.text ?? text);
    setError(box, unreadable?.reason ?? problem);
    for (const link of root.querySelectorAll("a")) {
      link.hidden = !layout;
      link.href = fragment(link.dataset.opens ?? "", { layout });
    }
  };
}

/**
 * @param {Bench} bench
 * @returns {(language: string, review: Review) => void}
 */
export function mountSnippets({ root, engine, update }) {
  const section = find(root, ".snippets");
  const code = find(section, "pre code");
  const copy = find(section, "[name=copy-code]");
  const excuse = find(section, ".no-code");
  const choices = [...section.querySelectorAll("input")];
  // It scrolls, so the keyboard must reach it.
  find(section, "pre").tabIndex = 0;
  copyOnClick(copy, () => code.textContent ?? "");
  for (const choice of choices) choice.addEventListener("change", () => update({ lang: choice.value }));

  return (language, { layout }) => {
    for (const choice of choices) choice.checked = choice.value === language;
    let source = "";
    try {
      if (layout) source = engine.call("design.snippet", { layout, language });
      else setText(excuse, phrase(root, "no-layout"));
    } catch (error) {
      setText(excuse, messageOf(error));
    }
    code.replaceChildren(
      ...source.split(COMMENT).map((piece, i) => (i % 2 ? h("span", { class: "muted" }, piece) : piece)),
    );
    excuse.hidden = source !== "";
    copy.hidden = find(section, "pre").hidden = source === "";
  };
}
