//! In place of the timeline, while a pattern is run line by line: its lines, its variables and what it prints.

use yew::prelude::*;

use super::bar::scrubber;
use super::drawer::{Following, variable};
use super::state::{StepAction, prose};
use crate::web::page::Page;
use crate::web::widgets::{Icon, counted};
use crate::workspace::stepping::{Command, LineRow, Lines};

pub(super) fn view(lines: &Lines, page: &Page) -> Html {
    let Lines { at, count, .. } = *lines;
    let to = |line: usize| page.callback(move |_| StepAction::Command(Command::Line(line)));
    let row = |index: usize, content: Html| {
        let class = classes!("row", (index > at).then_some("ahead"));
        html! { <button {class} role="option" tabindex={if index == at { "0" } else { "-1" }} aria-selected={(index == at).to_string()} onclick={to(index)}>{content}</button> }
    };
    let line = |LineRow { index, number, depth, text }: &LineRow| {
        let code = format!("{}{text}", "\u{a0}\u{a0}".repeat(*depth.min(&12)));
        row(
            *index,
            html! { <><span class="number">{number}</span><code class="title clipped" title={text.clone()}>{code}</code></> },
        )
    };
    let end = match lines.left_out {
        0 => "The end".to_owned(),
        more => format!("The end, after {} that were not kept", counted(more, "more line")),
    };
    let (class, icon) = if lines.ends_well { ("mark-added", Icon::Check) } else { ("mark-error", Icon::Close) };
    html! {
        <footer class="timeline" aria-label="Timeline">
            if at == count {
                <div class={classes!("banner", class)} role="alert">{icon.view()}<p>{prose(&lines.ending)}</p></div>
            }
            <div class="drawer attempt">
                <section aria-label="Lines">
                    <h3>{"Lines"}</h3>
                    <Following position={at}>
                        {for lines.rows.iter().map(line)}
                        {row(count, html! { <><span class="number" /><span class="title clipped">{end}</span></> })}
                    </Following>
                </section>
                <section class="bindings current mark-matched" aria-label="Variables">
                    <h3>{"Variables"}</h3>
                    <div class="rows"><table>{for lines.variables.iter().map(|row| variable(row, None, page))}</table></div>
                </section>
                <section aria-label="Console">
                    <h3>{"Console"}</h3>
                    <div class="rows" tabindex="0">
                        if lines.console.is_empty() {
                            <p>{"What llvm::errs() and LLVM_DEBUG print."}</p>
                        } else {
                            <pre>{&lines.console}</pre>
                        }
                    </div>
                </section>
            </div>
            <div class="timeline-bar">
                <div class="transport">
                    <button class="button" title="One line back (,)" disabled={at == 0} onclick={to(at.saturating_sub(1))}>{Icon::StepBack.view()}{"Back"}</button>
                    <button class="button primary" title="Run this line (.)" disabled={at == count} onclick={to(at + 1)}>{Icon::StepForward.view()}{"Next line"}</button>
                    <button class="button" title="To the last line (>)" disabled={at == count} onclick={to(count)}>{Icon::ToEnd.view()}{"To the end"}</button>
                </div>
                {scrubber(at, count, "", page.callback(|line| StepAction::Command(Command::Line(line))))}
                <p class="now clipped" role="status"><span class="muted">{"Inside "}</span><strong>{&lines.title}</strong><span class="muted">{" on "}</span><code>{&lines.root}</code></p>
                <button class="button outlined" onclick={page.callback(|_| StepAction::Command(Command::Leave))}>{"Back to the steps"}</button>
            </div>
        </footer>
    }
}
