//! The root component: it hands events to the life cycle and messages to the features.

mod bridge;
mod effects;
mod shell;

use gloo::events::EventListener;
use gloo::utils::{document, window};
use yew::prelude::*;

use super::page::{LifecycleEvent, Msg, Page, Sender};
use super::platform::{embedding, example, is_standalone, packed_document};
use super::{address, dialogs, features};
use crate::lifecycle::{Effect, Lifecycle, Setup};
use effects::Runner;

pub(super) struct App {
    page: Page,
    runner: Runner,
    _listeners: [EventListener; 2],
}

impl Component for App {
    type Message = Msg;
    type Properties = ();

    fn create(ctx: &Context<Self>) -> Self {
        let sender = Sender(ctx.link().callback(|message: Msg| message));
        let setup = Setup {
            sample: example(None),
            is_embedded: embedding().is_some() || is_standalone(),
            has_no_viewer: is_standalone(),
            is_read_only: embedding().is_some_and(|embedding| embedding.read_only),
        };
        sender.send(match packed_document() {
            Some(document) => LifecycleEvent::HostOpened(Box::default(), document),
            None => LifecycleEvent::Navigated(address::at_load()),
        });
        let navigate = sender.callback(|()| LifecycleEvent::Navigated(address::after_change()));
        // A new fragment fires this too, and so does Back between two entries of one address.
        let on_navigation = EventListener::new(&window(), "popstate", move |_| navigate.emit(()));
        let page = Page::new(sender.clone(), features::all(&sender), Lifecycle::new(setup));
        App { _listeners: [on_navigation, dialogs::key_listener(&page)], runner: Runner::new(&page), page }
    }

    fn update(&mut self, _: &Context<Self>, message: Msg) -> bool {
        let event = match message {
            Msg::Lifecycle(event) => event,
            Msg::Run(work) => {
                work(&self.page);
                return true;
            }
        };
        let was_busy = self.page.lifecycle().is_busy();
        let effects = self.page.update_lifecycle(event);
        // Work that is done ahead, and the pointer's moves, must not cost a rendering each.
        let is_visible = effects.iter().any(|effect| !matches!(effect, Effect::Post(_)));
        effects.into_iter().for_each(|effect| self.runner.run(effect, &self.page));
        let lifecycle = self.page.lifecycle();
        if is_visible && !lifecycle.name().is_empty() {
            let title = format!("{} · irscope", lifecycle.name());
            if document().title() != title {
                document().set_title(&title);
            }
        }
        is_visible || was_busy || lifecycle.is_busy()
    }

    fn view(&self, _: &Context<Self>) -> Html {
        shell::view(&self.page)
    }

    fn rendered(&mut self, _: &Context<Self>, _: bool) {
        self.page.rendered();
    }
}
