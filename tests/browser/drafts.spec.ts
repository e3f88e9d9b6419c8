import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { type Playground, expect, test, visit } from "./playground";

/** The states in the database, as JSON. */
function stored(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = <T>(request: IDBRequest<T>) => new Promise<T>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("irscope"));
    const states = await result(database.transaction("states").objectStore("states").getAll());
    database.close();
    return JSON.stringify(states);
  });
}

const rows = (page: Page) => page.locator(".recent");

/** Whether the page would ask before it is left. */
const asksToStay = (page: Page) => page.evaluate(() => !dispatchEvent(new Event("beforeunload", { cancelable: true })));

/** The text of each edited draft, the latest first. */
async function editedDrafts(app: Playground): Promise<string[]> {
  const items = app.page.getByRole("menuitem").filter({ hasText: "Edited" });
  const texts = [];
  await app.button("Recent").click();
  for (let index = 0; index < (await items.count()); index++) {
    await app.drawn(() => items.nth(index).click());
    texts.push(await app.text());
    await app.button("Recent").click();
  }
  await app.page.keyboard.press("Escape");
  return texts;
}

test("a draft survives a reload straight after typing, and comes back at its step", async ({ app, page }) => {
  await app.append("// mine");
  await page.reload();
  await expect(app.editor()).toContainText("// mine");
  await app.drawn(() => app.button("Run").click());
  await expect.poll(() => stored(page)).toContain('"history"');
  await page.reload();
  await expect(page.locator(".counter")).toHaveText("5 / 5");
});

test("a draft survives a crash of its tab", async ({ page, context }) => {
  const app = await visit(page);
  await app.drawn(() => app.append("// before the crash"));
  await expect.poll(() => stored(page)).toContain("// before the crash");
  const crashed = page.waitForEvent("crash");
  void (await context.newCDPSession(page)).send("Page.crash").catch(() => undefined);
  await crashed;
  await expect((await visit(await context.newPage())).editor()).toContainText("// before the crash");
});

test("two tabs on one draft each keep their own edits", async ({ app, page, context }) => {
  await app.open("t.a");
  await app.drawn(() => app.append("1"));
  const other = await visit(await context.newPage());
  await expect(other.editor()).toHaveText("t.a1");
  await other.drawn(() => other.append("_second"));
  await app.drawn(() => app.append("_first"));
  await Promise.all([page.reload(), other.page.reload()]);
  await expect(app.editor()).toHaveText("t.a1_first");
  await expect(other.editor()).toHaveText("t.a1_second");
});

test("opening an example, a file, a paste or a link leaves the draft in Recent", async ({ app, page }) => {
  const link = readFileSync("tests/link/v1-minimal.link", "utf8").trim();
  const openings = [
    () => app.example("Integer peepholes"),
    () => app.choose("other.mlir", "t.file"),
    () => app.canvas.focus().then(() => app.paste("t.pasted %x")),
    () => page.goto(`./#${link}`),
  ];
  for (const [index, opening] of openings.entries()) {
    await app.open("t.draft");
    await app.drawn(() => app.append(String(index)));
    await app.drawn(opening);
    await expect(app.editor()).not.toContainText("t.draft");
  }
  expect((await editedDrafts(app)).sort()).toEqual(["t.draft0", "t.draft1", "t.draft2", "t.draft3"]);
  await app.button("Recent").click();
  await page.locator(".recent", { hasText: "Edited" }).first().getByRole("menuitem", { name: "Delete" }).click();
  await expect(page.locator(".recent", { hasText: "Edited" })).toHaveCount(3);
});

test("an example that is slow to come does not replace a file that was opened meanwhile", async ({ app, page }) => {
  let release = (): void => undefined;
  const held = new Promise<void>((resolve) => (release = resolve));
  await page.route("**/peepholes.mlir", (route) => held.then(() => route.continue()));
  await app.example("Integer peepholes");
  await app.open("t.mine");
  const arrived = page.waitForEvent("requestfinished", (request) => request.url().endsWith("peepholes.mlir"));
  release();
  await arrived;
  await app.drawn(() => app.append("_still"));
  expect(await app.text()).toBe("t.mine_still");
});

test("blocked storage gives a notice, and the page works on", async ({ app, page }) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    for (const name of ["indexedDB", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
  });
  await page.reload();
  await expect(app.editor()).toContainText("jit_block");
  await app.drawn(() => app.append("t.more"));
  await expect(page.getByRole("alert")).toContainText("storage is blocked");
  await app.button("Dismiss").click();

  // The draft is kept in memory, and the page goes on saying that it is nowhere else.
  await app.open("t.next");
  await expect(app.button("Not saved")).toBeVisible();
  expect(await asksToStay(page)).toBe(true);
  expect(await editedDrafts(app)).toEqual([expect.stringContaining("t.more")]);
});

test("full storage gives a notice, and leaving asks until there is room again", async ({ page, context, baseURL }) => {
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL ?? "").origin, quotaSize: 1 });
  const app = await visit(page);
  await app.drawn(() => app.append("t.more"));
  await expect(page.getByRole("alert")).toContainText("storage is full");
  expect(await asksToStay(page)).toBe(true);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(baseURL ?? "").origin });
  await expect(async () => {
    await app.append("x");
    await expect(app.button("Not saved")).toBeHidden({ timeout: 1000 });
  }).toPass();
  expect(await asksToStay(page)).toBe(false);
});

test("the page asks for lasting storage, and opens its database again if the browser has closed it", async ({ page, context, baseURL }) => {
  await page.addInitScript(() => (navigator.storage.persist = () => Promise.resolve(Boolean((document.body.dataset.persist = "asked")))));
  const app = await visit(page);
  await app.append("t.one");
  await expect(page.locator("body")).toHaveAttribute("data-persist", "asked");
  await expect.poll(() => stored(page)).toContain("t.one");
  await (await context.newCDPSession(page)).send("Storage.clearDataForOrigin", { origin: new URL(baseURL ?? "").origin, storageTypes: "indexeddb" });
  await app.drawn(() => app.append("_two"));
  await page.reload();
  await expect(app.editor()).toContainText("t.one_two");
});

// The second is more than localStorage holds.
for (const megabytes of [2, 8]) {
  test(`typing in a text of ${megabytes} MB survives a reload at once`, async ({ app, page }) => {
    await app.open(`t.a\n${`// ${"x".repeat(96)}\n`.repeat(megabytes * 10_000)}`);
    await expect(app.button("Recent")).toBeVisible();
    await app.editor().focus();
    await page.evaluate(() => {
      document.execCommand("insertText", false, "t.typed ");
      setTimeout(() => location.reload());
    });
    await page.waitForEvent("load");
    await expect(app.editor().locator(".cm-line").first()).toHaveText("t.typed t.a");
    await app.button("Recent").click();
    await expect(rows(page)).toHaveText([new RegExp(`Edited.*${megabytes},001 kB`)]);
  });
}

test("a double click on Delete deletes one draft, and Undo brings it back", async ({ app, page }) => {
  for (const name of ["a", "b", "c"]) {
    await app.open(`t.${name}`, `${name}.mlir`);
    await app.drawn(() => app.append("_edited"));
  }
  await app.button("Recent").click();
  const box = await page.getByRole("menuitem", { name: "Delete b.mlir" }).boundingBox();
  const click = () => page.mouse.click((box?.x ?? 0) + 14, (box?.y ?? 0) + 14);
  await click();
  await expect(rows(page).nth(1)).toContainText("Deleted");
  await click();
  await expect(rows(page)).toHaveText([/t\.c_edited.*Edited/, /t\.b_edited.*Deleted/, /t\.a_edited.*Edited/]);
  await page.getByRole("menuitem", { name: "Undo deleting b.mlir" }).click();
  await page.getByRole("menuitem", { name: "Delete a.mlir" }).click();
  await expect(rows(page).nth(2)).toContainText("Deleted");
  await page.reload();
  await expect(app.editor()).toHaveText("t.c_edited");
  expect((await editedDrafts(app)).sort()).toEqual(["t.b_edited", "t.c_edited"]);
});

test("neither an undo too many nor clearing the editor for a paste writes over a draft", async ({ app, page }) => {
  await app.open("t.first");
  await app.open("t.second");
  await app.drawn(() => app.append("_edited"));
  await app.open("t.third");
  await app.drawn(() => app.menu("Recent", "t.second_edited"));
  await app.drawn(() => app.editor().press("ControlOrMeta+z"));
  await app.drawn(() => app.append("_back"));
  await app.editor().press("ControlOrMeta+a");
  await app.drawn(() => page.keyboard.press("Delete"));
  await app.drawn(() => app.paste("t.pasted"));
  expect((await editedDrafts(app)).sort()).toEqual(["t.second_edited", "t.third_back"]);
});

test("a draft can be renamed, whether it is open or not", async ({ app, page }) => {
  await app.open("t.a", "a.mlir");
  await app.open("t.b", "b.mlir");
  await app.button("Recent").click();
  for (const name of ["a", "b"]) {
    await page.getByRole("menuitem", { name: `Rename ${name}.mlir` }).click();
    await page.getByRole("textbox", { name: "Name of the draft" }).fill(`my ${name}`);
    await page.keyboard.press("Enter");
    await expect(rows(page).filter({ hasText: `my ${name}` })).toBeVisible();
  }
  await page.reload();
  await expect(page).toHaveTitle("my b · irscope");
  await app.menu("Recent", "my a");
  await expect(page).toHaveTitle("my a · irscope");
});

test("a paste and the result of Continue from here outlast any number of files", async ({ app, page }) => {
  await app.drawn(() => app.button("Run").click());
  await app.drawn(() => app.menu("This IR", "Continue from here"));
  await app.canvas.focus();
  await app.drawn(() => app.paste("%x = t.pasted"));
  for (let index = 0; index < 14; index++) await app.open(`t.file${index}`);
  await app.button("Recent").click();
  await expect(rows(page).first()).toContainText("t.file13");
  await expect(rows(page)).toHaveCount(14);
  await expect(rows(page).filter({ hasText: "Created" })).toHaveText([/Pasted text%x = t\.pasted/, /transposes\.mlir/]);
});

test("a draft that an earlier release stored opens whole, and gets a preview", async ({ page }) => {
  await page.goto("icon.svg");
  await page.evaluate(async () => {
    const request = indexedDB.open("irscope", 1);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("entries", { keyPath: "id" }).put({ id: "1", name: "old.mlir", time: 1, size: 30, isEdited: true, revision: "2" });
      request.result.createObjectStore("states").put({ name: "old.mlir", ir: "t.old", patterns: "Pattern Drop => erase op<t.old>;" }, "1");
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    request.result.close();
  });
  const app = await visit(page);
  await expect(page.locator(".now")).toHaveText("Next: Drop on t.old");
  await app.button("Recent").click();
  await expect(rows(page)).toHaveText([/old\.mlirt\.oldEdited/]);
});

test("after Share, a reload comes back to the whole draft as it is now, and an edit does not fork it", async ({ app, page }) => {
  const noise = Array.from({ length: 1500 }, (_, at) => `  t.op {n = ${(at * 2654435761) % 2 ** 32}}`).join("\n");
  await app.open(`func.func @main() {\n  t.mine\n}\nfunc.func @large() {\n${noise}\n}`);
  await app.token("t.mine").click();
  await app.button("Share").click();
  await app.button("Only @main").click();
  await expect(page.getByRole("dialog", { name: "Permalink" })).toContainText("holds @main");
  await app.token("func.func").click();
  await expect.poll(() => stored(page)).toContain('"selection":{"line":1');
  expect(page.url()).toContain("#v1.");
  await page.reload();
  await expect(app.editor()).toContainText("@large");
  await expect(app.title).toHaveText("func.func");
  await app.drawn(() => app.append("\n// more"));
  await app.button("Recent").click();
  await expect(rows(page)).toHaveText([/Edited/]);
});

test("a library or a pattern file says that it has replaced the user's patterns, which Undo and Recent bring back", async ({ app, page }) => {
  const mine = "Pattern Mine => erase op<t.a>;";
  await app.open("t.a");
  await page.getByRole("tab", { name: "Patterns" }).click();
  await app.editor("Patterns").fill(mine);
  const ways = { "arith.pdll": () => app.menu("Libraries", "peepholes"), "other.txt": () => app.choose("other.txt", "Pattern Other => erase op<t.b>;") };
  for (const [name, replace] of Object.entries(ways)) {
    await replace();
    await expect(page.getByRole("alert")).toContainText(`Your patterns were replaced by ${name}`);
    await expect(app.editor("Patterns")).not.toContainText("Mine");
    await expect.poll(() => stored(page)).toContain(mine);
    await app.button("Undo").click();
    await expect(app.editor("Patterns")).toHaveText(mine);
    await expect(page.locator(".now")).toContainText("Next: Mine");
  }
});

test("a word or a sentence pasted on the graph replaces nothing, and IR says what it has replaced", async ({ app, page }) => {
  await app.open("t.mine");
  for (const text of ["hello", "arith.addi", "see you at lunch. Bye"]) {
    await app.canvas.focus();
    await app.paste(text);
    await expect(page.getByRole("alert")).toContainText("not IR");
    await app.button("Dismiss").click();
  }
  expect(await app.text()).toBe("t.mine");
  await app.canvas.focus();
  await app.drawn(() => app.paste("%a = t.pasted"));
  await expect(page.getByRole("alert")).toContainText("test.mlir is still under Recent");
  await app.drawn(() => app.button("Undo").click());
  expect(await app.text()).toBe("t.mine");
  await expect(page).toHaveTitle("test.mlir · irscope");
});
