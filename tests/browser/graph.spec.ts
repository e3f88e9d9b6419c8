// The graph, the inspector, and the selection that they share with the text.
import { readFileSync } from "node:fs";
import { expect, fixture, test } from "./playground";

// From src/draw/theme.rs.
const INPUT = "#1c9082";
const USER = "#d9590b";

test("an op clicked on the canvas shows its operands, types and users", async ({ app, page }) => {
  await app.editor().press("ControlOrMeta+a");
  await app.drawn(() => app.paste(fixture("mlp.mlir")));
  await app.center("stablehlo.add");
  await expect.poll(async () => [await app.pixels(INPUT), await app.pixels(USER)]).toEqual([0, 0]);
  await page.mouse.click(...(await app.spot()));

  await expect(app.title).toHaveText("stablehlo.add");
  await expect(app.section("Operands").getByRole("listitem")).toHaveText([
    /^0%0lhstensor<32x256xf32>32 KiBstablehlo.dot_generalline 3$/,
    /^1%2rhstensor<32x256xf32>32 KiBstablehlo.broadcast_in_dimline 5$/,
  ]);
  await expect(app.section("Results").getByRole("listitem")).toHaveText([/^0%3.*tensor<32x256xf32>32 KiBfunc.call#0 · line 7$/]);
  await page.mouse.move(0, 0);
  await expect(app.marked("selected")).toHaveText(["stablehlo.add"]);
  await expect(app.marked("input")).toHaveText(["%0", "%2", "%0", "%2"]);
  await expect(app.marked("user")).toHaveText(["%3", "%3"]);
  expect(Math.min(await app.pixels(INPUT), await app.pixels(USER))).toBeGreaterThan(100);

  await app.section("Results").getByRole("button", { name: "func.call" }).click();
  await app.section("Attributes").getByRole("button", { name: "@relu" }).click();
  await expect(app.section("Attributes")).toContainText('"relu"');
});

test("hovering lights the other pane, and a label gives its whole type", async ({ app, page }) => {
  await app.open(fixture("mlp.mlir"));
  await app.center("stablehlo.add");
  await page.mouse.move(...(await app.spot(20, 25)));
  await expect(page.getByRole("tooltip")).toHaveText("%3 : tensor<32x256xf32>");
  await expect(app.marked("user")).toHaveText(["%3"]);
  await page.mouse.move(0, 0);
  await expect.poll(() => app.pixels(USER)).toBe(0);
  await app.token("%3").hover();
  await expect.poll(() => app.pixels(USER)).toBeGreaterThan(100);
});

test("an edge can be selected", async ({ app, page }) => {
  await app.open('%0 = "t.a"() : () -> i8\n"t.b"(%0) : (i8) -> () loc("f.py":3:4)');
  await app.token('"t.b"').click();
  await expect(app.section("Location")).toContainText("f.py:3");
  await app.canvas.press("0");
  await app.canvas.press("c");
  await page.mouse.click(...(await app.spot(0, -22)));
  await expect(app.inspector.locator("header")).toContainText("operand 0 of t.b");
});

test("mouse, wheel and keys pan and zoom", async ({ app, page }) => {
  await app.open(fixture("mlp.mlir"));
  const level = page.getByTitle("Actual size");
  const expectAddAt = async (dx: number, dy: number) => {
    await page.mouse.click(...(await app.spot(dx, dy)));
    await expect(app.inspector.locator("header")).toContainText("stablehlo.addline 6");
    await app.canvas.press("Escape");
    await expect(app.title).toBeHidden();
  };
  await app.center("stablehlo.add");
  await page.mouse.move(...(await app.spot()));
  await page.mouse.down();
  await page.mouse.move(...(await app.spot(100, 50)), { steps: 3 });
  await page.mouse.up();
  await expectAddAt(100, 50);
  await page.mouse.wheel(0, 120);
  await expectAddAt(100, -70);
  await app.canvas.press("ArrowUp");
  await expectAddAt(100, 10);
  await page.keyboard.down("Control");
  await page.mouse.wheel(0, -100);
  await page.keyboard.up("Control");
  await expect(level).toHaveText("128%");
  await expectAddAt(100, 10);
  await app.canvas.press("-");
  await expect(level).toHaveText("103%");
});

test("two fingers pinch", async ({ app, page }) => {
  await app.canvas.press("0");
  const [x, y] = await app.spot();
  const session = await page.context().newCDPSession(page);
  const fingers = (apart: number) => [-apart, apart].map((dx, id) => ({ x: x + dx, y, id }));
  await session.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: fingers(50) });
  await session.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: fingers(100) });
  await session.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await expect(page.getByTitle("Actual size")).toHaveText("200%");
});

test("the minimap leads to either end of a long graph, and goes when all of it fits", async ({ app, page }) => {
  const links = Array.from({ length: 40 }, (_, at) => `%${at + 1} = "my.link"(%${at}) : (i32) -> i32`);
  await app.open(['%0 = "my.first"() : () -> i32', ...links, '"my.last"(%40) : (i32) -> ()'].join("\n"));
  await app.token('"my.first"').click();
  await expect(app.title).toHaveText("my.first");
  await app.canvas.press("0");
  const minimap = page.locator(".minimap canvas");
  await expect.poll(() => app.pixels(USER)).toBeGreaterThan(0);
  await minimap.click({ position: { x: 55, y: 140 } });
  await expect.poll(() => app.pixels(USER)).toBe(0);
  await minimap.click({ position: { x: 55, y: 6 } });
  await expect.poll(() => app.pixels(USER)).toBeGreaterThan(0);
  await app.canvas.press("f");
  await expect(minimap).toBeHidden();
});

test.describe("on a high-DPI screen", () => {
  test.use({ deviceScaleFactor: 2 });

  test("the canvas has a pixel for each of the screen's", async ({ app }) => {
    const density = () => app.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.width / canvas.clientWidth);
    await expect.poll(density).toBeCloseTo(2);
  });
});

test("the arrow keys walk to users and operands", async ({ app }) => {
  await app.open(fixture("mlp.mlir"));
  await app.token("stablehlo.add").click();
  await expect(app.title).toHaveText("stablehlo.add");
  await app.canvas.press("ArrowDown");
  await expect(app.title).toHaveText("func.call");
  await app.canvas.press("ArrowUp");
  await expect(app.title).toHaveText("stablehlo.add");
});

test("the cursor in a line's indentation selects the op on that line", async ({ app, page }) => {
  await app.open(fixture("mlp.mlir"));
  await app.token("%3").click();
  await page.keyboard.press("Home");
  await page.keyboard.press("ArrowLeft");
  await expect(app.title).toHaveText("stablehlo.add");
});

test("a region folds, unfolds for the cursor, and can be shown alone", async ({ app, page }) => {
  await app.open(fixture("control-flow.mlir"));
  const exported = async () => {
    const download = page.waitForEvent("download");
    await app.menu("Export", "SVG");
    return readFileSync(await (await download).path(), "utf8");
  };
  await app.token('"stablehlo.case"').click();
  await app.drawn(() => page.getByRole("button", { name: "Fold or unfold" }).click());
  expect(await exported()).not.toContain(">cosine<");
  await app.drawn(() => app.token("stablehlo.cosine").click());
  expect(await exported()).toContain(">cosine<");

  await app.inspector.locator("header").getByRole("button", { name: "stablehlo.case" }).click();
  await app.drawn(() => page.getByRole("button", { name: "Show alone" }).click());
  const crumbs = page.getByRole("navigation", { name: "Shown" }).getByRole("button");
  await expect(crumbs).toHaveText(["@jit_control_flow", "@main", "stablehlo.case"]);
  expect(await exported()).not.toContain(">while<");
  await app.drawn(() => crumbs.first().click());
  expect(await exported()).toContain(">while<");
});

test("a stub jumps to its definition, and Alt+Left returns", async ({ app, page }) => {
  const chain = Array.from({ length: 30 }, (_, n) => `%${n + 1} = t.next %${n} : i8\n`).join("");
  await app.open(`%0 = t.first : i8\n${chain}t.last %0 : i8\n`);
  await app.center("t.last");
  await page.mouse.click(...(await app.spot(0, -34)));
  await expect(app.title).toHaveText("%0");
  await page.mouse.click(...(await app.spot()));
  await expect(app.title).toHaveText("t.first");
  await app.canvas.press("Alt+ArrowLeft");
  await page.mouse.click(...(await app.spot()));
  await expect(app.title).toHaveText("t.last");
});

test("a wrapped op has the users of its island, unless wrappers are shown", async ({ app }) => {
  await app.open(fixture("executor-graph.mlir"));
  await app.token("%outputs_20").click();
  await app.section("Definition").getByRole("button", { name: "tf.Less" }).click();
  await expect(app.section("Results")).toContainText("tf_executor.LoopCond");
  await app.drawn(() => app.menu("View", "Hide wrappers"));
  await expect(app.section("Results")).toContainText("tf_executor.yield");
});

test("the theme follows the system, or a choice", async ({ app, page }) => {
  await page.emulateMedia({ colorScheme: "dark" });
  await expect.poll(() => app.pixels("#0f1115")).toBeGreaterThan(1000);
  await app.menu("View", "Light");
  await expect.poll(() => app.pixels("#f6f7f9")).toBeGreaterThan(1000);
  await expect(page.locator("body")).toHaveCSS("background-color", "rgb(255, 255, 255)");
});

test("panes resize and close, and become tabs on a narrow screen", async ({ app, page }) => {
  const width = async () => (await app.canvas.boundingBox())?.width ?? 0;
  const before = await width();
  await page.getByRole("separator", { name: "Resize the text" }).hover();
  await page.mouse.down();
  await page.mouse.move(250, 400, { steps: 3 });
  await page.mouse.up();
  await expect.poll(width).toBeGreaterThan(before + 150);
  await page.getByRole("button", { name: "Show the inspector" }).click();
  await expect(app.inspector).toBeHidden();

  await page.setViewportSize({ width: 360, height: 700 });
  await expect.poll(width).toBe(360);
  await page.getByRole("tab", { name: "Text" }).click();
  await expect(app.editor()).toBeVisible();
  await expect(app.canvas).toBeHidden();
});
