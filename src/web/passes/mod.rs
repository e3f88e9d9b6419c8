//! The timeline of a pass log, in the place and with the parts of the stepper's.

mod drawer;
mod state;

pub(super) use state::LogView;

use yew::prelude::*;

use super::explore::Explorer;
use super::inspector::Inspector;
use super::page::{self, Feature, Group, Msg, Page, Slot};
use super::stepping::scrubber;
use super::texts::{TextAction, Texts};
use super::widgets::{Icon, Menu};
use crate::layout::Target;
use crate::lifecycle::Change;
use crate::workspace::passes::{Bisected, Command, Status};
use crate::workspace::{Response, TextKind, running};
use state::send;

const TRACE: page::Command = page::Command::new("Trace", |page| in_log(page, |_| Command::Trace))
    .hint("The passes that add and remove an op")
    .on("T");

const BISECT: page::Command = page::Command::new("Bisect", |page| in_log(page, |_| Command::Bisect))
    .hint("Find the first pass that changes the result");

const TIMELINE: &[page::Command] = &[
    page::Command::new("Step", |page| in_log(page, |_| Command::Next { backward: false })).on(". F10"),
    page::Command::new("Back", |page| in_log(page, |_| Command::Next { backward: true })).on(", Shift+F10"),
    page::Command::new("Run", |page| in_log(page, |status| Command::Go(status.steps))).on("> F8"),
    page::Command::new("To the start", |page| in_log(page, |_| Command::Go(1))).on("<"),
    TRACE,
    BISECT,
    page::Command::new("Swap the two files", |page| {
        page.get::<LogView>().status.as_ref()?.detail.compared_file.as_ref().map(|_| Command::Swap.into())
    }),
];

const THIS_IR: &[page::Command] = &[
    page::Command::new("Open on its own", |page| in_log(page, |_| Command::Adopt))
        .hint("To edit it or try patterns; Undo brings the log back"),
    page::Command::new("Copy", |page| in_log(page, |status| TextAction::Copy(status.step))),
    page::Command::new("Download", |page| in_log(page, |status| TextAction::Download(status.step))),
];

fn in_log<M: Into<Msg>>(page: &Page, message: fn(&Status) -> M) -> Option<Msg> {
    page.get::<LogView>().status.as_deref().map(|status| message(status).into())
}

impl Feature for LogView {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match (slot, &self.status) {
            (Slot::Timeline, Some(status)) => self.log_timeline(status, page),
            (Slot::AboveEditor, Some(_)) if page.get::<Texts>().front == TextKind::Patterns => html! {
                <div class="banner mark-matched patterns-rest" role="note">
                    <p>{"Patterns do not run on a pass log."}</p>
                    <button class="button outlined" onclick={send(page, Command::Adopt)}>{"Open this IR on its own"}</button>
                </div>
            },
            (Slot::InspectorLead, Some(_)) => trace_offer(page),
            (Slot::SearchMenu, Some(_)) => html! {
                <button class="menu-item" onclick={TRACE.callback(page)}><span>{"Trace through all passes"}<small>{"Which pass adds it, and which removes it"}</small></span></button>
            },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Timeline", TIMELINE), ("This IR", THIS_IR)]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let Response::Passes(status) = response else { return Some(response) };
        self.set_status(status, page);
        None
    }

    fn changed(&mut self, change: Change, page: &Page) {
        if change == Change::Reset {
            self.set_status(None, page);
        }
    }
}

/// For the inspector. While there is a search, it is that which a trace follows.
fn trace_offer(page: &Page) -> Html {
    let is_op =
        page.get::<Inspector>().selection().is_some_and(|inspection| matches!(inspection.target, Target::Op(_)));
    html! {
        if is_op && page.get::<Explorer>().query.trim().is_empty() {
            <section><button class="button outlined" onclick={TRACE.callback(page)}>{"Which pass made this?"}</button></section>
        }
    }
}

fn bisection(Bisected { compared, conclusion, inputs, evaluation, .. }: &Bisected, page: &Page) -> Html {
    let is_found = conclusion.as_ref().is_some_and(|_| evaluation.is_some() || !inputs.is_empty());
    let (class, icon) = if is_found { ("mark-error", Icon::Error) } else { ("mark-selected", Icon::Search) };
    let evaluation =
        evaluation.clone().map(|(function, inputs)| running::Evaluation { function, inputs, ..Default::default() });
    let progress = || format!("Looking for the first pass that changes the result. Compared so far: {compared}.");
    html! {
        <section class={classes!("banner", "counterexample", class)} aria-label="Bisection">
            {icon.view()}
            <p>
                {conclusion.clone().unwrap_or_else(progress)}
                if !inputs.is_empty() { {" With "}<code>{inputs.join(", ")}</code>{"."} }
            </p>
            if let Some(evaluation) = evaluation {
                <button class="button outlined" onclick={page.callback(move |_| running::Command::Set(Some(evaluation.clone())))}>{"Show the values"}</button>
            }
            {Icon::Close.button(if conclusion.is_some() { "Close" } else { "Stop bisecting" }, send(page, Command::EndBisection))}
        </section>
    }
}

impl LogView {
    fn log_timeline(&self, status: &Status, page: &Page) -> Html {
        let row = &status.detail.row;
        let is_closed = self.is_closed;
        let at_start = status.step == 1;
        let at_end = status.step == status.steps;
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
                {for status.bisected.iter().map(|bisected| bisection(bisected, page))}
                if !is_closed { {self.log_drawer(status, page)} }
                <div class="timeline-bar">
                    <div class="transport">
                        <button class="button square" aria-label="To the start" title="To the start (<)" disabled={at_start} onclick={send(page, Command::Go(1))}>{Icon::ToStart.view()}</button>
                        <button class="button" title="The pass before (,)" disabled={at_start} onclick={send(page, Command::Next { backward: true })}>{Icon::StepBack.view()}{"Back"}</button>
                        <button class="button primary" title="The next pass (.)" disabled={at_end} onclick={send(page, Command::Next { backward: false })}>{Icon::StepForward.view()}{"Step"}</button>
                        <button class="button square" aria-label="To the end" title="To the end (>)" disabled={at_end} onclick={send(page, Command::Go(status.steps))}>{Icon::ToEnd.view()}</button>
                    </div>
                    {scrubber(status.step, status.steps, "", page.callback(Command::Go))}
                    <p class="now clipped" role="status" title={row.flag.clone()}>
                        <strong>{&row.name}</strong>
                        if !row.anchor.is_empty() { <span class="muted">{" on "}</span><code>{&row.anchor}</code> }
                    </p>
                    <button class="button" title="When the hits of the search, or else the selected op, come and go (T)" onclick={send(page, Command::Trace)}>{"Trace"}</button>
                    <button class="button" title={BISECT.hint} onclick={BISECT.callback(page)}>{BISECT.title}</button>
                    <button class="button toggle" title="Compare other steps with this one" aria-pressed={pin.is_none().to_string()} onclick={send(page, Command::CompareWith(pin))}>{pinned}</button>
                    <Menu label="This IR" right=true>{page.menu_items(THIS_IR)}</Menu>
                    {icon.button(label, page.callback(move |_| Msg::run(move |page| page.get_mut::<LogView>().is_closed = !is_closed)))}
                </div>
            </footer>
        }
    }
}
