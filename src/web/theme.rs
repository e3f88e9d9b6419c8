//! Light or dark.

use gloo::events::EventListener;
use gloo::utils::{document_element, window};
use wasm_bindgen::prelude::*;
use web_sys::MediaQueryList;
use yew::prelude::*;

use super::page::{Action, Command, Feature, Group, Msg, Page, Sender, Slot};
use super::platform::embedding;
use super::widgets::menu_heading;
use crate::draw::Theme;

const NAMES: [(Theme, &str); 2] = [(Theme::Light, "light"), (Theme::Dark, "dark")];

const THEMES: &[Command] = &[
    Command::choice("System", |page| choice(page, None)),
    Command::choice("Light", |page| choice(page, Some(Theme::Light))),
    Command::choice("Dark", |page| choice(page, Some(Theme::Dark))),
];

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = storedTheme)]
    fn stored_theme() -> String;

    #[wasm_bindgen(js_name = storeTheme)]
    fn store_theme(name: &str);
}

pub(super) struct Appearance {
    /// `None` follows the system.
    chosen: Option<Theme>,
    system_is_dark: Option<MediaQueryList>,
    _listener: Option<EventListener>,
}

pub(super) struct SetTheme(Option<Theme>);

impl SetTheme {
    pub fn named(name: &str) -> Self {
        SetTheme(NAMES.into_iter().find(|it| it.1 == name).map(|it| it.0))
    }
}

fn choice(page: &Page, theme: Option<Theme>) -> (bool, Msg) {
    (page.get::<Appearance>().chosen == theme, SetTheme(theme).into())
}

impl Appearance {
    pub fn new(sender: &Sender) -> Self {
        let system_is_dark = window().match_media("(prefers-color-scheme: dark)").ok().flatten();
        let render = sender.callback(|()| Msg::run(|_| {}));
        let listen = |query: &MediaQueryList| EventListener::new(query, "change", move |_| render.emit(()));
        sender.send(SetTheme::named(&embedding().map_or_else(stored_theme, |embedding| embedding.theme)));
        Appearance { chosen: None, _listener: system_is_dark.as_ref().map(listen), system_is_dark }
    }

    pub fn theme(&self) -> Theme {
        let is_dark = self.system_is_dark.as_ref().is_some_and(MediaQueryList::matches);
        self.chosen.unwrap_or(if is_dark { Theme::Dark } else { Theme::Light })
    }
}

impl Action for SetTheme {
    type Feature = Appearance;

    fn apply(self, appearance: &mut Appearance, _: &Page) {
        appearance.chosen = self.0;
        let name = NAMES.into_iter().find(|it| Some(it.0) == self.0).map_or("system", |it| it.1);
        _ = document_element().set_attribute("data-theme", name);
        store_theme(name);
    }
}

impl Feature for Appearance {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        html! { if slot == Slot::ViewMenu { {menu_heading("Theme")}{page.menu_items(THEMES)} } }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Theme", THEMES)]
    }
}
