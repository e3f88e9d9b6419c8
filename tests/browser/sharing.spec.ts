import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import type { Browser } from "@playwright/test";
import { startHost } from "./host";
import { Playground, expect, fixture, test } from "./playground";

const SMALL = "%a = t.one : i8\nt.use %a : i8";
const panel = (app: Playground) => app.page.getByRole("dialog", { name: "Permalink" });
const alert = (app: Playground) => app.page.getByRole("alert");
const picture = (app: Playground) => app.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

async function share(app: Playground): Promise<string> {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.button("Share").click();
  await expect(panel(app).getByRole("status")).toHaveText("Link copied");
  return app.page.evaluate(() => navigator.clipboard.readText());
}

async function inCleanProfile(browser: Browser, url: string): Promise<Playground> {
  const app = new Playground(await (await browser.newContext()).newPage());
  await app.drawn(() => app.page.goto(url));
  return app;
}

async function downloaded(app: Playground, action: () => Promise<unknown>): Promise<Buffer> {
  const download = app.page.waitForEvent("download");
  await action();
  return readFileSync(await (await download).path());
}

test("a link made in the middle of a manual rewrite opens to the same state, and so does a saved document", async ({ app, page, browser }) => {
  await app.button("Manual").click();
  await app.drawn(() => page.getByRole("region", { name: "Choices" }).getByRole("button").nth(1).click());
  await app.drawn(() => app.menu("View", "Element type"));
  await page.getByRole("textbox", { name: "Search" }).fill("tanh");
  await expect(app.title).toHaveText("stablehlo.tanh");
  await app.token("stablehlo.add").click();
  await expect(app.title).toHaveText("stablehlo.add");
  for (const key of ["+", "+", "Shift+ArrowLeft"]) await app.canvas.press(key);
  const zoom = await page.locator(".level").textContent();
  const link = await share(app);
  expect(page.url()).toBe(link);
  await expect(panel(app)).toContainText(`${link.length.toLocaleString("en")} characters`);
  const saved = await downloaded(app, () => app.menu("Export", "Saved document"));

  const linked = await inCleanProfile(browser, link);
  const filed = await inCleanProfile(browser, "./");
  await filed.open(saved, "work.irscope");
  for (const copy of [linked, filed]) {
    await expect(copy.page).toHaveTitle("transposes.mlir · irscope");
    await expect(copy.page.locator(".counter")).toHaveText("1 / 5");
    await expect(copy.page.getByRole("option").nth(1)).toHaveText(/MergeBroadcasts.*picked/);
    await expect(copy.title).toHaveText("stablehlo.add");
    await expect(copy.page.locator(".level")).toHaveText(zoom ?? "");
    await expect(copy.page.getByRole("textbox", { name: "Search" })).toHaveValue("tanh");
    expect(await copy.text()).toBe(await app.text());
    expect(new URL(await share(copy)).hash).toBe(new URL(link).hash);
    await copy.page.context().close();
  }
});

test("folds and the call graph travel, and the first edit takes the link out of the address", async ({ app, page, browser }) => {
  await app.open(fixture("control-flow.mlir"));
  await app.token('"stablehlo.case"').click();
  await app.drawn(() => app.button("Fold or unfold").click());
  const svg = (app: Playground) => downloaded(app, () => app.menu("Export", "SVG")).then(String);
  const folded = await inCleanProfile(browser, await share(app));
  expect(await svg(folded)).toBe(await svg(app));
  expect(await svg(folded)).not.toContain(">cosine<");

  await app.open(fixture("mlp.mlir"));
  const before = await picture(app);
  await app.drawn(() => page.getByRole("button", { name: "Call graph" }).click());
  expect(await picture(app)).not.toBe(before);
  const link = await share(app);
  await folded.drawn(() => folded.page.goto(link));
  expect(await svg(folded)).toBe(await svg(app));
  await folded.editor().press("Space");
  await expect.poll(() => folded.page.url()).not.toContain("#");
  await folded.page.context().close();
});

test("the output of irscope link opens, with its patterns and its table", async ({ app, page, baseURL }, info) => {
  const ir = info.outputPath("a.mlir");
  const patterns = info.outputPath("a.pdll");
  writeFileSync(ir, "%w = dsp.window hann, size = 4 : f32\nt.use %w : f32");
  writeFileSync(patterns, "Pattern Drop => erase op<t.use>;");
  const call = ["link", ir, "--patterns", patterns, "--dialect", "tests/fixtures/dsp-v1.dialect", "--base", baseURL ?? ""];
  await app.drawn(() => page.goto(execFileSync(`${process.env.CARGO_TARGET_DIR ?? "target"}/debug/irscope`, call, { encoding: "utf8" })));
  await expect(page).toHaveTitle("a.mlir · irscope");
  // The window is dead only if the table says that it is pure.
  await app.drawn(() => app.button("Run").click());
  await expect(page.locator(".counter")).toHaveText("2 / 2");
});

test("a long link warns, and a very long one offers a document or one function", async ({ app, browser }) => {
  const noise = (count: number) => Array.from({ length: count }, (_, at) => `  t.op {n = ${(at * 2654435761) % 2 ** 32}}`).join("\n");
  const text = (count: number) => `func.func @small() {\n  t.mine\n}\nfunc.func @large() {\n${noise(count)}\n}`;
  await app.open(text(400));
  await share(app);
  await expect(panel(app)).toContainText("over 2,000 characters");
  await expect(app.button("Save as a document")).toBeHidden();
  await app.open(text(1500));
  await app.token("t.mine").click();
  await share(app);
  expect(JSON.parse(String(await downloaded(app, () => app.button("Save as a document").click())))).toMatchObject({ irscope: 1, ir: text(1500) });
  await app.button("Only @small").click();
  await expect(panel(app)).toContainText("holds @small");
  const copy = await inCleanProfile(browser, app.page.url());
  expect(await copy.text()).toBe("func.func @small() {\n  t.mine\n}\n");
  await copy.page.context().close();
  await app.button("Copy Markdown").click();
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toBe(`[test.mlir in irscope](<${app.page.url()}>)`);
});

test("a cut, damaged or newer link says which it is, and the text stays", async ({ app, page }) => {
  await app.open(SMALL);
  const link = await share(app);
  const cases = { [link.slice(0, -20)]: "cut short", [link.replace("#v1.", "#v1.____")]: "damaged", [link.replace("#v1.", "#v7.")]: "newer", "./#example=nope": "no example" };
  for (const [url, words] of Object.entries(cases)) {
    await page.goto(url);
    await expect(alert(app)).toContainText(words);
    await page.reload();
    await expect(app.editor().locator(".cm-line")).toHaveText(SMALL.split("\n"));
    await expect(alert(app)).toContainText(words);
  }
  await app.drawn(() => page.goto("./#example=peepholes"));
  await expect(page).toHaveTitle("peepholes.mlir · irscope");
});

test("a file on another host is fetched only once the user agrees", async ({ app, page }) => {
  const host = await startHost(() => SMALL);
  const question = page.getByRole("alertdialog");
  await page.goto(`./#url=${host.origin}/cors/no.mlir`);
  await expect(question.getByRole("heading")).toContainText(new URL(host.origin).host);
  await app.button("Cancel").click();
  await page.goto(`./#url=${encodeURIComponent(`${host.origin}/cors/yes.mlir`)}`);
  await expect(question).toContainText("yes.mlir");
  expect(host.asked).toEqual([]);
  await app.drawn(() => app.button("Load").click());
  expect([await app.text(), app.errors.splice(0)]).toEqual([SMALL, [`fetched ${host.origin}/cors/yes.mlir`]]);

  await page.goto(`./#url=${host.origin}/closed.mlir`);
  await app.button("Load").click();
  await expect(alert(app)).toContainText("CORS");
  expect(app.errors.splice(0).join()).toContain("closed.mlir");
  host.close();
});

test("the user's text stays text in each export", async ({ app, page }) => {
  const nasty = String.raw`<script>a()</script> \22 ' ]]> \\N`;
  await app.open(`func.func @"${nasty}"() {\n  %a = "t.<b>]]>"() {s = "${nasty}"} : () -> i8\n  t.use %a\n  t.far\n}`, "<i>.mlir");
  const exported = (format: string) => downloaded(app, () => app.menu("Export", format));
  const texts = (svg: string) =>
    page.evaluate((svg) => {
      const parsed = new DOMParser().parseFromString(svg, "image/svg+xml");
      return parsed.querySelector("parsererror, script, b") ? "broken" : (parsed.documentElement.textContent ?? "");
    }, svg);
  expect(await texts(String(await exported("SVG")))).toContain("<script>a()</script>");
  const dot = String(await exported("DOT"));
  expect([dot.includes("&lt;script&gt;"), /<script|\]\]>|\\/.test(dot)]).toEqual([true, false]);
  expect(JSON.parse(String(await exported("JSON")))).toMatchObject({ ops: [{}, {}, { name: "t.<b>]]>" }, {}, {}] });
  const png = await exported("PNG");
  const svg = String(await exported("SVG"));
  expect([png.toString("latin1", 1, 4), png.readUInt32BE(16)]).toEqual(["PNG", 2 * Number(/width="(\d+)"/.exec(svg)?.[1])]);

  await app.token("t.use").click();
  await app.button("Export").click();
  const part = await texts(String(await downloaded(app, () => page.getByRole("menuitem", { name: "Selection as SVG" }).click())));
  expect([part.includes("<b>]]>"), part.includes("use"), part.includes("far")]).toEqual([true, true, false]);
  await expect(page.locator(".file-name")).toHaveText("<i>.mlir");
});

test("irscope-playground opens its file, reloads it when it changes, serves nothing beside it, and cannot be framed", async ({ page }, info) => {
  const file = info.outputPath("my model.mlir");
  writeFileSync(file, SMALL);
  writeFileSync(info.outputPath("beside.mlir"), SMALL);
  const server = spawn(process.execPath, ["scripts/serve.js", file, "--port", "0"]);
  try {
    const url = String((await once(server.stdout, "data"))[0]).replace(/.* /, "").trim();
    const app = new Playground(page);
    await app.drawn(() => page.goto(url));
    expect(await app.text()).toBe(SMALL);
    await app.drawn(() => Promise.resolve(writeFileSync(file, "t.changed")));
    expect(await app.text()).toBe("t.changed");
    for (const path of ["file/beside.mlir", "package.json", "..%2Fpackage.json"]) expect((await fetch(new URL(path, url))).status).toBe(404);

    const other = await startHost(() => `<iframe src="${url.replace("#", "?embed#")}"></iframe>`);
    const refused = page.waitForEvent("requestfailed", (request) => request.url().includes("?embed"));
    await page.goto(other.origin);
    expect((await refused).failure()?.errorText).toBe("net::ERR_BLOCKED_BY_RESPONSE");
    other.close();
  } finally {
    server.kill();
  }
});

test("an export keeps all of its file's name, and has the marks of the step", async ({ app, page }) => {
  await app.open("%0 = arith.constant 1 : i8\nt.stays", "matmul.ttir.mlir");
  await app.button("Step").click();
  await expect(page.locator(".segments [aria-checked=true]")).toHaveText("Applied");
  const download = page.waitForEvent("download");
  await app.menu("Export", "SVG");
  expect((await download).suggestedFilename()).toBe("matmul.ttir.svg");
  // It is erased, and drawn struck out.
  expect(readFileSync(await (await download).path(), "utf8")).toContain(">constant<");
});

test("the theme and breakpoints outlast a reload", async ({ app, page }) => {
  await app.menu("View", "Dark");
  await app.button("Step").click();
  const breakpoint = page.getByRole("button", { name: /^Breakpoint on/ }).first();
  await breakpoint.click();
  await expect(breakpoint).toHaveAttribute("aria-pressed", "true");
  await expect.poll(() => page.evaluate(storedStates)).toContain("breakpoints");
  await page.reload();
  await expect(breakpoint).toHaveAttribute("aria-pressed", "true");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
});

async function storedStates(): Promise<string> {
  const result = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open("irscope"));
  return JSON.stringify(await result(database.transaction("states").objectStore("states").getAll()));
}

test("Back and Forward bring back the document of each address", async ({ app, page }) => {
  const name = page.locator(".file-name");
  await page.goto("./#example=mlp");
  await expect(name).toHaveText("mlp.mlir");
  await page.goBack();
  await expect(name).toHaveText("transposes.mlir");

  await app.open(SMALL, "mine.mlir");
  await page.goto("./#example=mlp");
  await expect(name).toHaveText("mlp.mlir");
  await app.append("// edited");
  await expect(page).toHaveURL("./");
  await page.goBack();
  await expect(name).toHaveText("mine.mlir");
  await page.goForward();
  await expect(name).toHaveText("mlp.mlir");
  await app.editor().press("ControlOrMeta+End");
  await expect(app.editor()).toContainText("// edited");
});

test("the owner of a site adds an example by adding files", async ({ app, page }) => {
  const index = [{ name: "week-1", title: "Week 1: <b>folding</b>", ir: "week-1.mlir" }];
  await page.route("**/irscope/examples/index.json", (route) => route.fulfill({ json: index }));
  await page.route("**/irscope/examples/week-1.mlir", (route) => route.fulfill({ body: SMALL }));
  await page.reload();
  await app.example("Week 1: <b>folding</b>");
  await expect(page.locator(".file-name")).toHaveText("week-1.mlir");
  await page.reload();
  await expect.poll(() => app.text()).toBe(SMALL);

  await page.route("**/irscope/examples/index.json", (route) => route.fulfill({ json: [{ title: "no name" }] }));
  await page.goto("./");
  await app.button("Examples").click();
  await expect(page.getByRole("dialog").getByRole("alert")).toContainText('needs a "name" and an "ir"');
});
