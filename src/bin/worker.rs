//! The WebAssembly that holds the playground's document, for www/worker.ts. www/api loads it without a worker.

use wasm_bindgen::prelude::*;

fn main() {
    console_error_panic_hook::set_once();
}

#[wasm_bindgen]
pub fn serve() {
    irscope::web::worker::serve();
}

#[wasm_bindgen]
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    irscope::web::headless::call(method, state)
}
