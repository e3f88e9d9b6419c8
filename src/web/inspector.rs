//! The inspector: the selection in words, or a legend when there is none.

use yew::prelude::*;

use super::explore::finders;
use super::page::{Feature, Page, Slot};
use super::texts::Texts;
use super::widgets::{Icon, Shared, grouped, tone_style};
use crate::draw::MarkKind;
use crate::layout::metrics::split_name;
use crate::layout::{Hue, Target, Tone};
use crate::lifecycle::Change;
use crate::workspace::explore::Question;
use crate::workspace::stepping::Command;
use crate::workspace::{Attribute, Inspection, Link, Pick, Request, Response, Row, Section};

#[derive(Default)]
pub(super) struct Inspector {
    selection: Option<Shared<Box<Inspection>>>,
}

impl Inspector {
    pub fn selection(&self) -> Option<&Inspection> {
        self.selection.as_deref().map(Box::as_ref)
    }

    fn pane(&self, page: &Page) -> Html {
        let parts = Parts(&page.on_request);
        html! {
            <>
                <div class="pane-bar wide-only">
                    <h2 class="pane-title">{if self.selection.is_some() { "Inspector" } else { "Overview" }}</h2>
                </div>
                {page.slot(Slot::InspectorPinned)}
                <div class="inspector" tabindex="0">
                    if let Some(inspection) = &self.selection {
                        {parts.heading(inspection, page.slot(Slot::InspectorActions))}
                        {page.slot(Slot::InspectorLead)}
                        <Sections inspection={inspection.clone()} on_request={&page.on_request} />
                        {page.slot(Slot::InspectorSections)}
                        {parts.attributes(inspection, page)}
                    } else {
                        {page.slot(Slot::InspectorLead)}
                        {page.slot(Slot::InspectorSections)}
                        {legend()}
                    }
                </div>
            </>
        }
    }
}

impl Feature for Inspector {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match slot {
            Slot::InspectorPane => self.pane(page),
            Slot::Floating => {
                html! { <p class="spoken" id="selection" aria-live="polite">{self.selection().map(spoken)}</p> }
            }
            _ => Html::default(),
        }
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let Response::Selected { inspection, marks, reveal_text, .. } = response else { return Some(response) };
        if let Some(editor) = page.get::<Texts>().current_ir(page) {
            editor.set_marks("hover", &[]);
            editor.set_marks("selection", &marks);
            reveal_text.inspect(|&offset| editor.reveal(offset, false));
        }
        self.selection = inspection.map(Shared::new);
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if change == Change::Reset {
            self.selection = None;
        }
    }
}

#[derive(PartialEq, Properties)]
struct SectionsProps {
    inspection: Shared<Box<Inspection>>,
    on_request: Callback<Request>,
}

/// A function may have hundreds of rows, which each keystroke must not render again.
#[component]
fn Sections(props: &SectionsProps) -> Html {
    props.inspection.sections.iter().map(|section| Parts(&props.on_request).section(section)).collect()
}

/// The selection in a sentence or two, for a screen reader to say. The inspector has all the rest.
fn spoken(Inspection { title, notes, sections, details, .. }: &Inspection) -> String {
    const MOST: usize = 3;
    let mut text = title.clone();
    notes.iter().chain(&details.findings).for_each(|note| text.extend([", ", note]));
    for Section { title, kind, count, rows } in sections {
        text += &format!(". {title}, {count}");
        for row in rows.iter().take(MOST) {
            let ty: String = row.ty.chars().take(60).collect();
            text.extend(["; ", &row.name, " ", &ty]);
            let word = if *kind == MarkKind::Input { " from " } else { " to " };
            row.links.iter().take(MOST).for_each(|link| text.extend([word, &link.label]));
        }
    }
    text
}

pub(super) fn hue_class(hue: Hue) -> &'static str {
    match hue {
        Hue::Float => "hue-float",
        Hue::Integer => "hue-integer",
        Hue::Boolean => "hue-boolean",
        Hue::Quantized => "hue-quantized",
        Hue::Control => "hue-control",
        Hue::Other => "hue-other",
    }
}

pub(super) struct Parts<'a>(pub &'a Callback<Request>);

impl Parts<'_> {
    /// A button that lights `target` under the pointer and selects it on a click. With Shift it adds an op, as in the graph.
    fn link(&self, class: &'static str, target: Target, content: Html) -> Html {
        let onclick = self.0.reform(move |event: MouseEvent| match target {
            Target::Op(op) if event.shift_key() => Request::Stepping(Command::Gather(op)),
            _ => Request::Select(Pick::Link(target)),
        });
        let onmouseenter = self.0.reform(move |_| Request::Hover(Pick::Link(target)));
        let onmouseleave = self.0.reform(|_| Request::Hover(Pick::Nothing));
        html! { <button {class} {onclick} {onmouseenter} {onmouseleave}>{content}</button> }
    }

    pub fn op_link(&self, icon: Icon, Link { target, label, place }: &Link) -> Html {
        let label = html! { <code class="clipped" title={label.clone()}>{label}</code> };
        self.link("op-link", *target, html! { <>{icon.view()}{label}<span class="place">{place}</span></> })
    }

    /// Continues a list that is cut short.
    pub fn more(&self, count: usize, question: Question) -> Html {
        let onclick = self.0.reform(move |_| Request::Explore(question.clone()));
        html! { <button class="link more" {onclick}>{format!("and {} more", grouped(count))}</button> }
    }

    fn heading(&self, inspection: &Inspection, actions: Html) -> Html {
        let op = if let Target::Op(op) = inspection.target { Some(op) } else { None };
        let (dialect, name) = if op.is_some() { split_name(&inspection.title) } else { ("", &*inspection.title) };
        let action =
            |label, onclick: Callback<MouseEvent>| html! { <button class="button outlined" {onclick}>{label}</button> };
        html! {
            <header>
                <h2><span class="muted">{dialect}</span>{name}</h2>
                <p>
                    {for inspection.notes.iter().map(|note| html! { <span class="badge">{note}</span> })}
                    if let Some(Link { target, label, .. }) = &inspection.parent {
                        {"in"}
                        {self.link("link", *target, html! { <code>{label}</code> })}
                    }
                </p>
                if let Some(op) = op.filter(|_| inspection.has_regions) {
                    <p>
                        {action("Fold or unfold", self.0.reform(move |_| Request::Fold(op)))}
                        {action("Show alone", self.0.reform(move |_| Request::Enter(Some(op))))}
                    </p>
                }
                {actions}
            </header>
        }
    }

    fn section(&self, Section { title, kind, count, rows }: &Section) -> Html {
        let is_input = *kind == MarkKind::Input;
        let class = if is_input { "mark-input" } else { "mark-user" };
        let is_cut = rows.len() < *count && rows.iter().all(|row| !row.name.is_empty());
        html! {
            <section aria-label={title.clone()}>
                <h3 {class}>{title}<span class="muted">{count}</span></h3>
                <ol {class}>{for rows.iter().map(|row| self.row(row, is_input))}</ol>
                if is_cut { <p class="muted">{self.more(count - rows.len(), Question::MoreRows)}</p> }
            </section>
        }
    }

    fn row(&self, row: &Row, is_input: bool) -> Html {
        let icon = if is_input { Icon::Up } else { Icon::Down };
        html! {
            <li class={classes!("value-row", hue_class(row.hue))}>
                if !row.name.is_empty() {
                    <span class="badge number">{row.number}</span>
                    <span class="name">
                        {self.link("link", Target::Value(row.value), html! { <code>{&row.name}</code> })}
                        <span class="muted clipped">{&row.role}</span>
                    </span>
                    <code class="type">{&row.ty}</code>
                    if !row.size.is_empty() { <span class="muted">{&row.size}</span> }
                }
                {for row.links.iter().map(|link| self.op_link(icon, link))}
                if row.more > 0 { <span class="muted">{self.more(row.more, Question::MoreRows)}</span> }
                if row.links.is_empty() {
                    <span class="muted">{if is_input { "not defined in this text" } else { "not used" }}</span>
                }
            </li>
        }
    }

    fn attributes(&self, Inspection { attributes, location, .. }: &Inspection, page: &Page) -> Html {
        let entry = |Attribute { name, value, target }: &Attribute| {
            let value = html! { <code>{value}</code> };
            let value = target.map_or(value.clone(), |target| self.link("link token-symbol", target, value));
            html! { <><dt><code>{name}</code></dt><dd>{value}</dd></> }
        };
        html! {
            <>
                if !attributes.is_empty() {
                    <section aria-label="Attributes">
                        <h3>{"Attributes"}<span class="muted">{attributes.len()}</span></h3>
                        <dl>{for attributes.iter().map(entry)}</dl>
                    </section>
                }
                if !location.is_empty() {
                    <section aria-label="Location"><h3>{"Location"}</h3>{finders(page, location)}</section>
                }
            </>
        }
    }
}

fn legend() -> Html {
    type Entry = (&'static str, &'static str, &'static str);
    const GROUPS: [(&str, &[Entry]); 3] = [
        (
            "Select an op, a value or an edge",
            &[("wire mark-input", "", "Where its inputs come from"), ("wire mark-user", "", "Who uses its results")],
        ),
        (
            "Edges",
            &[
                ("wire hue-float", "", "Float"),
                ("wire hue-integer", "", "Integer or index"),
                ("wire hue-boolean", "", "Boolean"),
                ("wire hue-quantized", "", "Quantized"),
                ("wire hue-control", "", "Control or token"),
            ],
        ),
        (
            "Shorthand",
            &[
                ("tag chip", "1.0", "A constant, on its user"),
                ("tag stub", "%12", "A distant value; click to go there"),
                ("tag", "↑2", "A section's inputs from further up; select it to see them"),
                ("tag inferred", "x.op", "Read by its structure alone"),
            ],
        ),
    ];
    let entry =
        |&(class, sample, meaning): &Entry| html! { <><dt><code {class}>{sample}</code></dt><dd>{meaning}</dd></> };
    let group = |(title, entries): (&str, &[Entry])| {
        html! { <section><h3>{title}</h3><dl class="legend">{for entries.iter().map(entry)}</dl></section> }
    };
    let tone = |(tone, meaning): (Tone, &str)| {
        let style = tone_style(tone);
        html! { <><dt><span class="swatch" {style} /></dt><dd>{meaning}</dd></> }
    };
    let tones = [
        (Tone::Heavy, "Does the work of a large model"),
        (Tone::Elementwise, "Elementwise"),
        (Tone::Symbol, "Function or call"),
        (Tone::Effect, "Has only an effect"),
        (Tone::Quiet, "Constant, broadcast, terminator"),
        (Tone::Plain, "Any other"),
    ];
    let [first, rest @ ..] = GROUPS.map(group);
    html! {
        <>
            {first}
            <section><h3>{"Ops"}</h3><dl class="legend">{for tones.map(tone)}</dl></section>
            {for rest}
        </>
    }
}
