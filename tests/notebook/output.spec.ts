// scripts/test-python runs this on what an executed notebook has under its cell.
import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { startHost } from "../browser/host";

test("the output of a cell draws the function, and cannot reach the notebook", async ({ page }) => {
  const host = await startHost(() => `<!doctype html><body style="width:1000px">${readFileSync(process.env.IRSCOPE_NOTEBOOK_OUTPUT ?? "", "utf8")}`);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(String(error)));
  await page.goto(host.origin);
  const frame = page.frameLocator("iframe");
  await expect(frame.locator(".op-count")).toHaveText("5 ops");
  await frame.getByText("stablehlo.tanh", { exact: true }).first().click();
  await expect(frame.locator(".inspector header h2")).toHaveText("stablehlo.tanh");
  await page.screenshot({ path: test.info().outputPath("cell.png") });
  expect(await page.locator("iframe").evaluate((it: HTMLIFrameElement) => it.contentDocument)).toBeNull();
  expect([errors, host.asked.filter((path) => path !== "/favicon.ico")]).toEqual([[], ["/index.html"]]);
  host.close();
});
