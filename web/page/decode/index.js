import { find } from "../shared/dom.js";
import { fragment } from "../shared/links.js";
import { epochTool } from "./epoch.js";
import { layoutControl } from "./layout-control.js";
import { manyTool } from "./many.js";
import { oneTool } from "./one.js";
import { rangeTool } from "./range.js";
import { acceptDrops } from "./source.js";

/** @import { Bench, State } from "./decode.js" */

const TOOLS = { one: oneTool, many: manyTool, range: rangeTool, epoch: epochTool };

/** @type {import("../router.js").Mount} */
export function mount(root, { engine, go, signal }) {
  /** @type {State} */
  let state = {};
  /** @type {Bench} */
  const bench = { engine, signal, root, change: (changes, options) => go({ ...state, ...changes }, options) };
  const showLayout = layoutControl(bench);
  const tools = Object.entries(TOOLS).map(([name, start]) => {
    const panel = find(root, `[data-panel="${name}"]`);
    return { name, panel, link: find(root, `a[data-tool="${name}"]`, HTMLAnchorElement), show: start(panel, bench) };
  });
  acceptDrops(bench);

  return (next) => {
    state = next;
    const named = tools.find(({ name }) => name === (state.tool ?? "one"));
    const tool = named ?? tools[0];
    find(root, ".no-such-tool").hidden = named !== undefined;
    for (const part of root.querySelectorAll("[data-for]")) {
      part.toggleAttribute("hidden", part.getAttribute("data-for") !== tool.name);
    }
    // Each tool's input stays in the URL, so that looking at another loses nothing.
    for (const { name, link } of tools) {
      link.href = fragment("decode", { ...state, tool: name === "one" ? undefined : name });
      link.ariaCurrent = name === tool.name ? "true" : null;
    }
    const canGuess = tool.name === "one" || tool.name === "many";
    const isUsable = showLayout(state.layout, canGuess);
    tool.panel.classList.toggle("no-layout", !isUsable);
    tool.show(isUsable ? state : { ...state, layout: "" });
  };
}
