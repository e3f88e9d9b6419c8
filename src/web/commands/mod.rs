//! What the user can tell the page to do. The menus, the page's keys, the palette and the shortcut sheet all read
//! the one list in `list`.

mod list;

use js_sys::Array;
use wasm_bindgen::prelude::*;
use yew::html::Scope;
use yew::prelude::*;

use super::app::{App, Msg};
use super::panes::Pane;
use super::sharing::embedding;
use super::widgets::menu_item;
use crate::workspace::TextKind;
use list::GROUPS;
pub(super) use list::{
    COLORS, EXPORT, EXPORT_SELECTION, FOCUS, KEYS, LIBRARIES, OPEN_FILE, PALETTE, SCOPES, SHOW_EXAMPLES, SWITCHES,
    THEMES, THIS_IR, TRACE,
};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    /// The key as the list writes it. Empty if it is meant for a text or a dialog.
    fn chord(event: &Event) -> String;

    /// Moves the focus to the first element that fits, and presses the first of `keys` there. Tells if it could.
    #[wasm_bindgen(js_name = focusOn)]
    pub(super) fn focus_on(selector: &str, keys: &str) -> bool;
}

pub(super) struct Command {
    pub title: &'static str,
    hint: &'static str,
    /// Alternatives, with spaces between them. `Mod` is Ctrl, or ⌘ on a Mac.
    keys: &'static str,
    effect: Effect,
}

enum Effect {
    /// `None` while there is nothing to do it to.
    Send(fn(&App) -> Option<Msg>),
    /// Also tells whether it is in force.
    Choose(fn(&App) -> (bool, Msg)),
    /// The graph or the editor handles the key itself, so the palette presses it there.
    Press(Place),
    /// A key that the sheet lists, and that would make no sense from the palette.
    Told,
}

/// Where the focus can be sent.
#[derive(Clone, Copy)]
pub(super) enum Place {
    Text(TextKind),
    Graph,
    Inspector,
    Search,
    Timeline,
}

impl Command {
    pub fn message(&self, app: &App) -> Option<Msg> {
        match self.effect {
            Effect::Send(message) => message(app),
            Effect::Choose(choice) => Some(choice(app).1),
            Effect::Press(place) => Some(Msg::Focus(place, self.keys)),
            Effect::Told => None,
        }
    }

    fn is_checked(&self, app: &App) -> Option<bool> {
        if let Effect::Choose(choice) = self.effect { Some(choice(app).0) } else { None }
    }

    pub fn callback(&'static self, link: &Scope<App>) -> Callback<MouseEvent> {
        link.callback(move |_| Msg::Command(self))
    }
}

fn all() -> impl Iterator<Item = (&'static str, &'static Command)> {
    GROUPS.iter().flat_map(|&(group, commands)| commands.iter().map(move |command| (group, command)))
}

/// The command of a key that works anywhere in the page.
pub(super) fn for_key(event: &Event) -> Option<&'static Command> {
    let chord = chord(event);
    // An embedded playground has no top bar, and leaves those keys to the browser.
    let is_here = |group| group == "Timeline" || embedding().is_none();
    let has_key = |command: &Command| !chord.is_empty() && command.keys.split(' ').any(|key| key == chord);
    all().find(|&(group, it)| matches!(it.effect, Effect::Send(_)) && has_key(it) && is_here(group)).map(|it| it.1)
}

impl App {
    /// Those of `commands` that can be done now, for a menu.
    pub(super) fn items(&self, link: &Scope<Self>, commands: &'static [Command]) -> Html {
        let item = |it: &'static Command| menu_item(it.title, it.hint, it.is_checked(self), it.callback(link));
        commands.iter().filter(|command| command.message(self).is_some()).map(item).collect()
    }

    pub(super) fn show_dialog(&self, link: &Scope<Self>, name: &str) {
        let row = |(group, command): (&str, &Command)| {
            let state = match (command.message(self), command.is_checked(self)) {
                (None, _) => "unable",
                (_, Some(true)) => "checked",
                _ => "able",
            };
            [group, command.title, command.hint, command.keys, state].into_iter().map(JsValue::from).collect::<Array>()
        };
        let link = link.clone();
        let run = move |index: usize| all().nth(index).into_iter().for_each(|it| link.send_message(Msg::Command(it.1)));
        self.sharing.platform.show_dialog(name, all().map(row).collect(), Closure::once_into_js(run));
    }

    /// Brings a place into sight, and gives it the focus: at once if it can be, since the next key may come before the
    /// next rendering.
    pub(super) fn focus(&mut self, place: Place, keys: &'static str) {
        let (pane, selector) = match place {
            Place::Text(kind) => {
                self.texts.front = kind;
                (
                    Some(Pane::Text),
                    if kind == TextKind::Ir {
                        ".cm-content[aria-label=IR]"
                    } else {
                        ".cm-content[aria-label=Patterns]"
                    },
                )
            }
            Place::Graph => (Some(Pane::Graph), ".scene"),
            Place::Inspector => (Some(Pane::Inspector), ".inspector"),
            Place::Search => (None, ".search input"),
            Place::Timeline => (None, ".timeline :is([aria-selected=true], .timeline-bar :enabled)"),
        };
        pane.into_iter().for_each(|pane| self.panes.show(pane));
        self.focusing = (!focus_on(selector, keys)).then_some((selector, keys));
    }
}
