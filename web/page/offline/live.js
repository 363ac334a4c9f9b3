import { open } from "../../client/index.js";
import { bitStrip } from "../shared/bit-strip.js";
import { announce, fill, find, messageOf } from "../shared/dom.js";
import { count } from "../shared/format.js";
import { lanesPicture, tabsTable } from "./lanes.js";
import { joinPeers } from "./peers.js";

/** @import { Ids } from "../../client/ids.js" */
/** @import { Dissected } from "../shared/anatomy.js" */

/** The view's own, so that an app on the same origin keeps the default store to itself. */
const STORE = "flakelab-offline-view";
/** Twitter's, with the node as one field. */
const LAYOUT = "bwmarrin";
const BEAT_MS = 300;
const CALM_BEAT_MS = 1000;
const MARKS_KEPT = 60;
const MILLION = 1_000_000;

/**
 * Issues IDs through the client's open(), as an app would, and shows what this tab and the others hold.
 * @param {HTMLElement} root
 * @param {ParentNode} templates
 * @param {import("../../client/engine.js").Engine} engine
 * @param {AbortSignal} signal
 * @returns {(isPaused: boolean) => void}
 */
export function liveTabs(root, templates, engine, signal) {
  const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  const drawBits = bitStrip(find(root, ".bits"));
  const drawLanes = lanesPicture(find(root, ".lanes-picture"), templates, reducedMotion);
  const drawTable = tabsTable(find(root, ".tabs tbody"), templates);
  const [trouble, million] = [find(root, ".trouble"), find(root, ".million")];

  /** @type {Ids | undefined} */
  let ids;
  /** @type {import("./peers.js").Mark[]} */
  let marks = [];
  let isPaused = false;
  let isBusy = false;
  let lastBeatAt = Number.NEGATIVE_INFINITY;

  // A hidden tab's timers are slowed, so it takes its beat from a tab on screen. With none, it rests.
  const peers = joinPeers(`${STORE} v1`, ({ isWatched }) => isWatched && document.hidden && beatIfDue(), signal);
  const timer = setInterval(() => document.hidden || beatIfDue(), BEAT_MS);
  signal.addEventListener("abort", () => {
    clearInterval(timer);
    void ids?.close();
  });

  async function start() {
    trouble.hidden = true;
    try {
      ids = await open({ node: "random", store: STORE, layout: LAYOUT, wasm: engine.module });
      if (signal.aborted) return ids.close();
      fill(root, { node: ids.node });
      marks = [];
      await beat(ids);
    } catch (error) {
      stop(error);
    }
  }

  /** @param {unknown} error */
  function stop(error) {
    if (signal.aborted || !trouble.hidden) return;
    void ids?.close();
    ids = undefined;
    peers.tell();
    fill(trouble, { trouble: messageOf(error) });
    trouble.hidden = false;
  }

  function beatIfDue() {
    const interval = reducedMotion.matches ? CALM_BEAT_MS : BEAT_MS;
    // Timers and messages come a little early as well as late.
    if (ids && !isBusy && performance.now() - lastBeatAt > 0.8 * interval) beat(ids).catch(stop);
  }

  /** @param {Ids} source */
  async function beat(source) {
    isBusy = true;
    lastBeatAt = performance.now();
    try {
      if (!isPaused || marks.length === 0) showId(source, await source.next());
      const used = document.hidden ? [] : await source.history();
      if (signal.aborted) return;
      const report = { status: source.status(), marks, isWatched: !document.hidden };
      peers.tell(report);
      const tabs = [{ ...report, number: 1 }, ...peers.list()];
      drawLanes(tabs, used);
      drawTable(tabs);
      fill(root, { drift: count(Math.round(report.status.drift)) });
      find(root, ".drift").hidden = report.status.drift < BEAT_MS;
    } finally {
      isBusy = false;
    }
  }

  /**
   * @param {Ids} source
   * @param {string} id
   * @param {string} [firstId] Of the batch that `id` ends.
   */
  function showId(source, id, firstId = id) {
    const { layout, lanes } = source.status();
    const [first, last] = [firstId, id].map((id) => {
      /** @type {Dissected} */
      const { fields, time } = engine.call("offline.dissect", { id, layout, lanes });
      return { fields, time, lane: Number(fields.find(({ name }) => name === "lane")?.value) };
    });
    const from = first.lane === last.lane ? first.time : last.time;
    marks = [...marks.slice(-MARKS_KEPT), { id, lane: last.lane, from, to: last.time }];
    drawBits(last.fields);
  }

  million.addEventListener("click", async () => {
    const source = ids;
    if (!source || million.ariaBusy) return;
    million.ariaBusy = "true";
    try {
      const batch = await source.batch(MILLION);
      showId(source, String(batch.at(-1)), String(batch[0]));
      announce(`${count(batch.length)} IDs, from ${batch[0]} to ${batch.at(-1)}.`);
    } catch (error) {
      stop(error);
    }
    million.ariaBusy = null;
  });
  find(trouble, "button").addEventListener("click", () => {
    find(root, ".issuing").focus();
    void start();
  });

  void start();
  return (paused) => {
    isPaused = paused;
  };
}
