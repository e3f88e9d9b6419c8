// Evaluating a function, the checks of steps, and bisecting a log.
import { expect, test, visit } from "./playground";

const ROOTS = `func.func @roots(%x: tensor<2x2xf32>, %y: f32) -> tensor<2x2xf32> {
  %root = math.sqrt %x : tensor<2x2xf32>
  %twice = arith.addf %root, %root : tensor<2x2xf32>
  return %twice : tensor<2x2xf32>
}
`;

test("a plausible pattern is caught by a counterexample, which a link brings back", async ({ app, page }) => {
  await app.drawn(() => app.example("A plausible pattern that is wrong"));
  await app.button("Step").click();
  const words = "This step differs: %signed is 0 before and -1 after, with %a = 0 and %b = 1.";
  await expect(page.getByRole("region", { name: "Counterexample" })).toContainText(words);
  const steps = page.getByRole("listbox", { name: "Steps" });
  await expect(steps.getByRole("option", { name: /^2 UnsignedDivideToShift/ }).getByRole("img")).toHaveAccessibleName(/^no difference in \d+ inputs$/);

  // The same inputs are shown on the graph after the step, and on the one before.
  await app.token("arith.shrsi").click();
  await expect(app.section("Values").getByRole("listitem").first()).toContainText("-1");
  await app.drawn(() => app.button("Show the values before").click());
  await app.token("arith.divsi").click();
  await expect(app.section("Values").getByRole("listitem").first()).toHaveText(/^%signed\s*0$/);

  await app.button("Share").click();
  await expect(page).toHaveURL(/#v1\./);
  const other = await visit(await page.context().newPage(), page.url());
  await expect(other.page.getByRole("region", { name: "Counterexample" })).toContainText(words);
});

test("checking can be switched off, and leads to the step that differs", async ({ app, page }) => {
  await app.drawn(() => page.goto("./#example=wrong-division"));
  await app.drawn(() => app.button("Run").click());
  await app.token("arith.shrui").click();
  await app.menu("1 step differs", "Check each step");
  await expect(app.title).toHaveText("arith.shrui");
  await expect(app.button("Step")).toBeDisabled();
  await app.menu("1 step differs", "Go to a step that differs");
  await expect(page.getByRole("status").filter({ hasText: "DivideToShift on" })).toBeVisible();
});

test("a function is evaluated on given inputs, and its first NaN is found", async ({ app, page }) => {
  await app.open(ROOTS);
  await app.button("Evaluate").click();
  const panel = page.getByRole("region", { name: "Evaluation" });
  const input = panel.getByRole("textbox", { name: "%x" });
  await input.fill("[[1, 4], [9, -1]]");
  await input.press("Enter");
  await expect(panel).toContainText("[[2.0, 4.0], [6.0, NaN]]");
  await expect(panel.getByRole("img", { name: "Heat map, 2x2: 2.0 to 6.0, 1 NaN" })).toBeVisible();
  await panel.getByRole("button", { name: /math\.sqrt/ }).click();
  await expect(app.section("Values")).toContainText("[[1.0, 2.0], [3.0, NaN]]");

  await app.button("Share").click();
  await expect(page).toHaveURL(/#v1\./);
  const other = await visit(await page.context().newPage(), page.url());
  await expect(other.page.getByRole("region", { name: "Evaluation" })).toContainText("[[2.0, 4.0], [6.0, NaN]]");

  await input.fill("[1, 2, 3]");
  await input.press("Enter");
  await expect(panel).toContainText("3 numbers do not fill the shape 2x2");
});

test("a long evaluation shows its progress, and can be stopped", async ({ app, page }) => {
  await app.open("func.func @spin() {\n  cf.br ^again\n^again:\n  cf.br ^again\n}\n");
  await app.button("Evaluate").click();
  const panel = page.getByRole("region", { name: "Evaluation" });
  await expect(panel).toContainText("At op 0 of 1");
  await app.button("Stop here").click();
  await expect(panel).toContainText("stopped before its end");
  await app.idle();
});

test("a log is bisected to the pass that changes the result", async ({ app, page }) => {
  const dump = (op: string, at: number) =>
    `// -----// IR Dump After P${at} (p${at}) //----- //\nmodule {\n  func.func @f(%x: i32) -> i32 {\n    %y = arith.${op} %x, %x : i32\n    return %y : i32\n  }\n}\n\n`;
  await app.open(["subi", "xori", "ori", "andi"].map(dump).join(""), "passes.log");
  await app.button("Bisect").click();
  await expect(page.getByRole("region", { name: "Bisection" })).toContainText("p2 (3) is the first pass that changes the result");
  await expect(page.getByRole("status").filter({ hasText: "P2" })).toBeVisible();
  await app.button("Show the values").click();
  await expect(page.getByRole("region", { name: "Evaluation" }).getByRole("listitem")).toHaveText(/^result\s*1$/);
});
