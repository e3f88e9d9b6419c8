//! Above the bar: the list of steps, the present one as matched and as applied, and the patterns.

use web_sys::{Element, HtmlElement};
use yew::prelude::*;

use super::state::{StepAction, Stepper, go, pointing, prose};
use crate::web::checks::Checks;
use crate::web::page::{Msg, Page};
use crate::web::reproducer::copy_test;
use crate::web::widgets::{Icon, counted};
use crate::workspace::stepping::{BindingRow, Choice, Command, Detail, DiffLine, Goal, Moment, Status, StepRow};
use crate::workspace::{Pick, Request};

impl Stepper {
    pub(super) fn drawer(&self, page: &Page) -> Html {
        let status = &self.status;
        let detail = status.detail.as_ref();
        let moment = status.moment;
        let current = |matched: bool| (detail.is_some() && moment.matched == matched).then_some("current");
        html! {
            <div class="drawer">
                <section class="steps" aria-label="Steps">
                    <h3>
                        {"Steps"}
                        if let Some(step) = status.fork {
                            <button class="link" title={format!("Restore what followed before step {step} was picked")} onclick={page.callback(|_| StepAction::Command(Command::Unfork))}>
                                {"Undo the last choice"}
                            </button>
                        }
                    </h3>
                    <Following position={moment.step}>{steps(status, page)}</Following>
                </section>
                if let Some((choices, count)) = &status.choices {
                    <section class="bindings current mark-matched" aria-label="Choices">
                        <h3>{"Pick the next step"}<span class="muted">{count}</span></h3>
                        <div class="rows">
                            {for choices.iter().map(|choice| self::choice(choice, page))}
                            if *count > choices.len() { <p>{"Select an op to apply a pattern further on."}</p> }
                            if *count == 0 { <p>{"Nothing applies here."}</p> }
                        </div>
                    </section>
                } else {
                    <section class={classes!("bindings", "mark-matched", current(true))} aria-label="Matched">
                        <h3>
                            {"Matched"}
                            if detail.is_some_and(|detail| detail.has_lines) {
                                <button class="link" onclick={page.callback(|_| StepAction::Command(Command::EnterStep))}>{"Line by line"}</button>
                            }
                        </h3>
                        <div class="rows">{matched(detail, page)}</div>
                    </section>
                }
                <section class={classes!("diff", "mark-added", current(false))} aria-label="Applied">
                    <h3>
                        {"Applied"}{for detail.map(|detail| counts(detail.counts))}
                        if detail.is_some_and(|detail| detail.row.kind.pattern().is_some()) {
                            <button class="link" title="The smallest function that shows this step, for lit and FileCheck" onclick={page.callback(|_| copy_test(None))}>{"Copy as test"}</button>
                        }
                    </h3>
                    <div class="rows" tabindex="0">{applied(detail)}</div>
                </section>
                {self.pattern_list(page)}
            </div>
        }
    }
}

#[derive(PartialEq, Properties)]
pub(in crate::web) struct FollowingProps {
    pub position: usize,
    pub children: Html,
}

/// A list that scrolls to its selected row whenever `position` changes.
#[component]
pub(in crate::web) fn Following(props: &FollowingProps) -> Html {
    let list = use_node_ref();
    use_effect_with((props.position, list.clone()), |(_, list)| {
        let Some(list) = list.cast::<Element>() else { return };
        let row = list
            .query_selector("[aria-selected=true]")
            .ok()
            .flatten()
            .map(wasm_bindgen::JsCast::unchecked_into::<HtmlElement>);
        if let Some(row) = row {
            let top = row.offset_top();
            let margin = row.offset_height();
            list.set_scroll_top(list.scroll_top().min(top - margin).max(top + 2 * margin - list.client_height()));
        }
    });
    html! { <div class="rows" role="listbox" aria-label="Steps" ref={list}>{props.children.clone()}</div> }
}

fn steps(status: &Status, page: &Page) -> Html {
    let row = |step: usize, class: Option<&'static str>, content: Html| {
        let class = classes!("row", class, (step > status.moment.step).then_some("ahead"));
        let selected = step == status.moment.step;
        let onclick = page.callback(move |_| go(Goal::At(Moment::applied(step))));
        html! { <button {class} role="option" tabindex={if selected { "0" } else { "-1" }} aria-selected={selected.to_string()} {onclick}><span class="number">{step}</span>{content}</button> }
    };
    let step = |StepRow { number, kind, title, root, manual, breakpoint, problem, is_doubtful }: &StepRow| {
        let content = html! {
            <>
                <span class="title clipped">{title}</span>
                if *manual { <span class="badge mark-selected">{"picked"}</span> }
                if problem.is_some() { <span class="badge mark-error">{if *is_doubtful { "may break" } else { "breaks" }}</span> }
                if *breakpoint { <span class="dot" title="Breakpoint" /> }
                <code class="root clipped" title={root.clone()}>{root.split_once('.').map_or(root.as_str(), |(_, name)| name)}</code>
                {page.get::<Checks>().mark(*number)}
            </>
        };
        row(*number, kind.pattern().is_none().then_some("quiet"), content)
    };
    let first = status.rows.first().map_or(1, |row| row.number);
    let last = status.rows.last().map_or(0, |row| row.number);
    let more = |step: usize, text: String| row(step, Some("quiet"), text.into());
    html! {
        <>
            {more(0, "Your text".into())}
            if first > 1 { {more(first - 1, format!("{} up to here", counted(first - 1, "step")))} }
            {for status.rows.iter().map(step)}
            if last < status.found {
                {more(last + 1, format!("{} from here", counted(status.found - last, "step")))}
            } else if let Some(end) = status.end.as_ref().filter(|end| end.kind.is_failure() || !status.patterns.is_empty()) {
                <p class={end.kind.is_failure().then_some("failure")}>{prose(&end.message)}</p>
            }
        </>
    }
}

fn choice(Choice { action, title, root }: &Choice, page: &Page) -> Html {
    let action = *action;
    let (onmouseenter, onmouseleave) = pointing(page, &[], Some(root.target));
    html! {
        <button class="row" title="Apply this one" onclick={page.callback(move |_| StepAction::Command(Command::Choose(action)))} {onmouseenter} {onmouseleave}>
            {Icon::Play.view()}
            <span class="title clipped">{title}</span>
            <code class="root clipped" title={root.label.clone()}>{if root.place.is_empty() { &root.label } else { &root.place }}</code>
        </button>
    }
}

fn matched(detail: Option<&Detail>, page: &Page) -> Html {
    let Some(detail) = detail else { return html! { <p>{"What each variable of the pattern stands for."}</p> } };
    // What was matched may be gone once the step is applied.
    let row = |binding| variable(binding, Some(Moment { step: detail.row.number, matched: true }), page);
    match detail.bindings.is_empty() {
        true if detail.reason.is_empty() => html! { <p>{"The pattern names no variable."}</p> },
        true => html! { <p>{&detail.reason}</p> },
        false => html! {
            <>
                if !detail.reason.is_empty() { <p>{&detail.reason}</p> }
                <table>{for detail.bindings.iter().map(row)}</table>
            </>
        },
    }
}

/// A click on its value goes to `moment`, and selects what it stands for.
pub(super) fn variable(
    BindingRow { name, value, note, target, mentions }: &BindingRow,
    moment: Option<Moment>,
    page: &Page,
) -> Html {
    let (onmouseenter, onmouseleave) = pointing(page, mentions, *target);
    let target = *target;
    let definition = mentions.first().map(|span| span.start);
    let select = page.batch_callback(move |_| {
        let select = target.map(|target| Msg::from(Request::Select(Pick::Link(target))));
        moment.map(|moment| go(Goal::At(moment)).into()).into_iter().chain(select).collect::<Vec<Msg>>()
    });
    html! {
        <tr {onmouseenter} {onmouseleave}>
            <th scope="row">
                <button class="variable" title="Show it in the pattern" onclick={page.batch_callback(move |_| definition.map(|at| Msg::from(StepAction::Show(at))))}>{name}</button>
            </th>
            <td title={format!("{value} {note}")}>
                <button class="clipped" onclick={select}><code>{value}{" "}<span class="muted">{note}</span></code></button>
            </td>
        </tr>
    }
}

pub(in crate::web) fn counts(counts: [usize; 3]) -> Html {
    let kinds = [("mark-added", "added"), ("mark-removed", "removed"), ("mark-changed", "changed")];
    let counted = kinds.into_iter().zip(counts).filter(|&(_, count)| count > 0);
    counted.map(|((class, word), count)| html! { <span class={classes!("badge", class)}>{format!("{count} {word}")}</span> }).collect()
}

pub(in crate::web) fn diff_line(DiffLine { added, number, pieces: [before, differs, after] }: &DiffLine) -> Html {
    html! {
        <div class={classes!("line", if *added { "mark-added" } else { "mark-removed" })}>
            <span class="number">{number}</span>
            <span class="sign">{if *added { "+" } else { "−" }}</span>
            <code>{before}<mark>{differs}</mark>{after}</code>
        </div>
    }
}

fn applied(detail: Option<&Detail>) -> Html {
    match detail {
        None => html! { <p>{"The lines that the step removes and adds."}</p> },
        Some(detail) if detail.diff.is_empty() => html! { <p>{"The text stays as it is."}</p> },
        Some(detail) => html! { <div class="lines">{for detail.diff.iter().map(diff_line)}</div> },
    }
}
