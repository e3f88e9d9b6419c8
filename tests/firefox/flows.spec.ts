// scripts/test-firefox runs these. Playwright drives only its own build of Firefox, so Puppeteer does the driving.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { test as base, expect } from "@playwright/test";
import puppeteer, { type Browser, type Frame, type KeyInput, type Page } from "puppeteer-core";
import { siteFile, startHost } from "../browser/host";

class Tab {
  constructor(
    readonly page: Page,
    readonly frame: Frame = page.mainFrame(),
  ) {}

  /** The text of all that fits `selector`, to wait for. */
  text(selector: string) {
    return expect.poll(() => this.frame.$$eval(selector, (all) => all.map((it) => it.textContent).join("\n")), selector);
  }

  click(selector: string): Promise<void> {
    return this.frame.locator(selector).click();
  }

  async press(...keys: KeyInput[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  async control(key: KeyInput): Promise<void> {
    const modifier = process.platform === "darwin" ? "Meta" : "Control";
    await this.page.keyboard.down(modifier);
    await this.press(key);
    await this.page.keyboard.up(modifier);
  }

  async command(words: string): Promise<void> {
    await this.control("k");
    await this.frame.waitForSelector(".palette input:focus");
    await this.page.keyboard.type(`${words}\n`);
  }
}

const test = base.extend<{ visit: (url?: string) => Promise<Tab> }, { firefox: Browser }>({
  firefox: [
    // eslint-disable-next-line no-empty-pattern -- the runner reads the names of fixtures from this pattern
    async ({}, use) => {
      const extraPrefsFirefox = { "dom.events.testing.asyncClipboard": true };
      const firefox = await puppeteer.launch({ browser: "firefox", executablePath: process.env.FIREFOX, extraPrefsFirefox, timeout: 90_000 });
      await use(firefox);
      await firefox.close();
    },
    { scope: "worker" },
  ],
  /** Each visit has a clean profile. */
  visit: async ({ firefox, baseURL }, use) => {
    const pages: Page[] = [];
    const errors: string[] = [];
    await use(async (url = baseURL ?? "") => {
      const page = await (await firefox.createBrowserContext()).newPage();
      pages.push(page);
      page.on("pageerror", (error) => errors.push(String(error)));
      page.on("console", (message) => void (message.type() === "error" && errors.push(message.text())));
      await page.setViewport({ width: 1440, height: 900 });
      await page.goto(url);
      await page.waitForFunction(() => performance.getEntriesByName("irscope:drawn").length || document.querySelector("ir-scope"));
      return new Tab(page);
    });
    await pages[0]?.screenshot({ path: `${test.info().outputPath("last")}.png` });
    for (const page of pages) await page.browserContext().close();
    expect(errors).toEqual([]);
  },
});

const IR_LINES = ".cm-content[aria-label=IR] .cm-line";

test("select in the graph, step, share, and open the link in a clean profile", async ({ visit }) => {
  const tab = await visit();
  await tab.press("3", "Enter");
  await tab.text(".inspector header h2").toMatch(/^stablehlo\./);
  const title = await tab.page.$eval(".inspector header h2", (it) => it.textContent);
  await tab.press("c", "Escape");
  await tab.text(".inspector header h2").toBe("");
  await tab.click(".scene");
  await tab.text(".inspector header h2").toBe(title);
  const colors = await tab.page.$eval("canvas", (it) => new Set(new Uint32Array(it.getContext("2d")?.getImageData(0, 0, it.width, it.height).data.buffer ?? [])).size);
  expect(colors).toBeGreaterThan(100);

  await tab.click("[aria-label=Step]");
  await tab.text(".counter").toBe("1 / 5");
  await tab.text(".segments [aria-checked=true]").toBe("Applied");
  await tab.text(".op-count").toBe("12 ops");
  await tab.click(".share");
  await tab.text(".share-panel h2").toBe("Link copied");
  const link = await tab.page.evaluate(() => navigator.clipboard.readText());
  const copy = await visit(link);
  await copy.text(".counter").toBe("1 / 5");
  await copy.text(".op-count").toBe("12 ops");
});

test("paste IR, write a pattern, run it, and find the draft after a reload", async ({ visit }) => {
  const tab = await visit();
  await tab.page.evaluate(() => navigator.clipboard.writeText("%a = t.one : i8\nt.use %a : i8"));
  await tab.click(".scene");
  await tab.control("v");
  await tab.text(".op-count").toBe("3 ops");
  await tab.press("2");
  await tab.page.waitForSelector(".cm-content[aria-label=Patterns]:focus");
  await tab.page.keyboard.type("Pattern Drop => erase op<t.use>");
  await tab.text(".problems").toContain("expected ;");
  await tab.page.keyboard.type(";");
  await tab.text(".now").toContain("Next: Drop");
  await tab.page.reload();
  await tab.text(".now").toContain("Next: Drop");
  await tab.click("[aria-label=Run]");
  await tab.text(IR_LINES).toMatch(/^%a = t\.one : i8\s*$/);
});

test("open a file and an example, and trace an op through a pass log", async ({ visit }) => {
  const tab = await visit();
  await (await tab.page.$("input[type=file]"))?.uploadFile(path.resolve("tests/fixtures/mlp.mlir"));
  await tab.text(".breadcrumbs").toBe("@jit_mlp");
  await tab.command("examples");
  await tab.click(".gallery [href$=matmul-passes]");
  await tab.text(".counter").toBe("1 / 11");
  await tab.click(".search input");
  await tab.page.keyboard.type("llvm.fmul");
  await tab.click(".search .menu-item");
  await tab.text(".trace").toContain("Made by ArithToLLVMConversionPass");
});

test("an embed on another origin steps", async ({ visit }) => {
  const site = await startHost(siteFile);
  const block = (name: string) => `<pre><code>${readFileSync(`static/examples/${name}`, "utf8").replaceAll("<", "&lt;")}</code></pre>`;
  const host = await startHost(() => `<!doctype html><script src="${site.origin}/embed.js"></script><ir-scope>${block("transposes.mlir")}${block("transposes.pdll")}</ir-scope>`);
  const { page } = await visit(host.origin);
  await expect.poll(() => page.$eval("ir-scope", (element) => element.steps)).toBeGreaterThan(0);
  const frame = await (await page.$("ir-scope >>> iframe"))?.contentFrame();
  await new Tab(page, frame).click("[aria-label=Run]");
  await expect.poll(() => page.$eval("ir-scope", (element) => element.step)).toBe(3);
  host.close();
  site.close();
});

test("an exported file opens from disk, and steps", async ({ visit }) => {
  test.slow();
  const file = test.info().outputPath("exported.html");
  const example = "static/examples/transposes";
  execFileSync("cargo", ["run", "--quiet", "--", "html", `${example}.mlir`, "--patterns", `${example}.td`, "--step", "1", "--site", "dist", "-o", file]);
  const tab = await visit(pathToFileURL(file).href);
  await tab.text(".counter").toBe("1 / 5");
  await tab.click("[aria-label=Run]");
  await tab.text(".counter").toBe("5 / 5");
});
