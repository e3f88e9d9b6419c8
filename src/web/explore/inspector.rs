//! The inspector's sections on trails, types, memory and symbols, and the summary.

use yew::prelude::*;

use super::search::finders;
use super::state::{Explorer, ask, search_for};
use crate::analysis::{Access, Broadcast, Fate, TrailOptions};
use crate::web::inspector::{Inspector, Parts, hue_class};
use crate::web::page::Page;
use crate::web::widgets::{Icon, grouped};
use crate::workspace::Request;
use crate::workspace::explore::{Count, Details, Question, Stop, Trail};

/// Deeper stops of a trail are indented no further.
const DEEPEST_INDENT: usize = 6;

/// What comes right under the heading.
pub(super) fn actions(parts: &Parts, details: &Details) -> Html {
    let follow = |label, icon: Icon, backward| {
        let followed = details.value.map(|value| (value, TrailOptions { backward, through: true, casts: false }));
        let onclick = parts.0.reform(move |_| Request::Explore(Question::Follow(followed)));
        html! { <button class="button outlined" {onclick}>{icon.view()}{label}</button> }
    };
    html! {
        <>
            {for details.findings.iter().map(|finding| html! { <p class="finding">{finding}</p> })}
            if details.value.is_some() { <p>{follow("Follow", Icon::Down, false)}{follow("Trace back", Icon::Up, true)}</p> }
            if let Some(back) = &details.back {
                <p>
                    <button class="button outlined" onclick={parts.0.reform(|_| Request::Explore(Question::Back))}>
                        {Icon::StepBack.view()}{format!("Return to the reference, {}", back.place)}
                    </button>
                </p>
            }
        </>
    }
}

fn fact((name, fact): &(String, String)) -> Html {
    html! { <><dt>{name}</dt><dd><code>{fact}</code></dd></> }
}

/// What comes after the results.
pub(super) fn sections(parts: &Parts, details: &Details) -> Html {
    html! {
        <>
            if let Some((links, count)) = &details.references {
                <section aria-label="References">
                    <h3>{"References"}<span class="muted">{count}</span></h3>
                    {for links.iter().map(|link| parts.op_link(Icon::Up, link))}
                    if links.is_empty() { <p class="muted">{"Nothing in this text refers to it"}</p> }
                </section>
            }
            {accesses(parts, details)}
            {for details.broadcast.as_ref().map(broadcast)}
            if !details.type_facts.is_empty() {
                <section aria-label="Type"><h3>{"Type"}</h3><dl class="facts">{for details.type_facts.iter().map(fact)}</dl></section>
            }
        </>
    }
}

fn accesses(parts: &Parts, Details { accesses, .. }: &Details) -> Html {
    let kinds = [
        (Access::Write, "Written by"),
        (Access::ReadWrite, "Read and written by"),
        (Access::Unknown, "Passed to something unknown"),
        (Access::Read, "Read by"),
    ];
    let group = |(kind, title): (Access, &str)| {
        let links: Vec<_> = accesses
            .iter()
            .filter(|(access, _)| *access == kind)
            .map(|(_, link)| parts.op_link(Icon::Down, link))
            .collect();
        html! { if !links.is_empty() { <h4>{title}</h4>{for links} } }
    };
    let is_only_read = accesses.iter().all(|(access, _)| *access == Access::Read);
    html! {
        if !accesses.is_empty() {
            <section aria-label="Memory">
                <h3>{"Memory"} if is_only_read { <span class="badge">{"only read from here"}</span> }</h3>
                {for kinds.map(group)}
            </section>
        }
    }
}

fn broadcast(Broadcast { operands, result, .. }: &Broadcast) -> Html {
    let cell = |(size, is_stretched): &(String, bool)| {
        html! { <td class={classes!(is_stretched.then_some("stretched"))}>{size}{if *is_stretched { "↔" } else { "" }}</td> }
    };
    let row = |(index, cells): (usize, &Vec<_>)| html! { <tr><th>{format!("Operand {index}")}</th>{for cells.iter().map(cell)}</tr> };
    html! {
        <section aria-label="Broadcast">
            <h3>{"Broadcast"}<span class="muted">{"↔ is repeated to fit"}</span></h3>
            <table class="broadcast">
                {for operands.iter().enumerate().map(row)}
                <tr><th>{"Result"}</th>{for result.iter().map(|size| html! { <td>{size}</td> })}</tr>
            </table>
        </section>
    }
}

impl Explorer {
    /// It stays while its stops are visited, so it stands apart from the selection.
    pub(super) fn trail(&self, page: &Page) -> Html {
        let Some(Trail { value, name, options, stops, more }) = &self.overlay.trail else {
            return Html::default();
        };
        let parts = Parts(&page.on_request);
        let (icon, title) = if options.backward { (Icon::Up, "Sources of") } else { (Icon::Down, "Trail of") };
        let stop = |Stop { link, depth, value, ty, hue, fate }: &Stop| {
            let note = match (fate, options.backward) {
                (Fate::Unknown, _) => "The trail stops here: no table says where this op passes values.",
                (Fate::Outside, false) => "It leaves this text here.",
                (Fate::Outside, true) => "It comes from outside this text.",
                _ => "",
            };
            html! {
                <li class={hue_class(*hue)} style={format!("--depth: {}", DEEPEST_INDENT.min(*depth))}>
                    {parts.op_link(icon, link)}
                    <p class="clipped" title={ty.clone()}><code>{value}{" "}<span class="type">{ty}</span></code></p>
                    if !note.is_empty() { <p class="muted">{note}</p> }
                </li>
            }
        };
        let with_casts = Question::Follow(Some((*value, TrailOptions { casts: !options.casts, ..*options })));
        html! {
            <section class={classes!("trail", if options.backward { "mark-input" } else { "mark-user" })} aria-label="Trail">
                <h3>
                    {title}<code class="clipped">{name}</code>
                    <span class="spacer" />
                    <button class="button toggle" title="Go through casts, identities and views too"
                        aria-pressed={options.casts.to_string()} onclick={ask(page, with_casts)}>{"Casts"}</button>
                    {Icon::Close.button("Close the trail", ask(page, Question::Follow(None)))}
                </h3>
                <ol>{for stops.iter().map(stop)}</ol>
                if stops.is_empty() { <p class="muted">{"Nothing uses it."}</p> }
                if *more > 0 { <p class="muted">{parts.more(*more, Question::MoreStops)}</p> }
            </section>
        }
    }

    /// For the inspector, while nothing is selected.
    pub(super) fn summary(&self, page: &Page) -> Html {
        let row = |Count { label, count, query }: &Count| {
            html! {
                <button class="op-link" onclick={search_for(page, query)}>
                    <code class="clipped" title={label.clone()}>{label}</code><span class="place">{grouped(*count)}</span>
                </button>
            }
        };
        let folded = |title: &str, rows: Html| {
            html! { <details><summary>{Icon::ChevronRight.view()}{title}</summary>{rows}</details> }
        };
        let list = |title, counts: &[Count]| folded(title, counts.iter().map(row).collect());
        let summary = &self.summary;
        html! {
            if page.get::<Inspector>().selection().is_none() {
                <section aria-label="Summary">{list("Ops by name", &summary.ops)}{list("Values by type", &summary.types)}</section>
                if !summary.totals.is_empty() {
                    <section aria-label="Sizes">
                        <dl class="facts totals">{for summary.totals.iter().map(fact)}</dl>
                        {for summary.sizes.iter().map(|(title, rows)| folded(title, finders(page, rows)))}
                    </section>
                }
            }
        }
    }
}
