//! The page's end of the worker. A busy worker hears nothing, so requests wait here, where a later one can still
//! supersede them.

use std::collections::VecDeque;

use gloo::events::EventListener;
use gloo::file::File;
use wasm_bindgen::{JsCast, UnwrapThrowExt};
use web_sys::{MessageEvent, Worker};
use yew::Callback;

use crate::workspace::{Request, Response};

enum Message {
    Request(Request),
    /// To be opened. Its bytes never pass through the page.
    File(File),
}

impl Message {
    fn is(&self, wanted: impl FnOnce(&Request) -> bool) -> bool {
        if let Message::Request(request) = self { wanted(request) } else { false }
    }

    fn is_awaited(&self) -> bool {
        !self.is(|request| !request.is_awaited())
    }
}

/// Dropping it stops the worker, even in the middle of a request.
pub(super) struct Bridge {
    worker: Worker,
    waiting: VecDeque<Message>,
    /// Whether a request is under way, and if so whether it is one that the user waits for.
    under_way: Option<bool>,
    _listeners: [EventListener; 2],
}

impl Drop for Bridge {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}

impl Bridge {
    /// Starts a worker. After each call of `on_answer`, call [`Bridge::answered`].
    pub fn new(on_answer: Callback<Vec<Response>>, on_death: Callback<()>) -> Self {
        let worker = Worker::new("worker_loader.js").unwrap_throw();
        // Requests wait for the worker's start as for an empty answer.
        let answers = EventListener::new(&worker, "message", move |event| {
            let data = event.unchecked_ref::<MessageEvent>().data();
            on_answer.emit(serde_wasm_bindgen::from_value::<Option<_>>(data).unwrap_throw().unwrap_or_default());
        });
        // What the worker does not catch, such as a panic or a full memory. A plain event is a script that did not
        // load, which another start would not mend.
        let errors = EventListener::new(&worker, "error", move |event| {
            if event.has_type::<web_sys::ErrorEvent>() {
                on_death.emit(());
            }
        });
        Self { worker, waiting: VecDeque::new(), under_way: Some(false), _listeners: [answers, errors] }
    }

    pub fn send(&mut self, request: Request) {
        while self.waiting.back().is_some_and(|earlier| earlier.is(|earlier| request.supersedes(earlier))) {
            self.waiting.pop_back();
        }
        self.push(Message::Request(request));
    }

    pub fn send_file(&mut self, file: File) {
        self.push(Message::File(file));
    }

    fn push(&mut self, message: Message) {
        self.waiting.push_back(message);
        if self.under_way.is_none() {
            self.answered();
        }
    }

    /// Sends the next request, if any.
    pub fn answered(&mut self) {
        let next = self.waiting.pop_front();
        self.under_way = next.as_ref().map(Message::is_awaited);
        let data = match &next {
            Some(Message::Request(request)) => &serde_wasm_bindgen::to_value(request).unwrap_throw(),
            Some(Message::File(file)) => AsRef::<web_sys::File>::as_ref(file).as_ref(),
            None => return,
        };
        self.worker.post_message(data).unwrap_throw();
    }

    pub fn is_busy(&self) -> bool {
        self.under_way == Some(true) || self.waiting.iter().any(Message::is_awaited)
    }

    /// Whether the worker has yet to hear of some typing.
    pub fn has_edit_waiting(&self) -> bool {
        self.waiting.iter().any(|message| message.is(|request| matches!(request, Request::Edit(_))))
    }
}
