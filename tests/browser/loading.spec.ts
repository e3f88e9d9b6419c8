// What the first graph does without, and what the user can do while that is on its way.
import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import { Playground, expect, test } from "./playground";

/** Keeps those files from coming until the function that it gives is called. */
async function holdBack(page: Page, files: RegExp): Promise<() => void> {
  let release = () => {};
  const released = new Promise<void>((resolve) => (release = resolve));
  await page.route(files, (route) => released.then(() => route.continue()));
  return release;
}

async function firstGraph(page: Page, url = "./"): Promise<Playground> {
  const app = new Playground(page);
  await page.goto(url);
  await expect.poll(() => app.drawings()).toHaveLength(1);
  return app;
}

const now = (page: Page) => page.locator(".timeline .now");

test("the first graph can be used before the editor and the patterns have come, and nothing moves when they do", async ({ page }) => {
  const release = await holdBack(page, /editor\.js|worker-full/);
  const app = await firstGraph(page);
  await expect(now(page)).toHaveText("Loading the patterns…");
  await expect(page.locator(".editor-preview").first()).toContainText("stablehlo.transpose");
  await app.canvas.press("Enter");
  await expect(app.title).toContainText("stablehlo.");
  const selected = await app.title.textContent();
  for (const key of ["+", "Shift+ArrowDown"]) await app.canvas.press(key);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  const pixels = () => app.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const before = await pixels();

  release();
  await expect(now(page)).toContainText("Next: CancelTransposes");
  await expect(app.marked("selected").first()).toBeVisible();
  expect([await app.title.textContent(), await pixels(), (await app.drawings()).length]).toEqual([selected, before, 1]);
});

test("typing, the selection and a Step outlast the change of workers", async ({ page }) => {
  const release = await holdBack(page, /worker-full/);
  const app = await firstGraph(page);
  await app.append("// mine");
  await expect.poll(() => app.drawings()).toHaveLength(2);
  await app.idle();
  await app.token("%arg0").click();
  await expect(app.title).toHaveText("%arg0");
  await app.button("Step").click();
  await expect(page.getByRole("progressbar")).toHaveCount(1);
  release();
  await expect(page.locator(".counter")).toHaveText(/^1 \//);
  await expect(app.title).toHaveText("%arg0");
  expect(await app.text()).toContain("// mine");
});

test("without the full worker the graph goes on working, and Step tries again", async ({ page }) => {
  await page.route(/worker-full_bg/, (route) => route.abort());
  const app = await firstGraph(page);
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await app.token("stablehlo.tanh").click();
  await expect(app.title).toHaveText("stablehlo.tanh");
  await page.unrouteAll();
  await app.button("Step").click();
  await expect(page.locator(".counter")).toHaveText(/^1 \//);
});

test("an embed that shows only a graph fetches no editor, and without patterns no full worker", async ({ page }) => {
  const fetched: string[] = [];
  page.on("request", (request) => void fetched.push(request.url()));
  const app = await firstGraph(page, "./?embed&panes=graph#example=gcd-cfg");
  await app.canvas.press("Enter");
  await app.idle();
  expect(fetched.filter((url) => /editor|worker-full/.test(url))).toEqual([]);
  const opened = page.context().waitForEvent("page");
  await app.button("Open in playground").click();
  await expect(await opened).toHaveURL(/#v1\./);
});

const LOG = readFileSync("static/examples/matmul.log");
const BYTECODE = readFileSync("tests/fixtures/bytecode/opaque.mlirbc");

test("the viewer opens gzip, and hands on a log, bytecode and a search", async ({ page }) => {
  const cases: [action: (app: Playground) => Promise<unknown>, place: string, words: string][] = [
    [(app) => app.choose("a.log.gz", gzipSync(LOG)), ".counter", "1 / 11"],
    [(app) => app.choose("a.mlirbc", BYTECODE), ".op-count", "6 ops"],
    [() => page.locator(".search input").fill("my.b"), ".inspector h2", "my.b"],
  ];
  for (const [action, place, words] of cases) {
    const release = await holdBack(page, /worker-full/);
    const app = await firstGraph(page, "./?again=" + encodeURIComponent(words) + "#example=gcd-cfg");
    expect(await app.open(gzipSync("my.a\nmy.b"), "a.mlir.gz")).toMatchObject({ ops: 3 });
    await action(app);
    await expect(page.getByRole("progressbar")).toHaveCount(1);
    release();
    await expect(page.locator(place)).toHaveText(words);
  }
});
