//! The controls for showing less of a large graph: focus and name scopes.

use yew::html::Scope;
use yew::prelude::*;

use super::ask;
use crate::layout::{Focus, Reach};
use crate::web::app::App;
use crate::web::commands::{FOCUS, SCOPES};
use crate::web::widgets::{Icon, Menu, counted, menu_item};
use crate::workspace::explore::{Focused, Question};

impl App {
    /// For the bar above the graph.
    pub(in crate::web) fn narrowing_menus(&self, link: &Scope<Self>) -> Html {
        let narrowing = &self.explorer.overlay.narrowing;
        let selected = self.inspection.as_ref().and_then(|inspection| inspection.details.focus);
        let focus = |op| {
            let item = |label: &str, hint, reach| {
                menu_item(label, hint, None, ask(link, Question::Focus(Some(Focus { op, reach }))))
            };
            html! {
                <Menu label="Focus" right=true>
                    {self.items(link, FOCUS)}
                    if let Some(other) = narrowing.focused.as_ref().filter(|other| other.focus.op != op) {
                        {item(&format!("Paths to {}", other.name), "Between the selection and the focus", Reach::Between(other.focus.op))}
                    }
                </Menu>
            }
        };
        html! {
            <>
                {for selected.map(focus)}
                if narrowing.has_scopes {
                    <Menu label="Scopes" right=true>
                        {self.items(link, SCOPES)}
                    </Menu>
                }
            </>
        }
    }

    /// Says that ops are left out, and which.
    pub(in crate::web) fn focus_banner(&self, link: &Scope<Self>) -> Html {
        let Some(Focused { focus, name, ops }) = &self.explorer.overlay.narrowing.focused else {
            return Html::default();
        };
        let title = match focus.reach {
            Reach::Within(steps) => format!("Within {} of", counted(steps as usize, "step")),
            Reach::Backward => "Backward slice of".into(),
            Reach::Forward => "Forward slice of".into(),
            Reach::Between(_) => "Paths through".into(),
        };
        let within = |steps| ask(link, Question::Focus(Some(Focus { reach: Reach::Within(steps), ..*focus })));
        html! {
            <section class="floating graph-banner" aria-label="Focus">
                {title}{" "}<code class="clipped">{name}</code>{" "}<span class="muted">{counted(*ops, "op")}</span>
                if let Reach::Within(steps) = focus.reach {
                    {Icon::Minus.button("Fewer steps", within(steps.max(2) - 1))}
                    {Icon::Plus.button("More steps", within(steps.saturating_add(1)))}
                }
                {Icon::Close.button("End the focus", ask(link, Question::Focus(None)))}
            </section>
        }
    }
}
