import { launch } from "../support/client/browsers.js";
import { expect, PHONE, PROJECTOR, test } from "../support/fixtures.js";
import { findProgram } from "../support/programs.js";
import { GOOD_TOUR, tour } from "../support/tour.js";
import { withWebKit } from "../support/webkit.js";

test("every view works in Firefox", async ({ baseURL }) => {
  const browser = await launch("firefox");
  try {
    for (const viewport of [PROJECTOR, PHONE]) {
      const tab = await browser.newPage();
      await tab.setViewport(viewport);
      await tab.goto(baseURL);
      expect(await tab.evaluate(tour)).toEqual(GOOD_TOUR);
      await tab.close();
    }
  } finally {
    await browser.close();
  }
});

test("every view works in WebKit", async ({ baseURL }) => {
  test.skip(!(findProgram("WebKitWebDriver") && findProgram("xvfb-run")) && !process.env.CI, "WebKit is not installed");
  await withWebKit(async (send) => {
    await send("/url", { url: baseURL });
    expect(await send("/execute/sync", { script: `return (${tour})()`, args: [] })).toEqual(GOOD_TOUR);
  });
});
