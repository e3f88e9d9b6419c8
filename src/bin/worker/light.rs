//! The WebAssembly that holds the playground's document, for www/start-worker.ts. www/api loads it without a worker.

mod exports;

fn main() {
    console_error_panic_hook::set_once();
}
