//! The worker: a [`Workspace`], and the reading of the files of the site that it asks for.
//!
//! It posts `null` once it listens, then answers each request with one list of responses. The page waits for that
//! before it sends the next. Messages cross as JavaScript values, so that a text is one string. A `File` is a
//! request to open it. A request that needs the full worker is posted back as it came.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Function, Object, Promise, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use wasm_bindgen_futures::JsFuture;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::files;
use crate::link::{State, html};
use crate::workspace::sharing::{Format, Transferred};
use crate::workspace::{NeedsTables, Request, Response, Workspace};

/// Answers the page from now on. `load` takes the path of a file of the site, and gives a promise of its bytes.
pub fn serve(load: Function) {
    let document = Rc::new(RefCell::new(Workspace::default().with_clock(js_sys::Date::now)));
    let listener = EventListener::new(&scope(), "message", move |event| {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let document = document.clone();
        let site = Site(load.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let request = match data.clone().dyn_into::<web_sys::File>() {
                Ok(file) => files::read(&file.into()).await.map(Request::Open),
                Err(data) => Ok(serde_wasm_bindgen::from_value(data).unwrap_throw()),
            };
            if !cfg!(feature = "full") && request.as_ref().is_ok_and(Request::needs_full_worker) {
                return scope().post_message(&data).unwrap_throw();
            }
            post(match request {
                Ok(request) => answer(&document, request, &site).await,
                Err(reason) => vec![Response::Notice(format!("Not opened: {reason}"))],
            });
        });
    });
    listener.forget();
    scope().post_message(&JsValue::NULL).unwrap_throw();
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

struct Site(Function);

impl Site {
    async fn read(&self, path: &str) -> Result<Vec<u8>, String> {
        let promise: Promise = self.0.call1(&JsValue::NULL, &path.into()).unwrap_throw().unchecked_into();
        let reason = |error: JsValue| String::from(error.unchecked_into::<js_sys::Error>().message());
        Ok(JsFuture::from(promise).await.map_err(reason)?.unchecked_into::<Uint8Array>().to_vec())
    }

    async fn table(&self, name: &str) -> Result<String, String> {
        let path = format!("dialects/{name}.dialect");
        String::from_utf8(self.read(&path).await?).map_err(|_| format!("{path} is not text"))
    }

    async fn html(&self, state: &State, has_full_worker: bool) -> Result<String, String> {
        let mut files = Vec::new();
        for path in html::site_files(state, has_full_worker) {
            let bytes = self.read(&path).await?;
            files.push((path, bytes));
        }
        Ok(html::write(state, &files))
    }

    /// An exported file that is exported again has only the worker that is running.
    async fn export(&self, state: &State) -> Response {
        let made = match self.html(state, html::wants_full_worker(state)).await {
            Err(_) => self.html(state, cfg!(feature = "full")).await,
            made => made,
        };
        match made {
            Ok(text) => Response::Transferred(Transferred::File(Format::Html, text)),
            Err(reason) => Response::Notice(format!("No HTML file was made: {reason}.")),
        }
    }
}

async fn answer(document: &RefCell<Workspace>, mut request: Request, site: &Site) -> Vec<Response> {
    let mut responses = loop {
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
    for response in &mut responses {
        if let Response::Transferred(Transferred::Html(state)) = response {
            *response = site.export(state).await;
        }
    }
    responses
}

/// The text and the arrays of a scene are handed over, not copied.
fn post(responses: Vec<Response>) {
    let message: Array = serde_wasm_bindgen::to_value(&responses).unwrap_throw().unchecked_into();
    let field = |object: JsValue, name: &str| Reflect::get(&object, &name.into()).ok().filter(JsValue::is_object);
    let scenes = message.iter().filter_map(|response| field(field(response, "Drawing")?, "scene"));
    let fields = scenes.flat_map(|scene| Object::values(scene.unchecked_ref::<Object>()));
    let fields = fields.chain(message.iter().filter_map(|response| field(response, "Text")));
    let buffers: Array = fields.filter_map(|field| Some(field.dyn_into::<Uint8Array>().ok()?.buffer())).collect();
    scope().post_message_with_transfer(&message, &buffers).unwrap_throw();
}
