// The page outlives its worker, and a long sitting.
import { type Playground, expect, fixture, test } from "./playground";

const IR = "%a = my.source : i8\n%b = my.twice %a : i8\nmy.sink %b\n";
const PATTERNS = "Pattern => replace op<my.twice>(x: Value) with x;";
const table = (op: string) =>
  `irscope-dialect 1\ndialect my\nop ${op}\n  operands xs*\n  results out\n  same xs out\n  format $xs attr-dict \`:\` type($out)\n`;

/** The worker's next answer throws from inside the WebAssembly, as a trap would. */
async function kill(app: Playground, provoke: () => Promise<void>): Promise<void> {
  await expect.poll(() => app.page.workers().length).toBe(1);
  await app.page.workers()[0]?.evaluate(() => {
    self.postMessage = () => {
      throw new Error("killed");
    };
  });
  await provoke();
  await expect(app.page.getByRole("alert")).toContainText("restarted");
  await expect.poll(() => app.page.workers().length).toBe(1);
  app.errors.splice(0, Infinity, ...app.errors.filter((error) => !error.includes("killed")));
}

test("a worker that dies amid the steps is replaced, with the texts and tables intact", async ({ app }) => {
  await app.open(IR);
  await app.open(table("twice"), "my.dialect");
  await app.choose("my.pdll", PATTERNS);
  await app.button("Run").click();
  await expect.poll(() => app.text()).not.toContain("my.twice");

  await kill(app, () => app.token("my.sink").click());
  expect(await app.text()).toBe(IR);
  await app.token("my.twice").click();
  await expect(app.title).toHaveText("my.twice");
  await expect(app.inspector.locator("header").first()).not.toContainText("inferred");
  await app.button("Run").click();
  await expect.poll(() => app.text()).toBe("%a = my.source : i8\nmy.sink %a\n");
});

test("typing that kills the worker is kept, and a table can be the next thing opened", async ({ app, page }) => {
  await app.open(IR);
  await app.editor().focus();
  await kill(app, () => page.keyboard.insertText("my.typed\n"));
  expect(await app.text()).toBe(`my.typed\n${IR}`);
  await app.choose("my.dialect", table("twice"));
  await expect(page.getByRole("alert")).toContainText("Loaded the dialect table");
  await app.token("my.typed").click();
  await expect(app.title).toHaveText("my.typed");
});

test("200 rounds of open, step and close do not grow memory", async ({ app, page }) => {
  test.setTimeout(600_000);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await app.choose("my.pdll", PATTERNS);
  const ir = `// ${"a long comment ".repeat(1000)}\n${IR}${fixture("gcd-cfg.mlir")}`;

  // Driven from inside the page, which is several times faster.
  const rounds = (first: number, count: number) =>
    page.evaluate(
      async ({ ir, first, count }) => {
        const drawn = (action: () => void, isDue: (detail: { ops: number; step: number }) => boolean) =>
          new Promise<void>((resolve) => {
            const observer = new PerformanceObserver((list) => {
              const marks = list.getEntriesByName("irscope:drawn") as PerformanceMark[];
              if (!marks.some((mark) => isDue(mark.detail as { ops: number; step: number }))) return;
              observer.disconnect();
              resolve();
            });
            observer.observe({ type: "mark" });
            action();
          });
        const open = (text: string) => () => {
          const dataTransfer = new DataTransfer();
          dataTransfer.items.add(new File([text], "round.mlir"));
          document.querySelector("canvas")?.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
        };
        const step = () => [...document.querySelectorAll("button")].find((button) => button.textContent.trim() === "Step")?.click();
        for (let round = first; round < first + count; round++) {
          await drawn(open(`${ir}my.round${round}\n`), ({ ops }) => ops > 2);
          await drawn(step, ({ step }) => step === 1);
          // A document is closed by opening another.
          await drawn(open("my.blank\n"), ({ ops }) => ops === 2);
        }
        performance.clearMarks();
      },
      { ir, first, count },
    );

  const devtools = await page.context().newCDPSession(page);
  const memoryOf = (name: string) => `import("${new URL(name, page.workers()[0]?.url())}").then((it) => it.default()).then((it) => it.memory.buffer.byteLength)`;
  const measure = async () => {
    await devtools.send("HeapProfiler.collectGarbage");
    const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
    return {
      // Starting a module again gives its exports.
      worker: Number(await page.workers()[0]?.evaluate(memoryOf("worker-full.js"))),
      app: Number(await page.evaluate(memoryOf("app.js"))),
      heap: (await devtools.send("Runtime.getHeapUsage")).usedSize,
      nodes,
      listeners: jsEventListeners,
    };
  };

  await rounds(0, 20);
  const before = await measure();
  await rounds(20, 200);
  const after = await measure();
  // Keeping each round's text once would take 3 MB, and one node or listener 200. The heap has the editor's undo
  // history, which fills up with the last hundred texts or so.
  const allowed = { worker: 1 << 17, app: 1 << 17, heap: 1 << 20, nodes: 50, listeners: 50 };
  for (const [what, growth] of Object.entries(allowed) as [keyof typeof allowed, number][]) {
    expect.soft(after[what] - before[what], what).toBeLessThanOrEqual(growth);
  }
});
