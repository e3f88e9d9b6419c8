// One exported HTML file, opened from disk with no network.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Browser } from "@playwright/test";
import { Playground, expect, test } from "./playground";

async function saved(app: Playground, name: string, action: () => Promise<unknown>): Promise<string> {
  const download = app.page.waitForEvent("download", { timeout: 60_000 });
  await action();
  const file = test.info().outputPath(name);
  await (await download).saveAs(file);
  return file;
}

async function fromDisk(browser: Browser, file: string): Promise<Playground> {
  const app = new Playground(await (await browser.newContext({ offline: true })).newPage());
  app.page.on("console", (message) => void (message.type() === "error" && app.errors.push(message.text())));
  app.page.on("pageerror", (error) => app.errors.push(String(error)));
  await app.drawn(() => app.page.goto(pathToFileURL(file).href));
  return app;
}

const paths = (file: string) => [...readFileSync(file, "utf8").matchAll(/data-path="([^"]+)"/g)].map(([, path]) => path);
const irscope = (...words: string[]) => execFileSync("cargo", ["run", "--quiet", "--", ...words], { encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 });

test("an exported file opens at the same step and selection, steps on, and can be exported again", async ({ app, page, browser }) => {
  test.slow();
  await app.button("Step").click();
  await expect(page.locator(".segments [aria-checked=true]")).toHaveText("Applied");
  await app.token("stablehlo.tanh").click();
  await expect(app.title).toHaveText("stablehlo.tanh");
  await app.button("Share").click();
  await expect(page.getByRole("dialog")).toContainText("works only on this machine");
  const file = await saved(app, "first.html", () => app.button("Save as an HTML file").click());
  expect(paths(file)).toContain("dialects/stablehlo.dialect");
  expect(paths(file)).not.toContain("dialects/tf.dialect");

  const copy = await fromDisk(browser, file);
  await expect(copy.page.locator(".counter")).toHaveText("1 / 5");
  await expect(copy.title).toHaveText("stablehlo.tanh");
  await copy.command("keyboard shortcuts");
  await copy.button("Close").click();
  await copy.button("Run").click();
  await expect(copy.page.locator(".counter")).toHaveText("5 / 5");
  await expect(copy.page.locator(".badge.check").first()).toBeVisible();
  await copy.page.screenshot({ path: test.info().outputPath("from-disk.png") });
  const again = await fromDisk(browser, await saved(copy, "second.html", () => copy.button("Share").click()));
  await expect(again.page.locator(".counter")).toHaveText("5 / 5");
  expect([copy.errors, again.errors]).toEqual([[], []]);
});

test("a file has the one worker that can do all, and keeps its policy", async ({ browser }) => {
  test.slow();
  const file = test.info().outputPath("log.html");
  writeFileSync(file, irscope("html", "static/examples/matmul.log", "--step", "3", "--site", "dist"));
  expect(paths(file).filter((path) => path?.endsWith(".wasm"))).toEqual(["app_bg.wasm", "worker-full_bg.wasm"]);
  const app = await fromDisk(browser, file);
  await expect(app.page.locator(".counter")).toHaveText("3 / 11");
  await app.button("Step").click();
  await expect(app.page.locator(".counter")).toHaveText("4 / 11");
  expect(app.errors).toEqual([]);

  await expect(app.page.addScriptTag({ content: "document.title = 'ran'" })).rejects.toThrow("Content Security Policy");
  await app.page.evaluate(() => fetch("data:,x").catch(() => undefined));
  await expect.poll(() => app.errors.join()).toContain("connect-src");
});
