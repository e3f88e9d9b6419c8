import { readFileSync } from "node:fs";
import { type Playground, expect, fixture, test } from "./playground";

// As src/draw/theme.rs has them in the light theme.
const MATCHED = "#b7791f";
const ADDED = "#2b9a4d";
const RED = "#b7233c";

const IN_PDLL = "The same transposes, in PDLL";

const counter = (app: Playground) => app.page.locator(".counter");
const now = (app: Playground) => app.page.locator(".now");
const banner = (app: Playground) => app.page.locator(".banner");
const panel = (app: Playground, name: string) => app.page.getByRole("region", { name, exact: true });
const press = (app: Playground, name: string) => app.drawn(() => app.button(name).click());
const example = (app: Playground, title: string) => app.drawn(() => app.example(title));
const tab = (app: Playground, name: string) => app.page.getByRole("tab", { name }).first().click();

/** All of the IR that is shown, which the editor has only in part in the DOM. */
async function shown(app: Playground): Promise<string> {
  const download = app.page.waitForEvent("download");
  await app.menu("This IR", "Download");
  return readFileSync(await (await download).path(), "utf8");
}

async function write(app: Playground, patterns: string): Promise<void> {
  await tab(app, "Patterns");
  // `fill` selects in the DOM, which the editor may undo before the text comes.
  await app.editor("Patterns").press("ControlOrMeta+a");
  await (patterns ? app.page.keyboard.insertText(patterns) : app.page.keyboard.press("Delete"));
}

test("paste JAX's output, inspect an op, load a pattern, and step both ways", async ({ app }) => {
  const mlp = fixture("mlp.mlir");
  await app.drawn(() => app.paste(mlp));
  await app.center("stablehlo.add");
  await app.page.mouse.click(...(await app.spot()));
  await expect(app.title).toHaveText("stablehlo.add");
  await expect(app.section("Operands").locator(".name code")).toHaveText(["%0", "%2"]);
  await expect(app.section("Operands").locator(".type")).toHaveText(["tensor<32x256xf32>", "tensor<32x256xf32>"]);
  await expect(app.section("Results").locator(".op-link code")).toHaveText(["func.call"]);

  await tab(app, "Patterns");
  await app.menu("Libraries", "StableHLO");
  await expect(panel(app, "Pattern list")).toContainText("MergeScalarBroadcasts");
  await tab(app, "IR");
  const lines = mlp.split("\n");
  const merged = "    %25 = stablehlo.broadcast_in_dim %arg1, dims = [1] : (tensor<256xf32>) -> tensor<32x256xf32>";
  const first = [...lines.slice(0, 4), merged, lines[5]?.replace("%2 ", "%25 "), ...lines.slice(6)];
  const second = first.filter((_, index) => index !== 3);

  expect((await press(app, "Step"))?.step).toBe(1);
  await expect(now(app)).toHaveText("MergeBroadcasts on stablehlo.broadcast_in_dim");
  expect((await app.marked("added").allTextContents()).join("")).toBe(merged.trim());
  expect(await shown(app)).toBe(first.join("\n"));
  await press(app, "Step");
  await expect(now(app)).toHaveText("Erase dead op on stablehlo.broadcast_in_dim");
  expect(await shown(app)).toBe(second.join("\n"));
  await press(app, "Back");
  expect(await shown(app)).toBe(first.join("\n"));
  expect((await press(app, "Back"))?.step).toBe(0);
  expect(await shown(app)).toBe(mlp);
});

test("a step is seen as matched, then as applied", async ({ app }) => {
  await example(app, IN_PDLL);
  await expect(counter(app)).toHaveText("0 / 3");
  await app.button("Step").click();
  await expect(app.page.getByRole("radio", { name: "Matched" })).toBeChecked();
  await expect(app.page.getByRole("radio", { name: "Applied" })).toBeChecked();
  await expect(panel(app, "Applied").locator(".sign")).toHaveText(["−", "−", "−", "+", "−", "+"]);
  await expect(panel(app, "Applied").locator("h3 .badge")).toHaveText(["1 added", "3 removed", "1 changed"]);
  await expect.poll(() => app.pixels(ADDED)).toBeGreaterThan(200);

  expect((await app.drawn(() => app.page.keyboard.press("m")))?.step).toBe(0);
  await expect.poll(() => app.pixels(MATCHED)).toBeGreaterThan(200);
  await expect(panel(app, "Matched").locator("th")).toHaveText(["before", "x", "p", "tanh", "after", "q", "t"]);
  await tab(app, "Patterns");
  await panel(app, "Matched").getByRole("row", { name: /^x/ }).hover();
  await expect(app.editor("Patterns").locator(".mark-selected")).toHaveText(["x", "x"]);
  await expect(app.page.locator("[aria-label=IR] .mark-selected")).toHaveText(["%arg0"]);
});

test("the graph moves between steps unless motion is reduced, and the place of the change stays still", async ({ app }) => {
  await example(app, IN_PDLL);
  /** A moving picture changes in every frame. */
  const atRest = () =>
    app.canvas.evaluate(async (canvas: HTMLCanvasElement) => {
      let last = "";
      for (let alike = 0; alike < 20; await new Promise(requestAnimationFrame)) {
        const picture = canvas.toDataURL();
        alike = picture === last ? alike + 1 : 0;
        last = picture;
      }
    });
  const pictures = async () => {
    await app.canvas.evaluate((canvas: HTMLCanvasElement) => {
      const seen = new Set<string>();
      const look = () => {
        canvas.dataset.pictures = String(seen.add(canvas.toDataURL()).size);
        if (canvas.dataset.watching) requestAnimationFrame(look);
      };
      canvas.dataset.watching = "yes";
      look();
    });
    await app.drawn(() => app.page.keyboard.press("m"));
    await atRest();
    return app.canvas.evaluate((canvas: HTMLCanvasElement) => (delete canvas.dataset.watching, Number(canvas.dataset.pictures)));
  };
  await press(app, "Step");
  await app.page.mouse.move(0, 0);
  await atRest();
  expect(await pictures()).toBeGreaterThan(2);
  await app.page.emulateMedia({ reducedMotion: "reduce" });
  expect(await pictures()).toBe(2);

  await app.center("stablehlo.tanh");
  await app.drawn(() => app.page.keyboard.press("m"));
  await app.page.mouse.click(...(await app.spot()));
  await expect(app.inspector.locator("header").first()).toContainText(/stablehlo.transpose.*line 7/);
});

test("keys, the scrubber, the list and playing all move along the timeline", async ({ app }) => {
  await example(app, IN_PDLL);
  await expect(counter(app)).toHaveText("0 / 3");
  for (const key of [".", ".", "."]) await app.page.keyboard.press(key);
  await expect.poll(async () => (await app.drawings()).at(-1)?.step).toBe(3);
  await app.page.keyboard.press(",");
  await expect(counter(app)).toHaveText("2 / 3");
  await app.page.getByRole("slider", { name: "Position" }).fill("3");
  await expect(app.button("Step")).toBeDisabled();
  await app.page.getByRole("option", { name: /MergeBroadcasts/ }).click();
  await expect(counter(app)).toHaveText("2 / 3");
  await app.button("Play").click();
  await expect(counter(app)).toHaveText("3 / 3");
  await expect(app.button("Play")).toBeDisabled();
  await app.page.keyboard.press("<");
  await expect(counter(app)).toHaveText("0 / 3");
});

test("why not: the clause, the facts and the culprit, live as the pattern is edited", async ({ app }) => {
  await example(app, IN_PDLL);
  await app.token("stablehlo.tanh").click();
  await expect(app.section("Rewriting")).toContainText("CancelTransposes reaches such an op from a stablehlo.transpose");
  await app.token("stablehlo.transpose", 3).click();
  const here = app.section("Patterns here");
  await expect(here.locator("li p:not(.actions)")).toHaveText("HasOneUse fails: %7 is also used by func.return, line 15, operand 1.");
  await expect(here.locator("u")).toHaveText("HasOneUse(tanh.0)");
  await expect(app.marked("error")).toHaveText(["return", "%7"]);
  await expect.poll(() => app.pixels(RED)).toBeGreaterThan(200);
  await here.locator(".clause").click();
  await expect(app.editor("Patterns").locator(".mark-error")).toHaveText(["HasOneUse(tanh.0)"]);

  await app.page.keyboard.type("not ");
  await expect(here.locator("li p:not(.actions)")).toHaveText(/^Matches, but is rolled back, since it erases stablehlo.tanh while %7 is still operand 1/);
});

test("a match that loses says so, and a pattern can be switched off", async ({ app }) => {
  await example(app, "Choose an op by element type");
  await app.token("stablehlo.add").click();
  const sentences = app.section("Patterns here").locator("li p:not(.actions)");
  await expect(sentences.nth(1)).toHaveText(/loses to AccumulateBools, which has a higher benefit \(2 against 1\)/);
  await app.button("Show the details").click();
  await expect(panel(app, "Pattern list").locator(".tally").first()).toHaveText("0 / 1");
  await app.page.getByRole("switch", { name: "AccumulateBools" }).uncheck();
  await expect(sentences).toHaveText([/is the one that the driver applies/, /switched off/]);
  await press(app, "Run");
  await expect(banner(app).first()).toContainText("AccumulateNumbers breaks the IR: operand 0 of tf.AddV2 (%p) is tensor<8xi1>");
  await press(app, "Run");
  await expect(panel(app, "Pattern list").locator(".tally").nth(1)).toHaveText("3 / 3");
});

test("a manual choice forks the timeline, and can be taken back", async ({ app }) => {
  await example(app, IN_PDLL);
  await app.button("Manual").click();
  const choices = panel(app, "Choices").getByRole("button");
  await expect(choices).toHaveText([/CancelTransposes.*line 7/, /MergeBroadcasts.*line 9/]);
  await expect.poll(() => app.pixels(MATCHED)).toBeGreaterThan(200);
  await app.drawn(() => choices.nth(1).click());
  await expect(app.page.getByRole("option").nth(1)).toHaveText(/MergeBroadcasts.*picked/);
  await expect(choices).toHaveText([/CancelTransposes/, /Erase dead op/]);
  const text = await shown(app);
  expect([text.match(/stablehlo.transpose/g)?.length, text.includes("%arg1, dims = [3] : (tensor<3xf32>) -> tensor<8x")]).toEqual([4, true]);

  expect((await press(app, "Undo the last choice"))?.step).toBe(0);
  await expect(app.page.getByRole("option").nth(1)).toHaveText(/CancelTransposes/);
});

test("Run stops at a breakpoint on a pattern or on an op, and goes on from there", async ({ app }) => {
  await example(app, IN_PDLL);
  await app.token("stablehlo.transpose").click();
  await app.button("Set breakpoint").click();
  await app.button("Show the details").click();
  await app.button("Breakpoint on MergeBroadcasts").click();
  for (const [position, title] of [["1 / 3", "CancelTransposes"], ["2 / 3", "MergeBroadcasts"]] as const) {
    await app.button("Run").click();
    await expect(counter(app)).toHaveText(position);
    await expect(banner(app)).toContainText(`Paused at a breakpoint, before ${title} applies`);
  }
  expect((await press(app, "Run"))?.step).toBe(3);
  await expect(banner(app)).toBeHidden();
});

test("patterns that undo each other are named", async ({ app }) => {
  await example(app, "Two patterns undo each other");
  await press(app, "Run");
  await expect(banner(app)).toContainText("AddToMultiply and MultiplyToAdd undo each other without end");
  await expect(app.button("Step")).toBeDisabled();
});

test("Run pauses at the step that breaks the IR", async ({ app }) => {
  await example(app, "A pattern breaks the IR");
  expect((await press(app, "Run"))?.step).toBe(3);
  await expect(banner(app)).toContainText("DropRoundTrip breaks the IR: operand 1 of func.return changes type, from i8 to i16");
  await expect.poll(() => app.pixels(RED)).toBeGreaterThan(200);
  expect((await press(app, "Run"))?.step).toBe(4);
});

test("a new type for an op that no table describes only may break the IR", async ({ app }) => {
  await app.open('%0 = "my.wide"() : () -> i32\n"my.use"(%0) : (i32) -> ()');
  await write(app, 'Pattern Narrow => replace op<my.wide> with op<my.narrow> -> (type<"i8">);');
  await press(app, "Step");
  await expect(banner(app).first()).toContainText("Narrow may break the IR: operand 0 of my.use changes type");
  await expect(app.page.getByRole("option").nth(1)).toContainText("may break");
});

test("erasing a value in use ends the run, with the IR as it was", async ({ app }) => {
  const before = await shown(app);
  await write(app, "Pattern Hasty => erase op<stablehlo.add>;");
  await expect(banner(app)).toContainText("Hasty erases stablehlo.add while %5 is still operand 0 of stablehlo.transpose");
  expect(await shown(app)).toBe(before);
});

test("Stop answers in a runaway, and the limit ends it", async ({ app }) => {
  const count = 'let add = op<stablehlo.add> {n = n: Attr}; let next = SumOf(n, attr<"1">);';
  await app.open('%0 = "stablehlo.add"(%a, %a) {n = 0} : (i8, i8) -> i8\n"x.use"(%0) : (i8) -> ()');
  await write(app, `#include "prelude.pdll"\nPattern Count { ${count} rewrite add with { SetAttr(add, attr<"\\"n\\"">, next); }; }`);
  const limit = app.page.getByRole("spinbutton");
  await limit.fill("100000000");
  await limit.press("Enter");
  await app.button("Run").click();
  await press(app, "Stop");
  await expect(app.button("Step")).toBeEnabled();
  const step = (await app.drawings()).at(-1)?.step;
  expect(await shown(app)).toContain(`n = ${step} : i64`);

  await limit.fill("7");
  await app.drawn(() => limit.press("Enter"));
  await press(app, "Run");
  await expect(banner(app)).toContainText("Stopped at the limit of 7 steps, with Count still firing");
});

test("a rendering takes back no digit of a limit that is being typed", async ({ app }) => {
  await example(app, IN_PDLL);
  await app.button("Show the details").click();
  const limit = app.page.getByRole("spinbutton");
  await expect(limit).toHaveValue("100000");
  await limit.fill("7");
  // A real click would take the focus, and so end the typing.
  await app.drawn(() => app.button("Step").dispatchEvent("click"));
  await expect(counter(app)).toHaveText("1 / 3");
  await expect(limit).toHaveValue("7");
});

test("folding is a switch", async ({ app }) => {
  await app.open("func.func @f() -> i8 {\n  %a = arith.constant 2 : i8\n  %b = arith.muli %a, %a : i8\n  return %b : i8\n}");
  await expect(app.button("Step")).toBeDisabled();
  await app.button("Show the details").click();
  await app.page.getByRole("switch", { name: "Fold constants" }).check();
  await press(app, "Run");
  expect(await shown(app)).toBe("func.func @f() -> i8 {\n  %0 = arith.constant 4 : i8\n  return %0 : i8\n}");
});

test("merging equal ops is a switch", async ({ app }) => {
  const start = "func.func @f(%x: i8) -> (i8, i8) {\n  %a = arith.muli %x, %x : i8\n";
  await app.open(`${start}  %b = arith.muli %x, %x : i8\n  return %a, %b : i8, i8\n}`);
  await expect(app.button("Step")).toBeDisabled();
  await app.button("Show the details").click();
  await app.page.getByRole("switch", { name: "Merge equal ops (CSE)" }).check();
  await press(app, "Run");
  expect(await shown(app)).toBe(`${start}  return %a, %a : i8, i8\n}`);
});

test("a new op tells which step made it; the IR can be copied and adopted, undoably", async ({ app }) => {
  await example(app, IN_PDLL);
  const original = await shown(app);
  await press(app, "Run");
  await app.token("stablehlo.tanh").click();
  await expect(app.section("History")).toContainText("Made in step 1 by CancelTransposes, in place of stablehlo.transpose on line 7 of your text, ");
  const result = await shown(app);
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.menu("This IR", "Copy");
  await expect.poll(() => app.page.evaluate(() => navigator.clipboard.readText())).toBe(result);

  await app.drawn(() => app.menu("This IR", "Continue from here"));
  await expect(counter(app)).toHaveText("0 / 0");
  expect(await shown(app)).toBe(result);
  await app.drawn(() => app.editor().press("ControlOrMeta+z"));
  expect(await shown(app)).toBe(original);
});

test("a pattern made from the selection matches it", async ({ app }) => {
  await example(app, IN_PDLL);
  await app.center("stablehlo.add");
  const middle = await app.spot();
  await app.token("stablehlo.transpose", 1).click();
  await app.page.keyboard.down("Shift");
  await app.page.mouse.click(...middle);
  await app.page.keyboard.up("Shift");
  await app.button("Make a pattern of 2 ops").click();
  await expect(app.editor("Patterns")).toContainText("let add = op<stablehlo.add>(transpose.0, rhs: Value)");
  await expect(app.section("Patterns here")).toContainText(/AddOfTranspose.*Matches/);
});

test("the patterns' editor completes and explains", async ({ app }) => {
  await write(app, "");
  await app.page.keyboard.type("Pattern => erase op<stablehlo.ta");
  await expect(app.page.locator(".cm-tooltip-autocomplete li").first()).toHaveText("stablehlo.tanhin this IR");
  await app.page.keyboard.type("nh>(x: HasOneU");
  await expect(app.page.locator(".cm-completionInfo")).toContainText("Exactly one operand anywhere is value");

  await write(app, '#include "prelude.pdll"\nPattern => erase op<a.b>(op<a.c>, y: HasNoUses);');
  await expect(app.page.locator(".problems")).toContainText("write .0 after the op");
  await app.editor("Patterns").getByText("HasNoUses").hover();
  await expect(app.page.locator(".hint")).toHaveText("HasNoUses(value: Value)No operand anywhere is value.");
});

test("the editors colour their text, and indent and comment patterns", async ({ app, page }) => {
  await app.open(`${"a.b\n".repeat(5000)}%x, %y = my.op @f {key = 1} : tensor<4x?xf32> // end`);
  await app.editor().press("ControlOrMeta+End");
  const tokens = app.editor().locator(".cm-line").last().locator("[class^=token-]");
  await expect(tokens).toHaveText(["%x", "%y", "my.op", "@f", "key", "1", "tensor<4x?xf32>", "// end"]);
  await expect(app.editor().locator(".token-op").last()).toHaveText("my.op");

  await write(app, "");
  await page.keyboard.type("Pattern { // {\nerase op<>;\n}");
  await page.keyboard.press("ControlOrMeta+/");
  await expect(app.editor("Patterns").locator(".cm-line")).toHaveText([/^Pattern/, /^ {2}erase/, /^\/\/ }$/]);
});

test("a pattern that is switched off is not said to have no match", async ({ app, page }) => {
  await app.open("t.a");
  await app.choose("a.pdll", "Pattern Drop => erase op<t.a>;");
  await expect(page.locator(".now")).toContainText("Next: Drop");
  await app.button("Show the details").click();
  await page.getByRole("switch", { name: "Drop" }).click();
  await expect(page.locator(".now")).toHaveText("1 pattern switched off, and no other to run");
});

test("the patterns and the IR can be seen together while stepping", async ({ app, page }) => {
  await app.button("Both").click();
  await app.button("Step").click();
  await expect(app.marked("added").first()).toBeInViewport();
  await expect(app.editor("Patterns").getByText("CancelTransposes")).toBeInViewport();
  await page.screenshot({ path: test.info().outputPath("both.png") });
});
