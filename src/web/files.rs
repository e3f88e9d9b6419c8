//! Getting bytes in and out: fetching, reading the user's files, and downloads.

use gloo::file::{Blob, File, ObjectUrl};
use gloo::net::http::Request;
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::{Array, Promise};
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{HtmlAnchorElement, ReferrerPolicy};

use super::platform::unpacked;
use crate::lifecycle::{Input, Remote};
use crate::source::{MAX_INPUT_BYTES, is_gzip, too_large};
use crate::worker::files::{error_message, read, read_slice};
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

fn refusal(name: &str, reason: String) -> String {
    format!("Could not open {name}: {reason}")
}

/// One of `count` files. IR that comes alone is left for the worker to read.
async fn input(mut file: File, count: usize) -> Result<Input<JsValue>, String> {
    let mut head = read_slice(&file, 0, HEAD_BYTES as u64).await?;
    if is_gzip(&head) {
        let plain = JsFuture::from(unpacked(file.as_ref(), MAX_INPUT_BYTES / count)).await.map_err(error_message)?;
        file = plain.unchecked_into::<web_sys::File>().into();
        head = read_slice(&file, 0, HEAD_BYTES as u64).await?;
    }
    let handle: &web_sys::File = file.as_ref();
    match Input::unread(file.name(), &head, handle.into()).filter(|_| count == 1) {
        Some(input) => Ok(input),
        None => Ok(Input::new(file.name(), read(&file).await?)),
    }
}

pub(super) async fn fetch_all(files: Vec<Remote>) -> Result<Vec<Input<JsValue>>, String> {
    let count = files.len();
    let one = async |Remote { name, url, .. }| {
        let fetched = match fetch(&url).await {
            Ok(bytes) if is_gzip(&bytes) => input(File::new(&name, &bytes[..]), count).await,
            fetched => fetched.map(|bytes| Input::new(name.clone(), bytes)),
        };
        fetched.map_err(|reason| refusal(&name, reason))
    };
    futures_util::future::join_all(files.into_iter().map(one)).await.into_iter().collect()
}

/// Reads the array of files that `list` gives.
pub(super) async fn read_all(list: Promise) -> Result<Vec<Input<JsValue>>, String> {
    let reason = |error| refusal("the folder", error_message(error));
    let handles = Array::from(&JsFuture::from(list).await.map_err(reason)?);
    let files: Vec<File> = handles.iter().map(|file| file.unchecked_into::<web_sys::File>().into()).collect();
    if files.iter().map(|file| file.size()).sum::<u64>() > MAX_INPUT_BYTES as u64 {
        return Err(refusal(&if let [file] = &files[..] { file.name() } else { "these files".into() }, too_large()));
    }
    let mut inputs = Vec::new();
    for file in &files {
        inputs.push(input(file.clone(), files.len()).await.map_err(|reason| refusal(&file.name(), reason))?);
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
