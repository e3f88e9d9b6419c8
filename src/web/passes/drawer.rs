//! Above the bar: the passes, what the present one changed, and the ops by dialect over the whole log.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::{LogView, send};
use crate::layout::Tone;
use crate::web::page::{Msg, Page};
use crate::web::stepping::{Following, counts, diff_line};
use crate::web::widgets::{grouped, tone_style};
use crate::workspace::passes::{ChangeRow, Chart, Command, Detail, Filter, RunRow, Status, Trace};
use crate::workspace::{Pick, Request};

/// Neighbours in the chart get colours far apart.
const TONES: [usize; 8] = [0, 4, 2, 6, 3, 1, 5, Tone::CLASSES.len() - 1];

impl LogView {
    pub(super) fn log_drawer(&self, status: &Status, page: &Page) -> Html {
        let Filter { words, hides_unchanged } = self.filter.clone();
        let oninput = page.callback(move |event: InputEvent| {
            let words = event.target_unchecked_into::<HtmlInputElement>().value();
            Command::Filter(Filter { words, hides_unchanged })
        });
        let flipped = Command::Filter(Filter { words: words.clone(), hides_unchanged: !hides_unchanged });
        html! {
            <div class="drawer">
                <section class="steps" aria-label="Passes">
                    <h3>
                        {"Passes"}
                        <input class="field" placeholder="Pass or @function" aria-label="Filter the passes" spellcheck="false" ~defaultValue={words} {oninput} />
                        <label><input type="checkbox" role="switch" class="switch" checked={hides_unchanged} onclick={send(page, flipped)} />{"Only changes"}</label>
                    </h3>
                    <Following position={status.step}>
                        {for status.rows.iter().map(|row| run(row, status, page))}
                        if status.rows.is_empty() {
                            <p>{"No pass fits the filter."}</p>
                        } else if status.listed > status.rows.len() {
                            <p>{format!("These are the {} nearest of {}.", status.rows.len(), grouped(status.listed))}</p>
                        }
                    </Following>
                </section>
                <section class="diff" aria-label="Changes">
                    <h3>
                        <span class="clipped">{heading(status)}</span>
                        {for status.detail.counts.map(counts)}
                        if status.detail.compared_file.is_some() {
                            <button class="button outlined swap" title="Compare the two files the other way round" onclick={send(page, Command::Swap)}>{"Swap"}</button>
                        }
                    </h3>
                    <div class="rows" tabindex="0">{changes(&status.detail, page)}</div>
                </section>
                <section class="chart" aria-label="Ops by dialect">
                    {for status.trace.as_ref().map(|found| trace(found, page))}
                    <h3>{"Ops by dialect"}</h3>
                    {chart(status, page)}
                </section>
            </div>
        }
    }
}

fn heading(Status { base, detail, .. }: &Status) -> String {
    match (&detail.compared_file, base) {
        (Some(old), _) => format!("Changes from {old} to {}", detail.row.name),
        (None, Some(base)) => format!("Changes since step {base}"),
        (None, None) => "Changes".into(),
    }
}

fn run(RunRow { step, name, flag, anchor, failed, counts }: &RunRow, status: &Status, page: &Page) -> Html {
    let effect = match counts {
        None if *step > status.surveyed => html! { <span class="muted" title="Not compared yet">{"…"}</span> },
        // On its way from the worker, `Some(None)` becomes `None`.
        None | Some(None) => html! { <span class="muted" title="The log does not tell what it changed">{"?"}</span> },
        Some(Some(counts)) => {
            let kinds = [("mark-added", "+"), ("mark-removed", "−"), ("mark-changed", "~")].into_iter().zip(*counts);
            kinds
                .filter(|it| it.1 > 0)
                .map(|((class, sign), count)| html! { <span {class}>{sign}{grouped(count)}</span> })
                .collect()
        }
    };
    // The filter may hide the present step.
    let is_tab_stop = status.rows.iter().find(|row| row.step >= status.step).or(status.rows.last()).map(|row| row.step)
        == Some(*step);
    let class = classes!("row", (*counts == Some(Some([0; 3]))).then_some("quiet"));
    html! {
        <button {class} role="option" tabindex={if is_tab_stop { "0" } else { "-1" }} title={flag.clone()} aria-selected={(*step == status.step).to_string()} onclick={send(page, Command::Go(*step))}>
            <span class="number">{step}</span>
            <span class="title clipped">{name}<code class="root">{" "}{anchor}</code></span>
            if *failed { <span class="badge mark-error">{"failed"}</span> }
            if status.base == Some(*step) { <span class="badge mark-selected">{"base"}</span> }
            <span class="effect">{effect}</span>
        </button>
    }
}

fn changes(Detail { gaps, messages, counts, rows, .. }: &Detail, page: &Page) -> Html {
    let row = |ChangeRow { lines, how, target, .. }: &ChangeRow| {
        let target = *target;
        let onclick = page.batch_callback(move |_| target.map(|it| Msg::from(Request::Select(Pick::Link(it)))));
        html! {
            <button class="pair" disabled={target.is_none()} {onclick}>
                {for lines.iter().map(|line| line.as_ref().map_or(html! { <div /> }, diff_line))}
                if !how.is_empty() { <small class="clipped" title={how.clone()}>{how}</small> }
            </button>
        }
    };
    let total: usize = counts.map_or(0, |counts| counts.iter().sum());
    let unlisted = total.saturating_sub(rows.iter().map(|row| row.ops).sum());
    html! {
        <>
            {for gaps.iter().map(|gap| html! { <p>{gap}</p> })}
            if *counts == Some([0; 3]) { <p>{"Nothing changed."}</p> }
            {for rows.iter().map(row)}
            if unlisted > 0 { <p>{format!("and {} more", grouped(unlisted))}</p> }
            if !messages.is_empty() { <pre aria-label="Messages">{messages}</pre> }
        </>
    }
}

fn chart(Status { chart: Chart { dialects, bars }, step, .. }: &Status, page: &Page) -> Html {
    let tone = |dialect: usize| tone_style(Tone::CLASSES[TONES[dialect.min(TONES.len() - 1)]]);
    let tallest = bars.iter().map(|(_, ops)| ops.iter().sum()).max().unwrap_or(0usize).max(1);
    let present = bars.iter().rfind(|(at, _)| at <= step);
    let bar = |(at, ops): &(usize, Vec<usize>)| {
        let piece = |(dialect, count): (usize, &usize)| {
            html! { <span style={format!("{}; height: {:.1}%", tone(dialect), 100.0 * *count as f64 / tallest as f64)} /> }
        };
        let label = format!("Step {at}: {} ops", grouped(ops.iter().sum()));
        let current = present.is_some_and(|it| it.0 == *at);
        html! {
            <button tabindex="-1" title={label.clone()} aria-label={label} aria-current={current.to_string()} onclick={send(page, Command::Go(*at))}>
                {for ops.iter().enumerate().filter(|it| *it.1 > 0).map(piece)}
            </button>
        }
    };
    let key = |(dialect, name): (usize, &String)| html! { <li style={tone(dialect)}>{name}</li> };
    html! { <><div class="bars">{for bars.iter().map(bar)}</div><ul>{for dialects.iter().enumerate().map(key)}</ul></> }
}

fn trace(Trace { subject, events }: &Trace, page: &Page) -> Html {
    let event = |(verb, row): &(String, RunRow)| {
        html! {
            <button class="row" onclick={send(page, Command::Go(row.step))}>
                <span class="number">{row.step}</span>
                <span class="title"><span class="muted">{verb}{" "}</span>{&row.name}</span>
            </button>
        }
    };
    html! {
        <div class="trace" role="region" aria-label="Trace" aria-live="polite">
            <h3>{"Trace of"}<code class="clipped">{subject}</code></h3>
            <div class="rows" tabindex="0">{for events.iter().map(event)} if events.is_empty() { <p>{"No step has it."}</p> }</div>
        </div>
    }
}
