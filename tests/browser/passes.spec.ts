import { mkdirSync, writeFileSync } from "node:fs";
import { inflateRawSync } from "node:zlib";
import { type Page } from "@playwright/test";
import { Playground, expect, fixture, test } from "./playground";

const passes = (page: Page) => page.getByRole("region", { name: "Passes" }).getByRole("option");
const changes = (page: Page) => page.getByRole("region", { name: "Changes" });

async function drop(app: Playground, files: Record<string, string>): Promise<void> {
  const dataTransfer = await app.page.evaluateHandle((files) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(files)) transfer.items.add(new File([text], name));
    return transfer;
  }, files);
  await app.drawn(() => app.canvas.dispatchEvent("drop", { dataTransfer }));
}

const dropLog = (app: Playground, name: string) => drop(app, { [name]: fixture(`logs/${name}`) });

test("CSE on @scale removes one arith.muli", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  await expect(passes(page)).toHaveCount(18);
  await app.drawn(() => passes(page).last().click());
  await app.drawn(() => passes(page).filter({ hasText: "CSE @scale" }).click());
  await expect(changes(page).getByRole("heading")).toHaveText("Changes1 removed1 changed");
  await expect(changes(page).locator(".pair:disabled")).toHaveText([/= arith\.muli/]);
  await expect(changes(page).locator(".pair:enabled mark")).toHaveCount(2);
  await expect(passes(page).first()).toContainText("−1");
  await expect(app.marked("changed")).toHaveCount(1);
});

test("the chart counts the ops of each step by dialect, and leads to the step", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  const chart = page.getByRole("region", { name: "Ops by dialect" });
  const bars = chart.getByRole("button");
  await expect(bars).toHaveCount(18);
  await expect(bars.first()).toHaveAccessibleName("Step 1: 24 ops");
  for (const name of ["arith", "scf", "llvm"]) await expect(chart.getByText(name, { exact: true })).toBeVisible();
  await app.drawn(() => bars.last().click());
  await expect(page.locator(".counter")).toHaveText("18 / 18");
});

test("a log of dumps after passes says what it lacks", async ({ app, page }) => {
  await dropLog(app, "two-functions.after-all.log");
  await expect(passes(page).first()).toContainText("CSE @scale");
  await expect(changes(page)).toContainText("The IR before this pass is not in the log.");
  await expect(changes(page)).toContainText("The rest of the module is not known yet");
  await app.drawn(() => app.canvas.press("."));
  await expect(changes(page).getByRole("heading")).toContainText("4 removed");
});

test("passes are filtered, and steps skip the others", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  await page.getByRole("switch", { name: "Only changes" }).click();
  await expect(passes(page)).toHaveCount(10);
  await page.getByRole("textbox", { name: "Filter the passes" }).fill("loop @sum");
  await expect(passes(page)).toHaveText([/LoopInvariantCodeMotion @sum_positive/]);
  await app.drawn(() => page.getByRole("button", { name: "Step", exact: true }).click());
  await expect(changes(page).locator(".pair")).toHaveText([/arith\.muli.*moved/]);
});

test("the selection follows an op, and a trace tells where it came and went", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  await app.token("memref.load").click();
  await expect(app.title).toHaveText("memref.load");
  await app.drawn(() => passes(page).nth(12).click());
  await expect(app.title).toHaveText("memref.load");
  await page.getByRole("button", { name: "Trace", exact: true }).click();
  const events = page.getByRole("region", { name: "Trace" }).getByRole("button");
  await expect(events).toHaveText(["1Already there before CSE", "14Removed by FinalizeMemRefToLLVMConversionPass"]);
  await page.getByRole("textbox", { name: "Search" }).fill("op:cf.br");
  await expect(app.title).toHaveText("cf.br");
  await page.getByRole("button", { name: "Trace", exact: true }).click();
  await expect(events).toHaveText([/^13Made by/, /^17Removed by/]);
});

test("any two steps are compared, and one opens on its own", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  await app.drawn(() => page.getByRole("button", { name: "Compare from here" }).click());
  await app.drawn(() => passes(page).nth(5).click());
  await expect(changes(page).getByRole("heading")).toHaveText("Changes since step 14 removed3 changed");
  await app.drawn(() => app.menu("This IR", "Open on its own"));
  await expect(passes(page)).toHaveCount(0);
  await app.token("arith.muli").click();
  await app.drawn(() => page.keyboard.press("ControlOrMeta+z"));
  await expect(passes(page)).toHaveCount(18);
});

test("a link carries the log, the step and the selection", async ({ app, page, browser }) => {
  await dropLog(app, "two-functions.after-change.log");
  await app.drawn(() => passes(page).nth(1).click());
  await app.token("arith.addi").click();
  await app.button("Share").click();
  await expect(page).toHaveURL(/#./);
  const copy = new Playground(await (await browser.newContext()).newPage());
  await copy.drawn(() => copy.page.goto(page.url()));
  await expect(changes(copy.page).getByRole("heading")).toHaveText("Changes4 removed2 changed");
  await expect(copy.title).toHaveText("arith.addi");
});

test("a failed pass shows its error on the op", async ({ app, page }) => {
  await dropLog(app, "pass-fails.log");
  await expect(page.getByRole("alert")).toContainText("OneShotBufferizePass failed: Yield operand #0");
  await expect(app.marked("error")).toHaveText(["scf.yield"]);
});

test("two files are compared, and renumbering is no change", async ({ app, page }) => {
  const old = fixture("gcd-cfg.mlir");
  await drop(app, { "a.mlir": old, "b.mlir": old.replaceAll("%", "%x_").replace("cmpi eq", "cmpi ne") });
  await expect(changes(page).locator(".pair mark")).toHaveText(["eq,", "ne,"]);
  await app.open(old);
  await expect(passes(page)).toHaveCount(0);
});

const add = (op: string) => `func.func @f(%a: i32) -> i32 {\n  %0 = arith.${op} %a, %a : i32\n  return %0 : i32\n}\n`;

test("every part of two files is compared, and the files can be swapped", async ({ app, page }) => {
  await drop(app, { "a.mlir": `${add("addi")}// -----\n${add("muli")}`, "b.mlir": `${add("addi")}// -----\n${add("subi")}` });
  const heading = changes(page).getByRole("heading");
  await expect(heading).toContainText("Changes from a.mlir to b.mlir1 added1 removed");
  await expect(changes(page).locator(".pair:disabled")).toHaveText([/^7.*arith\.muli/]);
  await expect(app.marked("added").first()).toContainText("%0");
  await app.drawn(() => app.button("Swap").click());
  await expect(heading).toContainText("Changes from b.mlir to a.mlir");
  await expect(changes(page).locator(".pair:disabled")).toHaveText([/arith\.subi/]);
  await app.drawn(() => app.button("Swap").click());
  await expect(heading).toContainText("Changes from a.mlir to b.mlir");
  await expect(app.button("Compare from here")).toBeVisible();
});

test("an error in the old file is named, and is never no change", async ({ app, page }) => {
  await drop(app, { "a.mlir": add("addi").replace("  return", "  %1 = \n  return"), "b.mlir": add("addi") });
  await expect(changes(page)).toContainText(/a\.mlir has an error on line [34]/);
  await expect(changes(page)).not.toContainText("Nothing changed");
});

test("a change inside a short reduce has a row", async ({ app, page }) => {
  const old = fixture("mlp.mlir");
  await drop(app, { "a.mlir": old, "b.mlir": old.replace("applies stablehlo.maximum", "applies stablehlo.minimum") });
  await expect(changes(page).locator(".pair mark")).toHaveText([/stablehlo.maximum/, /stablehlo.minimum/]);
  await expect(changes(page).locator(".pair small")).toContainText("adds stablehlo.minimum inside");
  await expect(changes(page)).not.toContainText("more");
  await expect(app.marked("changed")).toHaveText(["stablehlo.reduce"]);
});

test("a fold is shown on the ops that it took away", async ({ app, page }) => {
  await dropLog(app, "two-functions.before-after-module-scope.log");
  await app.drawn(() => passes(page).nth(1).click());
  await expect(changes(page).locator(".pair:disabled")).toHaveText([/constant 0/, /constant 1/, /muli %arg0, %c1_i32/, /addi %2, %c0_i32/]);
});

test("what the inliner made is put down to the inliner", async ({ app, page }) => {
  const events = page.getByRole("region", { name: "Trace" }).getByRole("button");
  for (const [name, step, made] of [
    ["two-functions.before-after-module-scope.log", 10, ["10Made by Inliner"]],
    ["inliner-before-all.log", 4, ["4Made by Inliner", "2or by Canonicalizer"]],
  ] as const) {
    await dropLog(app, name);
    await app.drawn(() => passes(page).nth(step - 1).click());
    await app.editor().locator(".cm-line", { hasText: "%5 = arith.muli" }).getByText("arith.muli").click();
    await app.button("Which pass made this?").click();
    await expect(events).toContainText(made);
  }
});

test("kernels of one name are listed by their paths, and a failure without a dump is shown", async ({ app, page }) => {
  await dropLog(app, "gpu-kernels.log");
  await expect(passes(page).last()).toContainText("@main_kernel_0::@main_kernel−11");
  await dropLog(app, "failed-then-crash.log");
  await expect(page.getByRole("alert")).toContainText("LowerToGates failed: failed to legalize");
  await expect(changes(page)).toContainText("The IR after this pass is not in the log.");
});

test("a link leaves the other lines of a log behind", async ({ app, page }) => {
  await dropLog(app, "log-resource.log");
  await app.button("Share").click();
  await expect(page).toHaveURL(/#v1\./);
  const state = inflateRawSync(Buffer.from(page.url().split("#v1.")[1] ?? "", "base64url")).toString();
  expect(state).toContain("IR Dump After Quantize");
  expect(state).not.toContain("SECRET");
});

test("a folder of dumps opens as a log, dropped or picked", async ({ app, page }, info) => {
  const [tree, empty] = [info.outputPath("tree"), info.outputPath("empty")];
  for (const folder of [`${tree}/builtin_module_no-symbol-name`, empty]) mkdirSync(folder, { recursive: true });
  // More than a browser lists at once, and numbered so that the order of the names is wrong.
  for (let run = 0; run < 120; run++) {
    writeFileSync(`${tree}/builtin_module_no-symbol-name/${run}_p.mlir`, `// -----// IR Dump After P${run} (p) //----- //\nmodule {\n}\n`);
  }
  for (const folder of [tree, empty]) writeFileSync(`${folder}/.DS_Store`, "\0\0\0\x01Bud1");
  const session = await page.context().newCDPSession(page);
  const dropFolder = async (folder: string) => {
    for (const type of ["dragEnter", "dragOver", "drop"] as const) {
      await session.send("Input.dispatchDragEvent", { type, x: 700, y: 300, data: { items: [], files: [folder], dragOperationsMask: 1 } });
    }
  };
  const pickFolder = async (folder: string) => {
    const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.command("open a folder")]);
    await chooser.setFiles(folder);
  };
  for (const open of [dropFolder, pickFolder]) {
    await app.open("t.other");
    await open(empty);
    await expect(page.getByRole("alert")).toHaveText("Could not open the folder: it has no .mlir, .td or C++ file");
    await app.drawn(() => open(tree));
    await expect(page).toHaveTitle("tree · irscope");
    await expect(page.locator(".counter")).toHaveText("1 / 120");
    await expect(passes(page).nth(10)).toContainText("P10");
  }
});

test("beside a log, the patterns say that they do not run, and offer the way out", async ({ app, page }) => {
  await app.drawn(() => page.goto("./#example=matmul-passes"));
  await page.getByRole("tab", { name: "Patterns" }).click();
  await expect(page.getByRole("note")).toContainText("Patterns do not run on a pass log");
  await app.button("Open this IR on its own").click();
  await expect(page.locator(".now")).toContainText("No patterns yet");
  await expect(page.getByRole("note")).toBeHidden();
});
