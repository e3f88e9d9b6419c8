//! The timeline of a pass log, in the place and with the parts of the stepper's.

mod drawer;

use yew::html::Scope;
use yew::prelude::*;

use super::app::{App, Msg};
use super::commands::{THIS_IR, TRACE};
use super::stepping::{Action, scrubber};
use super::widgets::{Icon, Menu};
use crate::layout::Target;
use crate::workspace::Request;
use crate::workspace::passes::{Command, Filter, Status};
use crate::workspace::stepping::{self, Goal};

#[derive(Default)]
pub(super) struct LogView {
    /// `None` unless the text is a log.
    pub status: Option<Box<Status>>,
    filter: Filter,
    pub is_closed: bool,
    /// A trace takes the focus when it comes.
    awaits_trace: bool,
    /// How far the survey was when its next slice was asked for.
    surveying: Option<usize>,
}

fn send(link: &Scope<App>, command: Command) -> Callback<MouseEvent> {
    link.callback(move |_| Msg::Passes(command.clone()))
}

impl App {
    pub(super) fn browse(&mut self, command: Command) {
        if let Command::Filter(filter) = &command {
            self.log.filter = filter.clone();
        }
        if matches!(command, Command::Trace) {
            (self.log.is_closed, self.log.awaits_trace) = (false, true);
            self.settle_search();
        }
        self.send(Request::Passes(command));
    }

    pub(super) fn browsed(&mut self, status: Option<Box<Status>>) {
        // Any answer tells how far the survey is, but one request at a time carries it on.
        let behind = status.as_ref().filter(|status| status.surveyed < status.steps).map(|status| status.surveyed);
        if std::mem::replace(&mut self.log.surveying, behind) != behind && behind.is_some() {
            self.bridge.send(Request::Passes(Command::Resume));
        }
        if status.as_ref().is_some_and(|status| status.trace.is_some()) && std::mem::take(&mut self.log.awaits_trace) {
            self.focusing = Some((".trace .rows", ""));
        }
        if status.is_none() {
            self.log.filter = Filter::default();
        }
        self.log.status = status;
    }

    /// Does what the stepper's keys and buttons mean in a log. Gives back what means the same in both.
    pub(super) fn act_on_log(&mut self, action: Action) -> Option<Action> {
        let Some(status) = &self.log.status else { return Some(action) };
        match action {
            Action::Step => self.browse(Command::Next { backward: false }),
            Action::Command(stepping::Command::Go(goal)) => self.browse(match goal {
                Goal::Back => Command::Next { backward: true },
                Goal::At(moment) => Command::Go(moment.step),
                _ => Command::Go(status.steps),
            }),
            Action::Drawer(is_open) => self.log.is_closed = !is_open,
            Action::Play | Action::Flip => {}
            action => return Some(action),
        }
        None
    }

    /// For the inspector. While there is a search, it is that which a trace follows.
    pub(super) fn trace_offer(&self, link: &Scope<Self>) -> Html {
        let is_op = self.inspection.as_ref().is_some_and(|inspection| matches!(inspection.target, Target::Op(_)));
        html! {
            if is_op && self.log.status.is_some() && self.explorer.query.trim().is_empty() {
                <section><button class="button outlined" onclick={TRACE.callback(link)}>{"Which pass made this?"}</button></section>
            }
        }
    }

    pub(super) fn log_timeline(&self, status: &Status, link: &Scope<Self>) -> Html {
        let (row, is_closed) = (&status.detail.row, self.log.is_closed);
        let (at_start, at_end) = (status.step == 1, status.step == status.steps);
        let (icon, label) =
            if is_closed { (Icon::ChevronUp, "Show the details") } else { (Icon::ChevronDown, "Hide the details") };
        let (pinned, pin) = match status.base {
            Some(base) => (format!("Compared with step {base}"), None),
            None => ("Compare from here".into(), Some(status.step)),
        };
        let error = status.detail.messages.lines().find_map(|line| Some(line.split_once("error: ")?.1));
        html! {
            <footer class="timeline log" aria-label="Timeline">
                if row.failed {
                    <div class="banner mark-error" role="alert">
                        {Icon::Error.view()}
                        <p><code>{&row.name}</code>{" failed"}{for error.map(|error| format!(": {error}"))}</p>
                    </div>
                }
                if !is_closed { {self.log_drawer(status, link)} }
                <div class="timeline-bar">
                    <div class="transport">
                        <button class="button square" aria-label="To the start" title="To the start (<)" disabled={at_start} onclick={send(link, Command::Go(1))}>{Icon::ToStart.view()}</button>
                        <button class="button" title="The pass before (,)" disabled={at_start} onclick={send(link, Command::Next { backward: true })}>{Icon::StepBack.view()}{"Back"}</button>
                        <button class="button primary" title="The next pass (.)" disabled={at_end} onclick={send(link, Command::Next { backward: false })}>{Icon::StepForward.view()}{"Step"}</button>
                        <button class="button square" aria-label="To the end" title="To the end (>)" disabled={at_end} onclick={send(link, Command::Go(status.steps))}>{Icon::ToEnd.view()}</button>
                    </div>
                    {scrubber(status.step, status.steps, "", link)}
                    <p class="now clipped" role="status" title={row.flag.clone()}>
                        <strong>{&row.name}</strong>
                        if !row.anchor.is_empty() { <span class="muted">{" on "}</span><code>{&row.anchor}</code> }
                    </p>
                    <button class="button" title="When the hits of the search, or else the selected op, come and go (T)" onclick={send(link, Command::Trace)}>{"Trace"}</button>
                    <button class="button toggle" title="Compare other steps with this one" aria-pressed={pin.is_none().to_string()} onclick={send(link, Command::CompareWith(pin))}>{pinned}</button>
                    <Menu label="This IR" right=true>{self.items(link, THIS_IR)}</Menu>
                    {icon.button(label, link.callback(move |_| Action::Drawer(is_closed)))}
                </div>
            </footer>
        }
    }
}
