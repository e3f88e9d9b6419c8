//! The function that is evaluated, its inputs, and what came of it.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::values;
use crate::web::inspector::Parts;
use crate::web::page::Page;
use crate::web::widgets::{Field, Icon, Menu, menu_item, with_code};
use crate::workspace::running::{Argument, Command, Evaluation, Status};

pub(super) fn view(wanted: &Evaluation, status: &Status, page: &Page) -> Html {
    let changed = |change: &dyn Fn(&mut Evaluation)| {
        let mut next = wanted.clone();
        change(&mut next);
        page.callback(move |_: MouseEvent| Command::Set(Some(next.clone())))
    };
    let function = |name: &String| {
        let choose = changed(&|it| {
            it.function = name.clone();
            it.inputs.clear();
        });
        menu_item(&format!("@{name}"), "", Some(*name == status.function), choose)
    };
    let parts = Parts(&page.on_request);
    let unlisted = status.argument_count - status.arguments.len();
    html! {
        <section class="evaluation" aria-label="Evaluation">
            <header>
                <h3>{"Evaluate"}</h3>
                if !status.function.is_empty() {
                    <Menu label={format!("@{}", status.function)} right=true>{for status.functions.iter().map(function)}</Menu>
                }
                {Icon::Close.button("Stop evaluating", page.callback(|_| Command::Set(None)))}
            </header>
            <div class="evaluation-body">
                if !status.arguments.is_empty() {
                    <div class="inputs">
                        {for status.arguments.iter().enumerate().map(|(at, argument)| input(at, argument, wanted, status, page))}
                        if unlisted > 0 { <p class="muted">{format!("and {unlisted} more, which are drawn")}</p> }
                    </div>
                    <p class="actions">
                        <button class="button outlined" title="Other numbers for the inputs that are left blank" onclick={changed(&|it| it.seed = it.seed.wrapping_add(1))}>{"Draw again"}</button>
                        <label title="Small positive floats, in place of those from -1 to 1">
                            <input type="checkbox" role="switch" class="switch" checked={wanted.positive} onclick={changed(&|it| it.positive ^= true)} />
                            {"Only positive"}
                        </label>
                    </p>
                }
                if let Some((done, all)) = status.progress {
                    <p class="actions">
                        <span class="muted">{if all == 0 { "Evaluating…".into() } else { format!("At op {done} of {all}…") }}</span>
                        <button class="button outlined" onclick={page.callback(|_| Command::Stop)}>{"Stop here"}</button>
                    </p>
                } else {
                    if let Some((words, op)) = &status.stop {
                        <div class="mark-error"><p class="failure">{"No result: "}{with_code(words)}{"."}</p>{for op.iter().map(|op| parts.op_link(Icon::Error, op))}</div>
                    }
                    if let Some(op) = &status.first_nan {
                        <div class="mark-error"><p class="muted">{"The first NaN is made by"}</p>{parts.op_link(Icon::Warning, op)}</div>
                    }
                }
                {values::rows(&status.results)}
            </div>
        </section>
    }
}

fn input(
    at: usize,
    Argument { name, ty, value, problem }: &Argument,
    wanted: &Evaluation,
    status: &Status,
    page: &Page,
) -> Html {
    let mut base = wanted.clone();
    if base.function != status.function {
        base.function = status.function.clone();
        base.inputs.clear();
    }
    let text = base.inputs.get(at).cloned().unwrap_or_default();
    let onchange = page.callback(move |event: Event| {
        let mut next = base.clone();
        next.inputs.resize(next.inputs.len().max(at + 1), String::new());
        next.inputs[at] = event.target_unchecked_into::<HtmlInputElement>().value();
        Command::Set(Some(next))
    });
    html! {
        <>
            <label title={ty.clone()}><code class="clipped">{name}</code><Field {text} placeholder={value.clone()} {onchange} /></label>
            if let Some(problem) = problem { <p class="failure">{with_code(problem)}</p> }
        </>
    }
}
