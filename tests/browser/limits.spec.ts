// The limits of docs/limits.md, each just under and just over: natively, in WebAssembly, and in the page's own worker.
import { execFileSync, spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { deflateRawSync, gzipSync } from "node:zlib";
import { type Input, LIMITS, NESTED, SHAPES } from "../limits/cases";
import { expect, test } from "./playground";

const MOST_INPUT = 256 << 20;
/** Of the processor, which a busy machine does not stretch. */
const SECONDS = 30;
const GIBIBYTE = 1 << 30;

const onlyOnRequest = () => test.skip(!process.env.IRSCOPE_SLOW, "slow: set IRSCOPE_SLOW");

function file(name: string, text?: string): string {
  if (text === undefined) return "";
  const path = test.info().outputPath(name);
  writeFileSync(path, text);
  return path;
}

/** All that a program writes. It must end by itself, with status 0 or 1. */
function capped(caps: string, command: string[]): string {
  const script = `ulimit -t ${SECONDS}; ${caps} exec "$@"`;
  const run = spawnSync("sh", ["-c", script, "sh", ...command], { encoding: "utf8", maxBuffer: GIBIBYTE });
  expect(run.signal, run.stderr.slice(-500)).toBeNull();
  expect(run.status, run.stderr.slice(-500)).toBeLessThanOrEqual(command[0] === process.execPath ? 0 : 1);
  return run.stdout + run.stderr;
}

const RUNNERS = {
  natively({ ir, patterns, table, isSlow }: Input): string {
    if (isSlow) onlyOnRequest();
    const command = patterns ? ["rewrite", "--patterns", file("p.pdll", patterns)] : ["graph"];
    const tables = table ? ["--dialect", file("t.dialect", table)] : [];
    // macOS has no cap on memory that works.
    const memory = process.platform === "linux" ? `ulimit -v ${GIBIBYTE >> 10};` : "";
    return capped(memory, ["target/debug/irscope", ...command, file("a.mlir", ir), ...tables]);
  },
  "in WebAssembly"({ ir, patterns, table }: Input): string {
    const files = [file("a.mlir", ir), file("p.pdll", patterns), file("t.dialect", table)];
    return capped("", [process.execPath, `--wasm-max-mem-pages=${GIBIBYTE >> 16}`, "tests/limits/api.js", ...files]);
  },
};

test.beforeAll(() => {
  test.setTimeout(0);
  execFileSync("cargo", ["build", "--quiet"]);
});

for (const [where, run] of Object.entries(RUNNERS)) {
  for (const [what, { at, beyond = at + 1, make, within, over }] of Object.entries(LIMITS)) {
    test(`${what}, ${where}`, () => {
      const sides = (size: number) => {
        const output = run(make(size));
        return { size, within: within.test(output), over: over.test(output), end: output.slice(-300) };
      };
      const under = sides(at);
      const past = sides(beyond);
      expect(under, under.end).toMatchObject({ within: true, over: false });
      expect(past, past.end).toMatchObject({ within: false, over: true });
    });
  }
  for (const [what, [input, expected]] of Object.entries(SHAPES)) {
    test(`${what}, ${where}`, () => {
      const output = run(input);
      expect(expected.test(output), output.slice(-300)).toBe(true);
    });
  }
}

test("the size of the input, in WebAssembly", () => {
  onlyOnRequest();
  const run = (bytes: number) => RUNNERS["in WebAssembly"]({ ir: "t.old //".padEnd(bytes) });
  expect(run(MOST_INPUT)).toContain('"name":"t.old"');
  expect(run(MOST_INPUT + 1)).toContain("256 MiB");
});

test("a link, and gzip, that expand to the limit and past it", async ({ app, page }) => {
  onlyOnRequest();
  const link = (bytes: number) => `#v1.${deflateRawSync('{"ir":"t.old"}'.padEnd(bytes), { level: 4 }).toString("base64url")}`;
  const follow = (bytes: number) => page.evaluate((hash) => void (location.hash = hash), link(bytes));
  await app.drawn(() => follow(MOST_INPUT));
  await follow(MOST_INPUT + 1);
  await expect(page.getByRole("alert")).toContainText("This link expands to more than the limit of 256 MiB");
  await app.choose("bomb.mlir.gz", Buffer.concat(Array<Buffer>(10_000).fill(gzipSync(Buffer.alloc(1 << 20, " ")))));
  await expect(page.getByRole("alert")).toContainText(/Not opened: .*256 MiB/);
  expect(await app.text()).toBe("t.old");
});

// A worker has less of the browser's stack than the page has.
test("IR that is nested to the limit is drawn, verified, rewritten, printed and compared in the worker", async ({ app, page }) => {
  await app.choose("p.pdll", "Pattern { let o = op<t.old>(xs: ValueRange); replace o with op<t.new>(xs); }");
  for (const [what, text] of Object.entries(NESTED)) {
    await test.step(what, async () => {
      const before = await app.open(text(500));
      await expect(page.getByRole("heading", { name: "Problems (0)" })).toBeVisible();
      await app.button("Run").click();
      await expect.poll(async () => (await app.drawings()).at(-1)).toEqual({ ops: before?.ops, step: 1 });
      const [download] = await Promise.all([page.waitForEvent("download"), app.menu("Export", "JSON")]);
      expect((await (await download.createReadStream()).toArray()).join("")).toContain('"name":"t.new"');

      const dump = (ir: string) => `// -----// IR Dump Of a file //----- //\n${ir}`;
      await app.open(dump(text(500)) + dump(text(500).replace("t.old", "t.new")));
      await app.drawn(() => page.getByRole("region", { name: "Passes" }).getByRole("option").first().click());
      await app.drawn(() => page.getByRole("region", { name: "Passes" }).getByRole("option").last().click());
      await expect(page.getByRole("region", { name: "Changes" })).toContainText("t.new");
    });
  }
  await expect(page.getByRole("alert")).toBeHidden();
});
