//! Reading the browser's files, which the page and the workers both do.

use gloo::file::{Blob, File};
use wasm_bindgen::{JsCast, JsValue};

use crate::source::{MAX_INPUT_BYTES, too_large};

/// A slice at a time, so that only one whole copy is ever held.
pub(crate) async fn read(file: &File) -> Result<Vec<u8>, String> {
    const SLICE: u64 = 8 << 20;
    if file.size() > MAX_INPUT_BYTES as u64 {
        return Err(too_large());
    }
    let mut bytes = Vec::with_capacity(file.size() as usize);
    for start in (0..file.size()).step_by(SLICE as usize) {
        bytes.extend(read_slice(file, start, start + SLICE).await?);
    }
    Ok(bytes)
}

pub(crate) async fn read_slice(blob: &Blob, start: u64, end: u64) -> Result<Vec<u8>, String> {
    gloo::file::futures::read_as_bytes(&blob.slice(start, end)).await.map_err(|error| error.to_string())
}

/// The message of what a promise was rejected with.
pub(crate) fn error_message(error: JsValue) -> String {
    error.unchecked_into::<js_sys::Error>().message().into()
}
