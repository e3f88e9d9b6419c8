//! The drafts that www/platform/drafts keeps in the browser, and the Recent menu.

use js_sys::Promise;
use serde::Deserialize;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::notice::say;
use super::page::{Action, Feature, LifecycleEvent, Page, Sender, Slot};
use super::platform::{embedding, is_standalone, js_function, to_js};
use super::texts::Texts;
use super::widgets::{Icon, Menu, menu_heading, use_selected_input};
use crate::lifecycle::{DraftChoice, SaveReason, Ticket};
use crate::link::State;
use crate::workspace::TextKind;
use crate::workspace::sharing::Purpose;

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    type DraftStore;

    #[wasm_bindgen(constructor)]
    fn new(on_status: JsValue) -> DraftStore;

    #[wasm_bindgen(method)]
    fn save(this: &DraftStore, state: JsValue, ir: JsValue, own_tables: JsValue, reason: JsValue);

    /// Gives a draft, or nothing.
    #[wasm_bindgen(method)]
    fn load(this: &DraftStore, which: JsValue) -> Promise;

    #[wasm_bindgen(method, js_name = switchTo)]
    fn switch_to(this: &DraftStore, id: Option<&str>);

    #[wasm_bindgen(method)]
    fn rename(this: &DraftStore, id: &str, name: &str);

    #[wasm_bindgen(method)]
    fn delete(this: &DraftStore, id: &str);

    #[wasm_bindgen(method)]
    fn undelete(this: &DraftStore, id: &str);

    /// Takes the rows of deleted drafts out of the list, and with them the chance to undo.
    #[wasm_bindgen(method, js_name = forgetDeleted)]
    fn forget_deleted(this: &DraftStore);
}

#[derive(Default, Deserialize)]
struct Status {
    rows: Vec<Row>,
    /// Why the user's work is not being saved, as the rest of a sentence about the storage.
    failure: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Row {
    id: String,
    name: String,
    preview: String,
    /// When it was last changed, and how.
    about: String,
    is_open: bool,
    is_deleted: bool,
}

pub(super) struct Drafts {
    /// An embedded playground or an exported file never touches the reader's drafts.
    store: Option<DraftStore>,
    status: Status,
    /// The id of the draft whose name is being typed.
    renaming: Option<String>,
}

struct StatusChanged(Status);

#[derive(Clone)]
enum DraftAction {
    StartRenaming(String),
    /// With the new name, or with none to leave it.
    EndRenaming(Option<String>),
    Delete(String),
    Undelete(String),
    MenuClosed,
}

impl Drafts {
    pub fn new(sender: &Sender) -> Self {
        let on_status = sender.batch_callback(|status: Result<Status, String>| status.map(StatusChanged));
        let store = (embedding().is_none() && !is_standalone()).then(|| DraftStore::new(js_function(on_status)));
        Drafts { store, status: Status::default(), renaming: None }
    }

    pub fn load(&self, ticket: Ticket, which: &DraftChoice, page: &Page) {
        let Some(store) = &self.store else { return };
        let draft = JsFuture::from(store.load(to_js(which)));
        page.send_future(async move {
            LifecycleEvent::DraftLoaded(ticket, draft.await.ok().and_then(|it| serde_wasm_bindgen::from_value(it).ok()))
        });
    }

    pub fn switch_to(&self, id: Option<&str>) {
        self.store.as_ref().inspect(|store| store.switch_to(id));
    }

    /// Saves `state` with the editor's IR. Without a `reason`, only the view has changed.
    pub fn save(&self, state: &State, reason: Option<SaveReason>, page: &Page) {
        let Some(store) = &self.store else { return };
        let own_tables: Vec<_> = page.lifecycle().tables().iter().map(|table| table.is_own).collect();
        store.save(
            to_js(state),
            page.get::<Texts>().editor(TextKind::Ir).snapshot(),
            to_js(&own_tables),
            to_js(&reason),
        );
    }

    fn row(&self, Row { id, name, preview, about, is_open, is_deleted }: &Row, page: &Page) -> Html {
        // These leave the menu open.
        let act = |action: fn(String) -> DraftAction| {
            let action = action(id.clone());
            page.callback(move |event: MouseEvent| {
                event.stop_propagation();
                action.clone()
            })
        };
        let button = |icon: Icon, verb: &str, action| {
            let label = format!("{verb} {name}");
            html! { <button class="button square" role="menuitem" title={label.clone()} aria-label={label} onclick={act(action)}>{icon.view()}</button> }
        };
        let lines = html! { <><code class="clipped">{preview}</code><small>{about}</small></> };
        let chosen = DraftChoice::Id(id.clone());
        html! {
            <div key={id.clone()} class={classes!("recent", is_deleted.then_some("deleted"))} onclick={(*is_deleted || self.renaming.as_ref() == Some(id)).then_some(Callback::from(|event: MouseEvent| event.stop_propagation()))}>
                if *is_deleted {
                    // The row keeps its place and size, so that a second click on Delete meets nothing.
                    <div class="menu-item"><span><s class="clipped">{name}</s><code class="clipped">{preview}</code><small>{"Deleted"}</small></span></div>
                    <button class="button outlined" role="menuitem" aria-label={format!("Undo deleting {name}")} onclick={act(DraftAction::Undelete)}>{"Undo"}</button>
                    <span class="button square" />
                } else if self.renaming.as_ref() == Some(id) {
                    <div class="menu-item" role="menuitem">
                        <span><NameField name={name.clone()} on_done={page.callback(DraftAction::EndRenaming)} />{lines}</span>
                    </div>
                } else {
                    <button class="menu-item" role="menuitem" aria-current={is_open.to_string()} onclick={page.callback(move |_| LifecycleEvent::DraftChosen(chosen.clone()))}>
                        <span><b class="clipped">{name}</b>{lines}</span>
                    </button>
                    {button(Icon::Pencil, "Rename", DraftAction::StartRenaming)}
                    {button(Icon::Close, "Delete", DraftAction::Delete)}
                }
            </div>
        }
    }
}

impl Action for StatusChanged {
    type Feature = Drafts;

    fn apply(self, drafts: &mut Drafts, page: &Page) {
        if let Some(cause) = self.0.failure.as_ref().filter(|_| self.0.failure != drafts.status.failure) {
            page.send(say(format!(
                "Your work is not being saved, since the browser's storage {cause}. Share and Export still work."
            )));
        }
        drafts.status = self.0;
    }
}

impl Action for DraftAction {
    type Feature = Drafts;

    fn apply(self, drafts: &mut Drafts, page: &Page) {
        let Some(store) = &drafts.store else { return };
        let renamed = drafts.renaming.take();
        match self {
            DraftAction::StartRenaming(id) => drafts.renaming = Some(id),
            DraftAction::EndRenaming(name) => {
                let row = drafts.status.rows.iter().find(|row| Some(&row.id) == renamed.as_ref());
                match row.zip(name).filter(|(row, name)| !name.is_empty() && *name != row.name) {
                    Some((row, name)) if row.is_open => page.send(LifecycleEvent::Renamed(name)),
                    Some((row, name)) => store.rename(&row.id, &name),
                    None => {}
                }
            }
            DraftAction::Delete(id) => store.delete(&id),
            DraftAction::Undelete(id) => store.undelete(&id),
            DraftAction::MenuClosed => store.forget_deleted(),
        }
    }
}

impl Feature for Drafts {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        if slot != Slot::TopBarStart {
            return Html::default();
        }
        html! {
            <>
                if !self.status.rows.is_empty() {
                    <Menu label="Recent" on_close={page.callback(|()| DraftAction::MenuClosed)}>
                        {menu_heading("Kept in this browser")}
                        <>{for self.status.rows.iter().map(|row| self.row(row, page))}</>
                    </Menu>
                }
                if let Some(cause) = &self.status.failure {
                    <button class="badge mark-error unsaved" title={format!("The browser's storage {cause}. Click to download a saved document.")}
                        onclick={page.callback(|_| LifecycleEvent::Capture(Purpose::Save))}>{"Not saved"}</button>
                }
            </>
        }
    }
}

#[derive(PartialEq, Properties)]
struct NameFieldProps {
    name: AttrValue,
    on_done: Callback<Option<String>>,
}

#[component]
fn NameField(NameFieldProps { name, on_done }: &NameFieldProps) -> Html {
    let input = use_selected_input(name);
    let value = |event: &Event| event.target_unchecked_into::<HtmlInputElement>().value().trim().to_owned();
    let done = on_done.clone();
    let onkeydown = move |event: KeyboardEvent| {
        if event.key() == "Enter" {
            event.prevent_default();
            done.emit(Some(value(&event)));
        }
    };
    html! { <input class="field" ref={input} aria-label="Name of the draft" spellcheck="false" {onkeydown} /> }
}
