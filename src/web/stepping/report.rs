//! The inspector's sections on patterns: "why not?", provenance, and what can be done at the selected op.

use yew::html::Scope;
use yew::prelude::*;

use super::{Action, go, pointing, prose};
use crate::web::app::{App, Msg};
use crate::web::widgets::Icon;
use crate::workspace::stepping::{Breakpoint, Command, Event, Goal, Miss, VerdictRow};
use crate::workspace::{Pick, Request};

impl App {
    /// What comes first when there is something to say: the patterns that could be rooted here, and the op's history.
    pub fn pattern_verdicts(&self, link: &Scope<Self>) -> Html {
        let Some(report) = &self.stepper.report else { return Html::default() };
        html! {
            <>
                if !report.history.is_empty() {
                    <section class="history" aria-label="History">
                        {for report.history.iter().map(|entry| event(entry, link))}
                    </section>
                }
                if !report.verdicts.is_empty() {
                    <section class="verdicts" aria-label="Patterns here">
                        <h3>{"Patterns here"}<span class="muted">{report.verdicts.len()}</span></h3>
                        <ol>{for report.verdicts.iter().map(|row| verdict(row, link))}</ol>
                    </section>
                }
            </>
        }
    }

    pub fn pattern_actions(&self, link: &Scope<Self>) -> Html {
        let Some(report) = &self.stepper.report else { return Html::default() };
        let op = report.op;
        let action = |label: String, hint: &'static str, command: fn(crate::ir::OpId) -> Command| {
            html! { <button class="button outlined" title={hint} onclick={link.callback(move |_| Action::Command(command(op)))}>{label}</button> }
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
                    {action(make, "Writes PDLL that matches the selection. Shift and a click in the graph add an op.", |_| Command::Sketch)}
                    {action("Add inputs".into(), "Adds the ops that feed the selection to it", |_| Command::GatherInputs)}
                    {action(pause.into(), "Pause before any step that matches this op", |op| Command::Break(Breakpoint::Op(op)))}
                </p>
            </section>
        }
    }
}

fn verdict(VerdictRow { name, sentence, action, wins, spans, miss }: &VerdictRow, link: &Scope<App>) -> Html {
    let culprit = miss.as_ref().and_then(|miss| miss.culprit.as_ref());
    let (onmouseenter, onmouseleave) = pointing(link, spans, culprit.map(|culprit| culprit.target));
    let offset = spans.first().map_or(0, |span| span.start);
    let show = link.callback(move |_| Action::Show(offset));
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
                if let Some(Miss { passed, checks, .. }) = miss {
                    <span class="muted" title="How many of its checks pass before this one">{format!("{passed} of {checks}")}</span>
                }
                if let Some(action) = *action {
                    <button class="button outlined" onclick={link.callback(move |_| Action::Command(Command::Choose(action)))}>{"Apply"}</button>
                }
            </header>
            if let Some(Miss { quote: [before, clause, after], .. }) = miss {
                <button class="clause" title="Show it in the pattern" onclick={show}><code>{before}<u>{clause}</u>{after}</code></button>
            }
            <p>{prose(sentence)}</p>
            if let Some(culprit) = culprit {
                <button class="op-link" onclick={let target = culprit.target; link.callback(move |_| Msg::Send(Request::Select(Pick::Link(target))))}>
                    {Icon::ChevronRight.view()}
                    <code class="clipped">{&culprit.label}</code>
                    <span class="place">{&culprit.place}</span>
                </button>
            }
        </li>
    }
}

fn event(Event { verb, moment, title, replaced }: &Event, link: &Scope<App>) -> Html {
    let moment = *moment;
    let rest = if replaced.is_empty() { String::new() } else { format!(", in place of {}", replaced.join(", ")) };
    html! {
        <p>
            {verb}{" "}
            <a class="link" href="#" onclick={link.callback(move |click: MouseEvent| { click.prevent_default(); go(Goal::At(moment)) })}>
                {format!("step {}", moment.step)}
            </a>
            {prose(&format!(" by `{title}`{rest}"))}
        </p>
    }
}
