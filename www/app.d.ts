/** Loads and starts src/bin/app.rs. wasm-bindgen writes this module. */
export default function start(options?: { module_or_path?: Uint8Array }): Promise<unknown>;
