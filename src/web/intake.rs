//! The ways in for the user's own files and text: picking, dropping and pasting. `lifecycle` decides what they do.

use gloo::events::{EventListener, EventListenerOptions, EventListenerPhase};
use gloo::utils::document;
use js_sys::{Array, Promise};
use wasm_bindgen::prelude::*;
use web_sys::{ClipboardEvent, DataTransfer, Element, FileList, HtmlInputElement};
use yew::prelude::*;

use super::dialogs::EXAMPLES;
use super::inspector::Inspector;
use super::page::{Action, Command, Feature, Group, LifecycleEvent, Msg, Page, Sender, Slot};
use crate::lifecycle::Remote;

// Both give files that are named by their paths, or else fail with a few words.
#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = droppedFiles)]
    fn dropped_files(transfer: &DataTransfer) -> Promise;

    #[wasm_bindgen(js_name = pickFolder)]
    fn pick_folder() -> Promise;
}

const OPEN_FILE: Command = Command::new("Open a file", |_| Some(IntakeAction::PickFiles.into())).on("Mod+O");
const OPEN_FOLDER: Command = Command::new("Open a folder", |_| Some(IntakeAction::PickFolder.into()))
    .hint("From --mlir-print-ir-tree-dir, or with .td files");

pub(super) struct Intake {
    file_input: NodeRef,
    is_dragging: bool,
    _listeners: Vec<EventListener>,
}

enum IntakeAction {
    PickFiles,
    PickFolder,
    Dragging(bool),
}

impl Action for IntakeAction {
    type Feature = Intake;

    fn apply(self, intake: &mut Intake, page: &Page) {
        match self {
            IntakeAction::PickFiles => _ = intake.file_input.cast::<HtmlInputElement>().inspect(|input| input.click()),
            IntakeAction::PickFolder => page.send(LifecycleEvent::FilesChosen(pick_folder().into())),
            IntakeAction::Dragging(is_dragging) => intake.is_dragging = is_dragging,
        }
    }
}

impl Intake {
    pub fn new(sender: &Sender) -> Self {
        Intake { file_input: NodeRef::default(), is_dragging: false, _listeners: listeners(sender) }
    }

    fn open_button(&self, page: &Page) -> Html {
        let picked = page.batch_callback(|event: Event| {
            let input = event.target_unchecked_into::<HtmlInputElement>();
            let files = input.files().as_ref().map(chosen);
            // So that choosing the same file again is a change.
            input.set_value("");
            files
        });
        html! {
            <>
                <button class="button" onclick={OPEN_FILE.callback(page)}>{"Open"}</button>
                <input type="file" multiple=true hidden=true ref={&self.file_input} onchange={picked} />
            </>
        }
    }
}

impl Feature for Intake {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match slot {
            Slot::TopBarStart => self.open_button(page),
            Slot::InspectorLead => welcome(page),
            Slot::Floating => html! {
                <>
                    if let Some(remote) = page.lifecycle().awaits_consent() {
                        <Consent remote={remote.clone()} on_answer={page.callback(LifecycleEvent::Consented)} />
                    }
                    if self.is_dragging {
                        <div class="drop-hint">{"Drop MLIR, a pass log or its folder, two files to compare, patterns, or a dialect's .td files or table"}</div>
                    }
                </>
            },
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[("Page", &[OPEN_FILE, OPEN_FOLDER])]
    }
}

/// What the page is for, until the user has brought something of their own.
fn welcome(page: &Page) -> Html {
    html! {
        if page.lifecycle().has_sample_patterns() && page.get::<Inspector>().selection().is_none() {
            <section class="welcome">
                <h3>{"See your MLIR, and watch patterns rewrite it"}</h3>
                <p>{"Press "}<b>{"Step"}</b>{" below to try it, or click an op. Then paste or drop IR of any dialect, or a pass log. It stays on your machine."}</p>
                <p>
                    <a class="button outlined" href="docs/tutorial.html" target="_blank">{"Tutorial"}</a>
                    <button class="button outlined" onclick={EXAMPLES.callback(page)}>{"More examples"}</button>
                </p>
            </section>
        }
    }
}

#[derive(PartialEq, Properties)]
struct ConsentProps {
    remote: Remote,
    on_answer: Callback<bool>,
}

#[component]
fn Consent(ConsentProps { remote, on_answer }: &ConsentProps) -> Html {
    use_effect_with((), |()| _ = super::platform::focus_on(".question", ""));
    html! {
        <dialog class="panel question" role="alertdialog" aria-label="Load a file from another host" oncancel={on_answer.reform(|_| false)}>
            <h2>{"Load a file from "}<strong>{remote.host.clone()}</strong>{"?"}</h2>
            <code>{&remote.url}</code>
            <p class="muted">{"That host will see the request. None of your own work is sent."}</p>
            <div class="actions">
                <button class="button primary" onclick={on_answer.reform(|_| true)}>{"Load"}</button>
                <button class="button outlined" autofocus=true onclick={on_answer.reform(|_| false)}>{"Cancel"}</button>
            </div>
        </dialog>
    }
}

fn chosen(files: &FileList) -> Msg {
    LifecycleEvent::FilesChosen(Promise::resolve(&JsValue::from(Array::from(files))).into()).into()
}

/// Dropping files anywhere; pasting outside the editors.
fn listeners(sender: &Sender) -> Vec<EventListener> {
    let listen = |name: &'static str, handle: fn(&Event) -> Vec<Msg>| {
        // Before CodeMirror, which would put a dropped file's text at the cursor.
        let options = EventListenerOptions { phase: EventListenerPhase::Capture, passive: false };
        let sender = sender.clone();
        EventListener::new_with_options(&document(), name, options, move |event| {
            let messages = handle(event);
            if !messages.is_empty() {
                event.prevent_default();
                event.stop_propagation();
                messages.into_iter().for_each(|message| sender.send(message));
            }
        })
    };
    fn dragged_files(event: &Event) -> Option<DataTransfer> {
        event.dyn_ref::<DragEvent>()?.data_transfer().filter(|transfer| transfer.types().includes(&"Files".into(), 0))
    }
    fn invite(event: &Event) -> Vec<Msg> {
        dragged_files(event).map(|_| IntakeAction::Dragging(true).into()).into_iter().collect()
    }
    fn takes_text(event: &Event) -> Option<bool> {
        Some(event.target()?.dyn_ref::<Element>()?.closest(".cm-editor, input, dialog").ok()?.is_some())
    }
    fn pasted(event: &Event) -> Option<Msg> {
        let clipboard = event.dyn_ref::<ClipboardEvent>()?.clipboard_data()?;
        let in_editor = takes_text(event)?;
        let text = clipboard.get_data("text/plain").ok().filter(|text| !in_editor && !text.trim().is_empty());
        let files = clipboard.files().filter(|files| !in_editor && files.length() > 0);
        files.as_ref().map(chosen).or(text.map(|text| LifecycleEvent::Pasted(text).into()))
    }
    vec![
        listen("dragenter", invite),
        listen("dragover", invite),
        listen("dragleave", |event| {
            let left_page = event.dyn_ref::<DragEvent>().is_some_and(|event| event.related_target().is_none());
            left_page.then_some(IntakeAction::Dragging(false).into()).into_iter().collect()
        }),
        listen("drop", |event| {
            let open = |transfer| {
                vec![
                    IntakeAction::Dragging(false).into(),
                    LifecycleEvent::FilesChosen(dropped_files(&transfer).into()).into(),
                ]
            };
            dragged_files(event).map(open).unwrap_or_default()
        }),
        listen("paste", |event| pasted(event).into_iter().collect()),
    ]
}
