//! The worker: a [`Workspace`], and the fetching of the tables that it asks for.
//!
//! It posts `null` once it listens, then answers each request with one list of responses. The page waits for that
//! before it sends the next. Messages cross as JavaScript values, so that a text is one string. A `File` is a
//! request to open it. A request that needs the full worker is posted back as it came.

use std::cell::RefCell;
use std::rc::Rc;

use gloo::events::EventListener;
use js_sys::{Array, Object, Reflect, Uint8Array};
use wasm_bindgen::{JsCast, JsValue, UnwrapThrowExt};
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use super::files;
use crate::workspace::{NeedsTables, Request, Response, Workspace};

/// Answers the page from now on.
pub fn serve() {
    let document = Rc::new(RefCell::new(Workspace::default().with_clock(js_sys::Date::now)));
    let listener = EventListener::new(&scope(), "message", move |event| {
        let data = event.unchecked_ref::<MessageEvent>().data();
        let document = document.clone();
        wasm_bindgen_futures::spawn_local(async move {
            let request = match data.clone().dyn_into::<web_sys::File>() {
                Ok(file) => files::read(&file.into()).await.map(Request::Open),
                Err(data) => Ok(serde_wasm_bindgen::from_value(data).unwrap_throw()),
            };
            if !cfg!(feature = "full") && request.as_ref().is_ok_and(Request::needs_full_worker) {
                return scope().post_message(&data).unwrap_throw();
            }
            post(match request {
                Ok(request) => answer(&document, request).await,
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

async fn answer(document: &RefCell<Workspace>, mut request: Request) -> Vec<Response> {
    loop {
        let outcome = document.borrow_mut().handle(request);
        let NeedsTables { names, request: again } = match outcome {
            Ok(responses) => return responses,
            Err(needs) => needs,
        };
        let fetch = |name| async move { (name, files::fetch_text(&format!("dialects/{name}.dialect")).await) };
        for (name, table) in futures_util::future::join_all(names.into_iter().map(fetch)).await {
            document.borrow_mut().add_table(name, table);
        }
        request = again;
    }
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
