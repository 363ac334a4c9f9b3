// Decodes one list off the main thread. The page ends this worker to cancel, and to free its memory.
import { sampleOf } from "../../client/bulk/columns.js";
import { decodeEntries, findEntries } from "../../client/bulk/index.js";
import { startEngine } from "../../client/engine.js";
import { messageOf } from "../shared/dom.js";

addEventListener("message", async ({ data: { module, source, layout, column } }) => {
  try {
    const engine = await startEngine(module);
    const input = typeof source === "string" ? source : await source.arrayBuffer();
    const found = findEntries(engine, input, { layout, column });
    const sample = sampleOf(found.entries).map(({ text }) => text.slice(0, 4000));
    const guess = layout ? "" : engine.call("decode.commonLayout", { joined: sample.join("\0"), now: Date.now() });
    for (const batch of decodeEntries(engine, found, { layout: layout || guess })) postMessage({ batch });
    postMessage({ end: { headings: found.headings, columns: found.columns, column: found.column, guess } });
  } catch (error) {
    postMessage({ failure: messageOf(error) });
  }
});
