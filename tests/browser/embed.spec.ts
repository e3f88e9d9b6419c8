import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { type Locator, type Page, test as base, expect } from "@playwright/test";
import type * as Api from "../../www/api/index";
import type { IrScopeElement } from "../../www/embed/index";
import { siteFile, startHost } from "./host";

const IR = readFileSync("static/examples/transposes.mlir", "utf8");
const PATTERNS = readFileSync("static/examples/transposes.pdll", "utf8");
const SAVED = JSON.stringify({ irscope: 1, ir: IR, patterns: PATTERNS });
const SECRET = "%key = secret.op : i8";
const block = (text: string, classes = "") => `<pre><code class="${classes}">${text.replaceAll("<", "&lt;")}</code></pre>`;
const embed = (attributes = "") => `<ir-scope ${attributes}>${block(IR)}${block(PATTERNS)}</ir-scope>`;
const inside = (element: Locator) => element.locator("iframe").contentFrame();
const scope = (page: Page, nth = 0) => page.locator("ir-scope").nth(nth);

/** `show` opens a page with that body, on another origin than the playground's. */
const test = base.extend<{ show: (body: string) => Promise<void> }>({
  // eslint-disable-next-line no-empty-pattern -- the runner reads the names of fixtures from this pattern
  baseURL: async ({}, use) => {
    const site = await startHost((path) => (path === "/private/model.mlir" ? SECRET : siteFile(path.replace(/^\/irscope/, ""))));
    await use(`${site.origin}/irscope/`);
    site.close();
  },
  show: async ({ page, baseURL }, use) => {
    const files: Record<string, string | Buffer> = { "/a.mlir.gz": gzipSync(IR), "/a.mlir": IR, "/a.pdll": PATTERNS, "/a.irscope": SAVED };
    const host = await startHost((path) => files[path]);
    const errors: string[] = [];
    page.on("pageerror", (error) => errors.push(String(error)));
    await use(async (body) => {
      files["/index.html"] = `<!doctype html><script src="${baseURL}embed.js"></script><body style="width:720px">${body}`;
      await page.goto(host.origin);
    });
    host.close();
    expect(errors).toEqual([]);
  },
});

test("the script is under 5 KB gzipped", () => {
  expect(gzipSync(readFileSync("dist/embed.js")).length).toBeLessThan(5000);
});

test("twenty embeds fetch no wasm until one comes near, and two step apart from each other", async ({ page, show }) => {
  const fetched: string[] = [];
  page.on("request", (request) => fetched.push(request.url()));
  await show(`<div style="height:3000px"></div>${embed()}`.repeat(20));
  // Observers are told in the order in which they were made, so the elements have had their turn.
  await page.evaluate(() => new Promise((resolve) => new IntersectionObserver(resolve).observe(document.body)));
  await expect(page.locator("iframe")).toHaveCount(0);
  expect(fetched.filter((url) => url.includes("irscope/"))).toEqual([expect.stringMatching(/embed\.js$/)]);
  await expect(scope(page).locator("pre").first()).toBeVisible();

  for (const [nth, button, counter] of [[3, "Step", "1 / 3"], [7, "Run", "3 / 3"]] as const) {
    await scope(page, nth).scrollIntoViewIfNeeded();
    await expect(scope(page, nth).locator("pre").first()).toBeHidden();
    await inside(scope(page, nth)).getByRole("button", { name: button, exact: true }).click();
    await expect(inside(scope(page, nth)).locator(".counter")).toHaveText(counter);
  }
  await expect(scope(page, 3)).toHaveJSProperty("step", 1);
  await expect(page.locator("iframe")).toHaveCount(2);
  expect(fetched.some((url) => url.endsWith(".wasm"))).toBe(true);
});

test("an embed follows the theme, sizes itself, lets the page scroll and stores nothing", async ({ page, show }) => {
  await show(`${embed()}<ir-scope>${block("t.small")}</ir-scope><div style="height:3000px"></div>`);
  const frame = inside(scope(page));
  const height = async (nth: number) => (await scope(page, nth).boundingBox())?.height ?? 0;
  for (const nth of [0, 1]) await expect(scope(page, nth).locator("pre").first()).toBeHidden();
  expect(await height(0)).toBeGreaterThan((await height(1)) + 150);
  await expect(inside(scope(page, 1)).locator(".timeline")).toBeHidden();
  // WebKit scrolls the page to a frame whose address ends so.
  await expect(scope(page).locator("iframe")).not.toHaveAttribute("src", /#$/);
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "light");
  await page.evaluate(() => (document.body.style.color = "#eee"));
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");

  await frame.getByRole("textbox", { name: "IR", exact: true }).pressSequentially("// edit\n");
  await expect(scope(page)).toHaveJSProperty("source", `// edit\n${IR}`);
  expect(await frame.locator("html").evaluate(async () => [(await indexedDB.databases()).length, sessionStorage.length])).toEqual([0, 0]);
  const opened = page.context().waitForEvent("page");
  await frame.getByRole("button", { name: "Open in playground" }).click();
  await expect((await opened).getByRole("textbox", { name: "IR", exact: true })).toContainText("// edit");
  await (await opened).close();

  await frame.getByRole("application").hover();
  await page.mouse.wheel(0, 200);
  await expect.poll(() => page.evaluate(() => scrollY)).toBeGreaterThan(100);
});

test("attributes, properties and events; and a move in the page loses nothing", async ({ page, show }) => {
  await show(`<ir-scope src="a.mlir" patterns-src="a.pdll" step="2" panes="text inspector" theme="dark" height="333" readonly></ir-scope>`);
  const element = scope(page);
  const frame = inside(scope(page));
  await expect(element).toHaveJSProperty("step", 2);
  await expect(frame.getByRole("application")).toBeHidden();
  await expect(frame.locator("html")).toHaveAttribute("data-theme", "dark");
  expect((await element.boundingBox())?.height).toBe(333);
  await element.evaluate((element) => document.body.append(element));
  await expect(frame.locator(".counter")).toHaveText("2 / 3");

  const heard = await element.evaluate(async (element: IrScopeElement) => {
    const next = (name: "ir-step" | "ir-select") => new Promise((resolve) => element.addEventListener(name, (event) => resolve(event.detail)));
    element.source = "%a = t.one : i8\nt.use %a";
    element.patterns = "Pattern => erase op<t.use>;";
    element.select(2);
    const selected = await next("ir-select");
    element.step = 1;
    return [selected, await next("ir-step")];
  });
  expect(heard).toEqual([{ name: "t.use" }, { step: 1, steps: 1 }]);
  await frame.getByRole("button", { name: "Back", exact: true }).click();
  await frame.getByRole("textbox", { name: "IR", exact: true }).pressSequentially("x");
  await expect(frame.locator(".cm-line").first()).toHaveText("%a = t.one : i8");
});

test("only the element's own frame is heard, and only its own page is obeyed", async ({ page, show }) => {
  await show(`${embed()}<iframe srcdoc="another"></iframe>`);
  await expect(scope(page).locator("pre").first()).toBeHidden();
  // Another frame of the same page has the right origin, but is not the right window.
  await page.frameLocator("body > iframe").locator("html").evaluate(() => {
    parent.postMessage({ irscope: 1, body: { Edited: { source: "other", patterns: "" } } }, "*");
    parent.document.querySelector("ir-scope")?.shadowRoot?.querySelector("iframe")?.contentWindow?.postMessage({ irscope: 1, body: { Go: 3 } }, "*");
  });
  // Messages come in order, so those have been handled once this is answered.
  await scope(page).evaluate(async (element: IrScopeElement) => {
    element.select(5, 14);
    await new Promise((resolve) => element.addEventListener("ir-select", resolve));
  });
  expect(await scope(page).evaluate((element: IrScopeElement) => [element.step, element.source])).toEqual([0, IR]);
});

test("a host hears nothing of a file that it did not supply, whatever it or the reader does next", async ({ page, show, baseURL }) => {
  await show(`<script>heard = []; onmessage = (event) => heard.push(JSON.stringify(event.data.body))</script><iframe width="700" height="400"></iframe>`);
  const frame = page.frameLocator("iframe");
  const editor = frame.getByRole("textbox", { name: "IR", exact: true });
  const heard = () => page.evaluate<string>("heard.join()");
  const go = (hash: string) => page.locator("iframe").evaluate((it: HTMLIFrameElement, url) => (it.src = url), `${baseURL}?embed&host=${new URL(page.url()).origin}#${hash}`);
  const ask = (body: object) => page.evaluate((body) => frames[0]?.postMessage({ irscope: 1, body }, "*"), body);
  const assets = /assets\/\w+\//.exec(String(siteFile("/index.html")))?.[0];

  await go("url=/private/model.mlir");
  await expect(editor).toHaveText(SECRET);
  await go(`url=${assets}dialects/arith.dialect`);
  await expect(frame.getByRole("alert")).toContainText("Loaded the dialect table");
  await ask({ Select: { line: 1, col: 8 } });
  await expect(editor.locator(".mark-selected")).toBeVisible();
  await editor.pressSequentially("x");

  // The host's own text is its own again, and the file cannot be brought back by undo.
  await ask({ Open: { name: "", ir: "t.host", patterns: "" } });
  await expect(editor).toHaveText("t.host");
  await editor.press("ControlOrMeta+z");
  await editor.press("End");
  await editor.press("1");
  await expect.poll(heard).toContain('"source":"t.host1"');

  await editor.evaluate((editor, text) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], "mine.mlir"));
    editor.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
  }, SECRET);
  await expect(editor).toHaveText(SECRET);
  await editor.press("x");
  await ask({ Open: { name: "", ir: "t.last", patterns: "" } });
  await expect(editor).toHaveText("t.last");
  await editor.press("x");
  await expect.poll(heard).toContain("xt.last");
  expect(await heard()).not.toMatch(/secret|%key/);
});

test("blocks that opt in are upgraded, also after client-side navigation", async ({ page, show }) => {
  await show(`<main>${block(IR, "language-mlir")}</main>`);
  const html = block(IR, "language-mlir irscope irscope-step-1") + block(PATTERNS, "irscope-patterns");
  await expect(page.locator("ir-scope")).toHaveCount(0);
  await page.locator("main").evaluate((main, html) => (main.innerHTML = html), html);
  await expect(inside(scope(page)).locator(".counter")).toHaveText("1 / 3");
});

test("a link works in the element and in a plain iframe, and a missing file leaves the code block", async ({ page, show, baseURL }) => {
  const link = readFileSync("tests/link/v1-manual.link", "utf8").trim();
  await show(`<ir-scope src="none.mlir">${block("t.kept")}</ir-scope><ir-scope link="${link}"></ir-scope><iframe src="${baseURL}?embed#${link}"></iframe>`);
  await expect(scope(page, 1)).toHaveJSProperty("step", 2);
  await expect(page.frameLocator("body > iframe").locator(".counter")).toHaveText("2 / 3");
  await expect(page.getByText("t.kept")).toBeVisible();
});

test("on a phone an embed steps, and has a whole tab for each pane that was asked for", async ({ page, show }) => {
  await show(`<div style="width:320px">${embed()}</div>`);
  const frame = inside(scope(page));
  await expect(scope(page).locator("pre").first()).toBeHidden();
  await frame.getByRole("button", { name: "Step", exact: true }).click();
  await expect(scope(page)).toHaveJSProperty("step", 1);
  const tabs = frame.getByRole("tablist", { name: "Panes" }).getByRole("tab");
  await expect(tabs).toHaveText(["Text", "Graph"]);
  const tab = await tabs.last().boundingBox();
  const button = await frame.getByRole("button", { name: "Open in playground" }).boundingBox();
  expect(tab && button && tab.x + tab.width <= button.x).toBe(true);
});

test("the manual has a live embed", async ({ page }) => {
  await page.goto("docs/embedding.html");
  await inside(scope(page)).getByRole("button", { name: "Step", exact: true }).click();
  await expect(scope(page)).toHaveJSProperty("step", 1);
});

test("the headless API gives the same in Node and in the browser", async ({ page, baseURL }) => {
  const use = async ([url, ir, patterns, base]: string[]) => {
    const api = (await import(url ?? "")) as typeof Api;
    const graph = await api.parse(ir ?? "");
    const run = await api.rewrite(ir ?? "", patterns ?? "");
    const broken = await api.rewrite("t.a", "Pattern {");
    return { graph, run, broken, svg: await api.toSvg(run.ir, { theme: "dark" }), link: await api.toLink(run.ir, { base }) };
  };
  const inNode = await use([new URL("../../dist/api.js", import.meta.url).href, IR, PATTERNS, baseURL ?? ""]);
  expect(inNode.graph.ops[2]).toMatchObject({ name: "stablehlo.transpose", line: 5, syntax: "exact", attributes: { permutation: "array<i64: 0, 3, 1, 2>" } });
  expect(inNode.run.steps.map((step) => step.pattern)).toEqual(["CancelTransposes", "MergeBroadcasts", null]);
  expect(inNode.run.failure).toBeNull();
  expect(inNode.broken).toMatchObject({ steps: [], diagnostics: { patterns: [{ severity: "error", line: 1 }] } });
  expect(inNode.svg.match(/>transpose</g)).toHaveLength(2);
  await page.goto(inNode.link);
  await expect(page.locator(".op-count")).toHaveText("9 ops");
  expect(await page.evaluate(use, [`${baseURL}api.js`, IR, PATTERNS, baseURL ?? ""])).toEqual(inNode);
});

test("a wrong example or link says what is wrong, to the reader and to the page", async ({ page, show }) => {
  const listen = '<script>addEventListener("ir-error", (event) => (event.target.title = event.detail.message))</script>';
  await show(`${listen}<ir-scope example="nothing"></ir-scope><ir-scope link="v1.!"></ir-scope>`);
  for (const [nth, words] of [[0, /no example called “nothing”/], [1, /link is (damaged|cut short)/]] as const) {
    await expect(scope(page, nth).getByRole("alert")).toHaveText(words);
    await expect(scope(page, nth)).toHaveAttribute("title", words);
  }
});

for (const files of ['src="a.irscope"', 'src="a.mlir.gz" patterns-src="a.pdll"']) {
  test(`${files} opens at its step`, async ({ page, show }) => {
    await show(`<ir-scope ${files} step="2"></ir-scope>`);
    await expect(inside(scope(page)).locator(".counter")).toHaveText("2 / 3");
  });
}

test("the steps of a log are its passes, and its diff has room in a narrow page", async ({ page, show }) => {
  await show('<ir-scope example="matmul-passes" step="3" panes="graph steps" style="width:760px"></ir-scope>');
  await expect(scope(page)).toHaveJSProperty("step", 3);
  await expect(scope(page)).toHaveJSProperty("steps", 11);
  await scope(page).evaluate((element: IrScopeElement) => (element.step = 5));
  await expect(inside(scope(page)).locator(".counter")).toHaveText("5 / 11");
  await expect(inside(scope(page)).locator(".drawer .diff")).toBeInViewport({ ratio: 0.99 });
  expect((await inside(scope(page)).locator(".drawer .diff").boundingBox())?.width).toBeGreaterThan(380);
  await page.screenshot({ path: test.info().outputPath("narrow.png") });
});
