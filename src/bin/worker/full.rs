//! The worker with the feature `full`, which takes over from the viewer. www/api loads it without a worker.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn serve(load: js_sys::Function) {
    irscope::worker::serve(load);
}

#[wasm_bindgen]
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    irscope::worker::headless::call(method, state)
}

fn main() {
    console_error_panic_hook::set_once();
}
