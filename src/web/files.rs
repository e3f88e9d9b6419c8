//! Getting bytes in and out: fetching, reading the user's files, and downloads.

use gloo::file::{Blob, File, ObjectUrl};
use gloo::net::http::Request;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, ReferrerPolicy};

use crate::lifecycle::{Input, Remote};
use crate::source::{MAX_INPUT_BYTES, too_large};
use crate::workspace::HEAD_BYTES;

/// Fetches a file of this site, or one that the user has asked for. No other host gets a cookie or a referrer.
async fn fetch(url: &str) -> Result<Vec<u8>, String> {
    let unreachable = |_| "its host cannot be reached, or does not let other sites read it (CORS)".to_owned();
    let response = Request::get(url).referrer_policy(ReferrerPolicy::SameOrigin).send().await.map_err(unreachable)?;
    if !response.ok() {
        return Err(format!("{url} gave status {}", response.status()));
    }
    let length = response.headers().get("content-length").and_then(|length| length.parse::<u64>().ok());
    if length.is_some_and(|length| length > MAX_INPUT_BYTES as u64) {
        return Err(too_large());
    }
    response.binary().await.map_err(|error| error.to_string())
}

/// A slice at a time, so that only one whole copy is ever held.
pub(super) async fn read(file: &File) -> Result<Vec<u8>, String> {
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

async fn read_slice(blob: &Blob, start: u64, end: u64) -> Result<Vec<u8>, String> {
    gloo::file::futures::read_as_bytes(&blob.slice(start, end)).await.map_err(|error| error.to_string())
}

fn refusal(name: &str, reason: String) -> String {
    format!("Could not open {name}: {reason}")
}

pub(super) async fn fetch_all(files: Vec<Remote>) -> Result<Vec<Input<JsValue>>, String> {
    let one = async |Remote { name, url, .. }| match fetch(&url).await {
        Ok(bytes) => Ok(Input::new(name, bytes)),
        Err(reason) => Err(refusal(&name, reason)),
    };
    futures_util::future::join_all(files.into_iter().map(one)).await.into_iter().collect()
}

/// Reads the array of files that `list` gives. IR that comes alone is left for the worker to read.
pub(super) async fn read_all(list: Promise) -> Result<Vec<Input<JsValue>>, String> {
    let reason = |error: JsValue| refusal("the folder", error.unchecked_into::<js_sys::Error>().message().into());
    let handles = Array::from(&JsFuture::from(list).await.map_err(reason)?);
    let files: Vec<File> = handles.iter().map(|file| file.unchecked_into::<web_sys::File>().into()).collect();
    if files.iter().map(|file| file.size()).sum::<u64>() > MAX_INPUT_BYTES as u64 {
        return Err(refusal(&if let [file] = &files[..] { file.name() } else { "these files".into() }, too_large()));
    }
    if let [file] = &files[..] {
        let head = read_slice(file, 0, HEAD_BYTES as u64).await.map_err(|reason| refusal(&file.name(), reason))?;
        if let Some(input) = Input::unread(file.name(), &head, handles.get(0)) {
            return Ok(vec![input]);
        }
    }
    let mut inputs = Vec::new();
    for file in files {
        inputs.push(Input::new(file.name(), read(&file).await.map_err(|reason| refusal(&file.name(), reason))?));
    }
    Ok(inputs)
}

pub(super) fn download(name: &str, mime: &str, contents: &str) {
    let url = ObjectUrl::from(Blob::new_with_options(contents, Some(mime)));
    if let Ok(link) = document().create_element("a").map(JsCast::unchecked_into::<HtmlAnchorElement>) {
        link.set_href(&url);
        link.set_download(name);
        link.click();
    }
    // The browser reads the URL some time after the click.
    Timeout::new(60_000, move || drop(url)).forget();
}
