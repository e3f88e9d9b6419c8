// The page while the text is half typed.
import { type Playground, expect, test } from "./playground";

/** Layers that are all alike, as a model's are. */
function layers(count: number): string {
  const layer = (at: number) => [
    `%q${at} = arith.negf %x${at} : f32`,
    `%k${at} = math.exp %x${at} : f32`,
    `%s${at} = arith.mulf %q${at}, %k${at} : f32`,
    `%c${at} = arith.constant ${at}.0 : f32`,
    `%t${at} = arith.divf %s${at}, %c${at} : f32`,
    `%x${at + 1} = arith.addf %t${at}, %x${at} : f32`,
  ];
  const body = Array.from({ length: count }, (_, at) => layer(at)).flat();
  return `func.func @main(%x0: f32) -> f32 {\n${body.map((line) => `  ${line}\n`).join("")}  return %x${count} : f32\n}\n`;
}

const picture = (app: Playground) => app.canvas.evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());

/** The user's text, as a saved document has it. */
async function saved(app: Playground): Promise<string> {
  const [download] = await Promise.all([app.page.waitForEvent("download"), app.menu("Export", "Saved document")]);
  return (JSON.parse((await (await download.createReadStream()).toArray()).join("")) as { ir: string }).ir;
}

test("deleting an op and typing it again leaves the view where it was", async ({ app, page }) => {
  await app.open(layers(150));
  await app.drawn(() => app.menu("Sections", "Show every op"));
  await app.center("arith.mulf", 5);
  await app.token("arith.mulf", 5).click();
  await page.keyboard.press("End");
  await page.mouse.move(0, 0);
  await app.drawn(() => page.keyboard.type(" "));
  const before = await picture(app);

  const op = "arith.mulf %q5, %k5 : f32 ";
  const deleteOp = async () => {
    for (let left = op.length; left > 0; left--) await page.keyboard.press("Shift+ArrowLeft");
    await app.drawn(() => page.keyboard.press("Backspace"));
  };
  await deleteOp();
  for (const piece of op.match(/.{1,4}/g) ?? []) await app.drawn(() => page.keyboard.type(piece));
  await expect.poll(async () => (await picture(app)) === before).toBe(true);

  // Meanwhile, the op in the middle is of the same layer or the next.
  await deleteOp();
  await app.canvas.press("Enter");
  await expect(app.section("Results").locator(".name code")).toHaveText(/^%[a-z][4-7]$/);
});

test("an op that is shown alone is not swapped for another during an error", async ({ app, page }) => {
  const shown = page.getByRole("navigation", { name: "Shown" }).getByRole("button").last();
  await app.open(["a", "b", "c"].map((name) => `func.func @${name}() {\n  t.${name}\n}\n`).join(""));
  await app.token("func.func", 1).click();
  await app.drawn(() => app.button("Show alone").click());
  await expect(shown).toHaveText("@b");
  await app.editor().press("Home");
  await app.drawn(() => page.keyboard.type("// "));
  await expect(shown).toHaveText("module");
  await app.drawn(() => page.keyboard.press("ControlOrMeta+z"));
  await expect(shown).toHaveText("@b");
});

test("the list of problems does not cover the cursor", async ({ app, page }) => {
  await app.open(layers(30));
  await app.editor().press("ControlOrMeta+End");
  await page.keyboard.insertText("%a = \"t.a\"(\n".repeat(8));
  await expect(page.locator(".problems li").nth(1)).toBeVisible();
  const bottom = (selector: string) => page.locator(selector).first().evaluate((element) => element.getBoundingClientRect().bottom);
  await expect.poll(async () => (await bottom(".cm-cursor")) <= (await bottom(".editor"))).toBe(true);
});

test("on a phone the graph's tab still shows that the text has an error", async ({ app, page }) => {
  await page.setViewportSize({ width: 400, height: 800 });
  await app.open('t.a\n%b = "t.b"(');
  await expect(app.canvas).toBeVisible();
  await expect(page.getByRole("tablist", { name: "Panes" }).getByTitle("1 error")).toBeVisible();
});

test("in a CRLF file the two characters are one line break to the keys and the pointer", async ({ app, page }) => {
  const cases: [keys: string[], text: string][] = [
    [["End", "1"], "t.a1\r\nt.b\r\n"],
    [["End", "End", "1"], "t.a1\r\nt.b\r\n"],
    [["Shift+End", "x"], "x\r\nt.b\r\n"],
    [["End", "ArrowRight", "1"], "t.a\r\n1t.b\r\n"],
    [["ArrowDown", "ArrowLeft", "1"], "t.a1\r\nt.b\r\n"],
    [["End", "Enter", "x"], "t.a\r\nx\r\nt.b\r\n"],
    [["End", "Delete"], "t.at.b\r\n"],
    [["ArrowDown", "Backspace"], "t.at.b\r\n"],
    [["ControlOrMeta+End", "x", "Enter"], "t.a\r\nt.b\r\nx\r\n"],
  ];
  for (const [keys, text] of cases) {
    await app.open("t.a\r\nt.b\r\n");
    for (const key of keys) await app.editor().press(key);
    expect.soft(await saved(app), keys.join()).toBe(text);
  }
  await app.open("t.a\r\nt.b\r\n");
  await app.editor().locator(".cm-line").first().click();
  await page.keyboard.type("1");
  expect(await saved(app)).toBe("t.a1\r\nt.b\r\n");
});

test("Cancel does not come up over another control", async ({ app, page }) => {
  await app.open(layers(3));
  await app.token("arith.mulf").click();
  await app.drawn(() => app.command("neighbourhood"));
  await page.route("**/tosa.dialect", () => {});
  await app.choose("slow.mlir", "tosa.slow");
  await expect(app.button("Cancel")).toBeVisible();
  await expect(app.button("More steps")).toBeVisible();
  const covered = await page.locator(".working").evaluate((banner) => {
    const box = banner.getBoundingClientRect();
    const overlaps = (other: DOMRect) => other.left < box.right && box.left < other.right && other.top < box.bottom && box.top < other.bottom;
    return [...document.querySelectorAll("button")].filter((button) => overlaps(button.getBoundingClientRect())).map((button) => button.ariaLabel ?? button.textContent);
  });
  expect(covered).toEqual(["Cancel"]);
});
