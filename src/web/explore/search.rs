//! The search box.

use web_sys::HtmlInputElement;
use yew::html::Scope;
use yew::prelude::*;

use super::{Exploration, ask, search_for};
use crate::web::app::{App, Msg};
use crate::web::commands::{Place, TRACE};
use crate::web::widgets::{Icon, grouped, with_code};
use crate::workspace::explore::Question;

const EXAMPLES: [(&str, &str); 8] = [
    ("transpose", "Text or a /regex/, in names, types, attributes, locations"),
    ("op:add type:f32", "Each filter must hold"),
    ("rank:>2 users:1", "By rank, and by the number of uses"),
    ("in:@main -op:constant", "Inside an op or function; a minus means not"),
    ("is:dynamic", "Or static, quantized, memory, constant, inferred"),
    ("is:unused", "Results and private functions"),
    ("attr:device loc:attention", "In attributes only, or locations"),
    ("op<>(x: Value, x)", "By structure, in PDLL with the prelude"),
];

impl App {
    pub(in crate::web) fn search_box(&self, link: &Scope<Self>) -> Html {
        let (explorer, overlay) = (&self.explorer, &self.explorer.overlay);
        let oninput = link.callback(|event: InputEvent| {
            Msg::Explore(Exploration::Typed(event.target_unchecked_into::<HtmlInputElement>().value()))
        });
        let onkeydown = link.batch_callback(|event: KeyboardEvent| match event.key().as_str() {
            "Enter" => vec![Msg::Explore(Exploration::Ask(Question::NextHit { backward: event.shift_key() }))],
            "Escape" => vec![Msg::Explore(Exploration::Query(String::new())), Msg::Focus(Place::Graph, "")],
            _ => Vec::new(),
        });
        let is_asking = !explorer.query.trim().is_empty();
        let status = match (overlay.hit, overlay.hits) {
            _ if !is_asking || overlay.query_error.is_some() => String::new(),
            (_, 0) if explorer.typing.is_some() => String::new(),
            (_, 0) if self.log.status.is_some() => "None at this pass".into(),
            (_, 0) => "No hits".into(),
            (Some(hit), hits) => format!("{} of {}", grouped(hit + 1), grouped(hits)),
            (None, hits) => grouped(hits),
        };
        // Safari gives a clicked button no focus, and the list would be gone before the click.
        let keep_focus = |event: MouseEvent| event.prevent_default();
        let example = |(query, meaning): (&'static str, &'static str)| {
            let onclick = link.batch_callback(move |_| {
                vec![Msg::Explore(Exploration::Query(query.into())), Msg::Focus(Place::Search, "")]
            });
            html! { <button class="menu-item" tabindex="-1" {onclick}><span><code>{query}</code><small>{meaning}</small></span></button> }
        };
        html! {
            <div class="search" role="search">
                {Icon::Search.view()}
                <input ref={&explorer.search_box} placeholder="Search…" aria-label="Search"
                    aria-keyshortcuts="/" spellcheck="false" autocomplete="off" {oninput} {onkeydown} />
                <output>{status}</output>
                if is_asking {
                    {Icon::ChevronUp.button("Previous hit", ask(link, Question::NextHit { backward: true }))}
                    {Icon::ChevronDown.button("Next hit", ask(link, Question::NextHit { backward: false }))}
                    {Icon::Close.button("Clear the search", search_for(link, ""))}
                    if let Some(error) = &overlay.query_error { <p class="menu-list query-error" role="status">{with_code(error)}</p> } else if self.log.status.is_some() {
                        <div class="menu-list examples" onmousedown={keep_focus}>
                            <button class="menu-item" onclick={TRACE.callback(link)}><span>{"Trace through all passes"}<small>{"Which pass adds it, and which removes it"}</small></span></button>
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
