//! The box above the editor that asks for a new name.

use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::state::{ExploreAction, Explorer};
use crate::web::page::{Msg, Page};
use crate::web::widgets::{Icon, use_selected_input};
use crate::workspace::explore::Question;

impl Explorer {
    pub(super) fn rename_box(&self, page: &Page) -> Html {
        let Some((offset, name)) = self.renaming.clone() else { return Html::default() };
        let on_done =
            page.callback(move |name: Option<String>| {
                Msg::from(name.map_or(ExploreAction::CancelRename, |name| {
                    ExploreAction::Ask(Question::Rename(offset, Some(name)))
                }))
            });
        html! { <Rename key={offset} {name} {on_done} /> }
    }
}

#[derive(PartialEq, Properties)]
struct RenameProps {
    name: AttrValue,
    /// With the new name, or with none to leave it.
    on_done: Callback<Option<String>>,
}

#[component]
fn Rename(RenameProps { name, on_done }: &RenameProps) -> Html {
    let input = use_selected_input(name);
    let done = on_done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        let name = (event.key() == "Enter").then(|| event.target_unchecked_into::<HtmlInputElement>().value());
        if name.is_some() || event.key() == "Escape" {
            // The editor gets the focus back, and must not get the key too.
            event.prevent_default();
            done.emit(name);
        }
    };
    html! {
        <label class="rename">
            {"Rename "}<code class="clipped">{name}</code>{" to"}
            <input class="field" ref={input} spellcheck="false" {onkeydown} />
            {Icon::Close.button("Cancel", on_done.reform(|_| None))}
        </label>
    }
}
