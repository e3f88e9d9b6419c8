// The script of the web worker, whose name says which WebAssembly it runs. src/web/app/bridge.rs is the other end.
import type * as Core from "./worker.js";

async function load(path: string): Promise<Uint8Array> {
  const response = await fetch(new URL(path, import.meta.url)).catch(() => undefined);
  if (!response?.ok) throw new Error(response ? `${path} gave status ${response.status}` : `${path} cannot be fetched`);
  return new Uint8Array(await response.arrayBuffer());
}

async function start(): Promise<typeof Core> {
  const core = (await import(new URL(`${self.name}.js`, import.meta.url).href)) as typeof Core;
  await core.default();
  return core;
}

start().then(
  (core) => core.serve(load),
  (error: unknown) => postMessage(String(error)),
);
