//! The viewer: the least WebAssembly that reads a document, draws it and answers questions about it.

use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub fn serve(load: js_sys::Function) {
    irscope::worker::serve(load);
}

fn main() {
    console_error_panic_hook::set_once();
}
