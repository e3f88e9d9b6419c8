//! The playground inside another page. www/embed/protocol.ts has the same messages.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::graph::Graph;
use super::inspector::Inspector;
use super::notice::say;
use super::page::{Feature, LifecycleEvent, Msg, Page, Sender, Slot};
use super::passes::LogView;
use super::platform::{embedding, expect_tab, fill_tab, icon_url, js_function, to_js};
use super::stepping::{self, Stepper};
use super::texts::Texts;
use super::theme::SetTheme;
use crate::lifecycle::Change;
use crate::link::State;
use crate::source::Position;
use crate::workspace::sharing::{Purpose, Transfer};
use crate::workspace::stepping::{Goal, Moment};
use crate::workspace::{FileKind, Request, TextKind, passes};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    type Frame;

    #[wasm_bindgen(constructor)]
    fn new(on_request: JsValue) -> Frame;

    #[wasm_bindgen(method)]
    fn edited(this: &Frame, ir: &str, patterns: &str);

    /// Tells that what the host gave is a saved document, and so not the text that is shown.
    #[wasm_bindgen(method)]
    fn unpacks(this: &Frame);

    #[wasm_bindgen(method)]
    fn failed(this: &Frame, message: &str);

    #[wasm_bindgen(method)]
    fn report(this: &Frame, report: JsValue);

    /// Lets the element show its frame, and tells nothing of what is in it.
    #[wasm_bindgen(method, js_name = reportNothing)]
    fn report_nothing(this: &Frame);
}

#[derive(Deserialize)]
enum HostRequest {
    Open(Box<State>),
    OpenFile(Box<State>, serde_bytes::ByteBuf),
    Go(u32),
    Select(Option<Position>),
    Theme(String),
}

/// What the host page is told of the view.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
struct Report<'a> {
    step: usize,
    steps: usize,
    /// The steps are yet to be found.
    is_loading: bool,
    selection: Option<&'a str>,
    /// What the host needs to choose a height.
    lines: usize,
    picture: [i32; 2],
}

pub(super) struct Embed {
    /// `None` unless the playground is embedded.
    frame: Option<Frame>,
}

fn open(state: State, bytes: Vec<u8>) -> Msg {
    Msg::run(move |page| {
        let is_saved = FileKind::of(&state.name, &bytes) == FileKind::SavedDocument;
        page.get::<Embed>().frame.iter().filter(|_| is_saved).for_each(Frame::unpacks);
        // Large IR opens on its overview, as a file does.
        page.send(LifecycleEvent::HostOpened(State { sections: Some(Vec::new()), ..state }.into(), bytes));
    })
}

fn message(request: Result<HostRequest, String>) -> Msg {
    match request {
        Ok(HostRequest::Open(mut state)) => {
            let bytes = std::mem::take(&mut state.ir).into();
            open(*state, bytes)
        }
        Ok(HostRequest::OpenFile(state, bytes)) => open(*state, bytes.into_vec()),
        Ok(HostRequest::Go(step)) => Msg::run(move |page| {
            // The text may still be on its way. Of these two, the worker passes over the one that does not apply to it.
            page.send(stepping::go(Goal::At(Moment::applied(step as usize))));
            page.send(passes::Command::Go(step as usize));
        }),
        Ok(HostRequest::Select(position)) => Request::Transfer(Transfer::SelectAt(position)).into(),
        Ok(HostRequest::Theme(name)) => SetTheme::named(&name).into(),
        Err(reason) => say(format!("Not opened: {reason}")).into(),
    }
}

fn open_in_playground(_: MouseEvent) -> LifecycleEvent {
    expect_tab();
    LifecycleEvent::Capture(Purpose::Open)
}

impl Embed {
    pub fn new(sender: &Sender) -> Self {
        Embed { frame: embedding().map(|_| Frame::new(js_function(sender.callback(message)))) }
    }

    /// A notice while nothing is open says why not, and one while a link is awaited why none will come.
    pub fn tell_of_notice(&self, text: &str, page: &Page) {
        if !page.lifecycle().is_busy() {
            fill_tab(None);
        }
        let is_due = page.lifecycle().name().is_empty() && !page.lifecycle().is_private();
        self.frame.as_ref().filter(|_| is_due).inspect(|frame| frame.failed(text));
    }

    pub fn tell_of_edit(&self, page: &Page) {
        let text = |kind| page.get::<Texts>().editor(kind).text();
        self.frame.as_ref().inspect(|frame| frame.edited(&text(TextKind::Ir), &text(TextKind::Patterns)));
    }
}

impl Feature for Embed {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        html! {
            if slot == Slot::Floating && self.frame.is_some() {
                <button class="button open-full" onclick={page.callback(open_in_playground)}>
                    <img src={icon_url()} width="16" height="16" alt="" />
                    {"Open in playground"}
                </button>
            }
        }
    }

    fn changed(&mut self, change: Change, page: &Page) {
        let (Change::View, Some(frame)) = (change, &self.frame) else { return };
        if page.lifecycle().is_private() {
            return frame.report_nothing();
        }
        let Some(bounds) = page.get::<Graph>().bounds().filter(|_| !page.lifecycle().is_graph_stale()) else { return };
        let stepper = page.get::<Stepper>();
        let in_log = page.get::<LogView>().status.as_ref().map(|log| (log.step, log.steps));
        let (step, steps) = in_log.unwrap_or((stepper.status.moment.position(), stepper.status.found));
        frame.report(to_js(&Report {
            step,
            steps,
            is_loading: stepper.is_loading(page),
            selection: page.get::<Inspector>().selection().map(|inspection| &*inspection.title),
            lines: page.get::<Texts>().editor(TextKind::Ir).lines(),
            picture: [bounds.width(), bounds.height()],
        }));
    }
}
