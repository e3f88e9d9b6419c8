//! Small parts that the whole page uses.

use std::ops::Deref;
use std::rc::Rc;

use gloo::events::EventListener;
use wasm_bindgen::JsCast;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::draw::Theme;
use crate::layout::Tone;

/// A value that is replaced and never changed, so that properties can compare it by identity.
#[derive(Default)]
pub(super) struct Shared<T>(Rc<T>);

impl<T> Shared<T> {
    pub fn new(value: T) -> Self {
        Self(Rc::new(value))
    }
}

impl<T> Clone for Shared<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}

/// Line drawings on a 16 by 16 grid.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Icon {
    Check,
    ChevronDown,
    ChevronRight,
    ChevronUp,
    Close,
    Command,
    Down,
    Error,
    Fit,
    Help,
    LeftPane,
    Minus,
    Pause,
    Pencil,
    Play,
    Plus,
    RightPane,
    Search,
    StepBack,
    StepForward,
    Stop,
    ToEnd,
    ToStart,
    Up,
    Warning,
}

impl Icon {
    pub fn view(self) -> Html {
        let path = match self {
            Icon::Check => "M3.5 8.5l3 3 6-7",
            Icon::ChevronDown => "M5 6.5l3 3 3-3",
            Icon::ChevronRight => "M6 4l4 4-4 4",
            Icon::ChevronUp => "M5 9.5l3-3 3 3",
            Icon::Close => "M4 4l8 8M12 4l-8 8",
            Icon::Command => {
                "M6 6V4.25A1.75 1.75 0 104.25 6h7.5A1.75 1.75 0 1010 4.25v7.5A1.75 1.75 0 1011.75 10h-7.5A1.75 1.75 0 106 11.75z"
            }
            Icon::Down => "M8 3v10M4 9l4 4 4-4",
            Icon::Error => "M8 2a6 6 0 100 12A6 6 0 008 2zM6 6l4 4M10 6l-4 4",
            Icon::Fit => "M2.5 6V2.5H6M10 2.5h3.5V6M13.5 10v3.5H10M6 13.5H2.5V10",
            Icon::Help => "M8 1.75a6.25 6.25 0 100 12.5 6.25 6.25 0 000-12.5zM6.3 6.4A1.7 1.7 0 118 8.1v.7M8 11v.1",
            Icon::LeftPane => {
                "M3.5 3h9A1.5 1.5 0 0114 4.5v7a1.5 1.5 0 01-1.5 1.5h-9A1.5 1.5 0 012 11.5v-7A1.5 1.5 0 013.5 3zM6 3v10"
            }
            Icon::Minus => "M3.5 8h9",
            Icon::Pause => "M5.5 3.5v9M10.5 3.5v9",
            Icon::Pencil => "M3 13l.6-2.8 7.2-7.2L13 5.2l-7.2 7.2zM9.3 4.5l2.2 2.2",
            Icon::Play => "M5 3.5v9L12.5 8z",
            Icon::Plus => "M3.5 8h9M8 3.5v9",
            Icon::RightPane => {
                "M3.5 3h9A1.5 1.5 0 0114 4.5v7a1.5 1.5 0 01-1.5 1.5h-9A1.5 1.5 0 012 11.5v-7A1.5 1.5 0 013.5 3zM10 3v10"
            }
            Icon::Search => "M7 2.5a4.5 4.5 0 100 9 4.5 4.5 0 000-9zM10.5 10.5l3 3",
            Icon::StepBack => "M13 8H3M7 4L3 8l4 4",
            Icon::StepForward => "M3 8h10M9 4l4 4-4 4",
            Icon::Stop => "M4 4h8v8H4z",
            Icon::ToEnd => "M3.5 3.5v9L10 8zM12.5 3.5v9",
            Icon::ToStart => "M12.5 3.5v9L6 8zM3.5 3.5v9",
            Icon::Up => "M8 13V3M4 7l4-4 4 4",
            Icon::Warning => "M8 2.5L14 13H2zM8 6.5V9M8 11v.1",
        };
        html! { <svg class="icon" viewBox="0 0 16 16" aria-hidden="true"><path d={path} /></svg> }
    }

    /// A button that shows only this icon.
    pub fn button(self, label: &'static str, onclick: Callback<MouseEvent>) -> Html {
        html! { <button class="button square" title={label} aria-label={label} {onclick}>{self.view()}</button> }
    }
}

#[derive(PartialEq, Properties)]
pub(super) struct MenuProps {
    pub label: AttrValue,
    /// Whether the list lines up with the button's right side.
    #[prop_or_default]
    pub right: bool,
    #[prop_or_default]
    pub on_close: Callback<()>,
    pub children: Html,
}

/// Listens for Escape, and for the pointer or the focus going anywhere outside `root`.
pub(super) fn dismissal(root: NodeRef, on_dismiss: Callback<()>) -> [EventListener; 3] {
    ["pointerdown", "focusin", "keydown"].map(|name| {
        let root = root.clone();
        let on_dismiss = on_dismiss.clone();
        EventListener::new(&gloo::utils::document(), name, move |event| {
            let target = event.target().and_then(|target| target.dyn_into::<web_sys::Node>().ok());
            let is_inside = root.get().is_some_and(|root| root.contains(target.as_ref()));
            if event.dyn_ref::<KeyboardEvent>().map_or(!is_inside, |key| key.key() == "Escape") {
                on_dismiss.emit(());
            }
        })
    })
}

/// A button with a list under it. Choosing an item, pressing Escape or pointing elsewhere closes the list.
#[component]
pub(super) fn Menu(props: &MenuProps) -> Html {
    let open = use_state_eq(|| false);
    let root = use_node_ref();
    let on_close = props.on_close.clone();
    use_effect_with((*open, open.setter(), root.clone()), move |(is_open, set_open, root)| {
        let set_open = set_open.clone();
        let listeners = is_open.then(|| dismissal(root.clone(), Callback::from(move |()| set_open.set(false))));
        move || {
            if listeners.is_some() {
                on_close.emit(());
            }
        }
    });
    let toggle = {
        let open = open.clone();
        Callback::from(move |_| open.set(!*open))
    };
    html! {
        <div class="menu" ref={root}>
            <button class="button" aria-haspopup="menu" aria-expanded={open.to_string()} onclick={&toggle}>
                <span class="clipped">{&props.label}</span>
                {Icon::ChevronDown.view()}
            </button>
            if *open {
                <div class={classes!("menu-list", props.right.then_some("right"))} role="menu" aria-label={&props.label} onclick={toggle}>
                    {props.children.clone()}
                </div>
            }
        </div>
    }
}

pub(super) fn menu_heading(text: &'static str) -> Html {
    html! { <p class="menu-heading">{text}</p> }
}

/// An item of a [`Menu`], with a line of explanation unless `hint` is empty, and a tick if it is a choice.
pub(super) fn menu_item(label: &str, hint: &str, checked: Option<bool>, onclick: Callback<MouseEvent>) -> Html {
    let role = if checked.is_some() { "menuitemcheckbox" } else { "menuitem" };
    html! {
        <button class="menu-item" {role} aria-checked={checked.map(|checked| checked.to_string())} {onclick}>
            if checked.is_some() { {Icon::Check.view()} }
            <span>{label} if !hint.is_empty() { <small>{hint}</small> }</span>
        </button>
    }
}

pub(super) fn tab(label: Html, selected: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="tab" role="tab" aria-selected={selected.to_string()} {onclick}>{label}</button> }
}

/// A message, with what is in backticks set as code.
pub(super) fn with_code(message: &str) -> Html {
    if message.matches('`').count() % 2 == 1 {
        return message.into();
    }
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{piece}</code> }
        } else {
            piece.into()
        }
    };
    message.split('`').enumerate().map(piece).collect()
}

/// A style that sets `--hue` to the colour that the graph has for `tone`.
pub(super) fn tone_style(tone: Tone) -> String {
    format!("--hue: light-dark({}, {})", Theme::Light.tone(tone), Theme::Dark.tone(tone))
}

/// `1 op`, `10,381 ops`.
pub(super) fn counted(count: usize, noun: &str) -> String {
    format!("{} {noun}{}", grouped(count), if count == 1 { "" } else { "s" })
}

/// `10,381`
pub(super) fn grouped(count: usize) -> String {
    let mut digits = count.to_string();
    for at in (1..digits.len().saturating_sub(2)).rev().step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// For an `<input>` that takes the focus when it appears, with `value` selected.
#[hook]
pub(super) fn use_selected_input(value: &AttrValue) -> NodeRef {
    let input = use_node_ref();
    use_effect_with((input.clone(), value.clone()), |(input, value)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(value);
            input.select();
            _ = input.focus();
        }
    });
    input
}

#[derive(PartialEq, Properties)]
pub(super) struct CountFieldProps {
    pub value: usize,
    pub onchange: Callback<Event>,
}

/// For an `<input>`. Writes `text` only when it changes: yew would write it at each rendering, over what is being typed.
/// `defaultValue` will not do, since a link can bring another value to a field that was typed in.
#[hook]
fn use_written_input(text: AttrValue) -> NodeRef {
    let input = use_node_ref();
    use_effect_with((input.clone(), text), |(input, text)| {
        if let Some(input) = input.cast::<HtmlInputElement>() {
            input.set_value(text);
        }
    });
    input
}

#[component]
pub(super) fn CountField(props: &CountFieldProps) -> Html {
    let input = use_written_input(props.value.to_string().into());
    html! { <input class="field" ref={input} type="number" min="0" required=true onchange={props.onchange.clone()} /> }
}

#[derive(PartialEq, Properties)]
pub(super) struct FieldProps {
    pub text: AttrValue,
    pub placeholder: AttrValue,
    pub onchange: Callback<Event>,
}

#[component]
pub(super) fn Field(props: &FieldProps) -> Html {
    let input = use_written_input(props.text.clone());
    html! { <input class="field" ref={input} type="text" spellcheck="false" placeholder={&props.placeholder} onchange={props.onchange.clone()} /> }
}
