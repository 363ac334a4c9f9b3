import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { build } from "vite";
import { proxy } from "./host.js";
import { memoryOf } from "./memory.js";
import { median, quantile, report } from "./report.js";

const here = (name) => fileURLToPath(new URL(name, import.meta.url));

async function bundlePeers() {
  const lib = { entry: here("peers.js"), formats: ["es"] };
  const [{ output }] = await build({ configFile: false, logLevel: "error", build: { lib, write: false } });
  return output[0].code;
}

function ratios(times) {
  const ours = median(Object.values(times)[0]);
  return Object.entries(times).map(([name, rounds]) => [
    name,
    `${median(rounds).toFixed(1).padStart(8)} ns  ${(median(rounds) / ours).toFixed(1).padStart(6)}x the first`,
  ]);
}

export async function benchClient(context, origin) {
  const files = {
    "/bench": "",
    "/peers.js": await bundlePeers(),
    "/in-browser.js": readFileSync(here("in-browser.js")),
  };
  const host = await proxy(origin, { files });
  const page = await context.newPage();
  const memory = await memoryOf(page);
  await page.goto(`${host.url}bench`);
  const run = (name, argument) =>
    page.evaluate(async ([name, argument]) => (await import("/in-browser.js"))[name](argument), [name, argument]);

  const { strings, batches, singles } = await run("perCall");
  report("Chromium, a burst from a held reserve", ratios(strings));
  report("Chromium, batches", ratios(batches));
  report("Chromium, one call and then a yield", ratios(singles));

  const { transactions, drifts, perSecond } = await run("storage");
  report("Chromium, storage and drift", [
    [
      "one transaction",
      `median ${median(transactions).toFixed(1)} ms, p95 ${quantile(transactions, 0.95).toFixed(1)} ms`,
    ],
    ...Object.entries(drifts).map(([count, ms]) => [`drift after batch(${count})`, `${ms} ms`]),
    ["sustained, one tab, without drift", `${Math.round(perSecond)} IDs a second`],
  ]);

  await run("issue", 10_000_000);
  const warm = await memory();
  await run("issue", 50_000_000);
  report("Chromium, the client's memory", [
    ["after warm-up", warm],
    ["after 50 million more", await memory()],
  ]);
  await page.close();
  host.close();
}
