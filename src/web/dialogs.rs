//! The commands of all features, as keys, in the palette and on the shortcut sheet; and the gallery of examples.

use gloo::events::{EventListener, EventListenerOptions};
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use yew::prelude::*;

use super::notice::say;
use super::page::{Command, Feature, Group, Msg, Page, Sender, Slot};
use super::platform::{embedding, is_standalone};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    /// The key as a [`Command`] writes it. Empty if it is meant for a text or a dialog.
    fn chord(event: &Event) -> String;

    /// www/dialogs has the names and the form of a row. `run` gets the index of one.
    #[wasm_bindgen(js_name = showDialog)]
    fn show_dialog(name: &str, rows: Array, run: JsValue) -> Promise;
}

pub(super) const PALETTE: Command = Command::new("Command palette", |_| dialog("palette")).on("Mod+K");
pub(super) const KEYS: Command = Command::new("Keyboard shortcuts", |_| dialog("sheet")).on("?");
pub(super) const EXAMPLES: Command =
    Command::new("Examples", |_| dialog("gallery").filter(|_| !is_standalone())).on("E");

pub(super) struct Dialogs;

impl Feature for Dialogs {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        html! {
            if slot == Slot::TopBarStart && !is_standalone() {
                <button class="button" aria-haspopup="dialog" onclick={EXAMPLES.callback(page)}>{"Examples"}</button>
            }
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Page", &[PALETTE, KEYS, EXAMPLES])]
    }
}

fn dialog(name: &'static str) -> Option<Msg> {
    Some(Msg::run(move |page| show(name, page)))
}

fn show(name: &'static str, page: &Page) {
    // Of commands with one name, such as Step for rewrites and for passes, the one that can be done now.
    let mut commands: Vec<(&str, &Command)> = Vec::new();
    for (group, command) in page.commands() {
        match commands.iter_mut().find(|(other, it)| *other == group && it.title == command.title) {
            Some(twin) if command.message(page).is_some() => twin.1 = command,
            Some(_) => {}
            None => commands.push((group, command)),
        }
    }
    let row = |&(group, command): &(&str, &Command)| {
        let state = match (command.message(page), command.is_checked(page)) {
            (None, _) => "unable",
            (_, Some(true)) => "checked",
            _ => "able",
        };
        [group, command.title, command.hint, command.keys, state].into_iter().map(JsValue::from).collect::<Array>()
    };
    let rows = commands.iter().map(row).collect();
    let run = page.batch_callback(move |index: usize| {
        commands.get(index).map(|&(_, command)| Msg::run(move |page| command.run(page)))
    });
    let shown = JsFuture::from(show_dialog(name, rows, Closure::once_into_js(move |index: usize| run.emit(index))));
    let sender = Sender::clone(page);
    spawn_local(async move {
        if shown.await.is_err() {
            sender.send(say(format!("The {name} could not be fetched. Once you are online, reload the page.")));
        }
    });
}

/// Runs the commands whose keys work anywhere in the page.
pub(super) fn key_listener(page: &Page) -> EventListener {
    // An embedded playground has no top bar, and leaves those keys to the browser.
    let is_here = |(group, _): &(&str, _)| *group == "Timeline" || embedding().is_none();
    let commands: Vec<_> = page.commands().filter(is_here).map(|(_, command)| command).collect();
    let sender = Sender::clone(page);
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&gloo::utils::document(), "keydown", options, move |event| {
        let chord = chord(event);
        for &command in commands.iter().filter(|command| command.has_global_key(&chord)) {
            event.prevent_default();
            sender.send(Msg::run(|page| command.run(page)));
        }
    })
}
