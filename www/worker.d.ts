// src/bin/worker/viewer.rs. wasm-bindgen writes this module.

export default function start(options?: { module_or_path?: Uint8Array }): Promise<unknown>;

/** Answers the page's messages from now on. `load` gives a file of the site. */
export function serve(load: (path: string) => Promise<Uint8Array>): void;
