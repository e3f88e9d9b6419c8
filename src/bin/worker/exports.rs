//! What both workers give to JavaScript.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn serve() {
    irscope::web::worker::serve();
}

#[wasm_bindgen]
pub fn call(method: JsValue, state: JsValue) -> Result<JsValue, JsError> {
    irscope::web::headless::call(method, state)
}
