import { expect, expectPresentable, openView, test } from "../support/fixtures.js";

test("the theme button overrules the system and is remembered", async ({ page }) => {
  await openView(page);
  await expectPresentable(page);
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await page.getByRole("button", { name: "Dark theme" }).click();
  const dark = await paper();
  expect(dark).not.toBe(light);
  await page.reload();
  await expect.poll(paper).toBe(dark);
});
