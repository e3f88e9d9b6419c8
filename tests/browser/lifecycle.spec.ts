// Editor, name, graph, tables and draft are of one document. tests/lifecycle tries more orders of events, natively.
import { deflateRawSync, gzipSync } from "node:zlib";
import { type Playground, expect, test } from "./playground";

/** Its reading waits for a table, for as long as `holdTable` keeps that back. */
const SLOW = "%0 = tosa.abs %x : (tensor<f32>) -> tensor<f32>\nt.use %0\nt.more";
const TABLE = "irscope-dialect 1\ndialect my\nop store\n  traits Pure\n";
const link = (state: object) => `./#v1.${deflateRawSync(JSON.stringify(state)).toString("base64url")}`;

async function holdTable(app: Playground): Promise<{ asked: Promise<void>; release: () => Promise<void> }> {
  let onAsked = (): void => undefined;
  const asked = new Promise<void>((resolve) => (onAsked = resolve));
  await app.page.route("**/tosa.dialect", () => onAsked());
  return { asked, release: () => app.page.unrouteAll() };
}

async function expectDocument(app: Playground, name: string, text: string, ops: number): Promise<void> {
  for (const isReloaded of [false, true]) {
    if (isReloaded) await app.page.reload();
    await expect(app.page.locator(".file-name")).toHaveText(name);
    await expect.poll(() => app.text()).toBe(text);
    await app.idle();
    await expect(app.page.locator(".op-count")).toHaveText(`${ops} ops`);
    await expect(app.page.locator(".stale-banner")).toHaveCount(0);
  }
}

const CHOICES: Record<string, [choose: (app: Playground) => Promise<unknown>, name: string, text: string, ops: number]> = {
  "a draft": [(app) => app.menu("Recent", "first.mlir"), "first.mlir", "t.first", 2],
  "a second file": [(app) => app.choose("third.mlir", "t.a\nt.b\nt.c\nt.d"), "third.mlir", "t.a\nt.b\nt.c\nt.d", 5],
  "a link": [(app) => app.page.goto(link({ ir: "t.linked", name: "linked" })), "linked", "t.linked", 2],
  Cancel: [(app) => app.button("Cancel").click(), "second.mlir", "t.second\nt.two", 3],
};

for (const [what, [choose, ...expected]] of Object.entries(CHOICES)) {
  test(`${what} wins over a file that is still being read`, async ({ app }) => {
    await app.open("t.first", "first.mlir");
    await app.open("t.second\nt.two", "second.mlir");
    const { asked } = await holdTable(app);
    await app.choose("slow.mlir", SLOW);
    await asked;
    await choose(app);
    await expectDocument(app, ...expected);
    await app.button("Recent").click();
    await expect(app.page.getByRole("menu")).not.toContainText("slow.mlir");
  });
}

test("the graph of an earlier text is marked, and cannot be picked from", async ({ app, page }) => {
  const banner = page.locator(".stale-banner");
  await app.open("t.first");
  const { release } = await holdTable(app);
  await page.goto(link({ ir: SLOW, name: "slow" }));
  await expect(banner).toHaveText("This graph is of an earlier text");
  await app.button("Cancel").click();
  await page.mouse.click(...(await app.spot()));
  await expect(banner).toContainText("This graph is of an earlier text");
  await expect(app.title).toBeHidden();
  await release();
  await app.button("Draw it").click();
  await expectDocument(app, "slow", SLOW, 4);

  await app.editor().fill("%half = ");
  await expect(banner).toBeVisible();
  await app.editor().fill("t.whole");
  await expect(banner).toHaveCount(0);
});

const NEXT_TEXTS: Record<string, (app: Playground) => Promise<unknown>> = {
  "a file": (app) => app.choose("next.mlir", "my.store %a"),
  "a paste on the graph": (app) => app.canvas.focus().then(() => app.paste("my.store %a")),
  "a paste over the text": (app) => app.editor().press("ControlOrMeta+a").then(() => app.paste("my.store %a")),
  "typing over the text": (app) => app.editor().fill("my.store %a"),
  "a file after an edit and a reload": async (app) => {
    await app.drawn(() => app.append(" "));
    await app.page.reload();
    await expect(app.button("1 table")).toBeVisible();
    await app.choose("next.mlir", "my.store %a");
  },
};

for (const [what, bring] of Object.entries(NEXT_TEXTS)) {
  test(`a link's dialect table does not apply to ${what}`, async ({ app, page }) => {
    await app.drawn(() => page.goto(link({ ir: "my.store", tables: [TABLE] })));
    // A pure op without uses is dead.
    await expect(page.locator(".counter")).toHaveText("0 / 1");
    await bring(app);
    await expect(app.editor()).toHaveText("my.store %a");
    await expect(page.locator(".counter")).toHaveText("0 / 0");
    await expect(app.button("1 table")).toBeHidden();
  });
}

test("a table that the user opened stays for their next file, also after a reload, until they remove it", async ({ app, page }) => {
  await app.open("t.first");
  await app.open(TABLE, "table.txt");
  await page.reload();
  await expect(app.button("1 table")).toBeVisible();
  await app.open("my.store");
  await expect(page.locator(".counter")).toHaveText("0 / 1");
  await app.menu("1 table", "Remove my");
  await expect(page.locator(".counter")).toHaveText("0 / 0");
});

test("a file is taken for what it holds, whatever its name", async ({ app, page }) => {
  const file = (name: string, text: string | Buffer) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
  const patterns = Buffer.from("\ufeffPattern Drop => erase op<t.a>;", "utf16le");
  await page.locator("input[type=file]").setInputFiles([file("a.mlir", patterns), file("b.pdll", "t.a"), file("c.mlir", gzipSync(TABLE))]);
  await expect(page.locator(".now")).toHaveText("Next: Drop on t.a");
  await expect(app.button("1 table")).toBeVisible();
  await expectDocument(app, "b.pdll", "t.a", 2);
  await app.open('\ufeff{"irscope": 1, "name": "saved", "ir": "t.saved"}', "d.mlir");
  await expectDocument(app, "saved", "t.saved", 2);
});
