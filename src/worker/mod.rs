//! The web workers: a [`Workspace`], and the reading of the files of the site that it asks for.
//!
//! It posts `null` once it listens, then answers each request with one list of responses. The page waits for that
//! before it sends the next. Messages cross as JavaScript values, so that a text is one string. A `File` is a
//! request to open it. The viewer posts a request that needs the full worker back as it came.

pub(crate) mod files;
#[cfg(feature = "full")]
pub mod headless;

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Function, Object, Promise, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::link::{self, State};
use crate::workspace::sharing::{self, Transfer, Transferred};
use crate::workspace::{NeedsTables, Request, Response, Workspace};

/// Smaller and faster than the standard library's.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

/// Answers the page from now on. `load` takes the path of a file of the site, and gives a promise of its bytes.
pub fn serve(load: Function) {
    let workspace = Workspace::default();
    #[cfg(feature = "full")]
    let workspace = workspace.with_clock(js_sys::Date::now);
    let document = Rc::new(RefCell::new(workspace));
    let listener = EventListener::new(&scope(), "message", move |event| {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let document = document.clone();
        let site = Site(load.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let request = match data.clone().dyn_into::<web_sys::File>() {
                Ok(file) => files::read(&file.into()).await.map(Request::Open),
                Err(data) => Ok(serde_wasm_bindgen::from_value(data).unwrap_throw()),
            };
            let responses = match request {
                Ok(Request::Transfer(Transfer::Decode(fragment))) if !cfg!(feature = "full") => {
                    vec![Response::Transferred(sharing::opened(read_link(&fragment), true))]
                }
                Ok(request) => answer(&document, request, &site).await,
                Err(reason) => vec![Response::Notice(format!("Not opened: {reason}"))],
            };
            match responses[..] {
                [Response::NeedsFullWorker] => scope().post_message(&data).unwrap_throw(),
                _ => post(responses),
            }
        });
    });
    listener.forget();
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

/// The viewer leaves JSON to the browser, since a reader of its own would be a twentieth of its download.
fn read_link(fragment: &str) -> Result<Box<State>, link::Error> {
    let json = String::from_utf8(link::json_of_fragment(fragment)?).ok();
    let value = json.and_then(|json| js_sys::JSON::parse(&json).ok());
    value.and_then(|value| serde_wasm_bindgen::from_value(value).ok()).ok_or(link::Error::Damaged)
}

struct Site(Function);

impl Site {
    async fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let promise: Promise = self.0.call1(&JsValue::NULL, &path.into()).unwrap_throw().unchecked_into();
        Ok(JsFuture::from(promise).await.map_err(files::error_message)?.unchecked_into::<Uint8Array>().to_vec())
    }

    async fn table(&self, name: &str) -> Result<String, String> {
        let path = format!("dialects/{name}.dialect");
        String::from_utf8(self.read(&path).await?).map_err(|_| format!("{path} is not text"))
    }

    /// Makes the HTML file that `response` asks for, if it does.
    #[cfg(feature = "full")]
    async fn export(&self, response: Response) -> Response {
        use crate::link::html;
        use crate::workspace::sharing::Format;

        let Response::Transferred(Transferred::Html(state)) = response else { return response };
        let mut files = Vec::new();
        for path in html::site_files(&state) {
            match self.read(&path).await {
                Ok(bytes) => files.push((path, bytes)),
                Err(reason) => return Response::Notice(format!("No HTML file was made: {reason}.")),
            }
        }
        Response::Transferred(Transferred::File(Format::Html, html::write(&state, &files)))
    }
}

async fn answer(document: &RefCell<Workspace>, mut request: Request, site: &Site) -> Vec<Response> {
    let responses = loop {
        let outcome = document.borrow_mut().handle(request);
        let NeedsTables { names, request: again } = match outcome {
            Ok(responses) => break responses,
            Err(needs) => needs,
        };
        let fetch = |name| async move { (name, site.table(name).await) };
        for (name, table) in futures_util::future::join_all(names.into_iter().map(fetch)).await {
            document.borrow_mut().add_table(name, table);
        }
        request = again;
    };
    #[cfg(feature = "full")]
    let responses = futures_util::future::join_all(responses.into_iter().map(|response| site.export(response))).await;
    responses
}

/// A response that is one run of bytes, as a text or a scene is, is handed over and not copied.
fn post(responses: Vec<Response>) {
    let message: Array = serde_wasm_bindgen::to_value(&responses).unwrap_throw().unchecked_into();
    let fields = message.iter().flat_map(|response| Object::values(response.unchecked_ref::<Object>()));
    let buffers: Array = fields.filter_map(|field| Some(field.dyn_into::<Uint8Array>().ok()?.buffer())).collect();
    scope().post_message_with_transfer(&message, &buffers).unwrap_throw();
}
