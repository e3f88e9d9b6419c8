//! The functions of www/platform that several features use.

use js_sys::Promise;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use yew::Callback;

use crate::lifecycle::Remote;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    /// Fails if there is no clipboard, or the browser does not allow it.
    pub(super) fn copy(text: &str) -> Promise;

    /// To be called in the click, when the text to copy has yet to come from the worker.
    #[wasm_bindgen(js_name = expectCopy)]
    pub(super) fn expect_copy();

    /// Opens an empty tab, in the click, for a link that has yet to come from the worker.
    #[wasm_bindgen(js_name = expectTab)]
    pub(super) fn expect_tab();

    /// Takes that tab to `url`, or closes it.
    #[wasm_bindgen(js_name = fillTab)]
    pub(super) fn fill_tab(url: Option<&str>);

    /// Moves the focus to the first element that fits, and presses the first of `keys` there. Tells if it could.
    #[wasm_bindgen(js_name = focusOn)]
    pub(super) fn focus_on(selector: &str, keys: &str) -> bool;

    /// The URL of a file of this release.
    #[wasm_bindgen(js_name = assetUrl)]
    fn asset_url(path: &str) -> String;

    /// Is fulfilled once the first graph is on the screen, or is overdue.
    #[wasm_bindgen(js_name = afterFirstGraph)]
    pub(super) fn after_first_graph() -> Promise;

    /// Gives the `File` after gunzip, or as it is if that fails or would be longer than `limit`.
    pub(super) fn unpacked(file: &web_sys::File, limit: usize) -> Promise;

    #[wasm_bindgen(js_name = iconUrl)]
    pub(super) fn icon_url() -> String;

    /// Whether the playground is one exported HTML file.
    #[wasm_bindgen(js_name = isStandalone)]
    pub(super) fn is_standalone() -> bool;

    /// The saved document that such a file holds.
    #[wasm_bindgen(js_name = packedDocument)]
    pub(super) fn packed_document() -> Option<Vec<u8>>;

    #[wasm_bindgen(js_name = examplePaths)]
    fn example_paths(name: Option<&str>) -> Vec<String>;

    #[wasm_bindgen(js_name = embedding)]
    fn embedding_value() -> JsValue;
}

/// What the address of an embedded playground asks for.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Embedding {
    panes: Vec<String>,
    pub theme: String,
    pub read_only: bool,
}

impl Embedding {
    pub fn has_pane(&self, name: &str) -> bool {
        self.panes.iter().any(|pane| pane == name)
    }
}

/// `None` unless the playground is embedded.
pub(super) fn embedding() -> Option<Embedding> {
    serde_wasm_bindgen::from_value(embedding_value()).ok()
}

pub(super) fn asset(path: &str) -> Remote {
    Remote { name: path.rsplit('/').next().unwrap_or(path).into(), url: asset_url(path), host: None }
}

/// The files of an example, or of the one that a first visit shows. Empty if there is no such example.
pub(super) fn example(name: Option<&str>) -> Vec<Remote> {
    example_paths(name).iter().map(|path| asset(path)).collect()
}

pub(super) fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    value.serialize(&serde_wasm_bindgen::Serializer::json_compatible()).unwrap_throw()
}

/// A JavaScript function that takes a `T`. `callback` gets the reason if it is given something else.
pub(super) fn js_function<T: DeserializeOwned + 'static>(callback: Callback<Result<T, String>>) -> JsValue {
    let call = move |value| callback.emit(serde_wasm_bindgen::from_value(value).map_err(|error| error.to_string()));
    Closure::<dyn Fn(JsValue)>::new(call).into_js_value()
}
