// Questions about the IR: trails, symbols, types, search, colours and the verifier.
import { expect, fixture, test } from "./playground";

test("a value is followed out of a launch", async ({ app, page }) => {
  await app.open(fixture("device-launch.mlir"));
  await app.token("%9").click();
  await app.inspector.getByRole("button", { name: "Follow" }).click();
  const stops = app.section("Trail").getByRole("listitem");
  await expect(stops).toHaveText([/tf_device\.return#2 · line 12%9 tensor<16x8xf32>/, /tf\.MatMul#0 · line 15%0#2 tensor<16x8xf32>/]);
  await stops.last().getByRole("button").click();
  await expect(app.title).toHaveText("tf.MatMul");
  await expect(stops).toHaveCount(2);
  await page.getByRole("button", { name: "Close the trail" }).click();
  await expect(app.section("Trail")).toBeHidden();
});

test("a value is followed into a loop body and back, and a resource to where it is written", async ({ app, page }) => {
  await app.open(fixture("while-resources-calls.mlir"));
  const search = page.getByRole("textbox", { name: "Search" });
  await search.fill("%arg0 in:@__inference_run");
  await expect(app.title).toHaveText("%arg0");
  await app.inspector.getByRole("button", { name: "Follow" }).click();
  await expect(app.section("Trail")).toContainText(/tf\.While#3 · line 8.*tf\.StatefulPartitionedCall#0 · line 18%arg3/);

  await app.section("Trail").getByRole("button", { name: /tf\.StatefulPartitionedCall/ }).first().click();
  await app.section("Operands").getByRole("button", { name: "%arg3" }).click();
  await app.inspector.getByRole("button", { name: "Trace back" }).click();
  await expect(app.section("Trail")).toContainText("It comes from outside this text");
  await expect(app.section("Trail")).not.toContainText("tf.StatefulPartitionedCall");
  await page.getByRole("button", { name: "Casts" }).click();
  await expect(app.section("Trail")).toContainText("tf.StatefulPartitionedCall");

  await search.fill("%arg3 in:@__inference_run");
  await expect(app.section("Memory")).toContainText(/Written bytf\.AssignVariableOp#0 · line 49.*Read by/);
});

test("a callee, its references, the way back and the call graph", async ({ app, page }) => {
  await app.open(`${fixture("mlp.mlir")}\n`.replace(/}\s*$/, "  func.func private @spare() { return }\n}"));
  await app.token("call").click();
  await app.section("Attributes").getByRole("button", { name: "@relu" }).click();
  await expect(app.section("References")).toContainText("func.callcallee · line 7");
  await page.getByRole("button", { name: "Return to the reference, line 7" }).click();
  await expect(app.title).toHaveText("func.call");

  await app.drawn(() => page.getByRole("button", { name: "Call graph" }).click());
  await app.menu("Outline", "@spare (unused)");
  await expect(app.section("References")).toContainText("Nothing in this text refers to it");
  await expect(page.getByRole("button", { name: "Call graph" })).toHaveAttribute("aria-pressed", "true");
  await app.token("stablehlo.divide").click();
  await expect(page.getByRole("button", { name: "Call graph" })).toHaveAttribute("aria-pressed", "false");
});

test("keys that step are plain letters in the search box", async ({ app }) => {
  const search = app.page.getByRole("textbox", { name: "Search" });
  await search.pressSequentially("op<a.mp>, x");
  await expect(search).toHaveValue("op<a.mp>, x");
});

test("the editor shows types, goes to definitions and renames", async ({ app, page }) => {
  await app.open(fixture("gcd-cfg.mlir"));
  await app.token("%zero", 1).hover();
  await expect(page.locator(".cm-tooltip .hint")).toContainText("%zero : i32");
  await app.token("%zero", 1).click();
  await page.keyboard.press("F12");
  await expect(app.inspector.locator("header")).toContainText("line 3");
  await page.keyboard.press("F2");
  const name = page.getByRole("textbox", { name: /Rename/ });
  await name.fill("done");
  await name.press("Enter");
  await expect(page.getByRole("alert")).toContainText("%done is taken");
  await page.keyboard.press("F2");
  await name.fill("nothing");
  await app.drawn(() => name.press("Enter"));
  expect(await app.text()).toBe(fixture("gcd-cfg.mlir").replaceAll("%zero", "%nothing"));
});

test("the verifier turns an edge red as you type", async ({ app, page }) => {
  await app.open("func.func @f(%a: i32, %b: f32) -> i32 {\n  %c = arith.addi %a, %a : i32\n  return %c : i32\n}");
  expect(await app.pixels("#b7233c")).toBe(0);
  await app.token("return").click();
  await page.keyboard.press("End");
  for (let count = 0; count < 7; count++) await page.keyboard.press("Backspace");
  await page.keyboard.type("b : f32");
  await expect(page.locator(".problems")).toContainText("operand 0 of func.return (%b) is f32, but result 0 of @f is i32");
  await expect.poll(() => app.pixels("#b7233c")).toBeGreaterThan(20);
});

test("types are explained, counted and coloured by", async ({ app, page }) => {
  await app.open(fixture("device-launch.mlir"));
  await app.section("Summary").getByText("Ops by name").click();
  await app.section("Summary").getByRole("button", { name: "tf.Mul 1" }).click();
  await expect(app.section("Type")).toContainText("16 × 8, static");
  await expect(app.section("Type")).toContainText("512 B");
  await expect(app.section("Broadcast").getByRole("row")).toHaveText(["Operand 0168", "Operand 1161↔", "Result168"]);

  await app.drawn(() => app.menu("View", /^device$/));
  const legend = page.getByRole("region", { name: "Colours" });
  await expect(legend.locator(".op-link")).toHaveText([/"\/device:CPU:0"\d+/, /"\/device:GPU:0"5/]);
  await app.drawn(() => app.menu("View", "Element type"));
  await legend.getByRole("button", { name: /^i64/ }).click();
  await expect(app.title).toHaveText(/tf_device\.launch|tf\.ArgMax/);
});

test("a search of 100,000 ops goes from hit to hit", async ({ app, page }) => {
  test.slow();
  const op = (n: number) => `  %${n + 1} = stablehlo.${n % 2 ? "tanh" : "negate"} %${n} : tensor<8xf32>\n`;
  await app.open(`func.func @f(%0: tensor<8xf32>) {\n${Array.from({ length: 100_000 }, (_, n) => op(n)).join("")}  return\n}`);
  await app.canvas.press("0");
  await app.canvas.press("/");
  // While the worker is held up, as by a search that takes long, the page still takes keys and draws.
  const worker = page.workers()[0];
  await worker?.evaluate(() => {
    const post = self.postMessage.bind(self);
    const held = [] as unknown[];
    const release = () => held.forEach((message) => Object.assign(self, { postMessage: post }).postMessage(message));
    Object.assign(self, { postMessage: (message: unknown) => held.push(message), release });
  });
  await page.keyboard.type("/tanh|no such op/ in:@f");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("progressbar")).toBeAttached();
  await page.getByRole("button", { name: "Zoom out" }).click();
  await expect(page.getByTitle("Actual size")).toHaveText("80%");
  await worker?.evaluate("release()");
  await page.getByRole("textbox", { name: "Search" }).focus();
  const status = page.getByRole("search").locator("output");
  await expect(status).toHaveText("1 of 50,000", { timeout: 60_000 });
  await page.keyboard.press("Shift+Enter");
  await expect(status).toHaveText("50,000 of 50,000");
  await expect(app.inspector.locator("header")).toContainText("line 100001");
  await page.getByRole("textbox", { name: "Search" }).fill("is:huge");
  await expect(page.getByRole("search")).toContainText("takes one of");
});

test("a rendering that comes late takes back no letter of a search", async ({ app, page }) => {
  const search = page.getByRole("textbox", { name: "Search" });
  // The last letter is in the box before the page has heard of it.
  await search.evaluate((input: HTMLInputElement) => {
    input.value = "tan";
    input.dispatchEvent(new InputEvent("input", { bubbles: true }));
    setTimeout(() => (input.value = "tanh"));
  });
  await expect(app.title).toHaveText("stablehlo.tanh");
  await expect(search).toHaveValue("tanh");
});
