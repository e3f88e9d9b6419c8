//! Evaluating a function: its inputs and results in the inspector, and the values of the selection.

mod form;
mod values;

use yew::prelude::*;

use super::page::{Action, Command, Feature, Group, Page, Slot};
use super::platform::embedding;
use crate::lifecycle::Change;
use crate::link::State;
use crate::workspace::running::{self, Evaluation, Status, Update, ValueRow};
use crate::workspace::{Request, Response};

#[derive(Default)]
pub(super) struct Evaluator {
    /// `None` while nothing is evaluated.
    wanted: Option<Evaluation>,
    status: Status,
    selected: Vec<ValueRow>,
}

const EVALUATE: Command = Command::choice("Evaluate", |page| {
    let is_on = page.get::<Evaluator>().wanted.is_some();
    (is_on, running::Command::Set((!is_on).then(Evaluation::default)).into())
})
.hint("Run a function on inputs, and see each value on its edge");

impl Action for running::Command {
    type Feature = Evaluator;

    fn apply(self, evaluator: &mut Evaluator, page: &Page) {
        if let running::Command::Set(wanted) = &self {
            evaluator.wanted = wanted.clone();
            evaluator.status.progress = Some((0, 0));
        }
        page.send(Request::Running(self));
    }
}

impl Feature for Evaluator {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match (slot, &self.wanted) {
            (Slot::GraphBar, _) if embedding().is_none() || self.wanted.is_some() => html! {
                <button class="button toggle" aria-pressed={self.wanted.is_some().to_string()} title={EVALUATE.hint} onclick={EVALUATE.callback(page)}>
                    {EVALUATE.title}
                </button>
            },
            (Slot::InspectorPinned, Some(wanted)) => form::view(wanted, &self.status, page),
            (Slot::InspectorLead, _) if !self.selected.is_empty() => html! {
                <section aria-label="Values"><h3>{"Values"}</h3>{values::rows(&self.selected)}</section>
            },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Page", &[EVALUATE])]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        match response {
            Response::Running(Update::Selected(rows)) => self.selected = rows,
            Response::Running(Update::Status(status)) => {
                if status.progress.is_some() {
                    page.send(Request::Running(running::Command::Resume));
                }
                // A status from before the first slice has no form yet.
                match status.progress.is_some() && status.functions.is_empty() {
                    true => self.status.progress = status.progress,
                    false => self.status = *status,
                }
            }
            other => return Some(other),
        }
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if change == Change::Reset {
            self.status = Status::default();
            self.selected.clear();
        }
    }

    fn save(&self, state: &mut State) {
        state.evaluation = self.wanted.clone();
    }

    fn restore(&mut self, state: &State) {
        self.wanted = state.evaluation.clone();
    }
}
