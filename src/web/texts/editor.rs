//! The CodeMirror editor, behind www/platform/editor.ts.

use serde::{Deserialize, Serialize};
use wasm_bindgen::prelude::*;
use yew::prelude::*;

use crate::source::Span;
use crate::workspace::{Problem, TextMark};

#[wasm_bindgen(raw_module = "./platform.js")]
extern "C" {
    #[wasm_bindgen(js_name = Editor)]
    pub(in crate::web) type Editor;

    #[wasm_bindgen(constructor, js_class = Editor)]
    fn create(language: &str, notify: JsValue) -> Editor;

    #[wasm_bindgen(method, getter)]
    fn dom(this: &Editor) -> web_sys::Node;

    /// The user's own text, even while another is shown.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn text(this: &Editor) -> String;

    /// The same, as a value that costs nothing to take and that JavaScript can turn into a string later.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn snapshot(this: &Editor) -> JsValue;

    /// Of the user's own text.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn length(this: &Editor) -> usize;

    #[wasm_bindgen(method, js_name = clearHistory)]
    pub(in crate::web) fn clear_history(this: &Editor);

    /// How many lines the text on the screen has.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn lines(this: &Editor) -> usize;

    /// What is on the screen: the user's text, or the one in its place.
    #[wasm_bindgen(method, js_name = shownText)]
    pub(in crate::web) fn shown_text(this: &Editor) -> String;

    /// Adds to the end of the text. Gives the offset of the last character that is not a space.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn append(this: &Editor, text: &str) -> u32;

    /// Adds an empty file with that ending to a text of patterns, as an edit of the user's.
    #[wasm_bindgen(method, js_name = addFile)]
    pub(in crate::web) fn add_file(this: &Editor, ending: &str, is_helper: bool);

    #[wasm_bindgen(method, js_name = answer)]
    fn give_answer(this: &Editor, ticket: u32, answer: JsValue);

    /// Replaces the user's text. Undo brings it back.
    #[wasm_bindgen(method, js_name = setText)]
    pub(in crate::web) fn set_text(this: &Editor, text: &str);

    /// The same, once the graph of that text has been drawn.
    #[wasm_bindgen(method, js_name = setTextAfterGraph)]
    pub(in crate::web) fn set_text_after_graph(this: &Editor, text: &str);

    /// Shows `text` in place of the user's own, or their own again. Marks and diagnostics must be set anew.
    #[wasm_bindgen(method, js_name = showReadOnly)]
    pub(in crate::web) fn show_read_only(this: &Editor, text: Option<&str>);

    /// Puts the cursor at `offset`, and scrolls there if it is out of sight.
    #[wasm_bindgen(method)]
    pub(in crate::web) fn reveal(this: &Editor, offset: u32, focus: bool);

    /// Scrolls to `offset` if it is out of sight, and leaves the cursor alone.
    #[wasm_bindgen(method, js_name = scrollTo)]
    pub(in crate::web) fn scroll_to(this: &Editor, offset: u32);

    #[wasm_bindgen(method, js_name = replace)]
    fn replace_ranges(this: &Editor, edits: JsValue);

    #[wasm_bindgen(method, js_name = setDiagnostics)]
    fn set_diagnostics(this: &Editor, diagnostics: JsValue);

    #[wasm_bindgen(method, js_name = setMarks)]
    fn set_layer(this: &Editor, layer: &str, marks: JsValue);
}

/// What the user did in an editor.
#[derive(Clone, Copy, Deserialize)]
pub(in crate::web) enum EditorEvent {
    Edited,
    /// Changed the whole text at once, other than by a paste.
    Overwritten,
    PastedOver,
    /// Pressed Escape, with nothing in the editor to close.
    Left,
    Cursor(u32),
    Hover(Option<u32>),
    /// A ticket for [`Editor::answer`], and an offset.
    Complete(u32, u32),
    Describe(u32, u32),
    Definition(u32),
    Rename(u32),
}

fn to_js(value: &(impl Serialize + ?Sized)) -> JsValue {
    serde_wasm_bindgen::to_value(value).unwrap_throw()
}

impl Editor {
    /// `language` is `mlir` or `patterns`.
    pub fn new(language: &str, on_event: Callback<EditorEvent>) -> Self {
        let notify = Closure::<dyn Fn(JsValue)>::new(move |event| {
            let event = serde_wasm_bindgen::from_value(event).unwrap_throw();
            let on_event = on_event.clone();
            // CodeMirror is in the middle of an update, and takes no other until that is over.
            wasm_bindgen_futures::spawn_local(async move { on_event.emit(event) });
        });
        Self::create(language, notify.into_js_value())
    }

    pub fn view(&self) -> Html {
        Html::VRef(self.dom())
    }

    pub fn set_problems(&self, problems: &[Problem]) {
        self.set_diagnostics(to_js(problems));
    }

    /// Makes these replacements as one edit of the user's.
    pub fn replace(&self, edits: &[(Span, String)]) {
        self.replace_ranges(to_js(edits));
    }

    pub fn answer(&self, ticket: u32, answer: &impl Serialize) {
        self.give_answer(ticket, to_js(answer));
    }

    /// Replaces the marks of one layer, and leaves the other layers alone.
    pub fn set_marks(&self, layer: &str, marks: &[TextMark]) {
        self.set_layer(layer, to_js(marks));
    }
}
