// DRR and C++ patterns in the page.
import { Playground, expect, test } from "./playground";

const IR = `func.func @f(%x: tensor<2x3x4xi32>, %y: tensor<2x3x4xi32>) -> tensor<2x3x4xi32> {
  %0 = arith.xori %x, %y : tensor<2x3x4xi32>
  %1 = arith.xori %0, %y : tensor<2x3x4xi32>
  return %1 : tensor<2x3x4xi32>
}`;
const twice = (test: string) => `def XorTwice : Pat<(Arith_XOrIOp (Arith_XOrIOp $x, $k), $k), (replaceWithValue $x),
  [(Constraint<CPred<"${test}">> $x)]>;
`;
const ofRank = (rank: number) => twice(`cast<ShapedType>($0.getType()).getRank() == ${rank}`);

const now = (app: Playground) => app.page.locator(".now");
const panel = (app: Playground, name: string) => app.page.getByRole("region", { name, exact: true });
const tab = (app: Playground, name: string) => app.page.getByRole("tab", { name }).first().click();
const files = (app: Playground) => app.page.getByRole("group", { name: "Pattern files" });

async function write(app: Playground, patterns: string): Promise<void> {
  await tab(app, "Patterns");
  await app.editor("Patterns").press("ControlOrMeta+a");
  await app.paste(patterns);
}

async function sharedCopy(app: Playground): Promise<Playground> {
  await app.button("Share").click();
  await expect(app.page.getByRole("dialog").getByRole("status")).toHaveText("Link copied");
  const context = await app.page.context().browser()?.newContext();
  const copy = new Playground(await (context ?? app.page.context()).newPage());
  await copy.drawn(() => copy.page.goto(app.page.url()));
  return copy;
}

test("paste a DRR pattern, read why it fails, mend it, step and share it", async ({ app }) => {
  await app.open(IR);
  await write(app, ofRank(4));
  await expect(now(app)).toContainText("No match for 1 pattern");
  await tab(app, "IR");
  await app.token("arith.xori", 1).click();
  await expect(app.section("Patterns here")).toContainText("getRank() is 3, wanted 4");

  await write(app, ofRank(3));
  await expect(now(app)).toContainText("Next: XorTwice");
  await app.button("Step").click();
  await expect(app.page.getByRole("radio", { name: "Applied" })).toBeChecked();
  await expect(panel(app, "Matched").getByRole("row")).toContainText(["$x%x", "$k%y"]);

  // An edit keeps the step.
  await app.editor("Patterns").press("ControlOrMeta+End");
  await app.page.keyboard.insertText("def Other : Pat<(Arith_OrIOp $a, $a), (replaceWithValue $a)>;");
  await expect(panel(app, "Pattern list")).toContainText("Other");
  await expect(app.page.locator(".counter")).toHaveText("1 / 2");

  const copy = await sharedCopy(app);
  await expect.poll(() => copy.text()).toContain("return %x");
  await copy.page.context().close();
});

test("a missing helper is named, runs once it has a tab, and travels in the link", async ({ app }) => {
  await app.open(IR);
  await write(app, twice("isInput($0)"));
  await expect(app.page.locator(".problems")).toContainText("XorTwice cannot run: it needs isInput");
  await expect(app.button("1 left out")).toBeVisible();
  await app.menu("New file", "C++ helpers");
  await expect(files(app).locator(".front")).toContainText("helpers.cc");
  await app.page.keyboard.insertText("bool isInput(Value value) { return false; }");
  await expect(now(app)).toContainText("No match");

  // Selecting all, and deleting at the start, reach only the file that is shown.
  await app.page.keyboard.press("ControlOrMeta+a");
  await app.page.keyboard.press("Backspace");
  await app.page.keyboard.press("Backspace");
  await app.page.keyboard.insertText("bool isInput(Value value) { return isa<BlockArgument>(value); }");
  await expect(now(app)).toContainText("Next: XorTwice");
  await expect(app.editor("Patterns")).not.toContainText("XorTwice");
  await files(app).getByRole("button", { name: "patterns" }).click();
  await expect(app.editor("Patterns")).toContainText("XorTwice");

  const copy = await sharedCopy(app);
  await expect(now(copy)).toContainText("Next: XorTwice");
  await copy.page.context().close();
});

test("a dropped file joins the patterns that include or call it", async ({ app }) => {
  await app.open(IR);
  await app.choose("main.pdll", '#include "shared.pdll"\nPattern Drop => replace op<arith.xori>(x: Value, Second()) with x;');
  await tab(app, "Patterns");
  await expect(app.page.locator(".problems")).toContainText("cannot find shared.pdll");
  await app.choose("shared.pdll", "Constraint Second() -> Value { let y: Value; return y; }");
  await expect(now(app)).toContainText("Next: Drop");
  await expect(files(app)).toContainText("shared.pdll");
});

test("step through a failing matchAndRewrite line by line", async ({ app }) => {
  await app.drawn(() => app.example("A condition on all users"));
  await app.token("memref.alloc", 1).click();
  await app.section("Patterns here").getByRole("button", { name: "Line by line" }).click();
  const line = panel(app, "Lines").getByRole("option", { selected: true });
  await expect(line).toContainText("SmallVector<Operation *> users");
  await app.button("Next line").click();
  await app.button("Next line").click();
  await expect(line).toContainText("Operation *user = use.getOwner()");
  await expect(app.editor("Patterns").locator(".mark-matched")).toContainText("use.getOwner()");
  await app.button("Next line").click();
  await expect(panel(app, "Variables")).toContainText("memref.dealloc");
  await app.button("To the end").click();
  await expect(app.page.getByRole("alert")).toContainText("The buffer may be read");
  await expect(panel(app, "Console")).toContainText(/memref\.dealloc\s+memref\.load/);
  await app.button("Back").click();
  await expect(line).toContainText("notifyMatchFailure");
  await app.button("Back to the steps").click();
  await expect(now(app)).toContainText("Next: DropUnreadBuffer");
});

test("inside a step, the IR changes with each call of the rewriter, and goes back", async ({ app }) => {
  await app.drawn(() => app.example("Changing a type in place"));
  await app.button("Step").click();
  await expect(app.page.getByRole("radio", { name: "Applied" })).toBeChecked();
  await panel(app, "Matched").getByRole("button", { name: "Line by line" }).click();
  await panel(app, "Lines").getByRole("option", { name: "result.setType" }).last().click();
  await tab(app, "IR");
  await expect.poll(() => app.text()).toContain("%known");
  await app.button("To the end").click();
  await expect.poll(() => app.text()).toContain("math.exp %known : tensor<4xf32>");
  await app.button("Back to the steps").click();
  await expect.poll(() => app.text()).toContain("%1 = math.exp %0 : tensor<?xf32>");
});

test("a conversion marks its illegal ops", async ({ app }) => {
  await app.drawn(() => app.example("A dialect conversion"));
  await expect(app.marked("error")).toHaveText(["arith.mulf", "arith.negf", "arith.mulf"]);
  await app.button("Run").click();
  await expect(app.marked("error")).toHaveCount(0);
});

test("DRR is completed, and made from the selection", async ({ app }) => {
  await app.open(IR);
  await app.token("arith.xori", 1).click();
  await app.button("Add inputs").click();
  await app.button("Make a pattern of 2 ops").click();
  await expect(app.editor("Patterns")).toContainText("(Arith_XOrIOp $lhs, $rhs),");
  await expect(now(app)).toContainText("Next: XOrIOfXOrI");
  await app.page.keyboard.type("\ndef : Pat<(Arith_XO");
  await expect(app.page.locator(".cm-tooltip-autocomplete li").first()).toHaveText("Arith_XOrIOpin this IR");
});

test("a first visit shows DRR", async ({ app }) => {
  await tab(app, "Patterns");
  await expect(app.editor("Patterns")).toContainText("def CancelTransposes : Pat<");
  await expect(now(app)).toContainText("Next: CancelTransposes");
});
