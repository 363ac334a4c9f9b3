import { proxy } from "./host.js";
import { memoryOf } from "./memory.js";
import { median, quantile, report } from "./report.js";

const ready = (page) => page.waitForFunction(() => document.querySelector('[name="id"]')?.value);

/** Clicks at the start of a frame; a message posted there is handled once that frame is painted. */
async function timesToPaint(selector) {
  const times = [];
  for (let i = 0; i < 80; i++) {
    await new Promise((resolve) => setTimeout(resolve, 130));
    await new Promise((resolve) =>
      requestAnimationFrame(() => {
        const start = performance.now();
        document.querySelector(selector).click();
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = () => resolve(times.push(performance.now() - start));
        port2.postMessage(0);
      }),
    );
  }
  return times;
}

async function frameGaps() {
  const gaps = [];
  for (let last = await new Promise(requestAnimationFrame); gaps.length < 600; ) {
    const now = await new Promise(requestAnimationFrame);
    gaps.push(now - last);
    last = now;
  }
  return gaps;
}

export async function benchFrames(context, origin) {
  const page = await context.newPage();
  await page.goto(origin);
  await ready(page);
  await page.evaluate(() => navigator.serviceWorker.ready);
  const devtools = await context.newCDPSession(page);
  await devtools.send("Emulation.setCPUThrottlingRate", { rate: 4 });
  const rows = [];
  for (const [name, selector] of [
    ["a bit flip", '[data-bit="30"]'],
    ["Generate", '[data-act="generate"]'],
  ]) {
    const times = await page.evaluate(timesToPaint, selector);
    rows.push([name, `median ${median(times).toFixed(1)} ms, p95 ${quantile(times, 0.95).toFixed(1)} ms`]);
  }
  await page.click('[name="play"]');
  const gaps = await page.evaluate(frameGaps);
  rows.push(["Play", `${gaps.filter((gap) => gap > 25).length} of ${gaps.length} frames late`]);
  report("The page, to the next paint, CPU throttled 4x (a frame is 16.7 ms)", rows);
  await page.close();
}

export async function benchPlayMemory(context, origin) {
  const page = await context.newPage();
  const memory = await memoryOf(page);
  await page.clock.install();
  await page.goto(origin);
  await ready(page);
  await page.click('[name="play"]');
  await page.clock.runFor("02:00");
  const warm = await memory();
  await page.clock.runFor("10:00");
  report("The page's memory under Play, on a hastened clock", [
    ["after warm-up", warm],
    ["after ten minutes more", await memory()],
  ]);
  await page.close();
}

export async function benchLoad(context, origin) {
  const rows = [];
  for (const [name, network] of [
    ["4G, 9 Mbit/s, 60 ms", { megabits: 9, roundTripMs: 60 }],
    ["slow 4G, 1.6 Mbit/s, 150 ms", { megabits: 1.6, roundTripMs: 150 }],
  ]) {
    const [paints, colds, repeats] = [[], [], []];
    for (let round = 0; round < 3; round++) {
      // A new port is a new origin, with nothing cached.
      const host = await proxy(origin, network);
      for (const times of [colds, repeats]) {
        const page = await context.newPage();
        await page.goto(host.url, { waitUntil: "commit" });
        await ready(page);
        times.push(await page.evaluate(() => performance.now()));
        if (times === colds)
          paints.push(await page.evaluate(() => performance.getEntriesByType("paint").at(-1).startTime));
        await page.evaluate(() => navigator.serviceWorker.ready);
        await page.close();
      }
      host.close();
    }
    const [paint, cold, repeat] = [paints, colds, repeats].map((times) => `${(median(times) / 1000).toFixed(2)} s`);
    rows.push([name, `first paint ${paint}, cold ${cold}, repeat ${repeat}`]);
  }
  report("The page, to the first usable ID", rows);
}
