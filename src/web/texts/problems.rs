//! The list of problems under an editor.

use yew::prelude::*;

use crate::source::Severity;
use crate::web::widgets::{Icon, Shared, with_code};
use crate::workspace::Problem;

#[derive(PartialEq, Properties)]
pub(super) struct ProblemsProps {
    pub problems: Shared<Vec<Problem>>,
    /// With the offset of the problem that was chosen.
    pub on_pick: Callback<u32>,
}

#[component]
pub(super) fn Problems(ProblemsProps { problems, on_pick }: &ProblemsProps) -> Html {
    let row = |Problem { severity, span, position, message }: &Problem| {
        let offset = span.start;
        let icon = if *severity == Severity::Error { Icon::Error } else { Icon::Warning };
        html! {
            <li class={severity.to_string()}>
                <button onclick={on_pick.reform(move |_| offset)}>
                    {icon.view()}
                    <span class="spacer">{with_code(message)}</span>
                    <code class="place">{format!("{}:{}", position.line, position.col)}</code>
                </button>
            </li>
        }
    };
    html! {
        <section class="problems">
            <h2 aria-live="polite">
                if problems.is_empty() { {Icon::Check.view()} }
                {format!("Problems ({})", problems.len())}
            </h2>
            <ul>{for problems.iter().map(row)}</ul>
        </section>
    }
}
