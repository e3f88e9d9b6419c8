// Working offline, and a tab that stays open over a deploy.
import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import { HANG, siteFile, startHost } from "./host";
import { expect, test, visit } from "./playground";

const [BUILT = ""] = readdirSync("dist/assets");

/** A host of the site under the hash `release`, whose gcd example names that. It has no file of any other release. */
async function deployment() {
  const state = { release: "first", hangs: false };
  const host = await startHost((path) => {
    if (state.hangs) return HANG;
    if (path.startsWith("/assets/") && !path.startsWith(`/assets/${state.release}/`)) return undefined;
    if (path.endsWith("/gcd-cfg.mlir")) return `%0 = tosa.${state.release} : i8`;
    const body = siteFile(path.replace(state.release, BUILT));
    return ["/index.html", "/offline.js"].includes(path) ? String(body).replaceAll(BUILT, state.release) : body;
  });
  return { state, host };
}

const cached = (page: Page) => page.evaluate(async () => navigator.serviceWorker.controller && (await caches.keys()).map((name) => name.split(" ").at(-1)));

test("only the documented entry points keep their names from release to release", () => {
  expect(readdirSync("dist").filter((name) => name !== "types")).toEqual(["api.js", "assets", "docs", "embed.js", "examples", "icon.svg", "index.html", "offline.js"]);
  expect(readdirSync("dist/assets")).toEqual([expect.stringMatching(/^[0-9a-f]{16}$/)]);
});

test("without a copy of its release, a tab that needs a new worker asks for a reload", async ({ page }) => {
  const { state, host } = await deployment();
  const app = await visit(page, host.origin);
  state.release = "second";
  await page.route("**/tosa.dialect", () => {});
  await app.choose("slow.mlir", "tosa.slow");
  await app.button("Cancel").click();
  await expect(page.getByRole("alert")).toContainText("Reload the page");
  host.close();
});

test.describe(() => {
  test.use({ serviceWorkers: "allow" });

  test("after one visit the app works offline, and a new release replaces the cached one", async ({ page }) => {
    const { state, host } = await deployment();
    const app = await visit(page, host.origin);
    await expect.poll(() => cached(page)).toEqual(["first"]);
    state.release = "second";
    await page.reload();
    await expect.poll(() => cached(page)).toEqual(["second"]);

    host.close();
    await page.goto("about:blank");
    await visit(page, `${host.origin}/#example=gcd-cfg`);
    await expect(app.editor()).toHaveText("%0 = tosa.second : i8");
    await expect(page.locator(".problems")).not.toContainText("did not load");
    await app.example("DRR with C++ helpers");
    await expect(page.locator(".now")).toContainText("Next: RemainderToMask");
  });

  test("who only looks at a graph never downloads the full worker, and who searches it keeps that offline", async ({ page }) => {
    const { host } = await deployment();
    const app = await visit(page, `${host.origin}/#example=gcd-cfg`);
    await expect.poll(() => cached(page)).toEqual(["first"]);
    await app.token("tosa.first").click();
    await expect(app.title).toHaveText("tosa.first");
    expect(host.asked.filter((path) => path.includes("worker-full"))).toEqual([]);

    await page.locator(".search input").fill("tosa");
    await expect.poll(() => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL)).toBe(`${host.origin}/offline.js`);
    host.close();
    await page.goto("about:blank");
    await visit(page, `${host.origin}/#example=gcd-cfg`);
    await app.example("DRR with C++ helpers");
    await expect(page.locator(".now")).toContainText("Next: RemainderToMask");
  });

  test("a tab that stays open over a deploy keeps to its own release", async ({ page, context }) => {
    const { state, host } = await deployment();
    const app = await visit(page, host.origin);
    await expect.poll(() => cached(page)).toEqual(["first"]);
    state.release = "second";
    const replaced = page.evaluate(() => new Promise<void>((resolve) => navigator.serviceWorker.addEventListener("controllerchange", () => resolve())));
    const newer = await visit(await context.newPage(), `${host.origin}/#example=gcd-cfg`);
    await expect(newer.editor()).toHaveText("%0 = tosa.second : i8");
    await replaced;
    await app.example("Blocks and branches");
    await expect(app.editor()).toHaveText("%0 = tosa.first : i8");
    await expect(page.locator(".problems")).not.toContainText("did not load");
    host.close();
  });

  test("the offline copy is used when the host hangs", async ({ page }) => {
    const { state, host } = await deployment();
    await visit(page, host.origin);
    await expect.poll(() => cached(page)).toEqual(["first"]);
    state.hangs = true;
    await page.goto("about:blank");
    await expect((await visit(page, `${host.origin}/#example=gcd-cfg`)).editor()).toHaveText("%0 = tosa.first : i8");
    host.close();
  });
});
