//! The playground inside another page. www/embed/protocol.ts has the same messages.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use super::graph::Graph;
use super::inspector::Inspector;
use super::notice::say;
use super::page::{Feature, LifecycleEvent, Msg, Page, Sender, Slot};
use super::platform::{embedding, js_function, to_js};
use super::stepping::{self, Stepper};
use super::texts::Texts;
use super::theme::SetTheme;
use crate::lifecycle::Change;
use crate::link::State;
use crate::source::Position;
use crate::workspace::sharing::{Purpose, Transfer};
use crate::workspace::stepping::{Goal, Moment};
use crate::workspace::{Request, TextKind};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    type Frame;

    #[wasm_bindgen(constructor)]
    fn new(on_request: JsValue) -> Frame;

    #[wasm_bindgen(method)]
    fn edited(this: &Frame, ir: &str, patterns: &str);

    #[wasm_bindgen(method)]
    fn report(this: &Frame, report: JsValue);

    /// Lets the element show its frame, and tells nothing of what is in it.
    #[wasm_bindgen(method, js_name = reportNothing)]
    fn report_nothing(this: &Frame);
}

#[derive(Deserialize)]
enum HostRequest {
    Open(Box<State>),
    Go(u32),
    Select(Option<Position>),
    Theme(String),
}

/// What the host page is told of the view.
#[derive(Serialize)]
struct Report<'a> {
    step: usize,
    steps: usize,
    selection: Option<&'a str>,
    /// What the host needs to choose a height.
    lines: usize,
    picture: [i32; 2],
}

pub(super) struct Embed {
    /// `None` unless the playground is embedded.
    frame: Option<Frame>,
}

fn message(request: Result<HostRequest, String>) -> Msg {
    match request {
        Ok(HostRequest::Open(state)) => LifecycleEvent::HostOpened(state).into(),
        Ok(HostRequest::Go(step)) => stepping::go(Goal::At(Moment::applied(step as usize))).into(),
        Ok(HostRequest::Select(position)) => Request::Transfer(Transfer::SelectAt(position)).into(),
        Ok(HostRequest::Theme(name)) => SetTheme::named(&name).into(),
        Err(reason) => say(format!("Not opened: {reason}")).into(),
    }
}

impl Embed {
    pub fn new(sender: &Sender) -> Self {
        Embed { frame: embedding().map(|_| Frame::new(js_function(sender.callback(message)))) }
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
                <button class="button open-full" onclick={page.callback(|_| LifecycleEvent::Capture(Purpose::Open))}>
                    <img src="icon.svg" width="16" height="16" alt="" />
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
        frame.report(to_js(&Report {
            step: stepper.status.moment.position(),
            steps: stepper.status.found,
            selection: page.get::<Inspector>().selection().map(|inspection| &*inspection.title),
            lines: page.get::<Texts>().editor(TextKind::Ir).lines(),
            picture: [bounds.width(), bounds.height()],
        }));
    }
}
