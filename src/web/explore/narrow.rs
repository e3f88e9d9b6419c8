//! The controls for showing less of a large graph: focus, name scopes and sections.

use yew::prelude::*;

use super::state::ExploreAction;
use super::state::{Explorer, ask};
use crate::ir::OpId;
use crate::layout::{Focus, Reach};
use crate::web::inspector::Inspector;
use crate::web::page::{Command, Msg, Page};
use crate::web::reproducer::copy;
use crate::web::widgets::{Icon, Menu, counted, menu_item};
use crate::workspace::explore::{Focused, Question, Scopes};
use crate::workspace::{Request, reproducer};

pub(super) const FOCUS: &[Command] = &[
    Command::new("Neighbourhood", |page| focus(page, Reach::Within(2))).hint("What is a few edges away"),
    Command::new("Backward slice", |page| focus(page, Reach::Backward)).hint("All that it is computed from"),
    Command::new("Forward slice", |page| focus(page, Reach::Forward)).hint("All that is computed from it"),
];

pub(super) const SCOPES: &[Command] = &[
    Command::new("Group by name scope", |page| scopes(page, false, Scopes::FoldAll))
        .hint("One box for each scope in the locations"),
    Command::new("Fold the selection's scope", |page| selected_op(page).and(scopes(page, true, Scopes::FoldSelected))),
    Command::new("Fold all scopes", |page| scopes(page, true, Scopes::FoldAll)),
    Command::new("Show every op", |page| scopes(page, true, Scopes::Off)),
];

pub(super) const SECTIONS: &[Command] = &[
    Command::new("Fold into sections", |page| sections(page, false, Scopes::FoldAll))
        .hint("A few boxes for a large block, and one for what repeats"),
    Command::new("Fold the selection's section", |page| {
        selected_op(page).and(sections(page, true, Scopes::FoldSelected))
    }),
    Command::new("Fold all sections", |page| sections(page, true, Scopes::FoldAll)),
    Command::new("Show every op", |page| sections(page, true, Scopes::Off)),
];

fn sections(page: &Page, when_folded: bool, scopes: Scopes) -> Option<Msg> {
    let applies = page.get::<Explorer>().overlay.narrowing.in_sections == Some(when_folded);
    applies.then(|| ExploreAction::Ask(Question::Sections(scopes)).into())
}

fn selected_op(page: &Page) -> Option<OpId> {
    page.get::<Inspector>().selection()?.details.focus
}

fn focus(page: &Page, reach: Reach) -> Option<Msg> {
    Some(ExploreAction::Ask(Question::Focus(Some(Focus { op: selected_op(page)?, reach }))).into())
}

fn scopes(page: &Page, when_grouped: bool, scopes: Scopes) -> Option<Msg> {
    let narrowing = &page.get::<Explorer>().overlay.narrowing;
    let applies = narrowing.has_scopes && narrowing.is_grouped == when_grouped;
    applies.then(|| ExploreAction::Ask(Question::Scopes(scopes)).into())
}

impl Explorer {
    /// For the bar above the graph.
    pub(super) fn narrowing_menus(&self, page: &Page) -> Html {
        let narrowing = &self.overlay.narrowing;
        let selected = selected_op(page);
        let focus = |op| {
            let item = |label: &str, hint, reach| {
                menu_item(label, hint, None, ask(page, Question::Focus(Some(Focus { op, reach }))))
            };
            html! {
                <Menu label="Focus" right=true>
                    {page.menu_items(FOCUS)}
                    if let Some(other) = narrowing.focused.as_ref().filter(|other| other.focus.op != op) {
                        {item(&format!("Paths to {}", other.name), "Between the selection and the focus", Reach::Between(other.focus.op))}
                    }
                </Menu>
            }
        };
        html! {
            <>
                {for selected.map(focus)}
                if narrowing.in_sections.is_some() {
                    <Menu label="Sections" right=true>{page.menu_items(SECTIONS)}</Menu>
                }
                if narrowing.has_scopes {
                    <Menu label="Scopes" right=true>
                        {page.menu_items(SCOPES)}
                    </Menu>
                }
            </>
        }
    }

    /// Says that ops are left out, and which.
    pub(super) fn focus_banner(&self, page: &Page) -> Html {
        let Some(Focused { focus, name, ops }) = &self.overlay.narrowing.focused else {
            return Html::default();
        };
        let title = match focus.reach {
            Reach::Within(steps) => format!("Within {} of", counted(steps as usize, "step")),
            Reach::Backward => "Backward slice of".into(),
            Reach::Forward => "Forward slice of".into(),
            Reach::Between(_) => "Paths through".into(),
        };
        let within = |steps| ask(page, Question::Focus(Some(Focus { reach: Reach::Within(steps), ..*focus })));
        html! {
            <section class="floating graph-banner" aria-label="Focus">
                {title}{" "}<code class="clipped">{name}</code>{" "}<span class="muted">{counted(*ops, "op")}</span>
                if let Reach::Within(steps) = focus.reach {
                    {Icon::Minus.button("Fewer steps", within(steps.max(2) - 1))}
                    {Icon::Plus.button("More steps", within(steps.saturating_add(1)))}
                }
                <button class="link" title="A valid function of these ops" onclick={page.callback(|_| copy(Request::Slice(reproducer::Command::Focus)))}>{"Copy as MLIR"}</button>
                {Icon::Close.button("End the focus", ask(page, Question::Focus(None)))}
            </section>
        }
    }
}
