// No test here touches the pointer.
import type { Locator } from "@playwright/test";
import { type Playground, expect, fixture, test } from "./playground";

async function press(app: Playground, ...keys: string[]): Promise<void> {
  for (const key of keys) await app.page.keyboard.press(key);
}

/** Presses keys that move the focus, each once the last has had its effect. */
async function move(app: Playground, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    const left = await app.page.evaluateHandle(() => document.activeElement);
    await press(app, key);
    await app.page.waitForFunction((left) => document.activeElement !== left, left);
  }
}

/** Presses `key` until the focus is on `target`. */
async function reach(app: Playground, target: Locator, key = "Tab"): Promise<void> {
  await expect(target).toBeVisible();
  for (let count = 0; count < 40 && !(await target.evaluate((it) => it === document.activeElement)); count++) await press(app, key);
  await expect(target).toBeFocused();
}

test("walk the graph, hear the selection, and follow a link of the inspector", async ({ app, page }) => {
  const spoken = page.locator("#selection[aria-live]");
  await move(app, "/");
  await page.keyboard.type("tanh");
  await expect(app.title).toHaveText("stablehlo.tanh");
  await press(app, "Escape");
  await expect(app.canvas).toBeFocused();
  await press(app, "ArrowDown");
  await expect(spoken).toContainText("line 7");
  await expect(app.canvas).toHaveAccessibleDescription(
    "stablehlo.transpose, line 7. Operands, 1; %1 tensor<8x3x32x32xf32> from stablehlo.tanh. Results, 1; %2 tensor<8x32x32x3xf32> to stablehlo.add",
  );
  await move(app, "4");
  await reach(app, app.section("Results").getByRole("button", { name: "stablehlo.add" }), "ArrowDown");
  await press(app, "Enter");
  await expect(spoken).toContainText("stablehlo.add, line 10");
  await expect(page.locator(".inspector")).toBeFocused();
  await app.drawn(() => app.command("neighbourhood"));
  await expect(page.getByRole("region", { name: "Focus" })).toContainText("Within 2 steps");
  await app.command("actual size");
  await app.command("zoom in");
  await expect(app.canvas).toBeFocused();
  await expect(page.locator(".level")).toHaveText("125%");
});

test("open a file, make and run a pattern, go back, export and share", async ({ app, page }) => {
  await app.drawn(() => app.paste("%a = t.one : i8\nt.use %a : i8\n"));
  await move(app, "1");
  await press(app, "ArrowDown");
  await expect(app.title).toHaveText("t.use");
  await move(app, "Escape", "4");
  await reach(app, app.section("Operands").getByRole("button", { name: "t.one" }), "ArrowDown");
  await press(app, "Shift+Enter");
  await expect(app.button("Make a pattern of 2 ops")).toBeVisible();
  await app.command("make a pattern");
  await expect(app.editor("Patterns")).toContainText(/op<t\.one>.*op<t\.use>/);
  await expect(app.editor("Patterns")).toBeFocused();
  await press(app, "ControlOrMeta+a");
  await page.keyboard.type("Pattern Drop => erase op<t.use>");
  await expect(page.locator(".now")).toHaveText("The patterns have errors");
  await page.keyboard.type(";");
  await expect(page.locator(".now")).toContainText("Next: Drop");
  await press(app, "F8");
  await expect(page.locator(".counter")).toHaveText("1 / 1");
  await move(app, "Escape", "5", "ArrowUp");
  await expect(page.locator(".counter")).toHaveText("0 / 1");

  await move(app, "/");
  await reach(app, app.button("Export"));
  await press(app, "ArrowDown");
  await reach(app, page.getByRole("menuitem", { name: /^DOT/ }), "ArrowDown");
  const [download] = await Promise.all([page.waitForEvent("download"), press(app, "Enter")]);
  expect(download.suggestedFilename()).toBe("Pasted text.dot");
  await expect(app.button("Export")).toBeFocused();
  await press(app, "Tab", "Enter");
  await expect(page.getByRole("dialog", { name: "Permalink" })).toBeFocused();
  await press(app, "Escape");
  await expect(app.button("Share")).toBeFocused();
  expect(page.url()).toContain("#v1.");
});

test("open a pass log, and find the pass that took an op away", async ({ app, page }) => {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), app.command("open a file")]);
  await app.drawn(() => chooser.setFiles({ name: "run.log", mimeType: "text/plain", buffer: Buffer.from(fixture("logs/two-functions.after-all.log")) }));
  await expect(page.getByRole("option").first().getByTitle("The log does not tell")).toBeVisible();
  await move(app, "5", "ArrowDown", "ArrowDown", "ArrowDown");
  await expect(page.locator(".now")).toHaveText("CSE on @sum_positive");
  await move(app, "/");
  await page.keyboard.type("memref.load");
  await expect(app.title).toHaveText("memref.load");
  await move(app, "Escape", "4");
  await reach(app, app.button("Which pass made this?"), "ArrowDown");
  await press(app, "Enter");
  await expect(page.locator(".trace .rows")).toBeFocused();
  await reach(app, page.getByRole("button", { name: "Removed by FinalizeMemRef" }), "ArrowDown");
  await app.drawn(() => press(app, "Enter"));
  await expect(page.locator(".now")).toContainText("FinalizeMemRefToLLVMConversionPass");
});

test("the gallery, the sheet and the palette", async ({ app, page }) => {
  await move(app, "3", "e");
  const gallery = page.getByRole("dialog", { name: "Examples" });
  await reach(app, gallery.getByRole("link", { name: "Blocks and branches" }));
  await app.drawn(() => press(app, "Enter"));
  await expect(page).toHaveTitle("gcd-cfg.mlir · irscope");
  await expect(page.locator(".now")).toContainText("No patterns yet");
  await expect(app.canvas).toBeFocused();

  await move(app, "?");
  await expect(page.getByRole("dialog", { name: "Keyboard shortcuts" }).locator("dl > div", { hasText: "Back" })).toHaveText("Back,ShiftF10");
  await press(app, "e", "Escape");
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await app.command("backward slice");
  await expect(page.getByRole("dialog").getByRole("status")).toContainText("No command fits");
  await press(app, "Escape");
  await app.command("dark");
  await expect(page.locator("html")).toHaveAttribute("data-theme", "dark");
  await app.drawn(() => app.command("example peepholes"));
  await expect(page).toHaveTitle("peepholes.mlir · irscope");
});
