//! The fragment in the address bar.

use gloo::utils::window;
use wasm_bindgen::JsValue;
use web_sys::Url;

use super::platform::example;
use crate::lifecycle::{Address, Remote};

/// Browsers refuse a longer address.
const LONGEST_ADDRESS: usize = 2_000_000;

/// The state of a history entry whose fragment Share has put there.
const SHARED: &str = "irscope: shared";

fn decoded(text: &str) -> String {
    js_sys::decode_uri_component(text).map_or_else(|_| text.to_owned(), String::from)
}

pub(super) fn at_load() -> Address {
    let is_shared = window().history().and_then(|history| history.state()).is_ok_and(|state| state == SHARED);
    match current() {
        Address::Link(fragment) if is_shared => Address::Shared(fragment),
        address => address,
    }
}

/// A link that the user has gone back to is one like any other, also after a reload.
pub(super) fn after_change() -> Address {
    _ = window().history().and_then(|history| history.replace_state(&JsValue::NULL, ""));
    current()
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
    replace_fragment("", JsValue::NULL);
}

pub(super) fn show_link(fragment: &str) {
    if fits(fragment) { replace_fragment(fragment, SHARED.into()) } else { clear() }
}

/// Makes no entry in the browser's history.
fn replace_fragment(fragment: &str, state: JsValue) {
    let href = window().location().href().unwrap_or_default();
    let (page, old) = href.split_once('#').unwrap_or((&href, ""));
    if !old.is_empty() || !fragment.is_empty() {
        let href = if fragment.is_empty() { page.to_owned() } else { format!("{page}#{fragment}") };
        _ = window().history().and_then(|history| history.replace_state_with_url(&state, "", Some(&href)));
    }
}
