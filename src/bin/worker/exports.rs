//! What both workers give to JavaScript.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn serve(load: js_sys::Function) {
    irscope::web::worker::serve(load);
}

#[wasm_bindgen]
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    irscope::web::headless::call(method, state)
}
