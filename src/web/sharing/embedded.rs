//! The playground inside another page. www/embed/protocol.ts has the same messages.

use serde::{Deserialize, Serialize};
use yew::html::Scope;
use yew::prelude::*;

use super::{Embedding, Errand, embedding};
use crate::draw::Theme;
use crate::link::State;
use crate::source::Position;
use crate::web::app::{App, Msg};
use crate::web::panes::Pane;
use crate::workspace::sharing::{Purpose, Transfer};
use crate::workspace::stepping::{Command, Goal, Moment};
use crate::workspace::{Request, TextKind};

/// What the host page asks for.
#[derive(Deserialize)]
pub(in crate::web) enum Order {
    Open(Box<State>),
    Go(u32),
    Select(Option<Position>),
    Theme(String),
}

/// What the host page is told.
#[derive(Serialize)]
pub(super) struct Report<'a> {
    step: usize,
    steps: usize,
    selection: Option<&'a str>,
    /// What the host needs to choose a height.
    lines: usize,
    picture: [i32; 2],
}

fn theme(name: &str) -> Msg {
    Msg::Theme([("light", Theme::Light), ("dark", Theme::Dark)].into_iter().find(|it| it.0 == name).map(|it| it.1))
}

impl App {
    /// Arranges the page as its address asks.
    pub fn embed(mut self, link: &Scope<Self>) -> Self {
        let Some(Embedding { panes, theme: name, .. }) = embedding() else { return self };
        for (pane, name) in [(Pane::Inspector, "inspector"), (Pane::Text, "text"), (Pane::Graph, "graph")] {
            if panes.iter().any(|wanted| wanted == name) { self.panes.show(pane) } else { self.panes.toggle(pane) }
        }
        self.stepper.drawer = Some(panes.iter().any(|pane| pane == "steps"));
        self.log.is_closed = self.stepper.drawer == Some(false);
        link.send_message(theme(&name));
        self
    }

    pub(super) fn obey(&mut self, link: &Scope<Self>, order: Order) {
        match order {
            Order::Open(state) => self.restore(*state),
            Order::Go(step) => {
                self.stepper.halt();
                self.send(Request::Stepping(Command::Go(Goal::At(Moment::applied(step as usize)))));
            }
            Order::Select(position) => self.send(Request::Transfer(Transfer::SelectAt(position))),
            Order::Theme(name) => link.send_message(theme(&name)),
        }
    }

    pub(super) fn report_to_host(&self) {
        let Some(drawing) = self.drawing.as_ref().filter(|_| embedding().is_some()) else { return };
        let (status, bounds) = (&self.stepper.status, drawing.scene.bounds());
        self.sharing.platform.report(&Report {
            step: status.moment.position(),
            steps: status.found,
            selection: self.inspection.as_ref().map(|inspection| &*inspection.title),
            lines: self.texts.get(TextKind::Ir).editor.lines(),
            picture: [bounds.width(), bounds.height()],
        });
    }

    /// Without patterns or steps, an embedded playground has no use for a timeline.
    pub fn wants_timeline(&self) -> bool {
        let status = &self.stepper.status;
        embedding().is_none() || !status.patterns.is_empty() || self.texts.front == TextKind::Patterns
    }

    pub fn embedded_bar(&self, link: &Scope<Self>) -> Html {
        html! {
            <button class="button open-full" onclick={link.callback(|_| Errand::Capture(Purpose::Open))}>
                <img src="icon.svg" width="16" height="16" alt="" />
                {"Open in playground"}
            </button>
        }
    }
}
