//! The search box.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::{ExploreAction, Explorer, ask, search_for};
use crate::web::page::{Msg, Page, Slot};
use crate::web::panes::{Pane, PaneAction};
use crate::web::widgets::{Icon, grouped, with_code};
use crate::workspace::Finder;
use crate::workspace::explore::Question;

const EXAMPLES: [(&str, &str); 8] = [
    ("transpose", "Text or a /regex/, in names, types, attributes, locations"),
    ("op:add type:f32", "Each filter must hold"),
    ("rank:>2 users:1 size:>1MiB", "By rank, number of uses and bytes"),
    ("in:@main -op:constant", "Inside an op or function; a minus means not"),
    ("is:dynamic", "Or static, quantized, memory, constant, matmul, collective"),
    ("is:unused", "Results and private functions"),
    ("attr:device loc:attention", "In attributes only, or locations"),
    ("op<>(x: Value, x)", "By structure, in PDLL with the prelude"),
];

pub(super) fn focus_search() -> Msg {
    Msg::run(|page| page.focus(".search input", ""))
}

/// Rows that each search for something.
pub(in crate::web) fn finders(page: &Page, finders: &[Finder]) -> Html {
    let row = |Finder { label, note, query }: &Finder| {
        html! {
            <button class="op-link finder" title={query.clone()} onclick={search_for(page, query)}>
                if !label.is_empty() { <code>{label}</code> }
                <span class="place">{note}</span>
            </button>
        }
    };
    finders.iter().map(row).collect()
}

impl Explorer {
    pub(super) fn search_box(&self, page: &Page) -> Html {
        let overlay = &self.overlay;
        let oninput = page.callback(|event: InputEvent| {
            Msg::from(ExploreAction::Typed(event.target_unchecked_into::<HtmlInputElement>().value()))
        });
        let onkeydown = page.batch_callback(|event: KeyboardEvent| match event.key().as_str() {
            "Enter" => vec![Msg::from(ExploreAction::Ask(Question::NextHit { backward: event.shift_key() }))],
            "Escape" => vec![Msg::from(ExploreAction::Query(String::new())), PaneAction::Focus(Pane::Graph, "").into()],
            _ => Vec::new(),
        });
        let is_asking = !self.query.trim().is_empty();
        let status = match (overlay.hit, overlay.hits) {
            _ if !is_asking || overlay.query_error.is_some() => String::new(),
            (_, 0) if self.typing.is_some() => String::new(),
            (_, 0) if page.lifecycle().is_log() => "None at this pass".into(),
            (_, 0) => "No hits".into(),
            (Some(hit), hits) => format!("{} of {}", grouped(hit + 1), grouped(hits)),
            (None, hits) => grouped(hits),
        };
        // Safari gives a clicked button no focus, and the list would be gone before the click.
        let keep_focus = |event: MouseEvent| event.prevent_default();
        let example = |(query, meaning): (&'static str, &'static str)| {
            let onclick =
                page.batch_callback(move |_| vec![Msg::from(ExploreAction::Query(query.into())), focus_search()]);
            html! { <button class="menu-item" tabindex="-1" {onclick}><span><code>{query}</code><small>{meaning}</small></span></button> }
        };
        html! {
            <div class="search" role="search">
                {Icon::Search.view()}
                <input ref={&self.search_box} placeholder="Search…" aria-label="Search"
                    aria-keyshortcuts="/" spellcheck="false" autocomplete="off" {oninput} {onkeydown} />
                <output>{status}</output>
                if is_asking {
                    {Icon::ChevronUp.button("Previous hit", ask(page, Question::NextHit { backward: true }))}
                    {Icon::ChevronDown.button("Next hit", ask(page, Question::NextHit { backward: false }))}
                    {Icon::Close.button("Clear the search", search_for(page, ""))}
                    if let Some(error) = &overlay.query_error { <p class="menu-list query-error" role="status">{with_code(error)}</p> } else {
                        <div class="menu-list examples" onmousedown={keep_focus}>
                            if !overlay.suggestions.is_empty() {
                                <section class="suggestions" aria-label="Suggestions">
                                    <p class="muted">{"Here that is called"}</p>{finders(page, &overlay.suggestions)}
                                </section>
                            }
                            {page.slot(Slot::SearchMenu)}
                        </div>
                    }
                } else {
                    <kbd class="wide-only">{"/"}</kbd>
                    <div class="menu-list examples" onmousedown={keep_focus}>{for EXAMPLES.map(example)}</div>
                }
            </div>
        }
    }
}
