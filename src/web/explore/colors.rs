//! Colouring ops by a property: the choices, and the legend.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::{ExploreAction, Explorer, ask, search_for};
use crate::layout::Tone;
use crate::web::page::{Command, Msg, Page};
use crate::web::widgets::{Icon, menu_heading, menu_item, tone_style};
use crate::workspace::explore::{ColorBy, Count, Question};

pub(super) const COLORS: &[Command] = &[
    Command::choice("Kind of op", |page| color(page, ColorBy::Kind)),
    Command::choice("Element type", |page| color(page, ColorBy::ElementType)),
    Command::choice("Static or dynamic shape", |page| color(page, ColorBy::Shape)),
    Command::choice("Size", |page| color(page, ColorBy::Size)),
    Command::choice("Dialect", |page| color(page, ColorBy::Dialect)),
    Command::choice("Sharding", |page| color(page, ColorBy::Sharding)),
];

fn color(page: &Page, color_by: ColorBy) -> (bool, Msg) {
    (page.get::<Explorer>().color_by == color_by, ExploreAction::Ask(Question::ColorBy(color_by)).into())
}

impl Explorer {
    /// Items for the View menu.
    pub(super) fn color_choices(&self, page: &Page) -> Html {
        let choice = |label: &str, color_by: ColorBy| {
            menu_item(label, "", Some(self.color_by == color_by), ask(page, Question::ColorBy(color_by)))
        };
        let onkeydown = page.batch_callback(|event: KeyboardEvent| {
            let name = event.target_unchecked_into::<HtmlInputElement>().value().trim().to_owned();
            (event.key() == "Enter" && !name.is_empty())
                .then(|| Msg::from(ExploreAction::Ask(Question::ColorBy(ColorBy::Attribute(name)))))
        });
        html! {
            <>
                {menu_heading("Colour by")}
                {page.menu_items(COLORS)}
                {for self.summary.attributes.iter().map(|name| choice(name, ColorBy::Attribute(name.clone())))}
                <div role="menuitem"><input class="field in-menu" placeholder="Another attribute…" aria-label="Colour by this attribute"
                    {onkeydown} onclick={|event: MouseEvent| event.stop_propagation()} /></div>
            </>
        }
    }

    /// What the colours mean, when the user has chosen them.
    pub(super) fn color_legend(&self, page: &Page) -> Html {
        let title = match &self.color_by {
            ColorBy::ElementType => "Element type",
            ColorBy::Shape => "Shape",
            ColorBy::Size => "Size of the result",
            ColorBy::Dialect => "Dialect",
            ColorBy::Sharding => "Sharding",
            ColorBy::Attribute(name) => name,
            _ => return Html::default(),
        };
        let entry = |(tone, Count { label, count, query }): &(Tone, Count)| {
            html! {
                <button class="op-link" disabled={query.is_empty()} onclick={search_for(page, query)}>
                    <span class="dot" style={tone_style(*tone)} />
                    <code class="clipped" title={label.clone()}>{label}</code>
                    <span class="place">{count}</span>
                </button>
            }
        };
        html! {
            <section class="color-legend" aria-label="Colours">
                <h3>
                    <span class="clipped spacer">{title}</span>
                    {Icon::Close.button("Usual colours", ask(page, Question::ColorBy(ColorBy::Kind)))}
                </h3>
                {for self.legend.iter().map(entry)}
                if self.legend.is_empty() { <p class="muted">{"No op here has one"}</p> }
            </section>
        }
    }
}
