// src/bin/worker/full.rs. wasm-bindgen writes this module.
export { default, serve } from "./worker.js";

/** Runs a function of src/worker/headless.rs. */
export function call(method: string, state: object): unknown;
