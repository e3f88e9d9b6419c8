// Bytecode on its way in, and slices and tests on their way out.
import { readFileSync } from "node:fs";
import type * as Api from "../../www/api/index";
import { type Playground, expect, test } from "./playground";

const bytes = (name: string): Buffer => readFileSync(new URL(`../fixtures/bytecode/${name}`, import.meta.url));
const example = (name: string): string => readFileSync(new URL(`../../static/examples/${name}`, import.meta.url), "utf8");

/** What a click puts on the clipboard. */
async function copied(app: Playground, click: () => Promise<void>): Promise<string> {
  await app.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await app.page.evaluate(() => navigator.clipboard.writeText(""));
  await click();
  const read = () => app.page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read, { timeout: 30_000 }).not.toBe("");
  return read();
}

test("a chosen file of bytecode opens as text", async ({ app, page }) => {
  expect((await app.open(bytes("opaque.mlirbc"), "model.mlirbc"))?.ops).toBe(6);
  await expect(page).toHaveTitle("model.mlirbc · irscope");
  expect(await app.text()).toContain('%1 = "llvm.add"(%0, %arg1) <{overflowFlags = 1 : i32}>');
  await expect(page.getByText("in an encoding that is not known")).toBeVisible();
});

test("what JAX exports opens from a drop and from a URL", async ({ app, page }) => {
  const dataTransfer = await page.evaluateHandle((data) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(data)], "model.bin"));
    return transfer;
  }, [...bytes("jax.exported")]);
  const dropped = await app.drawn(() => app.editor().dispatchEvent("drop", { dataTransfer }));
  expect(await app.text()).toContain('"vhlo.dot_general_v2"');
  await page.context().route("**/served.mlirbc", (route) => route.fulfill({ body: bytes("jax.mlirbc") }));
  await page.goto("about:blank");
  await page.goto("./#url=served.mlirbc");
  await expect(page).toHaveTitle("served.mlirbc · irscope");
  await expect(page.locator(".op-count")).toHaveText(`${dropped?.ops} ops`);
});

test("the API reads bytes", async () => {
  const api = (await import(new URL("../../dist/api.js", import.meta.url).href)) as typeof Api;
  expect(await api.toText(bytes("all-6.mlirbc"))).toBe(bytes("all.decoded.mlir").toString());
  expect((await api.parse(bytes("opaque.mlirbc"))).ops[3]).toMatchObject({ name: "llvm.add", syntax: "exact" });
  await expect(api.parse(bytes("opaque.mlirbc").subarray(0, 40))).rejects.toThrow("truncated or damaged");
});

test("a selection and a focus are copied as functions", async ({ app, page }) => {
  await app.open(example("wrong-division.mlir"));
  await app.token("arith.divsi").click();
  expect(await copied(app, () => app.inspector.getByRole("button", { name: "Copy as MLIR" }).click())).toBe(
    "func.func @main(%gap: i32) -> i32 {\n  %c4 = arith.constant 4 : i32\n  %signed = arith.divsi %gap, %c4 : i32\n  func.return %signed : i32\n}\n",
  );
  await app.drawn(() => app.menu("Focus", "Backward slice"));
  const focus = await copied(app, () => page.getByRole("region", { name: "Focus" }).getByRole("button", { name: "Copy as MLIR" }).click());
  expect(focus).toContain("@main(%a: i32, %b: i32) -> i32");
  expect(focus.match(/arith\.\w+/g)).toEqual(["arith.constant", "arith.subi", "arith.divsi"]);
});

test("a miss, a step and a counterexample are copied as tests", async ({ app, page }) => {
  const button = (region: string) => page.getByRole("region", { name: region, exact: true }).getByRole("button", { name: "Copy as test" });
  await app.open(example("wrong-division.mlir"));
  await app.choose("division.pdll", example("wrong-division.pdll"));
  await app.token("arith.divsi", 1).click();
  const miss = await copied(app, () => button("Patterns here").click());
  expect(miss).toContain("`DivideToShift` does not match");
  expect(miss).toContain("%sixth = arith.divsi %b, %c6");

  await app.drawn(() => app.button("Run").click());
  await page.getByRole("option", { name: /UnsignedDivideToShift/ }).click();
  await expect(page.getByRole("region", { name: "Applied" })).toContainText("shrui");
  expect(await copied(app, () => button("Applied").click())).toMatch(/^\/\/ RUN: irscope rewrite %s --patterns %S\/\w+\.pdll \| FileCheck %s[^]*arith\.shrui/);
  await page.getByRole("option", { name: /^\d+\s*DivideToShift/ }).click();
  const fault = await copied(app, () => button("Counterexample").click());
  expect(fault).toContain("--check-each\n");
  expect(fault).not.toContain("arith.subi");
});
