// The script of the web worker, whose name says which WebAssembly it runs. src/web/app/bridge.rs is the other end.
import type * as Core from "./worker.js";

async function start(): Promise<typeof Core> {
  const core = (await import(new URL(`${self.name}.js`, import.meta.url).href)) as typeof Core;
  await core.default();
  return core;
}

start().then(
  (core) => core.serve(),
  (error: unknown) => postMessage(String(error)),
);
