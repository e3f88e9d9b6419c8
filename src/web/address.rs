//! The fragment in the address bar.

use gloo::utils::window;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use web_sys::Url;

use super::platform::example;
use crate::lifecycle::{Address, Remote};

/// Browsers refuse a longer address.
const LONGEST_ADDRESS: usize = 2_000_000;

/// What www/platform/history.ts notes in an entry of the browser's history.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Entry {
    /// Share has put its fragment there.
    is_shared: bool,
    draft: Option<String>,
}

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    /// Gives what was noted of the present entry, and notes that it has been visited, and is not one of Share's.
    #[wasm_bindgen(js_name = enterEntry)]
    fn enter_entry() -> JsValue;

    /// Makes no new entry.
    #[wasm_bindgen(js_name = replaceFragment)]
    fn replace_fragment(fragment: &str, is_shared: bool);
}

fn entry() -> Option<Entry> {
    serde_wasm_bindgen::from_value(enter_entry()).ok()
}

fn decoded(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.to_owned(), String::from)
}

pub(super) fn at_load() -> Address {
    let is_shared = entry().is_some_and(|entry| entry.is_shared);
    match current() {
        Address::Link(fragment) if is_shared => {
            replace_fragment(&fragment, true);
            Address::Shared(fragment)
        }
        address => address,
    }
}

/// A link that the user has gone back to is one like any other, also after a reload.
pub(super) fn after_change() -> Address {
    match (current(), entry()) {
        (Address::Nothing, Some(entry)) => Address::Visited(entry.draft),
        (address, _) => address,
    }
}

fn current() -> Address {
    let hash = window().location().hash().unwrap_or_default();
    let fragment = hash.trim_start_matches('#');
    if fragment.is_empty() {
        Address::Nothing
    } else if let Some(name) = fragment.strip_prefix("example=").map(decoded) {
        match example(Some(&name)) {
            files if files.is_empty() => Address::Invalid(format!("There is no example called “{name}”.")),
            files => Address::Example(files),
        }
    } else if let Some(url) = fragment.strip_prefix("url=") {
        let refusal = || Address::Invalid("This link names a file that is not at an http or https address.".into());
        remote(url).map_or_else(refusal, Address::File)
    } else {
        Address::Link(fragment.into())
    }
}

/// The URL may be given as it is, or encoded as a whole.
fn remote(url: &str) -> Option<Remote> {
    let location = window().location();
    let url = if url.contains('/') { url.to_owned() } else { decoded(url) };
    let url = Url::new_with_base(&url, &location.href().ok()?).ok().filter(|url| url.protocol().starts_with("http"))?;
    let name = url.pathname().rsplit('/').find(|name| !name.is_empty()).map_or_else(|| url.host(), decoded);
    Some(Remote { name, url: url.href(), host: (url.origin() != location.origin().ok()?).then(|| url.host()) })
}

/// The address of the playground, without a query or a fragment.
pub(super) fn site() -> String {
    let location = window().location();
    let path = location.pathname().unwrap_or_default();
    location.origin().unwrap_or_default() + path.strip_suffix("index.html").unwrap_or(&path)
}

pub(super) fn url(fragment: &str) -> String {
    format!("{}#{fragment}", site())
}

pub(super) fn fits(fragment: &str) -> bool {
    fragment.len() < LONGEST_ADDRESS
}

pub(super) fn clear() {
    replace_fragment("", false);
}

pub(super) fn show_link(fragment: &str) {
    if fits(fragment) { replace_fragment(fragment, true) } else { clear() }
}

/// Whether this address means nothing on another machine.
pub(super) fn is_loopback() -> bool {
    let host = window().location().hostname().unwrap_or_default();
    let is_number = host.starts_with("127.") && !host.contains(char::is_alphabetic);
    is_number || matches!(&*host, "localhost" | "[::1]" | "0.0.0.0") || host.ends_with(".localhost")
}
