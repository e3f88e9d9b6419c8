// api.js: irscope without a page, in browsers and in Node.
import type * as Core from "../worker-full.js";

export interface Diagnostic {
  severity: "error" | "warning" | "note";
  line: number;
  col: number;
  message: string;
}

/** The graph, as docs/cli.md describes it. Numbers in lists are indices. */
export interface Graph {
  ops: {
    name: string;
    line: number | null;
    col: number | null;
    syntax: "exact" | "inferred";
    operands: number[];
    results: number[];
    regions: { args: number[]; ops: number[] }[][];
    successors: number[];
    attributes: Record<string, string>;
  }[];
  values: { name: string | null; type: string | null; line: number | null; col: number | null }[];
  diagnostics: Diagnostic[];
}

export interface Rewritten {
  /** The text after the last step. */
  ir: string;
  /** `problem` tells how a step breaks the IR, and `tied_with` which other patterns MLIR might have applied in its place. */
  steps: { kind: "pattern" | "dead" | "fold" | "cse"; pattern: string | null; root: string; problem: string | null; tied_with?: string[] }[];
  /** Why the run did not start or did not end well: errors in a text, a loop, the limit. */
  failure: string | null;
  diagnostics: { ir: Diagnostic[]; patterns: Diagnostic[] };
}

export interface ReadOptions {
  /** The texts of dialect tables of your own. */
  tables?: string[];
}

export interface RewriteOptions extends ReadOptions {
  /** Also compute arith ops whose operands are constants. */
  fold?: boolean;
  /** Also merge pure ops that are equal. */
  cse?: boolean;
  /** The most steps to take. */
  limit?: number;
  /** The names of patterns to switch off. */
  disabled?: string[];
}

export interface LinkOptions extends ReadOptions {
  name?: string;
  patterns?: string;
  /** Where the playground is: by default beside this script, or in Node where `irscope-playground` serves. */
  base?: string;
}

const site = new URL(".", import.meta.url);
const isOnDisk = site.protocol === "file:";
/** scripts/finish-site.js defines it: the folder of this release's files. */
declare const ASSETS: string;

const assets = new URL(ASSETS, site);
let core: Promise<typeof Core> | undefined;
let loads = 0;
const bundled = new Map<string, string>();

async function read(path: string): Promise<Uint8Array> {
  const url = new URL(path, assets);
  if (isOnDisk) return (await import("node:fs/promises")).readFile(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url.href} gave status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

async function table(name: string): Promise<string> {
  const text = bundled.get(name) ?? new TextDecoder().decode(await read(`dialects/${name}.dialect`));
  bundled.set(name, text);
  return text;
}

/** A module is evaluated once for each URL, so the query gives an instance of its own to each call. */
async function load(): Promise<typeof Core> {
  const glue = import(new URL(`worker-full.js?${loads++}`, assets).href) as Promise<typeof Core>;
  const [module, wasm] = await Promise.all([glue, read("worker-full_bg.wasm")]);
  await module.default({ module_or_path: wasm });
  return module;
}

async function call<T>(method: string, state: object): Promise<T> {
  try {
    return (await (core ??= load())).call(method, state) as T;
  } catch (error) {
    // Neither a failed download nor a module that has trapped is of use to the next call.
    core = undefined;
    throw error;
  }
}

async function withTables<T>(method: string, state: object, own: string[] = []): Promise<T> {
  const needed = await Promise.all((await call<string[]>("Needed", state)).map(table));
  return call(method, { ...state, tables: [...needed, ...own] });
}

/** MLIR as text, or the bytes of a file: text or bytecode, perhaps gzipped. */
export type Mlir = string | Uint8Array;

/** The text of a file. That of bytecode is in generic form. It throws if the file is neither, or is damaged. */
export async function toText(ir: Mlir, options: ReadOptions = {}): Promise<string> {
  if (typeof ir === "string") return ir;
  const needed = await call<string[]>("NeededToDecode", { bytes: ir, tables: [] });
  const tables = [...(await Promise.all(needed.map(table))), ...(options.tables ?? [])];
  return call("Decode", { bytes: ir, tables });
}

/** Reads MLIR of any dialect. What is wrong with it is in `diagnostics`, and is not thrown. */
export async function parse(ir: Mlir, options: ReadOptions = {}): Promise<Graph> {
  return withTables("Parse", { ir: await toText(ir, options) }, options.tables);
}

/** Applies patterns in DRR, C++ or PDLL as MLIR's driver would. */
export async function rewrite(ir: Mlir, patterns: string, options: RewriteOptions = {}): Promise<Rewritten> {
  const { tables, fold = false, cse = false, disabled = [], limit } = options;
  const driver = { fold, cse, disabled, ...(limit === undefined ? {} : { limit }) };
  return withTables("Rewrite", { ir: await toText(ir, options), patterns, driver }, tables);
}

/** The graph as a standalone SVG document. */
export async function toSvg(ir: Mlir, options: ReadOptions & { theme?: "light" | "dark" } = {}): Promise<string> {
  return withTables(options.theme === "dark" ? "DarkSvg" : "LightSvg", { ir: await toText(ir, options) }, options.tables);
}

/** A permalink that opens the IR in the playground. */
export async function toLink(ir: Mlir, options: LinkOptions = {}): Promise<string> {
  const { name = "", patterns = "", tables = [], base = isOnDisk ? "http://127.0.0.1:8080/" : site.href } = options;
  return `${base.replace(/#.*/, "")}#${await call<string>("Fragment", { name, ir: await toText(ir, options), patterns, tables })}`;
}
