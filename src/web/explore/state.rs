//! What the explorer remembers, and how that changes.

use gloo::timers::callback::Timeout;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::layout::Tone;
use crate::web::graph::Graph;
use crate::web::notice::say;
use crate::web::page::{Action, Page};
use crate::web::texts::Texts;
use crate::workspace::explore::{Answer, ColorBy, Count, Overlay, Question, Summary};
use crate::workspace::{Request, TextKind};

/// How long typing in the search box must pause before the search runs, in milliseconds.
const SEARCH_PAUSE: u32 = 150;

pub(super) enum ExploreAction {
    /// What is now in the search box.
    Typed(String),
    TypingPaused,
    /// Puts this in the box, and searches at once.
    Query(String),
    Ask(Question),
    CancelRename,
}

#[derive(Default)]
pub(in crate::web) struct Explorer {
    pub query: String,
    pub(super) typing: Option<Timeout>,
    /// Its text is not rendered from `query`, since a late rendering would take back what has been typed since.
    pub(super) search_box: NodeRef,
    pub(super) overlay: Overlay,
    pub(super) summary: Summary,
    pub(super) legend: Vec<(Tone, Count)>,
    pub(super) color_by: ColorBy,
    /// The offset and present name of what is being renamed.
    pub(super) renaming: Option<(u32, String)>,
}

pub(super) fn ask(page: &Page, question: Question) -> Callback<MouseEvent> {
    page.callback(move |_| ExploreAction::Ask(question.clone()))
}

pub(super) fn search_for(page: &Page, query: &str) -> Callback<MouseEvent> {
    let query = query.to_owned();
    page.callback(move |_| ExploreAction::Query(query.clone()))
}

impl Action for ExploreAction {
    type Feature = Explorer;

    fn apply(self, explorer: &mut Explorer, page: &Page) {
        let question = match self {
            ExploreAction::Typed(query) => {
                let on_pause = page.callback(|()| ExploreAction::TypingPaused);
                explorer.query = query;
                explorer.typing = Some(Timeout::new(SEARCH_PAUSE, move || on_pause.emit(())));
                return;
            }
            ExploreAction::TypingPaused => return explorer.flush_search(page),
            ExploreAction::Query(query) => {
                explorer.set_query(&query);
                Question::Find(query)
            }
            ExploreAction::Ask(Question::NextHit { .. }) if explorer.typing.is_some() => {
                return explorer.flush_search(page);
            }
            ExploreAction::Ask(question) => question,
            ExploreAction::CancelRename => return explorer.end_rename(page),
        };
        match &question {
            Question::ColorBy(color_by) => explorer.color_by = color_by.clone(),
            Question::Rename(_, Some(_)) => explorer.end_rename(page),
            _ => {}
        }
        page.send(Request::Explore(question));
    }
}

impl Explorer {
    pub(super) fn set_query(&mut self, query: &str) {
        self.query = query.into();
        self.typing = None;
        self.search_box.cast::<HtmlInputElement>().inspect(|input| input.set_value(query));
    }

    /// Tells the worker of typing in the search box that is still waiting for its pause.
    pub fn flush_search(&mut self, page: &Page) {
        if self.typing.take().is_some() {
            page.send(Request::Explore(Question::Find(self.query.clone())));
        }
    }

    fn end_rename(&mut self, page: &Page) {
        if let Some((offset, _)) = self.renaming.take() {
            page.get::<Texts>().editor(TextKind::Ir).reveal(offset, true);
        }
    }

    pub(super) fn answered(&mut self, answer: Answer, page: &Page) {
        let texts = page.get::<Texts>();
        match answer {
            Answer::Overlay(mut overlay) => {
                texts.current_ir(page).inspect(|editor| editor.set_marks("overlay", &overlay.text));
                page.get_mut::<Graph>().set_overlay(std::mem::take(&mut overlay.graph));
                self.overlay = *overlay;
            }
            Answer::Summary(summary) => self.summary = summary,
            Answer::Legend(legend) => self.legend = legend,
            Answer::Hint { ticket, hint } => texts.editor(TextKind::Ir).answer(ticket, &hint),
            Answer::NameWanted(offset, name) => self.renaming = Some((offset, name)),
            Answer::Edits(edits) => match texts.current_ir(page) {
                Some(editor) => editor.replace(&edits),
                None => page.send(say("Not renamed: the text changed in the meantime.")),
            },
        }
    }
}
