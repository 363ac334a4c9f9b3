import { fill, find, h, showWhen, stamp } from "../shared/dom.js";
import { utcTime } from "../shared/format.js";
import { fragment } from "../shared/links.js";
import { inWords } from "./parts.js";

/** The axis starts before the first Snowflake, and shows enough future to see an ID land in it. */
const FIRST_YEAR = 2008;
const YEARS_AHEAD = 9;
const YEARS_A_LABEL = 5;

/**
 * Draws the ID under each layout, on one time axis.
 * @param {HTMLElement} section
 * @param {HTMLElement} root
 * @param {import("./decode.js").Report} report
 * @param {number} now
 */
export function drawLanes(section, root, { lanes, chosen, tooNarrow }, now) {
  const lastYear = new Date(now).getUTCFullYear() + YEARS_AHEAD;
  const [first, last] = [Date.UTC(FIRST_YEAR, 0), Date.UTC(lastYear, 0)];
  const place = (/** @type {number} */ time) => `${100 * Math.min(Math.max((time - first) / (last - first), 0), 1)}%`;
  section.style.setProperty("--now", place(now));

  const labels = [];
  for (let year = FIRST_YEAR; year < lastYear; year++) {
    const time = Date.UTC(year, 0);
    const isClearOfNow = Math.abs(time - now) > (last - first) / 10;
    if (year % YEARS_A_LABEL === 0 && isClearOfNow) labels.push(h("span", { "--at": place(time) }, year));
  }
  find(section, ".axis").replaceChildren(...labels, stamp(root, "now"));

  const rows = lanes.map((lane) => {
    const { id, layout, title, reason, verdict, unixMs } = lane;
    const row = stamp(root, "lane", { title, reason, date: utcTime(unixMs).split(" ")[0].replace(/^\+0*/, "") });
    showWhen(row, { likely: 0, possible: 0, "ruled-out": 0, [verdict]: 1, unofficial: lane.reverseEngineered });
    find(row, "a", HTMLAnchorElement).href = fragment("playground", { id, layout });
    row.dataset.verdict = verdict;
    row.dataset.offAxis = unixMs < first ? "before" : unixMs > last ? "after" : "";
    row.ariaCurrent = layout === chosen.layout ? "true" : null;
    row.style.setProperty("--at", place(unixMs));
    row.style.setProperty("--start", place(lane.start));
    row.style.setProperty("--end", place(Math.min(lane.end, now)));
    return row;
  });
  find(section, ".lanes").replaceChildren(...rows);
  showWhen(fill(section, { narrow: inWords(tooNarrow.map((title) => `“${title}”`)) }), { narrow: tooNarrow.length });
}
