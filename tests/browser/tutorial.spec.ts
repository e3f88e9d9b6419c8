// Does what docs/tutorial.md says, with its own code blocks, and expects what it quotes.
import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";
import { Playground, expect, test } from "./playground";

const TUTORIAL = readFileSync("docs/tutorial.md", "utf8");
const blocks = (language: string) => [...TUTORIAL.matchAll(new RegExp(`^\`{3}${language}\n([^]*?)^\`{3}`, "gm"))].map((it) => it[1] ?? "");
const [ir = "", rewritten = ""] = blocks("mlir");
const [wrong = "", mended = ""] = blocks("tablegen");
const [query = "", traced = ""] = blocks("text").map((text) => text.trim());
const [noMatch = "", whyNot = "", madeBy = ""] = [...TUTORIAL.matchAll(/^> (.*)/gm)].map((it) => it[1]?.replaceAll("`", ""));

test("the tutorial has just the examples that are run here", () => {
  expect([TUTORIAL.match(/^```\w/gm)?.length, TUTORIAL.match(/^> /gm)?.length]).toEqual([7, 3]);
});

test("the tutorial, in the page", async ({ app, page, browser }) => {
  await app.canvas.focus();
  await app.drawn(() => app.paste(ir));
  await app.token("arith.subi").click();
  await expect(app.marked("input")).toContainText(["%sum"]);
  await app.canvas.press("ArrowDown");
  await expect(app.title).toHaveText("arith.muli");
  await page.keyboard.press("/");
  await expect(page.getByRole("textbox", { name: "Search" })).toBeFocused();
  await page.keyboard.type(query);
  await expect(page.getByRole("search")).toContainText("1 of 2");
  await page.keyboard.press("Escape");

  await page.getByRole("tab", { name: "Patterns" }).click();
  await app.editor("Patterns").click();
  await page.keyboard.type(wrong);
  await expect(app.editor("Patterns").locator(".cm-line")).toHaveText(wrong.split("\n"));
  expect((await app.editor("Patterns").locator(".cm-line").allTextContents()).join("\n")).toBe(wrong);
  await expect(page.locator(".now")).toContainText(noMatch);
  await page.getByRole("tab", { name: "IR" }).click();
  await app.token("arith.subi").click();
  await expect(app.section("Patterns here")).toContainText(whyNot);

  await page.getByRole("tab", { name: "Patterns" }).click();
  await app.editor("Patterns").press("ControlOrMeta+a");
  await app.paste(mended);
  await expect(page.locator(".now")).toContainText("Next");
  await app.button("Step").click();
  await expect(page.getByRole("radio", { name: "Applied" })).toBeChecked();
  await app.button("Run").click();
  await page.getByRole("tab", { name: "IR" }).click();
  await expect.poll(() => app.text()).toBe(rewritten);
  await app.button("Share").click();
  await expect(page.getByRole("dialog").getByRole("status")).toHaveText("Link copied");
  const copy = new Playground(await (await browser.newContext()).newPage());
  await copy.drawn(() => copy.page.goto(page.url()));
  await expect.poll(() => copy.text()).toBe(rewritten);
  await copy.page.context().close();

  await app.drawn(() => app.example("A matmul, lowered to LLVM"));
  await page.getByRole("textbox", { name: "Search" }).fill(traced);
  await page.getByRole("button", { name: "Trace through all passes" }).click();
  await app.drawn(() => page.getByRole("region", { name: "Trace" }).getByRole("button", { name: madeBy }).click());
  await expect(page.getByRole("region", { name: "Changes" })).toContainText(traced);
});

test("the tutorial, on the command line", () => {
  const cwd = test.info().outputPath();
  mkdirSync(cwd, { recursive: true });
  writeFileSync(`${cwd}/f.mlir`, ir);
  writeFileSync(`${cwd}/f.td`, mended);
  const [program, ...call] = blocks("sh").join("").trim().split(" ");
  expect(execFileSync(path.resolve(process.env.CARGO_TARGET_DIR ?? "target", "debug", program ?? ""), call, { cwd, encoding: "utf8" })).toBe(rewritten);
});
