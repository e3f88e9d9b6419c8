// Getting IR into the page, and editing it there.
import { readFileSync, readdirSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { expect, fixture, test } from "./playground";

const SMALL = "func.func @f(%x: i32) -> i32 {\n  %y = arith.muli %x, %x : i32\n  return %y : i32\n}\n";

test("the first visit shows an example without problems", async ({ app, page }) => {
  expect((await app.drawings())[0]?.ops).toBeGreaterThan(3);
  await expect(page.getByRole("heading", { name: "Problems (0)" })).toBeVisible();
});

test("the policy stops an inline script", async ({ app, page }) => {
  await page.evaluate(() => {
    const script = Object.assign(document.createElement("script"), { textContent: "document.title = 'ran'" });
    document.body.append(script);
  });
  await expect.poll(() => app.errors).toContain("violated script-src-elem");
  await expect(page).not.toHaveTitle("ran");
  app.errors.length = 0;
});

test("the picker opens plain, gzipped and UTF-16 files", async ({ app }) => {
  for (const bytes of [Buffer.from(SMALL), gzipSync(SMALL), Buffer.from(`\ufeff${SMALL}`, "utf16le")]) {
    expect(await app.open(bytes)).toEqual({ ops: 4, step: 0 });
    expect(await app.text()).toBe(SMALL);
  }
});

test("a drop opens a file, and undo brings the earlier text back", async ({ app, page }) => {
  await app.open(SMALL);
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "dropped.mlir"));
    return transfer;
  }, fixture("gcd-cfg.mlir"));
  await app.drawn(() => app.editor().dispatchEvent("drop", { dataTransfer }));
  await expect(page).toHaveTitle("dropped.mlir · irscope");
  expect(await app.text()).toBe(fixture("gcd-cfg.mlir"));
  expect((await app.drawn(() => app.editor().press("ControlOrMeta+z")))?.ops).toBe(4);
  expect(await app.text()).toBe(SMALL);
});

test("a paste outside the editor opens the text", async ({ app }) => {
  await app.canvas.focus();
  expect((await app.drawn(() => app.paste(SMALL)))?.ops).toBe(4);
  expect(await app.text()).toBe(SMALL);
});

test("the address can name a file of the site, as scripts/start FILE does", async ({ app, page }) => {
  await page.route("**/file/a%20b.mlir", (route) => route.fulfill({ body: SMALL }));
  await page.goto("./#url=file/a%20b.mlir");
  await page.reload();
  await expect(page).toHaveTitle("a b.mlir · irscope");
  await expect.poll(() => app.text()).toBe(SMALL);
});

test("regions nested almost to the limit do not overflow the stack", async ({ app }) => {
  const depth = 490;
  const text = `%x = t.a : i8\n${'"t.r"() ({\n'.repeat(depth)}t.use %x : i8\n${"}) : () -> ()\n".repeat(depth)}`;
  expect((await app.open(text))?.ops).toBe(depth + 3);
});

test("a binary file is named, and the text stays", async ({ app, page }) => {
  await app.open(SMALL);
  await app.choose("model.mlirbc", Buffer.from("ML\xefR\x01\x02\x03", "latin1"));
  await expect(page.getByRole("alert")).toContainText("MLIR bytecode");
  expect(await app.text()).toBe(SMALL);
  await expect(page).toHaveTitle("test.mlir · irscope");
});

test("the graph follows typing, keeps its place, and survives half an op", async ({ app, page }) => {
  await app.open(SMALL);
  await app.center("arith.muli");
  await app.token("arith.muli").click();
  await page.keyboard.press("End");
  await app.drawn(() => page.keyboard.insertText('\n  %z = "arith.addi"(%y,'));
  await expect(app.editor().locator(".cm-lintRange-error, .cm-lintPoint-error").first()).toBeAttached();
  await expect(page.locator(".problems .error").first()).toContainText(/[34]:\d+/);
  await page.mouse.click(...(await app.spot()));
  await expect(app.title).toHaveText("arith.muli");

  await app.token("%z").click();
  await page.keyboard.press("End");
  expect((await app.drawn(() => page.keyboard.insertText(" %x) : (i32, i32) -> i32")))?.ops).toBe(5);
  await expect(page.getByRole("heading", { name: "Problems (0)" })).toBeVisible();
  await page.mouse.click(...(await app.spot()));
  await expect(app.section("Results")).toContainText("arith.addi");
});

test("marks land on the right characters after CRLF and non-ASCII text", async ({ app }) => {
  await app.open(`// é😀\n${SMALL}`.replaceAll("\n", "\r\n"));
  await app.token("%y").click();
  await expect(app.marked("user")).toHaveText(["%y"]);
});

test("a file of several parts has a picker, and the cursor picks too", async ({ app, page }) => {
  await app.open(`${SMALL}// -----\n${fixture("gcd-cfg.mlir")}`);
  expect((await app.drawn(() => app.menu("Part 1 of 2", "@gcd_squared")))?.ops).toBe(10);
  await app.drawn(() => app.token("arith.muli").click());
  await expect(page.getByRole("button", { name: "Part 1 of 2" })).toBeVisible();
});

test("a dialect table from the user makes its ops exact", async ({ app }) => {
  await app.open("%a = my.source : i8\n%b = my.twice %a : i8\n");
  await app.token("my.twice").click();
  await expect(app.inspector.locator("header")).toContainText("inferred");
  const table = "irscope-dialect 1\ndialect my\n\nop twice\n  operands seed\n  results out\n  same seed out\n  format $seed attr-dict `:` type($out)\n";
  await app.open(table, "my.dialect");
  await app.token("my.source").click();
  await app.token("my.twice").click();
  await expect(app.section("Operands")).toContainText("seed");
  await expect(app.inspector.locator("header")).not.toContainText("inferred");
});

test("dropping the .td file of a new dialect makes its ops exact", async ({ app, page }) => {
  await app.open("%b = toy.buffer 4 : <f32>\n%n = toy.size %b rounded up : <f32>\n%s = toy.add %n, %n : index\n");
  await app.token("toy.size").click();
  await expect(app.inspector.locator("header")).toContainText("inferred");

  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], "toy.td"));
    return transfer;
  }, fixture("toy.td"));
  await app.editor().dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("Loaded 4 ops of toy.")).toBeVisible();
  await app.token("toy.add").click();
  await app.token("toy.size").click();
  await expect(app.section("Operands")).toContainText("!toy.buf<f32>");
  await expect(app.inspector.locator("header")).not.toContainText("inferred");
});

test("tables are fetched on demand, and a missing one is a warning", async ({ app, page }) => {
  await page.context().route("**/tosa.dialect", (route) => route.fulfill({ status: 404 }));
  expect((await app.open("%1 = tosa.abs %0 : (tensor<f32>) -> tensor<f32>"))?.ops).toBe(2);
  await expect(page.locator(".problems")).toContainText("the table of the tosa dialect did not load");
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes("404")));
});

test("both editors highlight their language", async ({ app, page }) => {
  await app.open(SMALL);
  await expect(app.editor().locator(".token-op")).toHaveText(["func.func", "arith.muli", "return"]);
  await page.getByRole("tab", { name: "Patterns" }).click();
  await app.editor("Patterns").fill("Pattern => replace op<a.b>(x: Value) with x;");
  await expect(app.editor("Patterns").locator(".token-op")).toHaveText(["a.b"]);
  await expect(app.editor("Patterns").locator(".token-type")).toHaveText(["Value"]);
});

// IRSCOPE_CORPUS names another folder to try in place of the fixtures.
test("real compiler output opens without an error", async ({ app, page }) => {
  test.setTimeout(600_000);
  const folder = process.env.IRSCOPE_CORPUS ?? path.join(import.meta.dirname, "../fixtures");
  const names = readdirSync(folder, { recursive: true, encoding: "utf8" }).filter((name) => /\.mlir(\.gz)?$/.test(name));
  expect(names.length).toBeGreaterThan(0);
  for (const name of names) {
    const drawing = await app.open(readFileSync(path.join(folder, name)), path.basename(name));
    expect.soft(drawing?.ops, name).toBeGreaterThan(1);
    expect.soft(await page.locator(".problems .error").allTextContents(), name).toEqual([]);
  }
});

test("the patterns of a first visit do not stay on with the user's IR, but the user's own do", async ({ app, page }) => {
  await expect(page.locator(".welcome")).toBeVisible();
  const before = (await app.drawings()).length;
  await app.open("t.mine");
  await expect(page.locator(".now")).toContainText("No patterns yet");
  expect((await app.drawings()).slice(before)).toEqual([{ ops: 2, step: 0 }]);
  await expect(page.locator(".welcome")).toBeHidden();
  await app.choose("mine.pdll", "Pattern Drop => erase op<t.next>;");
  await app.open("t.next");
  await expect(page.locator(".now")).toContainText("Next: Drop");
});
