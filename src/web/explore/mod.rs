//! The page's side of questions about the IR: the search box, trails, colours, narrowing and renaming.

mod colors;
mod inspector;
mod narrow;
mod rename;
mod search;
mod state;

pub(super) use search::finders;
pub(super) use state::Explorer;

use yew::prelude::*;

use super::graph::Graph;
use super::inspector::{Inspector, Parts};
use super::page::{Command, Feature, Group, Msg, Page, Slot};
use crate::analysis::TrailOptions;
use crate::lifecycle::Change;
use crate::link::State;
use crate::workspace::Response;
use crate::workspace::explore::{ColorBy, Overlay, Question};
use state::ExploreAction;

const CALL_GRAPH: Command = Command::choice("Call graph", |page| {
    let is_on = page.get::<Explorer>().overlay.is_call_graph;
    (is_on, ExploreAction::Ask(Question::CallGraph(!is_on)).into())
});

const GO_TO: &[Command] = &[Command::new("Search", |_| Some(search::focus_search())).on("/")];

const SEARCH: &[Command] = &[
    Command::listed("Next hit", "Enter"),
    Command::listed("Previous hit", "Shift+Enter"),
    Command::listed("Clear", "Escape"),
];

const SELECTION: &[Command] = &[
    Command::new("Follow", |page| follow(page, false)).hint("Where the value goes"),
    Command::new("Trace back", |page| follow(page, true)).hint("Where the value comes from"),
];

fn follow(page: &Page, backward: bool) -> Option<Msg> {
    let value = page.get::<Inspector>().selection()?.details.value?;
    let options = TrailOptions { backward, through: true, casts: false };
    Some(ExploreAction::Ask(Question::Follow(Some((value, options)))).into())
}

impl Feature for Explorer {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        let details = |view: fn(&Parts, &_) -> Html| {
            let parts = Parts(&page.on_request);
            page.get::<Inspector>().selection().map(|inspection| view(&parts, &inspection.details)).unwrap_or_default()
        };
        match slot {
            Slot::TopBarMiddle => self.search_box(page),
            Slot::ViewMenu => self.color_choices(page),
            Slot::AboveEditor => self.rename_box(page),
            Slot::GraphBar => html! {
                <>
                    {self.narrowing_menus(page)}
                    if page.get::<Graph>().has_several_functions() {
                        <button class="button toggle" aria-pressed={self.overlay.is_call_graph.to_string()} onclick={CALL_GRAPH.callback(page)}>
                            {CALL_GRAPH.title}
                        </button>
                    }
                </>
            },
            Slot::OverGraph => html! { <>{self.focus_banner(page)}{self.color_legend(page)}</> },
            Slot::InspectorPinned => self.trail(page),
            Slot::InspectorActions => details(inspector::actions),
            Slot::InspectorSections => html! { <>{details(inspector::sections)}{self.summary(page)}</> },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[
            ("Page", &[CALL_GRAPH]),
            ("Go to", GO_TO),
            ("Search", SEARCH),
            ("Selection", SELECTION),
            ("Focus", narrow::FOCUS),
            ("Sections", narrow::SECTIONS),
            ("Scopes", narrow::SCOPES),
            ("Colour by", colors::COLORS),
        ]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        let Response::Explored(answer) = response else { return Some(response) };
        self.answered(answer, page);
        None
    }

    fn changed(&mut self, change: Change, page: &Page) {
        if change == Change::Reset {
            self.overlay = Overlay::default();
            self.renaming = None;
            page.get_mut::<Graph>().set_overlay(Vec::new());
        }
    }

    fn save(&self, state: &mut State) {
        state.query = self.query.clone();
        state.color = self.color_by.name();
        state.call_graph = self.overlay.is_call_graph;
    }

    fn restore(&mut self, state: &State) {
        self.set_query(&state.query);
        self.color_by = ColorBy::named(&state.color);
    }
}
