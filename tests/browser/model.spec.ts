// A model at a glance: sections, sizes, source places and shardings, and the search for them.
import { readFileSync } from "node:fs";
import { type Playground, expect, test, visit } from "./playground";

const model = (name: string): string => readFileSync(new URL(`../models/${name}.mlir`, import.meta.url), "utf8");
const searchBox = (app: Playground) => app.page.getByRole("textbox", { name: "Search" });
const hits = (app: Playground) => app.page.getByRole("search").locator("output");
const zoom = async (app: Playground) => parseInt((await app.page.getByTitle("Actual size").textContent()) ?? "");

async function picture(app: Playground): Promise<string> {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.menu("Export", "SVG")]);
  return (await (await download.createReadStream()).toArray()).join("");
}

test.use({ viewport: { width: 1440, height: 900 } });

for (const name of ["resnet18", "gpt-1k"]) {
  test(`${name} opens whole in the window, at a size that can be read`, async ({ app, page }) => {
    await app.open(model(name));
    await expect(page.locator(".minimap")).toBeHidden();
    expect(await zoom(app)).toBeGreaterThanOrEqual(70);
    expect(await picture(app)).toMatch(/>block ×\d+</);
  });
}

test("a section opens for a search and for a key, folds again, and is kept in a link", async ({ app, page, context }) => {
  await app.open(model("resnet18"));
  await app.drawn(() => searchBox(app).fill("op:reduce_window"));
  await expect(app.title).toHaveText("stablehlo.reduce_window");
  expect(await picture(app)).toMatch(/>reduce_window<.*>block ×3</s);

  await app.button("Share").click();
  await expect(page).toHaveURL(/#v1\./);
  const other = await visit(await context.newPage(), page.url());
  expect(await picture(other)).toMatch(/>reduce_window<.*>block ×3</s);
  await other.page.close();
  await page.keyboard.press("Escape");

  await app.drawn(() => app.menu("Sections", "Fold the selection's section"));
  expect(await picture(app)).not.toContain(">reduce_window<");
  await app.drawn(() => app.canvas.press("Enter"));
  expect(await picture(app)).toContain(">reduce_window<");
  await app.drawn(() => app.menu("Sections", "Show every op"));
  expect(await picture(app)).not.toContain("block ×");
});

test("a hit is shown near enough to read", async ({ app }) => {
  await app.open(model("gpt-1k"));
  await app.drawn(() => app.menu("Sections", "Show every op"));
  await app.canvas.press("f");
  await expect.poll(() => zoom(app)).toBeLessThan(20);
  await searchBox(app).fill("op:tanh");
  await expect.poll(() => zoom(app)).toBe(85);
});

test("sizes and source places are searches", async ({ app }) => {
  await app.open(model("sharded"));
  await expect(app.section("Sizes")).toContainText("Arithmetic269.3 MFLOP");
  await app.section("Sizes").getByText("Changes of element type").click();
  await app.section("Sizes").getByRole("button", { name: "bf16 → f32" }).click();
  await expect(hits(app)).toHaveText("1 of 3");
  await searchBox(app).fill("%16 = stablehlo.multiply");
  await expect(app.title).toHaveText("stablehlo.multiply");
  await expect(app.section("Results")).toContainText("512 KiB");
  await app.section("Location").getByRole("button", { name: "gen_sharded.py:12" }).click();
  await expect(searchBox(app)).toHaveValue("loc:gen_sharded.py:12");
  await expect(hits(app)).toHaveText("1 of 3");
});

test("an argument has its name and attributes, and shardings have a legend", async ({ app, page }) => {
  await app.open(model("sharded"));
  await searchBox(app).fill("w1");
  await expect(app.title).toHaveText("%arg1");
  await expect(app.section("Attributes")).toContainText("sdy.sharding");
  await expect(app.section("Definition")).toContainText("2 MiB · [_, model]");
  await app.drawn(() => app.menu("View", /^Sharding/));
  await page.getByRole("region", { name: "Colours" }).getByRole("button", { name: "[data, _]" }).click();
  await expect(hits(app)).toHaveText("1 of 2");

  await searchBox(app).fill("matmul");
  await page.getByRole("region", { name: "Suggestions" }).getByRole("button", { name: "stablehlo.dot_general" }).click();
  await expect(app.title).toHaveText("stablehlo.dot_general");
  await app.button("Trace back").click();
  await expect(app.section("Trail")).toContainText("stablehlo.multiply");
});

test("a list of users that is cut short goes on", async ({ app }) => {
  await app.open(`%a = "my.make"() : () -> i8\n${'"my.use"(%a) : (i8) -> ()\n'.repeat(150)}`);
  await searchBox(app).fill("my.make");
  await app.button("and 50 more").click();
  await expect(app.section("Results").getByRole("button", { name: "my.use" })).toHaveCount(150);
});

test("a section stays open while its text is broken and mended", async ({ app, page }) => {
  await app.open(model("resnet18"));
  await app.drawn(() => app.token("stablehlo.rsqrt").click());
  await page.keyboard.press("End");
  for (const text of [" oops(", ""]) {
    await app.drawn(() => (text ? page.keyboard.insertText(text) : page.keyboard.press("ControlOrMeta+z")));
    await app.idle();
  }
  expect(await picture(app)).toMatch(/>rsqrt<.*>block ×3</s);
});
