//! "Copy as MLIR" and "Copy as test".

use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use super::inspector::Inspector;
use super::notice::say;
use super::page::{Command, Feature, Group, Msg, Page, Slot};
use super::{files, platform};
use crate::workspace::{Request, Response, reproducer, stepping};

pub(super) struct Reproducers;

const COPY_SELECTION: &Command = &Command::new("Copy as MLIR", |page| {
    page.get::<Inspector>().selection().map(|_| copy(Request::Slice(reproducer::Command::Selection)))
})
.hint("A valid function of the selected ops");

/// Asks the worker for a text that goes to the clipboard.
pub(super) fn copy(request: Request) -> Msg {
    Msg::run(move |page| {
        platform::expect_copy();
        page.send(request);
    })
}

/// For the pattern of that name at the selected op, or else for the step that is shown.
pub(super) fn copy_test(pattern: Option<String>) -> Msg {
    copy(Request::Stepping(stepping::Command::Test(pattern)))
}

impl Feature for Reproducers {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        html! {
            if slot == Slot::InspectorActions {
                <p><button class="button outlined" title={COPY_SELECTION.hint} onclick={COPY_SELECTION.callback(page)}>{COPY_SELECTION.title}</button></p>
            }
        }
    }

    fn commands(&self) -> &'static [Group] {
        const GROUPS: &[Group] = &[("Selection", std::slice::from_ref(COPY_SELECTION))];
        GROUPS
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let (text, kind, done) = match response {
            Response::Sliced(text) => (text, "slice", "Copied the ops as a file of MLIR."),
            Response::Stepping(stepping::Update::Test(text)) => (
                text,
                "test",
                "Copied a lit test. Save it beside the files of the patterns, which its `RUN` line names.",
            ),
            response => return Some(response),
        };
        let written = JsFuture::from(platform::copy(&text));
        let name = format!("{}.{kind}.mlir", page.file_stem());
        page.send_future(async move {
            if written.await.is_ok() {
                return say(done);
            }
            files::download(&name, "text/plain", &text);
            say(format!("The browser did not allow copying, so it is saved as {name}."))
        });
        None
    }
}
