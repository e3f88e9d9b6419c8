// Finding one's way in a large graph: focus, name scopes, and giving up.
import { expect, fixture, test } from "./playground";

test("the picture narrows to a neighbourhood, a slice and a path", async ({ app, page }) => {
  await app.open(fixture("scopes.mlir"));
  const banner = page.getByRole("region", { name: "Focus" });
  const focus = async (item: string) => {
    await page.getByRole("button", { name: "Focus", exact: true }).click();
    await app.drawn(() => page.getByRole("menuitem", { name: item }).click());
  };
  await app.token("arith.mulf").click();
  await focus("Neighbourhood");
  // The function and the module count too.
  await expect(banner).toContainText("Within 2 steps of arith.mulf 5 ops");
  await page.getByRole("button", { name: "More steps" }).click();
  await expect(banner).toContainText("Within 3 steps of arith.mulf 6 ops");
  await app.token("math.sqrt").click();
  await expect(banner).toContainText("Within 3 steps of math.sqrt 5 ops");
  await app.token("arith.divf").click();
  await expect(app.title).toHaveText("arith.divf");
  await focus("Paths to math.sqrt");
  await expect(banner).toContainText("Paths through arith.divf 4 ops");
  await focus("Backward slice");
  await expect(banner).toContainText("Backward slice of arith.divf 8 ops");
  await page.getByRole("button", { name: "End the focus" }).click();
  await expect(banner).toBeHidden();
});

test("scopes fold, open for the cursor, and fold again", async ({ app, page }) => {
  const picture = async () => {
    const [download] = await Promise.all([page.waitForEvent("download"), app.menu("Export", "SVG")]);
    return (await (await download.createReadStream()).toArray()).join("");
  };
  await expect(page.getByRole("button", { name: "Scopes" })).toBeHidden();
  await app.open(fixture("scopes.mlir"));
  await app.drawn(() => app.menu("Scopes", "Group by name scope"));
  expect(await picture()).toMatch(/>layer0<.*>4 ops</s);
  await app.drawn(() => app.token("math.exp").click());
  expect(await picture()).toMatch(/>exp<.*>layer0\/mlp</s);
  await app.drawn(() => app.menu("Scopes", "Fold the selection's scope"));
  expect(await picture()).toContain(">layer0/attention<");
});

test("a long reading is cancelled, and the text before it still works", async ({ app, page }) => {
  await app.open(fixture("scopes.mlir"));
  // The reading waits for this table for as long as the test needs.
  await page.route("**/dialects/tosa.dialect", () => {});
  await app.choose("slow.mlir", '%0 = "tosa.const"() : () -> tensor<f32>');
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("alert")).toContainText("Cancelled");
  await expect.poll(() => page.workers().length).toBe(1);
  await app.token("math.tanh").click();
  await expect(app.title).toHaveText("math.tanh");
  await expect(page.locator(".file-name")).toHaveText("test.mlir");
});

test("the control-flow view shows blocks as text, whose lines can be walked", async ({ app, page }) => {
  await app.open(fixture("gcd-cfg.mlir"));
  await app.drawn(() => app.menu("View", "Control flow"));
  await page.keyboard.press("Escape");
  await app.center("arith.remsi");
  await page.mouse.click(...(await app.spot()));
  await expect(app.title).toHaveText("arith.remsi");
  await app.canvas.press("ArrowDown");
  await expect(app.title).toHaveText("cf.br");
  const [download] = await Promise.all([page.waitForEvent("download"), app.menu("Export", "SVG")]);
  expect((await (await download.createReadStream()).toArray()).join("")).toContain(">cf.cond_br<");
});
