// The page as the tests drive it. A test fails on any console error, uncaught exception or policy violation.
import { readFileSync } from "node:fs";
import { type Locator, type Page, test as base, expect } from "@playwright/test";

export { expect };

export const fixture = (name: string): string => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");

export class Playground {
  readonly canvas: Locator;
  readonly inspector: Locator;
  readonly title: Locator;
  /** What went wrong in the page. A test that expects some of it takes it out. */
  readonly errors: string[] = [];

  constructor(readonly page: Page) {
    this.canvas = page.getByRole("application");
    this.inspector = page.getByRole("region", { name: "Inspector" });
    this.title = this.inspector.locator("header h2");
  }

  editor(name: "IR" | "Patterns" = "IR"): Locator {
    return this.page.getByRole("textbox", { name, exact: true });
  }

  /** The lines that are on the screen. */
  async text(): Promise<string> {
    return (await this.editor().locator(".cm-line").allTextContents()).join("\n");
  }

  /** The text of each range of the IR that is lit in that way. */
  marked(kind: string): Locator {
    return this.editor().locator(`.mark-${kind}`);
  }

  button(name: string): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  section(name: string): Locator {
    return this.inspector.getByRole("region", { name });
  }

  /** The detail of each `irscope:drawn` mark so far. */
  drawings(): Promise<{ ops: number; step: number }[]> {
    const marks = () => performance.getEntriesByName("irscope:drawn") as PerformanceMark[];
    return this.page.evaluate(`(${marks.toString()})().map((mark) => mark.detail)`);
  }

  /** Does something, and waits for the scene that follows. */
  async drawn(action: () => Promise<unknown>): Promise<{ ops: number; step: number } | undefined> {
    const before = (await this.drawings()).length;
    await action();
    await expect.poll(async () => (await this.drawings()).length, { timeout: 60_000 }).toBeGreaterThan(before);
    await this.loaded();
    return (await this.drawings()).at(-1);
  }

  /** Waits for what is fetched after the first graph: the editor, and the worker that runs the patterns. */
  async loaded(): Promise<void> {
    await expect(this.page.locator("[aria-busy=true]:visible")).toHaveCount(0, { timeout: 60_000 });
  }

  choose(name: string, contents: string | Buffer): Promise<void> {
    const file = { name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) };
    return this.page.locator("input[type=file]").setInputFiles(file);
  }

  open(contents: string | Buffer, name = "test.mlir") {
    return this.drawn(() => this.choose(name, contents));
  }

  /** Pastes through the real clipboard, into whatever has the focus. */
  async paste(text: string): Promise<void> {
    await this.page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
    await this.page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await this.page.keyboard.press("ControlOrMeta+v");
  }

  /** The `nth` token of the IR that reads `word`. */
  token(word: string, nth = 0): Locator {
    return this.editor().getByText(word, { exact: true }).nth(nth);
  }

  /** Brings the op or argument named in the text to the middle of the canvas, with nothing selected. */
  async center(word: string, nth = 0): Promise<void> {
    await this.token(word, nth).click();
    await expect(this.title).toContainText(word);
    await this.page.mouse.move(0, 0);
    for (const key of ["0", "c", "Escape"]) await this.canvas.press(key);
    await expect(this.title).toBeHidden();
  }

  /** A place on the page, relative to the middle of the canvas. */
  async spot(dx = 0, dy = 0): Promise<[number, number]> {
    const box = await this.canvas.boundingBox();
    if (!box) throw new Error("the canvas is hidden");
    return [box.x + box.width / 2 + dx, box.y + box.height / 2 + dy];
  }

  /** How many pixels of the canvas have that `#rrggbb` colour. */
  pixels(color: string): Promise<number> {
    return this.canvas.evaluate((canvas: HTMLCanvasElement, wanted) => {
      const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
      copy?.drawImage(canvas, 0, 0);
      const view = new DataView(copy?.getImageData(0, 0, canvas.width, canvas.height).data.buffer ?? new ArrayBuffer(0));
      let count = 0;
      for (let at = 0; at < view.byteLength; at += 4) count += Number(view.getUint32(at) >>> 8 === wanted);
      return count;
    }, parseInt(color.slice(1), 16));
  }

  async example(title: string): Promise<void> {
    await this.button("Examples").click();
    await this.page.getByRole("dialog", { name: "Examples" }).getByRole("link", { name: title }).click();
  }

  /** Runs the command that the palette finds first. */
  async command(words: string): Promise<void> {
    await this.page.keyboard.press("ControlOrMeta+k");
    await expect(this.page.getByRole("combobox", { name: "Command" })).toBeFocused();
    await this.page.keyboard.type(words);
    await this.page.keyboard.press("Enter");
  }

  /** Types at the end of the IR. */
  async append(text: string): Promise<void> {
    await this.editor().press("ControlOrMeta+End");
    await this.page.keyboard.type(text);
  }

  /** Waits until the worker has answered all that it was asked. */
  async idle(): Promise<void> {
    await expect(this.page.getByRole("progressbar")).toHaveCount(0);
  }

  async menu(name: string, item: string | RegExp): Promise<void> {
    await this.page.getByRole("button", { name }).click();
    await this.page.getByRole("menu").locator("button", { hasText: item }).click();
  }
}

export async function visit(page: Page, url = "./"): Promise<Playground> {
  const app = new Playground(page);
  await app.drawn(() => page.goto(url));
  return app;
}

export const test = base.extend<{ app: Playground }>({
  app: async ({ page, baseURL }, use) => {
    const app = new Playground(page);
    page.on("console", (message) => void (message.type() === "error" && app.errors.push(message.text())));
    page.on("pageerror", (error) => app.errors.push(String(error)));
    page.on("request", (request) => {
      if (!request.url().replace("blob:", "").startsWith(new URL(baseURL ?? "").origin)) app.errors.push(`fetched ${request.url()}`);
    });
    await page.addInitScript(() => {
      document.addEventListener("securitypolicyviolation", (event) => console.error(`violated ${event.violatedDirective}`));
    });
    await app.drawn(() => page.goto("./"));
    await use(app);
    expect(app.errors).toEqual([]);
  },
});
