// src/bin/worker. wasm-bindgen writes this module, and worker-full.js like it.

export default function start(options?: { module_or_path?: Uint8Array }): Promise<unknown>;

/** Answers the page's messages from now on. `load` gives a file of the site. */
export function serve(load: (path: string) => Promise<Uint8Array>): void;

/** Runs a function of src/web/headless.rs. */
export function call(method: string, state: object): unknown;
