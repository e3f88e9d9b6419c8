import { readFileSync, readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import axe from "axe-core";
import examples from "../../static/examples/index.json" with { type: "json" };
import { expect, fixture, test } from "./playground";

/** What axe-core finds serious or critical in the light and the dark theme, in `part` of the page. */
async function audit(page: Page, state: string, part = "html"): Promise<void> {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"] as const) {
    await page.emulateMedia({ colorScheme });
    // Only colours differ between the themes.
    const options = { resultTypes: ["violations" as const], ...(colorScheme === "dark" && { runOnly: ["color-contrast", "link-in-text-block"] }) };
    const run = async ([part, options]: [string, axe.RunOptions]) => (await (window as unknown as { axe: typeof axe }).axe.run(part, options)).violations;
    const serious = (await page.evaluate(run, [part, options] as [string, axe.RunOptions])).filter(({ impact }) => impact === "serious" || impact === "critical");
    expect.soft(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.any[0]?.message}`)), `${state}, ${colorScheme}`).toEqual([]);
  }
}

test("axe-core finds nothing serious in the main states", async ({ app, page }) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  await audit(page, "first visit");
  await app.drawn(() => app.button("Step").click());
  await app.token("stablehlo.transpose", 1).click();
  await expect(app.section("Patterns here")).toBeVisible();
  await app.button("Trace back").click();
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toBeVisible();
  await audit(page, "a step, a selection, a trail and Share");

  await app.open("%a = arith.addi %b : i32\n}");
  await app.drawn(() => app.menu("View", "Dialect"));
  await app.choose("a.mlirbc", Buffer.from("ML\xefR", "latin1"));
  await expect(page.getByRole("alert")).toBeVisible();
  await page.getByRole("textbox", { name: "Search" }).focus();
  await audit(page, "problems, colours, a notice and the search box");
  for (const menu of ["Recent", "View", "Export"]) {
    await app.button(menu).click();
    await audit(page, menu, "[role=menu]");
  }
  for (const key of ["e", "?", "ControlOrMeta+k"]) {
    await page.keyboard.press("Escape");
    await app.canvas.press(key);
    await expect(page.getByRole("dialog")).toBeVisible();
    await audit(page, key, "dialog");
  }
  await page.keyboard.press("Escape");
  await app.open(fixture("logs/two-functions.after-all.log"));
  await app.drawn(() => app.button("Step").click());
  await audit(page, "a pass log");
  await page.setViewportSize({ width: 360, height: 700 });
  await audit(page, "a phone");
  await page.goto("docs/tutorial.html");
  await audit(page, "the manual");
});

test("at any width, no control of a bar is cut off or lies on another", async ({ app, page }) => {
  await app.open(fixture("mlp.mlir"), `${"long-".repeat(40)}.mlir`);
  await app.token("stablehlo.add").click();
  await expect(app.button("Focus")).toBeVisible();
  for (const width of [360, 600, 700, 820, 900, 1100, 2560]) {
    await page.setViewportSize({ width, height: 700 });
    const faults = await page.locator(":is(.topbar, .pane-bar, .timeline-bar) :is(button, input):visible").evaluateAll((controls) => {
      const isHit = (control: Element, x: number, y: number) => control.contains(document.elementFromPoint(x, y));
      const isWhole = (control: Element, { left, right, top, height } = control.getBoundingClientRect()) =>
        [left + 3, right - 3].every((x) => isHit(control, x, top + height / 2));
      return controls.filter((control) => !isWhole(control)).map((control) => control.ariaLabel ?? control.textContent);
    });
    expect.soft(faults, `${width} px`).toEqual([]);
  }
});

test("the gallery has a picture and a sentence for each example, and costs the first graph nothing", async ({ app, page }) => {
  const early = await page.evaluate(() => {
    const drawn = performance.getEntriesByName("irscope:drawn")[0]?.startTime ?? 0;
    return performance.getEntriesByType("resource").filter((entry) => entry.startTime < drawn).map((entry) => entry.name);
  });
  expect(early.filter((url) => /dialogs|gallery|index\.json|app_bg/.test(url))).toEqual([expect.stringContaining("app_bg")]);
  await app.button("Examples").click();
  const cards = page.getByRole("dialog").getByRole("listitem");
  await expect(cards).toHaveText(examples.map(({ title, summary }) => title + summary));
  await cards.locator("img").evaluateAll((images: HTMLImageElement[]) => Promise.all(images.map((image) => Object.assign(image, { loading: "eager" }).decode())));
  expect(readFileSync(`dist/assets/${readdirSync("dist/assets")[0]}/gallery/gcd-cfg.dark.svg`, "utf8")).toContain(">remsi<");
});
