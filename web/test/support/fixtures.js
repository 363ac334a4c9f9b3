import AxeBuilder from "@axe-core/playwright";
import { test as base, expect } from "@playwright/test";

export { expect };

export const PHONE = { width: 375, height: 667 };
export const PROJECTOR = { width: 1280, height: 720 };

/** Any test fails if its page throws or logs an error, unless `allowedErrors` matches it. */
export const test = base.extend({
  allowedErrors: [null, { option: true }],
  baseURL: process.env.FLAKELAB_URL,
  page: async ({ page, allowedErrors }, use) => {
    const errors = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
    await use(page);
    expect(errors.filter((error) => !allowedErrors?.test(error))).toEqual([]);
  },
});

/** Opens a fragment afresh and waits for its view. */
export async function openView(page, fragment = "") {
  await page.goto("about:blank");
  await page.goto(`./${fragment}`);
  await expect(page.locator('main > [class^="view-"]')).toBeVisible();
}

/** What is on screen has no axe violation and no sideways scroll, at both sizes and in both themes. */
export async function expectPresentable(page) {
  for (const [viewport, colorScheme] of [
    [PHONE, "dark"],
    [PROJECTOR, "light"],
  ]) {
    await page.setViewportSize(viewport);
    await page.emulateMedia({ colorScheme, reducedMotion: "reduce" });
    // Contrast is judged on what an animation ends at.
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) {
        if (Number.isFinite(animation.effect.getComputedTiming().endTime)) animation.finish();
      }
    });
    const { violations } = await new AxeBuilder({ page }).analyze();
    const found = violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html.slice(0, 160)}`));
    expect(found, `axe, ${viewport.width} px, ${colorScheme}`).toEqual([]);
    const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
    expect(overflow, `sideways scroll at ${viewport.width} px`).toBeLessThanOrEqual(0);
  }
}
