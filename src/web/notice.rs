//! The one message that floats at the bottom of the page.

use yew::prelude::*;

use super::page::{Action, Feature, LifecycleEvent, Page, Slot};
use super::widgets::{Icon, with_code};
use crate::lifecycle::Notice;

#[derive(Default)]
pub(super) struct Notices {
    shown: Option<Notice>,
}

pub(super) enum NoticeAction {
    Show(String),
    Dismiss,
    Undo,
}

pub(super) fn say(text: impl Into<String>) -> NoticeAction {
    NoticeAction::Show(text.into())
}

impl Notices {
    pub fn show(&mut self, notice: Option<Notice>) {
        self.shown = notice;
    }
}

impl Action for NoticeAction {
    type Feature = Notices;

    fn apply(self, notices: &mut Notices, page: &Page) {
        let undo = notices.shown.take().and_then(|notice| notice.undo);
        match (self, undo) {
            (NoticeAction::Show(text), _) => notices.shown = Some(Notice { text, undo: None }),
            (NoticeAction::Undo, Some(undo)) => page.send(LifecycleEvent::Undo(undo)),
            _ => {}
        }
    }
}

impl Feature for Notices {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        html! {
            if let (Slot::Floating, Some(Notice { text, undo })) = (slot, &self.shown) {
                <div class="notice" role="alert">
                    <p>{with_code(text)}</p>
                    if undo.is_some() {
                        <button class="button outlined" onclick={page.callback(|_| NoticeAction::Undo)}>{"Undo"}</button>
                    }
                    {Icon::Close.button("Dismiss", page.callback(|_| NoticeAction::Dismiss))}
                </div>
            }
        }
    }
}
