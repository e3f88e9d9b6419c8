// For scripts/bench: opens FILE once in the site of dist/, in a new browser, and prints what that took as JSON.
// Usage: time-page.js FILE [--frames] [--again] [--patterns PDLL-TEXT]
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import { chromium } from "@playwright/test";
import { findChromium } from "./chromium.js";

/** @typedef {import("@playwright/test").Page} Page */

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { frames: { type: "boolean" }, again: { type: "boolean" }, patterns: { type: "string" } },
});

/** Runs in the page: marks what the user does, and each task of over 50 ms. */
function watch() {
  for (const name of ["change", "click"]) document.addEventListener(name, () => performance.mark("asked"), true);
  const note = (/** @type {PerformanceEntry} */ task) => performance.mark("task", { detail: task.duration });
  new PerformanceObserver((tasks) => tasks.getEntries().forEach(note)).observe({ type: "longtask" });
}

/** Milliseconds from the action to the scene that follows. @param {Page} page @param {() => Promise<unknown>} action */
async function drawn(page, action) {
  const times = (/** @type {string} */ name) =>
    page.evaluate((name) => performance.getEntriesByName(name).map((mark) => mark.startTime), name);
  const before = (await times("irscope:drawn")).length;
  await action();
  await page.waitForFunction((count) => performance.getEntriesByName("irscope:drawn").length > count, before, { polling: 50, timeout: 180_000 });
  return ((await times("irscope:drawn"))[before] ?? NaN) - ((await times("asked")).at(-1) ?? 0);
}

/** Waits until the page has had nothing to do for `quiet` milliseconds. @param {Page} page @param {number} quiet */
async function rest(page, quiet = 500) {
  const isQuiet = (/** @type {number} */ quiet) => {
    const last = Math.max(0, ...performance.getEntriesByType("mark").map((mark) => mark.startTime));
    const isBusy = [...document.querySelectorAll("[aria-busy=true]")].some((part) => part.checkVisibility());
    return !isBusy && !document.querySelector("[role=progressbar]") && performance.now() - last > quiet;
  };
  await page.waitForFunction(isQuiet, quiet, { polling: 100, timeout: 180_000 });
}

/** The longest task of the main thread meanwhile, or 0 if none is over 50 ms. @param {Page} page @param {() => Promise<unknown>} action */
async function longestTask(page, action) {
  await rest(page);
  await page.evaluate(() => performance.clearMarks("task"));
  await action();
  await rest(page);
  return page.evaluate(() =>
    Math.max(0, ...performance.getEntriesByName("task").map((mark) => Number(/** @type {PerformanceMark} */ (mark).detail))),
  );
}

/** Runs in the page: the median time to paint a frame, while panning and zooming. @param {HTMLCanvasElement} canvas */
async function frameTime(canvas) {
  const { left, top } = canvas.getBoundingClientRect();
  const times = [];
  for (let frame = 0; frame < 40; frame++) {
    const start = new Promise(/** @param {(time: number) => void} done */ (done) => requestAnimationFrame(() => done(performance.now())));
    const zooms = frame % 2 === 1;
    const deltaY = zooms ? (frame % 4) * 4 - 8 : 30;
    canvas.dispatchEvent(new WheelEvent("wheel", { deltaY, ctrlKey: zooms, clientX: left + 300, clientY: top + 300 }));
    // The page asks for its frame in a microtask, and this one must come after it.
    for (let turn = 0; turn < 8; turn++) await Promise.resolve();
    await new Promise(requestAnimationFrame);
    // Reading a pixel waits for the drawing.
    canvas.getContext("2d")?.getImageData(0, 0, 1, 1);
    times.push(performance.now() - (await start));
  }
  return times.sort((a, b) => a - b)[times.length / 2];
}

/** Gzipped, of all that the page and its workers asked for before the first graph, whether or not it had come. @param {Page} page @param {string} url */
async function bytesUpToGraph(page, url) {
  /** @type {import("@playwright/test").Request[]} */
  const requests = [];
  page.on("request", (request) => requests.push(request));
  await drawn(page, () => page.goto(url));
  await rest(page);
  await Promise.all(requests.map((request) => request.response()));
  const shown = await page.evaluate(() => performance.timeOrigin + (performance.getEntriesByName("irscope:drawn")[0]?.startTime ?? NaN));
  const urls = new Set(requests.filter((request) => request.timing().startTime <= shown).map((request) => request.url()));
  const size = async (/** @type {string} */ url) => gzipSync(await (await fetch(url)).arrayBuffer()).length;
  return (await Promise.all([...urls].filter((url) => url.startsWith("http")).map(size))).reduce((a, b) => a + b);
}

/** In MB, after opening the file ten more times, each with a change. @param {Page} page @param {string} file */
async function heapAfterTen(page, file) {
  for (let count = 0; count < 10; count++) {
    const buffer = Buffer.from(`// ${Math.random()}\n${readFileSync(file, "utf8")}`);
    await drawn(page, () => page.locator("input[type=file]").setInputFiles({ name: "again.mlir", mimeType: "text/plain", buffer }));
    await rest(page);
  }
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  return (await session.send("Runtime.getHeapUsage")).usedSize / 1e6;
}

const server = spawn(process.execPath, [fileURLToPath(new URL("serve.js", import.meta.url)), "--port", "0"]);
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
try {
  const url = /http\S+/.exec(String(await once(server.stdout, "data")))?.[0] ?? "";
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  await page.addInitScript(watch);
  const embed = await browser.newPage();
  const embedBytes = await bytesUpToGraph(embed, `${url}?embed&panes=graph#example=mlp`);
  await embed.close();
  const bytes = await bytesUpToGraph(page, url);

  const input = page.locator("input[type=file]");
  // The first visit's example has patterns, which a file that is only opened would not have.
  await input.setInputFiles({ name: "none.pdll", mimeType: "text/plain", buffer: Buffer.from("") });
  await rest(page, 300);
  /** @type {Record<string, number | undefined>} */
  const found = { bytes, embedBytes, open: await drawn(page, () => input.setInputFiles(positionals)) };
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const peak = (/** @type {{id: number}} */ { id }) => Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${id}/status`, "utf8"))?.[1]);
  found.memory = Math.max(...processInfo.filter(({ type }) => type === "renderer").map(peak)) / 1024;

  for (const key of values.again ? ["afterTen", "afterTwenty"] : []) found[key] = await heapAfterTen(page, positionals[0] ?? "");
  if (values.frames) {
    // An overview would leave nothing to paint.
    const sections = page.getByRole("button", { name: "Sections" });
    if (await sections.isVisible()) {
      await sections.click();
      await drawn(page, () => page.getByRole("menuitem", { name: "Show every op" }).click());
    }
    const canvas = page.getByRole("application");
    await canvas.press("0");
    found.near = await canvas.evaluate(frameTime);
    for (let step = 0; step < 10; step++) await canvas.press("-");
    found.far = await canvas.evaluate(frameTime);
  }
  if (values.patterns) {
    await page.locator(".cm-line").nth(2).click();
    await page.keyboard.press("End");
    found.typing = await longestTask(page, () => drawn(page, () => page.keyboard.type(" // a note", { delay: 40 })));
    await input.setInputFiles({ name: "step.pdll", mimeType: "text/plain", buffer: Buffer.from(values.patterns) });
    await rest(page, 1000);
    const press = (/** @type {string} */ name) => drawn(page, () => page.getByRole("button", { name, exact: true }).click());
    // The clock would count the pause in which a step is shown as matched.
    await page.emulateMedia({ reducedMotion: "reduce" });
    found.stepping = await longestTask(page, async () => {
      for (const [key, name] of Object.entries({ unprepared: "Step", step: "Step", back: "Back" })) {
        found[key] = await press(name);
        await rest(page, 1000);
      }
    });
  }
  console.log(JSON.stringify(found));
} finally {
  await browser.close();
  server.kill();
}
