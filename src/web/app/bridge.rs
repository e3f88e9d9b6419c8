//! The page's end of the worker.

use gloo::events::EventListener;
use wasm_bindgen::prelude::*;
use web_sys::{MessageEvent, Worker};

use crate::web::page::{LifecycleEvent, Sender};
use crate::workspace::Request;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = startWorker)]
    fn start_worker(is_full: bool) -> Worker;
}

/// Dropping it stops the worker, even in the middle of a request.
pub(super) struct Bridge {
    worker: Worker,
    _listeners: [EventListener; 2],
}

impl Drop for Bridge {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Bridge {
    /// `on_start` makes the event that tells whether the worker listens, or could not be fetched.
    pub fn new(sender: &Sender, is_full: bool, on_start: fn(bool) -> LifecycleEvent) -> Self {
        let worker = start_worker(is_full);
        // www/start-worker.ts posts a string if it cannot fetch the WebAssembly, and `null` once that listens.
        let on_message = sender.callback(move |data: JsValue| match data.is_object() {
            false => on_start(data.is_null()),
            true if data.is_array() => LifecycleEvent::Answered(serde_wasm_bindgen::from_value(data).unwrap_throw()),
            true => LifecycleEvent::NeedsFullWorker(data),
        });
        let answers = EventListener::new(&worker, "message", move |event| {
            on_message.emit(event.unchecked_ref::<MessageEvent>().data());
        });
        // What the worker does not catch, such as a panic or a full memory. A plain event is a script that did not load.
        let sender = sender.clone();
        let errors = EventListener::new(&worker, "error", move |event| {
            let has_died = event.has_type::<web_sys::ErrorEvent>();
            sender.send(if has_died { LifecycleEvent::WorkerDied } else { on_start(false) });
        });
        Self { worker, _listeners: [answers, errors] }
    }

    pub fn post(&self, request: &Request) {
        self.post_value(&serde_wasm_bindgen::to_value(request).unwrap_throw());
    }

    /// A `File` is a request to open it.
    pub fn post_value(&self, value: &JsValue) {
        self.worker.post_message(value).unwrap_throw();
    }
}
