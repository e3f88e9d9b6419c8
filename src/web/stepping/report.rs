//! The inspector's sections on patterns: "why not?", provenance, and what can be done at the selected op.

use yew::prelude::*;

use super::state::{StepAction, Stepper, go, pointing, prose};
use crate::patterns::Language;
use crate::web::page::{Msg, Page};
use crate::web::reproducer::copy_test;
use crate::web::widgets::Icon;
use crate::workspace::stepping::{Breakpoint, Command, Event, Goal, Miss, VerdictRow};
use crate::workspace::{Pick, Request};

impl Stepper {
    /// What comes first when there is something to say: the patterns that could be rooted here, and the op's history.
    pub(super) fn pattern_verdicts(&self, page: &Page) -> Html {
        let Some(report) = &self.report else { return Html::default() };
        html! {
            <>
                if !report.history.is_empty() {
                    <section class="history" aria-label="History">
                        {for report.history.iter().map(|entry| event(entry, page))}
                    </section>
                }
                if !report.verdicts.is_empty() {
                    <section class="verdicts" aria-label="Patterns here">
                        <h3>{"Patterns here"}<span class="muted">{report.verdicts.len()}</span></h3>
                        <ol>{for report.verdicts.iter().map(|row| verdict(row, page))}</ol>
                    </section>
                }
            </>
        }
    }

    pub(super) fn pattern_actions(&self, page: &Page) -> Html {
        let Some(report) = &self.report else { return Html::default() };
        let op = report.op;
        let action = |label: String, hint: &'static str, command: fn(crate::ir::OpId) -> Command| {
            html! { <button class="button outlined" title={hint} onclick={page.callback(move |_| StepAction::Command(command(op)))}>{label}</button> }
        };
        let make = match report.gathered {
            1 => "Make a pattern".to_owned(),
            count => format!("Make a pattern of {count} ops"),
        };
        let pause = if report.breakpoint { "Clear breakpoint" } else { "Set breakpoint" };
        html! {
            <section class="verdicts" aria-label="Rewriting">
                <h3>{"Rewriting"}</h3>
                if !report.elsewhere.is_empty() { <p class="muted">{prose(&report.elsewhere)}</p> }
                <p class="actions">
                    if self.status.language == Language::Pdll {
                        {action(make, "Writes PDLL that matches the selection. Shift and a click in the graph add an op.", |_| Command::Sketch(Language::Pdll))}
                        {action("In DRR".into(), "The same in DRR", |_| Command::Sketch(Language::Drr))}
                    } else {
                        {action(make, "Writes DRR that matches the selection. Shift and a click in the graph add an op.", |_| Command::Sketch(Language::Drr))}
                        {action("In PDLL".into(), "The same in PDLL, which needs no table of the ops", |_| Command::Sketch(Language::Pdll))}
                    }
                    {action("Add inputs".into(), "Adds the ops that feed the selection to it", |_| Command::GatherInputs)}
                    {action(pause.into(), "Pause before any step that matches this op", |op| Command::Break(Breakpoint::Op(op)))}
                </p>
            </section>
        }
    }
}

fn verdict(VerdictRow { name, sentence, action, wins, attempt, spans, miss }: &VerdictRow, page: &Page) -> Html {
    let culprit = miss.as_ref().and_then(|miss| miss.culprit.as_ref());
    let (onmouseenter, onmouseleave) = pointing(page, spans, culprit.map(|culprit| culprit.target));
    let offset = spans.first().map_or(0, |span| span.start);
    let show = page.callback(move |_| StepAction::Show(offset));
    let (class, icon) = match miss {
        Some(_) => ("mark-error", Icon::Close),
        None if *wins => ("mark-added", Icon::Check),
        None => ("mark-matched", Icon::Minus),
    };
    html! {
        <li {class} {onmouseenter} {onmouseleave}>
            <header>
                {icon.view()}
                <button class="link clipped" onclick={&show}>{name}</button>
                if let Some(Miss { progress: Some((passed, checks)), .. }) = miss {
                    <span class="muted" title="How many of its checks pass before this one">{format!("{passed} of {checks}")}</span>
                }
                if let Some(action) = *action {
                    <button class="button outlined" onclick={page.callback(move |_| StepAction::Command(Command::Choose(action)))}>{"Apply"}</button>
                }
            </header>
            if let Some(Miss { quote: [before, clause, after], .. }) = miss {
                <button class="clause" title="Show it in the pattern" onclick={show}><code>{before}<u>{clause}</u>{after}</code></button>
            }
            <p>{prose(sentence)}</p>
            <p class="actions">
                if let Some(attempt) = *attempt {
                    <button class="button outlined" onclick={page.callback(move |_| StepAction::Command(Command::Enter(attempt)))}>{"Line by line"}</button>
                }
                <button class="button outlined" title="The smallest function on which it does the same, for lit and FileCheck"
                    onclick={let name = name.clone(); page.callback(move |_| copy_test(Some(name.clone())))}>{"Copy as test"}</button>
            </p>
            if let Some(culprit) = culprit {
                <button class="op-link" onclick={let target = culprit.target; page.callback(move |_| Msg::from(Request::Select(Pick::Link(target))))}>
                    {Icon::ChevronRight.view()}
                    <code class="clipped">{&culprit.label}</code>
                    <span class="place">{&culprit.place}</span>
                </button>
            }
        </li>
    }
}

fn event(Event { verb, moment, title, replaced }: &Event, page: &Page) -> Html {
    let moment = *moment;
    let rest = if replaced.is_empty() { String::new() } else { format!(", in place of {}", replaced.join(", ")) };
    html! {
        <p>
            {verb}{" "}
            <a class="link" href="#" onclick={page.callback(move |click: MouseEvent| { click.prevent_default(); go(Goal::At(moment)) })}>
                {format!("step {}", moment.step)}
            </a>
            {prose(&format!(" by `{title}`{rest}"))}
        </p>
    }
}
