//! The text pane: an editor for each text, with its problems.

mod editor;
mod problems;

use wasm_bindgen_futures::JsFuture;
use yew::prelude::*;

use super::notice::say;
use super::page::{Action, Command, Feature, Group, LifecycleEvent, Msg, Page, Sender, Slot};
use super::panes::{Pane, PaneAction, Panes};
use super::widgets::{Menu, Shared, counted, menu_heading, menu_item, tab};
use super::{files, platform};
use crate::lifecycle::Change;
use crate::link::State;
use crate::source::Severity;
use crate::workspace::explore::Question;
use crate::workspace::{Pick, Problem, Request, Response, TextKind, stepping};
use editor::{Editor, EditorEvent};
use problems::Problems;

const GO_TO: &[Command] = &[
    Command::new("IR", |_| Some(focus_ir(""))).on("1"),
    Command::new("Patterns", |_| Some(TextAction::Focus(TextKind::Patterns, "").into())).on("2"),
];

const EDITOR: &[Command] = &[
    Command::press("Go to the definition", "F12", focus_ir),
    Command::press("Rename", "F2", focus_ir),
    Command::listed("Find and replace", "Mod+F"),
    Command::listed("Complete, in a pattern", "Ctrl+Space"),
    Command::listed("Leave for the graph", "Escape"),
];

const LIBRARIES: &[Command] = &[
    Command::new("arith", |_| library("patterns/arith.pdll")).hint("Integer and float peepholes"),
    Command::new("StableHLO", |_| library("patterns/stablehlo.pdll")).hint("Simplifies what JAX emits"),
    Command::new("TensorFlow", |_| library("patterns/tensorflow.pdll"))
        .hint("Ops that do nothing, transposes, arithmetic"),
    Command::new("TFLite", |_| library("patterns/tflite.pdll")).hint("Fuses activations and biases"),
];

const NEW_FILES: &[Command] = &[
    Command::new("C++ helpers", |_| Some(TextAction::AddFile("cc", true).into()))
        .hint("Functions that your patterns call"),
    Command::new("DRR patterns", |_| Some(TextAction::AddFile("td", false).into())),
    Command::new("C++ patterns", |_| Some(TextAction::AddFile("cpp", false).into())),
    Command::new("PDLL patterns", |_| Some(TextAction::AddFile("pdll", false).into())),
];

const BOTH: Command =
    Command::choice("IR and patterns together", |page| (page.get::<Texts>().shows_both, TextAction::ToggleBoth.into()))
        .hint("Show the patterns under the IR");

fn focus_ir(keys: &'static str) -> Msg {
    TextAction::Focus(TextKind::Ir, keys).into()
}

fn library(path: &str) -> Option<Msg> {
    (!platform::is_standalone()).then(|| LifecycleEvent::LibraryChosen(platform::asset(path)).into())
}

struct TextTab {
    editor: Editor,
    problems: Shared<Vec<Problem>>,
}

pub(super) struct Texts {
    ir: TextTab,
    patterns: TextTab,
    pub front: TextKind,
    /// Whether the patterns stand under the IR. The one in front is then the one that had the focus last.
    shows_both: bool,
    /// Whether the IR's editor shows a text that is not the user's.
    is_read_only: bool,
}

pub(super) enum TextAction {
    Tab(TextKind),
    ToggleBoth,
    /// With keys to press there.
    Focus(TextKind, &'static str),
    /// Brings that editor into sight, and puts its cursor at an offset. Then it takes the focus, or not.
    GoTo(TextKind, u32, bool),
    /// Adds an empty file to the patterns: its ending, and whether it is for helpers.
    AddFile(&'static str, bool),
    /// The IR that is shown, which is that after this step.
    Copy(usize),
    Download(usize),
}

/// What an event in an editor means to the page.
fn message(kind: TextKind, event: EditorEvent) -> Option<Msg> {
    let ask = |question| Request::Explore(question).into();
    Some(match (kind, event) {
        (TextKind::Ir, EditorEvent::PastedOver) => Msg::run(|page| {
            page.send(LifecycleEvent::PastedOver(page.get::<Texts>().ir.editor.text()));
        }),
        (_, EditorEvent::Overwritten) => LifecycleEvent::Overwritten(kind).into(),
        (_, EditorEvent::Edited | EditorEvent::PastedOver) => LifecycleEvent::Typed(kind).into(),
        (_, EditorEvent::Left) => PaneAction::Focus(Pane::Graph, "").into(),
        (TextKind::Ir, EditorEvent::Cursor(offset)) => Request::Select(Pick::Text(offset)).into(),
        (TextKind::Ir, EditorEvent::Hover(offset)) => Request::Hover(offset.map_or(Pick::Nothing, Pick::Text)).into(),
        (TextKind::Ir, EditorEvent::Describe(ticket, offset)) => ask(Question::Describe { ticket, offset }),
        (TextKind::Ir, EditorEvent::Definition(offset)) => ask(Question::Definition(offset)),
        (TextKind::Ir, EditorEvent::Rename(offset)) => ask(Question::Rename(offset, None)),
        (_, EditorEvent::Complete(ticket, offset)) => {
            Request::Stepping(stepping::Command::Complete { ticket, offset }).into()
        }
        (_, EditorEvent::Describe(ticket, offset)) => {
            Request::Stepping(stepping::Command::Describe { ticket, offset }).into()
        }
        (TextKind::Patterns, _) => return None,
    })
}

impl Texts {
    pub fn new(sender: &Sender) -> Self {
        let tab = |kind, language| TextTab {
            editor: Editor::new(language, sender.batch_callback(move |event| message(kind, event))),
            problems: Shared::default(),
        };
        let ir = tab(TextKind::Ir, "mlir");
        Texts {
            ir,
            patterns: tab(TextKind::Patterns, "patterns"),
            front: TextKind::Ir,
            shows_both: false,
            is_read_only: false,
        }
    }

    fn tab(&self, kind: TextKind) -> &TextTab {
        if kind == TextKind::Ir { &self.ir } else { &self.patterns }
    }

    pub fn editor(&self, kind: TextKind) -> &Editor {
        &self.tab(kind).editor
    }

    /// The IR's editor, unless the user has typed on, so that the worker's offsets are of no use in it.
    pub fn current_ir(&self, page: &Page) -> Option<&Editor> {
        page.lifecycle().offsets_hold(TextKind::Ir).then_some(&self.ir.editor)
    }

    pub fn errors(&self, kind: TextKind) -> usize {
        self.tab(kind).problems.iter().filter(|problem| problem.severity == Severity::Error).count()
    }

    pub fn set_text(&mut self, kind: TextKind, text: &str) {
        match kind {
            TextKind::Ir => {
                self.is_read_only = false;
                self.ir.editor.set_text_after_graph(text);
            }
            TextKind::Patterns => self.patterns.editor.set_text(text),
        }
    }

    pub fn clear_undo_history(&self) {
        [&self.ir, &self.patterns].into_iter().for_each(|tab| tab.editor.clear_history());
    }

    fn show_read_only(&mut self, text: Option<&str>) {
        self.ir.editor.show_read_only(text);
        self.is_read_only = text.is_some();
    }

    fn pane(&self, page: &Page) -> Html {
        let tab = |kind, name: &str| {
            let label = html! { <>{name}{error_badge(self.errors(kind))}</> };
            tab(label, self.front == kind, page.callback(move |_| TextAction::Tab(kind)))
        };
        let editor = |kind| {
            let onfocusin = (self.front != kind).then(|| page.callback(move |_| TextAction::Tab(kind)));
            html! { <div class="editor" hidden={self.front != kind && !self.shows_both} {onfocusin}>{self.editor(kind).view()}</div> }
        };
        let front = self.front;
        html! {
            <>
                <div class="pane-bar">
                    <div class="tabs" role="tablist" aria-label="Texts">
                        {tab(TextKind::Ir, "IR")}
                        {tab(TextKind::Patterns, "Patterns")}
                    </div>
                    <button class="button toggle" title={BOTH.hint} aria-pressed={self.shows_both.to_string()} onclick={BOTH.callback(page)}>{"Both"}</button>
                    <span class="spacer" />
                    if self.is_read_only && front == TextKind::Ir {
                        <span class="badge" title="Your own text is kept">{"Read-only"}</span>
                    }
                    {tables_menu(page)}
                    if front == TextKind::Patterns {
                        <Menu label="New file" right=true>{page.menu_items(NEW_FILES)}</Menu>
                    }
                    if front == TextKind::Patterns && !platform::is_standalone() {
                        <Menu label="Libraries" right=true>
                            {menu_heading("Replaces your patterns; Undo brings them back")}
                            {page.menu_items(LIBRARIES)}
                        </Menu>
                    }
                </div>
                {page.slot(Slot::AboveEditor)}
                {editor(TextKind::Ir)}
                {editor(TextKind::Patterns)}
                <Problems problems={self.tab(front).problems.clone()} on_pick={page.callback(move |offset| TextAction::GoTo(front, offset, true))} />
            </>
        }
    }
}

fn error_badge(errors: usize) -> Html {
    html! { if errors > 0 { <span class="badge mark-error" title={counted(errors, "error")}>{errors}</span> } }
}

/// The dialect tables that are in force besides the bundled ones.
fn tables_menu(page: &Page) -> Html {
    let lifecycle = page.lifecycle();
    let items = lifecycle.tables().iter().enumerate().map(|(index, table)| {
        let dialect = table.text.lines().find_map(|line| line.strip_prefix("dialect ")).unwrap_or("a table").trim();
        let hint = if table.is_own { "You opened it, so it stays for your next IR" } else { "It came with this text" };
        menu_item(&format!("Remove {dialect}"), hint, None, page.callback(move |_| LifecycleEvent::TableRemoved(index)))
    });
    html! {
        if !lifecycle.tables().is_empty() {
            <Menu label={counted(lifecycle.tables().len(), "table")} right=true>
                {menu_heading("Dialect tables in force")}
                {for items}
            </Menu>
        }
    }
}

impl Action for TextAction {
    type Feature = Texts;

    fn apply(self, texts: &mut Texts, page: &Page) {
        if let TextAction::Focus(kind, _) | TextAction::GoTo(kind, ..) = self {
            texts.front = kind;
            page.get_mut::<Panes>().show(Pane::Text);
        }
        match self {
            TextAction::Tab(kind) => texts.front = kind,
            TextAction::ToggleBoth => texts.shows_both ^= true,
            TextAction::Focus(TextKind::Ir, keys) => page.focus(".cm-content[aria-label=IR]", keys),
            TextAction::Focus(TextKind::Patterns, keys) => page.focus(".cm-content[aria-label=Patterns]", keys),
            // Once the editor is in front, and so can scroll.
            TextAction::GoTo(kind, offset, takes_focus) => {
                page.send_future(async move {
                    Msg::run(move |page| page.get::<Texts>().editor(kind).reveal(offset, takes_focus))
                });
            }
            TextAction::AddFile(ending, is_helper) => {
                texts.front = TextKind::Patterns;
                texts.patterns.editor.add_file(ending, is_helper);
            }
            TextAction::Copy(step) => {
                let written = JsFuture::from(platform::copy(&texts.ir.editor.shown_text()));
                page.send_future(async move {
                    match written.await {
                        Ok(_) => say(format!("Copied the IR after step {step}.")),
                        Err(_) => say("The browser did not allow copying. Download the IR instead."),
                    }
                });
            }
            TextAction::Download(step) => {
                let name = format!("{}.step-{step}.mlir", page.file_stem());
                files::download(&name, "text/plain", &texts.ir.editor.shown_text());
            }
        }
    }
}

impl Feature for Texts {
    fn view(&self, slot: Slot, page: &Page) -> Html {
        match slot {
            Slot::TextPane => self.pane(page),
            Slot::TextPaneTab => error_badge(self.errors(TextKind::Ir) + self.errors(TextKind::Patterns)),
            _ => Html::default(),
        }
    }

    fn commands(&self) -> &'static [Group] {
        &[
            ("Go to", GO_TO),
            ("Editor", EDITOR),
            ("Editor", &[BOTH]),
            ("Pattern library", LIBRARIES),
            ("New file", NEW_FILES),
        ]
    }

    fn receive(&mut self, response: Response, page: &Page) -> Option<Response> {
        match response {
            Response::ReadOnlyText(text) => self.show_read_only(text.as_deref()),
            Response::Problems(kind, problems) => {
                let tab = if kind == TextKind::Ir { &mut self.ir } else { &mut self.patterns };
                if page.lifecycle().offsets_hold(kind) {
                    tab.editor.set_problems(&problems);
                }
                tab.problems = Shared::new(problems);
            }
            response => return Some(response),
        }
        None
    }

    fn changed(&mut self, change: Change, _: &Page) {
        if change == Change::Reset {
            self.show_read_only(None);
            ["selection", "hover", "marks", "overlay"]
                .into_iter()
                .for_each(|layer| self.ir.editor.set_marks(layer, &[]));
        }
    }

    fn save(&self, state: &mut State) {
        state.patterns = self.patterns.editor.text();
    }

    fn restore(&mut self, state: &State) {
        for (tab, text) in [(&mut self.ir, &state.ir), (&mut self.patterns, &state.patterns)] {
            tab.editor.set_text(text);
            tab.editor.set_problems(&[]);
            tab.problems = Shared::default();
        }
    }
}
